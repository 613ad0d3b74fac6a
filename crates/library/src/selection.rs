//! Choosing among the games, newest first.

use std::collections::HashSet;

use hindsight_chess::{Colour, game::Speed};
use rusqlite::{Row, ToSql, named_params};
use shakmaty::ByColor;

use crate::{
    CollectionId, GameId, GameSummary, PassId, Reader, Result,
    column::{Columns, Json},
    games::name_key,
};

#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    /// Everyone when none.
    pub players: Option<Vec<String>>,
    /// The side that those players had.
    pub colour: Option<Colour>,
    /// Every speed when none. A game whose speed is unknown always passes.
    pub speeds: Option<Vec<Speed>>,
    /// Unix seconds, inclusive.
    pub from: Option<i64>,
    /// Unix seconds, exclusive.
    pub until: Option<i64>,
    /// Leaves out the games known to be casual.
    pub rated_only: bool,
    pub collection: Option<CollectionId>,
    /// Part of a player's name, or of the opening's name or code.
    pub text: Option<String>,
}

/// A game, and the sides in it that a filter asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selected {
    pub game: GameId,
    pub sides: ByColor<bool>,
}

const AS_WHITE: &str =
    "(:white AND (:players IS NULL OR white_key IN (SELECT value FROM json_each(:players))))";
const AS_BLACK: &str =
    "(:black AND (:players IS NULL OR black_key IN (SELECT value FROM json_each(:players))))";
const CONDITIONS: &str = "
    (:speeds IS NULL OR speed IS NULL OR speed IN (SELECT value FROM json_each(:speeds)))
    AND (:from IS NULL OR played_at >= :from) AND (:until IS NULL OR played_at < :until)
    AND (NOT :rated_only OR rated IS NOT 0)
    AND (:collection IS NULL OR id IN (SELECT game FROM collection_games WHERE collection = :collection))
    AND (:text IS NULL OR instr(concat_ws(char(10), white_key, black_key, lower(eco), lower(opening)), :text))";
const NEWEST_FIRST: &str = "ORDER BY played_at DESC, id DESC";

impl Reader<'_> {
    pub fn count_games(&self, filter: &GameFilter) -> Result<u32> {
        Ok(self.filtered("count(*)", filter, "", &[], |row| row.get(0))?[0])
    }

    pub fn list_games(&self, filter: &GameFilter, offset: u32, limit: u32) -> Result<Vec<GameSummary>> {
        let tail = format!("{NEWEST_FIRST} LIMIT :limit OFFSET :offset");
        let page = named_params! { ":limit": limit, ":offset": offset };
        self.filtered(GameSummary::COLUMNS, filter, &tail, page, GameSummary::from_row)
    }

    /// The `last` newest games that have moves.
    pub fn select_games(&self, filter: &GameFilter, last: Option<u32>) -> Result<Vec<Selected>> {
        let columns = format!("id, {AS_WHITE} IS TRUE, {AS_BLACK} IS TRUE");
        let tail = format!("AND plies > 0 {NEWEST_FIRST} LIMIT coalesce(:last, -1)");
        self.filtered(&columns, filter, &tail, named_params! { ":last": last }, |row| {
            Ok(Selected { game: row.get(0)?, sides: ByColor { white: row.get(1)?, black: row.get(2)? } })
        })
    }

    /// How many games there are of each known speed.
    pub fn count_speeds(&self, filter: &GameFilter) -> Result<Vec<(Speed, u32)>> {
        let tail = "AND speed IS NOT NULL GROUP BY speed";
        self.filtered("speed, count(*)", filter, tail, &[], |row| Ok((row.word(0)?, row.get(1)?)))
    }

    /// Leaves of each game the sides that none of these passes has mined, and leaves out the games with none.
    pub fn unmined(&self, games: &[Selected], passes: &[PassId]) -> Result<Vec<Selected>> {
        let ids = Json(Vec::from_iter(games.iter().map(|selected| selected.game)));
        let mined = self.all(
            "SELECT game, colour FROM mined
             WHERE game IN (SELECT value FROM json_each(?)) AND pass IN (SELECT value FROM json_each(?))",
            (ids, Json(passes)),
            |row| Ok((row.get(0)?, row.word(1)?)),
        )?;
        let mined: HashSet<(GameId, Colour)> = mined.into_iter().collect();
        let left = games.iter().map(|&Selected { game, sides }| Selected {
            game,
            sides: ByColor::new_with(|side| sides[side] && !mined.contains(&(game, side.into()))),
        });
        Ok(left.filter(|selected| selected.sides.white || selected.sides.black).collect())
    }

    fn filtered<T>(
        &self,
        columns: &str,
        filter: &GameFilter,
        tail: &str,
        more: &[(&str, &dyn ToSql)],
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let players = filter
            .players
            .as_ref()
            .map(|names| Json(Vec::from_iter(names.iter().map(|name| name_key(name)))));
        let values = named_params! {
            ":players": players,
            ":white": filter.colour != Some(Colour::Black),
            ":black": filter.colour != Some(Colour::White),
            ":speeds": filter.speeds.as_ref().map(Json),
            ":from": filter.from,
            ":until": filter.until,
            ":rated_only": filter.rated_only,
            ":collection": filter.collection,
            ":text": filter.text.as_deref().map(name_key),
        };
        let sql =
            format!("SELECT {columns} FROM games WHERE ({AS_WHITE} OR {AS_BLACK}) AND {CONDITIONS} {tail}");
        self.all(&sql, [values, more].concat().as_slice(), read)
    }
}
