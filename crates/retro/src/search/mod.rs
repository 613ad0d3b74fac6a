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
use quest::Quest;
use shakmaty::{Chess, Move, Position};

use crate::Diagram;

const TICK: Duration = Duration::from_millis(50);
/// Each has a few megabytes of its own.
const MOST_THREADS: usize = 32;
const FIRST_WIDTH: f32 = 24.0;
const WIDENING: f32 = 1.4;
const WIDEST: usize = 4096;
/// Of all threads' beams together, which keeps the search under 500 MB on any number of cores.
const TOTAL_WIDTH: usize = 4 * WIDEST;
/// Until there is a game, attempts take these in turn.
const HASTES: [f32; 3] = [1.5, 1.5 * 1.6, 1.5 * 0.7];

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
    let threads = options.threads.clamp(1, MOST_THREADS);
    thread::scope(|scope| {
        for thread in 0..threads {
            let quest = &quest;
            scope.spawn(move || work(quest, thread, WIDEST.min(TOTAL_WIDTH / threads), options.plies));
        }
        while let Some(left) = options.time.checked_sub(started.elapsed()) {
            let _better_game_or_tick = news.recv_timeout(left.min(TICK));
            if watch(&Progress { elapsed: started.elapsed(), nodes: quest.nodes(), best: best() }).is_break()
            {
                break;
            }
        }
        quest.end();
    });
    best()
}

fn work(quest: &Quest, thread: usize, widest: usize, plies: Option<u32>) {
    let (mut beam, mut random) = (Beam::new(quest, widest), fastrand::Rng::with_seed(thread as u64));
    let mut width = FIRST_WIDTH;
    for number in (0_usize..).take_while(|_| !quest.is_over()) {
        let best = quest.best().clone();
        let seed = random.u64(..);
        let attempt = match best {
            None => Attempt {
                width: width as usize,
                haste: HASTES[number % HASTES.len()],
                ending: Vec::new(),
                plies: None,
                seed,
                noise: if number == 0 { 0.0 } else { 1.0 },
            },
            Some(found) => {
                // Every other attempt keeps the end of the best game, and looks for a better way to it.
                let kept =
                    if number.is_multiple_of(2) { 0 } else { random.usize(..=found.ending.len() * 3 / 4) };
                Attempt {
                    width: width as usize,
                    haste: 0.7 + 0.6 * random.f32(),
                    ending: found.ending[..kept].to_vec(),
                    plies,
                    seed,
                    noise: 0.0,
                }
            }
        };
        beam.run(&attempt);
        width = (width * WIDENING).min(widest as f32);
    }
}
