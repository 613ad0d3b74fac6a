//! Cards of the kind "play it out".

use hindsight_training::{CardId, mode::CardKind, play_out::Ending};
use shakmaty::Chess;

use crate::{
    DeckId, Reader, Result, Writer,
    column::{Columns, Json, Word},
};

impl Reader<'_> {
    pub fn ending(&self, card: CardId) -> Result<Option<Ending>> {
        self.optional("SELECT ending FROM endings WHERE card = ?", [card.0], |row| row.json(0))
    }

    pub fn ending_card(&self, position: &Chess) -> Result<Option<CardId>> {
        self.card_at(position, CardKind::PlayOut)
    }

    /// Those not deleted, oldest first.
    pub fn decks_with_endings(&self) -> Result<Vec<DeckId>> {
        self.all(
            "SELECT id FROM decks WHERE deleted_at IS NULL
             AND EXISTS (SELECT 1 FROM deck_cards JOIN endings USING (card) WHERE deck = decks.id) ORDER BY id",
            [],
            |row| row.get(0),
        )
    }
}

impl Writer<'_> {
    pub fn ensure_ending_card(&self, position: &Chess, now: i64) -> Result<CardId> {
        self.ensure_of_kind(CardKind::PlayOut, position, &[], now)
    }

    /// The card takes the user's colour, which need not be the one to move.
    pub fn put_ending(&self, card: CardId, ending: &Ending) -> Result<()> {
        self.run("INSERT OR REPLACE INTO endings (card, ending) VALUES (?, ?)", (card.0, Json(ending)))?;
        if let Some(terms) = &ending.terms {
            self.run("UPDATE cards SET colour = ? WHERE id = ?", (Word(terms.side), card.0))?;
        }
        Ok(())
    }
}
