//! Real Stockfish, and what happens when an engine lets us down. The faults are shell scripts.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use serde_json::{Value, json};

use crate::support::*;

fn script(hindsight: &Hindsight, body: &str) -> String {
    let path = hindsight.file("engine", &format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// Stockfish, behind a script that notes each process and crashes while the file `broken` exists.
fn watched_stockfish(hindsight: &Hindsight, server: &Server) {
    let found = server.post("/engine/try", json!({"kind": "automatic"}));
    let stockfish = found["command"].as_str().expect("Stockfish is installed");
    let folder = hindsight.path("").display().to_string();
    let command = script(
        hindsight,
        &format!("[ -e '{folder}broken' ] && exit 3\necho $$ >> '{folder}pids'\nexec '{stockfish}'"),
    );
    server.set(json!({"engine": {"kind": "uci", "command": command, "options": {"Hash": "8"}}}));
}

fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[test]
fn an_engine_that_is_missing_unrunnable_or_crashes_is_named_and_nothing_is_marked_mined() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN]));
    let missing = hindsight.path("nowhere").display().to_string();
    for (engine, cause) in [
        (missing, "was not found"),
        (hindsight.file("text.txt", "no program"), "cannot be run"),
        (script(&hindsight, "exit 3"), "while starting"),
    ] {
        let (code, message) = hindsight.failure(&["mine", "--player", "me", "--engine", &engine]);
        assert!(code == 1 && message.contains(&engine) && message.contains(cause), "{message}");
    }
    assert_eq!(hindsight.mine(&["--player", "me"]), json!({"games": 1, "mistakes": 1}));
}

#[test]
fn a_job_whose_engine_broke_is_resumed_and_a_drill_goes_on_with_another() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN, MISSED_MATE]));
    watched_stockfish(&hindsight, &hindsight.serve());
    let (server, broken) = (hindsight.serve(), hindsight.file("broken", ""));
    let job = server.post("/mining", json!({}))["job"].clone();
    let failed = server.ended(&job);
    assert!(failed["state"] == "failed" && failed["error"].as_str().unwrap().contains("engine"), "{failed}");

    fs::remove_file(&broken).unwrap();
    server.post(&format!("/jobs/{job}/resume"), Value::Null);
    assert_eq!(server.ended(&job)["report"]["mistakes"], 2);

    drop(server);
    hindsight.file("broken", "");
    let server = hindsight.serve();
    assert_eq!(server.answer(&server.drill(json!({})), "f3g5")["turn"]["scene"]["message"]["tone"], "good");
    assert!(server.get("/activity")["engine_trouble"].is_string());
}

#[test]
fn no_engine_outlives_a_server_that_is_killed_in_a_search() {
    let hindsight = Hindsight::with_games(&many_games(4));
    let server = hindsight.serve();
    watched_stockfish(&hindsight, &server);
    let pids = || fs::read_to_string(hindsight.path("pids")).unwrap();
    let before = pids().lines().count();
    server.post("/mining", json!({"recipe": {"players": "everyone", "nodes": 100_000_000}}));
    until("mining has an engine", || pids().lines().skip(before).any(is_running).then_some(()));
    drop(server);
    until("every engine has ended", || (!pids().lines().any(is_running)).then_some(()));
}

#[test]
fn stockfish_does_not_play_at_an_elo_outside_its_range() {
    let hindsight = Hindsight::new();
    let request = json!({"choices": {"opponent": "engine", "elo": 100}});
    let (status, problem) = hindsight.serve().send("POST", "/play/games", request.to_string());
    assert!(
        status == 400 && problem["error"].as_str().unwrap().contains("The Elo of Stockfish"),
        "{problem}"
    );
}
