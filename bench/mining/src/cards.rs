//! What confirming costs a player: in cards, and in waiting.

use std::{collections::BTreeMap, time::Instant};

use anyhow::{Result, ensure};
use hindsight_engine::{Pool, Stop};
use hindsight_mining::{Confirmation, Criteria, Miner, Urgency, confirm, judge};
use shakmaty::Position;

use crate::sample::{BOTH_SIDES, EngineChoice, Sample, percent};

#[derive(clap::Args)]
pub struct Cards {
    #[command(flatten)]
    sample: Sample,
    #[command(flatten)]
    engine: EngineChoice,
}

impl Cards {
    pub fn run(&self) -> Result<()> {
        let (pool, spec, stop) = (Pool::default(), self.engine.spec(), Stop::default());
        let mut miner = Miner::new(&pool, &spec, None)?;
        let mut random = fastrand::Rng::with_seed(1);
        let (mut fates, mut confirming, mut judging) = (BTreeMap::new(), Vec::new(), Vec::new());
        for refereed in self.sample.read()? {
            for mistake in miner.mine(&refereed.game, BOTH_SIDES, &Criteria::default(), &stop)?.mistakes {
                let position = &mistake.position;
                let fate = match timed(&mut confirming, || {
                    confirm(&pool, &spec, position, mistake.played, &stop, Urgency::Now)
                })? {
                    Confirmation::Unfair(why) => why.to_string(),
                    Confirmation::Fair(solution) => {
                        let legal = position.legal_moves();
                        let answer = legal[random.usize(..legal.len())];
                        timed(&mut judging, || judge(&pool, &spec, position, &solution, answer, &stop))?;
                        "A card.".to_owned()
                    }
                };
                *fates.entry(fate).or_insert(0) += 1;
            }
        }
        ensure!(!judging.is_empty(), "these games made no card");
        println!("{} mistakes", confirming.len());
        for (fate, count) in fates {
            println!("{:5.1}%  {fate}", percent(count, confirming.len()));
        }
        for (what, mut seconds) in [("confirming", confirming), ("judging a random move", judging)] {
            seconds.sort_by(f32::total_cmp);
            let [median, slow] = [50, 90].map(|percentile| seconds[seconds.len() * percentile / 100]);
            println!("{what}: median {median:.2} s, nine in ten within {slow:.2} s");
        }
        Ok(())
    }
}

fn timed<T>(seconds: &mut Vec<f32>, task: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let done = task();
    seconds.push(started.elapsed().as_secs_f32());
    done
}
