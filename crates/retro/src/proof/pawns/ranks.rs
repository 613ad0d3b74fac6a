//! The same game with a square for each capture, which decides what can be taken there.
//!
//! A pawn advances only when a capture needs it to. So it is never further on than in the real game with
//! the same captures, and whatever that game does can be done here.

use std::{array, collections::HashSet};

use arrayvec::ArrayVec;
use shakmaty::{ByColor, Color, File, Square};

use super::{
    Effort, Goal, Spent, advance, leads_to,
    skeleton::{self, Capture, Place, Skeleton},
    square,
};
use crate::proof::{
    flaw::Flaw,
    matching::{Matching, set_of},
    origins::Origins,
};

const LAST_RANK: u8 = 7;

pub(super) fn search(goal: &Goal, effort: Effort) -> Result<Option<Flaw>, Spent> {
    let order = skeleton::Search::new(goal, effort);
    let mut search = Search { goal, order, seen: HashSet::new(), failed_on_parity: false };
    let start = Structure {
        skeleton: Skeleton::start(goal),
        ranks: array::from_fn(|_| ArrayVec::from_iter([1, 6])),
        taken: ByColor::default(),
        odd: goal.parity.map(|_| false),
    };
    Ok(match search.leads_to_the_goal(start)? {
        true => None,
        false if search.failed_on_parity => Some(Flaw::Parity),
        false => Some(Flaw::PawnStructure { promoted: goal.armies.iter().any(|army| army.promoted > 0) }),
    })
}

struct Search<'a> {
    goal: &'a Goal,
    order: skeleton::Search<'a>,
    seen: HashSet<Structure>,
    failed_on_parity: bool,
}

