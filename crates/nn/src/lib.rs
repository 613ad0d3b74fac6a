//! What the trained models share: vector kernels, the optimiser and the weights file.

mod buffer;
mod kernels;
mod optimiser;
pub mod weights;

pub use buffer::Buffer;
pub use kernels::{ACTIVATION_CEILING, Kernels, Row};
pub use optimiser::{Adam, Parameters};
