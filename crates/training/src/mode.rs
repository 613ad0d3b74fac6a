//! The modes as one: a drill steps whichever the card's kind calls for, and never asks which it is.

use hindsight_chess::ScoredLine;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, uci::UciMove};
use utoipa::ToSchema;

use crate::{
    CardId, Outcome, Verdict,
    find_move::{self, FindMove},
    play_line::{self, PlayLine},
    play_out::{self, Advice, PlayOut, Ruling},
    play_repertoire::{LineMove, PlayRepertoire},
    scene::{Action, Scene, Staging, Study},
};

/// A position has at most one card of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CardKind {
    FindMove,
    PlayLine,
    PlayOut,
    PlayRepertoire,
}

/// A card, ready to be asked.
#[derive(Clone, Debug)]
pub enum Question {
    FindMove(Box<find_move::Question>),
    PlayLine(Box<play_line::Question>),
    PlayOut(Box<play_out::Question>),
    /// The card by itself, for study. A drill asks it within a line.
    PlayRepertoire(Box<play_line::Question>),
}

/// How far one showing of a card has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    FindMove(FindMove),
    PlayLine(PlayLine),
    PlayOut(PlayOut),
    PlayRepertoire(Box<PlayRepertoire>),
}

#[derive(Clone, Debug)]
pub enum Input {
    Answer(UciMove),
    /// The reply to [`Effect::Judge`].
    Judged(Verdict),
    /// The reply to [`Effect::Appraise`].
    Appraised {
        played: ScoredLine,
        best: ScoredLine,
    },
    /// The reply to [`Effect::Follow`].
    Followed(Vec<LineMove>),
    /// The reply to [`Effect::Referee`].
    Ruled(Ruling),
    /// The reply to [`Effect::Advise`].
    Advised(Advice),
    /// The reply to [`Effect::Demonstrate`].
    Demonstrated(Vec<UciMove>),
    Act(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Put this answer to the engine.
    Judge(Move),
    /// Search this answer, and the best move beside it.
    Appraise(Move),
    /// Plan how the repertoire goes on with this move.
    Follow(Move),
    /// Rule on this move of a game that is played out, and answer it.
    Referee(Move),
    /// Find the best move in that game.
    Advise,
    /// Find the best play in that game, after this move if there is one.
    Demonstrate(Option<UciMove>),
    /// An attempt at the card that [`Mode::card`] named before the step.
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
            Self::PlayOut(question) => question.position(),
            Self::PlayLine(question) | Self::PlayRepertoire(question) => question.position(),
        }
    }

    pub fn study(&self) -> Study {
        match self {
            Self::FindMove(question) => question.study(),
            Self::PlayOut(question) => question.study(),
            Self::PlayLine(question) | Self::PlayRepertoire(question) => question.study(),
        }
    }
}

impl Mode {
    /// None for a repertoire's card, whose line has to be planned.
    pub fn start(kind: CardKind) -> Option<Self> {
        match kind {
            CardKind::FindMove => Some(Self::FindMove(FindMove::default())),
            CardKind::PlayLine => Some(Self::PlayLine(PlayLine::default())),
            CardKind::PlayOut => Some(Self::PlayOut(PlayOut::default())),
            CardKind::PlayRepertoire => None,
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
            (Self::PlayOut(mode), Question::PlayOut(question)) => {
                mode.step(question, input).map(|(mode, effect)| (Self::PlayOut(mode), effect))
            }
            (Self::PlayRepertoire(mode), _) => {
                mode.step(input).map(|(mode, effect)| (Self::PlayRepertoire(mode.into()), effect))
            }
            _ => Err(Refusal::NotNow),
        }
    }

    /// None for a question of another kind.
    pub fn scene(&self, question: &Question, staging: Staging) -> Option<Scene> {
        match (self, question) {
            (Self::FindMove(mode), Question::FindMove(question)) => Some(mode.scene(question, staging)),
            (Self::PlayLine(mode), Question::PlayLine(question)) => Some(mode.scene(question, staging)),
            (Self::PlayOut(mode), Question::PlayOut(question)) => Some(mode.scene(question)),
            (Self::PlayRepertoire(mode), _) => mode.scene(staging),
            _ => None,
        }
    }

    /// The card that a showing of `dealt` is about now: a line of a repertoire asks several.
    pub fn card(&self, dealt: CardId) -> CardId {
        match self {
            Self::PlayRepertoire(mode) => mode.card().unwrap_or(dealt),
            _ => dealt,
        }
    }

    /// What the showing counts as for each card, as far as that is decided.
    pub fn attempts(&self, dealt: CardId) -> Vec<(CardId, Outcome)> {
        let outcome = match self {
            Self::FindMove(mode) => mode.outcome(),
            Self::PlayLine(mode) => mode.outcome(),
            Self::PlayOut(mode) => mode.outcome(),
            Self::PlayRepertoire(mode) => return mode.attempts(),
        };
        Vec::from_iter(outcome.map(|outcome| (dealt, outcome)))
    }

    /// Whether nothing is left to give away.
    pub fn is_answered(&self) -> bool {
        match self {
            Self::FindMove(mode) => mode.is_answered(),
            Self::PlayLine(mode) => mode.is_answered(),
            Self::PlayOut(mode) => mode.is_answered(),
            Self::PlayRepertoire(mode) => mode.is_answered(),
        }
    }
}
