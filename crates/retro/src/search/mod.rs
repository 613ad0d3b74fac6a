//! The search for a whole game that leads to a position: attempt after attempt, each wider than the last. Once
//! there is a game, the attempts take care over errors, and the best game is mended between them.

mod beam;
mod estimate;
mod keys;
mod mending;
mod openings;
mod quest;
mod standing;

use std::{
    iter::successors,
    ops::ControlFlow,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use beam::{Attempt, Beam};
pub(crate) use estimate::Estimator;
use hindsight_engine::internals::Appraiser;
use mending::Mender;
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
const CAREFUL_WIDENING: f32 = 1.2;
const WIDEST: usize = 4096;
/// Of all threads' beams together, which keeps the search under 500 MB on any number of cores.
const TOTAL_WIDTH: usize = 4 * WIDEST;
/// Until there is a game, attempts take these in turn.
const HASTES: [f32; 3] = [1.5, 1.5 * 1.6, 1.5 * 0.7];
/// The end of a game is not worth keeping beyond errors of so many nats.
const UNSOUND: f32 = 20.0;
const TRIES: usize = 4;
const MORE_HASTE: f32 = 0.7;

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
    let best = || quest.answer();
    let opening = Openings::embedded().line_to(keys::key(goal.board(), goal.turn()));
    if opening.is_some_and(|opening| quest.offer(opening, Vec::new(), &mut Appraiser::default()))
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
    let widths =
        |factor: f32| successors(Some(FIRST_WIDTH), move |width| Some((width * factor).min(widest as f32)));
    let is_lost = |_: &_| quest.best().is_none() && !quest.is_over();
    for (number, width) in widths(WIDENING).enumerate().take_while(is_lost) {
        beam.run(&Attempt {
            width: width as usize,
            haste: HASTES[number % HASTES.len()],
            ending: Vec::new(),
            plies: None,
            is_careful: false,
            seed: random.u64(..),
            noise: if number == 0 { 0.0 } else { 1.0 },
        });
    }
    let mut mender = Mender::new(quest, random.fork());
    for (number, width) in widths(CAREFUL_WIDENING).enumerate().take_while(|_| !quest.is_over()) {
        let (started, Some(found)) = (Instant::now(), quest.best().clone()) else { return };
        // Every other attempt keeps a sound end of the best game, and looks for a better way to it.
        let mut errors = 0.0;
        let sound = found.ending.iter().take_while(|step| {
            errors += step.error;
            errors < UNSOUND
        });
        let most_kept = sound.count().min(found.ending.len() * 3 / 4);
        let kept = if number.is_multiple_of(2) { 0 } else { random.usize(..=most_kept) };
        let attempt = Attempt {
            width: width as usize,
            haste: 0.55 + 0.5 * random.f32(),
            ending: found.ending[..kept].to_vec(),
            plies,
            is_careful: true,
            seed: random.u64(..),
            noise: 0.0,
        };
        persist(quest, &mut beam, attempt, &mut random);
        let Some(found) = quest.best().clone() else { return };
        mender.mend(&found.moves, Instant::now() + started.elapsed() / 2);
    }
}

/// A careful attempt puts off what is awkward, and so often ends where one side has no moves left to take back. It
/// then goes back a part of its way, and tries again in more haste.
fn persist(quest: &Quest, beam: &mut Beam, mut attempt: Attempt, random: &mut fastrand::Rng) {
    for _ in 0..TRIES {
        let before = quest.best_score();
        let Some(mut way) = beam.run(&attempt).filter(|_| quest.best_score() >= before) else { return };
        way.truncate(random.usize(way.len() / 2..=way.len() * 4 / 5));
        let (width, haste) = (FIRST_WIDTH as usize, attempt.haste + MORE_HASTE);
        attempt =
            Attempt { width, haste, ending: way, plies: None, seed: random.u64(..), noise: 1.0, ..attempt };
    }
}
