//! Hands the model the chess: what each legal move does, as rows of its tables.

mod activity;
mod attribute;
mod control;
mod facts;
mod last_moves;
mod preparation;
mod probe;
mod search;
mod setting;
mod shape;
mod threats;

use std::iter::zip;

pub use attribute::{Group, KNOTS, Key, Neighbour, Setting, Trait};
use fastrand::Rng;
use hindsight_engine::internals::{Board, Move, arriving};
use shakmaty::{Bitboard, Color, Role, Square};

use self::{control::Survey, last_moves::Memory, probe::Probe, search::Standings};
use crate::{Mover, situation::Trail};

/// Raised whenever an input changes its meaning, so that older weights are refused.
pub const VERSION: u32 = 2;

#[derive(Clone, Debug)]
pub struct Inputs {
    pub board: Board,
    pub moves: Vec<Move>,
    /// The rows of [`Trait`] for one move after another.
    traits: Vec<u16>,
    trait_ends: Vec<usize>,
    /// Rows of [`Setting`], with the share that each has. The men come first.
    pub setting: Vec<(u16, f32)>,
    /// How much of `setting` does not depend on the mover.
    impersonal: usize,
}

/// One legal move, with the board before and after it.
struct Candidate<'a> {
    before: &'a Survey,
    after: Survey,
    played: Move,
    us: Color,
    from: Square,
    to: Square,
    role: Role,
    victim: Option<Role>,
    /// The squares that the piece attacks from its destination.
    reach: Bitboard,
    gain: usize,
}

/// Takes down a move's traits.
struct Sheet(Vec<u16>);

impl Inputs {
    pub fn of(trail: &Trail, mover: Mover) -> Self {
        let before = Survey::of(trail.board.clone());
        let moves = before.board.legal_moves();
        let candidates = Vec::from_iter(moves.iter().map(|&played| Candidate::new(&before, played)));
        let standings = Standings::of(&mut Probe::new(&before.board), &candidates);
        let memory = Memory::of(trail, &before);

        let mut sheet = Sheet(Vec::with_capacity(moves.len() * 64));
        let trait_ends = Vec::from_iter(candidates.iter().enumerate().map(|(index, candidate)| {
            shape::describe(&mut sheet, candidate);
            threats::describe(&mut sheet, candidate);
            activity::describe(&mut sheet, candidate);
            standings.describe(&mut sheet, &candidates, index);
            preparation::describe(&mut sheet, candidate);
            memory.describe(&mut sheet, candidate);
            sheet.0.len()
        }));
        let setting = setting::of_position(trail, &before, &standings, moves.len());
        let mut inputs = Self {
            board: trail.board.clone(),
            moves,
            traits: sheet.0,
            trait_ends,
            impersonal: setting.len(),
            setting,
        };
        inputs.set_mover(mover);
        inputs
    }

    /// Far cheaper than describing the position again.
    pub fn set_mover(&mut self, mover: Mover) {
        self.setting.truncate(self.impersonal);
        setting::add_mover(&mut self.setting, mover);
    }

    /// Shows each man on the board with the chance `kept`, and makes up for the others.
    pub fn forget_men(&mut self, kept: f32, random: &mut Rng) {
        for (_, share) in &mut self.setting[..self.board.occupied().count()] {
            *share *= f32::from(random.f32() < kept) / kept;
        }
    }

    /// Each move's rows.
    pub fn traits(&self) -> impl Iterator<Item = &[u16]> {
        zip([0].iter().chain(&self.trait_ends), &self.trait_ends)
            .map(|(&start, &end)| &self.traits[start..end])
    }

    /// Each move's rows of [`Key`].
    pub fn keys(&self) -> impl Iterator<Item = [u16; 2]> {
        self.moves.iter().map(|&played| shape::keys(&self.board, played))
    }

    /// One move's rows of [`Neighbour`], which are too many to be worth listing for every move.
    pub fn neighbours(&self, index: usize) -> Vec<u16> {
        shape::neighbours(&self.board, self.moves[index])
    }

    pub fn index_of(&self, played: Move) -> Option<usize> {
        self.moves.iter().position(|&legal| legal == played)
    }
}

impl<'a> Candidate<'a> {
    fn new(before: &'a Survey, played: Move) -> Self {
        let (board, after) = (&before.board, Survey::of(before.board.after(played)));
        Self {
            before,
            played,
            us: board.turn,
            from: played.from(),
            to: played.to(),
            role: board.mover(played).role,
            victim: board.victim(played),
            reach: after.reach(played.to()),
            gain: facts::gain(board, played),
            after,
        }
    }

    /// What stands on the destination afterwards.
    fn new_role(&self) -> Role {
        arriving(self.before.board.mover(self.played), self.played).role
    }

    fn is_safe(&self) -> bool {
        facts::outcome(self.gain) > 0
    }
}

impl Sheet {
    #[inline(always)]
    fn note<const N: usize>(&mut self, attribute: Trait, facts: [usize; N]) {
        self.0.push(attribute.row(facts));
    }
}
