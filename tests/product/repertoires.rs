//! Repertoires, through the command line and over HTTP.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::support::*;

fn import(hindsight: &Hindsight, name: &str, pgn: &str) -> Value {
    hindsight.json(&["repertoire", "import", &hindsight.file(&format!("{name}.pgn"), pgn)])
}

fn edit(server: &Server, kind: &str, moves: &str, more: Value) {
    let mut edit = json!({"kind": kind, "line": {"start": START, "moves": Vec::from_iter(moves.split(' '))}});
    edit.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    server.post("/repertoires/1/edits", edit);
}

/// Plays the repertoire's main move wherever one is asked, and gives the summary.
fn play_through(server: &Server, repertoire: &Value, mut request: Value) -> Value {
    request["filter"] = json!({"repertoire": repertoire});
    let mut drill = server.drill(request);
    while let Some(moves) = drill["turn"]["scene"]["moves"].as_array() {
        let scene = &drill["turn"]["scene"];
        drill = if scene["asking"] == true {
            let moves = Vec::from_iter(moves.iter().filter_map(Value::as_str)).join("-");
            let stored =
                server.get(&format!("/repertoires/{repertoire}/position?moves={moves}"))["moves"].take();
            let mut right = stored.as_array().unwrap().iter().filter(|stored| stored["is_warning"] == false);
            let mut answered = server.answer(&drill, right.next().unwrap()["uci"].as_str().unwrap());
            for other in right {
                if answered["turn"]["scene"]["moves"] == scene["moves"] {
                    answered = server.answer(&answered, other["uci"].as_str().unwrap());
                }
            }
            answered
        } else {
            server.act(&drill, if scene["actions"][1]["action"] == "skip" { "skip" } else { "next" })
        };
    }
    drill["summary"].take()
}

fn counts(server: &Server, names: &[&str]) -> Vec<u64> {
    let counts = server.get("/today")["counts"].take();
    names.iter().map(|name| counts[name].as_u64().unwrap()).collect()
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn real_repertoires_import_with_their_counts_and_can_be_drilled() {
    let folder = Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join("repertoires");
    let expected = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in expected.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))) {
        let hindsight = Hindsight::new();
        let imported = hindsight.json(&["repertoire", "import", folder.join(row[0]).to_str().unwrap()]);
        assert_eq!(
            [&imported["chapters"], &imported["moves"]].map(Value::to_string),
            [row[2], row[4]],
            "{row:?}"
        );
        let summary = play_through(&hindsight.serve(), &imported["id"], json!({"new_cards": 5}));
        assert!(
            summary["cards"].as_u64() >= Some(5) && summary["cards"] == summary["at_first_try"],
            "{row:?}"
        );
    }
}

#[test]
fn a_newer_version_keeps_progress_and_a_deleted_repertoire_leaves_what_another_shares() {
    let hindsight = Hindsight::new();
    import(&hindsight, "open", "1. e4 e5 2. Nf3 *");
    let server = hindsight.serve();
    assert_eq!(play_through(&server, &json!(1), json!({}))["cards"], 2);

    assert_eq!(import(&hindsight, "open", "1. e4 e5 (1... c6 2. d4) 2. Nf3 *")["updated"], true);
    assert_eq!(counts(&server, &["cards", "new"]), [3, 1]);
    server.undo(&server.get("/undos")[0]);
    assert_eq!(counts(&server, &["cards", "new"]), [2, 0]);

    import(&hindsight, "caro", "1. e4 c6 2. d4 *");
    assert_eq!(counts(&server, &["cards", "new"]), [3, 1]);
    let deletion = server.delete("/repertoires/2");
    assert_eq!(counts(&server, &["cards", "new"]), [2, 0]);
    server.undo(&deletion);
    assert_eq!(counts(&server, &["cards", "new"]), [3, 1]);
    hindsight.assert_intact();
}

