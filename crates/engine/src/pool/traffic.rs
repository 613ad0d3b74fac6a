//! Makes batch searches give way to those that a player is waiting for.
//!
//! They only ever wait, and are never cut short, so what they find does not change.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use crate::Stop;

/// How soon a waiting search notices a request to stop.
const POLL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Priority {
    Interactive,
    Batch,
}

pub(super) struct Traffic {
    cores: usize,
    running: Mutex<Running>,
    eased: Condvar,
}

#[derive(Default)]
struct Running {
    interactive: usize,
    batch: usize,
}

/// Counts as a running search until it is dropped.
pub(super) struct Turn<'a>(&'a Traffic, Priority);

impl Traffic {
    pub fn new(cores: usize) -> Self {
        Self { cores, running: Mutex::default(), eased: Condvar::new() }
    }

    pub fn enter(&self, priority: Priority, stop: &Stop) -> Turn<'_> {
        *self.running().count(priority) += 1;
        let turn = Turn(self, priority);
        turn.give_way(stop);
        turn
    }

    fn running(&self) -> MutexGuard<'_, Running> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Running {
    fn count(&mut self, priority: Priority) -> &mut usize {
        match priority {
            Priority::Interactive => &mut self.interactive,
            Priority::Batch => &mut self.batch,
        }
    }
}

impl Turn<'_> {
    /// A batch search waits here for as long as an interactive one needs its core.
    pub fn give_way(&self, stop: &Stop) {
        let Self(traffic, Priority::Batch) = self else { return };
        let mut running = traffic.running();
        running.batch -= 1;
        while running.interactive > 0
            && running.interactive + running.batch >= traffic.cores
            && !stop.is_requested()
        {
            running = traffic.eased.wait_timeout(running, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
        running.batch += 1;
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *self.0.running().count(self.1) -= 1;
        if self.1 == Priority::Interactive {
            self.0.eased.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, thread};

    use super::{Priority::*, *};

    #[test]
    fn batch_work_gives_up_only_the_cores_that_are_needed_and_only_for_that_long() {
        let (traffic, stop) = (Traffic::new(2), Stop::default());
        let player = traffic.enter(Interactive, &stop);
        let _on_the_other_core = traffic.enter(Batch, &stop);
        thread::scope(|scope| {
            let (entered, news) = mpsc::channel();
            let (traffic, stop) = (&traffic, &stop);
            scope.spawn(move || entered.send(traffic.enter(Batch, stop).1));
            assert!(news.recv_timeout(3 * POLL).is_err());
            drop(player);
            assert_eq!(news.recv(), Ok(Batch));
        });
    }
}
