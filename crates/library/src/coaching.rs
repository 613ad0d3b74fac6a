//! What the coach looks up and keeps: how findable each card is, cards that are alike, and debriefs.

use hindsight_chess::position::epd;
use hindsight_explain::Motif;
use hindsight_training::CardId;
use serde::{Serialize, de::DeserializeOwned};
use shakmaty::Chess;

use crate::{
    GameId, Reader, Result, Writer,
    cards::IS_WANTED,
    column::{Columns, Json, Word},
};

const NEW_WITH_MOTIF: &str = "SELECT id FROM cards
    WHERE instr(motifs, ?) = 3 AND games > 0 AND due_day IS NULL AND standing = 'active'
      AND id NOT IN (SELECT value FROM json_each(?))
      AND EXISTS (SELECT 1 FROM deck_cards JOIN decks ON decks.id = deck WHERE card = cards.id AND deleted_at IS NULL)";

/// `F` is what the game's review found.
#[derive(Clone, Debug)]
pub struct StoredDebrief<F> {
    pub findings: Option<F>,
    pub is_dismissed: bool,
}

impl Reader<'_> {
    /// New cards from mistakes that have not been rated for a level within `tolerance` of this one.
    pub fn cards_to_rate(&self, level: u16, tolerance: u16, limit: u32) -> Result<Vec<CardId>> {
        let sql = "SELECT id FROM cards WHERE games > 0 AND due_day IS NULL AND standing <> 'dropped'
                   AND (level IS NULL OR abs(level - ?) > ?) LIMIT ?";
        self.all(sql, (level, tolerance, limit), |row| row.get(0).map(CardId))
    }

    /// New cards from mistakes whose first motif this is: the confirmed ones first, and then the easiest.
    pub fn new_cards_with(&self, motif: Motif, except: &[CardId], limit: u32) -> Result<Vec<CardId>> {
        let sql = format!(
            "{NEW_WITH_MOTIF} AND {IS_WANTED}
             ORDER BY id NOT IN (SELECT card FROM solutions), stronger_find_rate DESC, id LIMIT ?"
        );
        self.all(&sql, (Word(motif), Json(except), limit), |row| row.get(0).map(CardId))
    }

    /// Unlike [`Self::new_cards_with`], it stops at the first.
    pub fn has_new_card_with(&self, motif: Motif, except: &[CardId]) -> Result<bool> {
        let sql = format!("SELECT EXISTS ({NEW_WITH_MOTIF} AND {IS_WANTED})");
        self.one(&sql, (Word(motif), Json(except)), |row| row.get(0))
    }

    /// Of every kind, but for the dropped ones.
    pub fn cards_at(&self, position: &Chess) -> Result<Vec<CardId>> {
        let sql = "SELECT id FROM cards WHERE position = ? AND standing <> 'dropped'";
        self.all(sql, [epd(position)], |row| row.get(0).map(CardId))
    }

    /// Unix seconds.
    pub fn first_card_made_at(&self) -> Result<Option<i64>> {
        self.one("SELECT min(created_at) FROM cards", [], |row| row.get(0))
    }

    pub fn debrief<F: DeserializeOwned>(&self, game: GameId) -> Result<StoredDebrief<F>> {
        let row =
            self.optional("SELECT findings, dismissed FROM debriefs WHERE game = ?", [game], |row| {
                Ok((row.optional_json(0)?, row.get(1)?))
            })?;
        let (findings, is_dismissed) = row.unwrap_or_default();
        Ok(StoredDebrief { findings, is_dismissed })
    }
}

impl Writer<'_> {
    pub fn rate_card(
        &self,
        card: CardId,
        level: u16,
        stronger: Option<f32>,
        short_of_time: bool,
    ) -> Result<()> {
        let sql = "UPDATE cards SET (level, stronger_find_rate, short_of_time) = (?, ?, ?) WHERE id = ?";
        self.run(sql, (level, stronger, short_of_time, card.0)).map(drop)
    }

    pub fn put_debrief(&self, game: GameId, findings: &impl Serialize) -> Result<()> {
        let sql = "INSERT INTO debriefs (game, findings) SELECT id, ?2 FROM games WHERE id = ?1
                   ON CONFLICT DO UPDATE SET findings = ?2";
        self.run(sql, (game, Json(findings))).map(drop)
    }

    /// False if there is no such game.
    pub fn dismiss_debrief(&self, game: GameId) -> Result<bool> {
        let sql = "INSERT INTO debriefs (game, dismissed) SELECT id, 1 FROM games WHERE id = ?
                   ON CONFLICT DO UPDATE SET dismissed = 1";
        Ok(self.run(sql, [game])? > 0)
    }
}
