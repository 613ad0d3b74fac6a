//! The likeliest past: a model that gives each un-move the chance that it was the move just played.

use shakmaty::Move;

use crate::Diagram;

#[derive(Clone, Debug, PartialEq)]
pub struct LastMove {
    pub played: Move,
    pub before: Diagram,
    pub chance: f32,
}

/// Every un-move, likeliest first. The chances add up to one.
pub fn likeliest(diagram: &Diagram) -> Vec<LastMove> {
    let unmoves = diagram.unmoves();
    let chance = 1.0 / unmoves.len() as f32;
    unmoves.into_iter().map(|played| LastMove { played, before: diagram.before(played), chance }).collect()
}
