//! Mistakes that cost no material: what the move concedes, or fails to make the opponent concede.

use hindsight_chess::Score;
use shakmaty::{Color, Position};

use super::{Mistake, contrast::COMPARED_PLIES};
use crate::{
    Cause, Explanation,
    concession::{Concession, Kind},
    line::Line,
};

impl Mistake {
    pub(super) fn quiet(&self) -> Option<Explanation> {
        if self.material_difference() > 1 {
            return None;
        }
        // A small gain that was missed does not explain a position that has turned bad.
        let was_a_chance = self.best_score >= Score::Cp(100) && self.played_score >= Score::Cp(-100);
        self.conceded()
            .or_else(|| self.concession_missed().filter(|_| was_a_chance))
            .or_else(|| self.opposition())
            .or_else(|| self.king_in_the_centre())
            .or_else(|| self.gain_of_either_side())
            .or_else(|| self.king_walk())
            .or_else(|| self.queens_kept_on())
            .or_else(|| self.bishop_pair())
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
}
