//! The `explain` and `difficulty` commands, as a script uses them.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

const FORK: &str = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";

fn explain(questions: &[Value]) -> Vec<Value> {
    ask("explain", questions)
}

fn ask(name: &str, questions: &[Value]) -> Vec<Value> {
    let scratch = tempfile::tempdir().unwrap();
    let data = scratch.path().join("data");
    let mut command = Command::new(env!("CARGO_BIN_EXE_hindsight"));
    command.arg(name).arg("--data").arg(&data).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let input: String = questions.iter().map(|question| format!("{question}\n")).collect();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert!(!data.exists(), "{name} needs no data folder");
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_line_gets_its_motifs_and_a_mistake_its_reason() {
    let line = "d5c7 e8d7 c7a8";
    let replies = explain(&[
        json!({"fen": FORK, "line": line, "before": "r2k4/7p/8/3N4/8/8/7P/4K3 b", "last_move": "d8e8"}),
        json!({
            "fen": FORK, "line": line, "score": {"cp": 300},
            "played": "h2h3 e8d8", "played_score": {"cp": -300},
        }),
    ]);
    assert_eq!(replies[0]["motifs"], json!(["fork"]));
    assert_eq!(replies[0]["text"], "Nc7+ forks the king and the rook on a8, winning a rook.");
    assert_eq!(replies[1]["cause"], "missed_chance");
    assert_eq!(replies[1]["shown_after"], json!(["d5c7"]));
    assert_eq!(replies[1]["marks"][1], json!({"from": "c7", "to": "a8", "tone": "good"}));
}

#[test]
fn each_bad_question_is_told_its_fault() {
    let (questions, faults): (Vec<_>, Vec<_>) = [
        (json!({"line": "e2e4"}), "missing field `fen`"),
        (json!({"fen": "rubbish", "line": "e2e4"}), "`fen` is not a FEN"),
        (json!({"fen": FORK, "line": " "}), "`line` has no moves"),
        (json!({"fen": FORK, "line": "d5c7 a8a1"}), "move 2 of `line`, a8a1, is not a legal move"),
        (json!({"fen": FORK, "line": "e1e2 e8f7 e2e1 f7e8 ".repeat(251)}), "more than 1000"),
        (json!({"fen": FORK, "line": "d5c7", "before": FORK, "last_move": "h2h3"}), "does not lead"),
        (json!({"fen": FORK, "line": "d5c7", "played": "h2h3"}), "needs both"),
    ]
    .into_iter()
    .unzip();
    let replies = explain(&questions);
    assert_eq!(replies.len(), faults.len());
    for (reply, fault) in replies.iter().zip(faults) {
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(fault)), "{reply}");
    }
}

#[test]
fn a_quiet_sacrifice_is_rated_far_above_a_back_rank_mate() {
    let answers = ask(
        "difficulty",
        &[
            json!({"fen": "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -", "line": "d1d8"}),
            json!({"fen": FORK, "line": "d5c7 e8d7 c7a8"}),
            json!({"fen": "kbK5/pp6/1P6/8/8/8/8/R7 w - -", "line": "a1a6 b7a6 b6b7"}),
            json!({"fen": FORK, "line": "d5d6"}),
        ],
    );
    let [mate, fork, sacrifice] = [0, 1, 2].map(|index| answers[index]["rating"].as_u64().unwrap());
    assert!(mate < 1000 && mate + 500 < sacrifice && fork < sacrifice, "{answers:?}");
    assert!(answers[3]["error"].as_str().unwrap().contains("move 1 of `line`, d5d6"));
}
