//! Long work in the background: it shows progress, can be cancelled, and resumes after a restart.
//!
//! A running job has two threads: one does the work, and one reports on it and watches for a cancel.

use std::{
    sync::{Mutex, mpsc},
    thread::{
        JoinHandle, {self},
    },
    time::Duration,
};

use hindsight_engine::{EngineError, Stop};
use hindsight_library::{Job, JobId, JobProgress, JobState, Lease, Reader, Writer};
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::cache::locked;
use crate::{App, Error, Result};

const REPORT_EVERY: Duration = Duration::from_millis(250);

/// What a job does. It is stored, and must be safe to run again from its start, since that is how it resumes.
pub(crate) trait Task: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The task and its report are stored under this word.
    const KIND: &'static str;
    type Report: Serialize + Send;

    fn title(&self) -> String;

    fn run(&self, context: &Context) -> Result<Self::Report>;

    /// It is called once the task will never run again.
    fn clean_up(&self, _app: &App) {}
}

#[derive(Serialize, Deserialize)]
struct Tagged<T> {
    kind: String,
    #[serde(flatten)]
    value: T,
}

/// A job that is running, or was stopped and has not been dismissed.
pub(crate) struct OpenJob<T> {
    pub id: JobId,
    pub state: JobState,
    pub task: T,
}

impl<T> OpenJob<T> {
    /// A job whose process has died is not, until a server takes it up.
    pub fn is_at_work(&self, db: &Reader<'_>) -> Result<bool> {
        Ok(self.state.is_active() && db.lease(self.id)?.is_none())
    }

    /// Stops it for good.
    pub fn abandon(&self, db: &Writer<'_>) -> Result<()> {
        if self.state == JobState::Running {
            db.set_job_state(self.id, JobState::Cancelling)?;
        }
        Ok(db.dismiss_job(self.id)?)
    }
}

/// Those of one kind, or of any, oldest first.
pub(crate) fn open_jobs<T: DeserializeOwned>(db: &Reader<'_>, kind: Option<&str>) -> Result<Vec<OpenJob<T>>> {
    let mut jobs = Vec::new();
    for Job { id, state, task, .. } in db.open_jobs::<Tagged<IgnoredAny>, IgnoredAny>()? {
        if kind.is_none_or(|kind| kind == task.kind) {
            jobs.extend(db.job::<T, IgnoredAny>(id)?.map(|job| OpenJob { id, state, task: job.task }));
        }
    }
    Ok(jobs)
}

pub(crate) fn start_job<T: Task>(app: &App, task: T) -> Result<RunningJob> {
    let lease = app.library.write(|db| db.create_job(&Tagged { kind: T::KIND.to_owned(), value: &task }))?;
    Ok(run_job(app, lease, task))
}

/// Jobs over large files count megabytes.
pub(crate) fn in_megabytes(done: u64, total: u64, seconds_left: Option<u32>) -> JobProgress {
    let megabytes = |bytes: u64| u32::try_from((bytes + 500_000) / 1_000_000).unwrap_or(u32::MAX);
    JobProgress {
        done: megabytes(done.min(total)),
        total: Some(megabytes(total).max(1)),
        seconds_left,
        pause_seconds: None,
    }
}

/// What a task has to work with.
pub(crate) struct Context {
    pub app: App,
    pub stop: Stop,
    pub job: JobId,
    progress: Mutex<JobProgress>,
}

impl Context {
    /// For a short task that is no job: nobody sees it or can cancel it.
    pub fn unlisted(app: &App) -> Self {
        Self::new(app, JobId(0))
    }

    fn new(app: &App, job: JobId) -> Self {
        Self { app: app.clone(), stop: Stop::default(), job, progress: Mutex::default() }
    }

    /// A stop ends this thread's waits for a site too.
    pub fn cancellable<T>(&self, work: impl FnOnce() -> T) -> T {
        let stop = self.stop.clone();
        hindsight_sites::cancellable(move || stop.is_requested(), work)
    }

    pub fn set_progress(&self, progress: JobProgress) {
        *locked(&self.progress) = progress;
    }
}

/// Dropping it leaves the job running.
pub struct RunningJob {
    pub id: JobId,
    app: App,
    thread: JoinHandle<Result<()>>,
}

impl RunningJob {
    /// Waits for the job to end, and calls `on_change` whenever anything stored has changed.
    pub(crate) fn join(self, mut on_change: impl FnMut() -> Result<()>) -> Result<()> {
        const LOOK_EVERY: Duration = Duration::from_millis(10);
        let mut seen = None;
        while !self.thread.is_finished() {
            let revision = Some(self.app.library.revision()?);
            if std::mem::replace(&mut seen, revision) != revision {
                on_change()?;
            }
            thread::sleep(LOOK_EVERY);
        }
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

pub(crate) fn run_job(app: &App, lease: Lease, task: impl Task) -> RunningJob {
    let id = lease.job;
    let context = Context::new(app, id);
    let thread = thread::spawn(move || {
        let result = supervise(&context, &task);
        drop(lease);
        result.inspect_err(|error| tracing::error!("Job {} could not be recorded. {error}", id.0))
    });
    RunningJob { id, app: app.clone(), thread }
}

fn supervise<T: Task>(context: &Context, task: &T) -> Result<()> {
    let (library, id) = (&context.app.library, context.job);
    let outcome = thread::scope(|scope| {
        let (alive, ended) = mpsc::channel::<()>();
        let worker = scope.spawn(move || {
            let _alive = alive;
            context.cancellable(|| task.run(context))
        });
        let mut reported = JobProgress::default();
        loop {
            if let Err(error) = check_in(context, &mut reported) {
                tracing::warn!("The progress of job {} could not be recorded. {error}", id.0);
            }
            if ended.recv_timeout(REPORT_EVERY) != Err(mpsc::RecvTimeoutError::Timeout) {
                break worker.join();
            }
        }
    });
    let (state, report, error) = match outcome {
        Ok(Ok(report)) if context.stop.is_requested() => (JobState::Cancelled, Some(report), None),
        Ok(Ok(report)) => (JobState::Done, Some(report), None),
        Ok(Err(Error::Engine(EngineError::Stopped))) => (JobState::Cancelled, None, None),
        Ok(Err(_)) if context.stop.is_requested() => (JobState::Cancelled, None, None),
        Ok(Err(error)) => (JobState::Failed, None, Some(error.to_string())),
        Err(_) => (JobState::Failed, None, Some(Error::Fault.to_string())),
    };
    if let Some(error) = &error {
        tracing::info!("A job of the kind “{}” failed. {error}", T::KIND);
    }
    let report = report.map(|value| Tagged { kind: T::KIND.to_owned(), value });
    library.write(|db| {
        db.set_job_progress(id, *locked(&context.progress))?;
        db.end_job(id, state, report.as_ref(), error.as_deref())
    })?;
    if state == JobState::Done {
        task.clean_up(&context.app);
    }
    Ok(())
}

fn check_in(context: &Context, reported: &mut JobProgress) -> Result<()> {
    let (library, id) = (&context.app.library, context.job);
    if library.read(|db| db.job_state(id))? != Some(JobState::Running) {
        context.stop.request();
    }
    let progress = *locked(&context.progress);
    if progress != *reported {
        library.write(|db| db.set_job_progress(id, progress))?;
        *reported = progress;
    }
    Ok(())
}
