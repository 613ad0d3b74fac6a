//! What passes a limit of docs/reference/limits.md is refused by name, and takes nothing else with it.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use crate::support::*;

#[test]
fn a_game_past_a_limit_is_skipped_and_its_neighbours_are_kept() {
    let tags = String::from_iter((0..501).map(|number| format!("[Tag{number} \"x\"]\n")));
    for (game, limit) in [
        (format!("1. e4 {{{}}} *", "long ".repeat(4_000_000)), "16 MB"),
        (format!("1. e4 {}{} *", "(1. d4 ".repeat(129), ")".repeat(129)), "128"),
        (format!("{tags}\n1. e4 *"), "500"),
    ] {
        let hindsight = Hindsight::new();
        let pgn = format!(
            "[Event \"Before\"]\n\n1. c4 *\n\n[Event \"Large\"]\n{game}\n\n[Event \"After\"]\n\n1. f4 *\n"
        );
        let report = hindsight.json(&["import", &hindsight.file("games.pgn", &pgn)]);
        let skipped = &report["skipped"][0];
        assert!(report["added"] == 2 && skipped["line"] == 5, "{limit}: {report}");
        assert!(skipped["reason"].as_str().unwrap().contains(limit), "{limit}: {report}");
    }
}

#[test]
fn archives_are_opened_only_so_deep() {
    let hindsight = Hindsight::new();
    let packed = (0..5).fold(b"1. e4 *".to_vec(), |inner, _| zstd::encode_all(&*inner, 1).unwrap());
    fs::write(hindsight.path("deep.zst"), packed).unwrap();
    let (code, message) = hindsight.failure(&["import", hindsight.path("deep.zst").to_str().unwrap()]);
    assert!(code == 1 && message.contains("deep.zst"), "{message}");
}

#[test]
fn a_request_past_a_limit_is_refused_and_the_server_goes_on() {
    let hindsight = Hindsight::new();
    let server = hindsight.serve();
    let host = server.address.trim_start_matches("http://");
    // By hand, since the refusal comes before the body has all been sent.
    let reply = |route: &str, announced: u64, sent: usize| {
        let mut stream = TcpStream::connect(host).unwrap();
        let headers =
            format!("Host: {host}\r\nContent-Type: application/json\r\nContent-Length: {announced}");
        write!(stream, "POST /api{route} HTTP/1.1\r\n{headers}\r\n\r\n{}", " ".repeat(sent)).unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        start
    };
    assert_eq!(&reply("/imports?name=huge.pgn", 5 << 30, 0), b"HTTP/1.1 413");
    assert_eq!(&reply("/restore", 5 << 30, 0), b"HTTP/1.1 413");
    assert_eq!(&reply("/decks", 1 << 30, (2 << 20) + 1), b"HTTP/1.1 413");
    assert_eq!(&reply("/imports/text", 1 << 30, (32 << 20) + 1), b"HTTP/1.1 413");

    let nested = format!("{{\"kind\": \"add\", \"line\": {}", "[".repeat(100_000));
    let (status, refusal) = server.send("POST", "/repertoires/1/edits", nested);
    assert!(status == 400 && refusal["error"].as_str().unwrap().contains("recursion limit"), "{refusal}");
    assert_eq!(server.get("/today")["games"], 0);
}
