//! The jobs of all features, as the doors see and steer them.

use hindsight_library::{DeckId, JobId, JobProgress, JobState, Lease, PersonId, Reader};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    App, Error, Result,
    cards::{mine::MineReport, recipe::MineTask},
    features::{
        courses::{RegisterReport, RegisterTask},
        people::{StudiedGames, StudyTask},
        puzzles::{PuzzleReport, PuzzleTask},
        repertoire::{
            CheckReport, CheckTask,
            builder::{BuildReport, BuildTask},
        },
        stockfish::{StockfishReport, StockfishTask},
        tablebase::{DownloadReport, DownloadTask, TableReport, VerifyTask},
    },
    games::{
        arrival::ImportReport,
        import::ImportTask,
        sync::{Account, SyncTask},
    },
    ground::jobs::{RunningJob, Task, run_job},
};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum AnyTask {
    Import(ImportTask),
    Sync(SyncTask),
    Mine(Box<MineTask>),
    Download(DownloadTask),
    Verify(VerifyTask),
    Register(RegisterTask),
    Check(CheckTask),
    Build(BuildTask),
    Puzzles(PuzzleTask),
    Study(StudyTask),
    Stockfish(StockfishTask),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum JobKind {
    Import,
    Sync,
    Mine,
    /// Of endgame tables.
    Download,
    /// Of endgame tables.
    Verify,
    /// A course is sent to BrainMaster.
    Register,
    /// The engine goes over a repertoire's moves.
    Check,
    /// Moves are chosen for a repertoire.
    Build,
    /// They are imported or downloaded.
    Puzzles,
    /// An opponent's or a pupil's games are fetched and mined.
    Study,
    /// Its official release is downloaded.
    Stockfish,
}

/// What a job did since it was last started.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Report {
    Import(ImportReport),
    Sync(ImportReport),
    Mine(MineReport),
    Download(DownloadReport),
    Verify(TableReport),
    Register(RegisterReport),
    Check(CheckReport),
    Build(BuildReport),
    Puzzles(PuzzleReport),
    Study(StudiedGames),
    Stockfish(StockfishReport),
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Job {
    pub id: JobId,
    pub kind: JobKind,
    pub title: String,
    pub state: JobState,
    /// In games; for a repertoire in moves, for a course in cards, and for downloads in megabytes.
    pub progress: JobProgress,
    /// The deck that it fills.
    pub deck: Option<DeckId>,
    /// Whom it studies.
    pub person: Option<PersonId>,
    /// The accounts that it fetches.
    #[schema(value_type = Vec<String>)]
    pub accounts: Vec<Account>,
    pub report: Option<Report>,
    pub error: Option<String>,
}

/// What the page asks for again and again.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Activity {
    /// Changes whenever anything stored has changed, by any process, and when the day turns.
    pub revision: i64,
    /// Those that are running, or stopped and not yet dismissed.
    pub jobs: Vec<Job>,
    /// Why drills are using another engine than the chosen one.
    pub engine_trouble: Option<String>,
}

type StoredJob = hindsight_library::Job<AnyTask, Report>;

/// What can be done with a task of any kind.
trait Steerable {
    fn title(&self) -> String;
    fn clean_up(&self, app: &App);
    fn resume(self: Box<Self>, app: &App, lease: Lease);
}

impl<T: Task> Steerable for T {
    fn title(&self) -> String {
        Task::title(self)
    }

    fn clean_up(&self, app: &App) {
        Task::clean_up(self, app);
    }

    fn resume(self: Box<Self>, app: &App, lease: Lease) {
        run_job(app, lease, *self);
    }
}

impl AnyTask {
    fn deck(&self) -> Option<DeckId> {
        if let Self::Mine(task) = self { task.deck } else { None }
    }

    fn opened(self) -> (JobKind, Box<dyn Steerable>) {
        match self {
            Self::Import(task) => (JobKind::Import, Box::new(task)),
            Self::Sync(task) => (JobKind::Sync, Box::new(task)),
            Self::Mine(task) => (JobKind::Mine, task),
            Self::Download(task) => (JobKind::Download, Box::new(task)),
            Self::Verify(task) => (JobKind::Verify, Box::new(task)),
            Self::Register(task) => (JobKind::Register, Box::new(task)),
            Self::Check(task) => (JobKind::Check, Box::new(task)),
            Self::Build(task) => (JobKind::Build, Box::new(task)),
            Self::Puzzles(task) => (JobKind::Puzzles, Box::new(task)),
            Self::Study(task) => (JobKind::Study, Box::new(task)),
            Self::Stockfish(task) => (JobKind::Stockfish, Box::new(task)),
        }
    }
}

