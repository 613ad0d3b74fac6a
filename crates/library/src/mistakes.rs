//! What mining found, and which games it has been over.

use hindsight_chess::{Colour, Phase};
use hindsight_training::CardId;
use rusqlite::{Row, params};
use serde::{Serialize, de::DeserializeOwned};
use shakmaty::uci::UciMove;

use crate::{
    Error, GameId, PassId, Reader, Result, Writer,
    column::{Columns, Json, Word},
    repertoire_cards::is_repertoire_move,
};

#[derive(Clone, Debug)]
pub struct Mistake {
    pub game: GameId,
    /// 1 at the game's first move.
    pub ply: u32,
    pub colour: Colour,
    pub move_number: u32,
    /// The position before the move.
    pub fen: String,
    pub played: UciMove,
    pub best: UciMove,
    pub loss: f32,
    pub in_book: bool,
    pub phase: Phase,
    pub pass: PassId,
    pub card: CardId,
}

/// A mistake, with where its game is on the web.
pub struct StoredMistake {
    pub mistake: Mistake,
    pub address: Option<String>,
}

impl Mistake {
    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            game: row.get("game")?,
            ply: row.get("ply")?,
            colour: row.word("colour")?,
            move_number: row.get("move_number")?,
            fen: row.get("fen")?,
            played: row.word("played")?,
            best: row.word("best")?,
            loss: row.get("loss")?,
            in_book: row.get("in_book")?,
            phase: row.word("phase")?,
            pass: row.get("pass")?,
            card: CardId(row.get("card")?),
        })
    }
}

impl Reader<'_> {
    /// Every pass so far, with what it looked for.
    pub fn passes<C: DeserializeOwned>(&self) -> Result<Vec<(PassId, C)>> {
        self.all("SELECT id, criteria FROM passes", [], |row| Ok((row.get(0)?, row.json(1)?)))
    }

    pub fn engine_of<E: DeserializeOwned>(&self, pass: PassId) -> Result<E> {
        self.one("SELECT engine FROM passes WHERE id = ?", [pass], |row| row.json(0))
    }

    pub fn mistakes_in(&self, game: GameId) -> Result<Vec<Mistake>> {
        self.all("SELECT * FROM mistakes WHERE game = ? ORDER BY ply", [game], Mistake::from_row)
    }

    /// Newest game first.
    pub fn mistakes_behind(&self, card: CardId) -> Result<Vec<Mistake>> {
        self.all(
            "SELECT mistakes.* FROM mistakes JOIN games ON id = game WHERE card = ?
             ORDER BY played_at DESC, id DESC, ply",
            [card.0],
            Mistake::from_row,
        )
    }

    /// Costliest first.
    pub fn endgame_mistakes(&self, least_loss: f32) -> Result<Vec<Mistake>> {
        let sql = "SELECT * FROM mistakes WHERE phase = 'endgame' AND loss >= ? ORDER BY loss DESC";
        self.all(sql, [least_loss], Mistake::from_row)
    }

    /// In the order in which their games arrived, which does not depend on the order of mining.
    /// A move that has joined a repertoire since it was mined is left out.
    pub fn each_mistake<E: From<Error>>(
        &self,
        mut take: impl FnMut(StoredMistake) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let sql = format!(
            "SELECT mistakes.* FROM mistakes JOIN cards ON cards.id = card WHERE NOT {} ORDER BY game, ply",
            is_repertoire_move("cards.position", "played")
        );
        self.each(&sql, [], Mistake::from_row, |mistake| {
            let address = self.game_summary(mistake.game)?.and_then(|game| game.address);
            take(StoredMistake { mistake, address })
        })
    }
}

impl Writer<'_> {
    pub fn ensure_pass(
        &self,
        criteria: &impl Serialize,
        engine: &impl Serialize,
        name: &str,
    ) -> Result<PassId> {
        self.one(
            "INSERT INTO passes (criteria, engine, engine_name) VALUES (?, ?, ?)
             ON CONFLICT DO UPDATE SET engine_name = engine_name RETURNING id",
            params![Json(criteria), Json(engine), name],
            |row| row.get(0),
        )
    }

    pub fn mark_mined(&self, game: GameId, colour: Colour, pass: PassId) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO mined (game, colour, pass) VALUES (?, ?, ?)",
            (game, Word(colour), pass),
        )?;
        Ok(())
    }

    /// Replaces an earlier verdict on the same move.
    pub fn put_mistake(&self, mistake: &Mistake) -> Result<()> {
        let Mistake { game, ply, colour, move_number, fen, played, best, loss, in_book, phase, pass, card } =
            mistake;
        self.run(
            "INSERT OR REPLACE INTO mistakes
             (game, ply, colour, move_number, fen, played, best, loss, in_book, phase, pass, card)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                game,
                ply,
                Word(colour),
                move_number,
                fen,
                Word(played),
                Word(best),
                loss,
                in_book,
                Word(phase),
                pass,
                card.0,
            ),
        )?;
        self.recount_mistakes(*card)
    }

    pub fn delete_mistake(&self, mistake: &Mistake) -> Result<()> {
        self.run("DELETE FROM mistakes WHERE game = ? AND ply = ?", (mistake.game, mistake.ply))?;
        self.recount_mistakes(mistake.card)
    }

    /// A card with no mistake left behind it leaves its decks, and is kept only for the sake of its attempts.
    pub(crate) fn recount_mistakes(&self, card: CardId) -> Result<()> {
        let games: u32 = self.one(
            "UPDATE cards SET (games, loss, played_at) =
                 (SELECT count(DISTINCT game), coalesce(max(loss), 0), max(played_at)
                  FROM mistakes JOIN games ON games.id = game WHERE card = ?1)
             WHERE id = ?1 RETURNING games",
            [card.0],
            |row| row.get(0),
        )?;
        if games == 0 {
            self.run("DELETE FROM deck_cards WHERE card = ?", [card.0])?;
            self.run("DELETE FROM cards WHERE id = ? AND attempts = 0", [card.0])?;
        }
        Ok(())
    }
}
