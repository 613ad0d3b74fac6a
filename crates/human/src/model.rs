//! Trained weights, and their file.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    iter::zip,
    path::Path,
    sync::{Arc, LazyLock},
};

use hindsight_nn::{
    Buffer,
    layers::add_scaled,
    weights::{Reader, WeightsError, Writer},
};
use shakmaty::Move;

use crate::{
    Mover, Situation,
    inputs::{self, Inputs},
    network::{self, WEIGHTS},
    second_look::Look,
};

/// In the file a weight is a byte, and this many share a scale.
const RUN: usize = 64;

/// One network or more. Networks that were trained apart err in different places, so their mean is better than any of them.
pub struct Model(Vec<Buffer<f32>>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    pub played: Move,
    pub chance: f32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error("the weights are damaged: their checksum is wrong")]
    Damaged,
    #[error("{0}")]
    Unreadable(String),
    #[error("a file holds from 1 to {most} networks, and these are {0}", most = Model::MOST_NETWORKS)]
    Networks(usize),
}

impl Model {
    /// No file of weights is larger.
    pub const LARGEST_FILE: u64 = 10 << 20;
    const MOST_NETWORKS: usize = 3;

    pub fn embedded() -> Arc<Self> {
        static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
            Arc::new(
                Model::from_bytes(include_bytes!("../human.weights")).expect("a test reads these weights"),
            )
        });
        Arc::clone(&MODEL)
    }

    pub(crate) fn new(weights: &[f32]) -> Self {
        Self(vec![weights.into()])
    }

    /// The model that gives the mean of all these models' networks.
    pub fn joined<'a>(models: impl IntoIterator<Item = &'a Self>) -> Result<Self, ModelError> {
        let networks = Vec::from_iter(models.into_iter().flat_map(|model| &model.0));
        if !(1..=Self::MOST_NETWORKS).contains(&networks.len()) {
            return Err(ModelError::Networks(networks.len()));
        }
        Ok(Self(networks.into_iter().map(|weights| weights[..].into()).collect()))
    }

    pub(crate) fn first_network(&self) -> &[f32] {
        &self.0[0]
    }

    pub fn read(path: &Path) -> Result<Self, ModelError> {
        let mut file = Vec::new();
        let read = File::open(path).and_then(|opened| opened.take(Self::LARGEST_FILE).read_to_end(&mut file));
        read.map_err(|cause| {
            ModelError::Unreadable(match cause.kind() {
                ErrorKind::NotFound => "there is no such file".into(),
                ErrorKind::IsADirectory => {
                    "it is a folder; a training's weights are best.weights in it".into()
                }
                _ => cause.to_string(),
            })
        })?;
        Self::from_bytes(&file)
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self, ModelError> {
        let mut reader = Reader::new(file)?;
        let mut networks = vec![read_network(&mut reader)?];
        while !reader.is_done() {
            networks.push(read_network(&mut reader)?);
        }
        Ok(Self(networks))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().fold(Writer::default(), |file, weights| write_network(file, weights)).finish()
    }

    /// Every legal move, likeliest first.
    pub fn predict(&self, situation: &Situation) -> Vec<Prediction> {
        let inputs = Inputs::of(&situation.trail, situation.mover);
        ranked(situation, &inputs, self.considered(&inputs, situation.mover))
    }

    /// Without the second look, in about half the time.
    pub fn predict_quickly(&self, situation: &Situation) -> Vec<Prediction> {
        let inputs = Inputs::of(&situation.trail, situation.mover);
        ranked(situation, &inputs, self.chances(&inputs))
    }

    pub(crate) fn considered(&self, inputs: &Inputs, mover: Mover) -> Vec<f32> {
        let mut chances = self.chances(inputs);
        if let Some(look) = Look::take(inputs, mover, &chances) {
            look.revise(&mut chances);
        }
        chances
    }

    /// By the networks alone.
    pub(crate) fn chances(&self, inputs: &Inputs) -> Vec<f32> {
        let (mut mean, share) = (vec![0.0; inputs.moves.len()], (self.0.len() as f32).recip());
        for weights in &self.0 {
            add_scaled(&mut mean, share, &network::chances(weights, inputs));
        }
        mean
    }
}

fn ranked(situation: &Situation, inputs: &Inputs, chances: Vec<f32>) -> Vec<Prediction> {
    let predictions = zip(&inputs.moves, chances).filter_map(|(played, chance)| {
        Some(Prediction { played: played.uci().to_move(situation.position()).ok()?, chance })
    });
    let mut predictions = Vec::from_iter(predictions);
    predictions.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    predictions
}

fn read_network(file: &mut Reader) -> Result<Buffer<f32>, ModelError> {
    let steps = file.tensor::<i8>(&title(), WEIGHTS)?;
    let scales = file.tensor::<f32>("scales", WEIGHTS / RUN)?;
    if file.tensor::<i32>("checksum", 1)? != [checksum(&steps, &scales)]
        || !scales.iter().all(|scale| (0.0..1.0).contains(scale))
    {
        return Err(ModelError::Damaged);
    }
    Ok(Buffer::from_fn(WEIGHTS, |index| f32::from(steps[index]) * scales[index / RUN]))
}

fn write_network(file: Writer, weights: &[f32]) -> Writer {
    let runs = weights.as_chunks::<RUN>().0;
    let largest = |run: &[f32; RUN]| run.iter().fold(1e-9, |largest, weight| weight.abs().max(largest));
    let scales = Vec::from_iter(runs.iter().map(|run| largest(run) / 127.0));
    let steps = Vec::from_iter(
        zip(runs, &scales).flat_map(|(run, scale)| run.map(|weight| (weight / scale).round() as i8)),
    );
    file.tensor(&title(), &steps).tensor("scales", &scales).tensor("checksum", &[checksum(&steps, &scales)])
}

fn title() -> String {
    format!("human-moves-{}", inputs::VERSION)
}

fn checksum(steps: &[i8], scales: &[f32]) -> i32 {
    let bytes = steps
        .iter()
        .map(|step| step.cast_unsigned())
        .chain(scales.iter().flat_map(|scale| scale.to_le_bytes()));
    crc32fast::hash(&Vec::from_iter(bytes)).cast_signed()
}
