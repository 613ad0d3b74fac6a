//! The modes as one: a drill steps whichever the card's kind calls for, and never asks which it is.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, uci::UciMove};
use utoipa::ToSchema;

use crate::{
    Outcome, Verdict,
    find_move::{self, FindMove},
    play_line::{self, PlayLine},
    scene::{Action, Scene, Staging, Study},
};

/// A position has at most one card of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CardKind {
    FindMove,
    PlayLine,
}

/// A card, ready to be asked.
#[derive(Clone, Debug)]
pub enum Question {
    FindMove(Box<find_move::Question>),
    PlayLine(Box<play_line::Question>),
}

/// How far one showing of a card has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    FindMove(FindMove),
    PlayLine(PlayLine),
}

#[derive(Clone, Debug)]
pub enum Input {
    Answer(UciMove),
    /// The reply to [`Effect::Judge`].
    Judged(Verdict),
    Act(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Put this answer to the engine.
    Judge(Move),
    Record(Outcome, Option<UciMove>),
    /// Take back the attempt that this showing recorded.
    Retract,
    /// The showing is over.
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0} is not a legal move here.")]
    Illegal(UciMove),
    #[error("That cannot be done at this point of the card.")]
    NotNow,
}

impl Question {
    pub fn position(&self) -> &Chess {
        match self {
            Self::FindMove(question) => question.position(),
            Self::PlayLine(question) => question.position(),
        }
    }

    pub fn study(&self) -> Study {
        match self {
            Self::FindMove(question) => question.study(),
            Self::PlayLine(question) => question.study(),
        }
    }
}

impl Mode {
    pub fn start(kind: CardKind) -> Self {
        match kind {
            CardKind::FindMove => Self::FindMove(FindMove::default()),
            CardKind::PlayLine => Self::PlayLine(PlayLine::default()),
        }
    }

    pub fn step(self, question: &Question, input: Input) -> Result<(Self, Option<Effect>), Refusal> {
        match (self, question) {
            (Self::FindMove(mode), Question::FindMove(question)) => {
                mode.step(question, input).map(|(mode, effect)| (Self::FindMove(mode), effect))
            }
            (Self::PlayLine(mode), Question::PlayLine(question)) => {
                mode.step(question, input).map(|(mode, effect)| (Self::PlayLine(mode), effect))
            }
            _ => Err(Refusal::NotNow),
        }
    }

    /// None for a question of another kind.
    pub fn scene(&self, question: &Question, staging: Staging) -> Option<Scene> {
        match (self, question) {
            (Self::FindMove(mode), Question::FindMove(question)) => Some(mode.scene(question, staging)),
            (Self::PlayLine(mode), Question::PlayLine(question)) => Some(mode.scene(question, staging)),
            _ => None,
        }
    }

    /// What the showing counts as, once that is decided.
    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::FindMove(mode) => mode.outcome(),
            Self::PlayLine(mode) => mode.outcome(),
        }
    }

    /// Whether nothing is left to give away.
    pub fn is_answered(&self) -> bool {
        match self {
            Self::FindMove(mode) => mode.is_answered(),
            Self::PlayLine(mode) => mode.is_answered(),
        }
    }
}
