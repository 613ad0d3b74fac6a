//! The cards of repertoires, and what the engine makes of their moves.

use std::collections::HashMap;

use hindsight_chess::{Colour, position::epd, uci};
use hindsight_training::{CardId, mode::CardKind, play_line::GivenLine, repertoire::RepertoireId};
use serde::{Serialize, de::DeserializeOwned};
use shakmaty::{Chess, Move, uci::UciMove};

use crate::{
    Reader, Result, Writer,
    column::{Columns, Json, Word},
};

#[derive(Clone, Debug)]
pub struct CardInRepertoire {
    /// A FEN without its counters.
    pub position: String,
    pub line: GivenLine,
    pub chapter: Option<u32>,
    pub is_paused: bool,
    pub reach: f32,
}

/// The condition that a repertoire has this move, paused or not. Both arguments are SQL.
pub(crate) fn is_repertoire_move(position: &str, played: &str) -> String {
    format!(
        "EXISTS (SELECT 1 FROM cards AS own JOIN repertoire_cards AS listed ON listed.card = own.id
         WHERE own.position = {position} AND own.kind = 'play_repertoire'
         AND ({played} = line ->> '$.moves[0]' OR {played} IN (SELECT value FROM json_each(line, '$.also'))))"
    )
}

impl Reader<'_> {
    /// By position, as a FEN without its counters. The paused ones are among them.
    pub fn repertoire_cards(&self, id: RepertoireId) -> Result<HashMap<String, CardId>> {
        let sql = "SELECT position, card FROM repertoire_cards JOIN cards ON id = card WHERE repertoire = ?";
        Ok(self.all(sql, [id.0], |row| Ok((row.get(0)?, CardId(row.get(1)?))))?.into_iter().collect())
    }

    /// Of the repertoires that ask the card, the oldest.
    pub fn repertoire_asking(&self, card: CardId) -> Result<Option<RepertoireId>> {
        let sql = "SELECT repertoire FROM repertoire_cards WHERE card = ? AND NOT paused ORDER BY repertoire";
        self.optional(sql, [card.0], |row| row.get(0).map(RepertoireId))
    }

    pub fn repertoire_line(&self, card: CardId) -> Result<Option<GivenLine>> {
        let sql = "SELECT line FROM repertoire_cards WHERE card = ? ORDER BY paused, repertoire";
        self.optional(sql, [card.0], |row| row.json(0))
    }

    pub fn has_repertoire_move(&self, position: &Chess, played: Move) -> Result<bool> {
        let sql = format!("SELECT {}", is_repertoire_move("?1", "?2"));
        self.one(&sql, (epd(position), Word(uci(played))), |row| row.get(0))
    }

    /// How many of the repertoire's moves were forgotten in a game, and have not been asked since.
    pub fn count_forgotten(&self, id: RepertoireId) -> Result<u32> {
        let sql = "SELECT count(*) FROM attempts AS last WHERE outcome = 'forgotten'
                   AND id = (SELECT id FROM attempts WHERE card = last.card ORDER BY at DESC, id DESC)
                   AND EXISTS (SELECT 1 FROM repertoire_cards WHERE repertoire = ? AND card = last.card AND NOT paused)";
        self.one(sql, [id.0], |row| row.get(0))
    }

    /// Unix seconds.
    pub fn card_created_at(&self, card: CardId) -> Result<Option<i64>> {
        self.optional("SELECT created_at FROM cards WHERE id = ?", [card.0], |row| row.get(0))
    }

    /// Each checked move of the repertoire's cards, with its refutation if it has one.
    pub fn checked_moves<R: DeserializeOwned>(
        &self,
        id: RepertoireId,
    ) -> Result<HashMap<(CardId, UciMove), Option<R>>> {
        let sql = "SELECT card, move, refutation FROM repertoire_cards JOIN cards ON id = card
                   JOIN checked_moves USING (position) WHERE repertoire = ?";
        let rows =
            self.all(sql, [id.0], |row| Ok(((CardId(row.get(0)?), row.word(1)?), row.optional_json(2)?)))?;
        Ok(rows.into_iter().collect())
    }
}

impl Writer<'_> {
    /// Makes these the repertoire's cards. One that leaves keeps its history, in case it comes back.
    pub fn put_repertoire_cards(
        &self,
        id: RepertoireId,
        colour: Colour,
        cards: &[CardInRepertoire],
        now: i64,
    ) -> Result<()> {
        let mut left = self.repertoire_cards(id)?;
        for CardInRepertoire { position, line, chapter, is_paused, reach } in cards {
            let card = match left.remove(position) {
                Some(card) => card.0,
                None => self.one(
                    "INSERT INTO cards (kind, position, colour, reach, created_at) VALUES (?, ?, ?, ?, ?)
                     ON CONFLICT DO UPDATE SET kind = kind RETURNING id",
                    (Word(CardKind::PlayRepertoire), position, Word(colour), reach, now),
                    |row| row.get(0),
                )?,
            };
            self.run("UPDATE cards SET reach = ?1 WHERE id = ?2 AND reach <> ?1", (reach, card))?;
            self.run(
                "INSERT INTO repertoire_cards (repertoire, card, chapter, paused, line) VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET (chapter, paused, line) = (?3, ?4, ?5)
                 WHERE (chapter, paused, line) IS NOT (?3, ?4, ?5)",
                (id.0, card, chapter, is_paused, Json(line)),
            )?;
        }
        for card in left.into_values() {
            self.run("DELETE FROM repertoire_cards WHERE repertoire = ? AND card = ?", (id.0, card.0))?;
        }
        Ok(())
    }

    pub fn put_checked_move(
        &self,
        position: &Chess,
        played: Move,
        refutation: Option<&impl Serialize>,
    ) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO checked_moves (position, move, refutation) VALUES (?, ?, ?)",
            (epd(position), Word(uci(played)), refutation.map(Json)),
        )?;
        Ok(())
    }
}
