//! The list of repertoires, and what one's own page shows.

use hindsight_chess::Colour;
use hindsight_library::{CardFilter, DeckId, Reader, RepertoireRow, Standing};
use hindsight_training::repertoire::{EdgeId, RepertoireId, prose};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    check::{Checked, Refutation},
    named_line::NamedLine,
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
    pub chapters: Vec<ChapterSummary>,
    /// Each ends with a paused move. At most 100.
    pub paused: Vec<NamedLine>,
    /// The first 100.
    pub refuted: Vec<RefutedMove>,
    /// How many of the user's moves the engine has yet to check.
    pub unchecked: usize,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ChapterSummary {
    pub name: String,
    pub comment: String,
    /// Up to the first move that no earlier chapter has; null if there is none.
    pub line: Option<NamedLine>,
    pub cards: u32,
    pub due: u32,
    pub new: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RefutedMove {
    /// Ends with the move.
    pub line: NamedLine,
    pub refutation: Refutation,
}

fn cards_of(id: RepertoireId) -> CardFilter {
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
                chapters: self.chapters(db, &opened)?,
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

    fn chapters(&self, db: &Reader<'_>, opened: &Opened) -> Result<Vec<ChapterSummary>> {
        let (moves, today) = (&opened.moves, self.clock.today());
        let mut chapters = Vec::from_iter(moves.chapters().iter().map(|chapter| ChapterSummary {
            name: chapter.name.clone(),
            comment: prose(&chapter.comment),
            line: None,
            cards: 0,
            due: 0,
            new: 0,
        }));
        for edge in moves.edges() {
            if let Some(chapter) = moves[edge].notes.chapter.and_then(|chapter| chapters.get_mut(chapter)) {
                chapter.line.get_or_insert_with(|| line_with(opened, edge));
            }
        }
        for (card, standing) in db.cards(&cards_of(opened.id))? {
            let main = opened.node_of(card.id).and_then(|node| moves.answers(node).first().copied());
            if let Some(chapter) = main.and_then(|main| chapters.get_mut(moves[main].notes.chapter?)) {
                chapter.cards += 1;
                chapter.due += u32::from(standing == Standing::Active && card.progress.is_due(today));
                chapter.new += u32::from(standing == Standing::Active && card.progress.is_new());
            }
        }
        Ok(chapters)
    }
}
