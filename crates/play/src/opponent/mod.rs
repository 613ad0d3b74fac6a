//! What decides the opponent's moves.

mod engine;
mod finish;
mod human;
mod level;
mod mood;
mod style;
mod uci;

use std::sync::Arc;

pub use engine::Handicap;
use fastrand::Rng;
use hindsight_chess::{Phase, Score, book::Book};
use hindsight_engine::{Analysis, Builtin, Engine, EngineError, Limit, Search, Stop};
use hindsight_human::{Model, Mover, Prediction, TimeControl};
pub use human::Character;
pub(crate) use level::within_ratings;
pub use level::{LEVELS, Level, RATINGS};
pub use mood::Mood;
use shakmaty::{Color, Move, Position};
pub use style::Style;
pub use uci::HumanEngine;

use crate::{LiveGame, Opponent, Record};

/// A move, with what the opponent thinks of its position.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub played: Move,
    /// Before the move, for the side that makes it.
    pub score: Score,
    /// How hard the choice was, from 0 to 1.
    pub doubt: f32,
}

/// The model, a small search and a source of chance. Given the same seed it plays the same games.
pub struct Computer {
    model: Arc<Model>,
    engine: Builtin,
    rng: Rng,
}

impl Computer {
    pub fn new(model: Arc<Model>, seed: u64) -> Self {
        Self { model, engine: Builtin::with_hash(1), rng: Rng::with_seed(seed) }
    }

    /// The opponent's move; none if the game has no legal one. `engine` is asked only where the opponent is an
    /// engine that limits itself or plays at full strength.
    pub fn decide(
        &mut self,
        game: &LiveGame,
        book: Option<&Book>,
        engine: impl FnOnce(&Search) -> Result<Analysis, EngineError>,
    ) -> Result<Option<Decision>, EngineError> {
        let (record, opponent) = (game.record(), game.terms.opponent);
        if let (Some(style), Some(rating)) = (opponent.style(), game.rating_now()) {
            return Ok(self.as_a_person(record, &Character::of(rating, style)));
        }
        Ok(match (self.by_the_book(record, book), opponent) {
            (Some(decision), _) => Some(decision),
            (None, Opponent::Builtin { elo: Some(elo) }) => self.with_handicap(record, Handicap::of(elo)),
            (None, _) => engine::decision(record, &engine(&record.search(engine::limit(game)))?),
        })
    }

    /// It takes a draw when it is worse, or when a level game has been played out.
    pub fn accepts_draw(&mut self, game: &LiveGame) -> bool {
        const LOST: f32 = 0.24;
        const WORSE: f32 = 0.4;
        const BETTER: f32 = 0.54;
        let (record, side) = (game.record(), !Color::from(game.terms.colour));
        let position = record.position();
        let chance = self.glance(record).for_white(position.turn()).for_side(side).win_chance().0;
        let is_played_out = position.fullmoves().get() >= 40
            || position.halfmoves() >= 20
            || Phase::after([position]) == Phase::Endgame;
        let worse = if position.fullmoves().get() > 10 { WORSE } else { LOST };
        game.terms.opponent == Opponent::Friend || chance < worse || (chance < BETTER && is_played_out)
    }

    fn glance(&mut self, record: &Record) -> Score {
        let analysis = self.search(&record.search(Limit::nodes(10_000)));
        analysis.lines.first().map_or(Score::DRAW, |line| line.score)
    }

    fn search(&mut self, search: &Search) -> Analysis {
        // The built-in engine fails only when it is stopped.
        self.engine.search(search, &Stop::default()).unwrap_or_default()
    }

    /// As in a rapid game between equals, whatever the real clock says: a rating means one strength.
    fn predict(&self, record: &Record, rating: u16) -> Vec<Prediction> {
        let mut situation = record.situation();
        situation.mover = Mover {
            rating: Some(rating),
            opponent_rating: Some(rating),
            time_control: Some(TimeControl { base: 600, increment: 0 }),
            clock: None,
        };
        // Its errors are fitted to the networks alone, and the engine checks its moves anyway.
        self.model.predict_quickly(&situation)
    }

    /// One of the moves, by weight.
    fn draw_lot(&mut self, lots: &[(Move, f32)]) -> Option<Move> {
        let mut rest = self.rng.f32() * lots.iter().map(|(_, weight)| weight).sum::<f32>();
        let drawn = lots.iter().find(|(_, weight)| {
            rest -= weight;
            rest < 0.0
        });
        drawn.or(lots.first()).map(|&(played, _)| played)
    }
}
