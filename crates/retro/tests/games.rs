//! The model and the search, on games made up for these tests.

use std::{ops::ControlFlow, time::Duration};

use hindsight_retro::{Diagram, Options, likeliest, reconstruct};
use shakmaty::{CastlingMode, Chess, Move, Position, fen::Fen, san::San};

const ITALIAN: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O a6 a4 Ba7 Re1 O-O h3 h6 Nbd2 Be6 Bxe6 fxe6 b4 Nh5 \
                       Nf1 Qf6 Be3 Bxe3 Nxe3 Nf4";
const NO_HURRY: Options = Options { time: Duration::from_secs(600), threads: 1, plies: None };

fn after(moves: &str) -> Chess {
    moves.split_whitespace().fold(Chess::default(), |position, san| {
        let played = san.parse::<San>().unwrap().to_move(&position).unwrap();
        position.play(played).unwrap()
    })
}

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
}

/// Searches until `is_enough`, given the positions looked at and the best game, and replays what comes of it.
fn search(
    goal: &Chess,
    options: Options,
    is_enough: impl Fn(u64, Option<&[Move]>) -> bool,
) -> Option<Vec<Move>> {
    let game =
        reconstruct(goal, options, |progress| match is_enough(progress.nodes, progress.best.as_deref()) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })?;
    let end = game.iter().fold(Chess::default(), |position, &played| position.play(played).unwrap());
    assert_eq!(Diagram::from(&end), Diagram::from(goal));
    Some(game)
}

fn first_game(goal: &Chess) -> Vec<Move> {
    let game = search(goal, NO_HURRY, |nodes, best| best.is_some() || nodes > 300_000);
    game.unwrap_or_else(|| panic!("{} was not reached", Diagram::from(goal).fen()))
}

#[test]
fn the_likeliest_last_move_says_what_it_took() {
    for (moves, last) in [
        ("e4 c5 Nf3 d6 d4 cxd4", "c5xd4"),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "Bb5xc6"),
        ("d4 d5 c4 e6 Nc3 Nf6 Bg5 h6 Bxf6", "Bg5xf6"),
    ] {
        let ranked = likeliest(&Diagram::from(&after(moves)));
        assert_eq!(ranked[0].played.to_string(), last);
        assert_eq!(&ranked[0].before.board, after(moves.rsplit_once(' ').unwrap().0).board());
        assert!(ranked.is_sorted_by(|one, other| one.chance >= other.chance));
        assert!((ranked.iter().map(|last| last.chance).sum::<f32>() - 1.0).abs() < 1e-4);
    }
}

#[test]
fn a_last_move_out_of_an_impossible_position_has_no_chance() {
    let ranked = likeliest(&Diagram::from(&after("e4 e5 Bc4 Nc6 Qh5")));
    assert_eq!(ranked.iter().find(|last| last.played.to_string() == "e2-e4").unwrap().chance, 0.0);
}

#[test]
fn any_diagram_can_be_ranked() {
    for fen in
        ["8/8/8/8/8/8/8/8 w", "QQQQQQQQ/qqqqqqqq/QQQQQQQQ/qqq1qqqq/QQQQ1QQQ/qqqqqqqq/QQQQQQQQ/pppPPPpp w"]
    {
        let diagram = Diagram::from(fen.parse::<Fen>().unwrap().as_setup());
        let ranked = likeliest(&diagram);
        assert!(ranked.len() == diagram.unmoves().len() && ranked.iter().all(|last| last.chance.is_finite()));
    }
}

#[test]
fn an_opening_is_reached_as_people_play_it() {
    assert!(first_game(&Chess::default()).is_empty());
    let game = first_game(&after("Nf3 Nc6 e4 e5 Bb5"));
    assert_eq!(
        Vec::from_iter(game.iter().map(Move::to_string)),
        ["e2-e4", "e7-e5", "Ng1-f3", "Nb8-c6", "Bf1-b5"]
    );
}

#[test]
fn middlegames_and_endings_are_reached() {
    assert!(first_game(&after(ITALIAN)).len() <= 36);
    for fen in [
        "8/5k2/8/3K4/4P3/8/8/8 w - -",
        "6k1/5pp1/7p/8/r7/6P1/1R3P1P/6K1 b - -",
        "QQ6/5ppk/7p/8/8/8/5PPP/3q2K1 w - -",
    ] {
        first_game(&position(fen));
    }
}

#[test]
fn rights_are_matched_exactly() {
    // The same board with and without a capture en passant, and with fewer rights to castle than it suggests.
    for rights in ["KQkq d6", "KQkq -", "Qkq -", "Kq -", "- -"] {
        first_game(&position(&format!("rnbqkbnr/ppp2ppp/4p3/3pP3/8/8/PPPP1PPP/RNBQKBNR w {rights}")));
    }
}

#[test]
fn more_time_and_threads_give_a_short_game() {
    let options = Options { threads: 3, ..NO_HURRY };
    assert!(search(&after(ITALIAN), options, |nodes, _| nodes > 30_000).unwrap().len() <= 30);
}

#[test]
fn a_hint_sets_the_length() {
    let options = Options { plies: Some(40), ..NO_HURRY };
    let is_near = |game: &[Move]| game.len().abs_diff(40) <= 2;
    let game = search(&after(ITALIAN), options, |nodes, best| best.is_some_and(is_near) || nodes > 300_000);
    assert!(is_near(&game.unwrap()));
}

#[test]
fn a_hopeless_search_ends_when_it_is_cancelled_or_out_of_time() {
    let lost_tempo = position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - -");
    assert_eq!(search(&lost_tempo, NO_HURRY, |_, _| true), None);
    assert_eq!(
        search(&lost_tempo, Options { time: Duration::from_millis(20), ..NO_HURRY }, |_, _| false),
        None
    );
}
