//! The plan: one focus for the next weeks, with a target in real games. `docs/internals/plan.md` has the rules.

pub(super) mod focus;
mod proof;
mod report;

use focus::{Focus, ranked};
use hindsight_insights::{Priority, Progress};
use hindsight_library::{Reader, StoredPlan};
use hindsight_training::Day;
use jiff::civil::Date;
pub use proof::Proof;
pub use report::Report;
use report::whole_weeks;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    App, Error, Result,
    features::insights::{parse_topic, peers_level},
    games::mined::Scope,
};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Plan {
    pub focus: Priority,
    /// The focus's target, in words.
    pub aim: String,
    /// Three of the user's own positions, or as many as there are.
    pub proof: Vec<Proof>,
    /// The name of the drill that trains it.
    pub drill: &'static str,
    /// Null while it is only proposed. The first drill from Today begins it.
    #[schema(value_type = Option<String>, format = Date)]
    pub began: Option<Date>,
    /// The week that it is in, from 1.
    pub week: u32,
    /// Null until it has begun.
    pub progress: Option<Progress>,
    /// Null in the first week.
    pub report: Option<Report>,
}

impl Plan {
    pub(super) fn of(db: &Reader<'_>, focus: &Focus, today: Day) -> Result<Self> {
        let (Priority { topic, target, .. }, stored) = (&focus.priority, focus.stored.as_ref());
        let (since, before) = focus.games.split_at(focus.since);
        let progress = stored.map(|_| target.progress(topic, before, since, focus.level));
        Ok(Self {
            focus: Priority { title: focus.title(), ..focus.priority.clone() },
            aim: target.in_words(topic),
            proof: proof::proofs(db, focus)?,
            drill: focus.cure().work.label(),
            began: stored.map(|plan| plan.day.date()),
            week: 1 + stored.map_or(0, |plan| whole_weeks(plan, today)),
            report: progress
                .as_ref()
                .map(|progress| Report::of(db, focus, progress, today))
                .transpose()?
                .flatten(),
            progress,
        })
    }
}

impl App {
    /// None while the mined games are too few.
    pub fn plan(&self) -> Result<Option<Plan>> {
        let focus = Focus::current(self)?;
        focus.map(|focus| self.library.read(|db| Plan::of(db, &focus, self.clock.today()))).transpose()
    }

    /// All that a plan could be about, the most promising first.
    pub fn focuses(&self) -> Result<Vec<Priority>> {
        Ok(ranked(&self.library.read(|db| Scope::USUAL.games(db))?, peers_level(self)?))
    }

    /// Begins a plan in place of the one in force.
    pub fn choose_focus(&self, topic: &str) -> Result<()> {
        let (topic, level) = (parse_topic(topic)?, peers_level(self)?);
        let focus = self.library.read(|db| {
            let games = Scope::USUAL.games(db)?;
            let refusal =
                || Error::Invalid(format!("Your checked games give no plan for “{}”.", topic.label()));
            let chosen =
                ranked(&games, level).into_iter().find(|one| one.topic == topic).ok_or_else(refusal)?;
            Focus::proposed(db, chosen, games, level)
        })?;
        focus.begin(self)
    }

    /// The plan goes on, and the next report comes in a week.
    pub fn put_away_report(&self) -> Result<()> {
        self.library.write(|db| {
            let plan = db.plans()?.into_iter().next().ok_or(Error::NotFound("plan"))?;
            Ok(db.put_plan(&StoredPlan { weeks_reported: whole_weeks(&plan, self.clock.today()), ..plan })?)
        })
    }
}
