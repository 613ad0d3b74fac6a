//! Reconstructed games that lead to the start of a card's given line. A new line has none.

use hindsight_training::CardId;
use shakmaty::uci::UciMove;

use crate::{
    Reader, Result, Writer,
    column::{Columns, Json},
};

impl Reader<'_> {
    pub fn reconstructed_lead_in(&self, card: CardId) -> Result<Option<Vec<UciMove>>> {
        let sql = "SELECT reconstructed FROM given_lines WHERE card = ? AND reconstructed IS NOT NULL";
        self.optional(sql, [card.0], |row| row.json(0))
    }
}

impl Writer<'_> {
    pub fn set_reconstructed_lead_in(&self, card: CardId, moves: Option<&[UciMove]>) -> Result<()> {
        self.run("UPDATE given_lines SET reconstructed = ? WHERE card = ?", (moves.map(Json), card.0))?;
        Ok(())
    }
}
