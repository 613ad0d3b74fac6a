use super::*;
use crate::scene::{LeadIn, Staging};

const LADDER: &str = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1";

fn question(start: &str, moves: &str) -> Option<Question> {
    let moves = moves.split_whitespace().map(|uci| uci.parse().unwrap()).collect();
    Question::new(GivenLine {
        start: start.into(),
        lead_in: Vec::new(),
        moves,
        also: Vec::new(),
        note: "Ladder".into(),
    })
}

/// The mode after these inputs, and what was recorded on the way.
fn play(question: &Question, inputs: &str) -> (PlayLine, Vec<Option<Outcome>>) {
    inputs.split(' ').fold((PlayLine::default(), Vec::new()), |(mode, mut log), word| {
        let action = || Input::Act(serde_json::from_value(word.into()).unwrap());
        let (mode, effect) =
            mode.step(question, word.parse().map_or_else(|_| action(), Input::Answer)).unwrap();
        match effect {
            Some(Effect::Record(outcome, _)) => log.push(Some(outcome)),
            Some(Effect::Retract) => log.push(None),
            _ => {}
        }
        (mode, log)
    })
}

#[test]
fn a_showing_counts_once_and_only_the_whole_line_is_right() {
    use Outcome::*;
    let ladder = question(LADDER, "a2a7 h8g8 b1b8").unwrap();
    for (inputs, log, is_answered) in [
        ("a2a7", vec![], false),
        ("a2a7 b1b8", vec![Some(Right)], true),
        ("a2a7 b1b2 retry b1b8", vec![Some(Wrong)], true),
        ("a2a7 b1b2 slip b1b8", vec![Some(Wrong), None, Some(Right)], true),
        ("hint a2a7 hint hint b1b8", vec![Some(Hinted)], true),
        ("a2a7 reveal", vec![Some(Revealed)], true),
    ] {
        let (mode, recorded) = play(&ladder, inputs);
        assert_eq!((recorded, mode.is_answered()), (log, is_answered), "{inputs}");
    }
}

#[test]
fn nothing_is_shown_beyond_the_reply() {
    let ladder = question(LADDER, "a2a7 h8g8 b1b8").unwrap();
    let scene = play(&ladder, "a2a7").0.scene(&ladder, Staging { lead_in: LeadIn::Skip, continuation: 2 });
    assert_eq!(scene.moves, ["a2a7", "h8g8"]);
    assert!(scene.asking && scene.notes.is_empty() && scene.marks.is_empty());
}

#[test]
fn a_move_is_told_by_what_it_does() {
    for (start, line, answer, outcome) in [
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "e1h1", Outcome::Right),
        ("7k/5ppp/8/8/8/8/R7/1R4K1 w - - 0 1", "a2a8", "b1b8", Outcome::Right),
        ("8/2q1P1k1/8/8/8/8/P7/7K w - - 0 1", "e7e8n", "e7e8q", Outcome::Wrong),
        ("8/1P1P4/8/8/8/7k/8/K7 w - - 0 1", "b7b8q h3g4 b8b5", "d7d8q", Outcome::Wrong),
    ] {
        assert_eq!(play(&question(start, line).unwrap(), answer).1, [Some(outcome)], "{answer}");
    }
}

#[test]
fn an_empty_or_illegal_line_is_no_question() {
    assert!(question(LADDER, "").is_none() && question(LADDER, "a2a7 h8h7").is_none());
}
