//! What can go wrong with an engine, in words that say what to do next.

use std::time::Duration;

use crate::external::ATTEMPTS;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    /// What the search had found by then was given to `progress`.
    #[error("the search was stopped")]
    Stopped,
    #[error("the engine “{command}” was not found: check its path, or choose the built-in engine")]
    Missing { command: String },
    #[error(
        "the engine “{command}” cannot be run ({cause}): check that it is a program for this computer and that you may run it, or choose the built-in engine"
    )]
    Unrunnable { command: String, cause: String },
    #[error(
        "“{command}” {fault} while starting: check that it is a UCI chess engine that runs on this computer, or choose the built-in engine"
    )]
    NoGreeting { command: String, fault: Fault },
    #[error("{engine} cannot take the option “{option}”, since {cause}: change it in Settings")]
    BadOption { engine: String, option: String, cause: String },
    #[error(
        "{engine} failed {ATTEMPTS} times in a row; the last time it {fault}: check its options, or choose another engine, and try again"
    )]
    KeepsFailing { engine: String, fault: Fault },
}

/// How an engine's process let us down.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("ended ({status}{})", last_words.as_ref().map(|words| format!(", saying “{words}”")).unwrap_or_default())]
    Ended { status: String, last_words: Option<String> },
    #[error("gave no answer for {} s", .0.as_secs_f32())]
    Silent(Duration),
    #[error("answered “{0}” without scoring a move that was asked for")]
    NoScore(String),
}
