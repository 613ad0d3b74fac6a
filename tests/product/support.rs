//! The program on a scratch folder, and games to feed it.

use std::{
    fs,
    io::{BufRead, BufReader, Lines, Write},
    path::PathBuf,
    process::{Child, ChildStdout, Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const FREE_QUEEN: &str = "1. e4 e5 2. Nf3 Qg5 3. a3";
pub const MISSED_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3";
const SAMPLES: &str = include_str!("../../crates/app/data/sample-games.pgn");

/// Games of "me" as White, the newest first.
pub fn my_games(games: &[&str]) -> String {
    let game = |(index, moves): (usize, &&str)| {
        let tags =
            format!("[Site \"https://lichess.org/game{index:04}\"]\n[Date \"{}.01.01\"]", 2020 - index);
        format!("{tags}\n[White \"Me\"]\n[Black \"rival {index}\"]\n[TimeControl \"600\"]\n\n{moves} *\n\n")
    };
    games.iter().enumerate().map(game).collect()
}

/// A game of "me" as White that began this second.
pub fn just_played(moves: &str) -> String {
    let when = jiff::Timestamp::now().strftime("[UTCDate \"%Y.%m.%d\"]\n[UTCTime \"%H:%M:%S\"]");
    format!("{when}\n[White \"Me\"]\n[Black \"rival\"]\n\n{moves} *\n\n")
}

/// The sample games over and over, each at an address of its own.
pub fn many_games(count: usize) -> String {
    let samples = SAMPLES.split("[Event ").skip(1).cycle().take(count).enumerate();
    let at = |index| format!("[Site \"https://lichess.org/{index:08}\"]");
    samples
        .map(|(index, game)| format!("{}\n[Event {}", at(index), game.replace("[Site \"?\"]\n", "")))
        .collect()
}

pub fn analysis(name: &str) -> Value {
    let first =
        json!({"parent": 0, "uci": "g1f3", "san": "Nf3", "glyphs": [], "comment": "Flexible", "lead": ""});
    json!({"name": name, "fen": START, "revision": 0, "tree": {"start": START, "tags": [], "comment": "", "moves": [first]}})
}

/// Waits, far longer than any machine should need, for something that another process does.
pub fn until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(300), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

pub struct Hindsight(TempDir);

impl Hindsight {
    pub fn new() -> Self {
        // As a home folder on Windows may be named.
        Self(TempDir::with_prefix("Zoë Müller ").unwrap())
    }

    pub fn with_games(pgn: &str) -> Self {
        let hindsight = Self::new();
        hindsight.json(&["import", &hindsight.file("games.pgn", pgn)]);
        hindsight
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name).to_str().unwrap().to_owned()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hindsight"));
        command.args(arguments).env("HINDSIGHT_DATA", self.path("data"));
        command.env("HINDSIGHT_PHONE_INTERFACE", "127.0.0.1");
        // Nothing listens there, so a test that forgets its stand-in reaches no real site.
        for site in ["LICHESS", "CHESSCOM", "TABLEBASE", "GITHUB"] {
            command.env(format!("HINDSIGHT_{site}_URL"), "http://127.0.0.1:9");
        }
        command
    }

    pub fn text(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[arguments, &["--json"]].concat())).unwrap()
    }

    pub fn lines(&self, arguments: &[&str]) -> Vec<Value> {
        self.text(arguments).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Standard output, for this on standard input.
    pub fn typed(&self, arguments: &[&str], input: &str) -> String {
        let mut process =
            self.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        process.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = process.wait_with_output().unwrap();
        assert!(output.status.success(), "{arguments:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The doctor's.
    pub fn findings(&self) -> Vec<Value> {
        serde_json::from_slice(&self.command(&["doctor", "--json"]).output().unwrap().stdout).unwrap()
    }

    /// The exit code and standard error.
    pub fn failure(&self, arguments: &[&str]) -> (i32, String) {
        let Output { status, stderr, .. } = self.command(arguments).output().unwrap();
        (status.code().unwrap(), String::from_utf8(stderr).unwrap())
    }

    /// With the built-in engine, which needs no starting.
    pub fn mine(&self, arguments: &[&str]) -> Value {
        self.json(&[&["mine", "--engine", "builtin"], arguments].concat())
    }

    pub fn serve(&self) -> Server {
        self.serve_on_day(0)
    }

    pub fn serve_on_day(&self, days_ahead: u32) -> Server {
        self.serve_with(self.server_command().env("HINDSIGHT_DAYS_AHEAD", days_ahead.to_string()))
    }

    pub fn server_command(&self) -> Command {
        self.command(&["serve", "--no-open", "--port", "0"])
    }

    pub fn serve_with(&self, command: &mut Command) -> Server {
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap()).lines();
        let agent = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        Server { process, address: output.next().unwrap().unwrap(), output, agent: agent.build().into() }
    }

    pub fn assert_intact(&self) {
        let library = rusqlite::Connection::open(self.path("data/library.sqlite")).unwrap();
        let verdict: String = library.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
        assert_eq!(verdict, "ok");
        assert!(!library.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap());
    }
}

/// Dropping it kills the process without warning.
pub struct Server {
    process: Child,
    pub address: String,
    /// What follows the address.
    pub output: Lines<BufReader<ChildStdout>>,
    pub agent: ureq::Agent,
}

pub fn body_of(value: &Value) -> String {
    if value.is_null() { String::new() } else { value.to_string() }
}

/// None if no whole answer comes.
pub fn try_to_send(
    agent: &ureq::Agent,
    address: &str,
    method: &str,
    route: &str,
    body: String,
) -> Option<(u16, Value)> {
    let request = ureq::http::Request::builder().method(method).uri(format!("{address}/api{route}"));
    let mut reply = agent.run(request.header("content-type", "application/json").body(body).unwrap()).ok()?;
    let text = reply.body_mut().read_to_string().ok()?;
    Some((reply.status().as_u16(), serde_json::from_str(&text).unwrap_or(Value::Null)))
}

impl Server {
    pub fn has_ended_well(&mut self) -> bool {
        self.process.wait().unwrap().success()
    }

    pub fn send(&self, method: &str, route: &str, body: String) -> (u16, Value) {
        try_to_send(&self.agent, &self.address, method, route, body).expect(route)
    }

    pub fn call(&self, method: &str, route: &str, body: Value) -> Value {
        let (status, reply) = self.send(method, route, body_of(&body));
        assert!(status < 300, "{method} {route}: {status} {reply}");
        reply
    }

    pub fn get(&self, route: &str) -> Value {
        self.call("GET", route, Value::Null)
    }

    pub fn post(&self, route: &str, body: Value) -> Value {
        self.call("POST", route, body)
    }

    pub fn delete(&self, route: &str) -> Value {
        self.call("DELETE", route, Value::Null)
    }

    pub fn undo(&self, undo: &Value) {
        self.post(&format!("/undos/{}", undo["id"]), Value::Null);
    }

    pub fn idle(&self) {
        until("all is still", || (self.get("/activity")["jobs"] == json!([])).then_some(()));
    }

    pub fn set(&self, settings: Value) {
        self.call("PATCH", "/settings", settings);
    }

    pub fn ended(&self, job: &Value) -> Value {
        let is_over = |job: &Value| job["state"] != "running" && job["state"] != "cancelling";
        until("the job ends", || Some(self.get(&format!("/jobs/{job}"))).filter(is_over))
    }

    /// A drill with its first card, or its summary.
    pub fn drill(&self, request: Value) -> Value {
        let id = self.post("/drills", request)["id"].clone();
        let is_dealt = |drill: &Value| !(drill["turn"].is_null() && drill["summary"].is_null());
        until("a card is dealt", || {
            Some(self.post(&format!("/drills/{id}/deal"), Value::Null)).filter(is_dealt)
        })
    }

    pub fn answer(&self, drill: &Value, played: &str) -> Value {
        self.post(
            &format!("/drills/{}/answer", drill["id"]),
            json!({"revision": drill["revision"], "move": played}),
        )
    }

    pub fn act(&self, drill: &Value, action: &str) -> Value {
        self.post(
            &format!("/drills/{}/act", drill["id"]),
            json!({"revision": drill["revision"], "action": action}),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}
