//! Any program that speaks UCI, as an [`Engine`] that outlives its crashes.

mod command;
mod options;
mod process;
mod report;
mod session;
mod tether;

use std::{cmp::Reverse, collections::BTreeMap, io::ErrorKind, time::Duration};

use hindsight_chess::uci;
pub use options::{EngineInfo, EngineOption, OptionKind};
use process::Process;
use session::Session;
use shakmaty::{Move, Position};

use crate::{Analysis, Engine, EngineError, Fault, Limit, Search, Stop, spec::SYZYGY_PATH};

/// How often in a row an engine may fail at one task.
pub(crate) const ATTEMPTS: u32 = 3;

pub(crate) struct External {
    command: String,
    options: BTreeMap<String, String>,
    patience: Duration,
    info: EngineInfo,
    /// None after a fault, until the next task starts another.
    session: Option<Session>,
}

impl External {
    pub fn start(
        command: &str,
        options: &BTreeMap<String, String>,
        patience: Duration,
    ) -> Result<Self, EngineError> {
        let (command, options) = (command.to_owned(), options.clone());
        let mut engine = Self { command, options, patience, info: EngineInfo::default(), session: None };
        engine.session = Some(engine.open()?);
        Ok(engine)
    }

    pub fn into_info(self) -> EngineInfo {
        self.info
    }

    fn open(&mut self) -> Result<Session, EngineError> {
        let command = || self.command.clone();
        let unrunnable = |cause: String| EngineError::Unrunnable { command: command(), cause };
        let no_greeting = |fault| EngineError::NoGreeting { command: command(), fault };

        let program = command::parse(&self.command)
            .ok_or_else(|| unrunnable("it is empty, or a quote is left open".into()))?;
        let process = Process::spawn(program).map_err(|error| match error.kind() {
            ErrorKind::NotFound => EngineError::Missing { command: command() },
            _ => unrunnable(error.to_string()),
        })?;
        let (mut session, mut info) = Session::greet(process, self.patience).map_err(no_greeting)?;
        if info.name.is_empty() {
            info.name = command();
        }
        for (name, value) in &self.options {
            let bad =
                |cause| EngineError::BadOption { engine: info.name.clone(), option: name.clone(), cause };
            let option = info.options.iter().find(|option| option.is(name));
            if option.is_none() && name == SYZYGY_PATH {
                continue;
            }
            let option = option.ok_or_else(|| bad("it has no such setting".into()))?;
            option.check(value).map_err(bad)?;
            session.set(&option.name, value).map_err(no_greeting)?;
        }
        session.synchronise().map_err(no_greeting)?;
        self.info = info;
        Ok(session)
    }

    /// Runs a task, on a new process each time that it fails.
    fn persist<T>(
        &mut self,
        stop: &Stop,
        mut task: impl FnMut(&mut Session) -> Result<T, Fault>,
    ) -> Result<T, EngineError> {
        let mut attempts = 0;
        while !stop.is_requested() {
            // Held here meanwhile, so that a panic in the task cannot leave a search running for the next user.
            let mut session = self.session.take().map_or_else(|| self.open(), Ok)?;
            match task(&mut session) {
                Ok(done) => {
                    self.session = Some(session);
                    return Ok(done);
                }
                Err(fault) => {
                    attempts += 1;
                    if attempts == ATTEMPTS {
                        return Err(EngineError::KeepsFailing { engine: self.info.name.clone(), fault });
                    }
                    tracing::warn!("{} {fault}; starting it again", self.info.name);
                }
            }
        }
        Err(EngineError::Stopped)
    }
}

impl Engine for External {
    fn name(&self) -> &str {
        &self.info.name
    }

    fn clear(&mut self) -> Result<(), EngineError> {
        self.persist(&Stop::default(), Session::clear)
    }

    fn search_with_progress(
        &mut self,
        search: &Search,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let mut candidates: Vec<Move> = search.position().legal_moves().into_iter().collect();
        if candidates.iter().any(|candidate| search.only.contains(candidate)) {
            candidates.retain(|candidate| search.only.contains(candidate));
        }
        let wanted = search.lines.max(1).min(candidates.len());

        // An engine that scores fewer lines than are wanted is asked again, without the moves that it has given.
        let mut whole = Analysis::default();
        while whole.lines.len() < wanted {
            let part = self.persist(stop, |session| {
                let lines = (wanted - whole.lines.len()).min(session.most_lines());
                let progress: &mut dyn FnMut(&Analysis) =
                    if whole.lines.is_empty() { progress } else { &mut |_| () };
                session.search(search, &candidates, lines, stop, progress)
            })?;
            let part = part.ok_or(EngineError::Stopped)?;
            candidates
                .retain(|&candidate| part.lines.iter().all(|line| line.first() != Some(uci(candidate))));
            whole.lines.extend(part.lines);
            whole.depth = whole.depth.max(part.depth);
            whole.nodes += part.nodes;
            whole.choice = whole.choice.or(part.choice);
            whole.table_hits += part.table_hits;
            if search.limit == Limit::default() {
                break;
            }
        }
        whole.lines.sort_by_key(|line| Reverse(line.score));
        Ok(whole)
    }
}
