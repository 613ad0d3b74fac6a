//! What is true of a position: the built-in search, UCI engines and their pool.

mod builtin;
mod error;
mod external;
mod fan_out;
mod oracle;
mod pool;
mod room;
mod scale;
mod search;
mod server;
mod spec;

pub use builtin::{Bench, Builtin, internals};
pub use error::{EngineError, Fault};
pub use external::{EngineInfo, EngineOption, OptionKind};
pub use fan_out::{cores, fan_out};
pub use oracle::Oracle;
pub use pool::{Patience, Pool, describe};
pub use scale::Scale;
pub use search::{Analysis, Engine, Limit, Search, Stop};
pub use server::serve_uci;
pub use spec::{EngineSpec, find_stockfish, stockfish_unpacked_in};