impl From<StoredJob> for Job {
    fn from(StoredJob { id, task, state, progress, report, error }: StoredJob) -> Self {
        let deck = task.deck();
        let accounts = if let AnyTask::Sync(task) = &task { task.accounts.clone() } else { Vec::new() };
        let person = if let AnyTask::Study(task) = &task { Some(task.person) } else { None };
        let (kind, task) = task.opened();
        Self { id, kind, title: task.title(), state, progress, deck, person, accounts, report, error }
    }
}

fn stored(db: &Reader<'_>, id: JobId) -> Result<StoredJob> {
    db.job(id)?.ok_or(Error::NotFound("job"))
}

impl App {
    pub fn activity(&self) -> Result<Activity> {
        self.watch.see_page(self.clock.now());
        Ok(Activity {
            revision: self.library.revision()? + (i64::from(self.clock.today().0) << 32),
            jobs: self
                .library
                .read(|db| db.open_jobs())?
                .into_iter()
                .map(|job: StoredJob| job.into())
                .collect(),
            engine_trouble: self.engines.trouble(),
        })
    }

    pub fn job(&self, id: JobId) -> Result<Job> {
        self.library.read(|db| stored(db, id)).map(Job::from)
    }

    /// Waits for the job to end, showing `watch` how it is going.
    pub fn wait_for(&self, job: RunningJob, mut watch: impl FnMut(&Job)) -> Result<Job> {
        let id = job.id;
        job.join(|| self.job(id).map(|job| watch(&job)))?;
        self.job(id)
    }

    /// Whichever process runs the job sees this and stops it. What is done stays done.
    pub fn cancel_job(&self, id: JobId) -> Result<Job> {
        self.library.write(|db| -> Result<()> {
            let job = stored(db, id)?;
            if job.state == JobState::Running {
                db.set_job_state(id, JobState::Cancelling)?;
                job.task.deck().map(|deck| db.set_mining_stopped(deck, true)).transpose()?;
            }
            Ok(())
        })?;
        self.job(id)
    }

    pub fn resume_job(&self, id: JobId) -> Result<Job> {
        let resumed = self.library.write(|db| {
            let job = stored(db, id)?;
            match job.state {
                JobState::Running | JobState::Done => Ok(None),
                JobState::Cancelling => Err(Error::Conflict("The job is still stopping. Try again.".into())),
                JobState::Cancelled | JobState::Failed => {
                    db.set_job_state(id, JobState::Running)?;
                    job.task.deck().map(|deck| db.set_mining_stopped(deck, false)).transpose()?;
                    Ok(db.lease(id)?.map(|lease| (lease, job.task)))
                }
            }
        })?;
        if let Some((lease, task)) = resumed {
            task.opened().1.resume(self, lease);
        }
        self.job(id)
    }

    /// Gives up a job that was cancelled or has failed.
    pub fn dismiss_job(&self, id: JobId) -> Result<()> {
        let task = self.library.write(|db| {
            let job = stored(db, id)?;
            if job.state.is_active() {
                return Err(Error::Conflict("The job is running: cancel it first.".into()));
            }
            db.dismiss_job(id)?;
            Ok(job.task)
        })?;
        task.opened().1.clean_up(self);
        Ok(())
    }

    /// Takes up the jobs whose process has died.
    pub fn adopt_orphaned_jobs(&self) -> Result<()> {
        for job in self.library.read(|db| db.open_jobs::<AnyTask, Report>())? {
            if job.state.is_active()
                && let Some(lease) = self.library.read(|db| db.lease(job.id))?
                // It may have ended between the two looks.
                && self.library.read(|db| db.job_state(job.id))?.is_some_and(JobState::is_active)
            {
                job.task.opened().1.resume(self, lease);
            }
        }
        Ok(())
    }
}
