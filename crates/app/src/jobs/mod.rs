//! Long work in the background: it shows progress, can be cancelled, and resumes after a restart.
//!
//! A task must be safe to run again from its start, since that is how it resumes.

mod runner;

use hindsight_library::{JobId, JobProgress, JobState, Reader, Writer};
pub(crate) use runner::Context;
pub use runner::RunningJob;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    App, DeckId, Error, Result,
    courses::{RegisterReport, RegisterTask},
    import::{ImportReport, ImportTask},
    mine::{MineReport, MineTask},
    puzzles::{PuzzleReport, PuzzleTask},
    repertoire::{CheckReport, CheckTask, RepertoireId},
    sync::{Account, SyncTask},
    tablebase::{DownloadReport, DownloadTask, TableReport, VerifyTask},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Task {
    Import(ImportTask),
    Sync(SyncTask),
    Mine(Box<MineTask>),
    Download(DownloadTask),
    Verify(VerifyTask),
    Register(RegisterTask),
    Check(CheckTask),
    Puzzles(PuzzleTask),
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
    /// They are imported or downloaded.
    Puzzles,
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
    Puzzles(PuzzleReport),
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Job {
    pub id: JobId,
    pub kind: JobKind,
    pub title: String,
    pub state: JobState,
    /// In games; for a check in moves, for a course in cards, and for endgame tables and puzzles in megabytes.
    pub progress: JobProgress,
    /// The deck that it fills.
    pub deck: Option<DeckId>,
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

type StoredJob = hindsight_library::Job<Task, Report>;

impl Task {
    fn run(&self, context: &Context) -> Result<Report> {
        match self {
            Self::Import(task) => task.run(context).map(Report::Import),
            Self::Sync(task) => task.run(context).map(Report::Sync),
            Self::Mine(task) => task.run(context).map(Report::Mine),
            Self::Download(task) => task.run(context).map(Report::Download),
            Self::Verify(task) => task.run(context).map(Report::Verify),
            Self::Register(task) => task.run(context).map(Report::Register),
            Self::Check(task) => task.run(context).map(Report::Check),
            Self::Puzzles(task) => task.run(context).map(Report::Puzzles),
        }
    }

    /// Called once the task will never run again.
    fn clean_up(&self) {
        match self {
            Self::Import(task) => task.clean_up(),
            Self::Puzzles(task) => task.clean_up(),
            Self::Sync(_)
            | Self::Register(_)
            | Self::Mine(_)
            | Self::Download(_)
            | Self::Verify(_)
            | Self::Check(_) => {}
        }
    }
}

impl From<StoredJob> for Job {
    fn from(StoredJob { id, task, state, progress, report, error }: StoredJob) -> Self {
        let (kind, title, deck, accounts) = match task {
            Task::Import(task) => (JobKind::Import, task.title(), None, Vec::new()),
            Task::Sync(task) => (JobKind::Sync, task.title(), None, task.accounts),
            Task::Mine(task) => (JobKind::Mine, "Finding mistakes".to_owned(), Some(task.deck), Vec::new()),
            Task::Download(_) => {
                (JobKind::Download, "Downloading endgame tables".to_owned(), None, Vec::new())
            }
            Task::Verify(_) => (JobKind::Verify, "Checking endgame tables".to_owned(), None, Vec::new()),
            Task::Puzzles(task) => (JobKind::Puzzles, task.title(), None, Vec::new()),
            Task::Register(_) => (JobKind::Register, "Registering a course".to_owned(), None, Vec::new()),
            Task::Check(task) => (JobKind::Check, task.title(), None, Vec::new()),
        };
        Self { id, kind, title, state, progress, deck, accounts, report, error }
    }
}

impl Job {
    /// Whether more cards may yet come from it, for this deck or for any.
    pub(crate) fn fills(&self, deck: Option<DeckId>) -> bool {
        self.state == JobState::Running && self.deck.is_some() && (deck.is_none() || deck == self.deck)
    }
}

pub(crate) fn open_jobs(db: &Reader<'_>) -> Result<Vec<Job>> {
    Ok(db.open_jobs::<Task, Report>()?.into_iter().map(Job::from).collect())
}

/// The one that is running, or was stopped and not yet dismissed.
pub(crate) fn open_check(db: &Reader<'_>, repertoire: RepertoireId) -> Result<Option<JobId>> {
    let is_its = |job: &StoredJob| matches!(&job.task, Task::Check(task) if task.repertoire == repertoire);
    Ok(db.open_jobs::<Task, Report>()?.into_iter().find(is_its).map(|job| job.id))
}

pub(crate) fn games_are_arriving(db: &Reader<'_>) -> Result<bool> {
    is_at_work(db, |job| {
        job.state == JobState::Running && matches!(job.kind, JobKind::Import | JobKind::Sync)
    })
}

pub(crate) fn is_any_running(db: &Reader<'_>) -> Result<bool> {
    is_at_work(db, |job| job.state.is_active())
}

/// A job whose process has died is not, unless a server takes it up.
fn is_at_work(db: &Reader<'_>, counts: impl Fn(&Job) -> bool) -> Result<bool> {
    for job in open_jobs(db)? {
        if counts(&job) && db.lease(job.id)?.is_none() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Stops whatever is filling the deck, for good.
pub(crate) fn abandon_jobs(db: &Writer<'_>, deck: DeckId) -> Result<()> {
    for job in open_jobs(db)?.iter().filter(|job| job.deck == Some(deck)) {
        if job.state == JobState::Running {
            db.set_job_state(job.id, JobState::Cancelling)?;
        }
        db.dismiss_job(job.id)?;
    }
    Ok(())
}

fn stored(db: &Reader<'_>, id: JobId) -> Result<StoredJob> {
    db.job(id)?.ok_or(Error::NotFound("job"))
}

impl App {
    pub fn activity(&self) -> Result<Activity> {
        self.watch.see_page(self.clock.now());
        Ok(Activity {
            revision: self.library.revision()? + (i64::from(self.clock.today().0) << 32),
            jobs: self.library.read(open_jobs)?,
            engine_trouble: self.engines.trouble(),
        })
    }

    pub fn job(&self, id: JobId) -> Result<Job> {
        self.library.read(|db| stored(db, id)).map(Job::from)
    }

    /// Whichever process runs the job sees this and stops it. What is done stays done.
    pub fn cancel_job(&self, id: JobId) -> Result<Job> {
        self.library.write(|db| -> Result<()> {
            if stored(db, id)?.state == JobState::Running {
                db.set_job_state(id, JobState::Cancelling)?;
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
                    Ok(db.lease(id)?.map(|lease| (lease, job.task)))
                }
            }
        })?;
        resumed.map(|(lease, task)| runner::spawn(self, lease, task));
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
        task.clean_up();
        Ok(())
    }

    /// Takes up the jobs whose process has died.
    pub fn adopt_orphaned_jobs(&self) -> Result<()> {
        for job in self.library.read(|db| db.open_jobs::<Task, Report>())? {
            if job.state.is_active()
                && let Some(lease) = self.library.read(|db| db.lease(job.id))?
                // It may have ended between the two looks.
                && self.library.read(|db| db.job_state(job.id))?.is_some_and(JobState::is_active)
            {
                runner::spawn(self, lease, job.task);
            }
        }
        Ok(())
    }

    pub(crate) fn start_job(&self, task: Task) -> Result<RunningJob> {
        let lease = self.library.write(|db| db.create_job(&task))?;
        Ok(runner::spawn(self, lease, task))
    }
}
