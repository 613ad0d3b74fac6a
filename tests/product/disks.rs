//! A disk that is really full, or really read-only: a small one of the test's own, in a namespace of its own.

use std::{env, fs, process::Command};

use serde_json::json;

use crate::support::*;

const IS_INSIDE: &str = "HINDSIGHT_TEST_HAS_A_NAMESPACE";

#[test]
#[ignore = "needs a mount namespace, which not every system gives"]
fn a_full_or_read_only_disk_is_named_and_changes_nothing() {
    if env::var_os(IS_INSIDE).is_some() {
        return on_a_small_disk();
    }
    let name = std::thread::current().name().unwrap().to_owned();
    let mut unshare = Command::new("unshare");
    unshare.args(["--map-root-user", "--mount"]).arg(env::current_exe().unwrap());
    let inside = unshare.args(["--ignored", "--exact", &name]).env(IS_INSIDE, "").output();
    let report = String::from_utf8(inside.unwrap().stdout).unwrap();
    assert!(report.contains("1 passed"), "{report}");
}

fn on_a_small_disk() {
    let hindsight = Hindsight::new();
    let (data, ballast) = (hindsight.path("data"), hindsight.path("data/ballast"));
    let run = |program: &str, arguments: &[&str]| {
        assert!(Command::new(program).args(arguments).arg(&data).status().unwrap().success());
    };
    let fill = || assert!(fs::write(&ballast, vec![0; 8 << 20]).is_err());
    fs::create_dir(&data).unwrap();
    run("mount", &["-t", "tmpfs", "-o", "size=8m", "tmpfs"]);
    hindsight.json(&["import", &hindsight.file("few.pgn", &my_games(&[FREE_QUEEN]))]);
    let (before, more) = (hindsight.text(&["export", "games"]), hindsight.file("more.pgn", &many_games(200)));
    let refuses = |words: &str| {
        for command in [&["import", &more][..], &["backup"]] {
            let (code, message) = hindsight.failure(command);
            assert!(code == 1 && message.contains(words), "{command:?}: {message}");
        }
        assert_eq!(hindsight.findings()[0]["state"], "fault");
    };

    fill();
    refuses("disk is full");
    let elsewhere = hindsight.path("elsewhere.sqlite").display().to_string();
    hindsight.json(&["backup", &elsewhere]);
    let other = Hindsight::new();
    other.json(&["restore", &elsewhere]);
    assert_eq!(other.text(&["export", "games"]), before);
    fs::remove_file(&ballast).unwrap();

    run("mount", &["-o", "remount,ro"]);
    refuses("Make the data folder writable");
    run("mount", &["-o", "remount,rw"]);

    // It fills while the server runs, which goes on once there is room.
    let server = hindsight.serve();
    until("the day's backup is made", || server.get("/backups")["backups"].get(0).cloned());
    fill();
    let (status, reply) = server.send("POST", "/decks", json!({"name": "New"}).to_string());
    assert!(status == 500 && reply["error"].as_str().unwrap().contains("disk is full"), "{reply}");
    assert_eq!(server.get("/decks"), json!([]));
    fs::remove_file(&ballast).unwrap();
    server.post("/decks", json!({"name": "New"}));
    drop(server);

    assert_eq!(hindsight.text(&["export", "games"]), before);
    hindsight.assert_intact();
    run("umount", &[]);
}
