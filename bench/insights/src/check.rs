//! Whether the user's figures and the peers' can be compared.

use std::collections::BTreeMap;

use anyhow::Result;
use hindsight_chess::Step;
use hindsight_engine::EngineSpec;
use hindsight_insights::{Figure, Played, Topic};
use hindsight_mining::Effort;
use shakmaty::Color;

use crate::games::{Analysed, Files, Mining};

#[derive(clap::Args)]
pub struct Peers {
    #[command(flatten)]
    files: Files,
}

impl Peers {
    pub fn run(self) -> Result<()> {
        let mut bands = BTreeMap::<u16, Vec<Played>>::new();
        for (game, sides) in self.files.peers()? {
            let Some(game) = Analysed::of(&game) else { continue };
            for (side, rating) in sides {
                bands.entry(rating / 200 * 200 + 100).or_default().push(game.played(side, &[]));
            }
        }
        for topic in [Topic::All, Topic::Blunders, Topic::Accuracy, Topic::Won, Topic::Lost] {
            println!("{topic}");
            for (&rating, games) in &bands {
                let Some(Figure { estimate, peers, games, .. }) = Figure::of(&topic, games, rating) else {
                    continue;
                };
                let (value, low, high) = (estimate.value, estimate.low, estimate.high);
                println!(
                    "  {rating:>4}: {value:5.2} ({low:.2} to {high:.2}) in {games} games; the curve says {peers:.2}"
                );
            }
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Bias {
    #[command(flatten)]
    files: Files,
    /// One side of each is mined
    #[arg(long, default_value_t = 300)]
    games: usize,
    /// Mine with the built-in engine alone
    #[arg(long)]
    builtin: bool,
    /// Mine with the Quick preset
    #[arg(long)]
    quick: bool,
}

impl Bias {
    pub fn run(self) -> Result<()> {
        let engine = if self.builtin { EngineSpec::Builtin } else { EngineSpec::best_installed() };
        let effort = if self.quick { Effort::Quick } else { Effort::Balanced };
        let mut mining = Mining::new(&engine, effort)?;
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        let games = self.files.games()?.filter_map(|game| Analysed::of(&game)).take(self.games);
        for (game, side) in games.zip(Color::ALL.into_iter().cycle()) {
            let mut bare = game.game.clone();
            bare.main_line.iter_mut().for_each(|step| *step = Step::new(step.ply));
            ours.push(mining.played(&bare, side)?);
            theirs.push(game.played(side, &mining.played(&game.game, side)?.timeline.mistakes));
        }
        println!("{:<28}{:>8}{:>9}{:>7}{:>10}", "topic", "mining", "Lichess", "ratio", "mistakes");
        for topic in Topic::fixed()
            .filter(|topic| !matches!(topic, Topic::Clock(_) | Topic::Speed(_) | Topic::Colour(_)))
        {
            let [Some(ours), Some(theirs)] = [&ours, &theirs].map(|games| Figure::of(&topic, games, 1500))
            else {
                continue;
            };
            let (mined, analysed) = (ours.estimate.value, theirs.estimate.value);
            println!(
                "{:<28}{mined:>8.2}{analysed:>9.2}{:>7.2}{:>10}",
                topic.to_string(),
                mined / analysed,
                theirs.mistakes
            );
        }
        Ok(())
    }
}
