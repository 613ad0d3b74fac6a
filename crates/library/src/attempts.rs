//! The log of answers. Each change to it rederives the card's progress.

use hindsight_training::{CardId, Day, Outcome, Progress};
use shakmaty::uci::UciMove;

use crate::{
    DrillId, GameId, Reader, Result, Writer,
    column::{Columns, Word},
};

#[derive(Clone, Copy, Debug)]
pub struct LoggedAttempt {
    /// Unix seconds.
    pub at: i64,
    pub day: Day,
    pub outcome: Outcome,
    pub answer: Option<UciMove>,
    /// The real game in which it was made, unless that has been deleted.
    pub game: Option<GameId>,
}

impl Reader<'_> {
    /// Oldest first.
    pub fn attempts(&self, card: CardId) -> Result<Vec<LoggedAttempt>> {
        self.all(
            "SELECT at, day, outcome, answer, game FROM attempts WHERE card = ? ORDER BY at, id",
            [card.0],
            |row| {
                Ok(LoggedAttempt {
                    at: row.get(0)?,
                    day: Day(row.get(1)?),
                    outcome: row.word(2)?,
                    answer: row.optional_word(3)?,
                    game: row.get(4)?,
                })
            },
        )
    }
}

impl Writer<'_> {
    /// A game counts once for a card.
    pub fn log_attempt(
        &self,
        card: CardId,
        drill: Option<DrillId>,
        attempt: LoggedAttempt,
    ) -> Result<Progress> {
        let LoggedAttempt { at, day, outcome, answer, game } = attempt;
        self.run(
            "INSERT OR IGNORE INTO attempts (card, drill, game, at, day, outcome, answer) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (card.0, drill, game, at, day.0, Word(outcome), answer.map(Word)),
        )?;
        self.rederive_progress(card)
    }

    /// Takes back the drill's last answer to the card.
    pub fn retract_attempt(&self, card: CardId, drill: DrillId) -> Result<Progress> {
        self.run(
            "DELETE FROM attempts WHERE id = (SELECT max(id) FROM attempts WHERE card = ? AND drill = ?)",
            (card.0, drill),
        )?;
        self.rederive_progress(card)
    }

    pub(crate) fn rederive_progress(&self, card: CardId) -> Result<Progress> {
        let progress = Progress::replay(&self.past(card)?);
        let Progress { attempts, misses, streak, lapses, first_day, due } = progress;
        self.run(
            "UPDATE cards SET (attempts, misses, streak, lapses, first_day, due_day) = (?, ?, ?, ?, ?, ?) WHERE id = ?",
            (attempts, misses, streak, lapses, first_day.map(|day| day.0), due.map(|day| day.0), card.0),
        )?;
        Ok(progress)
    }
}
