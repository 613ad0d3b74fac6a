//! Lichess's opening explorer, which answers only to a token.

use std::sync::{Mutex, PoisonError};

use hindsight_chess::game::Speed;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Config, Error, Site, Token,
    client::{Client, Request},
};

/// Where each of the groups that Lichess sorts its players' games into begins.
const RATING_GROUPS: [u16; 9] = [0, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2500];
const MOST_MOVES: u32 = 30;
/// It has no earlier games, and refuses to be asked for any.
const FIRST_YEAR: i16 = 1952;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Database {
    /// Games over the board between strong players. It has no speeds or ratings to choose from.
    Masters,
    /// Games played on Lichess.
    Players,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub database: Database,
    /// A FEN without its counters.
    pub position: String,
    pub speeds: Option<Vec<Speed>>,
    pub from: Option<Date>,
    pub to: Option<Date>,
    pub min_rating: Option<u16>,
    pub max_rating: Option<u16>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    #[serde(flatten)]
    pub results: Results,
    pub moves: Vec<Choice>,
    #[serde(default)]
    pub top_games: Vec<Example>,
    #[serde(default)]
    pub recent_games: Vec<Example>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Results {
    pub white: u64,
    pub draws: u64,
    pub black: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    /// Castling may be king takes rook.
    pub uci: String,
    #[serde(flatten)]
    pub results: Results,
    pub average_rating: Option<u16>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    pub id: String,
    pub white: Player,
    pub black: Player,
    pub winner: Option<hindsight_chess::Colour>,
    pub year: Option<i16>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub rating: Option<u16>,
}

pub(crate) struct Explorer {
    client: Client,
    /// Asking again with it would only be refused again.
    refused: Mutex<Option<String>>,
}

impl Question {
    /// The same for all questions that have the same answer.
    pub fn path(&self) -> String {
        let is_masters = self.database == Database::Masters;
        let period = |date: Date| date.strftime(if is_masters { "%Y" } else { "%Y-%m" }).to_string();
        let fields = [
            ("since", self.from.filter(|from| from.year() >= FIRST_YEAR).map(period)),
            ("until", self.to.map(period)),
            ("speeds", self.speeds.as_deref().filter(|_| !is_masters).map(speeds)),
            ("ratings", self.min_rating.or(self.max_rating).filter(|_| !is_masters).map(|_| self.ratings())),
        ];
        let given = fields.into_iter().filter_map(|(name, value)| Some(format!("&{name}={}", value?)));
        let (database, fen) =
            (if is_masters { "masters" } else { "lichess" }, self.position.replace(' ', "%20"));
        format!("/{database}?fen={fen}%200%201&moves={MOST_MOVES}{}", String::from_iter(given))
    }

    /// The groups that the range touches. One that only begins where it ends is not among them.
    fn ratings(&self) -> String {
        let (least, most) = (self.min_rating.unwrap_or(0), self.max_rating.unwrap_or(u16::MAX));
        let first = RATING_GROUPS.partition_point(|&start| start <= least) - 1;
        let end = RATING_GROUPS.partition_point(|&start| start < most).max(first + 1);
        Vec::from_iter(RATING_GROUPS[first..end].iter().map(u16::to_string)).join(",")
    }
}

fn speeds(speeds: &[Speed]) -> String {
    let word = |speed: &Speed| match speed {
        Speed::Bullet => "ultraBullet,bullet",
        Speed::Blitz => "blitz",
        Speed::Rapid => "rapid",
        Speed::Classical => "classical",
        Speed::Correspondence => "correspondence",
    };
    Vec::from_iter(speeds.iter().map(word)).join(",")
}

impl Explorer {
    pub fn new(config: &Config) -> Self {
        Self { client: Client::new(Site::Lichess, &config.explorer_url, config), refused: Mutex::default() }
    }

    pub fn ask(&self, question: &Question, token: &Token) -> Result<Answer, Error> {
        if question.to.is_some_and(|to| to.year() < FIRST_YEAR) {
            return Ok(Answer::default());
        }
        let mut refused = self.refused.lock().unwrap_or_else(PoisonError::into_inner);
        if refused.as_deref() == Some(token.reveal()) {
            return Err(Error::TokenRefused);
        }
        let reply =
            self.client.get(Request { path: question.path(), token: Some(token), ..Request::default() });
        match reply.and_then(|reply| reply.json()) {
            Err(Error::TokenRefused) => {
                *refused = Some(token.reveal().to_owned());
                Err(Error::TokenRefused)
            }
            Err(Error::Refused { .. } | Error::Interrupted(_)) => Err(Error::ExplorerDown),
            answer => answer,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_database_is_asked_in_its_own_terms() {
        let mut question = Question {
            database: Database::Players,
            position: "8/8 w - -".to_owned(),
            speeds: Some(vec![Speed::Bullet, Speed::Rapid]),
            from: Some(jiff::civil::date(2020, 3, 9)),
            to: None,
            min_rating: Some(1500),
            max_rating: Some(2000),
        };
        let position = "fen=8/8%20w%20-%20-%200%201&moves=30";
        let filters = "since=2020-03&speeds=ultraBullet,bullet,rapid&ratings=1400,1600,1800";
        assert_eq!(question.path(), format!("/lichess?{position}&{filters}"));
        question.database = Database::Masters;
        assert_eq!(question.path(), format!("/masters?{position}&since=2020"));
        question.from = Some(jiff::civil::date(1900, 1, 1));
        assert_eq!(question.path(), format!("/masters?{position}"));
    }
}
