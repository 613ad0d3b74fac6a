//! The user's mined games.

use std::{cmp::Reverse, collections::HashMap};

use hindsight_chess::{Colour, game::Speed};
use hindsight_insights::{Played, family};
use hindsight_library::{GameFilter, Reader};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{Result, error::within, me};

/// Which of the user's mined games are meant. Nothing given means all.
#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Scope {
    #[param(inline)]
    pub speed: Option<Speed>,
    /// Passes over this many of the newest.
    pub skip: Option<u32>,
    /// Takes the newest this many of the rest.
    pub last: Option<u32>,
}

pub(super) fn my_games(db: &Reader<'_>) -> Result<GameFilter> {
    Ok(GameFilter { players: Some(me::names(db)?), ..GameFilter::default() })
}

impl Scope {
    /// Newest first, and the undated last.
    pub(super) fn games(self, db: &Reader<'_>) -> Result<Vec<Played>> {
        let (skip, last) = (self.skip.unwrap_or(0) as usize, self.last.unwrap_or(u32::MAX));
        within("The number of games", last, 1, u32::MAX)?;
        let speeds = self.speed.map(|speed| vec![speed]);
        let mut found = Vec::new();
        db.survey_games(&GameFilter { speeds, known_speed_only: true, ..my_games(db)? }, |id, game| {
            let colour = if game.sides.white { Colour::White } else { Colour::Black };
            found.push((game.played_at(), id, colour, game.speed(), game.outcome(), game.opening()));
        })?;
        found.sort_unstable_by_key(|&(played_at, id, ..)| Reverse((played_at, id.0)));

        let (mut games, mut families) = (Vec::new(), HashMap::new());
        for (played_at, id, colour, speed, outcome, opening) in found {
            if games.len() >= skip.saturating_add(last as usize) {
                break;
            }
            let Some(timeline) = db.complete_timeline(id, colour)? else { continue };
            if timeline.is_set_up || timeline.own_plies().next().is_none() {
                continue;
            }
            let name = match families.get(&opening) {
                Some(name) => Option::clone(name),
                None => db.opening_name(opening)?.map(|name| family(&name).to_owned()),
            };
            families.entry(opening).or_insert_with(|| name.clone());
            let mut game = Played::new(colour, speed, outcome, timeline);
            (game.id, game.played_at, game.opening) = (id.0, played_at, name);
            games.push(game);
        }
        Ok(games.split_off(skip.min(games.len())))
    }
}
