//! How often, how soon and in how many moves the positions of real games are reached.

use std::{
    fs,
    ops::ControlFlow,
    time::{Duration, Instant},
};

use anyhow::Result;
use hindsight_chess::{position, uci};
use hindsight_engine::{EngineSpec, Pool};
use hindsight_retro::{Diagram, Options, likeliest, reconstruct};
use shakmaty::{Chess, Move};

use crate::{Games, naturalness::Naturalness};

#[derive(clap::Args)]
pub struct Solving {
    #[command(flatten)]
    games: Games,
    /// Take the position after this many plies; each from a game of its own
    #[arg(long, value_delimiter = ',', default_value = "10,20,40,80")]
    plies: Vec<usize>,
    /// Positions of each length
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// CPU seconds a position
    #[arg(long, default_value_t = 5.0)]
    seconds: f64,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Stop at the first game
    #[arg(long)]
    first: bool,
    /// Tell the search the real length
    #[arg(long)]
    hint: bool,
    /// Have an engine and the model of human moves judge the games, and the real ones
    #[arg(long)]
    judge: bool,
    /// Print each game
    #[arg(long)]
    show: bool,
}

struct Solved {
    real: Vec<Move>,
    found: Vec<Move>,
    /// CPU seconds until the first game.
    seconds: f64,
}

impl Solving {
    pub fn run(&self) -> Result<()> {
        let mut games = self.games.read()?;
        for &plies in &self.plies {
            let long_enough = games.by_ref().filter(|game| game.len() >= plies).take(self.count);
            let tried = Vec::from_iter(long_enough.map(|game| self.solve(&game[..plies])));
            let (count, mut solved) = (tried.len(), Vec::from_iter(tried.into_iter().flatten()));
            solved.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
            let mean = |of: &dyn Fn(&Solved) -> f64| solved.iter().map(of).sum::<f64>() / solved.len() as f64;
            let quantile =
                |percent: usize| solved.get(solved.len() * percent / 100).map_or(f64::NAN, |one| one.seconds);
            let shared = |one: &Solved| {
                one.real
                    .iter()
                    .filter(|&&real| one.found.iter().any(|&found| uci(found) == uci(real)))
                    .count()
            };
            println!(
                "{plies} plies: {} of {count}; first game in {:.2} s (median), {:.3} s (mean), {:.2} s (90%); length {:.2}; \
                 real moves {:.2}; nats {:.1} (real {:.1})",
                solved.len(),
                quantile(50),
                mean(&|one| one.seconds),
                quantile(90),
                mean(&|one| one.found.len() as f64 / plies as f64),
                mean(&|one| shared(one) as f64 / plies as f64),
                mean(&|one| surprise(&one.found)),
                mean(&|one| surprise(&one.real)),
            );
            if self.judge {
                judge(&solved)?;
            }
        }
        Ok(())
    }

    fn solve(&self, real: &[Move]) -> Option<Solved> {
        let goal = real.iter().fold(Chess::default(), |before, &played| position::after(&before, played));
        let plies = self.hint.then_some(real.len() as u32);
        let options = Options { time: Duration::MAX, threads: self.threads, plies };
        let (clock, mut first) = (CpuClock::start(), None);
        let found = reconstruct(&goal, options, |progress| {
            if progress.best.is_some() {
                first.get_or_insert(clock.seconds());
            }
            let is_done = self.first && first.is_some() || clock.seconds() >= self.seconds;
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let Some(found) = found else {
            println!("  not reached: {}", position::epd(&goal));
            return None;
        };
        if self.show {
            let sans = found.iter().scan(Chess::default(), |now, &played| {
                Some(hindsight_chess::san(&std::mem::replace(now, position::after(now, played)), played))
            });
            println!("  {}", Vec::from_iter(sans).join(" "));
        }
        Some(Solved { real: real.to_vec(), found, seconds: first.unwrap_or_else(|| clock.seconds()) })
    }
}

fn judge(solved: &[Solved]) -> Result<()> {
    let pool = Pool::default();
    let mut engine = pool.batch(&EngineSpec::best_installed())?;
    let (mut found, mut real) = (Naturalness::default(), Naturalness::default());
    for one in solved {
        found.add(&one.found, engine.as_mut())?;
        real.add(&one.real, engine.as_mut())?;
    }
    println!("  by {}\n  found: {found}\n  real:  {real}", engine.name());
    Ok(())
}

/// Of the model of last moves, over a whole game, in nats.
fn surprise(game: &[Move]) -> f64 {
    let mut now = Chess::default();
    let step = |&played: &Move| {
        now = position::after(&now, played);
        let real = likeliest(&Diagram::from(&now)).into_iter().find(|last| last.played == played);
        -f64::from(real.map_or(0.0, |last| last.chance)).ln()
    };
    game.iter().map(step).sum()
}

/// This process's CPU time where the system tells it as Linux does, and elsewhere the time on the clock.
struct CpuClock(Instant, Option<f64>);

impl CpuClock {
    fn start() -> Self {
        Self(Instant::now(), Self::read())
    }

    fn seconds(&self) -> f64 {
        Self::read().zip(self.1).map_or_else(|| self.0.elapsed().as_secs_f64(), |(now, then)| now - then)
    }

    fn read() -> Option<f64> {
        let stat = fs::read_to_string("/proc/self/stat").ok()?;
        let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
    }
}
