//! Judging every move of a game, and making cards of the user's mistakes in it.

use std::sync::Mutex;

use hindsight_chess::{Game, Mainline, Verdict};
use hindsight_engine::fan_out;
use hindsight_judge::{Judge, Scrutiny, Urgency, budget::LOOK};
use hindsight_library::{GameId, Reader, Selected};
use hindsight_mining::{Criteria, Effort};
use hindsight_review::{GameReview, JudgedMove, objection};
use shakmaty::{ByColor, Color};

use super::{
    decks::{OWN_MISTAKES, ensure_deck_for, own_deck},
    endings::keep_thrown_win,
    lapse::Lapse,
    mine::gather_mistakes,
    reach::rate_cards,
    verdicts::{inquire_into, keep, keep_timeline, mainline, stored_verdicts},
};
use crate::{
    App, Error, Result,
    cards::mine::{Destination, put_mistakes},
    ground::engines::engines_at_once,
    ground::{
        book::book,
        cache::locked,
        engines::{JudgeOptions, chosen_engine, with_judge},
    },
};

pub(crate) const MOST_PLIES: usize = 1000;

/// A review takes every core, so one runs at a time.
#[derive(Default)]
pub(crate) struct ReviewTurn(Mutex<()>);

/// A game of the library that has moves, and not too many to review.
pub(crate) struct Reviewable {
    pub id: GameId,
    pub game: Game,
    pub mainline: Mainline,
}

impl Reviewable {
    pub fn load(app: &App, id: GameId) -> Result<Self> {
        let book = book(app)?;
        app.library.read(|db| {
            let game = db.game(id)?.ok_or(Error::NotFound("game"))?;
            match game.moves().count() {
                0 => Err(Error::Invalid("This game has no moves to review.".into())),
                1..=MOST_PLIES => Ok(Self { id, mainline: mainline(db, book.as_deref(), &game)?, game }),
                _ => Err(Error::Invalid(format!("A review can have at most {} moves.", MOST_PLIES / 2))),
            }
        })
    }

    /// None for a move that is no fault.
    pub fn lapse(&self, review: &GameReview, judged: &JudgedMove) -> Option<Lapse> {
        let follows_a_mistake =
            review.moves.iter().any(|other| other.ply + 2 == judged.ply && other.is_costly());
        Some(Lapse::in_game(judged.habit()?, &self.game, judged.ply, follows_a_mistake))
    }

    /// None while a move has no verdict.
    pub fn stored(&self, db: &Reader<'_>) -> Result<Option<GameReview>> {
        Ok(stored_verdicts(db, &self.mainline)?.map(|verdicts| GameReview::of(&self.mainline, &verdicts)))
    }

    /// Searches as far as the stored verdicts are too shallow to show, or to explain.
    pub fn judge(&self, app: &App, urgency: Urgency) -> Result<Vec<Verdict>> {
        let (game, verdicts) =
            (&self.mainline, Vec::from_iter(self.label(app, urgency)?.into_iter().enumerate()));
        fan_out(
            if urgency == Urgency::Now { engines_at_once(app) } else { 1 },
            &verdicts,
            |(index, verdict)| {
                inquire_into(
                    app,
                    &game.history(*index),
                    verdict.clone(),
                    &JudgeOptions::with(urgency),
                    |verdict| {
                        objection(&game.positions[*index], game.last(*index), verdict, verdict.label(false))?
                            .open_probe
                    },
                )
            },
        )
    }

    fn label(&self, app: &App, urgency: Urgency) -> Result<Vec<Verdict>> {
        let (options, known) =
            (JudgeOptions::with(urgency), || app.library.read(|db| db.verdicts_along(&self.mainline)));
        let first = known()?;
        let is_settled = |judge: &Judge| {
            Ok(first.iter().all(|known| judge.next_budget(known.as_ref(), Scrutiny::Label).is_none()))
        };
        if with_judge(app, &options, is_settled)? {
            return Ok(first.into_iter().flatten().collect());
        }
        // A second request for the same game finds the first one's work.
        let (_turn, known) = (locked(&app.review_turn.0), known()?);
        let found = with_judge(app, &options, |judge| judge.review(&self.mainline, known.clone()))?;
        app.library.write(|db| {
            let kept = found
                .into_iter()
                .enumerate()
                .map(|(index, found)| keep(db, &self.mainline.history(index), found));
            kept.map(|kept| Ok(kept?.verdict)).collect()
        })
    }

