//! Getting a card on the board quickly while its deck is still being mined.

use std::{
    cmp::Reverse,
    collections::HashMap,
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use hindsight_training::CardId;

use crate::{
    App, Error, Result,
    cards::confirm::confirm_card_if_plain,
    ground::{cache::locked, engines::engines_at_once},
};

const MOST_ENTRANTS: usize = 16;
const MOST_STARTERS: usize = 4;
/// A doubtful card is passed over for so long, in which mining nearly always finds a plainer one.
const PASSED_OVER_FOR: Duration = Duration::from_millis(2500);

/// The cards that lost a race, and when.
#[derive(Default)]
pub(crate) struct Losers(Mutex<HashMap<CardId, Instant>>);

/// Moves to the front the new card that can be shown soonest. Their order changes with every game that is
/// mined, so it is not worth waiting for: a confirmed card goes first, or else the first of a few that turns out to
/// be plain. False if it is better to wait for more cards.
pub(crate) fn put_readiest_first(app: &App, fresh: &mut [CardId]) -> Result<bool> {
    let first = app.library.read(|db| fresh.first().map(|&card| db.card(card)).transpose())?.flatten();
    if first.is_none_or(|card| !card.facts.progress.is_new()) {
        return Ok(true);
    }
    let confirmed = app.library.read(|db| {
        let is_confirmed = |&card: &CardId| {
            db.card(card).is_ok_and(|card| card.is_some_and(|card| card.solution().is_some()))
        };
        Ok::<_, Error>(fresh.iter().position(is_confirmed))
    })?;
    let has_waited =
        |card: &CardId| locked(&app.losers.0).get(card).is_some_and(|lost| lost.elapsed() > PASSED_OVER_FOR);
    let readiest =
        confirmed.or_else(|| first_to_be_confirmed(app, fresh)).or_else(|| fresh.iter().position(has_waited));
    Ok(readiest.inspect(|&readiest| fresh[..=readiest].rotate_right(1)).is_some())
}

fn first_to_be_confirmed(app: &App, cards: &[CardId]) -> Option<usize> {
    let (finish, finished) = mpsc::channel();
    let mut untried = Vec::from_iter(cards.iter().copied().enumerate().take(MOST_ENTRANTS));
    untried.retain(|(_, card)| !locked(&app.losers.0).contains_key(card));
    // The grosser a mistake, the less searching it takes to be sure of it.
    untried.sort_by_cached_key(|&(_, card)| Reverse(percent_lost(app, card)));
    for (place, card) in untried.into_iter().take(engines_at_once(app).min(MOST_STARTERS)) {
        let (app, finish) = (app.clone(), finish.clone());
        thread::spawn(move || {
            // A failure is met again, and reported, when the card is dealt.
            if confirm_card_if_plain(&app, card).unwrap_or(true) {
                let _unless_another_has_won = finish.send(place);
            } else {
                locked(&app.losers.0).insert(card, Instant::now());
            }
        });
    }
    drop(finish);
    finished.recv().ok()
}

fn percent_lost(app: &App, card: CardId) -> Option<u8> {
    let card = app.library.read(|db| db.card(card)).ok()??;
    Some((100.0 * card.origin()?.verdict.loss()) as u8)
}
