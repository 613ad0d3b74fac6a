//! One position of a base.

use hindsight_chess::{
    play_line,
    position::{after, epd, fen, parse_fen},
};
use hindsight_training::play_line::GivenLine;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position, uci::UciMove};

use crate::Tally;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub fen: String,
    /// The one right move.
    pub answer: UciMove,
    /// The move of the game; the answer, where the position is not from a mistake.
    pub played: UciMove,
    /// They may begin at a position that Hires did not keep.
    pub moves: Vec<UciMove>,
    pub white: String,
    pub black: String,
    pub eco: String,
    pub date: Option<Date>,
    pub quiz: Option<u32>,
    /// In centipawns.
    pub severity: u32,
    pub tally: Tally,
}

impl Entry {
    /// As Hires makes one by hand.
    pub fn new(position: &Chess, answer: UciMove, moves: Vec<UciMove>) -> Self {
        Self {
            fen: fen(position),
            answer,
            played: answer,
            moves,
            white: "?".to_owned(),
            black: "?".to_owned(),
            eco: String::new(),
            date: None,
            quiz: None,
            severity: 100,
            tally: Tally::default(),
        }
    }

    pub fn mistake(&self) -> Option<UciMove> {
        (self.played != self.answer).then_some(self.played)
    }

    /// Who made the mistake, if there was one and the game says.
    pub fn culprit(&self) -> Option<&str> {
        let name = self.mistake().and(self.position())?.turn().fold_wb(&self.white, &self.black);
        Some(name.as_str()).filter(|name| !matches!(*name, "" | "?"))
    }

    pub fn position(&self) -> Option<Chess> {
        self.reached().or_else(|| parse_fen(&self.fen).ok())
    }

    /// It has a lead-in if the moves come from the usual start.
    pub fn line(&self) -> GivenLine {
        let (start, lead_in) = match self.reached() {
            Some(_) => (fen(&Chess::new()), self.moves.clone()),
            None => (self.fen.clone(), Vec::new()),
        };
        let game = [&self.white, &self.black].iter().all(|name| !matches!(name.as_str(), "" | "?"));
        let date = self.date.map(|date| date.strftime(", %-d %b %Y").to_string()).unwrap_or_default();
        let note =
            if game { format!("From {} against {}{date}.", self.white, self.black) } else { String::new() };
        GivenLine { start, lead_in, moves: vec![self.answer], also: Vec::new(), note }
    }

    fn reached(&self) -> Option<Chess> {
        let (before, last) = play_line(&Chess::new(), &self.moves).nth(self.moves.len().checked_sub(1)?)?;
        let stated = epd(&parse_fen(&self.fen).ok()?);
        Some(after(&before, last)).filter(|reached| epd(reached) == stated)
    }
}
