//! Fits the network to a file of samples.

mod model;

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};

use self::model::Model;
use crate::sample::Packed;

const BATCH: usize = 8192;
const WARM_UP_STEPS: f32 = 100.0;
const REPORTS: usize = 20;

#[derive(clap::Args)]
pub struct Options {
    /// What `label` wrote
    samples: PathBuf,
    /// Where to write the weights
    #[arg(long)]
    out: PathBuf,
    /// How many million samples to learn from, repeats included
    #[arg(long, default_value_t = 600)]
    millions: usize,
    /// The learning rate at the start; it falls to zero in a straight line
    #[arg(long, default_value_t = 0.0015)]
    rate: f32,
}

pub fn run(options: &Options) -> Result<()> {
    let mut file = std::fs::read(&options.samples)
        .with_context(|| format!("cannot read {}", options.samples.display()))?;
    let samples: &mut [Packed] = file.as_chunks_mut().0;
    ensure!(samples.len() >= 2 * BATCH, "{} holds too few samples", options.samples.display());
    // The file is in the order of its games, so the samples held out come from games of their own.
    let (held_out, samples) = samples.split_at_mut((samples.len() / 10).min(300_000));

    let mut random = fastrand::Rng::with_seed(0);
    let mut model = Model::random(&mut random);
    let (steps, batches) = (options.millions * 1_000_000 / BATCH, samples.len() / BATCH);
    let started = Instant::now();
    for step in 0..steps {
        // Shuffles the next batch into place.
        let first = step % batches * BATCH;
        (first..first + BATCH).for_each(|place| samples.swap(place, random.usize(place..samples.len())));
        let share = (1.0 - step as f32 / steps as f32).min((step + 1) as f32 / WARM_UP_STEPS);
        model.learn(&samples[first..first + BATCH], options.rate * share);
        if (steps - 1 - step).is_multiple_of(steps / REPORTS) {
            println!(
                "step {} of {steps}, {:.0?}: held-out loss {:.6}",
                step + 1,
                started.elapsed(),
                model.mean_loss(held_out)
            );
            std::fs::write(&options.out, model.network.to_bytes())?;
        }
    }
    Ok(())
}

const STEEPNESS: f32 = 0.003_682_08;

/// Lichess's curve, without the clamp that would hide all progress in won positions from the gradient.
#[inline]
pub fn win_chance(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-STEEPNESS * centipawns).exp())
}

struct Loss {
    size: f32,
    /// By the predicted centipawns.
    slope: f32,
}

/// The squared error in win chance, and a little of that on a flatter curve, which tells winning from won.
#[inline]
fn loss(predicted: f32, label: f32) -> Loss {
    let mut loss = Loss { size: 0.0, slope: 0.0 };
    for (weight, flattening) in [(1.0, 1.0), (0.25, 0.25)] {
        let chance = win_chance(predicted * flattening);
        let error = chance - win_chance(label * flattening);
        loss.size += weight * error * error;
        loss.slope += weight * 2.0 * error * chance * (1.0 - chance) * STEEPNESS * flattening;
    }
    loss
}

#[cfg(test)]
mod tests {
    use hindsight_engine::internals::{Board, network::Network};
    use shakmaty::Chess;

    use super::*;
    use crate::sample::pack;

    #[test]
    fn the_network_learns_to_count_men() {
        let (mut random, mut samples) = (fastrand::Rng::with_seed(1), Vec::new());
        while samples.len() < 60_000 {
            let mut board = Board::from(&Chess::new());
            while let Some(played) =
                random.choice(board.legal_moves()).filter(|_| board.occupied().count() > 16)
            {
                board = board.after(played);
                let ahead = board.side(board.turn).count() as i32 - board.side(!board.turn).count() as i32;
                samples.push(pack(&board, 100 * ahead));
            }
        }
        let (held_out, samples) = samples.split_at_mut(5000);
        random.shuffle(samples);
        let mut model = Model::random(&mut random);
        let before = model.mean_loss(held_out);
        samples.chunks(256).for_each(|batch| model.learn(batch, 0.001));
        assert!(model.mean_loss(held_out) < before / 10.0, "{before} to {}", model.mean_loss(held_out));
        let trained = model.mean_loss(held_out);
        model.network = Network::from_bytes(&model.network.to_bytes()).unwrap();
        assert_eq!(model.mean_loss(held_out), trained);
    }
}
