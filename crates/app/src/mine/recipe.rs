//! The wizard's choices: which games to mine, and what counts as a mistake.

use hindsight_chess::{Colour, game::Speed};
use hindsight_library::{CollectionId, GameFilter, GameId, Reader};
use hindsight_mining::{Criteria, Effort, Rule};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Error, Result,
    error::within,
    games::search::{eco, period},
    me,
};

/// With this many slower games there is no need for bullet, whose mistakes are mostly haste.
const ENOUGH_SLOWER_GAMES: u32 = 100;

pub const ALL_SPEEDS: [Speed; 5] =
    [Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical, Speed::Correspondence];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Recipe {
    #[schema(required)]
    pub players: Players,
    /// Both when null.
    pub colour: Option<Colour>,
    /// When null: every speed, but bullet only if there are few slower games.
    pub speeds: Option<Vec<Speed>>,
    /// How many of the newest games; all when null.
    pub last: Option<u32>,
    #[schema(required)]
    pub focus: Focus,
    #[schema(required)]
    pub preset: Preset,
    #[schema(value_type = Option<String>, format = Date)]
    pub from: Option<Date>,
    #[schema(value_type = Option<String>, format = Date)]
    pub to: Option<Date>,
    #[schema(required)]
    pub rated_only: bool,
    pub collection: Option<CollectionId>,
    /// Only the games of this ECO code.
    pub eco: Option<String>,
    /// Only these games.
    pub games: Option<Vec<GameId>>,
    /// Only this many of each game's first moves.
    pub moves: Option<u32>,
    /// The loss of win chance that makes a mistake, instead of the focus's.
    pub threshold: Option<f32>,
    /// Engine nodes a position, instead of the preset.
    pub nodes: Option<u64>,
    #[schema(required)]
    pub book: BookUse,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            players: Players::Me,
            colour: None,
            speeds: None,
            last: Some(500),
            focus: Focus::Tactics,
            preset: Preset::Balanced,
            from: None,
            to: None,
            rated_only: false,
            collection: None,
            eco: None,
            games: None,
            moves: None,
            threshold: None,
            nodes: None,
            book: BookUse::Openings,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Players {
    Me,
    Everyone,
    Named(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Focus {
    Tactics,
    Openings,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Quick,
    Balanced,
    Thorough,
}

/// When a book move (one to a named opening position, or in the user's Polyglot book) is never a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum BookUse {
    /// For the openings focus. A blunder is a blunder, even if it has a name.
    Openings,
    Always,
    Never,
}

impl From<Preset> for Effort {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Quick => Self::Quick,
            Preset::Balanced => Self::Balanced,
            Preset::Thorough => Self::Thorough,
        }
    }
}

impl Recipe {
    pub(super) fn check(&self) -> Result<()> {
        self.last.map_or(Ok(()), |last| within("The number of games", last, 1, u32::MAX))?;
        self.moves.map_or(Ok(()), |moves| within("Moves to analyse", moves, 1, 1000))?;
        self.threshold.map_or(Ok(()), |threshold| within("The threshold", threshold, 0.05, 0.9))?;
        self.nodes.map_or(Ok(()), |nodes| within("The engine budget", nodes, 1000, 100_000_000))?;
        self.eco.as_deref().map(eco).transpose()?;
        match self.from.zip(self.to) {
            Some((from, to)) if from > to => {
                Err(Error::Invalid(format!("The first date, {from}, is after the last, {to}.")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn criteria(&self) -> Criteria {
        let chosen = |usual: Rule| Rule {
            last_move: self.moves.or(usual.last_move),
            threshold: self.threshold.unwrap_or(usual.threshold),
            ..usual
        };
        let tactics = Rule { spare_book: self.book == BookUse::Always, ..Rule::TACTICS };
        let openings = Rule { spare_book: self.book != BookUse::Never, ..Rule::OPENINGS };
        let rules = match self.focus {
            Focus::Tactics => vec![chosen(tactics)],
            Focus::Openings => vec![chosen(openings)],
            Focus::Both => {
                let last_move = chosen(openings).last_move.min(openings.last_move);
                vec![chosen(tactics), Rule { last_move, ..openings }]
            }
        };
        Criteria { rules, effort: self.nodes.map_or(self.preset.into(), Effort::Nodes) }
    }

    pub(super) fn filter(&self, db: &Reader<'_>) -> Result<GameFilter> {
        let (from, until) = period(self.from, self.to);
        let mut filter = GameFilter {
            players: match &self.players {
                Players::Me => Some(me::names(db)?),
                Players::Everyone => None,
                Players::Named(names) => Some(names.clone()),
            },
            colour: self.colour,
            speeds: self.speeds.clone(),
            from,
            until,
            rated_only: self.rated_only,
            collection: self.collection,
            eco: self.eco.as_deref().map(eco).transpose()?,
            games: self.games.clone(),
            ..GameFilter::default()
        };
        if filter.speeds.is_none() {
            filter.speeds = Some(ALL_SPEEDS[1..].to_vec());
            if db.count_games(&filter)? < ENOUGH_SLOWER_GAMES {
                filter.speeds = Some(ALL_SPEEDS.to_vec());
            }
        }
        Ok(filter)
    }
}
