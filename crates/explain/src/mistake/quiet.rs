//! Mistakes that cost no material: what the move concedes, or fails to make the opponent concede.

use hindsight_chess::Score;
use shakmaty::{Color, Position, Square};

use super::Mistake;
use crate::{
    Cause, Explanation,
    concession::{Concession, Kind, retreat},
    line::Line,
    win::is_calm,
};

/// The most centipawns that a piece driven back can account for.
const COST_OF_A_RETREAT: i32 = 275;
/// What the other line concedes within this many plies was coming anyway.
const COMPARED_PLIES: usize = 8;

impl Mistake {
    pub(super) fn quiet(&self) -> Option<Explanation> {
        if self.material_difference() > 1 {
            return None;
        }
        // A small gain that was missed does not explain a position that has turned bad.
        let was_a_chance = self.best_score >= Score::Cp(100) && self.played_score >= Score::Cp(-100);
        self.conceded()
            .or_else(|| self.concession_missed().filter(|_| was_a_chance))
            .or_else(|| self.driven_back())
            .or_else(|| self.drive_missed().filter(|_| was_a_chance))
    }

    fn conceded(&self) -> Option<Explanation> {
        let mut given = Concession::since(&self.played.before, &self.refutation).into_iter();
        let origin = &self.played.before;
        let given = given.find(|it| {
            !it.is_incidental(origin, &self.refutation)
                && self.makes_the_difference(it.kind, origin.turn(), &self.best)
        })?;
        let reason = given.reason(&self.refutation);
        let fault = given.own_doing().map_or_else(|| format!("allows {}", reason.as_object()), |it| it + ".");
        self.blame(&reason, &fault, Cause::Concession)
    }

    fn concession_missed(&self) -> Option<Explanation> {
        let (mut to_be_had, opponent) = (Concession::all(&self.best).into_iter(), self.played.after.turn());
        let missed = to_be_had.find(|it| {
            !it.is_incidental(&self.best.start, &self.best)
                && self.makes_the_difference(it.kind, opponent, &self.refutation)
        })?;
        self.missed(&missed.reason(&self.best))
    }

    /// Whether such a concession by `side` is worth the cost, and is not made in the `other` line as well.
    fn makes_the_difference(&self, kind: Kind, side: Color, other: &Line) -> bool {
        let turns_the_game = self.played_score < Score::Cp(-250) && self.best_score > Score::Cp(-150);
        self.cost() <= kind.greatest_cost()
            && (kind != Kind::PawnEnding || turns_the_game)
            && (0..=COMPARED_PLIES)
                .all(|plies| kind.between(&self.played.before, other.position(plies), side).is_none())
    }

    fn driven_back(&self) -> Option<Explanation> {
        let (piece, reason) = retreat(&self.refutation)?;
        let push = self.refutation.turns[0].to;
        let is_the_reason =
            self.cost() <= COST_OF_A_RETREAT && (piece == self.played.to || !visits(&self.best, push));
        self.blame(&reason, &format!("allows {}", reason.as_object()), Cause::Concession)
            .filter(|_| is_the_reason)
    }

    fn drive_missed(&self) -> Option<Explanation> {
        let (_, reason) = retreat(&self.best)?;
        let is_the_reason = self.cost() <= COST_OF_A_RETREAT
            && !visits(&self.refutation, self.best.turns[0].to)
            && is_calm(&self.refutation, 0);
        self.missed(&reason).filter(|_| is_the_reason)
    }
}

/// Whether the defender of this line soon moves to `square`.
fn visits(line: &Line, square: Square) -> bool {
    line.turns.iter().take(COMPARED_PLIES).skip(1).step_by(2).any(|turn| turn.to == square)
}
