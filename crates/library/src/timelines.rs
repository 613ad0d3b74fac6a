//! How each mined game went for each side that was mined.

use hindsight_chess::Colour;
use hindsight_insights::Timeline;

use crate::{
    GameId, Reader, Result, Writer,
    column::{Columns, Json, Word},
};

impl Reader<'_> {
    /// None also if only part of the game, or only the worst mistakes, were looked for.
    pub fn complete_timeline(&self, game: GameId, colour: Colour) -> Result<Option<Timeline>> {
        let sql = "SELECT timeline FROM timelines WHERE game = ? AND colour = ? AND complete";
        self.optional(sql, (game, Word(colour)), |row| row.json(0))
    }
}

impl Writer<'_> {
    /// Replaces an earlier one, unless only that is complete.
    pub fn put_timeline(
        &self,
        game: GameId,
        colour: Colour,
        timeline: &Timeline,
        complete: bool,
    ) -> Result<()> {
        self.run(
            "INSERT INTO timelines (game, colour, complete, timeline) SELECT id, ?2, ?3, ?4 FROM games WHERE id = ?1
             ON CONFLICT DO UPDATE SET (complete, timeline) = (?3, ?4) WHERE ?3 >= complete",
            (game, Word(colour), complete, Json(timeline)),
        )?;
        Ok(())
    }
}
