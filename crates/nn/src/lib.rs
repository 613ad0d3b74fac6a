//! What the trained models share: vector kernels, layers, the optimisers and the weights file.

mod buffer;
mod kernels;
pub mod layers;
mod matrix;
mod muon;
mod optimiser;
pub mod weights;

pub use buffer::Buffer;
pub use kernels::{ACTIVATION_CEILING, Kernels, Row};
pub use matrix::Matrix;
pub use muon::Muon;
pub use optimiser::{Adam, Parameters};
