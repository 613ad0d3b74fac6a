//! Engines that are missing, crash, hang or talk nonsense, played by shell scripts.
#![cfg(unix)]

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use hindsight_chess::Score;
use hindsight_engine::{
    Analysis, EngineError, EngineSpec, Fault, Limit, Patience, Pool, Search, Stop, describe,
};
use shakmaty::Chess;
use tempfile::TempDir;

const ANSWER: &str = "echo 'info depth 1 score cp 7 pv e2e4'; echo 'bestmove e2e4'";
/// Deaf to its input, with a child of its own.
const HANG: &str = "sleep 600 & echo $! >>pids; wait";

/// Runs `on_go` for each search, in its own folder, and notes there each process that it starts.
struct Stub(TempDir);

impl Stub {
    fn new(on_go: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("stub engine").tempdir().unwrap();
        let script = format!(
            r#"cd "$(dirname "$0")"; echo $$ >>pids
            while read -r line; do case $line in
                uci) printf 'id name Stub\r\nuciok\r\n';;
                isready) echo readyok;;
                go*) {on_go};;
            esac; done"#
        );
        fs::write(folder.path().join("engine"), script).unwrap();
        Self(folder)
    }

    fn spec(&self) -> EngineSpec {
        EngineSpec::uci(format!("sh '{}'", self.0.path().join("engine").display()))
    }

    fn started(&self) -> Vec<String> {
        fs::read_to_string(self.0.path().join("pids")).unwrap_or_default().lines().map(String::from).collect()
    }

    fn running(&self) -> usize {
        let is_running = |pid: &&String| {
            let state = fs::read(Path::new("/proc").join(pid).join("stat"));
            let is_zombie = state.is_ok_and(|state| String::from_utf8_lossy(&state).contains(") Z"));
            let mut probe = Command::new("sh");
            !is_zombie && probe.args(["-c", "kill -0 $0 2>/dev/null", pid]).status().unwrap().success()
        };
        self.started().iter().filter(is_running).count()
    }
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let held = (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        holds()
    });
    assert!(held, "{what}");
}

fn impatient() -> Pool {
    Pool::new(Patience { silence: Duration::from_secs(1), ..Patience::default() })
}

fn search(pool: &Pool, spec: &EngineSpec, lines: usize) -> Result<Analysis, EngineError> {
    pool.batch(spec)?
        .search(&Search { lines, ..Search::of(&Chess::new(), Limit::nodes(100)) }, &Stop::default())
}

#[test]
fn what_is_no_engine_is_refused_with_the_cause() {
    let refusal =
        |command: &str| impatient().interactive(&EngineSpec::uci(command)).err().unwrap().to_string();
    assert!(refusal("/no/such engine").contains("“/no/such engine” was not found"));
    assert!(refusal("").contains("it is empty"));
    let document = tempfile::NamedTempFile::new().unwrap();
    assert!(refusal(document.path().to_str().unwrap()).contains("cannot be run (Permission denied"));
    assert!(
        refusal("sh -c 'echo no network file >&2; exit 3'")
            .contains("exit status: 3, saying “no network file”")
    );
    assert!(refusal("cat").contains("gave no answer for 2 s while starting"));
    assert!(refusal("yes").contains("gave no answer"));
}

#[test]
fn an_engine_that_crashes_or_hangs_once_is_started_again() {
    for fault in ["kill -s SEGV $$", HANG] {
        let stub = Stub::new(&format!("if [ -e once ]; then {ANSWER}; else touch once; {fault}; fi"));
        let pool = impatient();
        assert_eq!(search(&pool, &stub.spec(), 1).unwrap().lines[0].score, Score::Cp(7));
        eventually("only the second is running", || stub.running() == 1);
    }
}

#[test]
fn an_engine_that_keeps_failing_is_given_up() {
    let fault = |on_go| {
        let stub = Stub::new(on_go);
        let Err(EngineError::KeepsFailing { fault, .. }) = search(&impatient(), &stub.spec(), 1) else {
            panic!("{on_go} did not fail");
        };
        eventually("none is left", || stub.running() == 0);
        fault
    };
    assert!(matches!(fault("exit 1"), Fault::Ended { .. }));
    assert!(matches!(fault(HANG), Fault::Silent(_)));
    assert!(matches!(fault("echo 'info score cp 1 pv e2e5'; echo 'bestmove e2e5'"), Fault::NoScore(_)));
}

#[test]
fn a_hanging_search_can_be_stopped() {
    let (stub, stop) = (Stub::new(HANG), Stop::default());
    let mut engine = Pool::default().batch(&stub.spec()).unwrap();
    thread::scope(|scope| {
        let search = scope.spawn(|| engine.search(&Search::of(&Chess::new(), Limit::nodes(100)), &stop));
        eventually("it hangs", || stub.started().len() == 2);
        stop.request();
        assert_eq!(search.join().unwrap(), Err(EngineError::Stopped));
    });
    eventually("none is left", || stub.running() == 0);
}

