//! Worksheets from pupils' own mistakes, and the lesson that several of them share.

use hindsight_chess::{Colour, Game, History, Mainline, uci};
use hindsight_engine::fan_out;
use hindsight_explain::Habit;
use hindsight_formats::paper::{PROBLEMS_A_SHEET, Worksheet, worksheets};
use hindsight_judge::budget::CARD_ROUNDS;
use hindsight_library::{GameId, Mistake, Person, PersonId, Reader};
use hindsight_training::{Solution, mode::Question};
use serde::Serialize;
use utoipa::ToSchema;

use super::{load, portrait::Games};
use crate::{
    App, Error, Result,
    cards::{
        question::Origin,
        verdicts::{inquire_into, keep},
    },
    features::export::as_game,
    ground::engines::engines_at_once,
    ground::{
        engines::{JudgeOptions, with_judge},
        error::within,
    },
};

const MOST_PUPILS: usize = 30;
/// For each problem that is wanted, so many mistakes may be tried.
const TRIES: usize = 4;
/// With more right moves than this, there is little to find.
const MOST_ANSWERS: usize = 2;
/// A pupil has a habit if it is among so many of their costliest.
const COSTLIEST: usize = 3;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SharedLesson {
    pub habit: Habit,
    pub label: &'static str,
    /// Who has it, and what to do about it.
    pub text: Vec<String>,
    pub positions: Vec<PupilsPosition>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PupilsPosition {
    pub pupil: String,
    pub game: GameId,
    /// Of the mistake.
    pub ply: u32,
    pub colour: Colour,
    pub fen: String,
    #[serde(skip)]
    problem: Game,
}

/// The best for a worksheet come first: those of the habit, then those that a line of play shows, each kind by game, newest first.
fn candidates(db: &Reader<'_>, games: &Games, habit: Option<Habit>) -> Result<Vec<Mistake>> {
    let mut ranked = Vec::new();
    for (age, game) in games.mined.iter().enumerate() {
        let mut own = db.mistakes_in(GameId(game.id))?;
        own.retain(|mistake| mistake.colour == game.colour && mistake.stands());
        own.sort_by(|one, other| other.verdict.loss().total_cmp(&one.verdict.loss()));
        for (place, mistake) in own.into_iter().enumerate() {
            let is_quiet = matches!(
                mistake.habit,
                Some(Habit::Positional | Habit::Development | Habit::EndgameTechnique)
            );
            ranked.push(((mistake.habit != habit, is_quiet, place, age), mistake));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut mistakes: Vec<Mistake> = Vec::new();
    for (_, mistake) in ranked {
        if mistakes.iter().all(|taken| taken.fen != mistake.fen) {
            mistakes.push(mistake);
        }
    }
    Ok(mistakes)
}

/// None if the mistake makes no fair question. It is checked as a card would be.
fn problem(app: &App, mistake: &Mistake, options: &JudgeOptions) -> Result<Option<Game>> {
    let loaded =
        app.library.read(|db| Ok::<_, Error>((db.game(mistake.game)?, db.engine_of(mistake.pass)?)))?;
    let (Some(game), engine) = loaded else { return Ok(None) };
    let (mainline, index) = (Mainline::of(&game), mistake.ply as usize - 1);
    let (at, played) = (History::new(mainline.positions[index].clone()), mainline.moves[index]);
    let mut verdicts = app.library.read(|db| db.verdicts_at(&at))?;
    verdicts.retain(|verdict| verdict.effort >= CARD_ROUNDS[0].0);
    // A review leaves a verdict on the move and on the best one, and only a confirmation leaves more.
    if verdicts.len() <= 2 || verdicts.iter().all(|verdict| verdict.played_move() != uci(played)) {
        let confirmation = with_judge(app, options, |judge| judge.confirm(&at, played))?;
        if confirmation.objection.is_some() {
            return Ok(None);
        }
        let kept = confirmation.verdicts.into_iter();
        verdicts = app
            .library
            .write(|db| kept.map(|verdict| Ok(keep(db, &at, verdict)?.verdict)).collect::<Result<_>>())?;
    }
    let Some(solution) =
        Solution::new(verdicts).filter(|solution| solution.accepted().count() <= MOST_ANSWERS)
    else {
        return Ok(None);
    };
    let Some(verdict) = solution.verdict(uci(played)).filter(|verdict| !verdict.is_accepted()).cloned()
    else {
        return Ok(None);
    };
    let mut origin = Origin { mistake: mistake.clone(), game, engine };
    let question = origin.question(solution);
    origin.mistake.verdict =
        inquire_into(app, &at, verdict, options, |verdict| question.open_probe(&verdict.findings))?;
    Ok(as_game(&Question::FindMove(question.into()), Some(&origin)))
}

fn problems(
    app: &App,
    mistakes: &[Mistake],
    wanted: usize,
    options: &JudgeOptions,
) -> Result<Vec<(Mistake, Game)>> {
    let (mut left, mut found) = (&mistakes[..mistakes.len().min(TRIES * wanted)], Vec::new());
    while found.len() < wanted && !left.is_empty() {
        let (batch, rest) = left.split_at(left.len().min(wanted - found.len()));
        let fair = fan_out(engines_at_once(app), batch, |mistake| problem(app, mistake, options))?;
        found.extend(batch.iter().cloned().zip(fair).filter_map(|(mistake, game)| Some((mistake, game?))));
        left = rest;
    }
    Ok(found)
}

pub(super) fn own_worksheet(app: &App, pupil: &Person, options: &JudgeOptions) -> Result<Worksheet> {
    let (remarks, mistakes) = app.library.read(|db| {
        let games = Games::of(db, pupil)?;
        let habit = games.habits().first().map(|&(habit, ..)| habit);
        Ok::<_, Error>((games.report(&pupil.name), candidates(db, &games, habit)?))
    })?;
    let problems =
        problems(app, &mistakes, PROBLEMS_A_SHEET, options)?.into_iter().map(|(_, game)| game).collect();
    Ok(Worksheet { title: format!("From {}’s own games", pupil.name), remarks, problems })
}

fn load_all(app: &App, ids: &[PersonId]) -> Result<Vec<Person>> {
    within("The number of pupils", ids.len(), 1, MOST_PUPILS)?;
    app.library.read(|db| ids.iter().map(|&id| load(db, id)).collect())
}

impl App {
    /// The habit that the most of them have, and of those the costliest. None unless two of them have one in common.
    pub fn shared_lesson(&self, ids: &[PersonId]) -> Result<Option<SharedLesson>> {
        let mut pupils = Vec::new();
        for pupil in load_all(self, ids)? {
            let games = self.library.read(|db| Games::of(db, &pupil))?;
            pupils.push((pupil.name, Vec::from_iter(games.habits().into_iter().take(COSTLIEST)), games));
        }
        let having = |habit| {
            pupils.iter().filter_map(move |(name, habits, games)| {
                habits.iter().find(|&&(known, ..)| known == habit).map(|&(_, cost, _)| (name, cost, games))
            })
        };
        let weight = |&habit: &Habit| {
            (having(habit).count(), having(habit).map(|(_, cost, _)| cost).sum::<f32>().to_bits())
        };
        let Some(habit) = Habit::ALL.into_iter().max_by_key(weight).filter(|habit| weight(habit).0 > 1)
        else {
            return Ok(None);
        };
        let (names, mut positions) =
            (Vec::from_iter(having(habit).map(|(name, ..)| name.as_str())), Vec::new());
        for (place, (name, _, games)) in having(habit).enumerate() {
            let mut mistakes = self.library.read(|db| candidates(db, games, Some(habit)))?;
            mistakes.retain(|mistake| mistake.habit == Some(habit));
            // Their own sheet has the first ones, which are taken here only if there are no others.
            let own = mistakes.len().min(PROBLEMS_A_SHEET + 2);
            mistakes.rotate_left(own);
            let wanted = (PROBLEMS_A_SHEET - positions.len()).div_ceil(names.len() - place);
            for (Mistake { game, ply, colour, fen, .. }, problem) in
                problems(self, &mistakes, wanted, &JudgeOptions::default())?
            {
                positions.push(PupilsPosition { pupil: name.clone(), game, ply, colour, fen, problem });
            }
        }
        let text = vec![
            format!("{} often {} in their games.", names.join(" and "), habit.lapse()),
            habit.remedy().to_owned(),
        ];
        Ok(Some(SharedLesson { habit, label: habit.label(), text, positions }))
    }

    /// The lesson that they share, if there is one, and then each pupil's own sheet.
    pub fn worksheets_for(&self, ids: &[PersonId]) -> Result<String> {
        let mut sheets = Vec::from_iter(self.shared_lesson(ids)?.map(|lesson| {
            let whose = (1..).zip(&lesson.positions).map(|(number, one)| format!("{number}: {}", one.pupil));
            Worksheet {
                title: format!("The lesson: {}", lesson.label.to_lowercase()),
                remarks: [
                    lesson.text,
                    vec![format!("Whose games these are: {}.", Vec::from_iter(whose).join(", "))],
                ]
                .concat(),
                problems: lesson.positions.into_iter().map(|position| position.problem).collect(),
            }
        }));
        for pupil in load_all(self, ids)? {
            sheets.push(own_worksheet(self, &pupil, &JudgeOptions::default())?);
        }
        sheets.retain(|sheet| !sheet.problems.is_empty());
        if sheets.is_empty() {
            return Err(Error::Invalid(
                "No mistake that makes a fair question has been found in their games yet.".into(),
            ));
        }
        Ok(worksheets("Worksheets", &sheets))
    }
}
