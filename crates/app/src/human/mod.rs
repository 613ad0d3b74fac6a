//! The model of human moves, as the product uses it.

pub mod level;
pub mod predict;
pub mod ranker;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::SystemTime,
};

use hindsight_human::RATINGS;
pub use hindsight_human::{Group, Model, training};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{App, Error, Result, error::within, locked, settings::section, typed_path};

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct HumanSettings {
    /// The user's level on Lichess's scale; null to have it estimated from their games.
    #[schema(required)]
    pub level: Option<i64>,
    /// The path of weights from `model train`; empty for the built-in ones.
    #[schema(required)]
    pub weights: String,
}

impl HumanSettings {
    fn path(&self) -> Option<&Path> {
        Some(typed_path(&self.weights)).filter(|&path| path != "")
    }

    fn chosen_level(&self) -> Option<u16> {
        self.level?.try_into().ok()
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.level.map_or(Ok(()), |level| {
            within("The level", level, (*RATINGS.start()).into(), (*RATINGS.end()).into())
        })?;
        self.path().map_or(Ok(()), |path| read_weights(path).map(drop))
    }
}

pub fn read_weights(path: &Path) -> Result<Arc<Model>> {
    Model::read(path)
        .map(Arc::new)
        .map_err(|cause| Error::Invalid(format!("Cannot use the weights {}: {cause}.", path.display())))
}

/// The user's own weights, kept until their file changes.
#[derive(Default)]
pub(crate) struct OwnWeights(Mutex<Option<(Version, Arc<Model>)>>);

type Version = (PathBuf, Option<SystemTime>);

impl App {
    /// The model that Settings names.
    pub fn human_model(&self) -> Result<Arc<Model>> {
        let settings: HumanSettings = self.library.read(|db| section(db, "human"))?;
        let Some(path) = settings.path() else { return Ok(Model::embedded()) };
        let version = (path.to_owned(), fs::metadata(path).and_then(|file| file.modified()).ok());
        let mut kept = locked(&self.own_weights.0);
        if let Some((_, model)) = kept.as_ref().filter(|(known, _)| *known == version) {
            return Ok(Arc::clone(model));
        }
        let model = read_weights(path)
            .map_err(|error| Error::Invalid(format!("{error} Choose others in Settings.")))?;
        *kept = Some((version, Arc::clone(&model)));
        Ok(model)
    }
}
