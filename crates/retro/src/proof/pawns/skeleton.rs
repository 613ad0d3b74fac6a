//! The game in which only the order of the pawns on each file is known.
//!
//! A promoted pawn keeps its place at the end of its column, so that promotion is no move of this game, and
//! nor is a capture among pieces.

use std::{array, collections::HashMap, iter, ops::Range, time::Instant};

use shakmaty::{ByColor, Color};

use super::{Column, Goal, Spent};

/// Positions with many captures behind them are all but always possible, and have no end of histories.
const MOST_STEPS: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Skeleton {
    pub columns: [Column; 8],
    /// How many of each side's pieces have been taken by pawns.
    eaten: ByColor<u8>,
}

/// A pawn, or the gap below it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub file: usize,
    pub index: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Capture {
    PawnTakesPawn { from: Place, to: Place },
    PawnTakesPiece { from: Place, to: Place },
    PieceTakesPawn(Place),
}

impl Skeleton {
    pub const START: Self = Self { columns: [Column::START; 8], eaten: ByColor { white: 0, black: 0 } };

    pub fn side_at(&self, place: Place) -> Color {
        self.columns[place.file].at(place.index)
    }

    fn after(mut self, capture: Capture) -> Self {
        let (Capture::PawnTakesPawn { from, .. }
        | Capture::PawnTakesPiece { from, .. }
        | Capture::PieceTakesPawn(from)) = capture;
        let side = self.side_at(from);
        self.columns[from.file] = self.columns[from.file].without(from.index);
        match capture {
            Capture::PawnTakesPawn { to, .. } => {
                self.columns[to.file] = self.columns[to.file].without(to.index).with(to.index, side);
            }
            Capture::PawnTakesPiece { to, .. } => {
                self.columns[to.file] = self.columns[to.file].with(to.index, side);
                self.eaten[!side] += 1;
            }
            Capture::PieceTakesPawn(_) => {}
        }
        self
    }

    /// The pawns that may move or be taken: those between the ones that never leave home.
    fn in_play(&self, goal: &Goal, file: usize) -> Range<usize> {
        let column = self.columns[file];
        let outside = |side| if goal.is_pinned_home(side, file) { column.passed(!side) + 1 } else { 0 };
        outside(Color::White)..column.len() - outside(Color::Black)
    }

    fn for_each_capture(&self, goal: &Goal, mut take: impl FnMut(Capture)) {
        let in_play: [_; 8] = array::from_fn(|file| self.in_play(goal, file));
        for from in (0..8).flat_map(|file| in_play[file].clone().map(move |index| Place { file, index })) {
            let (side, column) = (self.side_at(from), self.columns[from.file]);
            let is_passed = side.fold_wb(column.len() - 1 - from.index, from.index) < column.passed(side);
            take(Capture::PieceTakesPawn(from));
            for file in [from.file.wrapping_sub(1), from.file + 1].into_iter().filter(|&file| file < 8) {
                let Range { start, end } = in_play[file];
                for index in (start..end).filter(|&index| self.columns[file].at(index) != side) {
                    take(Capture::PawnTakesPawn { from, to: Place { file, index } });
                }
                // Behind a pawn at home there is only the last rank.
                let behind = (is_passed && goal.is_pinned_home(!side, file))
                    .then(|| side.fold_wb(end + 1, start.wrapping_sub(1)));
                for index in (start..=end).chain(behind) {
                    take(Capture::PawnTakesPiece { from, to: Place { file, index } });
                }
            }
        }
    }

    /// How many pawns of each file are promoted, once the columns are right.
    pub fn promotions(&self, goal: &Goal, side: Color) -> [u8; 8] {
        array::from_fn(|file| self.columns[file].count(side) - goal.columns[file].count(side))
    }

    fn is_right(&self, goal: &Goal, file: usize) -> bool {
        let (column, wanted) = (self.columns[file], goal.columns[file]);
        let may_stay =
            |side| column.count(side) == wanted.count(side) || goal.armies[side].may_promote_on(file);
        column.promotes_into(wanted) && Color::ALL.into_iter().all(may_stay)
    }

