//! Reviewing any game of the library.

mod view;

use std::sync::Mutex;

use hindsight_chess::{Colour, Game, Tags, pgn};
use hindsight_engine::{EngineSpec, Stop};
use hindsight_library::{GameId, Reader};
use hindsight_mining::{Urgency, cascade::Course};
use hindsight_play::{LiveGame, Opponent};
use hindsight_review::{Findings, Verdicts, examine};
use serde::Deserialize;
use shakmaty::Color;
use utoipa::ToSchema;
pub use view::Review;

use crate::{App, Error, Result, cores, locked, me};

pub(crate) const MOST_PLIES: usize = 1000;

#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    /// The side that the user played, where neither their names nor the game say so.
    pub colour: Option<Colour>,
}

/// A game with what the engine made of it.
struct Examined {
    game: Game,
    engine: EngineSpec,
    findings: Findings,
    verdicts: Verdicts,
}

impl App {
    /// The first call searches, stores the scores and makes cards of the user's mistakes. Later ones are quick.
    pub fn review(&self, id: GameId, request: ReviewRequest) -> Result<Review> {
        let examined = self.examine(id, Urgency::Now)?;
        let Examined { game, engine, findings, verdicts } = &examined;
        let own_side = self.library.read(|db| users_side(db, id, game))?;
        let side = request.colour.map(Color::from).or(own_side);
        self.save_reviewed(id, game, side, verdicts.as_mined(findings, side), engine)?;

        let play = self.library.read(|db| db.play_of::<LiveGame>(id))?;
        let accuracy = own_side.and_then(|side| verdicts.accuracy[side]);
        if let Some(play) = play.filter(|play| play.state.terms.opponent != Opponent::Friend)
            && play.accuracy != accuracy
        {
            self.library.write(|db| db.set_play_accuracy(play.id, accuracy))?;
        }
        self.show_review(id, &examined, side)
    }

    /// As [`Self::review`], but on one core, and giving way to whatever the user waits for.
    pub(crate) fn review_unasked(&self, id: GameId, side: Color) -> Result<(Verdicts, Tags)> {
        let Examined { game, engine, findings, verdicts } = self.examine(id, Urgency::Background)?;
        self.save_reviewed(id, &game, Some(side), verdicts.as_mined(&findings, Some(side)), &engine)?;
        Ok((verdicts, game.tags))
    }

    /// The game with evaluations, glyphs, reasons and the better lines.
    pub fn annotated_pgn(&self, id: GameId) -> Result<String> {
        let Examined { mut game, findings, verdicts, .. } = self.examine(id, Urgency::Now)?;
        verdicts.annotate(&mut game, &findings.engine);
        Ok(pgn::write(&game))
    }

    fn examine(&self, id: GameId, urgency: Urgency) -> Result<Examined> {
        let game = self.library.read(|db| db.game(id))?.ok_or(Error::NotFound("game"))?;
        match game.moves().count() {
            0 => return Err(Error::Invalid("This game has no moves to review.".into())),
            1..=MOST_PLIES => {}
            _ => return Err(Error::Invalid(format!("A review can have at most {} moves.", MOST_PLIES / 2))),
        }
        let settings = self.settings()?;
        let book = self.book.at(&settings.book).unwrap_or_default();
        let (mut course, engine) = (Course::of(&game, book.as_deref()), settings.engine.spec());
        self.library.read(|db| count_repertoires_as_book(db, &mut course))?;
        let findings = self.findings(id, &game, &course, &engine, urgency)?;
        Ok(Examined { verdicts: Verdicts::of(&course, &findings), game, engine, findings })
    }

    fn findings(
        &self,
        id: GameId,
        game: &Game,
        course: &Course,
        engine: &EngineSpec,
        urgency: Urgency,
    ) -> Result<Findings> {
        // Each takes every core, and a second request for the same game then finds the first one's work.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let made_from = format!("{} {engine}", game.fingerprint());
        if let Some(known) = self.evaluations.review(id, &made_from)? {
            return Ok(known);
        }
        let _turn = locked(&ONE_AT_A_TIME);
        if let Some(known) = self.evaluations.review(id, &made_from)? {
            return Ok(known);
        }
        let threads = if urgency == Urgency::Now { cores() } else { 1 };
        let findings = self.with_any_engine(engine.clone(), |spec| {
            examine(&self.engines.pool, spec, course, threads, urgency, &Stop::default())
        })?;
        self.evaluations.put_review(id, &made_from, &findings)?;
        Ok(findings)
    }
}

fn count_repertoires_as_book(db: &Reader<'_>, course: &mut Course) -> Result<()> {
    for ((in_book, position), &played) in course.in_book.iter_mut().zip(&course.positions).zip(&course.moves)
    {
        *in_book |= db.has_repertoire_move(position, played)?;
    }
    Ok(())
}

fn users_side(db: &Reader<'_>, id: GameId, game: &Game) -> Result<Option<Color>> {
    if let Some(play) = db.play_of::<LiveGame>(id)? {
        let terms = play.state.terms;
        return Ok((terms.opponent != Opponent::Friend).then_some(terms.colour.into()));
    }
    let names = me::names(db)?;
    Ok(Color::ALL
        .into_iter()
        .find(|&side| game.tags.player(side).is_some_and(|name| me::includes(&names, name))))
}
