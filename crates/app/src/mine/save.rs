//! Storing what was found in one game, in one transaction.

use hindsight_chess::{Colour, Game, Phase, WhiteScore, position::fen, uci};
use hindsight_engine::{Engine, EngineError, EngineSpec, Limit, Search, Stop};
use hindsight_explain::{Motif, explain_mistake};
use hindsight_insights::{Slip, Timeline};
use hindsight_library::{DeckId, JobId, JobState, Mistake, Reader, Selected, Standing, Writer};
use hindsight_mining::{Criteria, Mined};
use hindsight_review::accuracy;
use shakmaty::{Chess, Color, Move, Position};

use crate::{App, Error, Result};

pub(super) struct Destination<'a> {
    /// None for a review, which adds to what mining has found and overrules none of it.
    pub job: Option<JobId>,
    pub deck: DeckId,
    pub criteria: &'a Criteria,
    pub engine: &'a EngineSpec,
}

impl App {
    /// Gives the number of mistakes.
    pub(super) fn save_mined(
        &self,
        selected: Selected,
        game: &Game,
        mined: Mined,
        to: &Destination<'_>,
    ) -> Result<u32> {
        let Mined { scores, mut mistakes, engine, .. } = mined;
        self.library.read(|db| spare_repertoire_moves(db, &mut mistakes))?;
        let (positions, moves) = (Vec::from_iter(game.positions()), Vec::from_iter(game.moves()));
        let mut sketcher = self.engines.pool.batch(&EngineSpec::Builtin)?;
        let sketch = |found: &hindsight_mining::Mistake| {
            let last = (found.ply as usize).checked_sub(2).map(|ply| (&positions[ply], moves[ply]));
            sketch_motifs(sketcher.as_mut(), found, last)
        };
        let motifs: Vec<_> = mistakes.iter().map(sketch).collect::<Result<_>>()?;
        let is_complete = to.criteria.covers(&Criteria { effort: to.criteria.effort, ..Criteria::default() });
        self.library.write(|db| {
            // A job is also cancelled because its games turned out to be someone else's.
            if let Some(job) = to.job
                && db.job_state(job)? != Some(JobState::Running)
            {
                return Err(EngineError::Stopped.into());
            }
            if db.game_summary(selected.game)?.is_none() {
                return Ok(());
            }
            let pass = db.ensure_pass(to.criteria, to.engine, &engine)?;
            // A closer look overrules an earlier one.
            for old in db.mistakes_in(selected.game)? {
                if to.job.is_some()
                    && selected.sides[Color::from(old.colour)]
                    && to.criteria.admits(old.move_number, old.loss, old.in_book)
                    && mistakes.iter().all(|found| found.ply != old.ply)
                {
                    db.delete_mistake(&old)?;
                }
            }
            for (found, motifs) in mistakes.iter().zip(&motifs) {
                let mistake = Mistake {
                    game: selected.game,
                    ply: found.ply,
                    colour: found.position.turn().into(),
                    move_number: found.position.fullmoves().get(),
                    fen: fen(&found.position),
                    played: uci(found.played),
                    best: uci(found.best),
                    loss: found.loss,
                    in_book: found.in_book,
                    phase: Phase::after(&positions[..found.ply as usize]),
                    pass,
                    card: db.ensure_card(&found.position, motifs, self.clock.now())?,
                };
                reopen_if_worse(db, &mistake)?;
                db.put_mistake(&mistake)?;
                db.add_to_deck(to.deck, mistake.card)?;
            }
            for side in Color::ALL.into_iter().filter(|&side| selected.sides[side]) {
                db.mark_mined(selected.game, Colour::from(side), pass)?;
                let own = mistakes.iter().zip(&motifs).filter(|(found, _)| found.position.turn() == side);
                let slips = own.map(|(found, motifs)| Slip {
                    ply: found.ply,
                    loss: found.loss,
                    motifs: motifs.clone(),
                });
                let timeline = timeline(game, side, &scores, slips.collect());
                db.put_timeline(selected.game, side.into(), &timeline, is_complete)?;
                self.keep_thrown_win(db, game, side, &timeline)?;
            }
            Ok::<_, Error>(())
        })?;
        let saved = self.library.read(|db| db.mistakes_in(selected.game))?;
        self.rate_cards(&Vec::from_iter(saved.iter().map(|mistake| mistake.card)))?;
        Ok(mistakes.len() as u32)
    }
}

/// What is stored of one side of a mined game.
pub fn timeline(game: &Game, side: Color, scores: &[Option<WhiteScore>], mistakes: Vec<Slip>) -> Timeline {
    let scores = Vec::from_iter(scores.iter().map_while(|&score| score));
    let chances = Vec::from_iter(scores.iter().map(|score| score.0.win_chance().0));
    let mut timeline = Timeline::new(game, side, &scores);
    (timeline.accuracy, timeline.mistakes) = (accuracy(&chances, game.start.turn())[side], mistakes);
    timeline
}

/// The user has chosen those, whatever the engine thinks. The repertoire's own check flags the bad ones.
fn spare_repertoire_moves(db: &Reader<'_>, mistakes: &mut Vec<hindsight_mining::Mistake>) -> Result<()> {
    for found in std::mem::take(mistakes) {
        if !db.has_repertoire_move(&found.position, found.played)? {
            mistakes.push(found);
        }
    }
    Ok(())
}

/// From two short lines, so that a deck can be filtered by motif before its cards are confirmed.
pub fn sketch_motifs(
    engine: &mut dyn Engine,
    found: &hindsight_mining::Mistake,
    last: Option<(&Chess, Move)>,
) -> Result<Vec<Motif>> {
    const NODES: u64 = 2_000;
    let mut line = |first| -> Result<_> {
        let search = Search { only: vec![first], ..Search::of(&found.position, Limit::nodes(NODES)) };
        Ok(engine.search(&search, &Stop::default())?.lines.pop())
    };
    let lines = line(found.played)?.zip(line(found.best)?);
    Ok(lines
        .map(|(played, best)| explain_mistake(&found.position, last, &played, &best).motifs)
        .unwrap_or_default())
}

/// A card is dropped for the move that was played then; another, worse move deserves a fresh look.
fn reopen_if_worse(db: &Writer<'_>, new: &Mistake) -> Result<()> {
    if db.card(new.card)?.is_some_and(|card| card.standing == Standing::Dropped)
        && db.mistakes_behind(new.card)?.iter().all(|old| old.played != new.played && old.loss < new.loss)
    {
        db.set_standing(new.card, Standing::Active, None)?;
    }
    Ok(())
}
