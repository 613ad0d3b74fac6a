//! Where an opponent's games meet the user's openings, and what the engine says there.

use hindsight_chess::{
    Colour, History, Verdict, opening::is_theory, position::after, threshold::MISTAKE, uci,
};
use hindsight_engine::fan_out;
use hindsight_judge::{Scrutiny, budget::LEAST_SHOWN};
use hindsight_library::Reader;
use hindsight_training::repertoire::{Encounter, Usage, Way};
use shakmaty::{Chess, Color, Move, Position};

use crate::{
    App, Result,
    cards::{
        repertoires::open_all_for,
        verdicts::{best_moves, verdict_on},
    },
    games::openings::{my_openings, openings_of},
    ground::engines::JudgeOptions,
    ground::engines::engines_at_once,
};

const MOST_JUDGED: usize = 120;
const MOST_ERRORS: usize = 6;
const ANSWERS_SOUGHT: usize = 3;

/// A fault that the opponent has made more than once.
pub(super) struct Fault {
    /// It leads to the position before the move.
    pub way: Way,
    pub usage: Usage,
    pub verdict: Verdict,
}

impl Fault {
    pub fn after(&self) -> Way {
        self.way.then(self.usage.played, self.usage.share)
    }
}

/// The user has `colour`.
pub(super) fn with_encounter<T>(
    app: &App,
    names: &[String],
    colour: Colour,
    work: impl FnOnce(&Encounter<'_>) -> Result<T>,
) -> Result<T> {
    let (mine, theirs) = (my_openings(app, colour)?, openings_of(app, names, (!Color::from(colour)).into())?);
    let opened = open_all_for(app, colour)?;
    let repertoires =
        opened.iter().map(|opened| &opened.moves).filter(|moves| moves.edges().len() > 0).collect();
    work(&Encounter { side: colour.into(), repertoires, own: &mine.habits, theirs: &theirs.habits })
}

/// Those that are deep enough to show, best first.
pub(super) fn verdicts(db: &Reader<'_>, position: &Chess) -> Result<Vec<Verdict>> {
    let mut verdicts = db.verdicts_at(&History::new(position.clone()))?;
    verdicts.retain(|verdict| verdict.effort >= LEAST_SHOWN);
    verdicts.sort_by_key(Verdict::rank);
    Ok(verdicts)
}

fn stored(db: &Reader<'_>, position: &Chess, played: Move) -> Result<Option<Verdict>> {
    Ok(verdicts(db, position)?.into_iter().find(|verdict| verdict.played_move() == uci(played)))
}

fn is_a_fault(position: &Chess, played: Move, verdict: &Verdict) -> bool {
    verdict.label(is_theory(&after(position, played))).is_fault()
}

/// The user's moves along a way, each with its ply from 0 and the position before it.
fn own_moves(moves: &[Move], side: Color) -> impl Iterator<Item = (usize, Chess, Move)> {
    let steps = moves.iter().enumerate().scan(Chess::new(), |position, (ply, &played)| {
        Some((ply, std::mem::replace(position, after(position, played)), played))
    });
    steps.filter(move |(_, position, _)| position.turn() == side)
}

/// The first move along a way that the user should not be taught, as [`own_moves`] gives it.
pub(super) fn first_own_mistake(
    db: &Reader<'_>,
    moves: &[Move],
    side: Color,
) -> Result<Option<(usize, Chess, Move)>> {
    for (ply, position, played) in own_moves(moves, side) {
        if stored(db, &position, played)?
            .is_some_and(|verdict| verdict.loss() >= MISTAKE && is_a_fault(&position, played, &verdict))
        {
            return Ok(Some((ply, position, played)));
        }
    }
    Ok(None)
}

/// Those that are known so far, the most promising first, and how many of their moves have yet to be judged.
pub(super) fn faults(db: &Reader<'_>, encounter: &Encounter<'_>) -> Result<(Vec<Fault>, usize)> {
    let (mut faults, mut unjudged) = (Vec::new(), 0);
    for (way, usage) in encounter.repeated_moves().into_iter().take(MOST_JUDGED) {
        match stored(db, &way.position, usage.played)? {
            None => unjudged += 1,
            Some(verdict) => {
                let can_be_punished =
                    is_a_fault(&way.position, usage.played, &verdict) && verdict.played.moves.len() > 1;
                if can_be_punished && first_own_mistake(db, &way.moves, encounter.side)?.is_none() {
                    faults.push(Fault { way, usage, verdict });
                }
            }
        }
    }
    let promise = |fault: &Fault| fault.way.chance * fault.usage.share * fault.verdict.loss();
    faults.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
    faults.truncate(MOST_ERRORS);
    Ok((faults, unjudged))
}

/// Searches for all that a preparation shows, as far as it is not stored yet.
pub(super) fn examine(app: &App, names: &[String], colour: Colour, options: &JudgeOptions) -> Result<()> {
    let judge_all = |moves: Vec<(Chess, Move)>| {
        fan_out(engines_at_once(app), &moves, |(position, played)| {
            verdict_on(app, &History::new(position.clone()), *played, Scrutiny::Label, options)
        })
    };
    with_encounter(app, names, colour, |encounter| {
        let repeated = encounter.repeated_moves().into_iter().take(MOST_JUDGED);
        judge_all(repeated.map(|(way, usage)| (way.position, usage.played)).collect())?;
        // A fault drops out if the way to it is unsound, and the next one's way is then judged.
        let mut judged = Vec::new();
        let mut ways = loop {
            let found =
                Vec::from_iter(app.library.read(|db| faults(db, encounter))?.0.iter().map(Fault::after));
            let ways = found.iter().cloned().chain(encounter.beginnings().into_iter().map(|line| line.known));
            let mut new = Vec::new();
            for (_, position, played) in
                ways.flat_map(|way| Vec::from_iter(own_moves(&way.moves, encounter.side)))
            {
                let step = (position, played);
                new.extend((!judged.contains(&step)).then(|| step.clone()));
                judged.push(step);
            }
            if judge_all(new)?.is_empty() {
                break found;
            }
        };
        ways.extend(encounter.gaps());
        fan_out(engines_at_once(app), &ways, |way| seek_answers(app, &way.position, options)).map(drop)
    })
}

fn seek_answers(app: &App, position: &Chess, options: &JudgeOptions) -> Result<()> {
    if app.library.read(|db| verdicts(db, position))?.len()
        >= ANSWERS_SOUGHT.min(position.legal_moves().len())
    {
        return Ok(());
    }
    best_moves(app, &History::new(position.clone()), ANSWERS_SOUGHT, options).map(drop)
}
