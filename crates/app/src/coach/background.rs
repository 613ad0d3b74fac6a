//! What the server does unasked: fetching new games if it may, backing up, and following up whatever has changed.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicI64, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use hindsight_engine::Stop;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    App, Result,
    error::within,
    jobs::{Context, games_are_arriving, open_jobs},
    locked,
    mine::{MiningRequest, Players, Resources, Target},
    sync::SyncTask,
};

const ROUND_EVERY: Duration = Duration::from_secs(1);
const REST_AFTER_A_FAULT: Duration = Duration::from_secs(30);
/// In seconds: between two syncs while the user is about, and while they are not.
const SYNC_EVERY: i64 = 60;
const IDLE_SYNC_EVERY: i64 = 15 * 60;
/// The user is about for this many seconds after a page was last in view.
const ABOUT_FOR: i64 = 30 * 60;
/// Each failure in a row doubles the wait, up to this many seconds.
const LONGEST_WAIT: i64 = 3600;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct BackgroundSettings {
    /// Whether the sites may be asked for new games. Null, which means no, until the user has said.
    #[schema(required)]
    pub sync: Option<bool>,
    #[schema(required)]
    pub cpu_percent: CpuLimit,
}

impl BackgroundSettings {
    pub(crate) fn check(&self) -> Result<()> {
        within("The share of a core", self.cpu_percent.0, 5, 100)
    }
}

/// The percentage of one core that work may take which nobody has asked for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
pub struct CpuLimit(u32);

impl Default for CpuLimit {
    fn default() -> Self {
        Self(50)
    }
}

impl CpuLimit {
    /// Rests for as long as work on one thread since that moment calls for.
    pub(crate) fn rest_after(self, started: Instant, stop: &Stop) {
        let until = started + started.elapsed() * 100 / self.0.max(1);
        while let Some(left) = until.checked_duration_since(Instant::now()).filter(|_| !stop.is_requested()) {
            thread::sleep(left.min(Duration::from_millis(100)));
        }
    }
}

/// What the rounds know beyond the library.
#[derive(Default)]
pub(crate) struct Watch {
    page_seen_at: AtomicI64,
    failure: Mutex<Option<SyncFailure>>,
}

#[derive(Clone)]
struct SyncFailure {
    cause: String,
    at: i64,
    wait: i64,
}

impl Watch {
    pub fn see_page(&self, now: i64) {
        self.page_seen_at.store(now, Ordering::Relaxed);
    }

    pub fn sync_trouble(&self) -> Option<String> {
        locked(&self.failure).as_ref().map(|failure| failure.cause.clone())
    }
}

impl App {
    /// For as long as the process lives, on one thread.
    pub fn start_coaching(&self) {
        let app = self.clone();
        thread::spawn(move || {
            let mut done_for = None;
            loop {
                let pause = app.round(&mut done_for).map_or_else(
                    |error| {
                        tracing::warn!("The coach will try again later. {error}");
                        REST_AFTER_A_FAULT
                    },
                    |()| ROUND_EVERY,
                );
                thread::sleep(pause);
            }
        });
    }

    /// `done_for` is the revision of the library for which nothing is left to do.
    fn round(&self, done_for: &mut Option<i64>) -> Result<()> {
        let settings = self.settings()?.background;
        let has_new_games = if settings.sync == Some(true) {
            self.sync_if_due()?
        } else {
            locked(&self.watch.failure).take();
            false
        };
        let revision = Some(self.library.revision()?);
        if *done_for != revision && !self.library.read(games_are_arriving)? {
            self.back_up_if_due();
            self.follow_up_games(settings.cpu_percent)?;
            let started = Instant::now();
            self.hold_new_games_against_repertoires()?;
            let is_more_left = self.prepare_a_debrief()? || self.rate_stale_cards()?;
            self.fit_schedule()?;
            *done_for = revision.filter(|_| !is_more_left);
            settings.cpu_percent.rest_after(started, &Stop::default());
        }
        if has_new_games { self.mine_new_games(settings.cpu_percent) } else { Ok(()) }
    }

    /// Whether it brought games. An account whose last sync was left unfinished waits for the user.
    fn sync_if_due(&self) -> Result<bool> {
        let (now, failure) = (self.clock.now(), locked(&self.watch.failure).clone());
        let is_about = now - self.watch.page_seen_at.load(Ordering::Relaxed) < ABOUT_FOR;
        let interval = if is_about { SYNC_EVERY } else { IDLE_SYNC_EVERY };
        let jobs = self.library.read(open_jobs)?;
        let due = self.accounts()?.accounts.into_iter().filter(|status| {
            status.synced_at.is_some_and(|at| now - at >= interval)
                && jobs.iter().all(|job| !job.accounts.contains(&status.account))
        });
        let accounts = Vec::from_iter(due.map(|status| status.account));
        if accounts.is_empty() || failure.as_ref().is_some_and(|failure| now - failure.at < failure.wait) {
            return Ok(false);
        }
        let last_game = || self.library.read(|db| db.last_game());
        let before = last_game()?;
        let trouble = SyncTask { accounts, goal: None }.run(&Context::unlisted(self)).err();
        *locked(&self.watch.failure) = trouble.map(|error| SyncFailure {
            cause: error.to_string(),
            at: self.clock.now(),
            wait: (2 * failure.map_or(interval, |failure| failure.wait)).min(LONGEST_WAIT),
        });
        Ok(last_game()? > before)
    }

    /// Into the user's own decks, but for one whose mining is running or was stopped.
    fn mine_new_games(&self, limit: CpuLimit) -> Result<()> {
        let jobs = self.library.read(open_jobs)?;
        for deck in self.decks()? {
            if let Some(recipe) = deck.recipe.filter(|recipe| recipe.players == Players::Me)
                && deck.unmined_games > 0
                && jobs.iter().all(|job| job.deck != Some(deck.id))
            {
                let resources = Resources { engine: None, threads: Some(1), cpu_limit: Some(limit) };
                self.mine_with(MiningRequest { recipe, deck: Target::Id(deck.id) }, resources)?;
            }
        }
        Ok(())
    }
}
