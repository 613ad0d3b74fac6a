//! Moving in from the Hires trainer, and decks as files.

use std::{fs, path::Path};

use serde_json::json;

use crate::support::*;

const PARAMETERS: &str = r#"{
    "movesToAnalyze": 40,
    "blunderValue": 200,
    "ponderTime": 0.2,
    "useBook": false,
    "filename": "me_tactics",
    "analyzedRanges": {
        "me": [
            "2018-01-13",
            "2019-01-01"
        ]
    }
}"#;
pub const TABLE: &str = r#""zobrist","fen","ok","move","moves","successful","ntry","white","black","eco","gamedate","lastTry","firstTry","serie","skip","idquiz","severity"
9384546495678726550,"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","e7e5","g7g5","e2e4",0,1,"Zoë, Åsa","Me","B00","13/01/2018","13/01/2018","13/01/2018",-1,"N",1,210
5060803636482931868,"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","e2e4","e2e4","",5,6,"?","?","","","02/03/2019","01/02/2018",5,"S","",100
"#;

/// Gives the path of its JSON file.
pub fn write_base(hindsight: &Hindsight, table: &[u8]) -> String {
    fs::create_dir_all(hindsight.path("Hires/data")).unwrap();
    fs::write(hindsight.path("Hires/data/me_tactics.csv"), table).unwrap();
    hindsight.file("Hires/data/base_me_tactics.json", PARAMETERS)
}

/// The text of each file.
fn export(hindsight: &Hindsight, deck: &str, format: &str) -> Vec<String> {
    let folder = hindsight.path("out");
    let paths = hindsight.text(&[
        "deck",
        "export",
        deck,
        "--format",
        format,
        "--force",
        "--to",
        folder.to_str().unwrap(),
    ]);
    paths
        .lines()
        .map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).replace("\r\n", "\n"))
        .collect()
}

#[test]
#[cfg_attr(windows, ignore = "the export is in the system's encoding")]
fn a_base_goes_back_as_it_came_however_it_was_saved() {
    let windows_1252 = TABLE.replace('\n', "\r\n").chars().map(|c| c as u8).collect();
    let utf16 = format!(
        "\u{feff}{}",
        TABLE
            .replace("\",", "\"\t")
            .replace(",\"", "\t\"")
            .replace("0,1", "0\t1")
            .replace("5,6", "5\t6")
            .replace("1,2", "1\t2")
    );
    let excel = format!(
        "\u{feff}{}",
        TABLE.replace("9384546495678726550", "9.38455E+18").replace("02/03/2019", "2/3/2019")
    );
    for table in [
        TABLE.into(),
        windows_1252,
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        excel.into_bytes(),
    ] {
        let hindsight = Hindsight::new();
        let report = hindsight.json(&["deck", "import", &write_base(&hindsight, &table)]);
        assert_eq!(report, json!({"id": 1, "deck": "me_tactics", "cards": 2, "learned": 1, "skipped": []}));
        assert_eq!(export(&hindsight, "me_tactics", "hires"), [PARAMETERS, TABLE]);
    }
}

