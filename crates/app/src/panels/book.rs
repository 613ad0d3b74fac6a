//! The opening's name, and what the user's book plays.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use hindsight_chess::{book::Book, opening::Opening, san, uci};
use serde::Serialize;
use utoipa::ToSchema;

use super::Place;
use crate::{App, Result, engines::open_book, locked};

/// A book is read again after this long, in case its file has changed.
const FRESH_FOR: Duration = Duration::from_secs(60);
/// A line is named by what it passed through in its first moves.
const NAMED_PLIES: usize = 40;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BookPage {
    /// The code and name of the last named position on the way here.
    #[schema(example = "C02 French Defense: Advance Variation")]
    pub opening: Option<String>,
    /// Heaviest first; null when Settings has no book.
    pub moves: Option<Vec<BookChoice>>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BookChoice {
    pub uci: String,
    pub san: String,
    pub weight: u16,
    /// Of the position's total weight, from 0 to 1.
    pub share: f32,
}

/// The book that was used last, so that stepping through a game does not read it for every move.
#[derive(Default)]
pub(crate) struct OpenBook(Mutex<Option<(String, Instant, Arc<Book>)>>);

impl OpenBook {
    pub fn at(&self, path: &str) -> Result<Option<Arc<Book>>> {
        let mut kept = locked(&self.0);
        if !kept.as_ref().is_some_and(|(known, since, _)| known == path && since.elapsed() < FRESH_FOR) {
            *kept = open_book(path)?.map(|book| (path.to_owned(), Instant::now(), book));
        }
        Ok(kept.as_ref().map(|(.., book)| book.clone()))
    }
}

impl App {
    pub fn book_page(&self, place: &Place) -> Result<BookPage> {
        let route = place.route()?;
        let early = route.steps.iter().take(NAMED_PLIES).map(|(position, _)| position);
        let opening = early.chain([&route.end]).rev().find_map(Opening::at);
        let moves = self.book.at(&self.settings()?.book)?.map(|book| {
            let moves = book.moves(&route.end);
            let total: f32 = moves.iter().map(|known| f32::from(known.weight)).sum();
            Vec::from_iter(moves.iter().map(|known| BookChoice {
                uci: uci(known.played).to_string(),
                san: san(&route.end, known.played),
                weight: known.weight,
                share: f32::from(known.weight) / total,
            }))
        });
        Ok(BookPage { opening: opening.map(|Opening { eco, name }| format!("{eco} {name}")), moves })
    }
}
