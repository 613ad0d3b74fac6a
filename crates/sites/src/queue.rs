//! Taking turns.

use std::sync::{Condvar, Mutex, PoisonError};

/// First come, first served: with a plain mutex, a sync that asks again at once would keep a look-up out.
#[derive(Default)]
pub struct Queue {
    tickets: Mutex<Tickets>,
    moved: Condvar,
}

#[derive(Default)]
struct Tickets {
    issued: u64,
    served: u64,
}

/// Lets the next one in when it is dropped.
pub struct Turn<'a>(&'a Queue);

impl Queue {
    pub fn wait(&self) -> Turn<'_> {
        let mut tickets = self.tickets.lock().unwrap_or_else(PoisonError::into_inner);
        let own = tickets.issued;
        tickets.issued += 1;
        drop(self.moved.wait_while(tickets, |tickets| tickets.served != own));
        Turn(self)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.tickets.lock().unwrap_or_else(PoisonError::into_inner).served += 1;
        self.0.moved.notify_all();
    }
}
