//! What the user's latest games have to teach.

use hindsight_chess::{Colour, position::fen};
use hindsight_library::{CardFilter, GameFilter, GameId, GameSummary, Reader, Selected, StoredDebrief};
use hindsight_mining::Urgency;
use hindsight_play::LiveGame;
use hindsight_review::{Judged, Label};
use hindsight_training::{CardId, mode::CardKind};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use utoipa::ToSchema;

use crate::{App, Error, Result, cards::notation, me, repertoire::GameDeparture, review::MOST_PLIES};

const NEWEST: u32 = 3;
/// An older game has not just been played.
const FRESH_FOR_SECONDS: i64 = 48 * 3600;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Debriefs {
    /// Of the user's last three games, those of the last two days that have not been dismissed; newest first.
    pub games: Vec<Debrief>,
    /// Why the last look for new games failed.
    pub sync_trouble: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Debrief {
    pub game: GameSummary,
    /// The user's.
    pub colour: Colour,
    /// Null until the engine has been over the game.
    pub findings: Option<DebriefFindings>,
    pub departure: Option<GameDeparture>,
    /// The earlier cards whose positions the game reached, but for a repertoire's.
    pub reviews: Vec<CardInGame>,
    /// The cards of its mistakes that are new or due.
    pub cards_to_solve: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct DebriefFindings {
    /// From 0 to 100.
    pub accuracy: Option<f32>,
    /// How the result came about.
    pub story: String,
    pub turning_points: Vec<TurningPoint>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = DebriefTurningPoint)]
pub struct TurningPoint {
    pub ply: u32,
    /// Before the move.
    pub fen: String,
    /// With its number.
    pub played: String,
    pub label: Label,
    /// The user's win chance before the move.
    pub chance: f32,
    pub loss: f32,
    /// What went wrong, without giving the better move away: "missed a fork".
    pub gist: Option<String>,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CardInGame {
    pub card: CardId,
    /// In standard notation.
    pub played: String,
    pub was_good: bool,
}

impl TurningPoint {
    fn of(judged: &Judged) -> Self {
        Self {
            ply: judged.ply,
            fen: fen(&judged.position),
            played: judged.name(),
            label: judged.label,
            chance: judged.chance,
            loss: judged.loss,
            gist: judged.gist(),
            reason: judged.explanation.as_ref().map(|why| why.text.clone()).unwrap_or_default(),
        }
    }
}

impl App {
    pub fn debriefs(&self) -> Result<Debriefs> {
        self.hold_new_games_against_repertoires()?;
        self.library.read(|db| {
            let describe = |(game, side, findings): (GameSummary, Color, _)| {
                let filter =
                    CardFilter { game: Some(game.id), colour: Some(side.into()), ..CardFilter::default() };
                let to_solve = db
                    .active_cards(&filter)?
                    .into_iter()
                    .filter(|card| card.progress.is_new() || card.progress.is_due(self.clock.today()));
                Ok(Debrief {
                    colour: side.into(),
                    findings,
                    departure: self.departure_of(game.id)?,
                    reviews: reviews_in(db, game.id)?,
                    cards_to_solve: to_solve.count(),
                    game,
                })
            };
            let games = self.just_played(db)?.into_iter().map(describe).collect::<Result<_>>()?;
            Ok(Debriefs { games, sync_trouble: self.watch.sync_trouble() })
        })
    }

    pub fn dismiss_debrief(&self, game: GameId) -> Result<()> {
        self.library.write(|db| db.dismiss_debrief(game))?.then_some(()).ok_or(Error::NotFound("game"))
    }

    /// Reviews the newest game that is waiting, and confirms its cards. False if none is.
    pub(super) fn prepare_a_debrief(&self) -> Result<bool> {
        let games = self.library.read(|db| self.just_played(db))?;
        let Some((game, side, _)) = games.into_iter().find(|(.., findings)| findings.is_none()) else {
            return Ok(false);
        };
        let (verdicts, tags) = self.review_unasked(game.id, side)?;
        for mistake in self.library.read(|db| db.mistakes_in(game.id))? {
            self.confirm_card(mistake.card, Urgency::Background)?;
        }
        let findings = DebriefFindings {
            accuracy: verdicts.accuracy[side],
            story: verdicts.story(side, &tags).map(|story| story.text).unwrap_or_default(),
            turning_points: verdicts.turning_points(Some(side)).into_iter().map(TurningPoint::of).collect(),
        };
        self.library.write(|db| db.put_debrief(game.id, &findings))?;
        Ok(true)
    }

    /// A game that was played here is left out, since it ends in its review.
    fn just_played(&self, db: &Reader<'_>) -> Result<Vec<(GameSummary, Color, Option<DebriefFindings>)>> {
        let (from, until) =
            (Some(self.clock.now() - FRESH_FOR_SECONDS), Some(self.clock.now() + FRESH_FOR_SECONDS));
        let filter = GameFilter { players: Some(me::names(db)?), from, until, ..GameFilter::default() };
        let mut games = Vec::new();
        for Selected { game, sides } in db.select_games(&filter, Some(NEWEST))? {
            let StoredDebrief { findings, is_dismissed } = db.debrief(game)?;
            if !is_dismissed
                && db.play_of::<LiveGame>(game)?.is_none()
                && let Some(game) =
                    db.game_summary(game)?.filter(|game| (2..=MOST_PLIES).contains(&(game.plies as usize)))
            {
                games.push((game, Color::from_white(sides.white), findings));
            }
        }
        Ok(games)
    }
}

fn reviews_in(db: &Reader<'_>, game: GameId) -> Result<Vec<CardInGame>> {
    let mut reviews = Vec::new();
    for id in db.cards_reviewed_in(game)? {
        let attempt = db.attempts(id)?.into_iter().find(|attempt| attempt.game == Some(game));
        if let Some((card, attempt)) = db.card(id)?.zip(attempt)
            && card.kind != CardKind::PlayRepertoire
        {
            let played = attempt.answer.map(|answer| notation(&card.position, answer)).unwrap_or_default();
            reviews.push(CardInGame { card: id, played, was_good: attempt.outcome.is_right() });
        }
    }
    Ok(reviews)
}
