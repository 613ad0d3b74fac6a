//! What is true of a position: the built-in search, UCI engines and their pool.

mod builtin;
mod error;
mod external;
mod oracle;
mod pool;
mod search;
mod server;
mod spec;

pub use builtin::{Bench, Builtin, internals};
pub use error::{EngineError, Fault};
pub use external::{EngineInfo, EngineOption, OptionKind};
pub use oracle::Oracle;
pub use pool::{Patience, Pool, describe};
pub use search::{Analysis, Engine, Limit, Search, Stop};
pub use server::serve_uci;
pub use spec::{EngineSpec, find_stockfish};
