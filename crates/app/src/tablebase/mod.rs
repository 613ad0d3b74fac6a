//! The user's Syzygy tables: where they are, fetching them, and checking them.

mod download;
mod judge;
mod verify;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant, SystemTime},
};

pub use download::DownloadReport;
pub(crate) use download::DownloadTask;
use hindsight_endgames::TableOracle;
use hindsight_library::JobProgress;
use hindsight_tablebase::Probe;
pub use hindsight_tablebase::Tables;
pub use judge::MoveQuestion;
use serde::{Deserialize, Serialize};
use shakmaty::Chess;
use utoipa::ToSchema;
pub use verify::TableReport;
pub(crate) use verify::VerifyTask;

use crate::{
    App, Error, Result,
    error::{sentence, within},
    locked,
    settings::section,
    typed_path,
};

/// How long a service that has failed is passed over, so that each move does not wait for it to fail again.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct EndgameSettings {
    /// Folders of Syzygy tables, besides the one that downloads go to.
    #[schema(required)]
    pub folders: Vec<String>,
    /// Whether positions that the tables do not cover may be sent to the Lichess tablebase service.
    #[schema(required)]
    pub online: bool,
    /// Only the moves with the best DTZ pass, instead of all that keep the result.
    #[schema(required)]
    pub strict: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TableStatus {
    pub files: usize,
    /// Every table of up to this many pieces is there. At most 5.
    pub complete_to: Option<usize>,
    /// Folders of the settings that cannot be read, as when a drive is unplugged.
    pub lost_folders: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Tablebases {
    open: Mutex<Option<Open>>,
    /// When the service last failed, and why.
    outage: Mutex<Option<(Instant, String)>>,
}

struct Open {
    folders: Vec<PathBuf>,
    tables: Arc<Tables>,
    /// Each folder that was looked into, and when it had last changed.
    seen: Vec<(PathBuf, Option<SystemTime>)>,
}

impl EndgameSettings {
    fn paths(&self) -> Vec<PathBuf> {
        self.folders.iter().map(|folder| typed_path(folder).to_owned()).collect()
    }

    /// Only a folder that is new has to be there: an unplugged drive must not block other changes.
    pub(crate) fn check(&self, before: &Self) -> Result<()> {
        within("The number of folders", self.folders.len(), 0, 20)?;
        for folder in self.folders.iter().filter(|folder| !before.folders.contains(folder)) {
            open_folders(&[typed_path(folder).to_owned()])?;
        }
        Ok(())
    }
}

fn changed_at(folder: &Path) -> Option<SystemTime> {
    fs::metadata(folder).and_then(|folder| folder.modified()).ok()
}

/// Refuses a folder that cannot be read, or has no tables.
pub fn open_folders(folders: &[PathBuf]) -> Result<Tables> {
    let tables = Tables::open(folders);
    for folder in folders {
        let refusal = |why: String| Error::Invalid(format!("The folder “{}” {why}.", folder.display()));
        if !folder.is_dir() {
            return Err(refusal("is not there".to_owned()));
        }
        fs::read_dir(folder).map_err(|cause| refusal(format!("cannot be read: {cause}")))?;
        if !tables.files().iter().any(|file| file.path.starts_with(folder)) {
            return Err(refusal("has no Syzygy tables, whose names end in .rtbw and .rtbz".to_owned()));
        }
    }
    Ok(tables)
}

/// Jobs over tables count megabytes.
pub(crate) fn progress(done: u64, total: u64, seconds_left: Option<u32>) -> JobProgress {
    let megabytes = |bytes: u64| u32::try_from((bytes + 500_000) / 1_000_000).unwrap_or(u32::MAX);
    JobProgress {
        done: megabytes(done.min(total)),
        total: Some(megabytes(total).max(1)),
        seconds_left,
        pause_seconds: None,
    }
}

impl App {
    pub fn table_status(&self) -> Result<TableStatus> {
        let (tables, mut lost_folders) = (self.tables()?, self.endgame_settings()?.folders);
        lost_folders.retain(|folder| !typed_path(folder).is_dir());
        Ok(TableStatus {
            files: BTreeSet::from_iter(tables.files().iter().map(|file| &file.name)).len(),
            complete_to: tables.complete_to(),
            lost_folders,
        })
    }

    pub(crate) fn endgame_settings(&self) -> Result<EndgameSettings> {
        self.library.read(|db| section(db, "endgames"))
    }

    /// The tables as the folders have them now. The engines are told of any change.
    pub(crate) fn tables(&self) -> Result<Arc<Tables>> {
        let folders = self.table_folders()?;
        let mut open = locked(&self.tablebases.open);
        if let Some(open) = &*open
            && open.folders == folders
            && open.seen.iter().all(|(folder, changed)| changed_at(folder) == *changed)
        {
            return Ok(open.tables.clone());
        }
        // Noted first, so that a file which arrives meanwhile counts as a change.
        let note = |folder: &Path| (folder.to_owned(), changed_at(folder));
        let mut seen = Vec::from_iter(folders.iter().map(|folder| note(folder)));
        let tables = Arc::new(Tables::open(&folders));
        seen.extend(
            BTreeSet::from_iter(tables.files().iter().filter_map(|file| file.path.parent()))
                .into_iter()
                .map(note),
        );
        let oracle = (!tables.files().is_empty()).then(|| Arc::new(TableOracle(tables.clone())) as _);
        self.engines.pool.set_oracle(oracle);
        *open = Some(Open { folders, tables: tables.clone(), seen });
        Ok(tables)
    }

    /// Downloads come last, so that they replace a damaged table of the user's.
    fn table_folders(&self) -> Result<Vec<PathBuf>> {
        Ok([self.endgame_settings()?.paths(), vec![self.download_folder()]].concat())
    }

    fn download_folder(&self) -> PathBuf {
        self.library.folder().join("syzygy")
    }

    /// For callers that have the user's leave. The error is a sentence.
    pub(crate) fn probe_online(&self, position: &Chess) -> std::result::Result<Probe, String> {
        if let Some((since, cause)) = &*locked(&self.tablebases.outage)
            && since.elapsed() < REST_AFTER_FAILURE
        {
            return Err(cause.clone());
        }
        let probe = self.sites.tablebase.probe(position).map_err(sentence);
        *locked(&self.tablebases.outage) = probe.as_ref().err().map(|cause| (Instant::now(), cause.clone()));
        probe
    }
}
