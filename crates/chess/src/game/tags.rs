//! A game's tags, and the facts that can be read from them.

use std::borrow::Cow;

use compact_str::CompactString;
use jiff::{
    Timestamp,
    civil::{Date, Time},
    tz::Offset,
};
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Outcome};
use utoipa::ToSchema;

use super::Day;

const USUAL_TAGS: usize = 16;

/// Names and values in the order written. Names are matched without regard to case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(CompactString, CompactString)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Tags {
    pub const INHERITED_PLIES: &str = "InheritedPlies";

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(known, _)| known.len() == name.len() && known.eq_ignore_ascii_case(name))
            .map(|(_, value)| &**value)
    }

    /// The value, unless it is one of PGN's ways to say "unknown".
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !Self::is_unknown(value))
    }

    pub(crate) fn is_unknown(value: &str) -> bool {
        value.bytes().all(|byte| matches!(byte, b'?' | b'.' | b'-' | b'*' | b' '))
    }

    /// A name as PGN can hold it.
    pub(crate) fn plain_name(name: &str) -> Cow<'_, str> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        if name.bytes().map(char::from).all(is_plain) {
            name.into()
        } else {
            name.replace(|c| !is_plain(c), "_").into()
        }
    }

    /// Adds a tag whose name is not yet here.
    pub(crate) fn push(&mut self, name: &str, value: &str) {
        if self.0.is_empty() {
            self.0.reserve(USUAL_TAGS);
        }
        self.0.push((name.into(), value.into()));
    }

    /// Keeps a second value for a name as `Name_2`, and so on, unless it is here already.
    pub(crate) fn keep_beside(&mut self, name: &str, value: &str) {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        for name in std::iter::once(name.to_owned()).chain(numbered) {
            match self.get(&name) {
                Some(known) if known.trim() == value => return,
                Some(_) => {}
                None => return self.push(&name, value),
            }
        }
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into().into(),
            None => self.push(name, &value.into()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn player(&self, side: Color) -> Option<&str> {
        self.known(side.fold_wb("White", "Black"))
    }

    pub fn rating(&self, side: Color) -> Option<u16> {
        self.known(side.fold_wb("WhiteElo", "BlackElo"))?.parse().ok().filter(|&rating| rating > 0)
    }

    pub(super) fn is_on_chess_com(&self) -> bool {
        self.known("Site").is_some_and(|site| site.eq_ignore_ascii_case("chess.com"))
    }

    /// How many of the first moves come from an earlier game, whose end was taken back.
    pub fn inherited_plies(&self) -> Option<usize> {
        self.get(Self::INHERITED_PLIES)?.parse().ok()
    }

    pub fn outcome(&self) -> Outcome {
        self.known("Result").and_then(|result| result.parse().ok()).unwrap_or(Outcome::Unknown)
    }

    /// Whether a clock ran out, as either site says it. None without a `Termination` tag.
    pub fn ended_on_time(&self) -> Option<bool> {
        self.get("Termination").map(|ending| ending == "Time forfeit" || ending.ends_with(" on time"))
    }

    /// When the game began. A missing month, day or time counts as the earliest.
    pub fn played_at(&self) -> Option<Timestamp> {
        let Day { year, month, day } = Day::parse(self.known("UTCDate").or(self.known("Date"))?)?;
        let date = Date::new(year, month.unwrap_or(1), day.unwrap_or(1)).ok()?;
        let time = self.known("UTCTime").or(self.known("Time")).and_then(|time| time.parse().ok());
        Offset::UTC.to_timestamp(date.to_datetime(time.unwrap_or(Time::MIN))).ok()
    }

    /// "1858" or "1858-11", for a game whose day is not known.
    pub fn vague_date(&self) -> Option<String> {
        match Day::parse(self.known("UTCDate").or(self.known("Date"))?)? {
            Day { year, month: None, .. } => Some(year.to_string()),
            Day { year, month: Some(month), day: None } => Some(format!("{year}-{month:02}")),
            _ => None,
        }
    }

    /// By the expected length of the game, as Lichess reckons it: the base time and forty increments.
    /// Chess.com draws its own lines, and its players go by those.
    pub fn speed(&self) -> Option<Speed> {
        let control = self.get("TimeControl")?.trim();
        let by_post =
            || self.known("Event").is_some_and(|event| event.to_lowercase().contains("correspondence"));
        if control.contains("day") || control.starts_with("1/") || (control == "-" && by_post()) {
            return Some(Speed::Correspondence);
        }
        let seconds = self.time_control().map(|(base, increment)| base + 40.0 * increment)?;
        let (rapid, classical) =
            if self.is_on_chess_com() { (600.0, f32::INFINITY) } else { (480.0, 1500.0) };
        Some(match seconds {
            ..180.0 => Speed::Bullet,
            _ if seconds < rapid => Speed::Blitz,
            _ if seconds < classical => Speed::Rapid,
            _ => Speed::Classical,
        })
    }

    /// Unknown for most files: only Lichess says it in PGN.
    pub fn rated(&self) -> Option<bool> {
        if let Some(rated) = self.known("Rated") {
            return Some(["yes", "true", "1"].iter().any(|word| rated.eq_ignore_ascii_case(word)));
        }
        match self.known("Event")?.split(' ').next()?.to_lowercase().as_str() {
            "rated" => Some(true),
            "casual" => Some(false),
            _ => None,
        }
    }
}

impl<N: AsRef<str>, V: Into<String>> FromIterator<(N, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        let mut tags = Self::default();
        for (name, value) in pairs {
            tags.set(name.as_ref(), value);
        }
        tags
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_give_their_speed() {
        for (site, control, speed) in [
            ("?", "60+0", Some(Speed::Bullet)),
            ("?", "120+2", Some(Speed::Blitz)),
            ("?", "300+5", Some(Speed::Rapid)),
            ("Chess.com", "300+5", Some(Speed::Blitz)),
            ("Chess.com", "1800", Some(Speed::Rapid)),
            ("?", "40/7200:3600", Some(Speed::Classical)),
            ("Chess.com", "1/259200", Some(Speed::Correspondence)),
            ("?", "3 days per move", Some(Speed::Correspondence)),
            ("?", "?", None),
        ] {
            assert_eq!(
                Tags::from_iter([("Site", site), ("TimeControl", control)]).speed(),
                speed,
                "{control}"
            );
        }
    }

    #[test]
    fn a_partial_date_still_sorts() {
        let at = |tags: &[(&str, &str)]| {
            Tags::from_iter(tags.iter().copied()).played_at().map(|at| at.to_string())
        };
        assert_eq!(at(&[("Date", "1994.??.??")]).unwrap(), "1994-01-01T00:00:00Z");
        assert_eq!(
            at(&[("UTCDate", "2021.11.06"), ("UTCTime", "18:31:29")]).unwrap(),
            "2021-11-06T18:31:29Z"
        );
        assert_eq!(at(&[("Date", "????.??.??")]), None);
    }
}
