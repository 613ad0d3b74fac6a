//! The likeliest past: a model that gives each un-move the chance that it was the move just played.

mod inputs;
mod network;
mod scene;
mod training;

use std::{iter::zip, sync::LazyLock};

use hindsight_nn::{
    Buffer,
    weights::{Reader, WeightsError, Writer},
};
pub(crate) use network::Reading;
use network::{ROWS, Row, WIDTH};
use shakmaty::Move;
pub use training::train;

use crate::{Diagram, search::Estimator};

#[derive(Clone, Debug, PartialEq)]
pub struct LastMove {
    pub played: Move,
    pub before: Diagram,
    pub chance: f32,
}

/// Every un-move, likeliest first. The chances add up to one, and are zero where the earlier position is
/// plainly impossible, unless they all are.
pub fn likeliest(diagram: &Diagram) -> Vec<LastMove> {
    let mut reading = Reading::default();
    reading.read(Model::embedded(), diagram);
    let last_move = |(played, chance)| LastMove { played, before: diagram.before(played), chance };
    let mut last_moves = Vec::from_iter(zip(reading.unmoves, reading.chances).map(last_move));
    let mut estimator = Estimator::new(8);
    let is_possible = Vec::from_iter(
        last_moves
            .iter()
            .map(|last| last.before.position().is_some() && estimator.estimate(&last.before).is_some()),
    );
    if is_possible.contains(&true) {
        zip(&mut last_moves, is_possible)
            .for_each(|(last, is_possible)| last.chance *= f32::from(is_possible));
        let total: f32 = last_moves.iter().map(|last| last.chance).sum();
        last_moves.iter_mut().for_each(|last| last.chance /= total);
    }
    last_moves.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    last_moves
}

/// In the file a weight is a byte, and each row has a scale.
pub(crate) struct Model(Buffer<f32>);

impl Model {
    pub fn embedded() -> &'static [Row] {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            Model::from_file(include_bytes!("../../data/last-moves.weights"))
                .expect("a test reads these weights")
        });
        MODEL.0.as_chunks().0
    }

    fn from_file(file: &[u8]) -> Result<Self, WeightsError> {
        let mut reader = Reader::new(file)?;
        let steps = reader.tensor::<i8>("last-moves", ROWS * WIDTH)?;
        let scales = reader.tensor::<f32>("scales", ROWS)?;
        Ok(Self(Buffer::from_fn(steps.len(), |index| f32::from(steps[index]) * scales[index / WIDTH])))
    }

    fn file(rows: &[Row]) -> Vec<u8> {
        let scale = |row: &Row| row.iter().fold(1e-9, |largest, weight| weight.abs().max(largest)) / 127.0;
        let steps =
            Vec::from_iter(rows.iter().flat_map(|row| row.map(|weight| (weight / scale(row)).round() as i8)));
        Writer::default()
            .tensor("last-moves", &steps)
            .tensor("scales", &Vec::from_iter(rows.iter().map(scale)))
            .finish()
    }
}
