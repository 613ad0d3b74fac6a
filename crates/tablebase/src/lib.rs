//! Syzygy tables: what each move of an ending is worth, and whether the files are sound.

mod file;
mod probe;
mod published;
mod tables;

pub use file::{Damage, Kind, TableFile, TableName};
pub use probe::{Probe, Rated, Standing, Worth, hangs};
pub use published::{Published, published};
pub use tables::{Gap, Tables};
