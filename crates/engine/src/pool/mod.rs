//! Lends engines out: warm ones where it can, and with the player's searches first.

mod cache;
mod traffic;

use std::{
    sync::{Arc, PoisonError, RwLock, Weak},
    thread,
    time::Duration,
};

use cache::EngineCache;
use traffic::{Priority, Traffic};

use crate::{
    Analysis, Builtin, Engine, EngineError, EngineInfo, EngineSpec, Oracle, Search, Stop, cores,
    external::External,
};

/// Its clones share its engines. Idle ones end when the last clone is dropped.
#[derive(Clone)]
pub struct Pool {
    cache: Arc<EngineCache>,
    traffic: Arc<Traffic>,
    oracle: Arc<RwLock<Option<Arc<dyn Oracle>>>>,
    silence: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// How long an engine may keep silent, beyond what its search should take, before it counts as hanging.
    pub silence: Duration,
    /// How long an unused engine is kept.
    pub idle: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self { silence: Duration::from_secs(10), idle: Duration::from_secs(300) }
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new(Patience::default())
    }
}

impl Pool {
    pub fn new(patience: Patience) -> Self {
        Self {
            cache: EngineCache::new(patience.idle),
            traffic: Arc::new(Traffic::new(cores())),
            oracle: Arc::default(),
            silence: patience.silence,
        }
    }

    /// An engine for searches that someone is waiting for. It may remember earlier ones, until it is cleared.
    pub fn interactive(&self, spec: &EngineSpec) -> Result<Box<dyn Engine>, EngineError> {
        Ok(Box::new(self.lend(spec.clone(), Priority::Interactive)?))
    }

    /// A [repeatable](EngineSpec::repeatable) engine, whose searches pause while interactive ones need the core.
    /// Where the oracle knows the answer, it gives that instead of searching.
    pub fn batch(&self, spec: &EngineSpec) -> Result<Box<dyn Engine>, EngineError> {
        self.lend_for_judging(spec, Priority::Batch)
    }

    /// Gives the same answers as a [batch](Self::batch) engine, to someone who is waiting for them.
    pub fn urgent(&self, spec: &EngineSpec) -> Result<Box<dyn Engine>, EngineError> {
        self.lend_for_judging(spec, Priority::Interactive)
    }

    /// Batch searches leave a core to `work`, as they would to an interactive search.
    pub fn make_way<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.traffic.enter(Priority::Interactive, &Stop::default());
        work()
    }

    /// For the engines that are lent from now on.
    pub fn set_oracle(&self, oracle: Option<Arc<dyn Oracle>>) {
        *self.oracle.write().unwrap_or_else(PoisonError::into_inner) = oracle;
        // A running engine would not notice new files in its folders.
        self.close();
    }

    /// Ends the idle engines. The pool can still be used.
    pub fn close(&self) {
        self.cache.empty();
    }

    fn oracle(&self) -> Option<Arc<dyn Oracle>> {
        self.oracle.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn lend_for_judging(
        &self,
        spec: &EngineSpec,
        priority: Priority,
    ) -> Result<Box<dyn Engine>, EngineError> {
        let mut loan = self.lend(spec.repeatable(), priority)?;
        loan.oracle = self.oracle();
        Ok(Box::new(loan))
    }

    fn lend(&self, spec: EngineSpec, priority: Priority) -> Result<Loan, EngineError> {
        let spec = spec.with_tables(self.oracle().map(|oracle| oracle.syzygy_path()).unwrap_or_default());
        let engine = match (self.cache.take(&spec), &spec) {
            (Some(warm), _) => warm,
            (None, EngineSpec::Builtin) => Box::new(Builtin::default()),
            (None, EngineSpec::Uci { command, options }) => {
                Box::new(External::start(command, options, self.silence)?)
            }
        };
        let (cache, traffic) = (Arc::downgrade(&self.cache), self.traffic.clone());
        let name = engine.name().to_owned();
        Ok(Loan { name, engine: Some(engine), oracle: None, spec, priority, cache, traffic })
    }
}

/// Starts the engine to ask for its name and options, which also proves that it runs with those that are set.
pub fn describe(spec: &EngineSpec) -> Result<EngineInfo, EngineError> {
    match spec {
        EngineSpec::Builtin => Ok(EngineInfo { name: Builtin::NAME.to_owned(), options: Vec::new() }),
        EngineSpec::Uci { command, options } => {
            let mut engine = External::start(command, options, Patience::default().silence)?;
            // Only now does Lc0 load its network.
            engine.clear()?;
            Ok(engine.into_info())
        }
    }
}

/// An engine that goes back to its pool when dropped.
struct Loan {
    name: String,
    /// Taken only on drop.
    engine: Option<Box<dyn Engine>>,
    oracle: Option<Arc<dyn Oracle>>,
    spec: EngineSpec,
    priority: Priority,
    cache: Weak<EngineCache>,
    traffic: Arc<Traffic>,
}

impl Engine for Loan {
    fn name(&self) -> &str {
        &self.name
    }

    fn clear(&mut self) -> Result<(), EngineError> {
        self.engine.as_mut().ok_or(EngineError::Stopped)?.clear()
    }

    fn search_with_progress(
        &mut self,
        search: &Search,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        if let Some(known) = self.oracle.as_ref().and_then(|oracle| oracle.answer(search)) {
            return Ok(known);
        }
        let turn = self.traffic.enter(self.priority, stop);
        self.engine.as_mut().ok_or(EngineError::Stopped)?.search_with_progress(
            search,
            stop,
            &mut |analysis| {
                progress(analysis);
                turn.give_way(stop);
            },
        )
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let (Some(cache), Some(engine), false) =
            (self.cache.upgrade(), self.engine.take(), thread::panicking())
        {
            cache.put(std::mem::take(&mut self.spec), engine);
        }
    }
}
