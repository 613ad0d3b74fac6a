//! The only code that searches for a verdict, or for what explains one. `docs/internals/verdicts.md` has the method.
//!
//! What a verdict means is in [`hindsight_chess::Verdict`], since crates without an engine need that too. Nothing is
//! stored here: a caller hands over what is known, and keeps what comes back.

mod analyst;
pub mod budget;
mod card;
mod game;
mod inquiry;
mod one_move;
mod scrutiny;

pub use analyst::Analyst;
pub use budget::Budget;
pub use card::{Confirmation, Sequel, Unfairness};
use hindsight_engine::{EngineError, EngineSpec, Pool, Stop};
pub use inquiry::natural_moves;
pub use scrutiny::Scrutiny;

type Result<T> = std::result::Result<T, EngineError>;

/// An engine, and the terms on which it works. It borrows the engine only when it has to search.
#[derive(Clone)]
pub struct Judge {
    pub pool: Pool,
    pub engine: EngineSpec,
    pub urgency: Urgency,
    pub stop: Stop,
}

/// Whether a player is waiting. The result is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Urgency {
    #[default]
    Now,
    /// The work takes one core, and gives way to whatever a player waits for.
    Background,
}

impl Judge {
    pub fn new(pool: &Pool, engine: &EngineSpec, urgency: Urgency) -> Self {
        Self { pool: pool.clone(), engine: engine.clone(), urgency, stop: Stop::default() }
    }

    /// The same terms with the built-in engine, which needs no time to start.
    pub fn builtin(&self) -> Self {
        Self { engine: EngineSpec::Builtin, ..self.clone() }
    }

    /// Borrows the engine and clears it, so that what it finds depends on nothing before.
    pub fn analyst(&self) -> Result<Analyst> {
        let engine = match self.urgency {
            Urgency::Now => self.pool.urgent(&self.engine),
            Urgency::Background => self.pool.batch(&self.engine),
        };
        let mut analyst = Analyst::new(engine?, &self.engine, &self.stop);
        analyst.clear().map(|()| analyst)
    }
}
