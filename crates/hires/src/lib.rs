//! The learning bases of the Hires chess trainer, read and written: `base_<name>.json` holds how a base was mined,
//! and `<name>.csv` its positions.

mod entry;
mod parameters;
pub mod table;
mod tally;

pub use entry::Entry;
pub use parameters::Parameters;
pub use tally::Tally;
