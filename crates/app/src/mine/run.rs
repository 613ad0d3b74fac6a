//! The mining job: a worker a core, each taking the newest game that is left.

use std::{
    collections::{HashSet, VecDeque},
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use hindsight_library::{DeckId, GameId, JobProgress, Selected};
use hindsight_mining::Miner;
use serde::{Deserialize, Serialize};

use super::{
    MineReport, Recipe, Resources,
    plan::{Plan, covering_passes},
    save::Destination,
};
use crate::{
    Error, Result, cores,
    engines::open_book,
    jobs::{Context, games_are_arriving},
    locked, on_threads,
};

/// While games are arriving: how often the plan is made again, and how often when there is nothing to do.
const REPLAN_EVERY: Duration = Duration::from_secs(2);
const IDLE_REPLAN_EVERY: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MineTask {
    pub recipe: Recipe,
    pub deck: DeckId,
    pub resources: Resources,
}

/// What the workers share.
struct Work {
    waiting: VecDeque<Selected>,
    taken: HashSet<GameId>,
    /// Those whose earlier mistakes are in the deck.
    known: HashSet<GameId>,
    /// All that the recipe selects, so that a resumed job goes on from the number at which it stopped.
    total: u32,
    report: MineReport,
    planned_at: Instant,
    games_are_arriving: bool,
    has_failed: bool,
}

impl MineTask {
    pub fn run(&self, context: &Context) -> Result<MineReport> {
        let started = Instant::now();
        let mut work = Work {
            waiting: VecDeque::new(),
            taken: HashSet::new(),
            known: HashSet::new(),
            total: 0,
            report: MineReport::default(),
            planned_at: started,
            games_are_arriving: false,
            has_failed: false,
        };
        self.plan(context, &mut work)?;
        context.set_progress(work.progress(started));
        let most_needed = if work.games_are_arriving { usize::MAX } else { work.waiting.len() };
        let work = Mutex::new(work);
        on_threads(self.resources.threads.unwrap_or_else(cores).min(most_needed), || {
            self.mine_games(context, &work, started).inspect_err(|_| locked(&work).has_failed = true)
        })?;
        Ok(locked(&work).report)
    }

    fn mine_games(&self, context: &Context, work: &Mutex<Work>, started: Instant) -> Result<()> {
        let app = &context.app;
        let settings = app.settings()?;
        let engine = self.resources.engine.as_ref().unwrap_or(&settings.engine).spec();
        // So that the engines have the endgame tables as they are now.
        app.tables()?;
        let mut miner = Miner::new(&app.engines.pool, &engine, open_book(&settings.book)?)?;
        let criteria = self.recipe.criteria();
        let destination =
            Destination { job: Some(context.job), deck: self.deck, criteria: &criteria, engine: &engine };

        while let Some(wanted) = self.take(context, work)? {
            let taken_at = Instant::now();
            // Another job may have mined the game since the plan was made, or the user deleted it.
            let left = app.library.read(|db| {
                let left = db.unmined(&[wanted], &covering_passes(db, &criteria)?)?.pop();
                Ok::<_, Error>(left.zip(db.game(wanted.game)?))
            })?;
            let found = match left {
                Some((selected, game)) => {
                    let mined = miner.mine(&game, selected.sides, &criteria, &context.stop)?;
                    Some(app.save_mined(selected, &game, mined, &destination)?)
                }
                None => {
                    app.gather_mistakes(self.deck, &[wanted], &criteria)?;
                    None
                }
            };
            let mut work = locked(work);
            work.taken.remove(&wanted.game);
            work.report.games += u32::from(found.is_some());
            work.report.mistakes += found.unwrap_or(0);
            context.set_progress(work.progress(started));
            drop(work);
            self.resources.cpu_limit.inspect(|limit| limit.rest_after(taken_at, &context.stop));
        }
        Ok(())
    }

    /// Waits while there is nothing to mine but more games may come.
    fn take(&self, context: &Context, work: &Mutex<Work>) -> Result<Option<Selected>> {
        loop {
            let mut work = locked(work);
            if work.has_failed || context.stop.is_requested() {
                return Ok(None);
            }
            // Also before stopping, since a whole import may have come and gone.
            if work.waiting.is_empty()
                || (work.games_are_arriving && work.planned_at.elapsed() >= REPLAN_EVERY)
            {
                self.plan(context, &mut work)?;
            }
            if let Some(selected) = work.waiting.pop_front() {
                work.taken.insert(selected.game);
                return Ok(Some(selected));
            }
            if !work.games_are_arriving {
                return Ok(None);
            }
            drop(work);
            thread::sleep(IDLE_REPLAN_EVERY);
        }
    }

    fn plan(&self, context: &Context, work: &mut Work) -> Result<()> {
        let app = &context.app;
        // Asked first, so that the last games of a job that is just ending are in the plan.
        work.games_are_arriving = app.library.read(games_are_arriving)?;
        let plan = app.library.read(|db| Plan::of(&self.recipe, db))?;
        let new =
            Vec::from_iter(plan.selected.iter().copied().filter(|selected| work.known.insert(selected.game)));
        app.gather_mistakes(self.deck, &new, &self.recipe.criteria())?;
        work.waiting =
            plan.unmined.into_iter().filter(|selected| !work.taken.contains(&selected.game)).collect();
        work.total = plan.selected.len() as u32;
        work.planned_at = Instant::now();
        Ok(())
    }
}

impl Work {
    fn progress(&self, started: Instant) -> JobProgress {
        const GAMES_TO_JUDGE_PACE: u32 = 5;
        let left = (self.waiting.len() + self.taken.len()) as u32;
        let seconds_left = (self.report.games >= GAMES_TO_JUDGE_PACE).then(|| {
            let seconds_a_game = started.elapsed().as_secs_f32() / self.report.games as f32;
            (seconds_a_game * left as f32).ceil() as u32
        });
        JobProgress {
            done: self.total.saturating_sub(left),
            total: Some(self.total),
            seconds_left,
            pause_seconds: None,
        }
    }
}
