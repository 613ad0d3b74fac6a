//! How well the built-in engine's win chances agree with Lichess's, searched as mining searches them: from a
//! game's last position to its first, with the hash kept.

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use hindsight_engine::{Engine, Limit, Search, Stop};

use crate::{Weights, games};

const BANDS: usize = 10;

#[derive(clap::Args)]
pub struct Options {
    /// Games as .pgn.zst, with [%eval] comments
    games: PathBuf,
    /// How many of them to search
    #[arg(long, default_value_t = 200)]
    count: usize,
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    #[command(flatten)]
    weights: Weights,
}

pub fn run(options: &Options) -> Result<()> {
    let mut engine = options.weights.engines()?(hindsight_engine::Builtin::DEFAULT_HASH_MEGABYTES);
    let evaluated =
        games::read(&options.games)?.filter(|game| game.main_line.iter().any(|step| step.eval().is_some()));
    let games: Vec<_> = evaluated.take(options.count).collect();

    // Our win chance and Lichess's, for the side that we think is ahead.
    let mut chances = Vec::new();
    let started = Instant::now();
    for game in &games {
        engine.clear()?;
        let mut search = Search {
            history: game.moves().collect(),
            ..Search::of(&game.start, Limit::nodes(options.nodes))
        };
        let deep: Vec<_> =
            games::evaluated_positions(game).take(search.history.len()).map(|(_, score)| score).collect();
        for deep in deep.into_iter().rev() {
            if let (Some(deep), Some(line)) = (deep, engine.search(&search, &Stop::default())?.lines.first())
            {
                let pair = [line.score, deep].map(|score| f64::from(score.win_chance().0));
                chances.push(if pair[0] < 0.5 { pair.map(|chance| 1.0 - chance) } else { pair });
            }
            search.history.pop();
        }
    }
    let each = started.elapsed() / chances.len().max(1) as u32;

    println!("positions   ours  Lichess");
    chances.sort_by(|one, other| one[0].total_cmp(&other[0]));
    let band = |pair: &[f64; 2]| ((pair[0] - 0.5) * 2.0 * BANDS as f64) as usize;
    for pairs in chances.chunk_by(|one, next| band(one) == band(next)) {
        println!(
            "{:9}  {:.3}    {:.3}",
            pairs.len(),
            mean(pairs, |[ours, _]| ours),
            mean(pairs, |[_, deep]| deep)
        );
    }
    let absolute = mean(&chances, |[ours, deep]| (ours - deep).abs());
    let squared = mean(&chances, |[ours, deep]| (ours - deep).powi(2));
    println!(
        "error in win chance: mean {absolute:.4}, root mean square {:.4}; {each:.2?} a position",
        squared.sqrt()
    );
    Ok(())
}

fn mean(pairs: &[[f64; 2]], measure: impl Fn([f64; 2]) -> f64) -> f64 {
    pairs.iter().copied().map(measure).sum::<f64>() / pairs.len() as f64
}
