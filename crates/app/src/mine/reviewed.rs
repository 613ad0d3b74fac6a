//! Storing what a review found, as if mining had found it.

use hindsight_chess::Game;
use hindsight_engine::EngineSpec;
use hindsight_library::{DeckId, GameId, Reader, Selected};
use hindsight_mining::{Criteria, Effort, Mined, Rule};
use hindsight_review::Findings;
use shakmaty::{ByColor, Color};

use super::{
    Recipe, Target, default_deck_name,
    save::{Destination, timeline},
    target_deck,
};
use crate::{App, Error, Result};

impl App {
    /// The mistakes are those of `side`, and go to the user's own deck. That happens once, so that a deck which
    /// is deleted does not come back with each look at the review.
    pub(crate) fn save_reviewed(
        &self,
        id: GameId,
        game: &Game,
        side: Option<Color>,
        mined: Mined,
        engine: &EngineSpec,
    ) -> Result<()> {
        if mined.mistakes.is_empty() {
            let Some(side) = side else { return Ok(()) };
            let timeline = timeline(game, side, &mined.scores, Vec::new());
            return Ok(self.library.write(|db| match db.complete_timeline(id, side.into())? {
                None => db.put_timeline(id, side.into(), &timeline, true),
                Some(_) => Ok(()),
            })?);
        }
        let criteria = Criteria { rules: vec![Rule::TACTICS], effort: Effort::Nodes(Findings::EFFORT) };
        let selected = Selected { game: id, sides: ByColor::new_with(|one| Some(one) == side) };
        let is_saved = self.library.read(|db| {
            let reviews = db.passes::<Criteria>()?.into_iter().filter(|(_, known)| *known == criteria);
            let reviews = Vec::from_iter(reviews.map(|(pass, _)| pass));
            Ok::<_, Error>(db.unmined(&[selected], &reviews)?.is_empty())
        })?;
        if !is_saved {
            let deck = self.library.write(|db| target_deck(db, Target::Default, &Recipe::default()))?;
            self.save_mined(
                selected,
                game,
                mined,
                &Destination { job: None, deck, criteria: &criteria, engine },
            )?;
        }
        Ok(())
    }
}

/// The deck that takes the user's own mistakes, if there is one yet.
pub(crate) fn own_deck(db: &Reader<'_>) -> Result<Option<DeckId>> {
    Ok(db.deck_named(&default_deck_name(db, &Recipe::default())?)?)
}
