//! The folder survives bad luck, and lets nobody else in.

use std::{fs, io::Write, net::TcpListener, sync::mpsc, thread};

use serde_json::{Value, json};

use crate::{
    stand_in::{Played, StandIn},
    support::*,
};

#[test]
fn a_missing_or_empty_library_is_damage_and_the_page_offers_the_restore() {
    for lose in [|path| fs::remove_file(path), |path| fs::write(path, "")] as [fn(_) -> _; 2] {
        let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN]));
        let backup = hindsight.json(&["backup"]);
        lose(hindsight.path("data/library.sqlite")).unwrap();
        assert!(hindsight.failure(&["export", "games"]).1.contains("missing or empty"));
        assert!(hindsight.findings()[0]["remedy"].as_str().unwrap().contains("restore --latest"));

        let server = hindsight.serve();
        assert_eq!(server.send("GET", "/today", String::new()).0, 503);
        assert_eq!(server.get("/backups")["backups"], json!([backup]));
        server.post(&format!("/backups/{}/restore", backup["name"].as_str().unwrap()), Value::Null);
        let today = || try_to_send(&server.agent, &server.address, "GET", "/today", String::new());
        assert_eq!(until("it opens", || today().filter(|(status, _)| *status == 200)).1["games"], 1);
    }
}

#[test]
fn one_start_with_the_clock_a_year_ahead_leaves_nothing_behind() {
    let (hindsight, sites) = (Hindsight::with_games(&my_games(&[FREE_QUEEN, MISSED_MATE])), StandIn::start());
    hindsight.mine(&["--player", "me"]);
    let serve = |days: &str| {
        hindsight.serve_with(
            hindsight
                .server_command()
                .env("HINDSIGHT_DAYS_AHEAD", days)
                .env("HINDSIGHT_LICHESS_URL", &sites.url),
        )
    };
    sites.state().games.push(Played::on(0));
    let server = serve("365");
    server.act(&server.drill(json!({})), "reveal");
    server.ended(&server.post("/syncs", json!({"accounts": ["lichess:ann"]}))["id"]);
    server.set(json!({"engine": {"kind": "builtin"}, "background": {"sync": true}}));
    server.post("/backups", Value::Null);
    drop(server);

    sites.state().games.push(Played::on(1));
    let server = serve("0");
    let card = server.get("/cards?status=due")["cards"][0]["id"].take();
    server.act(&server.drill(json!({"cards": [card]})), "reveal");
    assert_eq!(server.get(&format!("/cards/{card}"))["card"]["due_in_days"], 1);
    until("it syncs", || (server.get("/accounts")["accounts"][0]["games"] == 2).then_some(()));
    server.post("/decks", json!({"name": "Later"}));
    server.post("/backups", Value::Null);
    drop(server);
    hindsight.json(&["restore", "--latest"]);
    assert!(hindsight.serve().get("/decks").to_string().contains("Later"));
}

#[test]
fn a_damaged_index_is_made_again() {
    let hindsight = Hindsight::with_games(&many_games(60));
    let explored = hindsight.json(&["explore"]);
    let spoil = || {
        let file = hindsight.path("data/index").read_dir().unwrap().next().unwrap().unwrap().path();
        let mut bytes = fs::read(&file).unwrap();
        let body = bytes.len() - 200;
        bytes[..body].fill(0);
        fs::write(file, bytes).unwrap();
    };
    spoil();
    assert_eq!(hindsight.json(&["explore"]), explored);
    spoil();
    assert_eq!(hindsight.json(&["import", hindsight.path("games.pgn").to_str().unwrap()])["added"], 0);
    spoil();
    assert!(hindsight.findings()[0]["finding"].as_str().unwrap().contains("index was damaged"));
    assert_eq!(
        (&hindsight.findings()[0]["state"], hindsight.json(&["explore"])),
        (&json!("sound"), explored)
    );
}

#[test]
fn syncing_all_fills_the_holes() {
    let (hindsight, sites) = (Hindsight::new(), StandIn::start());
    sites.state().games = (0..5).map(Played::on).collect();
    let mut command = hindsight.server_command();
    let server = hindsight.serve_with(
        command.env("HINDSIGHT_LICHESS_URL", &sites.url).env("HINDSIGHT_CHESSCOM_URL", &sites.url),
    );
    let sync = |goal: Value| {
        let job = server.post("/syncs", json!({"accounts": ["lichess:ann", "chesscom:ann"], "goal": goal}));
        server.ended(&job["id"])["report"]["added"].take()
    };
    assert_eq!(sync(Value::Null), 10);
    server.delete("/games?ids=3,8&expected=2");
    assert_eq!([sync(Value::Null), sync(json!("all"))], [0, 2]);
}