#[test]
fn a_base_keeps_its_parameters_and_no_answer_counts_twice() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN, MISSED_MATE, "1. a3"]));
    let base = write_base(&hindsight, TABLE.as_bytes());
    hindsight.json(&["deck", "import", &base]);
    let server = hindsight.serve();
    let deck = server.get("/decks/1");
    let (recipe, counts) = (&deck["recipe"], &deck["counts"]);
    assert_eq!(
        (&recipe["preset"], &recipe["moves"], &deck["unmined_games"]),
        (&json!("quick"), &json!(20), &json!(2))
    );
    assert_eq!((&counts["new"], &counts["learned"], &counts["due"]), (&json!(1), &json!(1), &json!(1)));

    // A move added by hand is the only right one; in place of a mistake, any good move will do.
    let asked = server.drill(json!({}));
    let missed = server.act(&server.answer(&asked, "d2d4"), "reveal");
    let solved = server.answer(&server.act(&missed, "next"), "c7c5");
    assert_eq!(solved["turn"]["scene"]["message"]["title"], "c5 is right as well");
    let table = export(&hindsight, "me_tactics", "hires").remove(1);
    assert!(
        table.contains(r#""e2e4",1,2,"#) && table.contains(r#""",5,7,"#) && !table.contains(r#""S""#),
        "{table}"
    );

    // The old files, the export, and the export after one more right answer in Hires.
    let attempts = || server.get("/cards/1")["card"]["attempts"].clone();
    for (table, expected) in
        [(TABLE, 1), (&table, 1), (&table.replace(r#""e2e4",1,2,"#, r#""e2e4",2,3,"#), 2)]
    {
        hindsight.json(&["deck", "import", &write_base(&hindsight, table.as_bytes())]);
        assert_eq!(attempts(), expected);
    }
}

#[test]
fn a_whole_folder_comes_in_without_its_secrets() {
    const SECRET: &str = "lip_NeverToBeSeen";
    let hindsight = Hindsight::new();
    write_base(&hindsight, TABLE.as_bytes());
    for folder in ["pgn", "openings", "endgames"] {
        fs::create_dir(hindsight.path(&format!("Hires/{folder}"))).unwrap();
    }
    let config = hindsight.file("Hires/config.json", &json!({"lichess_token": SECRET}).to_string());
    hindsight.file("Hires/data/base_broken.json", "{");
    hindsight.file("Hires/pgn/me_games.pgn", &my_games(&[FREE_QUEEN, MISSED_MATE]));
    hindsight.file("Hires/pgn/me_games.pgn.idx", "0 1 2");
    hindsight.file("Hires/openings/French.pgn", "1. e4 e6 2. d4 (2. Nf3 d5) (2. d3 d5) d5 *");
    hindsight.file("Hires/endgames/Pawns.pgn", "[FEN \"8/8/3k4/8/3K4/8/3P4/8 w - - 0 1\"]\n\n*");

    let folder = hindsight.path("Hires");
    let [moved, again] = [0; 2].map(|_| hindsight.json(&["deck", "import", folder.to_str().unwrap()]));
    assert_eq!((&moved["decks"][0]["cards"], &moved["games"]["added"]), (&json!(2), &json!(2)));
    assert_eq!(
        (&moved["repertoires"][0]["colour"], &moved["endgames"][0]["added"]),
        (&json!("black"), &json!(1))
    );
    assert!(
        matches!(&moved["skipped"].as_array().unwrap()[..], [one] if one.to_string().contains("base_broken"))
    );
    assert_eq!((&again["games"]["added"], &again["endgames"][0]["added"]), (&json!(0), &json!(0)));
    assert_eq!(hindsight.serve().get("/today")["counts"]["cards"], 2 + 4 + 1);

    let (code, refusal) = hindsight.failure(&["deck", "import", &config]);
    assert!(code == 1 && !format!("{refusal}{moved}").contains(SECRET));
    for file in fs::read_dir(hindsight.path("data")).unwrap().flatten().filter(|file| file.path().is_file()) {
        assert!(!String::from_utf8_lossy(&fs::read(file.path()).unwrap()).contains(SECRET));
    }
}

#[test]
fn a_mined_deck_goes_to_hires_and_to_a_study() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN, MISSED_MATE]));
    hindsight.mine(&["--player", "me", "--deck", "../Mine"]);
    let table = export(&hindsight, "../Mine", "hires").remove(1);
    assert!(table.contains(r#""f3g5","a2a3","e2e4 e7e5 g1f3 d8g5",0,1,"Me","rival 0""#), "{table}");
    let other = Hindsight::new();
    assert_eq!(
        other.json(&["deck", "import", hindsight.path("out/base____Mine.json").to_str().unwrap()])["cards"],
        2
    );

    let pgn = export(&hindsight, "../Mine", "pgn").remove(0);
    assert_eq!(pgn.matches("[Orientation \"white\"]").count(), 2);
    assert_eq!(other.json(&["import", &other.file("study.pgn", &pgn)])["added"], 2);
    let out = hindsight.path("out");
    let (_, refusal) =
        hindsight.failure(&["deck", "export", "../Mine", "--format", "pgn", "--to", out.to_str().unwrap()]);
    assert!(refusal.contains("--force"), "{refusal}");
}

#[test]
fn a_large_deck_is_cut_into_studies_of_64_chapters() {
    let hindsight = Hindsight::new();
    let rank = |file: usize, man: char| format!("{file}{man}{}", 7 - file).replace('0', "");
    let row = |n: usize| {
        format!(
            "k7/8/{}/8/{}/{}/8/K7 b - -,a8b8\n",
            rank(n % 8, 'p'),
            rank(n / 8 % 8, 'P'),
            rank(n / 64, 'P')
        )
    };
    hindsight.json(&[
        "deck",
        "import",
        &hindsight.file("Large.csv", &format!("fen,ok\n{}", String::from_iter((0..70).map(row)))),
    ]);
    let chapters = export(&hindsight, "Large", "pgn")
        .into_iter()
        .map(|pgn| pgn.matches("[Orientation \"black\"]").count());
    assert_eq!(Vec::from_iter(chapters), [64, 6]);
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn the_samples_in_the_old_form_and_the_new_import_alike() {
    let samples = Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join("hires");
    let hindsight = Hindsight::new();
    for name in ["sample_tactics", "old_windows"] {
        let report =
            hindsight.json(&["deck", "import", samples.join(format!("base_{name}.json")).to_str().unwrap()]);
        assert_eq!(
            (&report["cards"], &report["learned"], &report["skipped"]),
            (&json!(4), &json!(1), &json!([]))
        );
    }
    export(&hindsight, "sample_tactics", "hires");
    for file in ["base_sample_tactics.json", "sample_tactics.csv"].into_iter().filter(|_| !cfg!(windows)) {
        assert_eq!(
            fs::read(hindsight.path("out").join(file)).unwrap(),
            fs::read(samples.join(file)).unwrap()
        );
    }
}
