//! Training from files of games, and measuring the result.

mod checkpoint;
mod games;
mod metrics;
mod trainer;

use std::{io, path::PathBuf};

pub use games::Source;
pub use metrics::{Bin, Metrics, Scores, evaluate, fit_second_look};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
pub use trainer::train;

use crate::{Group, ModelError};

/// All that decides what a training gives. A run is resumed only with the same plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub source: Source,
    /// A file of weights to start from, in place of random ones.
    pub from: Option<PathBuf>,
    pub passes: u32,
    pub seed: u64,
    /// The learning rate at its height.
    pub rate: f32,
    /// Positions from one check and checkpoint to the next.
    pub check_every: u64,
    /// Training ends after this many checks without a better validation loss.
    pub patience: usize,
    pub without: Vec<Group>,
}

/// One point of the curves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub positions: u64,
    pub rate: f32,
    /// On a sample of the games that are trained on.
    pub training: Scores,
    pub validation: Scores,
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub plan: Plan,
    pub training_games: u64,
    pub validation_games: usize,
    /// Games that could not be read.
    pub skipped: u64,
    pub ending: Halt,
    pub curve: Vec<Check>,
    /// The check whose weights were kept.
    pub best: Check,
    /// Of those weights, on the validation games.
    pub validation: Metrics,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Halt {
    Finished,
    StoppedEarly,
    Interrupted,
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The share of the whole run that is done, and the positions so far.
    Step(f32, u64),
    Checked(&'a Check),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("cannot start from {}: {cause}", path.display())]
    Start { path: PathBuf, cause: ModelError },
    #[error("{0} games pass the filters, and at least {1} are needed{2}")]
    TooFewGames(u64, u64, String),
    #[error("{} is not a checkpoint of this version: remove it to start again", .0.display())]
    BadCheckpoint(PathBuf),
    #[error("{} was made with other files or options: repeat those, or choose another folder", .0.display())]
    OtherPlan(PathBuf),
}

impl Error {
    fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File { path: path.into(), cause }
    }
}

/// Gives the results in order.
fn in_parallel<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    Vec::from_iter(items).into_par_iter().with_max_len(1).map(&work).collect()
}
