//! Engines that nobody is using, kept warm for a while.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    thread,
    time::{Duration, Instant},
};

use crate::{Engine, EngineSpec};

/// One for the player, one for the cards ahead, one for their screening, and one to spare.
const MOST_IDLE: usize = 4;

pub(super) struct EngineCache {
    idle_life: Duration,
    stock: Mutex<Stock>,
}

#[derive(Default)]
struct Stock {
    /// Oldest first.
    idle: Vec<Idle>,
    is_swept: bool,
}

struct Idle {
    spec: EngineSpec,
    engine: Box<dyn Engine>,
    since: Instant,
}

impl EngineCache {
    pub fn new(idle_life: Duration) -> Arc<Self> {
        Arc::new(Self { idle_life, stock: Mutex::default() })
    }

    pub fn take(&self, spec: &EngineSpec) -> Option<Box<dyn Engine>> {
        let mut stock = self.stock();
        let newest = stock.idle.iter().rposition(|idle| idle.spec == *spec)?;
        Some(stock.idle.remove(newest).engine)
    }

    pub fn put(self: &Arc<Self>, spec: EngineSpec, engine: Box<dyn Engine>) {
        let mut stock = self.stock();
        if stock.idle.len() >= spec.room().min(MOST_IDLE) {
            stock.idle.remove(0);
        }
        stock.idle.push(Idle { spec, engine, since: Instant::now() });
        if !stock.is_swept {
            let (cache, interval) = (Arc::downgrade(self), self.idle_life / 4);
            let sweeper = thread::Builder::new().name("engine sweeper".into());
            stock.is_swept = sweeper.spawn(move || sweep(&cache, interval)).is_ok();
        }
    }

    pub fn empty(&self) {
        self.stock().idle.clear();
    }

    fn stock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends engines as they grow stale, until none is left.
fn sweep(cache: &Weak<EngineCache>, interval: Duration) {
    loop {
        thread::sleep(interval);
        let Some(cache) = cache.upgrade() else { return };
        let mut stock = cache.stock();
        stock.idle.retain(|idle| idle.since.elapsed() < cache.idle_life);
        if stock.idle.is_empty() {
            stock.is_swept = false;
            return;
        }
    }
}
