//! Each rule refutes what it should, and nothing that a game has reached.
//!
//! `GAMES=20000 cargo test -p hindsight-retro --test proofs -- --nocapture` makes the second check a long one.

use std::{env, fs, path::Path, time::Duration};

use fastrand::Rng;
use hindsight_chess::{pgn, position::fen};
use hindsight_retro::{Diagram, Proof, admit, refute, refute_earlier};
use shakmaty::{Chess, Move, Position, Rank, Role, fen::Fen};

/// Far more than any of the composed positions needs.
const AMPLE: Duration = Duration::from_secs(30);
/// Giving up is no fault in a position that is legal.
const BRIEF: Duration = Duration::from_millis(20);

fn diagram(fen: &str) -> Diagram {
    Diagram::from(fen.parse::<Fen>().unwrap().as_setup())
}

fn proof(fen: &str, time: Duration) -> Option<Proof> {
    admit(&diagram(fen)).map_or_else(Some, |position| refute(&position, time))
}

fn real_data(path: &str) -> String {
    fs::read_to_string(Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join(path)).unwrap()
}

fn games() -> usize {
    env::var("GAMES").map_or(40, |games| games.parse().unwrap())
}

#[test]
fn each_rule_gives_its_reason_and_its_squares() {
    for line in include_str!("impossible.tsv").lines().filter(|line| !line.starts_with('#')) {
        let [fen, words, squares, twin] = *Vec::from_iter(line.split('\t')) else { panic!("{line}") };
        let found = proof(fen, AMPLE).unwrap_or_else(|| panic!("{fen} was not refuted"));
        assert!(found.reason.contains(words), "{fen}: {}", found.reason);
        for square in squares.split(' ').filter(|&square| square != "-") {
            assert!(found.squares.contains(square.parse().unwrap()), "{fen}: {square}");
        }
        assert_eq!(proof(twin, 10 * BRIEF), None, "{twin}");
    }
}

#[test]
fn a_missing_en_passant_square_counts_only_where_it_is_known() {
    // Black's king and rook have never moved, and on b6 the pawn would have given check: it came from b7.
    let fen = "4k2r/7p/P1P5/KpP5/8/8/8/8 w k";
    assert_eq!(proof(&format!("{fen} b6"), BRIEF), None);
    let without = format!("{fen} -");
    assert!(proof(&without, AMPLE).unwrap().reason.contains("allows no en passant"));
    assert_eq!(refute_earlier(&diagram(&without), BRIEF), None);
}

fn assert_not_refuted(position: &Chess) {
    assert_eq!(refute(position, BRIEF), None, "{}", fen(position));
    assert_eq!(admit(&Diagram::from(position)).err(), None, "{}", fen(position));
}

/// How much a player of random games likes a move. The rules bite where few men are missing or can move.
const TASTES: [fn(Move) -> u32; 5] = [
    // As it comes, but never missing a rare move.
    |played| if played.is_castle() || played.is_en_passant() { 100 } else { 1 },
    // Many promotions from few captures.
    |played| match (played.role(), played.capture()) {
        _ if played.is_en_passant() => 3000,
        (Role::Pawn, Some(Role::Pawn) | None) => 300,
        (Role::Pawn, Some(_)) => 100,
        (_, capture) => u32::from(capture.is_none()) * 30,
    },
    // Knights wander among pawns that hardly move, except to take them.
    |played| match (played.role(), played.is_capture()) {
        (Role::Pawn, false) => u32::from(is_short(played)),
        (Role::Pawn, true) => 100,
        (_, is_capture) => {
            if is_capture {
                3
            } else {
                100
            }
        }
    },
    // Men crowd the end ranks, behind pawns that have made one step.
    |played| match (played.role(), played.to().rank()) {
        _ if played.is_castle() => 1000,
        (Role::Pawn, Rank::Third | Rank::Sixth) => 10,
        (Role::Pawn, _) => {
            if played.is_promotion() {
                100
            } else {
                2
            }
        }
        (_, Rank::First | Rank::Second | Rank::Seventh | Rank::Eighth) if !played.is_capture() => 100,
        _ => 10,
    },
    // A few pawns eat their way through to promote, while the kings stay at home.
    |played| match (played.role(), played.from().map(|from| from.rank())) {
        (Role::Pawn, Some(Rank::Second | Rank::Seventh)) if !played.is_promotion() => 1,
        (Role::Pawn, _) => 300,
        (role, _) => u32::from(role != Role::King && !played.is_capture()) * 20,
    },
];

fn is_short(played: Move) -> bool {
    played.from().is_some_and(|from| from.distance(played.to()) == 1)
}

fn choose(position: &Chess, taste: fn(Move) -> u32, random: &mut Rng) -> Option<Move> {
    // The least of these times is each move's with a chance in proportion to its weight.
    let wait = |played| (-random.f64().ln() / (f64::from(taste(played)) + 1e-6), played);
    position
        .legal_moves()
        .into_iter()
        .map(wait)
        .min_by(|one, other| one.0.total_cmp(&other.0))
        .map(|pair| pair.1)
}

#[test]
fn no_position_of_a_random_game_is_refuted() {
    let (mut positions, mut rare) = (0, [0; 3]);
    for seed in 0..games() {
        let (mut random, mut position) = (Rng::with_seed(seed as u64), Chess::new());
        for _ in 0..160 {
            let Some(played) = choose(&position, TASTES[seed % TASTES.len()], &mut random) else { break };
            position.play_unchecked(played);
            let kinds = [played.is_promotion(), played.is_castle(), played.is_en_passant()];
            rare.iter_mut().zip(kinds).for_each(|(count, is)| *count += u32::from(is));
            if played.is_zeroing() || played.is_castle() || position.is_check() || random.u8(..4) == 0 {
                assert_not_refuted(&position);
                positions += 1;
            }
        }
    }
    eprintln!("{positions} positions; promotions, castlings and en passant: {rare:?}");
    assert!(rare.iter().all(|&count| count > 0));
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn no_position_of_a_real_game_is_refuted() {
    let mut positions = 0;
    for name in ["a-lichess-1560", "b-lichess-1940", "c-chesscom-890"] {
        let text = real_data(&format!("players/{name}.pgn"));
        let standard = pgn::Reader::of_text(&text).flatten().filter(|game| game.start == Chess::new());
        for position in standard.take(games() / 10).flat_map(|game| Vec::from_iter(game.positions())) {
            assert_not_refuted(&position);
            positions += 1;
        }
    }
    eprintln!("{positions} positions");
    assert!(positions > 0);
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn no_position_of_the_legal_sets_is_refuted() {
    for name in ["tromp-legal", "sherlock-legality", "real-positions"] {
        let text = real_data(&format!("retro/{name}.tsv"));
        for row in text.lines().skip(1).filter(|row| !row.contains("\tillegal")) {
            assert_eq!(proof(row.split('\t').next().unwrap(), BRIEF), None, "{row}");
        }
    }
}
