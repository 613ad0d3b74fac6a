//! Making sure that a card is fair before it is first shown.

use std::{
    collections::HashSet,
    sync::{Condvar, Mutex, PoisonError},
};

use hindsight_chess::{History, Mainline, Verdict};
use hindsight_explain::moves_to_win;
use hindsight_judge::{Confirmation, Scrutiny, Sequel, Unfairness, Urgency};
use hindsight_library::{Card, Content, Standing, Writer};
use hindsight_training::{CardId, mode::Question};

use super::{
    question::{Origin, load_question},
    reach::rate_cards,
    referee::confirm_ending,
    verdicts::{acquittal, inquire_into, keep, verdict_on},
};
use crate::{
    App, Result,
    ground::{cache::locked, engines::with_judge},
};

/// The cards that are being confirmed, so that none is searched twice at once.
#[derive(Default)]
pub(crate) struct InFlight {
    cards: Mutex<HashSet<CardId>>,
    released: Condvar,
}

struct Claim<'a>(&'a InFlight, CardId);

impl InFlight {
    fn claim(&self, card: CardId) -> Claim<'_> {
        let waited = self.released.wait_while(locked(&self.cards), |cards| cards.contains(&card));
        waited.unwrap_or_else(PoisonError::into_inner).insert(card);
        Claim(self, card)
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        locked(&self.0.cards).remove(&self.1);
        self.0.released.notify_all();
    }
}

/// Whether the card is fair. Of a given line, whoever gave it is the judge.
pub(crate) fn confirm_card(app: &App, id: CardId, urgency: Urgency) -> Result<bool> {
    confirm(app, id, urgency, Patience::Full)
}

/// False also for a card that is in doubt after the first round, which is left unconfirmed.
pub(crate) fn confirm_card_if_plain(app: &App, id: CardId) -> Result<bool> {
    confirm(app, id, Urgency::Now, Patience::OneRound)
}

#[derive(Clone, Copy)]
enum Patience {
    OneRound,
    Full,
}

fn confirm(app: &App, id: CardId, urgency: Urgency, patience: Patience) -> Result<bool> {
    let _claim = app.confirmations.claim(id);
    let Some(card) = open_card(app, id)? else { return Ok(false) };
    match &card.content {
        None => Ok(false),
        Some(Content::FindMove { .. }) => {
            Ok(confirm_mistake(app, card, urgency, patience)? && inquire_into_card(app, id, urgency)?)
        }
        Some(Content::PlayOut(ending)) => confirm_ending(app, id, ending),
        Some(Content::PlayLine { .. } | Content::PlayRepertoire(..)) => Ok(true),
    }
}

fn open_card(app: &App, id: CardId) -> Result<Option<Card>> {
    Ok(app.library.read(|db| db.card(id))?.filter(|card| card.standing != Standing::Dropped))
}

/// The engine that mined it decides.
fn confirm_mistake(app: &App, mut card: Card, urgency: Urgency, patience: Patience) -> Result<bool> {
    // Mining's loss is an estimate. Once a move is judged, another of the card's may turn out to be the costliest.
    let mut judged = Vec::new();
    let (origin, game) = loop {
        let Some(origin) = app.library.read(|db| Origin::of(db, &card))? else { return Ok(false) };
        let (game, index) = (Mainline::of(&origin.game), origin.mistake.ply as usize - 1);
        if judged.contains(&(origin.mistake.game, index)) {
            break (origin, game);
        }
        judged.push((origin.mistake.game, index));
        verdict_on(app, &game.history(index), game.moves[index], Scrutiny::Label, &origin.options(urgency))?;
        let Some(now) = open_card(app, card.id)? else { return Ok(false) };
        card = now;
    };
    if card.solution().is_some() {
        return Ok(true);
    }
    let index = origin.mistake.ply as usize - 1;
    // A card does not show how often its position has been repeated.
    let at = History::new(game.positions[index].clone());
    let found = match acquittal(&origin.mistake) {
        Some(why) => Some((Confirmation { verdicts: Vec::new(), objection: Some(why) }, Vec::new())),
        None => with_judge(app, &origin.options(urgency), |judge| {
            let confirmation = match patience {
                Patience::OneRound => judge.confirm_if_plain(&at, game.moves[index])?,
                Patience::Full => Some(judge.confirm(&at, game.moves[index])?),
            };
            let Some(confirmation) = confirmation else { return Ok(None) };
            let answers =
                Vec::from_iter(confirmation.verdicts.iter().filter(|verdict| verdict.is_accepted()));
            let sequels = match (confirmation.objection, &answers[..]) {
                (None, [only]) => judge.sequels(
                    &at,
                    &only.best,
                    moves_to_win(at.position(), game.last(index), &only.best).unwrap_or(1),
                )?,
                _ => Vec::new(),
            };
            Ok(Some((confirmation, sequels)))
        })?,
    };
    let Some((Confirmation { verdicts, objection }, sequels)) = found else { return Ok(false) };
    app.library.write(|db| store(db, card.id, &at, &verdicts, objection, &sequels))?;
    rate_cards(app, &[card.id])?;
    Ok(open_card(app, card.id)?.is_some_and(|card| card.solution().is_some()))
}

/// Asks the questions that its explanations have. False if it is no longer there.
fn inquire_into_card(app: &App, id: CardId, urgency: Urgency) -> Result<bool> {
    let Some((Question::FindMove(question), Some(origin))) =
        app.library.read(|db| load_question(db, id, None))?
    else {
        return Ok(false);
    };
    let (at, options) =
        (Mainline::of(&origin.game).history(origin.mistake.ply as usize - 1), origin.options(urgency));
    inquire_into(app, &at, origin.mistake.verdict, &options, |verdict| question.open_probe(&verdict.findings))
        .map(|_| true)
}

fn store(
    db: &Writer<'_>,
    id: CardId,
    at: &History,
    verdicts: &[Verdict],
    objection: Option<Unfairness>,
    sequels: &[Sequel],
) -> Result<()> {
    let mut steps = Vec::new();
    let later = sequels.iter().map(|sequel| (&sequel.way[..], &sequel.at, &sequel.verdicts[..]));
    for (way, at, verdicts) in std::iter::once((&[][..], at, verdicts)).chain(later) {
        verdicts.iter().try_for_each(|verdict| keep(db, at, verdict.clone()).map(drop))?;
        steps.extend(verdicts.first().map(|verdict| (way, at, verdict.effort)));
    }
    // Another process may have been quicker, and its solution may be in use.
    let Some(card) = db.card(id)?.filter(|card| card.solution().is_none()) else { return Ok(()) };
    let objection = card.origin().and_then(acquittal).or(match objection {
        // A deeper search still faults the move.
        Some(Unfairness::PlayedWasFine) => Some(Unfairness::Unclear),
        other => other,
    });
    Ok(match objection {
        Some(why) => db.set_standing(id, Standing::Dropped, Some(&why.to_string())),
        None => db.put_solution(id, &steps),
    }?)
}
