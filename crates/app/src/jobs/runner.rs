//! The two threads of a running job: one does the work, and one reports on it and watches for a cancel.

use std::{
    sync::{Mutex, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use hindsight_engine::{EngineError, Stop};
use hindsight_library::{JobId, JobProgress, JobState, Lease};

use super::{Job, Task};
use crate::{App, Error, Result, locked};

const REPORT_EVERY: Duration = Duration::from_millis(250);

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
    /// Waits for the job to end, showing `watch` how it is going.
    pub fn wait(self, mut watch: impl FnMut(&Job)) -> Result<Job> {
        const LOOK_EVERY: Duration = Duration::from_millis(10);
        let mut seen = None;
        while !self.thread.is_finished() {
            let revision = Some(self.app.library.revision()?);
            if std::mem::replace(&mut seen, revision) != revision {
                watch(&self.app.job(self.id)?);
            }
            thread::sleep(LOOK_EVERY);
        }
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        self.app.job(self.id)
    }
}

pub(super) fn spawn(app: &App, lease: Lease, task: Task) -> RunningJob {
    let id = lease.job;
    let context = Context::new(app, id);
    let thread = thread::spawn(move || {
        let result = supervise(&context, &task);
        drop(lease);
        result.inspect_err(|error| tracing::error!("Job {} could not be recorded. {error}", id.0))
    });
    RunningJob { id, app: app.clone(), thread }
}

fn supervise(context: &Context, task: &Task) -> Result<()> {
    let (library, id) = (&context.app.library, context.job);
    let outcome = thread::scope(|scope| {
        let (alive, ended) = mpsc::channel::<()>();
        let worker = scope.spawn(move || {
            let _alive = alive;
            task.run(context)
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
        Ok(Err(error)) => (JobState::Failed, None, Some(error.to_string())),
        Err(_) => (
            JobState::Failed,
            None,
            Some("A fault in Hindsight stopped this job. Its work so far is kept.".into()),
        ),
    };
    library.write(|db| {
        db.set_job_progress(id, *locked(&context.progress))?;
        db.end_job(id, state, report.as_ref(), error.as_deref())
    })?;
    if state == JobState::Done {
        task.clean_up();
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
