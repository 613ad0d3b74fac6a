//! What came before a position: its last moves, the likeliest of them, and whole games. See docs/internals/retro.md.

mod diagram;
mod material;
mod past;
mod proof;
mod search;
mod unmoves;

pub use diagram::Diagram;
pub use past::{LastMove, likeliest};
pub use proof::{Proof, admit, refute, refute_earlier};
pub use search::{Options, Progress, reconstruct};

/// Makes the files in `data/`.
pub mod training {
    pub use crate::{past::train, search::count_openings};
}
