//! The mining job: a worker a core, each taking the newest game that is left.

use std::{
    collections::{HashSet, VecDeque},
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use hindsight_engine::{EngineSpec, fan_out};
use hindsight_judge::{Judge, Urgency};
use hindsight_library::{GameId, JobProgress, Selected};
use hindsight_mining::Miner;

use super::{
    MineReport,
    save::{Destination, gather_mistakes, save_mined},
};
use crate::{
    App, Error, Result,
    cards::{
        recipe::{MINING, MineTask, MiningPlan, covering_passes},
        verdicts::mainline,
    },
    games::arrival::games_are_arriving,
    ground::{
        book::book,
        cache::locked,
        engines::permitted_or_chosen,
        jobs::{Context, Task},
        tables::tables,
        unasked,
    },
};

/// While games are arriving: how often the plan is made again, and how often when there is nothing to do.
const REPLAN_EVERY: Duration = Duration::from_secs(2);
const IDLE_REPLAN_EVERY: Duration = Duration::from_millis(100);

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

impl Task for MineTask {
    const KIND: &'static str = MINING;
    type Report = MineReport;

    fn title(&self) -> String {
        "Finding mistakes".to_owned()
    }

    fn run(&self, context: &Context) -> Result<MineReport> {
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
        let threads = self.resources.threads.unwrap_or(self.engine(&context.app)?.at_once());
        let workers = vec![(); threads.min(most_needed)];
        fan_out(workers.len(), &workers, |()| {
            self.mine_games(context, &work, started).inspect_err(|_| locked(&work).has_failed = true)
        })?;
        Ok(locked(&work).report)
    }
}

impl MineTask {
    fn engine(&self, app: &App) -> Result<EngineSpec> {
        permitted_or_chosen(app, self.resources.engine.as_ref().map(|choice| app.engines.spec(choice)))
    }

    fn mine_games(&self, context: &Context, work: &Mutex<Work>, started: Instant) -> Result<()> {
        let (app, criteria) = (&context.app, self.recipe.criteria());
        let engine = self.engine(app)?;
        // The engines are to have the endgame tables as they are now.
        tables(app)?;
        let (book, judge) = (
            book(app)?,
            Judge { stop: context.stop.clone(), ..Judge::new(&app.pool, &engine, Urgency::Background) },
        );
        let mut miner = Miner::new(&judge)?;
        let pass = app.library.write(|db| db.ensure_pass(&criteria, &engine, miner.engine()))?;
        while let Some(wanted) = self.take(context, work)? {
            let mut mine = || {
                // Another job may have mined the game since the plan was made, or the user deleted it.
                let left = app.library.read(|db| {
                    let left = db
                        .unmined(&[wanted], &covering_passes(db, &criteria)?)?
                        .pop()
                        .zip(db.game(wanted.game)?);
                    left.map(|(left, game)| {
                        Ok::<_, Error>((left.sides, mainline(db, book.as_deref(), &game)?, game))
                    })
                    .transpose()
                })?;
                let found = match &left {
                    Some((sides, mainline, game)) => {
                        let to = Destination { id: wanted.game, game, mainline, pass, deck: self.deck };
                        Some(save_mined(
                            context,
                            &to,
                            *sides,
                            &criteria,
                            &miner.mine(mainline, *sides, &criteria)?,
                        )?)
                    }
                    None => self.gather(app, &[wanted]).map(|()| None)?,
                };
                let mut work = locked(work);
                work.taken.remove(&wanted.game);
                work.report.games += u32::from(found.is_some());
                work.report.mistakes += found.unwrap_or(0);
                context.set_progress(work.progress(started));
                Ok(())
            };
            match self.resources.cpu_limit {
                Some(limit) => unasked::run_within(limit, &context.stop, mine)?,
                None => mine()?,
            }
        }
        Ok(())
    }

    fn gather(&self, app: &App, games: &[Selected]) -> Result<()> {
        self.deck.map_or(Ok(()), |deck| gather_mistakes(app, deck, games, &self.recipe.criteria()))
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
        let plan = app.library.read(|db| MiningPlan::of(&self.recipe, self.imports_after, db))?;
        let new =
            Vec::from_iter(plan.selected.iter().copied().filter(|selected| work.known.insert(selected.game)));
        self.gather(app, &new)?;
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
