//! With no terminal: starting from an icon, quitting, and starting with the computer.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::support::*;

/// With a home of its own, and no browser to open.
fn at_home(hindsight: &Hindsight, arguments: &[&str]) -> Command {
    let mut command = hindsight.command(arguments);
    command.env("HOME", hindsight.path("home")).env_remove("XDG_CONFIG_HOME").env("PATH", "");
    command
}

#[test]
fn from_an_icon_it_keeps_a_log_and_a_second_start_finds_the_first() {
    let hindsight = Hindsight::new();
    fs::create_dir(hindsight.path("data")).unwrap();
    hindsight.file("data/hindsight.log", &"old\n".repeat(300_000));
    let mut server = hindsight.serve_with(&mut at_home(&hindsight, &["launch", "--no-open"]));
    assert_eq!(hindsight.text(&["launch", "--no-open"]).trim(), server.address);

    server.post("/quit", Value::Null);
    assert!(server.has_ended_well());
    let log = fs::read_to_string(hindsight.path("data/hindsight.log")).unwrap();
    assert!(log.contains(&server.address) && log.len() < 1000, "{log}");
    assert!(hindsight.path("data/hindsight.old.log").exists());
}

#[test]
fn a_failure_to_start_is_shown_as_a_page() {
    let hindsight = Hindsight::new();
    let no_folder = hindsight.file("a & b", "");
    let server = hindsight.serve_with(&mut at_home(&hindsight, &["launch", "--data", &no_folder]));
    let page = server.agent.get(&server.address).call().unwrap().body_mut().read_to_string().unwrap();
    assert!(page.contains("Hindsight could not start") && page.matches("a &amp; b").count() == 1, "{page}");
    assert!(page.contains("a file is in the place of a folder"), "{page}");
}

#[test]
fn quit_returns_once_the_folder_is_free_and_is_harmless_a_second_time() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN]));
    let mut server = hindsight.serve();
    assert_eq!(hindsight.text(&["quit"]).trim(), "Hindsight has stopped.");
    assert!(server.has_ended_well());
    assert_eq!(hindsight.text(&["quit"]).trim(), "Hindsight is not running.");
    hindsight.assert_intact();
}

#[test]
#[cfg_attr(windows, ignore = "it changes the account's own registry; scripts/try-windows runs it under Wine")]
fn starting_with_the_computer_survives_a_restart_and_belongs_to_one_data_folder() {
    let (hindsight, other) = (Hindsight::new(), Hindsight::new());
    let serve = |data: &Hindsight| {
        let mut command = at_home(&hindsight, &["serve", "--no-open", "--port", "0"]);
        data.serve_with(command.env("HINDSIGHT_DATA", data.path("data")))
    };
    assert_eq!(serve(&hindsight).get("/autostart"), false);
    assert_eq!(serve(&hindsight).call("PUT", "/autostart", json!(true)), true);
    assert_eq!(serve(&other).call("PUT", "/autostart", json!(false)), false);

    let server = serve(&hindsight);
    assert_eq!(server.get("/autostart"), true);
    for _ in 0..2 {
        assert_eq!(server.call("PUT", "/autostart", json!(false)), false);
    }
}
