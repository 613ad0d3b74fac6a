//! What is true of a position: the built-in search, UCI engines and their pool.

mod builtin;
mod error;
mod external;
mod pool;
mod search;
mod spec;

pub use builtin::Builtin;
pub use error::{EngineError, Fault};
pub use external::{EngineInfo, EngineOption, OptionKind};
pub use pool::{Lease, Patience, Pool, describe};
pub use search::{Analysis, Engine, Limit, Search, Stop};
pub use spec::{EngineSpec, find_stockfish};
