//! Making sure that a card is fair before it is first shown.

use std::{
    collections::HashSet,
    sync::{Condvar, Mutex, PoisonError},
};

use hindsight_chess::{Game, position::parse_fen};
use hindsight_engine::{EngineSpec, Stop};
use hindsight_explain::{explain_mistake, moves_to_win};
use hindsight_library::{Mistake, Reader, Standing};
use hindsight_mining::{Confirmation, Urgency, confirm, follow_through};
use hindsight_training::{
    CardId, Solution, find_move,
    mode::{CardKind, Question},
    play_line,
    play_out::{self, Task},
};
use shakmaty::{Chess, Move, uci::UciMove};

use crate::{App, Error, Result, locked};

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

/// The mistake that a card is asked about, in its game.
pub(crate) struct Origin {
    pub mistake: Mistake,
    pub game: Game,
    pub engine: EngineSpec,
}

impl Origin {
    /// The newest game with the move that the solution refutes; before there is one, the costliest.
    pub fn of(db: &Reader<'_>, card: CardId, solution: Option<&Solution>) -> Result<Option<Self>> {
        let mistakes = db.mistakes_behind(card)?;
        let refuted = solution.and_then(|solution| solution.refuted.first()?.first());
        let known = mistakes.iter().find(|mistake| Some(mistake.played) == refuted);
        let costliest = || mistakes.iter().rev().max_by(|one, other| one.loss.total_cmp(&other.loss));
        let Some(mistake) = known.or_else(costliest).cloned() else { return Ok(None) };
        let engine = db.engine_of(mistake.pass)?;
        Ok(db.game(mistake.game)?.map(|game| Self { mistake, game, engine }))
    }

    /// The moves of the game before the mistake.
    pub fn lead_in(&self) -> impl Iterator<Item = Move> {
        self.game.moves().take(self.mistake.ply as usize - 1)
    }

    /// Until the card is confirmed, its answer is the one that mining found.
    pub fn answer(&self, solution: Option<&Solution>) -> UciMove {
        solution.and_then(|solution| solution.best().first()).unwrap_or(self.mistake.best)
    }

    pub fn question(&self, solution: Solution) -> find_move::Question {
        find_move::Question::new(
            self.game.start.clone(),
            self.lead_in().collect(),
            Some(self.mistake.played),
            solution,
        )
    }

    fn position_and_move(&self) -> Option<(Chess, Move)> {
        let position = parse_fen(&self.mistake.fen).ok()?;
        let played = self.mistake.played.to_move(&position).ok()?;
        Some((position, played))
    }
}

/// A card that is ready to be asked, with the mistake behind it if it has one.
pub(crate) fn load_question(db: &Reader<'_>, card: CardId) -> Result<Option<(Question, Option<Origin>)>> {
    Ok(match db.card(card)?.map(|card| card.kind) {
        None => None,
        Some(CardKind::FindMove) => {
            let Some(solution) = db.solution(card)? else { return Ok(None) };
            let origin = Origin::of(db, card, Some(&solution))?;
            origin.map(|origin| (Question::FindMove(origin.question(solution).into()), Some(origin)))
        }
        Some(CardKind::PlayLine) => {
            let past = db.reconstructed_lead_in(card)?;
            let question = db.given_line(card)?.and_then(|line| play_line::Question::after(past, line));
            let provenance = db.provenance(card)?;
            question.map(|question| (Question::PlayLine(question.with_provenance(provenance).into()), None))
        }
        Some(CardKind::PlayOut) => {
            let Some(question) = db.ending(card)?.and_then(play_out::Question::new) else { return Ok(None) };
            let mined = match question.ending.task {
                Task::Spoiled(_) => db.card_at(question.position(), CardKind::FindMove)?,
                _ => None,
            };
            let origin = mined.map(|mined| Origin::of(db, mined, None)).transpose()?.flatten();
            Some((Question::PlayOut(question.into()), origin))
        }
        Some(CardKind::PlayRepertoire) => {
            let question = db.repertoire_line(card)?.and_then(play_line::Question::new);
            question.map(|question| (Question::PlayRepertoire(question.into()), None))
        }
    })
}

impl App {
    /// Whether the card is fair. Of a given line, whoever gave it is the judge.
    pub(crate) fn confirm_card(&self, card: CardId, urgency: Urgency) -> Result<bool> {
        match self.library.read(|db| db.card(card))?.map(|card| card.kind) {
            None => Ok(false),
            Some(CardKind::FindMove) => self.confirm_mistake(card, urgency),
            Some(CardKind::PlayOut) => self.confirm_ending(card),
            Some(CardKind::PlayLine | CardKind::PlayRepertoire) => Ok(true),
        }
    }

    /// The engine that mined it decides, the first time that this is asked.
    fn confirm_mistake(&self, card: CardId, urgency: Urgency) -> Result<bool> {
        let _claim = self.confirmations.claim(card);
        let (is_open, is_confirmed) = self.library.read(|db| {
            let is_open =
                db.card(card)?.is_some_and(|card| card.standing != Standing::Dropped && card.facts.games > 0);
            Ok::<_, Error>((is_open, db.solution(card)?.is_some()))
        })?;
        if !is_open || is_confirmed {
            return Ok(is_open);
        }
        let Some(origin) = self.library.read(|db| Origin::of(db, card, None))? else { return Ok(false) };
        let Some((position, played)) = origin.position_and_move() else { return Ok(false) };
        let confirmation = self.with_any_engine(origin.engine.clone(), |engine| {
            let pool = &self.engines.pool;
            let mut confirmation = confirm(pool, engine, &position, played, &Stop::default(), urgency)?;
            if let Confirmation::Fair(solution) = &mut confirmation {
                let moves =
                    moves_to_win(&position, origin.question(solution.clone()).last(), solution.best());
                follow_through(pool, engine, &position, solution, moves, urgency)?;
            }
            Ok(confirmation)
        })?;
        let is_fair = self.library.write(|db| match confirmation {
            _ if db.card(card)?.is_none() => Ok(false),
            // Another process was quicker, and its solution may be in use.
            _ if db.solution(card)?.is_some() => Ok(true),
            Confirmation::Fair(solution) => {
                db.put_solution(card, &solution)?;
                let question = origin.question(solution);
                if let Some(mistake) = question.mistake() {
                    let why = explain_mistake(&position, question.last(), mistake, question.solution.best());
                    db.set_motifs(card, &why.motifs)?;
                }
                Ok(true)
            }
            Confirmation::Unfair(objection) => {
                db.set_standing(card, Standing::Dropped, Some(&objection.to_string()))?;
                Ok::<_, Error>(false)
            }
        })?;
        self.rate_cards(&[card])?;
        Ok(is_fair)
    }
}