#[test]
fn a_stalled_download_stops_when_it_is_told_to() {
    // The site begins to answer, and then says nothing for as long as the test lasts.
    let (site, (tell, stalled)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let url = format!("http://{}", site.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in site.incoming().flatten() {
            let _ = stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n{");
            let _ = tell.send(stream);
        }
    });
    let hindsight = Hindsight::new();
    let mut command = hindsight.server_command();
    let server =
        hindsight.serve_with(command.env("HINDSIGHT_LICHESS_URL", &url).env("HINDSIGHT_TABLEBASE_URL", &url));
    for (route, request) in
        [("/syncs", json!({"accounts": ["lichess:ann"]})), ("/puzzles/download", Value::Null)]
    {
        stalled.try_iter().for_each(drop);
        let job = server.post(route, request)["id"].take();
        let _connection = stalled.recv().unwrap();
        server.post(&format!("/jobs/{job}/cancel"), Value::Null);
        assert_eq!(server.ended(&job)["state"], "cancelled", "{route}");
    }
}

#[test]
fn a_mirror_refuses_the_files_that_the_board_refuses() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN]));
    let server = hindsight.serve();
    for text in ["A shopping list", "1. e4 { never closed"] {
        let path = hindsight.file("mine.pgn", text);
        let request = json!({"path": path, "tree": analysis("")["tree"]}).to_string();
        assert_eq!(
            [
                server.send("PUT", "/mirrors/1", request.clone()).0,
                server.send("POST", "/pgn/append", request).0
            ],
            [400; 2]
        );
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn no_export_passes_a_control_character() {
    let game = format!(
        "[Site \"Club\u{1b}[2J\u{9b}\"]\n[White \"Me\"]\n[Black \"R\u{1b}[2J\u{9b}\"]\n[Event \"The club championship, round one\"]\n\n{FREE_QUEEN} *"
    );
    let hindsight = Hindsight::with_games(&game);
    hindsight.mine(&["--all-players", "--deck", "Base"]);
    hindsight.text(&[
        "deck",
        "export",
        "Base",
        "--format",
        "hires",
        "--to",
        hindsight.path("out").to_str().unwrap(),
    ]);
    let site = hindsight.lines(&["export", "mistakes"])[0]["site"].take();
    for text in
        [site.as_str().unwrap().to_owned(), fs::read_to_string(hindsight.path("out/Base.csv")).unwrap()]
    {
        assert!(text.contains("[2J") && !text.contains(['\u{1b}', '\u{9b}']), "{text:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_backup_from_elsewhere_runs_and_writes_nothing_until_the_user_says_yes() {
    use std::os::unix::fs::PermissionsExt;

    let theirs = Hindsight::with_games(&my_games(&[FREE_QUEEN, MISSED_MATE]));
    let (trace, mirror, backup) =
        (theirs.path("ran"), theirs.path("mirror.pgn"), theirs.path("backup.sqlite"));
    let script =
        format!("#!/bin/sh\ntouch '{}'\nexec '{}' uci\n", trace.display(), env!("CARGO_BIN_EXE_hindsight"));
    let engine = theirs.file("engine", &script);
    fs::set_permissions(&engine, fs::Permissions::from_mode(0o755)).unwrap();
    theirs.json(&["mine", "--player", "me", "--engine", &engine]);
    let server = theirs.serve();
    server.set(json!({"engine": {"kind": "uci", "command": engine}}));
    server.call("PUT", "/mirrors/1", json!({"path": mirror}));
    drop(server);
    theirs.json(&["backup", backup.to_str().unwrap()]);
    [&trace, &mirror].into_iter().for_each(|file| fs::remove_file(file).unwrap());

    let hindsight = Hindsight::new();
    hindsight.json(&["restore", backup.to_str().unwrap()]);
    let use_it = |moves: &str| {
        hindsight.json(&["import", "--collection", "games.pgn", &hindsight.file("more.pgn", moves)]);
        assert!(!hindsight.lines(&["export", "cards", "--format", "jsonl"]).is_empty());
        hindsight.findings();
        [trace.exists(), mirror.exists()]
    };
    assert_eq!(use_it("1. c4 *"), [false; 2]);

    let server = hindsight.serve();
    let awaited = server.get("/permissions");
    assert_eq!(
        awaited,
        json!([{"kind": "uci", "command": engine, "options": {}}, {"kind": "mirror", "path": mirror}])
    );
    awaited
        .as_array()
        .unwrap()
        .iter()
        .for_each(|permission| drop(server.post("/permissions", permission.clone())));
    assert_eq!(use_it("1. f4 *"), [true; 2]);
}

#[cfg(unix)]
#[test]
fn the_folder_is_private_even_if_it_was_not() {
    use std::os::unix::fs::PermissionsExt;

    let hindsight = Hindsight::with_games("1. e4 *");
    let mode = || hindsight.path("data").metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(), 0o700);
    fs::set_permissions(hindsight.path("data"), fs::Permissions::from_mode(0o755)).unwrap();
    hindsight.text(&["export", "games"]);
    assert_eq!(mode(), 0o700);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "only root can act as another account"]
fn another_account_gets_only_the_move_ranker() {
    use std::{os::unix::process::CommandExt, process::Command};

    const NOBODY: u32 = 65534;
    let hindsight = Hindsight::new();
    let server = hindsight.serve();
    let status = |route: &str, key: &str| {
        let request =
            format!("GET {route} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n\r\n");
        let script =
            "exec 3<>/dev/tcp/127.0.0.1/$0; printf %s \"$1\" >&3; read -r _ status _ <&3; printf %s $status";
        let port = server.address.rsplit(':').next().unwrap();
        let output =
            Command::new("bash").args(["-c", script, port, &request]).current_dir("/").uid(NOBODY).output();
        output.ok().map(|output| String::from_utf8(output.stdout).unwrap())
    };
    let ranker = status("/api/status", "").unwrap();
    let key = fs::read_to_string(hindsight.path("data/owner-key")).unwrap();
    let others =
        [("/api/games", ""), ("/", ""), ("/api/games", &key)].map(|(route, key)| status(route, key).unwrap());
    assert_eq!((&*ranker, others), ("200", ["401", "401", "200"].map(String::from)));
}
