//! Confirming and judging, with both engines.

use hindsight_chess::{
    Score, play_line,
    position::{from_moves, parse_fen},
};
use hindsight_engine::{EngineError, EngineSpec, Pool, Stop, find_stockfish};
use hindsight_mining::{Confirmation, Unfairness, Urgency, confirm, follow_through, judge, quiet};
use hindsight_training::{Solution, Verdict};
use shakmaty::{Chess, Move, uci::UciMove};

const TWO_KNIGHTS_TAKE_THE_QUEEN: &str = "k7/pp6/8/3q4/8/2N1N3/PP3PPP/6K1 w - - 0 1";

fn engines() -> [EngineSpec; 2] {
    [
        EngineSpec::Builtin,
        EngineSpec::uci(find_stockfish().expect("these tests need Stockfish").to_string_lossy()),
    ]
}

fn legal(position: &Chess, text: &str) -> Move {
    text.parse::<UciMove>().unwrap().to_move(position).unwrap()
}

fn confirmation(pool: &Pool, spec: &EngineSpec, fen: &str, played: &str, urgency: Urgency) -> Confirmation {
    let position = parse_fen(fen).unwrap();
    confirm(pool, spec, &position, legal(&position, played), &Stop::default(), urgency).unwrap()
}

fn solution(pool: &Pool, spec: &EngineSpec, fen: &str, played: &str) -> Solution {
    match confirmation(pool, spec, fen, played, Urgency::Now) {
        Confirmation::Fair(solution) => solution,
        Confirmation::Unfair(why) => panic!("{spec} on {fen}: {why}"),
    }
}

fn answers(solution: &Solution) -> Vec<String> {
    let mut answers: Vec<_> = solution.accepted.iter().map(|line| line.moves[0].to_string()).collect();
    answers.sort();
    answers
}

#[test]
fn every_move_that_comes_to_the_same_thing_is_accepted_with_a_line_to_show() {
    let (pool, position) = (Pool::default(), parse_fen(TWO_KNIGHTS_TAKE_THE_QUEEN).unwrap());
    for spec in engines() {
        let solution = solution(&pool, &spec, TWO_KNIGHTS_TAKE_THE_QUEEN, "h2h3");
        assert_eq!(answers(&solution), ["c3d5", "e3d5"]);
        assert_eq!(solution.refuted[0].moves[0].to_string(), "h2h3");
        for line in solution.accepted.iter().chain(&solution.refuted) {
            assert!((6..=12).contains(&play_line(&position, &line.moves).count()), "{line:?}");
        }
        let in_the_background =
            confirmation(&pool, &spec, TWO_KNIGHTS_TAKE_THE_QUEEN, "h2h3", Urgency::Background);
        assert_eq!(in_the_background, Confirmation::Fair(solution));
    }
}

#[test]
fn every_mate_in_one_and_a_needed_underpromotion_are_answers() {
    let pool = Pool::default();
    for spec in engines() {
        let mates = solution(&pool, &spec, "6k1/5ppp/8/8/8/8/qq3PPP/2R1R1K1 w - - 0 1", "h2h3");
        assert_eq!(answers(&mates), ["c1c8", "e1e8"]);
        assert_eq!(mates.best().score, Score::MateIn(1));
        let fork = solution(&pool, &spec, "8/2q1P1k1/8/8/8/8/PP6/7K w - - 0 1", "a2a3");
        assert_eq!(fork.best().moves[0].to_string(), "e7e8n");
    }
}

#[test]
fn a_position_with_nothing_to_learn_makes_no_card() {
    let pool = Pool::default();
    for spec in engines() {
        for (fen, played, why) in [
            ("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", "a2a3", Unfairness::PlayedWasFine),
            ("3qk3/pppr4/8/8/8/8/PP6/1K5R w - - 0 1", "h1d1", Unfairness::AllMovesLose),
            (
                "rnbqkbnr/pppp1ppp/4p3/8/8/4P3/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
                "f1a6",
                Unfairness::AnyMoveWouldDo,
            ),
        ] {
            assert_eq!(
                confirmation(&pool, &spec, fen, played, Urgency::Now),
                Confirmation::Unfair(why),
                "{spec} on {fen}"
            );
        }
    }
}

#[test]
fn an_unlisted_answer_is_put_to_the_engine_even_another_one() {
    let (pool, position) = (Pool::default(), parse_fen(TWO_KNIGHTS_TAKE_THE_QUEEN).unwrap());
    let mut card = solution(&pool, &EngineSpec::Builtin, TWO_KNIGHTS_TAKE_THE_QUEEN, "h2h3");
    let forgotten = card.accepted.pop().unwrap().moves[0].to_string();
    card.refuted.truncate(1);
    for spec in engines() {
        let verdict =
            |answer: &str| judge(&pool, &spec, &position, &card, legal(&position, answer), &Stop::default());
        assert!(
            matches!(verdict(&forgotten), Ok(Verdict::Right(line)) if line.moves[0].to_string() == forgotten)
        );
        assert!(matches!(verdict("g1h1"), Ok(Verdict::Wrong(line)) if line.moves.len() >= 6));
    }
}

#[test]
fn confirming_can_be_stopped() {
    let (position, stop) = (Chess::new(), Stop::default());
    stop.request();
    for spec in engines() {
        let stopped =
            confirm(&Pool::default(), &spec, &position, legal(&position, "g2g4"), &stop, Urgency::Background);
        assert_eq!(stopped, Err(EngineError::Stopped));
    }
}

#[test]
fn a_tactic_is_followed_only_while_one_move_is_the_only_good_one() {
    let pool = Pool::default();
    for spec in engines() {
        let moves_asked = |fen, played| {
            let mut solution = solution(&pool, &spec, fen, played);
            follow_through(&pool, &spec, &parse_fen(fen).unwrap(), &mut solution, 4, Urgency::Now).unwrap();
            solution.moves_asked()
        };
        // Re8+ Rxe8 Rxe8#
        assert_eq!(moves_asked("r5k1/5ppp/8/8/8/1q6/4RPPP/4R1K1 w - - 0 1", "h2h3"), 2, "{spec}");
        // Once the queen is taken, anything wins.
        assert_eq!(moves_asked("k7/pp6/8/3q4/8/2N5/PP3PPP/4R1K1 w - - 0 1", "h2h3"), 1, "{spec}");
    }
}

#[test]
fn a_position_is_quiet_only_if_there_is_nothing_to_find_and_the_move_was_fine() {
    let pool = Pool::default();
    for spec in engines() {
        let is_quiet = |moves, played| {
            let position = from_moves(moves);
            quiet(&pool, &spec, &position, legal(&position, played)).unwrap().is_some()
        };
        let italian = "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6 O-O d6 c3 O-O";
        assert!(is_quiet(italian, "h2h3"), "{spec}");
        assert!(!is_quiet(italian, "c4a6"), "{spec}");
        assert!(!is_quiet("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "d7c6"), "{spec}");
    }
}
