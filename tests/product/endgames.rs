//! Tables and endings, through the commands and the routes. Lichess's tablebase is a stand-in on a loopback port.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::{Path, PathBuf},
    process::Output,
    sync::{Arc, Mutex},
    thread,
};

use serde_json::{Value, json};

use crate::support::{Hindsight, Server};

const TEMPO: &str = "8/8/3k4/8/3K4/8/3P4/8 w - - 0 1";

/// All tables of three and four pieces.
fn tables() -> PathBuf {
    Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join("syzygy")
}

/// Each request's path, and the byte that it asked to start from.
type Log = Arc<Mutex<Vec<(String, usize)>>>;

/// `answer` gives a whole body, and how much of it gets through before the connection breaks.
fn stand_in(answer: impl Fn(&str) -> (Vec<u8>, usize) + Send + 'static) -> (String, Log) {
    let (listener, log) = (TcpListener::bind("127.0.0.1:0").unwrap(), Log::default());
    let (url, requests) = (format!("http://{}", listener.local_addr().unwrap()), log.clone());
    thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let head = Vec::from_iter(
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()),
            );
            let path = head[0].split(' ').nth(1).unwrap();
            let range = head.iter().find_map(|line| {
                line.to_lowercase().strip_prefix("range: bytes=")?.trim_end_matches('-').parse().ok()
            });
            let (from, (body, sent)) = (range.unwrap_or(0), answer(path));
            requests.lock().unwrap().push((path.to_owned(), from));
            let status = if from > 0 { 206 } else { 200 };
            let head = format!(
                "HTTP/1.1 {status} OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len() - from
            );
            let _client_may_hang_up =
                stream.write_all(&[head.as_bytes(), &body[from..sent.clamp(from, body.len())]].concat());
        }
    });
    (url, log)
}

fn download(hindsight: &Hindsight, url: &str) -> Result<Value, String> {
    let mut command = hindsight.command(&["tablebase", "download", "--pieces", "3", "--json"]);
    let Output { status, stdout, stderr } = command.env("HINDSIGHT_TABLEBASE_URL", url).output().unwrap();
    if status.success() {
        Ok(serde_json::from_slice(&stdout).unwrap())
    } else {
        Err(String::from_utf8(stderr).unwrap())
    }
}

/// A drill of one position from a file.
fn drill(hindsight: &Hindsight, server: &Server, fen: &str) -> Value {
    let deck = hindsight.json(&["endgames", "import", &hindsight.file("Pawns.txt", fen)])["deck"].clone();
    server.drill(json!({"filter": {"deck": deck}}))
}

fn title(drill: &Value) -> &str {
    drill["turn"]["scene"]["message"]["title"].as_str().unwrap()
}

