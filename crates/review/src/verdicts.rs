//! Findings turned into a verdict on each move.

use hindsight_chess::{Phase, ScoredLine, WhiteScore, play_line, san};
use hindsight_explain::{Explanation, explain_mistake};
use hindsight_mining::{Mined, Mistake, Rule, cascade::Course};
use shakmaty::{ByColor, Chess, Color, Move, Position};

use crate::{Findings, Label, accuracy};

const MOST_TURNING_POINTS: usize = 5;

pub struct Verdicts {
    pub moves: Vec<Judged>,
    /// For the start and after each move.
    pub scores: Vec<WhiteScore>,
    /// From 0 to 100.
    pub accuracy: ByColor<Option<f32>>,
}

pub struct Judged {
    /// 1 at the game's first move.
    pub ply: u32,
    /// Before the move.
    pub position: Chess,
    pub phase: Phase,
    pub played: Move,
    pub label: Label,
    pub loss: f32,
    /// The mover's win chance before the move.
    pub chance: f32,
    pub in_book: bool,
    /// How many legal moves there were.
    pub choices: usize,
    pub best: ScoredLine,
    /// For an inaccuracy or worse.
    pub explanation: Option<Explanation>,
}

impl Verdicts {
    pub fn of(course: &Course, findings: &Findings) -> Self {
        let scores = findings.lines.iter().zip(&course.positions);
        let scores = Vec::from_iter(scores.map(|(line, position)| line.score.for_white(position.turn())));
        let chances = Vec::from_iter(scores.iter().map(|score| score.0.win_chance().0));
        let mut phase = Phase::Opening;
        let moves = (0..course.moves.len()).map(|index| {
            phase = phase.max(Phase::after([&course.positions[index]]));
            Judged::of(course, findings, index, phase)
        });
        Self {
            moves: moves.collect(),
            accuracy: accuracy::of_game(&chances, course.positions[0].turn()),
            scores,
        }
    }

    pub fn moves_of(&self, side: Color) -> impl Iterator<Item = &Judged> + Clone {
        self.moves.iter().filter(move |judged| judged.side() == side)
    }

    /// The costliest mistakes of one side, or of both, in the order of the game. A game without any has its
    /// inaccuracies instead.
    pub fn turning_points(&self, side: Option<Color>) -> Vec<&Judged> {
        let faults = self.moves.iter().filter(|judged| judged.label.is_fault());
        let mut faults =
            Vec::from_iter(faults.filter(|judged| side.is_none_or(|side| judged.side() == side)));
        if faults.iter().any(|judged| judged.is_costly()) {
            faults.retain(|judged| judged.is_costly());
        }
        faults.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        faults.truncate(MOST_TURNING_POINTS);
        faults.sort_by_key(|judged| judged.ply);
        faults
    }

    /// What mining would store of the game, for the moves of one side.
    pub fn as_mined(&self, findings: &Findings, side: Option<Color>) -> Mined {
        let costly = self.moves.iter().filter(|judged| Some(judged.side()) == side && judged.is_costly());
        let mistakes = costly.filter_map(|judged| {
            let Judged { ply, played, loss, in_book, .. } = *judged;
            let (position, best) = play_line(&judged.position, &judged.best.moves).next()?;
            Some(Mistake { ply, position, played, best, loss, in_book })
        });
        Mined {
            scores: self.scores.iter().copied().map(Some).collect(),
            mistakes: mistakes.collect(),
            engine: findings.engine.clone(),
            nodes: findings.nodes,
        }
    }
}

impl Judged {
    fn of(course: &Course, findings: &Findings, index: usize, phase: Phase) -> Self {
        let (position, best) = (course.positions[index].clone(), findings.lines[index].clone());
        let played = findings.played_line(course, index);
        let label = match Label::of(best.score, played.score) {
            // A blunder is a blunder, even if it has a name.
            label if is_theory(course, index) && label < Label::Mistake => Label::Book,
            label => label,
        };
        let last = index.checked_sub(1).map(|last| (&course.positions[last], course.moves[last]));
        Self {
            ply: index as u32 + 1,
            explanation: label.is_fault().then(|| explain_mistake(&position, last, &played, &best)),
            phase,
            played: course.moves[index],
            label,
            loss: best.score.loss(played.score),
            chance: best.score.win_chance().0,
            in_book: course.in_book[index],
            choices: course.choices[index],
            position,
            best,
        }
    }

    pub fn side(&self) -> Color {
        self.position.turn()
    }

    /// Whether it loses enough to become a card.
    pub fn is_costly(&self) -> bool {
        self.label.is_fault() && self.loss >= Rule::TACTICS.threshold
    }

    /// "12. Nf3" or "12… Nf6".
    pub fn name(&self) -> String {
        let dots = self.side().fold_wb(".", "…");
        format!("{}{dots}\u{a0}{}", self.position.fullmoves(), san(&self.position, self.played))
    }
}

/// Not every position of a line has a name, so a move also counts when the next two lead to one that has.
fn is_theory(course: &Course, index: usize) -> bool {
    course.in_book[index..].iter().take(3).any(|&in_book| in_book)
}
