//! Cards of the kind "play it out".

use hindsight_chess::position::epd;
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

    pub fn card_at(&self, position: &Chess, kind: CardKind) -> Result<Option<CardId>> {
        let sql = "SELECT id FROM cards WHERE position = ? AND kind = ?";
        self.optional(sql, (epd(position), Word(kind)), |row| row.get(0).map(CardId))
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

    pub fn is_in_a_deck(&self, card: CardId) -> Result<bool> {
        let sql = "SELECT count(*) > 0 FROM deck_cards JOIN decks ON id = deck WHERE card = ? AND deleted_at IS NULL";
        self.one(sql, [card.0], |row| row.get(0))
    }

    pub fn deck_size(&self, deck: DeckId) -> Result<u32> {
        self.one("SELECT count(*) FROM deck_cards WHERE deck = ?", [deck], |row| row.get(0))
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

    /// Takes a card that has no attempts out of the deck, and deletes the deck if that leaves it empty.
    pub fn withdraw_untried_card(&self, deck: DeckId, card: CardId, now: i64) -> Result<()> {
        self.run(
            "DELETE FROM deck_cards WHERE deck = ? AND card = (SELECT id FROM cards WHERE id = ? AND attempts = 0)",
            (deck, card.0),
        )?;
        if self.deck_size(deck)? == 0 { self.set_deck_deleted(deck, Some(now)) } else { Ok(()) }
    }
}
