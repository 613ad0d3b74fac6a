//! One input to a drill: the mode's step, the searches that it asks for, and what is logged.

use hindsight_engine::Stop;
use hindsight_library::{DrillId, LoggedAttempt, Standing, Writer};
use hindsight_mining::{Appraisal, judge};
use hindsight_training::{
    CardId, Verdict,
    mode::{Effect, Input, Mode, Question},
};

use super::{Drill, Showing, State, lines, save, stale};
use crate::{
    App, Error, Result, endgames::wrong_move, puzzles::gather_missed_puzzle, repertoire::gather_miss,
};

impl App {
    pub(super) fn step(&self, id: DrillId, revision: u32, input: Input) -> Result<Drill> {
        let (mut state, showing, question, origin) = self.library.read(|db| {
            let (current, state) = State::load(db, id)?;
            let showing = state.showing.clone().filter(|_| current == revision).ok_or_else(stale)?;
            let (question, origin) = showing.question(db)?.ok_or_else(stale)?;
            Ok::<_, Error>((state, showing, question, origin))
        })?;
        let (card, mode, is_quiet) = (showing.card, showing.mode, showing.quiet.is_some());
        let step = |mode: Mode, input| {
            mode.step(&question, input).map_err(|refusal| Error::Invalid(refusal.to_string()))
        };

        // The search comes before the gate, so that nothing waits for it.
        let asked = mode.card(card);
        let refused_before = wrong_move(&mode, &question);
        let (mut mode, mut effect) = step(mode, input)?;
        let repertoire = lines::repertoire_of(&mode);
        if let Some(reply) = self.reply(&state, &mode, &question, effect)? {
            (mode, effect) = step(mode, reply)?;
        }
        let refused = wrong_move(&mode, &question);
        let mut learned: Option<(usize, Verdict)> = None;
        if let (Some(Effect::Judge(answer)), Mode::FindMove(finding), Question::FindMove(question)) =
            (effect, &mode, &question)
        {
            let (found, asked) = (finding.found(), question.after(finding.found()));
            let engine = origin.map_or(self.settings()?.engine.spec(), |origin| origin.engine);
            let verdict = self.with_any_engine(engine, |engine| {
                judge(&self.engines.pool, engine, asked.position(), &asked.solution, answer, &Stop::default())
            })?;
            (mode, effect) = step(mode, Input::Judged(verdict.clone()))?;
            learned = Some((found, verdict));
        }
        state.showing = Some(Showing { mode, ..showing });
        if effect == Some(Effect::Finish) {
            state.put_away_card();
        }
        self.library.write(|db| {
            save(db, id, revision, &state)?;
            if is_quiet {
                return Ok(());
            }
            if let Some(((found, verdict), mut solution)) = learned.zip(db.solution(card)?) {
                solution.learn(found, verdict);
                db.put_solution(card, &solution)?;
            }
            effect.map_or(Ok(()), |effect| self.log(db, id, asked, effect))?;
            refused.map(|wrong| self.keep_wrong_move(db, &wrong)).transpose()?;
            let slip = refused_before.filter(|_| effect == Some(Effect::Retract));
            slip.map(|wrong| self.forget_wrong_move(db, &wrong)).transpose()?;
            match (repertoire, effect) {
                (Some(repertoire), Some(Effect::Record(..) | Effect::Retract)) => {
                    gather_miss(db, repertoire, asked)
                }
                _ => Ok(()),
            }
        })?;
        if effect == Some(Effect::Finish) { self.deal(id) } else { self.drill(id) }
    }

    /// The input that answers an effect, if it asks for an appraisal, the rest of a line or the referee.
    fn reply(
        &self,
        state: &State,
        mode: &Mode,
        question: &Question,
        effect: Option<Effect>,
    ) -> Result<Option<Input>> {
        let (position, chosen) = match (mode, question, effect) {
            (Mode::PlayLine(mode), Question::PlayLine(question), Some(Effect::Appraise(chosen))) => {
                (mode.position(question), chosen)
            }
            (Mode::PlayRepertoire(mode), _, Some(Effect::Appraise(chosen))) => (mode.position(), chosen),
            (Mode::PlayRepertoire(mode), _, Some(Effect::Follow(chosen))) => {
                match self.library.read(|db| self.follow(db, state, mode, chosen))? {
                    None => (mode.position(), chosen),
                    followed => return Ok(followed),
                }
            }
            _ => return self.consult_referee(mode, question, effect),
        };
        let Appraisal { played, best } = self.appraise(&position, chosen, &Stop::default())?;
        Ok(Some(Input::Appraised { played, best }))
    }

    fn log(&self, db: &Writer<'_>, drill: DrillId, id: CardId, effect: Effect) -> Result<()> {
        let progress = match effect {
            Effect::Record(outcome, answer) => {
                let (at, day) = (self.clock.now(), self.clock.today());
                db.log_attempt(id, Some(drill), LoggedAttempt { at, day, outcome, answer, game: None })?
            }
            Effect::Retract => db.retract_attempt(id, drill)?,
            _ => return Ok(()),
        };
        gather_missed_puzzle(db, id, self.clock.now())?;
        let card = db.card(id)?.ok_or_else(stale)?;
        match (card.standing, progress.keeps_being_missed(card.forgiven_lapses)) {
            (Standing::Active, true) => db.set_standing(id, Standing::SetAside, None)?,
            (Standing::SetAside, false) => db.set_standing(id, Standing::Active, None)?,
            _ => {}
        }
        Ok(())
    }
}
