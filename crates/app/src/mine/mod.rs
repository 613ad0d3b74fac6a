//! Running the engine over games to fill a deck.

mod plan;
mod recipe;
mod reviewed;
mod run;
mod save;

use hindsight_chess::game::Speed;
use hindsight_library::{DeckId, GameFilter, JobId, Reader, Writer};
use plan::Plan;
pub use recipe::{ALL_SPEEDS, BookUse, Focus, Players, Preset, Recipe};
pub(crate) use reviewed::own_deck;
pub(crate) use run::MineTask;
pub use save::{sketch_motifs, timeline};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use utoipa::ToSchema;

use crate::{
    App, Error, Result,
    coach::CpuLimit,
    cores,
    decks::{ensure_deck, live_deck},
    engines::EngineChoice,
    error::{tidy_name, within},
    jobs::{RunningJob, Task, open_jobs},
    me,
};

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct MiningRequest {
    #[serde(default)]
    pub recipe: Recipe,
    #[serde(default)]
    pub deck: Target,
}

/// The deck to fill.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// One named after the players and the focus.
    #[default]
    Default,
    Id(DeckId),
    /// Made if there is none of this name.
    Named(String),
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Mining {
    pub job: JobId,
    pub deck: DeckId,
}

/// How one run uses the computer, instead of the settings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Resources {
    pub engine: Option<EngineChoice>,
    pub threads: Option<usize>,
    /// For each thread.
    pub cpu_limit: Option<CpuLimit>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct MineReport {
    pub games: u32,
    pub mistakes: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MiningPreview {
    /// The games that the recipe selects.
    pub games: usize,
    /// Those of them that are still to be mined.
    pub unmined: usize,
    pub speeds: Vec<SpeedChoice>,
    pub estimates: Vec<Estimate>,
    pub default_deck: String,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct SpeedChoice {
    pub speed: Speed,
    pub games: u32,
    pub chosen: bool,
}

/// How long a preset would take on this computer.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Estimate {
    pub preset: Preset,
    pub seconds: u32,
}

impl App {
    /// Mines with the engine in Settings, on all cores.
    pub fn mine(&self, request: MiningRequest) -> Result<Mining> {
        let (job, deck) = self.mine_with(request, Resources::default())?;
        Ok(Mining { job: job.id, deck })
    }

    /// Runs the deck's recipe on the games that are new to it.
    pub fn update_deck(&self, deck: DeckId) -> Result<Mining> {
        let (recipe, jobs) =
            self.library.read(|db| Ok::<_, Error>((live_deck(db, deck)?.recipe, open_jobs(db)?)))?;
        if let Some(job) = jobs.iter().find(|job| job.fills(Some(deck))) {
            return Ok(Mining { job: job.id, deck });
        }
        let recipe =
            recipe.ok_or_else(|| Error::Invalid("Nothing has been mined into this deck yet.".into()))?;
        self.mine(MiningRequest { recipe, deck: Target::Id(deck) })
    }

    /// Mines into the recipe's default deck, unless that is being done already.
    pub(crate) fn mine_or_join(&self, recipe: Recipe) -> Result<Mining> {
        let deck = self.library.read(|db| -> Result<_> {
            let deck = db
                .deck_named(&default_deck_name(db, &recipe)?)?
                .map(|deck| live_deck(db, deck))
                .transpose()?;
            Ok(deck.filter(|deck| deck.recipe.as_ref() == Some(&recipe)))
        })?;
        match deck {
            Some(deck) => self.update_deck(deck.id),
            None => self.mine(MiningRequest { recipe, deck: Target::Default }),
        }
    }

    pub fn mine_with(&self, request: MiningRequest, resources: Resources) -> Result<(RunningJob, DeckId)> {
        let MiningRequest { recipe, deck } = request;
        recipe.check()?;
        resources.threads.map_or(Ok(()), |threads| within("The number of threads", threads, 1, 512))?;
        let deck = self.library.write(|db| {
            check_players(db, &recipe.players)?;
            let deck = target_deck(db, deck, &recipe)?;
            db.set_recipe(deck, &recipe)?;
            // A deck has one recipe, so the new run takes the place of one that stopped short.
            for job in open_jobs(db)?.iter().filter(|job| job.deck == Some(deck) && !job.state.is_active()) {
                db.dismiss_job(job.id)?;
            }
            Ok::<_, Error>(deck)
        })?;
        Ok((self.start_job(Task::Mine(Box::new(MineTask { recipe, deck, resources })))?, deck))
    }

    pub fn preview_mining(&self, recipe: &Recipe) -> Result<MiningPreview> {
        recipe.check()?;
        let pace = self.pace()?;
        self.library.read(|db| {
            let (plan, filter) = (Plan::of(recipe, db)?, recipe.filter(db)?);
            let counts = db.count_speeds(&GameFilter { speeds: None, ..filter.clone() })?;
            let speeds = ALL_SPEEDS.map(|speed| SpeedChoice {
                speed,
                games: counts.iter().find(|(counted, _)| *counted == speed).map_or(0, |&(_, games)| games),
                chosen: filter.speeds.as_ref().is_none_or(|chosen| chosen.contains(&speed)),
            });
            let estimate = |preset: Preset| {
                let recipe = Recipe { preset, nodes: None, ..recipe.clone() };
                let games = Plan::of(&recipe, db)?.unmined.len() as f32;
                let seconds = games * pace.seconds_a_game(preset.into()) / cores() as f32;
                Ok(Estimate { preset, seconds: seconds.ceil() as u32 })
            };
            Ok(MiningPreview {
                games: plan.selected.len(),
                unmined: plan.unmined.len(),
                speeds: speeds.to_vec(),
                estimates: [Preset::Quick, Preset::Balanced, Preset::Thorough]
                    .into_iter()
                    .map(estimate)
                    .collect::<Result<_>>()?,
                default_deck: default_deck_name(db, recipe)?,
            })
        })
    }
}

/// How many games "Update" would mine.
pub(crate) fn unmined_games(db: &Reader<'_>, recipe: &Recipe) -> Result<usize> {
    Ok(Plan::of(recipe, db)?.unmined.len())
}

/// A misspelt name should not look like a flawless player.
pub(crate) fn check_players(db: &Reader<'_>, players: &Players) -> Result<()> {
    match players {
        Players::Me if me::names(db)?.is_empty() => Err(Error::Invalid(
            "Hindsight does not know your name yet. Import your games, or add it in Settings.".into(),
        )),
        Players::Named(names)
            if db.count_games(&GameFilter {
                players: Some(names.clone()),
                with_references: true,
                ..GameFilter::default()
            })? == 0 =>
        {
            Err(Error::Invalid(format!("The library has no games of {}.", names.join(" or "))))
        }
        _ => Ok(()),
    }
}

fn target_deck(db: &Writer<'_>, target: Target, recipe: &Recipe) -> Result<DeckId> {
    let name = match target {
        Target::Id(deck) => return Ok(live_deck(db, deck)?.id),
        Target::Named(name) => tidy_name(&name)?,
        Target::Default => default_deck_name(db, recipe)?,
    };
    ensure_deck(db, &name)
}

fn default_deck_name(db: &Reader<'_>, recipe: &Recipe) -> Result<String> {
    let mine = me::names(db)?;
    let whose = match &recipe.players {
        Players::Named(names) if !names.iter().all(|name| me::includes(&mine, name)) => {
            format!("{}’s", names.join(" and "))
        }
        Players::Me | Players::Named(_) => "My".to_owned(),
        Players::Everyone => "Everyone’s".to_owned(),
    };
    if let Some(eco) = &recipe.eco {
        let side = recipe.colour.map_or("", |colour| Color::from(colour).fold_wb(" as White", " as Black"));
        return Ok(format!("{whose} mistakes in {eco}{side}"));
    }
    Ok(format!("{whose} {}", if recipe.focus == Focus::Openings { "opening mistakes" } else { "mistakes" }))
}
