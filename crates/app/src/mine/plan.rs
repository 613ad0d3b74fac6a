//! What a recipe leaves to be done.

use hindsight_library::{DeckId, PassId, Reader, Selected};
use hindsight_mining::Criteria;
use hindsight_training::CardId;
use shakmaty::Color;

use super::Recipe;
use crate::{App, Result};

pub(super) struct Plan {
    /// Newest first.
    pub selected: Vec<Selected>,
    pub unmined: Vec<Selected>,
}

impl Plan {
    pub fn of(recipe: &Recipe, db: &Reader<'_>) -> Result<Self> {
        let selected = db.select_games(&recipe.filter(db)?, recipe.last)?;
        let unmined = db.unmined(&selected, &covering_passes(db, &recipe.criteria())?)?;
        Ok(Self { selected, unmined })
    }
}

/// The passes after which a game need not be mined for these criteria.
pub(super) fn covering_passes(db: &Reader<'_>, wanted: &Criteria) -> Result<Vec<PassId>> {
    let passes = db.passes::<Criteria>()?.into_iter();
    Ok(passes.filter(|(_, criteria)| criteria.covers(wanted)).map(|(pass, _)| pass).collect())
}

fn missing_cards(
    db: &Reader<'_>,
    deck: DeckId,
    games: &[Selected],
    criteria: &Criteria,
) -> Result<Vec<CardId>> {
    let mut missing = Vec::new();
    for selected in games {
        for mistake in db.mistakes_in(selected.game)? {
            if selected.sides[Color::from(mistake.colour)]
                && criteria.admits(mistake.move_number, mistake.loss, mistake.in_book)
                && !db.deck_has(deck, mistake.card)?
            {
                missing.push(mistake.card);
            }
        }
    }
    Ok(missing)
}

impl App {
    /// Puts in the deck the mistakes already found in these games, whichever deck they were mined for.
    pub(super) fn gather_mistakes(
        &self,
        deck: DeckId,
        games: &[Selected],
        criteria: &Criteria,
    ) -> Result<()> {
        const GAMES_A_TRANSACTION: usize = 100;
        for games in games.chunks(GAMES_A_TRANSACTION) {
            // Outside the gate, so that a drill has its turn between two writes.
            let missing = self.library.read(|db| missing_cards(db, deck, games, criteria))?;
            if !missing.is_empty() {
                self.library.write(|db| missing.iter().try_for_each(|&card| db.add_to_deck(deck, card)))?;
            }
        }
        Ok(())
    }
}
