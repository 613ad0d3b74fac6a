//! What the built-in engine must see and must be able to do.

use std::path::Path;

use hindsight_chess::{
    Score,
    position::{after, fen, parse_fen},
};
use hindsight_engine::{Builtin, Engine, Limit, Search, Stop};
use shakmaty::{Chess, Move, Position, uci::UciMove};

fn best(engine: &mut Builtin, search: &Search) -> (Move, Score) {
    let line = &engine.search(search, &Stop::default()).unwrap().lines[0];
    (line.moves[0].to_move(&search.position()).unwrap(), line.score)
}

fn legal(uci: &str, position: &Chess) -> Move {
    uci.parse::<UciMove>().unwrap().to_move(position).unwrap()
}

#[test]
fn classic_combinations_are_found() {
    let missed = [
        ("a knight fork", "q3k3/7p/8/3N4/8/8/6PP/6K1 w - -", "d5c7"),
        ("Legal's mate", "rn1qkbnr/ppp2p1p/3p2p1/4p3/2B1P1b1/2N2N2/PPPP1PPP/R1BQK2R w KQkq -", "f3e5"),
        ("the Opera game", "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -", "b3b8"),
        ("the Evergreen game", "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - -", "a4d7"),
        ("the Lasker trap", "rnbqk1nr/ppp2ppp/8/4P3/1BP5/8/PP2KpPP/RN1Q1BNR b kq -", "f2g1n"),
        ("a pawn breakthrough", "6k1/ppp5/8/PPP5/8/8/8/7K w - -", "b5b6"),
        ("Réti's study", "7K/8/k1P5/7p/8/8/8/8 w - -", "h8g7"),
        ("Fine's corresponding squares", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - -", "a1b1"),
    ]
    .into_iter()
    .filter(|(_, fen, answer)| {
        let position = parse_fen(fen).unwrap();
        best(&mut Builtin::new(), &Search::of(&position, Limit::nodes(500_000))).0 != legal(answer, &position)
    });
    assert_eq!(missed.collect::<Vec<_>>(), []);
}

#[test]
fn won_endings_are_won_within_fifty_moves() {
    for start in [
        "8/8/8/4k3/8/8/8/KQ6 w - -",
        "8/8/8/4k3/8/8/8/KR6 w - -",
        "8/8/8/4k3/8/8/8/KBB5 w - -",
        "8/8/8/4k3/8/8/8/KBN5 w - -",
        "8/8/4k3/8/4K3/8/4P3/8 w - -",
    ] {
        let (mut engine, mut position) = (Builtin::new(), parse_fen(start).unwrap());
        let mut search = Search::of(&position, Limit::nodes(30_000));
        while !position.is_game_over() && position.halfmoves() < 100 {
            let played = best(&mut engine, &search).0;
            search.history.push(played);
            position.play_unchecked(played);
        }
        assert!(position.is_checkmate(), "{start} ended in {}", fen(&position));
    }
}

#[test]
fn endings_that_cannot_be_won_score_as_draws() {
    for fen in [
        "8/8/8/4k3/8/8/8/KNN5 w - -",
        "8/8/4k3/8/3p4/8/8/KB6 w - -",
        "k7/8/8/PK6/8/8/8/2B5 w - -",
        "8/8/4k3/8/8/4P3/4K3/8 w - -",
        "8/8/3nk3/8/8/8/8/KR6 w - -",
    ] {
        let (_, score) =
            best(&mut Builtin::new(), &Search::of(&parse_fen(fen).unwrap(), Limit::nodes(20_000)));
        assert!((Score::Cp(-100)..Score::Cp(100)).contains(&score), "{fen}: {score:?}");
    }
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn most_lichess_puzzles_are_solved_at_a_glance() {
    let path = Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join("puzzles/train.csv");
    let puzzles = std::fs::read_to_string(path).unwrap();
    let mut engine = Builtin::new();
    let solved = puzzles.lines().skip(1).take(500).filter(|puzzle| {
        let fields: Vec<_> = puzzle.split(',').collect();
        let (before, moves) = (parse_fen(fields[1]).unwrap(), fields[2].split(' ').collect::<Vec<_>>());
        let position = after(&before, legal(moves[0], &before));
        engine.clear().unwrap();
        let (played, score) = best(&mut engine, &Search::of(&position, Limit::nodes(10_000)));
        played == legal(moves[1], &position) || score == Score::MateIn(1)
    });
    let solved = solved.count();
    println!("{solved} of 500");
    assert!(solved >= 470, "{solved} of 500");
}
