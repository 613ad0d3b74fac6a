//! The user's choices. Each section is stored by itself, and a field that is missing takes its default.

use hindsight_library::Reader;
use hindsight_training::{Order, scene::LeadIn};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use crate::{
    App, Result, coach::BackgroundSettings, engines::EngineChoice, error::within, human::HumanSettings, me,
    tablebase::EndgameSettings,
};

pub(crate) const MOST_MINUTES: u32 = 600;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Settings {
    /// The user's names, on any site.
    pub me: Vec<String>,
    pub human: HumanSettings,
    pub engine: EngineChoice,
    /// The path of a Polyglot opening book; empty for none.
    pub book: String,
    pub drill: DrillSettings,
    pub background: BackgroundSettings,
    pub endgames: EndgameSettings,
    pub analysis: AnalysisSettings,
    pub appearance: Appearance,
}

/// The sections to replace.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingsChange {
    pub me: Option<Vec<String>>,
    pub human: Option<HumanSettings>,
    pub engine: Option<EngineChoice>,
    pub book: Option<String>,
    pub drill: Option<DrillSettings>,
    pub background: Option<BackgroundSettings>,
    pub endgames: Option<EndgameSettings>,
    pub analysis: Option<AnalysisSettings>,
    pub appearance: Option<Appearance>,
}

impl SettingsChange {
    /// Whether it would have a command run, or a file read, that `current` does not.
    pub fn names_commands_or_files(&self, current: &Settings) -> bool {
        let Self {
            engine,
            book,
            human,
            endgames,
            me: _,
            drill: _,
            background: _,
            analysis: _,
            appearance: _,
        } = self;
        engine.as_ref().is_some_and(|engine| engine.is_a_command() && *engine != current.engine)
            || book.as_ref().is_some_and(|book| *book != current.book)
            || human.as_ref().is_some_and(|human| human.weights != current.human.weights)
            || endgames.as_ref().is_some_and(|endgames| endgames.folders != current.endgames.folders)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct DrillSettings {
    #[schema(required)]
    pub order: Order,
    #[schema(required)]
    pub lead_in: LeadIn,
    /// Moves played after a right answer, counting both sides'.
    #[schema(required)]
    pub continuation: u32,
    /// The most missed cards that a drill keeps in play at once.
    #[schema(required)]
    pub open_cards: u32,
    /// Right answers in a row before a missed card leaves the drill.
    #[schema(required)]
    pub rights_to_close: u32,
    #[schema(required)]
    pub new_per_day: u32,
    /// The time that Today's queue is sized to; 0 for no limit.
    #[schema(required)]
    pub minutes: u32,
    /// Positions in which the user's move was fine are mixed in among new cards.
    #[schema(required)]
    pub quiet_positions: bool,
}

impl Default for DrillSettings {
    fn default() -> Self {
        Self {
            order: Order::Due,
            lead_in: LeadIn::Skip,
            continuation: 2,
            open_cards: 10,
            rights_to_close: 3,
            new_per_day: 15,
            minutes: 15,
            quiet_positions: true,
        }
    }
}

impl DrillSettings {
    fn check(&self) -> Result<()> {
        within("Continuation moves", self.continuation, 0, 12)?;
        within("Open cards", self.open_cards, 1, 100)?;
        within("Right answers in a row", self.rights_to_close, 1, 10)?;
        within("Minutes a day", self.minutes, 0, MOST_MINUTES)?;
        within("New cards a day", self.new_per_day, 0, 1000)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct AnalysisSettings {
    /// Pawns become queens without asking. Drills always ask.
    #[schema(required)]
    pub auto_queen: bool,
    #[schema(required)]
    pub engine_lines: u32,
    /// The name of the browser's voice that reads comments; empty for its own choice.
    #[schema(required)]
    pub voice: String,
    #[schema(required)]
    pub words_per_minute: u32,
}

impl Default for AnalysisSettings {
    fn default() -> Self {
        Self { auto_queen: false, engine_lines: 3, voice: String::new(), words_per_minute: 170 }
    }
}

impl AnalysisSettings {
    fn check(&self) -> Result<()> {
        within("Engine lines", self.engine_lines, 1, 5)?;
        within("Words a minute", self.words_per_minute, 90, 280)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Appearance {
    #[schema(required)]
    pub theme: Theme,
    #[schema(required)]
    pub animation: bool,
    #[schema(required)]
    pub sound: bool,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { theme: Theme::System, animation: true, sound: true }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    System,
    Light,
    Dark,
}

pub(crate) fn section<T: DeserializeOwned + Default>(db: &Reader<'_>, name: &str) -> Result<T> {
    Ok(db.setting(name)?.unwrap_or_default())
}

impl Settings {
    pub(crate) fn read(db: &Reader<'_>) -> Result<Self> {
        Ok(Self {
            me: me::names(db)?,
            human: section(db, "human")?,
            engine: section(db, "engine")?,
            book: section(db, "book")?,
            drill: section(db, "drill")?,
            background: section(db, "background")?,
            endgames: section(db, "endgames")?,
            analysis: section(db, "analysis")?,
            appearance: section(db, "appearance")?,
        })
    }
}

impl App {
    pub fn settings(&self) -> Result<Settings> {
        self.library.read(Settings::read)
    }

    /// Changes nothing unless every section is sound: an engine must start, and a book must open.
    pub fn change_settings(&self, change: SettingsChange) -> Result<Settings> {
        let SettingsChange { me, human, engine, book, drill, background, endgames, analysis, appearance } =
            change;
        if let Some(human) = &human {
            human.check()?;
        }
        if let Some(drill) = &drill {
            drill.check()?;
        }
        if let Some(background) = &background {
            background.check()?;
        }
        if let Some(endgames) = &endgames {
            endgames.check(&self.endgame_settings()?)?;
        }
        if let Some(analysis) = &analysis {
            analysis.check()?;
        }
        if let Some(engine) = &engine {
            self.try_engine(engine)?;
        }
        if let Some(book) = &book {
            crate::engines::open_book(book)?;
        }
        self.library.write(|db| {
            me.map(|names| me::replace(db, &names)).transpose()?;
            human.map(|human| db.set_setting("human", &human)).transpose()?;
            engine.map(|engine| db.set_setting("engine", &engine)).transpose()?;
            book.map(|book| db.set_setting("book", &book)).transpose()?;
            drill.map(|drill| db.set_setting("drill", &drill)).transpose()?;
            background.map(|background| db.set_setting("background", &background)).transpose()?;
            endgames.map(|endgames| db.set_setting("endgames", &endgames)).transpose()?;
            analysis.map(|analysis| db.set_setting("analysis", &analysis)).transpose()?;
            appearance.map(|appearance| db.set_setting("appearance", &appearance)).transpose()?;
            Settings::read(db)
        })
    }
}
