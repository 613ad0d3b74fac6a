//! Which engines can be played, and getting a move out of any opponent.

use std::time::Duration;

use hindsight_chess::play_line;
use hindsight_engine::{EngineSpec, Limit, Stop, describe};
use hindsight_play::{Decision, LiveGame, Mind, Opponent, Refusal, opponent::RATINGS};
use serde::Serialize;
use shakmaty::Move;
use utoipa::ToSchema;

use super::OpponentKind;
use crate::{App, Error, Result, error::within};

const ELO: &str = "UCI_Elo";
const LIMIT_STRENGTH: &str = "UCI_LimitStrength";

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct EngineOffer {
    pub opponent: OpponentKind,
    pub name: String,
    /// Null for an engine that plays at full strength only.
    pub range: Option<EloRange>,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct EloRange {
    pub lowest: u16,
    pub highest: u16,
}

impl EngineOffer {
    /// With its name.
    pub(super) fn opponent(self, elo: Option<u16>) -> Result<(Opponent, String)> {
        let Self { opponent, name, range } = self;
        if let Some(elo) = elo {
            let range =
                range.ok_or_else(|| Error::Invalid(format!("{name} plays at full strength only.")))?;
            within(&format!("The Elo of {name}"), elo, range.lowest, range.highest)?;
        }
        let is_builtin = opponent == OpponentKind::Builtin;
        Ok((if is_builtin { Opponent::Builtin { elo } } else { Opponent::Engine { elo } }, name))
    }
}

impl App {
    /// The engine in Settings, which is started to ask for its range, and the built-in one.
    pub fn engine_offers(&self) -> Result<Vec<EngineOffer>> {
        let mut offers =
            vec![self.engine_offer(OpponentKind::Engine)?, self.engine_offer(OpponentKind::Builtin)?];
        offers.dedup_by_key(|offer| offer.opponent);
        Ok(offers)
    }

    pub(super) fn engine_offer(&self, kind: OpponentKind) -> Result<EngineOffer> {
        let spec = self.settings()?.engine.spec();
        if kind == OpponentKind::Builtin || spec == EngineSpec::Builtin {
            let range = Some(EloRange { lowest: *RATINGS.start(), highest: *RATINGS.end() });
            return Ok(EngineOffer {
                opponent: OpponentKind::Builtin,
                name: "Built-in engine".into(),
                range,
            });
        }
        let info = describe(&spec)?;
        let option = |name: &str| info.options.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        let range = option(LIMIT_STRENGTH).and(option(ELO)).and_then(|elo| {
            Some(EloRange { lowest: elo.min?.try_into().ok()?, highest: elo.max?.try_into().ok()? })
        });
        Ok(EngineOffer { opponent: OpponentKind::Engine, name: info.name, range })
    }

    pub(crate) fn mind(&self) -> Result<Mind> {
        Ok(Mind::new(self.human_model()?, fastrand::u64(..)))
    }

    /// An engine that fails is not replaced by another, which would be another opponent.
    pub(super) fn decide(&self, game: &LiveGame) -> Result<Decision> {
        if !game.is_opponents_move() {
            return Err(game.ending().map_or(Refusal::UsersMove, |_| Refusal::Over).into());
        }
        let settings = self.settings()?;
        let engine = |search: &_| {
            let spec = match game.terms.opponent {
                Opponent::Engine { elo } => at_strength(&settings.engine.spec(), elo),
                _ => EngineSpec::Builtin,
            };
            self.engines.pool.interactive(&spec)?.search(search, &Stop::default())
        };
        // A book that has gone missing is no reason to stop a game.
        let book = self.book.at(&settings.book).unwrap_or_default();
        Ok(self.mind()?.decide(game, book.as_deref(), engine)?.ok_or(Refusal::Over)?)
    }

    pub(super) fn hint(&self, game: &LiveGame) -> Result<Move> {
        let record = game.record();
        let search = record.search(Limit { time: Some(Duration::from_millis(500)), ..Limit::default() });
        let analysis = self.with_any_engine(self.settings()?.engine.spec(), |spec| {
            self.engines.pool.urgent(spec)?.search(&search, &Stop::default())
        })?;
        let best = analysis.lines.first().and_then(|line| play_line(record.position(), &line.moves).next());
        Ok(best.ok_or(Refusal::Over)?.1)
    }
}

/// The user's level, as near as the human-like opponent can play it.
pub(crate) fn opponents_rating(level: u16) -> u16 {
    ((level + 5) / 10 * 10).clamp(*RATINGS.start(), *RATINGS.end())
}

/// Whatever strength Settings gives it.
fn at_strength(spec: &EngineSpec, elo: Option<u16>) -> EngineSpec {
    let mut spec = spec.repeatable();
    if let (EngineSpec::Uci { options, .. }, Some(elo)) = (&mut spec, elo) {
        options.extend([(LIMIT_STRENGTH.to_owned(), "true".to_owned()), (ELO.to_owned(), elo.to_string())]);
    }
    spec
}