    /// Looks deeper at the least searched of the moves whose labels are still in doubt, if there is one.
    pub fn deepen(&self, app: &App) -> Result<()> {
        let verdicts = self.label(app, Urgency::Now)?;
        let found = with_judge(app, &JudgeOptions::with(Urgency::Background), |judge| {
            let Some(&(budget, index)) = judge.doubtful_moves(&verdicts).first() else { return Ok(None) };
            Ok(judge.stretch(&self.mainline, &[index], budget)?.pop().map(|found| (index, found)))
        })?;
        let Some((index, found)) = found else { return Ok(()) };
        app.library.write(|db| keep(db, &self.mainline.history(index), found)).map(drop)
    }

    /// The user says that they had this side. Any cards of the other, which they may have named before, leave their deck.
    pub fn claim(&self, app: &App, side: Color) -> Result<()> {
        let deck = app.library.write(|db| {
            let (had_claimed, deck) = (db.claimed_side(self.id)?.is_some(), own_deck(db)?);
            db.claim_side(self.id, side.into())?;
            let Some(deck) = deck.filter(|_| had_claimed) else { return Ok::<_, Error>(None) };
            for mistake in
                db.mistakes_in(self.id)?.iter().filter(|mistake| Color::from(mistake.colour) != side)
            {
                let card = db.card_of(mistake)?;
                if let Some(card) = card.filter(|card| card.mistakes().iter().all(|one| one.game == self.id))
                {
                    db.remove_from_deck(deck, card.id)?;
                }
            }
            Ok(Some(deck))
        })?;
        let selected = Selected { game: self.id, sides: ByColor::new_with(|one| one == side) };
        deck.map_or(Ok(()), |deck| gather_mistakes(app, deck, &[selected], &Criteria::default()))
    }

    /// The costly moves of `side` go to the user's own deck. Each does so once, so that a deck which was deleted does
    /// not come back with each look at the review.
    pub fn save(&self, app: &App, review: &GameReview, side: Color) -> Result<()> {
        let Self { id, game, mainline } = self;
        let (criteria, engine) =
            (Criteria { effort: Effort::Nodes(LOOK.0), ..Criteria::default() }, chosen_engine(app)?);
        let verdicts = Vec::from_iter(review.moves.iter().map(|judged| judged.verdict.clone()));
        let cards = app.library.write(|db| {
            let timeline = keep_timeline(db, *id, game, mainline, &verdicts, side)?;
            let reviews = db
                .passes::<Criteria>()?
                .into_iter()
                .filter(|(_, known)| matches!(known.effort, Effort::Nodes(_)));
            let selected = Selected { game: *id, sides: ByColor::new_with(|one| one == side) };
            let is_first =
                !db.unmined(&[selected], &Vec::from_iter(reviews.map(|(pass, _)| pass)))?.is_empty();
            let known = if is_first { Vec::new() } else { db.mistakes_in(*id)? };
            let new = review
                .moves_of(side)
                .filter(|judged| judged.is_costly() && known.iter().all(|old| old.ply != judged.ply));
            let new = Vec::from_iter(new.map(|judged| (judged.ply as usize - 1, judged.verdict.clone())));
            let Some((_, first)) = new.first() else { return Ok(Vec::new()) };
            let (pass, deck) =
                (db.ensure_pass(&criteria, &engine, &first.engine)?, ensure_deck_for(db, OWN_MISTAKES)?);
            db.mark_mined(*id, side.into(), pass)?;
            keep_thrown_win(app, db, game, side, &timeline)?;
            put_mistakes(app, db, &Destination { id: *id, game, mainline, pass, deck: Some(deck) }, &new)
        })?;
        rate_cards(app, &cards)
    }
}
