//! Games, each stored once.

use hindsight_chess::{Game, game::Speed, opening::Opening, pgn};
use rusqlite::{Row, named_params};
use serde::Serialize;
use shakmaty::Color;
use utoipa::ToSchema;

use crate::{
    CollectionId, Error, GameId, Reader, Result, Writer,
    column::{Columns, Word},
};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GameSummary {
    pub id: GameId,
    /// Where the game is on Lichess or Chess.com.
    pub address: Option<String>,
    pub white: Option<String>,
    pub black: Option<String>,
    pub white_rating: Option<u16>,
    pub black_rating: Option<u16>,
    #[schema(example = "1-0")]
    pub result: String,
    /// Unix seconds.
    pub played_at: Option<i64>,
    pub speed: Option<Speed>,
    pub eco: Option<String>,
    pub opening: Option<String>,
    pub plies: u32,
}

impl GameSummary {
    pub(crate) const COLUMNS: &str = "games.id, address, white, black, white_rating, black_rating, result, played_at, speed, eco, opening, plies";

    pub(crate) fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            address: row.get("address")?,
            white: row.get("white")?,
            black: row.get("black")?,
            white_rating: row.get("white_rating")?,
            black_rating: row.get("black_rating")?,
            result: row.get("result")?,
            played_at: row.get("played_at")?,
            speed: row.optional_word("speed")?,
            eco: row.get("eco")?,
            opening: row.get("opening")?,
            plies: row.get("plies")?,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    Added(GameId),
    /// The library had it, and took from this copy whatever was new.
    Duplicate(GameId),
}

impl Stored {
    pub fn id(self) -> GameId {
        let (Self::Added(id) | Self::Duplicate(id)) = self;
        id
    }
}

/// What names are compared by.
pub(crate) fn name_key(name: &str) -> String {
    name.trim().to_lowercase()
}

fn parse(id: GameId, text: &str) -> Result<Game> {
    pgn::parse(text).map_err(|error| Error::UnreadableGame(id.0, error.to_string()))
}

impl Reader<'_> {
    pub fn game(&self, id: GameId) -> Result<Option<Game>> {
        let text =
            self.optional("SELECT pgn FROM games WHERE id = ?", [id], |row| row.get::<_, String>(0))?;
        text.map(|text| parse(id, &text)).transpose()
    }

    pub fn game_summary(&self, id: GameId) -> Result<Option<GameSummary>> {
        self.optional(
            &format!("SELECT {} FROM games WHERE id = ?", GameSummary::COLUMNS),
            [id],
            GameSummary::from_row,
        )
    }

    /// Each game's PGN, in the order in which they arrived.
    pub fn each_pgn<E: From<Error>>(
        &self,
        collection: Option<CollectionId>,
        take: impl FnMut(String) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let sql = "SELECT pgn FROM games
                   WHERE ?1 IS NULL OR id IN (SELECT game FROM collection_games WHERE collection = ?1) ORDER BY id";
        self.each(sql, [collection], |row| row.get(0), take)
    }
}

impl Writer<'_> {
    pub fn store_game(&self, game: Game) -> Result<Stored> {
        let text = pgn::write(&game);
        let lookalikes = self.all(
            // Two addresses are two games, however many times the same players repeat the same moves.
            "SELECT id, pgn FROM games WHERE address = ?1 OR (fingerprint = ?2 AND address IS NULL)
             UNION SELECT id, pgn FROM games WHERE ?1 IS NULL AND fingerprint = ?2 ORDER BY id",
            (game.address(), game.fingerprint()),
            |row| Ok((row.get::<_, GameId>(0)?, row.get::<_, String>(1)?)),
        )?;
        if let Some((id, _)) = lookalikes.iter().find(|(_, stored)| *stored == text) {
            return Ok(Stored::Duplicate(*id));
        }
        for (id, stored) in lookalikes {
            let mut stored = parse(id, &stored)?;
            if stored.is_same_as(&game) {
                let plies = stored.main_line.len();
                if stored.absorb(game) {
                    self.put_game(Some(id), &stored, &pgn::write(&stored))?;
                }
                if stored.main_line.len() != plies {
                    self.run("DELETE FROM mined WHERE game = ?", [id])?;
                }
                return Ok(Stored::Duplicate(id));
            }
        }
        self.put_game(None, &game, &text).map(Stored::Added)
    }

    fn put_game(&self, id: Option<GameId>, game: &Game, text: &str) -> Result<GameId> {
        const COLUMNS: &str =
            "address, fingerprint, white, black, white_key, black_key, white_rating, black_rating,
                               result, played_at, speed, rated, eco, opening, plies, pgn";
        const VALUES: &str = ":address, :fingerprint, :white, :black, :white_key, :black_key, :white_rating,
                              :black_rating, :result, :played_at, :speed, :rated, :eco, :opening, :plies, :pgn";
        let (tags, opening) = (&game.tags, Opening::of(game));
        let values = named_params! {
            ":id": id,
            ":address": game.address(),
            ":fingerprint": game.fingerprint(),
            ":white": tags.player(Color::White),
            ":black": tags.player(Color::Black),
            ":white_key": tags.player(Color::White).map(name_key),
            ":black_key": tags.player(Color::Black).map(name_key),
            ":white_rating": tags.rating(Color::White),
            ":black_rating": tags.rating(Color::Black),
            ":result": tags.outcome().as_str(),
            ":played_at": tags.played_at().map(|at| at.as_second()),
            ":speed": tags.speed().map(Word),
            ":rated": tags.rated(),
            ":eco": opening.map(|opening| opening.eco),
            ":opening": opening.map(|opening| opening.name),
            ":plies": game.main_line.len() as u32,
            ":pgn": text,
        };
        match id {
            Some(id) => self
                .run(&format!("UPDATE games SET ({COLUMNS}) = ({VALUES}) WHERE id = :id"), values)
                .map(|_| id),
            None => self
                .insert(&format!("INSERT INTO games (id, {COLUMNS}) VALUES (:id, {VALUES})"), values)
                .map(GameId),
        }
    }
}
