//! The search for a whole game that leads to a position: attempt after attempt, each wider than the last.

mod beam;
mod estimate;
mod keys;
mod openings;
mod quest;

use std::{
    ops::ControlFlow,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use beam::{Attempt, Beam};
pub(crate) use estimate::Estimator;
use openings::Openings;
pub use openings::count_openings;
use quest::{News, Quest};
use shakmaty::{Chess, Move, Position};

use crate::Diagram;

const TICK: Duration = Duration::from_millis(50);

pub(crate) fn t(index: usize, default: f32) -> f32 {
    static T: std::sync::LazyLock<[Option<f32>; 40]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|i| std::env::var(format!("T{i}")).ok().map(|v| v.parse().unwrap()))
    });
    T[index].unwrap_or(default)
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub time: Duration,
    pub threads: usize,
    /// About how long the game was, if that is known.
    pub plies: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub elapsed: Duration,
    /// Positions looked at.
    pub nodes: u64,
    /// The best game so far, already replayed.
    pub best: Option<Vec<Move>>,
}

/// The most natural game found that leads from the start to exactly this position, counters aside. It has been
/// replayed. `None` proves nothing.
///
/// `watch` is called on this thread at each better game, and about every 50 ms. If it breaks, the search ends
/// with the best game so far.
pub fn reconstruct(
    goal: &Chess,
    options: Options,
    mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Option<Vec<Move>> {
    search(goal, options, &mut watch)
}

fn search(
    goal: &Chess,
    options: Options,
    watch: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
) -> Option<Vec<Move>> {
    let (started, (sender, news)) = (Instant::now(), mpsc::channel());
    let quest = Quest::new(goal, options.plies, sender);
    let best = || quest.best().as_ref().map(|found| found.moves.clone());
    let opening = Openings::embedded().line_to(keys::key(goal.board(), goal.turn()));
    if opening.is_some_and(|opening| quest.offer(opening, Vec::new()))
        || Estimator::new(1).estimate(&Diagram::from(goal)).is_none()
    {
        return best();
    }
    thread::scope(|scope| {
        let mut working = options.threads.clamp(1, 64);
        for thread in 0..working {
            let quest = &quest;
            scope.spawn(move || {
                work(quest, thread, options);
                let _nobody_listens = quest.news.send(News::ThreadDone);
            });
        }
        while working > 0
            && let Some(left) = options.time.checked_sub(started.elapsed())
        {
            if let Ok(News::ThreadDone) = news.recv_timeout(left.min(TICK)) {
                working -= 1;
            }
            if watch(&Progress { elapsed: started.elapsed(), nodes: quest.nodes(), best: best() }).is_break()
            {
                break;
            }
        }
        quest.end();
    });
    best()
}

fn work(quest: &Quest, thread: usize, options: Options) {
    let (mut beam, mut random) = (Beam::new(quest), fastrand::Rng::with_seed(thread as u64));
    let mut width = t(17, 24.0);
    for number in 0.. {
        if quest.is_over() {
            break;
        }
        let best = quest.best().clone();
        let seed = random.u64(..);
        let attempt = match best {
            None => Attempt {
                width: width as usize,
                haste: t(18, 1.5) * [1.0, 1.6, 0.7][number % 3],
                ending: Vec::new(),
                plies: None,
                seed,
                noise: if number == 0 { 0.0 } else { t(19, 1.0) },
            },
            Some(found) => {
                let kept = if number % t(21, 2.0) as usize == 0 {
                    0
                } else {
                    random.usize(..=found.ending.len() * 3 / 4)
                };
                Attempt {
                    width: width as usize,
                    haste: t(20, 1.0) * (0.7 + 0.6 * random.f32()),
                    ending: found.ending[..kept].to_vec(),
                    plies: options.plies,
                    seed,
                    noise: t(22, 0.0),
                }
            }
        };
        beam.run(&attempt);
        width = (width * t(23, 1.4)).min(t(24, 4096.0));
    }
}
