//! What the engine makes of a game: who stands better, and what each move gives away.

use hindsight_chess::Score;
use hindsight_engine::internals::{Appraiser, Board};
use shakmaty::{Chess, Color, Position};

/// In nats, for a whole point of win chance. Far more makes the search prefer safe moves that nobody would play.
const LOSS: f32 = 14.0;
/// The same for a lead, which only errors can have given.
const LEAD: f32 = 3.0;
/// A loss up to this may be the short search's own error.
const UNNOTICED: f32 = 0.02;
/// People do not throw men away even once the game is decided, so centipawns count a little beside the win chance.
const A_CENTIPAWN: f32 = 0.000_15;
const MOST_CENTIPAWNS: i32 = 2500;

/// About White's win chance less a half.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing(f32);

impl Standing {
    pub fn of(position: &Chess, appraiser: &mut Appraiser, depth: i32) -> Self {
        let worth = appraiser.worth(&Board::from(position), depth).clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS);
        let for_white = position.turn().fold_wb(worth, -worth);
        Self(Score::Cp(for_white).win_chance().0 - 0.5 + A_CENTIPAWN * for_white as f32)
    }

    /// What a move that led from here to `after` costs in nats, and how the mover really stood: at least as well as
    /// afterwards. So what is seen late in a game is known early, however short the searches.
    pub fn price(self, mover: Color, after: Self) -> (f32, Self) {
        let loss = mover.fold_wb(self.0 - after.0, after.0 - self.0);
        (LOSS * (loss - UNNOTICED).max(0.0), if loss > 0.0 { self } else { after })
    }

    /// The nats that the errors which gave one side its lead will cost.
    pub fn debt(self) -> f32 {
        LEAD * self.0.abs()
    }
}
