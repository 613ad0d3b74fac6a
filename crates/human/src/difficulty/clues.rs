//! What makes a line hard to find, as numbers of about the size of one.

use std::iter::zip;

use shakmaty::{Move, Position, Role};

use crate::{
    Model, Mover, Situation, TimeControl,
    inputs::{Inputs, Trait},
    situation::compact,
};

pub const MEASURES: usize = 64;
/// The first move has rows of its own.
pub const ROWS: usize = 2 * Trait::ROWS;
const RATINGS: [u16; 3] = [900, 1600, 2300];
/// A solver has no clock, which is most like a slow game.
const UNHURRIED: TimeControl = TimeControl { base: 900, increment: 10 };
/// Of the solver's moves. A longer line is no harder to a solver who has got this far.
const MOST_MOVES: usize = 8;

pub struct Clues {
    pub(super) measures: [f32; MEASURES],
    /// What the solver's moves do.
    pub(super) rows: Vec<u16>,
}

/// One move of the line, as the model sees it.
#[derive(Clone, Copy, Default)]
struct Hurdle {
    /// At each of `RATINGS`.
    surprises: [f32; 3],
    /// The chance of the likeliest other move.
    temptation: f32,
    rank: f32,
    choices: f32,
    captures: bool,
    checks: bool,
}

impl Clues {
    /// `line` is legal, and begins with the solver's move.
    pub fn of(situation: &Situation, line: &[Move]) -> Self {
        let (model, mut now) = (Model::embedded(), situation.clone());
        let (mut own, mut replies, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        for (ply, &played) in line.iter().enumerate().take(2 * MOST_MOVES - 1) {
            let mut inputs = Inputs::of(&now.trail, Mover::default());
            let Some(index) = inputs.index_of(compact(played)) else { break };
            now.play(played);
            let is_own = ply % 2 == 0;
            let hurdle =
                Hurdle::of(&model, &mut inputs, index, if is_own { &RATINGS } else { &RATINGS[1..2] });
            let hurdle =
                Hurdle { captures: played.is_capture(), checks: now.position().is_check(), ..hurdle };
            if is_own {
                let first_row = if ply == 0 { 0 } else { Trait::ROWS as u16 };
                rows.extend(inputs.traits().nth(index).into_iter().flatten().map(|row| first_row + row));
            }
            if is_own { &mut own } else { &mut replies }.push(hurdle);
        }
        let all = [course(&own, &replies), setting(situation, &now)].concat();
        Self { measures: std::array::from_fn(|index| all.get(index).copied().unwrap_or(0.0)), rows }
    }
}

impl Hurdle {
    fn of(model: &Model, inputs: &mut Inputs, index: usize, ratings: &[u16]) -> Self {
        let mut hurdle = Self { choices: (inputs.moves.len() as f32).ln() - 3.0, ..Self::default() };
        for (&rating, surprise) in zip(ratings, &mut hurdle.surprises) {
            inputs.set_mover(Mover {
                rating: Some(rating),
                time_control: Some(UNHURRIED),
                ..Mover::default()
            });
            let mut chances = model.chances(inputs);
            let chance = chances.swap_remove(index);
            *surprise = -chance.ln();
            hurdle.temptation = chances.iter().copied().fold(0.0, f32::max);
            hurdle.rank = (chances.iter().filter(|&&other| other > chance).count() as f32).ln_1p();
        }
        hurdle
    }

    fn measures(&self) -> impl Iterator<Item = f32> + use<> {
        let others = [self.temptation, self.rank, self.choices, self.captures.into(), self.checks.into()];
        self.surprises.map(squeeze).into_iter().chain(others)
    }
}

fn course(own: &[Hurdle], replies: &[Hurdle]) -> Vec<f32> {
    let total =
        |hurdles: &[Hurdle], measure: &dyn Fn(&Hurdle) -> f32| hurdles.iter().map(measure).sum::<f32>();
    let hardest = own.iter().max_by(|one, other| one.surprises[1].total_cmp(&other.surprises[1]));
    let singled_out = [own.first(), own.get(1), own.last(), hardest, replies.first()];
    let mut measures = Vec::from_iter(
        singled_out.into_iter().flat_map(|hurdle| hurdle.copied().unwrap_or_default().measures()),
    );
    measures.extend([0, 1, 2].map(|level| squeeze(total(own, &|hurdle| hurdle.surprises[level]))));
    measures.extend([1, 2, 3].map(|length| f32::from(own.len() == length)));
    measures.extend([
        (own.len() as f32).ln_1p(),
        total(own, &|hurdle| (!hurdle.captures && !hurdle.checks).into()),
        total(own, &|hurdle| hurdle.checks.into()) / 2.0,
        total(replies, &|hurdle| hurdle.captures.into()),
        total(replies, &|hurdle| hurdle.checks.into()),
        total(replies, &|hurdle| hurdle.choices + 3.0) / 5.0,
        squeeze(total(replies, &|hurdle| hurdle.surprises[0])),
    ]);
    measures
}

fn setting(start: &Situation, end: &Situation) -> Vec<f32> {
    let (board, us) = (start.position().board(), start.position().turn());
    let lead = |situation: &Situation| {
        let material = situation.position().board().material();
        let surplus = |role: Role| f32::from(material[us][role]) - f32::from(material[!us][role]);
        zip(Role::ALL, [1.0, 3.0, 3.0, 5.0, 9.0]).map(|(role, worth)| worth * surplus(role)).sum::<f32>()
            / 6.0
    };
    vec![
        lead(start),
        lead(end),
        end.position().is_checkmate().into(),
        start.position().is_check().into(),
        board.occupied().count() as f32 / 16.0 - 1.0,
        (board.occupied() ^ board.pawns()).count() as f32 / 8.0 - 1.0,
        board.queens().count() as f32 / 2.0,
        (board.occupied() == board.pawns() | board.kings()).into(),
        start.trail.earlier.is_empty().into(),
    ]
}

/// Sets apart both the nearly certain moves and the very unlikely ones.
fn squeeze(surprise: f32) -> f32 {
    (surprise + 0.03).ln() / 2.0
}
