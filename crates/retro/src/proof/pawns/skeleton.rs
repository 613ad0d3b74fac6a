//! The game in which only the order of the pawns on each file is known.
//!
//! A promoted pawn keeps its place at the end of its column, so that promotion is no move of this game, and
//! nor is a capture among pieces.

use std::{array, collections::HashMap, iter, ops::Range};

use shakmaty::{ByColor, Color};

use super::{Army, Column, Effort, Goal, Spent};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Skeleton {
    pub columns: [Column; 8],
    /// How many of each side's pieces have been taken by pawns.
    eaten: ByColor<u8>,
    /// How many of each side's pawns have been taken.
    fallen: ByColor<u8>,
    /// A bit for each file that promotions alone would not make the goal's.
    wrong: u8,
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
    pub fn start(goal: &Goal) -> Self {
        let none = ByColor::default();
        let mut start = Self { columns: [Column::START; 8], eaten: none, fallen: none, wrong: 0 };
        (0..8).for_each(|file| start.set(goal, file, Column::START));
        start
    }

    pub fn side_at(&self, place: Place) -> Color {
        self.columns[place.file].at(place.index)
    }

    fn after(mut self, goal: &Goal, capture: Capture) -> Self {
        let (Capture::PawnTakesPawn { from, .. }
        | Capture::PawnTakesPiece { from, .. }
        | Capture::PieceTakesPawn(from)) = capture;
        let side = self.side_at(from);
        self.set(goal, from.file, self.columns[from.file].without(from.index));
        match capture {
            Capture::PawnTakesPawn { to, .. } => {
                self.set(goal, to.file, self.columns[to.file].without(to.index).with(to.index, side));
                self.fallen[!side] += 1;
            }
            Capture::PawnTakesPiece { to, .. } => {
                self.set(goal, to.file, self.columns[to.file].with(to.index, side));
                self.eaten[!side] += 1;
            }
            Capture::PieceTakesPawn(_) => self.fallen[side] += 1,
        }
        self
    }

    fn set(&mut self, goal: &Goal, file: usize, column: Column) {
        let wanted = goal.columns[file];
        let may_stay =
            |side| goal.armies[side].may_promote_on(file) || column.count(side) == wanted.count(side);
        let is_right = column.promotes_into(wanted) && Color::ALL.into_iter().all(may_stay);
        self.columns[file] = column;
        self.wrong = self.wrong & !(1 << file) | u8::from(!is_right) << file;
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

    /// How many of the side's pawns are free to be promoted.
    pub fn spare_pawns(&self, goal: &Goal, side: Color) -> Option<u8> {
        (8 - self.fallen[side]).checked_sub(goal.pawn_files[side].len() as u8)
    }

    /// How many pawns of each file are promoted, once the columns are right.
    pub fn promotions(&self, goal: &Goal, side: Color) -> [u8; 8] {
        array::from_fn(|file| self.columns[file].count(side) - goal.columns[file].count(side))
    }

    pub fn reaches(&self, goal: &Goal) -> bool {
        self.wrong == 0
            && Color::ALL.into_iter().all(|side| {
                let army = &goal.armies[side];
                let taken = iter::repeat_n(army.exposed, self.eaten[side].into());
                army.is_supplied(self.promotions(goal, side), taken)
            })
    }

    /// A guess at the work left, or `None` if the captures left are certainly too few.
    fn estimate(&self, goal: &Goal) -> Option<u8> {
        let losses_left = |side: Color| {
            let army = &goal.armies[side];
            self.spare_pawns(goal, side)?.checked_sub(army.promoted)?;
            army.within_reach.checked_sub(self.fallen[side] + self.eaten[side])
        };
        let losses_left = ByColor { white: losses_left(Color::White)?, black: losses_left(Color::Black)? };
        // One capture mends at most two files, which are neighbours.
        let (mut wrong, mut captures) = (u16::from(self.wrong), 0);
        while wrong != 0 {
            (wrong, captures) = (wrong & !(0b11 << wrong.trailing_zeros()), captures + 1);
        }
        if captures > losses_left.white + losses_left.black {
            return None;
        }
        Color::ALL.into_iter().try_fold(self.wrong.count_ones() as u8 + captures, |estimate, side| {
            let pawns = self.columns.map(|column| column.count(side));
            let wanted = &goal.pawn_files[side];
            let needed =
                files_to_cross(pawns, wanted).max(shades_to_change(pawns, wanted, &goal.armies[side]));
            (needed <= losses_left[!side]).then_some(estimate + 2 * needed)
        })
    }
}

/// The fewest captures that bring one of so many pawns a file to each of the wanted files, which are in order.
fn files_to_cross(pawns: [u8; 8], wanted: &[u8]) -> u8 {
    // By how many of the wanted files are provided for. Crossing paths would save nothing.
    let mut fewest = [u8::MAX; 9];
    fewest[0] = 0;
    for file in (0..8u8).flat_map(|file| iter::repeat_n(file, pawns[usize::from(file)].into())) {
        for (done, &target) in wanted.iter().enumerate().rev() {
            fewest[done + 1] = fewest[done + 1].min(fewest[done].saturating_add(file.abs_diff(target)));
        }
    }
    fewest[wanted.len()]
}

/// The same for the even and the odd files, between which each capture moves one pawn, and counting bishops.
fn shades_to_change(pawns: [u8; 8], wanted: &[u8], army: &Army) -> u8 {
    let short_on = |shade: usize| {
        let staying = wanted.iter().filter(|&&file| usize::from(file) % 2 == shade).count() as u8;
        (staying + army.promoted_by_shade[shade]).saturating_sub(pawns[shade..].iter().step_by(2).sum())
    };
    short_on(0).max(short_on(1))
}

pub(super) struct Search<'a> {
    goal: &'a Goal,
    known: HashMap<Skeleton, bool>,
    effort: Effort,
}

impl<'a> Search<'a> {
    pub fn new(goal: &'a Goal, effort: Effort) -> Self {
        Self { goal, known: HashMap::new(), effort }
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
        self.effort.spend()?;
        let (mut captures, mut last) = (Vec::new(), (skeleton, None));
        skeleton.for_each_capture(self.goal, |capture| {
            let next = skeleton.after(self.goal, capture);
            if next != last.0 {
                last = (next, next.estimate(self.goal));
            }
            captures.extend(last.1.map(|estimate| (estimate, capture, next)));
        });
        captures.sort_by_key(|&(estimate, ..)| estimate);
        Ok(captures.into_iter().map(|(_, capture, next)| (capture, next)).collect())
    }
}