    pub fn reaches(&self, goal: &Goal) -> bool {
        (0..8).all(|file| self.is_right(goal, file))
            && Color::ALL.into_iter().all(|side| {
                let army = &goal.armies[side];
                let taken = iter::repeat_n(army.exposed, self.eaten[side].into());
                army.is_supplied(self.promotions(goal, side), taken)
            })
    }

    /// A guess at the work left, or `None` if the captures left are certainly too few.
    fn estimate(&self, goal: &Goal) -> Option<u8> {
        let mut losses_left = ByColor::<u8>::default();
        for (side, army) in goal.armies.as_ref().zip_color() {
            let pawns: u8 = self.columns.iter().map(|column| column.count(side)).sum();
            pawns.checked_sub(army.pawns.count() as u8 + army.promoted)?;
            losses_left[side] = army.within_reach.checked_sub(8 - pawns + self.eaten[side])?;
        }
        // One capture mends at most two files, which are neighbours.
        let (mut wrong, mut captures, mut mended_up_to) = (0, 0, 0);
        for file in (0..8).filter(|&file| !self.is_right(goal, file)) {
            wrong += 1;
            if file >= mended_up_to {
                (captures, mended_up_to) = (captures + 1, file + 2);
            }
        }
        if captures > losses_left.white + losses_left.black {
            return None;
        }
        Color::ALL.into_iter().try_fold(wrong + captures, |estimate, side| {
            let crossings = self.files_to_cross(goal, side);
            (crossings <= losses_left[!side]).then_some(estimate + 2 * crossings)
        })
    }

    /// The fewest captures that bring a pawn of this side to the file of each of the goal's.
    fn files_to_cross(&self, goal: &Goal, side: Color) -> u8 {
        let files = |columns: [Column; 8]| {
            (0..8u8).flat_map(move |file| iter::repeat_n(file, columns[usize::from(file)].count(side).into()))
        };
        let wanted = arrayvec::ArrayVec::<u8, 8>::from_iter(files(goal.columns));
        // By how many of the wanted pawns are provided for. Crossing paths would save nothing.
        let mut fewest = [u8::MAX; 9];
        fewest[0] = 0;
        for file in files(self.columns) {
            for (done, &target) in wanted.iter().enumerate().rev() {
                fewest[done + 1] = fewest[done + 1].min(fewest[done].saturating_add(file.abs_diff(target)));
            }
        }
        fewest[wanted.len()]
    }
}

pub(super) struct Search<'a> {
    goal: &'a Goal,
    known: HashMap<Skeleton, bool>,
    steps: usize,
    deadline: Instant,
}

impl<'a> Search<'a> {
    pub fn new(goal: &'a Goal, deadline: Instant) -> Self {
        Self { goal, known: HashMap::new(), steps: 0, deadline }
    }

    /// Whether some order of captures leads from here to the goal.
    pub fn is_on_the_way(&mut self, skeleton: Skeleton) -> Result<bool, Spent> {
        if let Some(&known) = self.known.get(&skeleton) {
            return Ok(known);
        }
        let mut found = skeleton.reaches(self.goal);
        if !found {
            for (_, next) in self.captures(skeleton)? {
                found = found || self.is_on_the_way(next)?;
            }
        }
        self.known.insert(skeleton, found);
        Ok(found)
    }

    /// The captures that may lead to the goal, the most promising first.
    pub fn captures(&mut self, skeleton: Skeleton) -> Result<Vec<(Capture, Skeleton)>, Spent> {
        self.steps += 1;
        if self.steps > MOST_STEPS || Instant::now() > self.deadline {
            return Err(Spent);
        }
        let mut captures = Vec::new();
        skeleton.for_each_capture(self.goal, |capture| {
            let next = skeleton.after(capture);
            captures.extend(next.estimate(self.goal).map(|estimate| (estimate, capture, next)));
        });
        captures.sort_by_key(|&(estimate, ..)| estimate);
        Ok(captures.into_iter().map(|(_, capture, next)| (capture, next)).collect())
    }
}
