//! What the trained models share: vector kernels, the optimiser and the weights file.

mod floats;
mod kernels;
mod optimiser;
pub mod weights;

pub use floats::Floats;
pub use kernels::{ACTIVATION_CEILING, Kernels, Row};
pub use optimiser::{Adam, Parameters};