impl Search<'_> {
    fn leads_to_the_goal(&mut self, structure: Structure) -> Result<bool, Spent> {
        let goal = self.goal;
        if !structure.may_still_fit(goal) || !self.seen.insert(structure.clone()) {
            return Ok(false);
        }
        if let Some(end) = structure.finished(goal) {
            if !end.has_the_wrong_parity(goal) {
                return Ok(true);
            }
            self.failed_on_parity = true;
        }
        for (capture, skeleton) in self.order.captures(structure.skeleton)? {
            if self.order.is_on_the_way(skeleton)? {
                for next in structure.after(goal, capture) {
                    if self.leads_to_the_goal(Structure { skeleton, ..next })? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Structure {
    skeleton: Skeleton,
    /// The rank of each pawn of the skeleton. Promoted ones share the last.
    ranks: [ArrayVec<u8, 16>; 8],
    /// For each piece that a pawn took, the origins that reach its grave.
    taken: ByColor<ArrayVec<Origins, 16>>,
    /// The sum that [`Parity`](crate::proof::parity::Parity) asks for, as long as it is certain.
    odd: Option<bool>,
}

impl Structure {
    /// The capture on each square that it can happen on. The skeleton is left for the caller to change.
    fn after(&self, goal: &Goal, capture: Capture) -> impl Iterator<Item = Self> {
        let distances = if matches!(capture, Capture::PieceTakesPawn(_)) { 0..=0 } else { 2..=LAST_RANK };
        distances.filter_map(move |distance| self.clone().play(goal, capture, distance))
    }

    /// `distance` is that of the capture's square from the taker's back rank.
    fn play(mut self, goal: &Goal, capture: Capture, distance: u8) -> Option<Self> {
        let (from, to) = match capture {
            Capture::PawnTakesPawn { from, to } | Capture::PawnTakesPiece { from, to } => (from, to),
            Capture::PieceTakesPawn(pawn) => {
                let is_promoted = self.distance(pawn) == LAST_RANK;
                self.ranks[pawn.file].remove(pawn.index);
                return (!is_promoted).then_some(Self { odd: None, ..self });
            }
        };
        let side = self.skeleton.side_at(from);
        let grave = square(to.file, advance(side, distance));
        if goal.traps[side].contains(square(from.file, advance(side, distance - 1))) {
            return None;
        }
        self.push(goal, from, distance - 1)?;
        self.count(true);
        if let Capture::PawnTakesPawn { .. } = capture {
            self.push(goal, to, LAST_RANK - distance)?;
        } else {
            self.make_way(goal, Color::White, to.file, Some(to.index), grave.rank() as u8)?;
            self.make_way(goal, Color::Black, to.file, to.index.checked_sub(1), grave.rank() as u8)?;
            self.ranks[to.file].insert(to.index, grave.rank() as u8);
            let origins = goal.armies[!side].origins_for(grave);
            if origins == 0 || goal.unmoved.contains(grave) {
                return None;
            }
            self.taken[!side].push(origins);
            self.taken[!side].sort_unstable();
            self.count(grave.is_light());
        }
        self.ranks[from.file].remove(from.index);
        Some(self)
    }

    fn distance(&self, pawn: Place) -> u8 {
        advance(self.skeleton.side_at(pawn), self.ranks[pawn.file][pawn.index])
    }

    /// Advances a pawn to this distance from its back rank, and its fellows ahead of it as far as they must go.
    fn push(&mut self, goal: &Goal, pawn: Place, distance: u8) -> Option<()> {
        let (side, from) = (self.skeleton.side_at(pawn), self.distance(pawn));
        let steps = distance.checked_sub(from)?;
        let on = |distance| square(pawn.file, advance(side, distance));
        if (from..distance).any(|at| goal.traps[side].contains(on(at)) || goal.unmoved.contains(on(at + 1))) {
            return None;
        }
        self.count(steps % 2 == 1);
        if from == 1 && steps > 1 {
            self.odd = None; // It may have used the double step, or not.
        }
        let rank = advance(side, distance);
        self.ranks[pawn.file][pawn.index] = rank;
        self.make_way(goal, side, pawn.file, pawn.index.checked_add_signed(side.fold_wb(1, -1)), rank)
    }

    /// Sees that the pawn with this index, if there is one, stands beyond `rank` as `side` sees it.
    fn make_way(
        &mut self,
        goal: &Goal,
        side: Color,
        file: usize,
        index: Option<usize>,
        rank: u8,
    ) -> Option<()> {
        let Some(index) = index.filter(|&index| index < self.ranks[file].len()) else { return Some(()) };
        let (pawn, needed) = (Place { file, index }, advance(side, rank) + 1);
        if advance(side, self.ranks[file][index]) >= needed {
            return Some(());
        }
        self.odd = None; // Pushed twice by a step, it may have made a double step.
        (self.skeleton.side_at(pawn) == side).then(|| self.push(goal, pawn, needed.min(LAST_RANK)))?
    }

    fn count(&mut self, odd: bool) {
        self.odd = self.odd.map(|sum| sum != odd);
    }

    fn pawns(&self, side: Color) -> impl Iterator<Item = Square> {
        let places =
            (0..8).flat_map(|file| (0..self.ranks[file].len()).map(move |index| Place { file, index }));
        let own = places.filter(move |&pawn| self.skeleton.side_at(pawn) == side);
        own.map(|pawn| square(pawn.file, self.ranks[pawn.file][pawn.index]))
    }

    /// Whether enough pawns are still far enough back to become those of the goal, and enough are spare.
    fn may_still_fit(&self, goal: &Goal) -> bool {
        goal.armies.as_ref().zip_color().into_iter().all(|(side, army)| {
            let pawns = ArrayVec::<_, 8>::from_iter(self.pawns(side));
            let sources = |to| set_of(pawns.iter().map(|&from| leads_to(side, from, to)));
            let is_supplied = |spare| army.may_be_supplied(spare, &self.taken[side]);
            Matching::fits(army.pawns.into_iter().map(sources))
                && self.skeleton.spare_pawns(goal, side).is_some_and(is_supplied)
        })
    }

    /// The structure once each pawn has gone to its square in the goal or been promoted, if it needs no more.
    fn finished(&self, goal: &Goal) -> Option<Self> {
        if !self.skeleton.reaches(goal) {
            return None;
        }
        let promotions = ByColor::new_with(|side| self.skeleton.promotions(goal, side));
        let is_supplied =
            |side: Color| goal.armies[side].is_supplied(promotions[side], self.taken[side].iter().copied());
        let mut end = Color::ALL.into_iter().all(is_supplied).then(|| self.clone())?;
        for (file, letter) in File::ALL.into_iter().enumerate() {
            let staying = ((goal.armies.white.pawns | goal.armies.black.pawns) & letter).into_iter();
            let mut ranks = ArrayVec::<u8, 16>::from_iter((0..promotions.black[file]).map(|_| 0));
            ranks.extend(staying.map(|pawn| pawn.rank() as u8));
            ranks.extend((0..promotions.white[file]).map(|_| LAST_RANK));
            for (index, rank) in ranks.into_iter().enumerate() {
                let pawn = Place { file, index };
                end.push(goal, pawn, advance(end.skeleton.side_at(pawn), rank))?;
            }
        }
        end.odd = end.odd.filter(|_| promotions.iter().all(|files| *files == [0; 8]));
        Some(end)
    }

    fn has_the_wrong_parity(&self, goal: &Goal) -> bool {
        let graves = self.taken.white.len() + self.taken.black.len();
        goal.parity.zip(self.odd).is_some_and(|(parity, odd)| parity.graves == graves && parity.odd != odd)
    }
}