fn judge(drill: &Value) -> &Value {
    &drill["turn"]["scene"]["notes"].as_array().unwrap().last().unwrap()["title"]
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn judge_answers_each_line_and_names_what_it_cannot() {
    let tables = tables();
    let hindsight = Hindsight::new();
    let questions = [
        (TEMPO, "d4d3"),
        (TEMPO, "d4c4"),
        (TEMPO, "d2d3"),
        (TEMPO, "d4d5"),
        ("1K6/1P1k4/8/8/8/8/r7/2R5 w - -", "c1c4"),
    ];
    let questions = questions.map(|(fen, played)| json!({"fen": fen, "move": played}).to_string()).join("\n");
    let mut command = hindsight.command(&["tablebase", "judge", "--syzygy", tables.to_str().unwrap()]);
    let output =
        command.stdin(fs::File::open(hindsight.file("questions", &questions)).unwrap()).output().unwrap();
    assert_eq!(
        Vec::from_iter(String::from_utf8(output.stdout).unwrap().lines()),
        [
            r#"{"keeps_result":false,"optimal":false}"#,
            r#"{"keeps_result":true,"optimal":false}"#,
            r#"{"keeps_result":true,"optimal":true}"#,
            r#"{"error":"d4d5 is not a legal move here."}"#,
            r#"{"error":"There is no table for so many pieces."}"#,
        ]
    );
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn a_download_resumes_and_mends_what_verify_names() {
    let tables = tables();
    let serving = |cut: usize| {
        let tables = tables.clone();
        stand_in(move |path| (fs::read(tables.join(path.rsplit('/').next().unwrap())).unwrap(), cut))
    };
    let hindsight = Hindsight::new();
    let failure = download(&hindsight, &serving(3000).0).unwrap_err();
    assert!(failure.contains("KQvK.rtbz was not downloaded: the connection"), "{failure}");

    let (url, log) = serving(usize::MAX);
    let report = download(&hindsight, &url).unwrap();
    assert_eq!((&report["downloaded"], &report["present"]), (&json!(5), &json!(5)));
    assert_eq!(log.lock().unwrap()[0], ("/tables/standard/3-4-5-dtz/KQvK.rtbz".to_owned(), 3000));
    let report = hindsight.json(&["tablebase", "verify"]);
    assert!(report["sound"] == 10 && report["engine"]["hits"].as_u64() > Some(0), "{report}");

    let (damaged, missing) =
        (hindsight.path("data/syzygy/KPvK.rtbw"), hindsight.path("data/syzygy/KRvK.rtbz"));
    let mut bytes = fs::read(&damaged).unwrap();
    bytes[5000] ^= 1;
    fs::write(&damaged, bytes).and_then(|()| fs::remove_file(missing)).unwrap();
    let Output { status, stdout, .. } = hindsight.command(&["tablebase", "verify"]).output().unwrap();
    let text = String::from_utf8(stdout).unwrap();
    assert!(
        status.code() == Some(1)
            && text.contains("KPvK.rtbw: its checksum")
            && text.contains("Missing: KRvK.rtbz"),
        "{text}"
    );
    assert_eq!(download(&hindsight, &url).unwrap()["downloaded"], 2);
    assert_eq!(hindsight.json(&["tablebase", "verify"])["sound"], 10);
}

#[test]
fn a_file_with_the_wrong_checksum_is_not_kept() {
    let forged = [&[0x71, 0xe8, 0x23, 0x5d][..], &[0; 76]].concat();
    let hindsight = Hindsight::new();
    let failure = download(&hindsight, &stand_in(move |_| (forged.clone(), usize::MAX)).0).unwrap_err();
    assert!(failure.contains("KBvK.rtbw was not downloaded: its checksum"), "{failure}");
    assert_eq!(fs::read_dir(hindsight.path("data/syzygy")).unwrap().count(), 0);
}

#[test]
fn the_service_judges_only_with_leave_and_the_engine_when_it_fails() {
    // Each value is the opponent's. The draw after Kd3 is the only other position that it knows.
    let (url, log) = stand_in(|path| {
        let values = |moves: &str, category, dtz| {
            Vec::from_iter(
                moves
                    .split(' ')
                    .map(|uci| json!({"uci": uci, "category": category, "dtz": dtz, "precise_dtz": dtz})),
            )
        };
        let moves = match path.strip_prefix("/standard?fen=").unwrap().replace('_', " ").as_str() {
            TEMPO => [values("d2d3 d4c4 d4e4", "loss", -4), values("d4d3 d4c3 d4e3", "draw", 0)].concat(),
            "8/8/3k4/8/8/3K4/3P4/8 b - - 1 1" => {
                [values("d6d5", "draw", 0), values("d6c5 d6e5 d6c6 d6e6 d6c7 d6d7 d6e7", "win", 3)].concat()
            }
            _ => return (b"<html>".to_vec(), usize::MAX),
        };
        (json!({"moves": moves}).to_string().into(), usize::MAX)
    });
    let hindsight = Hindsight::new();
    let server = hindsight.serve_with(
        hindsight.command(&["serve", "--no-open", "--port", "0"]).env("HINDSIGHT_TABLEBASE_URL", url),
    );
    let drill = drill(&hindsight, &server, TEMPO);
    assert_eq!((title(&drill), judge(&drill)), ("White to play and win", &json!("Judged by the engine")));
    assert!(log.lock().unwrap().is_empty());

    server.set(json!({"endgames": {"online": true}}));
    let drill = server.answer(&drill, "d4d3");
    assert_eq!(
        (title(&drill), judge(&drill)),
        ("Kd3 turns the win into a draw", &json!("Judged by the Lichess tablebase"))
    );
    assert_eq!(
        drill["turn"]["scene"]["message"]["text"],
        "It takes the king away from the centre and allows Kd5, which takes the opposition, so that the other king has to give way. Try another move."
    );

    let drill = server.act(&server.answer(&drill, "d2d3"), "reveal");
    assert_eq!(
        (drill["turn"]["scene"]["moves"].as_array().unwrap().len(), judge(&drill)),
        (2, &json!("Judged by the engine"))
    );
    let panel = server.post("/panels/tablebase", json!({"start": TEMPO}));
    assert_eq!(panel["gap"], "The Lichess tablebase sent something other than its usual data.");
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn mining_finds_by_the_tables_an_ending_to_play_again() {
    let tables = tables();
    // Rook against knight: no short search sees that the knight is lost, or that Kg5 lets it get home.
    let fen = "6k1/8/5K2/8/8/8/1n6/4R3 w - - 0 1";
    let game =
        format!("[White \"Me\"]\n[Black \"You\"]\n[Result \"1/2-1/2\"]\n[FEN \"{fen}\"]\n\n1. Kg5 1/2-1/2");
    let hindsight = Hindsight::with_games(&game);
    let server = hindsight.serve();
    server.set(json!({"me": ["Me"], "endgames": {"folders": [tables]}}));
    assert_eq!(hindsight.mine(&["--player", "Me"])["mistakes"], 1);
    assert_eq!(server.get("/endgames")["spoiled"], 1);

    let deck = server.post("/endgames/spoiled", Value::Null);
    assert_eq!(server.get("/endgames")["spoiled"], 0);
    let drill = server.drill(json!({"filter": {"deck": deck["id"]}}));
    assert_eq!(
        (title(&drill), judge(&drill)),
        ("White to play and win", &json!("Judged by your Syzygy tables"))
    );
    let drill = server.act(&drill, "concede");
    assert_eq!(drill["turn"]["source"]["occurrence"]["played"], "Kg5");
    hindsight.assert_intact();
}

#[test]
fn a_file_without_endings_and_a_folder_without_tables_are_refused_by_name() {
    let hindsight = Hindsight::new();
    let (code, error) =
        hindsight.failure(&["endgames", "import", &hindsight.file("games.pgn", "1. e4 e5 *")]);
    assert!(
        code == 1 && error.contains("games.pgn has no endings (line 1: game 1: it has no FEN tag"),
        "{error}"
    );
    let folder = hindsight.path("");
    let (status, reply) =
        hindsight.serve().send("PATCH", "/settings", json!({"endgames": {"folders": [folder]}}).to_string());
    assert!(status == 400 && reply["error"].as_str().unwrap().contains("has no Syzygy tables"), "{reply}");
}