#[test]
fn a_corrected_colour_lasts_and_an_export_reads_back_the_same() {
    let hindsight = Hindsight::new();
    let file = hindsight.file("french.pgn", "1. e4 e6 { Solid. } 2. d4 d5 3. e5 *");
    assert_eq!(hindsight.json(&["repertoire", "import", &file])["colour"], "white");
    hindsight.json(&["repertoire", "import", &file, "--colour", "black"]);
    assert_eq!(hindsight.json(&["repertoire", "import", &file])["colour"], "black");

    let (exported, elsewhere) = (hindsight.text(&["repertoire", "export", "French"]), Hindsight::new());
    assert_eq!(import(&elsewhere, "french", &exported)["colour"], "black");
    assert_eq!(elsewhere.text(&["repertoire", "export", "french"]), exported);
}

#[test]
fn a_file_without_a_usable_move_is_refused_and_replaces_nothing() {
    let hindsight = Hindsight::new();
    import(&hindsight, "open", "1. e4 e5 2. Nf3 *");
    for (text, cause) in [("", "open.pgn"), ("\n\n1. Ke3 e5 *", "line 3")] {
        let (code, message) = hindsight.failure(&["repertoire", "import", &hindsight.file("open.pgn", text)]);
        assert!(code == 1 && message.contains(cause), "{message}");
    }
    assert!(hindsight.text(&["repertoire", "export", "open"]).contains("2. Nf3"));
    let partly = import(&hindsight, "two", "[Event \"A\"]\n\n1. d4 *\n\n[Event \"B\"]\n\n1. d5 *");
    assert_eq!((&partly["chapters"], &partly["skipped"][0]["line"]), (&json!(1), &json!(5)));
}

#[test]
fn a_repertoire_move_that_loses_is_flagged_and_its_card_replaces_a_mined_one() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN, MISSED_MATE]));
    import(&hindsight, "odd", &format!("{FREE_QUEEN} *"));
    assert_eq!(hindsight.mine(&["--player", "me"])["mistakes"], 2);

    let server = hindsight.serve();
    server.set(json!({"engine": {"kind": "builtin"}}));
    server.ended(&server.post("/repertoires/1/check", Value::Null)["id"]);
    let refuted = server.get("/repertoires/1")["refuted"].take();
    assert_eq!(refuted.as_array().unwrap().len(), 1);
    assert_eq!(refuted[0]["refutation"]["better"], "Nxg5");

    let mined = || server.get("/decks/1")["counts"]["cards"].take();
    edit(&server, "add", "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7", Value::Null);
    assert_eq!(mined(), 0);
    edit(&server, "pause", "e2e4 e7e5 f1c4", json!({"paused": true}));
    assert_eq!(mined(), 1);
}

#[test]
fn only_a_game_played_after_a_move_was_added_makes_it_due() {
    let hindsight = Hindsight::new();
    import(&hindsight, "open", "1. e4 e5 2. Nf3 *");
    let server = hindsight.serve();
    server.set(json!({"me": ["me"]}));
    play_through(&server, &json!(1), json!({}));

    hindsight.json(&["import", &hindsight.file("old.pgn", &my_games(&["1. e4 e5 2. f4", "1. e4 c5"]))]);
    assert_eq!(counts(&server, &["due"]), [0]);
    hindsight.json(&["import", &hindsight.file("new.pgn", &just_played("1. e4 e5 2. f4 d5"))]);
    assert_eq!([counts(&server, &["due"]), counts(&server, &["due"])], [[1], [1]]);
    assert_eq!(server.get("/repertoires/1")["forgotten"], 1);

    let departures = server.get("/repertoires/1/departures");
    assert_eq!((&departures["by_me"], &departures["by_opponent"]), (&json!(2), &json!(1)));
    assert_eq!(departures["frequent"][0]["card"]["misses"], 1);
    let last = server.get("/games/3/departure");
    assert_eq!((&last["leaver"], &last["ply"]), (&json!("me"), &json!(3)));

    play_through(&server, &json!(1), json!({}));
    assert_eq!(counts(&server, &["due"]), [0]);
}

