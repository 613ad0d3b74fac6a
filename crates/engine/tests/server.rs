//! The UCI server, over pipes.

use std::{
    io::{BufRead, BufReader, Write, pipe},
    thread,
};

use hindsight_engine::{Builtin, serve_uci};

fn replies(requests: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    serve_uci(Builtin::with_hash, requests.as_ref(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn it_introduces_itself() {
    let replies = replies("uci\r\n\r\nisready\r\n");
    assert_eq!(replies[0], format!("id name {}", Builtin::NAME));
    assert_eq!(replies[replies.len() - 2..], ["uciok", "readyok"]);
}

#[test]
fn it_gives_several_lines_among_the_moves_asked_for() {
    let replies = replies(
        "setoption name MultiPV value 5\nsetoption name Hash value 1\n\
         position startpos moves f2f3 e7e5 g2g4\ngo searchmoves a7a6 d8h4 depth 3\n",
    );
    let [.., first, second, best] = &replies[..] else { panic!("{replies:?}") };
    assert!(
        first.starts_with("info depth 3 multipv 1 score mate 1 ") && first.ends_with(" pv d8h4"),
        "{first}"
    );
    assert!(
        second.starts_with("info depth 3 multipv 2 score cp ") && second.contains(" pv a7a6 "),
        "{second}"
    );
    assert_eq!(best, "bestmove d8h4");
}

#[test]
fn an_endless_search_answers_while_it_runs_and_keeps_its_move_until_stopped() {
    let ((input, mut requests), (replies, output)) = (pipe().unwrap(), pipe().unwrap());
    let server = thread::spawn(|| serve_uci(Builtin::with_hash, BufReader::new(input), output));
    let mut replies = BufReader::new(replies).lines().map(Result::unwrap);

    // The search of a mate in one ends by itself.
    writeln!(requests, "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -\ngo infinite").unwrap();
    assert!(replies.any(|reply| reply.starts_with("info depth 5 ")));
    writeln!(requests, "isready").unwrap();
    assert_eq!(replies.find(|reply| !reply.starts_with("info")).unwrap(), "readyok");
    writeln!(requests, "stop").unwrap();
    assert_eq!(replies.next().unwrap(), "bestmove a1a8");

    writeln!(requests, "position startpos\ngo depth 99\nquit").unwrap();
    assert!(replies.last().unwrap().starts_with("bestmove "));
    server.join().unwrap().unwrap();
}

#[test]
fn what_cannot_be_used_is_named_and_never_searched() {
    for (request, remark) in [
        ("position startpos moves e2e4 e2e4\ngo depth 1", "the move `e2e4` is not legal"),
        ("position fen 8/8/8/8/8/8/8/K7 w\ngo depth 1", "not a legal position: each side needs a king"),
        ("position\ngo depth 1", "`position` needs `startpos` or `fen`"),
        ("go nodes many", "`nodes` needs a whole number"),
        ("go depth 1 searchmoves e2e5", "the move `e2e5` is not legal"),
    ] {
        let replies = replies(request);
        assert_eq!(replies[0], format!("info string {remark}"));
        assert_eq!(replies.last().unwrap(), "bestmove (none)");
    }
    assert_eq!(
        replies(b"setoption name Style value bold\n\xff\nisready\n"),
        ["info string unknown option `Style`", "info string unknown command `\u{fffd}`", "readyok"]
    );
}

#[test]
fn a_finished_game_has_no_best_move() {
    assert_eq!(replies("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo movetime 10\n"), ["bestmove (none)"]);
}