#[test]
fn an_engine_that_ignores_the_node_limit_is_told_to_stop() {
    let stub = Stub::new("echo 'info nodes 900000 score cp 7 pv e2e4'; read -r _; echo 'bestmove e2e4'");
    assert_eq!(search(&Pool::default(), &stub.spec(), 1).unwrap().nodes, 900_000);
}

#[test]
fn an_engine_with_one_line_is_asked_for_each_in_turn() {
    let second = "echo 'info score cp 3 pv d2d4'; echo 'bestmove d2d4'";
    let stub = Stub::new(&format!("case $line in *searchmoves*) {second};; *) {ANSWER};; esac"));
    let lines = search(&Pool::default(), &stub.spec(), 2).unwrap().lines;
    assert_eq!(lines.iter().map(|line| line.score).collect::<Vec<_>>(), [Score::Cp(7), Score::Cp(3)]);
}

#[test]
fn idle_engines_are_reused_bounded_and_ended() {
    let (stub, pool) = (Stub::new(ANSWER), Pool::default());
    drop(pool.interactive(&stub.spec()).unwrap());
    let leases: Vec<_> = (0..7).map(|_| pool.interactive(&stub.spec()).unwrap()).collect();
    assert_eq!((stub.started().len(), stub.running()), (7, 7));
    drop(leases);
    assert_eq!(stub.running(), 4);
    pool.close();
    assert_eq!(describe(&stub.spec()).unwrap().name, "Stub");
    assert_eq!(stub.running(), 0);

    let forgetful = Pool::new(Patience { idle: Duration::from_millis(40), ..Patience::default() });
    drop(forgetful.interactive(&stub.spec()).unwrap());
    eventually("the idle engine is ended", || stub.running() == 0);
}

#[test]
fn a_hanging_engine_does_not_outlive_a_killed_owner() {
    const OWNED_ENGINE: &str = "HINDSIGHT_TEST_OWNED_ENGINE";
    if let Ok(command) = env::var(OWNED_ENGINE) {
        return drop(search(&Pool::default(), &EngineSpec::uci(command), 1));
    }
    let stub = Stub::new(HANG);
    let mut owner = Command::new(env::current_exe().unwrap())
        .arg("a_hanging_engine_does_not_outlive_a_killed_owner")
        .env(OWNED_ENGINE, stub.spec().to_string())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("it hangs", || stub.running() == 2);
    owner.kill().unwrap();
    owner.wait().unwrap();
    eventually("none is left", || stub.running() == 0);
}

impl Stub {
    fn rewritten(self, from: &str, to: &str) -> Self {
        let script = self.0.path().join("engine");
        fs::write(&script, fs::read_to_string(&script).unwrap().replace(from, to)).unwrap();
        self
    }
}

#[test]
fn lc0_gets_a_budget_of_its_own_and_keeps_its_order() {
    let lines = "echo \"$line\" >asked; echo 'info depth 3 multipv 1 score cp 20 pv e2e4'; \
                 echo 'info depth 3 multipv 2 score cp 90 pv g2g4'; echo 'bestmove e2e4'";
    let greeting = r"Lc0 v0.32.1\noption name MultiPV type spin default 1 min 1 max 500";
    let lc0 = Stub::new(lines).rewritten("Stub", greeting);
    let search = Search { lines: 2, ..Search::of(&Chess::new(), Limit::nodes(400_000)) };
    let analysis = Pool::default().batch(&lc0.spec()).unwrap().search(&search, &Stop::default()).unwrap();
    let ranked = Vec::from_iter(analysis.lines.iter().map(|line| (line.moves[0].to_string(), line.score)));
    assert_eq!(ranked, [("e2e4".into(), Score::Cp(20)), ("g2g4".into(), Score::Cp(20))]);
    assert_eq!(fs::read_to_string(lc0.0.path().join("asked")).unwrap(), "go nodes 400\n");
}

#[test]
fn an_engine_that_cannot_load_its_network_says_so_when_it_is_tried() {
    let lc0 = Stub::new(ANSWER).rewritten("go*)", "ucinewgame) echo 'error Cannot find a network';; go*)");
    assert!(describe(&lc0.spec()).unwrap_err().to_string().contains("Cannot find a network"));
}

#[test]
fn an_engine_is_asked_to_leave_before_it_is_ended() {
    let stub = Stub::new(ANSWER).rewritten("go*)", "quit) : >left; exit;; go*)");
    // It gets only a moment, which a busy machine may not give it every time.
    eventually("it leaves by itself", || {
        describe(&stub.spec()).is_ok() && stub.0.path().join("left").exists()
    });
}
