//! Getting Stockfish. GitHub is a stand-in on a loopback port, whose release holds an engine that runs here.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs,
    io::{BufRead, BufReader, Cursor, Write},
    net::TcpListener,
    thread,
};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::*;

fn name() -> String {
    let processor = if ARCH == "x86_64" { "x86-64" } else { "arm64" };
    if OS == "macos" {
        "stockfish-macos-universal".into()
    } else {
        format!("stockfish-{OS}-{processor}-universal")
    }
}

/// On Windows it is the program that `HINDSIGHT_TEST_ENGINE` names, since a script cannot be an `.exe`.
fn engine() -> Vec<u8> {
    match std::env::var_os("HINDSIGHT_TEST_ENGINE") {
        Some(program) => fs::read(program).unwrap(),
        None => format!("#!/bin/sh\nexec '{}' uci\n", env!("CARGO_BIN_EXE_hindsight")).into_bytes(),
    }
}

fn archive(program: &[u8]) -> Vec<u8> {
    let path = format!("stockfish/{}{EXE_SUFFIX}", name());
    if cfg!(windows) {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let stored =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(path, stored).unwrap();
        zip.write_all(program).unwrap();
        return zip.finish().unwrap().into_inner();
    }
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(program.len() as u64);
    header.set_mode(0o755);
    tar.append_data(&mut header, path, program).unwrap();
    tar.into_inner().unwrap().finish().unwrap()
}

/// It lists `published`, and sends `sent` after a redirect, as GitHub does.
fn github(published: &[u8], sent: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let digest = String::from_iter(Sha256::digest(published).iter().map(|byte| format!("{byte:02x}")));
    let asset = |name: String| json!({"name": name, "size": published.len(), "digest": format!("sha256:{digest}"), "browser_download_url": format!("{url}/{name}")});
    let ours = format!("{}.{}", name(), if cfg!(windows) { "zip" } else { "tar.gz" });
    let release = json!({"tag_name": "sf_19", "assets": [asset("stockfish-android-armv7-neon.tar.gz".into()), asset(ours.clone())]});
    thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let head = Vec::from_iter(
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()),
            );
            let (status, body) = match &head[0].split(' ').nth(1).unwrap()[1..] {
                "repos/official-stockfish/Stockfish/releases/latest" => {
                    ("200 OK", release.to_string().into_bytes())
                }
                path if path == ours => ("302 Found\r\nLocation: /stored", Vec::new()),
                "stored" => ("200 OK", sent.clone()),
                _ => ("404 Not Found", Vec::new()),
            };
            let head =
                format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
            stream.write_all(&[head.as_bytes(), &body].concat()).unwrap();
        }
    });
    url
}

fn fetched(hindsight: &Hindsight, github: &str) -> (Server, Value) {
    let server = hindsight.serve_with(hindsight.server_command().env("HINDSIGHT_GITHUB_URL", github));
    let job = server.ended(&server.post("/engine/fetch", Value::Null)["id"]);
    (server, job)
}

#[test]
#[cfg_attr(windows, ignore = "needs the engine that scripts/try-windows builds")]
fn the_release_is_fetched_once_and_then_mines() {
    let (hindsight, release) =
        (Hindsight::with_games(&my_games(&[FREE_QUEEN, MISSED_MATE])), archive(&engine()));
    let (server, job) = fetched(&hindsight, &github(&release, release.clone()));
    assert_eq!(job["state"], "done", "{job}");
    let chosen = server.get("/settings")["engine"].clone();
    assert!(chosen["command"].as_str().unwrap().contains(&name()), "{chosen}");
    assert_eq!(server.ended(&server.post("/mining", json!({}))["job"])["report"]["mistakes"], 2);
    assert_eq!(server.get("/activity")["engine_trouble"], Value::Null);

    drop(server);
    let (server, job) = fetched(&hindsight, &github(&release, Vec::new()));
    assert_eq!((&job["state"], &server.get("/settings")["engine"]), (&json!("done"), &chosen));
}

#[test]
fn what_is_damaged_or_does_not_run_is_not_used() {
    let (hindsight, junk) = (Hindsight::new(), archive(b"no program"));
    for (github, cause) in [
        ("http://127.0.0.1:9".to_owned(), "GitHub cannot be reached"),
        (github(&junk, archive(b"another one")), "checksum"),
        (github(&junk, junk.clone()), &name()),
    ] {
        let (server, job) = fetched(&hindsight, &github);
        assert!(job["error"].as_str().unwrap().contains(cause), "{job}");
        assert_eq!(server.get("/settings")["engine"]["kind"], "automatic");
        assert_eq!(server.get("/activity")["jobs"].as_array().unwrap().len(), 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_download_that_was_unpacked_is_offered_and_not_run_unasked() {
    let hindsight = Hindsight::new();
    let folder = hindsight.path("home/Downloads").join(name());
    let mut command = hindsight.server_command();
    let server =
        hindsight.serve_with(command.env("HOME", hindsight.path("home")).env_remove("XDG_CONFIG_HOME"));
    assert_eq!(server.get("/engine/unpacked"), Value::Null);

    tar::Archive::new(flate2::read::GzDecoder::new(&archive(&engine())[..])).unpack(&folder).unwrap();
    let found = server.get("/engine/unpacked");
    assert_eq!(found, json!(folder.join("stockfish").join(name())));
    assert_ne!(server.post("/engine/try", json!({"kind": "automatic"}))["command"], found);
    server.set(json!({"engine": {"kind": "uci", "command": found}}));
}

#[cfg(windows)]
#[test]
#[ignore = "needs the engine that scripts/try-windows builds"]
fn an_engine_that_hangs_does_not_outlive_a_server_that_is_killed() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN, MISSED_MATE]));
    let (server, program) = (hindsight.serve(), hindsight.path("my engine.exe"));
    fs::write(&program, engine()).unwrap();
    server.set(json!({"engine": {"kind": "uci", "command": program}}));
    assert_eq!(server.ended(&server.post("/mining", json!({}))["job"])["report"]["mistakes"], 2);
    // Windows lets nobody delete a program that is running.
    assert!(fs::remove_file(&program).is_err());
    drop(server);
    until("the engine has ended", || fs::remove_file(&program).ok());
}
