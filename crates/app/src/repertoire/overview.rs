//! The list of repertoires, and what one's own page shows.

use hindsight_chess::Colour;
use hindsight_library::{CardFilter, DeckId, Reader, RepertoireRow};
use hindsight_training::repertoire::{EdgeId, RepertoireId};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    check::{Checked, Refutation},
    named_line::NamedLine,
    parts::{Part, parts},
    store::{Opened, live_repertoire},
};
use crate::{App, Result, decks::Counts, mine::Recipe};

const MOST_LISTED: usize = 100;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RepertoireSummary {
    pub id: RepertoireId,
    pub name: String,
    pub colour: Colour,
    /// Both sides', with transpositions merged.
    pub moves: usize,
    /// Without the paused cards.
    pub counts: Counts,
    pub can_undo: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RepertoireOverview {
    #[serde(flatten)]
    pub summary: RepertoireSummary,
    /// The address of the Lichess study that it came from.
    pub study: Option<String>,
    /// Where its misses gather, once there has been one.
    pub deck: Option<DeckId>,
    /// Its chapters; or, if it has only one, the branches of its first fork.
    pub parts: Vec<Part>,
    /// Each ends with a paused move. At most 100.
    pub paused: Vec<NamedLine>,
    /// The first 100.
    pub refuted: Vec<RefutedMove>,
    /// How many of the user's moves the engine has yet to check.
    pub unchecked: usize,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RefutedMove {
    /// Ends with the move.
    pub line: NamedLine,
    pub refutation: Refutation,
}

pub(super) fn cards_of(id: RepertoireId) -> CardFilter {
    CardFilter { repertoire: Some(id), ..CardFilter::default() }
}

fn line_with(Opened { moves, .. }: &Opened, edge: EdgeId) -> NamedLine {
    NamedLine::to(moves, moves[edge].from, Some(moves[edge].played))
}

impl App {
    pub fn repertoires(&self) -> Result<Vec<RepertoireSummary>> {
        self.hold_new_games_against_repertoires()?;
        self.library.read(|db| db.repertoires()?.iter().map(|row| self.summarise(db, row)).collect())
    }

    pub fn repertoire(&self, id: RepertoireId) -> Result<RepertoireOverview> {
        self.hold_new_games_against_repertoires()?;
        self.library.read(|db| {
            let row = live_repertoire(db, id)?;
            let opened = self.open_row(db, &row)?;
            let Checked { mut refuted, unchecked } = Checked::of(db, &opened)?;
            let refuted = opened.moves.edges().filter_map(|edge| {
                refuted
                    .remove(&edge)
                    .map(|refutation| RefutedMove { line: line_with(&opened, edge), refutation })
            });
            let paused = opened.moves.edges().filter(|&edge| opened.moves[edge].notes.is_paused);
            let deck = row.deck.map(|deck| db.deck::<Recipe>(deck)).transpose()?.flatten();
            Ok(RepertoireOverview {
                summary: self.summarise(db, &row)?,
                study: row.study,
                deck: deck.filter(|deck| !deck.deleted).map(|deck| deck.id),
                parts: parts(db, &opened, self.clock.today())?,
                paused: paused.take(MOST_LISTED).map(|edge| line_with(&opened, edge)).collect(),
                refuted: refuted.take(MOST_LISTED).collect(),
                unchecked: unchecked.len(),
            })
        })
    }

    pub(super) fn summarise(&self, db: &Reader<'_>, row: &RepertoireRow) -> Result<RepertoireSummary> {
        let moves = &self.open_row(db, row)?.moves;
        Ok(RepertoireSummary {
            id: row.id,
            name: row.name.clone(),
            colour: moves.colour(),
            moves: moves.edges().len(),
            counts: Counts::of(db, &cards_of(row.id), self.clock.today())?,
            can_undo: row.previous.is_some(),
        })
    }
}
