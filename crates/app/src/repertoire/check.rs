//! The job in which the engine goes over a repertoire's moves, and flags those that it refutes.

use std::collections::HashMap;

use hindsight_chess::{play_line, san, uci};
use hindsight_explain::explain_mistake;
use hindsight_library::{JobProgress, Reader};
use hindsight_mining::{Appraisal, refute};
use hindsight_training::repertoire::{EdgeId, RepertoireId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::store::{Opened, live_repertoire};
use crate::{
    App, Error, Result,
    jobs::{Context, Job, Task, open_check},
    panels::Evaluation,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CheckTask {
    pub repertoire: RepertoireId,
    name: String,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct CheckReport {
    pub moves: u32,
    pub refuted: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Refutation {
    pub text: String,
    /// The engine's choice, in standard notation.
    pub better: String,
    /// After the move, from White's side.
    pub evaluation: String,
    /// In win chance.
    pub loss: f32,
}

/// What the engine has said so far of the user's moves.
#[derive(Default)]
pub(super) struct Checked {
    pub refuted: HashMap<EdgeId, Refutation>,
    pub unchecked: Vec<EdgeId>,
}

impl Checked {
    pub fn of(db: &Reader<'_>, opened: &Opened) -> Result<Self> {
        let (mut known, mut checked) = (db.checked_moves(opened.id)?, Self::default());
        for (node, card) in opened.moves.nodes().filter_map(|node| Some((node, opened.card_at(node)?))) {
            for edge in opened.moves.answers(node) {
                match known.remove(&(card, uci(opened.moves[edge].played))) {
                    Some(refutation) => {
                        checked.refuted.extend(refutation.map(|refutation| (edge, refutation)));
                    }
                    None => checked.unchecked.push(edge),
                }
            }
        }
        Ok(checked)
    }
}

impl CheckTask {
    pub fn title(&self) -> String {
        format!("Checking {} with the engine", self.name)
    }

    /// Until no move is left, so that those added meanwhile are checked too.
    pub fn run(&self, context: &Context) -> Result<CheckReport> {
        let (app, mut report) = (&context.app, CheckReport::default());
        loop {
            let (_, opened) = app.open_repertoire(self.repertoire)?;
            let unchecked = app.library.read(|db| Checked::of(db, &opened))?.unchecked;
            if unchecked.is_empty() {
                return Ok(report);
            }
            let total = Some(report.moves + unchecked.len() as u32);
            for edge in unchecked {
                if context.stop.is_requested() {
                    return Ok(report);
                }
                context.set_progress(JobProgress { done: report.moves, total, ..JobProgress::default() });
                report.refuted += u32::from(check(context, &opened, edge)?);
                report.moves += 1;
            }
        }
    }
}

fn check(context: &Context, Opened { moves, .. }: &Opened, edge: EdgeId) -> Result<bool> {
    let (app, node, chosen) = (&context.app, &moves[moves[edge].from], moves[edge].played);
    let position = &node.position;
    let appraisal = app.with_any_engine(app.settings()?.engine.spec(), |engine| {
        refute(&app.engines.pool, engine, position, chosen, &context.stop)
    })?;
    let refutation = appraisal.map(|Appraisal { played, best }| {
        let last = node.arrival.map(|last| (&moves[moves[last].from].position, moves[last].played));
        let better = play_line(position, &best.moves).next().map(|(_, better)| san(position, better));
        Refutation {
            text: explain_mistake(position, last, &played, &best).text,
            better: better.unwrap_or_default(),
            evaluation: Evaluation::from(played.score.for_white(moves.colour().into())).text,
            loss: best.score.loss(played.score),
        }
    });
    app.library.write(|db| db.put_checked_move(position, chosen, refutation.as_ref()))?;
    Ok(refutation.is_some())
}

impl App {
    /// Where a check is running or was stopped, that one is given instead.
    pub fn check_repertoire(&self, id: RepertoireId) -> Result<Job> {
        let (row, open) =
            self.library.read(|db| Ok::<_, Error>((live_repertoire(db, id)?, open_check(db, id)?)))?;
        let start =
            || self.start_job(Task::Check(CheckTask { repertoire: id, name: row.name })).map(|job| job.id);
        self.job(open.map_or_else(start, Ok)?)
    }
}
