use std::collections::HashSet;

use hindsight_chess::{
    position::{fen, parse_fen},
    uci,
};

use super::*;

/// The usual perft positions, with their published counts.
const PERFT: [(&str, u32, u64); 6] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 5, 15_833_292),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3_894_594),
];

fn board(fen: &str) -> Board {
    Board::from(&parse_fen(fen).unwrap())
}

fn perft(board: &Board, depth: u32) -> u64 {
    let moves = board.legal_moves();
    match depth {
        1 => moves.len() as u64,
        _ => moves.into_iter().map(|played| perft(&board.after(played), depth - 1)).sum(),
    }
}

#[test]
fn perft_counts_are_the_published_ones() {
    for (fen, depth, leaves) in PERFT {
        assert_eq!(perft(&board(fen), depth), leaves, "{fen}");
    }
}

#[test]
fn random_games_agree_with_shakmaty() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut seen = Vec::new();
    for (start, ..) in PERFT.iter().cycle().take(120) {
        let mut position = parse_fen(start).unwrap();
        let mut ours = Board::from(&position);
        while !position.is_game_over() && position.halfmoves() < 100 {
            assert_eq!(ours, Board::from(&position), "{}", fen(&position));
            let moves = ours.legal_moves();
            let expected: HashSet<_> = position.legal_moves().into_iter().map(uci).collect();
            assert_eq!(moves.len(), expected.len());
            assert!(moves.iter().all(|found| expected.contains(&found.uci())), "{}", fen(&position));

            seen.extend(&moves);
            for &remembered in seen.iter().rev().take(300) {
                assert_eq!(ours.is_legal(remembered), moves.contains(&remembered), "{}", fen(&position));
            }
            let played = random.choice(moves).unwrap();
            ours = ours.after(played);
            position.play_unchecked(played.uci().to_move(&position).unwrap());
        }
    }
}

#[test]
fn exchanges_are_counted_to_their_end() {
    for (fen, played, gain) in [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
        ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0),
        ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7b8q", -100),
        ("4k3/8/4p3/8/8/2N5/8/3RK3 w - -", "c3d5", -220),
    ] {
        let board = board(fen);
        let played = board.legal_moves().into_iter().find(|m| m.uci().to_string() == played).unwrap();
        assert!(board.gains_at_least(played, gain) && !board.gains_at_least(played, gain + 1), "{fen}");
    }
}
