//! What is true of a position: the built-in search, UCI engines and their pool.

mod builtin;
mod search;

pub use builtin::Builtin;
pub use search::{Analysis, Engine, EngineError, Limit, Search, Stop};
