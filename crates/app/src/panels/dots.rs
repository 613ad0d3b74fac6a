//! Dots rank the pieces of the side to move; pills grade each piece's squares.

use std::cmp::Reverse;

use hindsight_chess::{
    Score, ScoredLine,
    position::{epd, parse_fen},
};
use hindsight_engine::{EngineError, EngineSpec, Limit, Search, Stop};
use hindsight_training::ACCEPTED_LOSS;
use serde::Serialize;
use shakmaty::{Chess, Position, Role, Square};
use utoipa::ToSchema;

use super::{Evaluation, Place};
use crate::{App, Result};

/// By the built-in engine, which needs no time to start.
const GLANCE_NODES: u64 = 15_000;
const CLOSE_LOOK_NODES: u64 = 500_000;
/// The loss at which mining calls a move a mistake.
const RED_LOSS: f32 = 0.10;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Dots {
    /// Every piece that can move, the best first.
    pub pieces: Vec<Dot>,
    /// False while a closer look is still to come.
    pub is_final: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Dot {
    pub square: String,
    /// Its best move against the best of all.
    pub tier: Tier,
    /// The best first.
    pub pills: Vec<Pill>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Pill {
    pub square: String,
    /// Against this piece's best move.
    pub tier: Tier,
    /// After the move.
    pub evaluation: Evaluation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Blue,
    Green,
    Yellow,
    Red,
}

impl Tier {
    fn of(score: Score, best: Score) -> Self {
        match best.loss(score) {
            ..=ACCEPTED_LOSS => Self::Green,
            ..RED_LOSS => Self::Yellow,
            _ => Self::Red,
        }
    }
}

/// A pawn's four promotions share a square, which takes the best of those that the board offers.
fn grade(position: &Chess, lines: &[ScoredLine], only_queens: bool) -> Vec<Dot> {
    let moves = lines.iter().filter_map(|line| {
        let first = line.first()?;
        let is_offered = !only_queens || first.promotion().is_none_or(|role| role == Role::Queen);
        is_offered.then_some((line.score, first.from()?, first.to()?))
    });
    let mut moves: Vec<(Score, Square, Square)> = moves.collect();
    moves.sort_by_key(|&(score, ..)| Reverse(score));

    let mut dots: Vec<(Square, Score, Dot)> = Vec::new();
    for (rank, &(score, from, to)) in moves.iter().enumerate() {
        let tier = |best| if rank == 0 { Tier::Blue } else { Tier::of(score, best) };
        let index = dots.iter().position(|&(square, ..)| square == from).unwrap_or_else(|| {
            dots.push((
                from,
                score,
                Dot { square: from.to_string(), tier: tier(moves[0].0), pills: Vec::new() },
            ));
            dots.len() - 1
        });
        let (_, best, dot) = &mut dots[index];
        let afterwards = match score {
            Score::MateIn(moves) => Score::MateIn(moves.saturating_sub(1)),
            other => other,
        };
        let evaluation = afterwards.for_white(position.turn()).into();
        let pill = Pill { square: to.to_string(), tier: tier(*best), evaluation };
        if dot.pills.iter().all(|better| better.square != pill.square) {
            dot.pills.push(pill);
        }
    }
    dots.into_iter().map(|(.., dot)| dot).collect()
}

impl App {
    /// A glance, then a close look. Both count nodes on a cleared engine, and neither sees how the position
    /// came about, so that it always gives the same picture.
    pub fn dots(&self, place: &Place, stop: &Stop, tell: &dyn Fn(Dots)) -> Result<()> {
        let (settings, reached) = (self.settings()?, place.route()?.end);
        let position = parse_fen(&epd(&reached)).unwrap_or(reached);
        let moves = position.legal_moves().len();
        let look = |spec: &EngineSpec, nodes| -> std::result::Result<_, EngineError> {
            let mut engine = self.engines.pool.interactive(&spec.repeatable())?;
            engine.clear()?;
            let search = Search { lines: moves.max(1), ..Search::of(&position, Limit::nodes(nodes)) };
            Ok(engine.search(&search, stop)?.lines)
        };
        let picture = |lines: &[ScoredLine], is_final| Dots {
            pieces: grade(&position, lines, settings.analysis.auto_queen),
            is_final,
        };
        tell(picture(&look(&EngineSpec::Builtin, GLANCE_NODES)?, false));
        let mut lines = self.with_any_engine(settings.engine.spec(), |spec| look(spec, CLOSE_LOOK_NODES))?;
        // Not every engine can score all moves at once.
        if lines.len() < moves {
            lines = look(&EngineSpec::Builtin, CLOSE_LOOK_NODES)?;
        }
        tell(picture(&lines, true));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Score::*, *};

    fn picture(fen: &str, scores: &[(&str, Score)], only_queens: bool) -> Vec<String> {
        let lines =
            scores.iter().map(|&(uci, score)| ScoredLine { score, moves: vec![uci.parse().unwrap()] });
        let dots = grade(&parse_fen(fen).unwrap(), &Vec::from_iter(lines), only_queens);
        let pill = |pill: &Pill| format!(", {} {:?} {}", pill.square, pill.tier, pill.evaluation.text);
        let dot = |dot: &Dot| {
            format!("{} {:?}{}", dot.square, dot.tier, String::from_iter(dot.pills.iter().map(pill)))
        };
        dots.iter().map(dot).collect()
    }

    #[test]
    fn dots_are_graded_against_the_best_move_and_pills_against_their_own_piece() {
        let scores = [
            ("g8f6", Cp(30)),
            ("e7e5", Cp(30)),
            ("g8h6", Cp(-40)),
            ("e7e6", Cp(10)),
            ("a7a5", Cp(-40)),
            ("f7f6", Cp(-200)),
            ("f7f5", Cp(-500)),
        ];
        assert_eq!(
            picture("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -", &scores, false),
            [
                "g8 Blue, f6 Blue −0.3, h6 Yellow +0.4",
                "e7 Green, e5 Green −0.3, e6 Green −0.1",
                "a7 Yellow, a5 Green +0.4",
                "f7 Red, f6 Green +2.0, f5 Red +5.0",
            ]
        );
    }

    #[test]
    fn a_promotion_shows_what_the_board_would_play() {
        let (fen, scores) = ("8/2q1P1k1/8/8/8/8/P7/7K w - -", [("e7e8n", MateIn(30)), ("e7e8q", Cp(0))]);
        assert_eq!(picture(fen, &scores, false), ["e7 Blue, e8 Blue M29"]);
        assert_eq!(picture(fen, &scores, true), ["e7 Blue, e8 Blue 0.0"]);
    }
}
