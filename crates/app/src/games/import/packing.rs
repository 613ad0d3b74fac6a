//! Reading games on all cores, and giving them in their order.

use std::{
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
};

use hindsight_formats::{Entry, Part, Progress, Sink, Skipped};
use hindsight_library::PackedGame;

use crate::{cores, ground::cache::locked};

/// How many parts the reading may be ahead: enough to keep the cores busy while a batch is written.
const PARTS_AHEAD: usize = 56;
/// One thread writes, and more than these would only wait for it.
const MOST_THREADS: usize = 8;

/// What was in one part of a file.
#[derive(Default)]
pub(super) struct Packed {
    pub games: Vec<PackedGame>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<Skipped>,
}

impl Packed {
    fn of(part: Part) -> Self {
        let mut packed = Self::default();
        for entry in part.entries() {
            match entry {
                Entry::Game(game) => packed.games.push(PackedGame::of(&game)),
                Entry::Skipped(skipped) => packed.skipped.push(skipped),
                Entry::Warning(slip) => packed.warnings.push(slip),
            }
        }
        packed
    }
}

/// `split` runs on a thread of its own, and `take` on this one.
pub(super) fn pack_in_order<B>(
    split: impl FnOnce(Sink<'_, Part>) + Send,
    mut take: impl FnMut(Packed, Progress) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (give_work, work) = mpsc::channel::<(Part, mpsc::SyncSender<Packed>)>();
    let (promise, promises) = mpsc::sync_channel(PARTS_AHEAD);
    let work = Mutex::new(work);
    thread::scope(|scope| {
        scope.spawn(move || {
            split(&mut |part, progress| {
                let (deliver, delivery) = mpsc::sync_channel(1);
                let is_wanted =
                    give_work.send((part, deliver)).is_ok() && promise.send((delivery, progress)).is_ok();
                if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        });
        for _ in 0..cores().min(MOST_THREADS) {
            scope.spawn(|| {
                for (part, deliver) in std::iter::from_fn(|| locked(&work).recv().ok()) {
                    let _unless_stopped = deliver.send(Packed::of(part));
                }
            });
        }
        // A delivery fails only if its thread has panicked, which the scope passes on.
        let mut parts =
            promises.into_iter().map_while(|(delivery, progress)| Some((delivery.recv().ok()?, progress)));
        parts.try_for_each(|(packed, progress)| take(packed, progress))
    })
}
