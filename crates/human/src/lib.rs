//! What people play: a model that gives each legal move the chance that a player of some rating chooses it.
//! See docs/internals/human-model.md.

pub mod difficulty;
mod inputs;
mod model;
mod network;
mod rating;
mod record;
mod second_look;
mod situation;
pub mod training;

pub use inputs::Group;
pub use model::{Model, ModelError, Prediction};
pub use rating::{Evidence, RatingEstimate};
pub use situation::{Mover, RATINGS, Situation, TimeControl};