#[test]
fn what_another_repertoire_answers_is_neither_a_gap_nor_a_departure() {
    let hindsight =
        Hindsight::with_games(&my_games(&["1. e4 c5 2. c3", "1. e4 c5 2. c3 d5", "1. e4 c5 2. c3 e6"]));
    import(&hindsight, "open", "1. e4 e5 2. Nf3 *");
    let server = hindsight.serve();
    let sicilian = || {
        let gaps = server.get("/repertoires/1/gaps")["gaps"].take();
        let is_gap =
            gaps.as_array().unwrap().iter().any(|gap| gap["line"]["moves"] == json!(["e2e4", "c7c5"]));
        (is_gap, server.get("/repertoires/1/departures")["games"].take())
    };
    assert_eq!(sicilian(), (true, json!(3)));
    import(&hindsight, "closed", "1. e4 c5 2. c3 *");
    assert_eq!(sicilian(), (false, json!(0)));
    assert_eq!(server.get("/repertoires/1/departures")["elsewhere"], 3);
}

#[test]
fn a_branch_is_drilled_by_itself_and_a_suspended_move_is_played_for_the_user() {
    let hindsight = Hindsight::new();
    import(&hindsight, "open", "1. e4 e5 (1... c5 2. c3 d5 3. exd5) 2. Nf3 *");
    let server = hindsight.serve();
    let first = server.get("/repertoires/1/position")["card"]["id"].take();
    server.call("PATCH", &format!("/cards/{first}"), json!({"suspended": true}));
    let sicilian = server.get("/repertoires/1")["parts"][2].take();
    assert_eq!(sicilian["cards"], 2);

    let test = server.act(&server.drill(json!({"filter": sicilian["filter"]})), "skip");
    assert_eq!(
        (&test["tally"]["left"], &test["turn"]["scene"]["moves"]),
        (&json!(2), &json!(["e2e4", "c7c5"]))
    );
}

#[test]
fn a_line_that_was_missed_is_asked_when_it_is_due_and_not_shown_again() {
    let hindsight = Hindsight::new();
    import(&hindsight, "open", "1. e4 e5 2. Nf3 *");
    let server = hindsight.serve();
    server.act(&server.act(&server.drill(json!({})), "skip"), "reveal");
    assert_eq!(hindsight.serve_on_day(3).drill(json!({}))["turn"]["scene"]["asking"], true);
}

#[test]
fn repertoires_that_disagree_say_so_until_one_move_is_replaced() {
    let hindsight = Hindsight::new();
    import(&hindsight, "knight", "1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
    import(&hindsight, "gambit", "1. e4 e5 2. f4 *");
    let server = hindsight.serve();
    assert_eq!(server.get("/repertoires/1")["clashes"][0]["instead"], "2.\u{a0}f4");
    edit(&server, "replace", "e2e4 e7e5 f2f4", Value::Null);
    let replaced = server.get("/repertoires/1");
    assert_eq!((&replaced["clashes"], &replaced["moves"]), (&json!([]), &json!(3)));
}

#[test]
fn an_unrolled_deck_has_a_card_a_position_and_takes_each_of_its_moves() {
    let hindsight = Hindsight::new();
    let file = hindsight.file("lines.pgn", "1. e4 c5 (1... e5) 2. Nf3 d6 *");
    let unrolled = hindsight.json(&["repertoire", "unroll", &file, "--colour", "black"]);
    assert_eq!((&unrolled["deck"], &unrolled["cards"]), (&json!("lines"), &json!(2)));

    let server = hindsight.serve();
    assert_eq!(server.get("/repertoires"), json!([]));
    let answered = server.answer(&server.drill(json!({"filter": {"deck": unrolled["id"]}})), "e7e5");
    assert_eq!(answered["turn"]["scene"]["message"]["title"], "e5 is right as well");
}
