//! "My level": the one rating that the whole product uses. It goes by how the user plays, since the sites' scales
//! differ by hundreds of points.

use std::sync::Mutex;

use hindsight_human::Evidence;
pub use hindsight_human::RatingEstimate;
use hindsight_library::{GameFilter, Selected};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use utoipa::ToSchema;

use super::HumanSettings;
use crate::{App, Error, GameId, Result, cores, locked, me, on_threads, settings::section};

/// For a user who has neither games nor a choice.
const USUAL_LEVEL: u16 = 1500;
pub const RECENT_GAMES: u32 = 40;
const REMEMBERED: &str = "estimated level";

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Level {
    /// The user's choice in Settings, else the estimate, else 1500.
    pub rating: u16,
    /// From the user's newest games; null when there are none.
    pub estimate: Option<RatingEstimate>,
}

/// An estimate takes about a second, so it stands until a fifth of the games that it would use are new.
#[derive(Serialize, Deserialize)]
struct Remembered {
    names: Vec<String>,
    weights: String,
    games: Vec<GameId>,
    estimate: Option<RatingEstimate>,
}

impl App {
    pub fn my_level(&self) -> Result<u16> {
        let settings: HumanSettings = self.library.read(|db| section(db, "human"))?;
        settings.chosen_level().map_or_else(|| Ok(self.level()?.rating), Ok)
    }

    /// As [`Self::my_level`] last was, for work that must not wait for an estimate.
    pub(crate) fn last_known_level(&self) -> Result<u16> {
        self.library.read(|db| {
            let estimate = section::<Option<Remembered>>(db, REMEMBERED)?.and_then(|old| old.estimate);
            let chosen = section::<HumanSettings>(db, "human")?.chosen_level();
            Ok(chosen.or(estimate.map(|estimate| estimate.rating)).unwrap_or(USUAL_LEVEL))
        })
    }

    pub fn level(&self) -> Result<Level> {
        let (names, settings, remembered) = self.library.read(|db| {
            Ok::<_, Error>((
                me::names(db)?,
                section::<HumanSettings>(db, "human")?,
                section::<Option<Remembered>>(db, REMEMBERED)?,
            ))
        })?;
        let (level, weights) = (settings.chosen_level(), settings.weights);
        let games = self.newest_games(&names, RECENT_GAMES)?;
        let still_stands = |old: &Remembered| {
            let new = games.iter().filter(|selected| !old.games.contains(&selected.game)).count();
            old.names == names && old.weights == weights && new * 5 < games.len()
        };
        let estimate = match remembered.filter(still_stands) {
            Some(old) => old.estimate,
            None if games.is_empty() => None,
            None => {
                let estimate = self.estimate(&games)?;
                let games = games.iter().map(|selected| selected.game).collect();
                self.library.write(|db| {
                    db.set_setting(REMEMBERED, &Remembered { names, weights, games, estimate })
                })?;
                estimate
            }
        };
        Ok(Level {
            rating: level.or(estimate.map(|estimate| estimate.rating)).unwrap_or(USUAL_LEVEL),
            estimate,
        })
    }

    /// The rating at which a player, under any of these names, played their `last` games.
    pub fn estimate_rating(&self, names: &[String], last: u32) -> Result<RatingEstimate> {
        self.estimate(&self.newest_games(names, last)?)?
            .ok_or_else(|| Error::Invalid(format!("The library has no moves by {}.", names.join(" or "))))
    }

    fn newest_games(&self, names: &[String], last: u32) -> Result<Vec<Selected>> {
        let filter = GameFilter { players: Some(names.to_vec()), ..GameFilter::default() };
        Ok(self.library.read(|db| db.select_games(&filter, Some(last)))?)
    }

    fn estimate(&self, games: &[Selected]) -> Result<Option<RatingEstimate>> {
        let model = self.human_model()?;
        let mut found = vec![Evidence::default(); games.len()];
        let queue = Mutex::new(games.iter().zip(&mut found));
        let next = || locked(&queue).next();
        on_threads(cores(), || {
            while let Some((selected, evidence)) = next() {
                let Some(game) = self.library.read(|db| db.game(selected.game))? else { continue };
                for side in Color::ALL.into_iter().filter(|&side| selected.sides[side]) {
                    *evidence = *evidence + model.evidence(&game, side);
                }
            }
            Ok(())
        })?;
        Ok(found.into_iter().fold(Evidence::default(), |sum, evidence| sum + evidence).estimate())
    }
}
