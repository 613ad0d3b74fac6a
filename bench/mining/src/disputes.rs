//! A preset against a deep search, which is made only where the preset and Lichess disagree.
//!
//! On every other move the deep search can at best do as well as the preset. So the disputes that it gets right
//! are the most by which it could be ahead, and they cost a small part of searching every position.

use anyhow::Result;
use hindsight_chess::{position::fen, uci};
use hindsight_engine::{EngineError, Pool, Stop};
use hindsight_mining::{
    Miner,
    cascade::{Course, Eyes, Rung, Searcher},
};

use crate::{
    live::Setting,
    sample::{BLUNDER, INACCURACY, Refereed, Tally, of_sides},
};

#[derive(clap::Args)]
pub struct Match {
    #[command(flatten)]
    setting: Setting,
    /// The deep search's budget for a position
    #[arg(long, default_value_t = 1_000_000)]
    nodes: u64,
}

#[derive(Default)]
struct Disputes {
    all: usize,
    /// Those in which the deep search disagrees with Lichess too.
    shared: usize,
}

impl Match {
    pub fn run(&self) -> Result<()> {
        let (stop, criteria, sides) = (Stop::default(), self.setting.criteria(), self.setting.sides());
        let mut miner = Miner::new(&Pool::default(), &self.setting.engine.spec(), None)?;
        let (mut tally, mut missed, mut unjust) = <(Tally, Disputes, Disputes)>::default();
        for Refereed { game, losses } in self.setting.sample.read()? {
            let (course, losses) = (Course::of(&game, None), of_sides(&losses, &game.start, sides));
            let mistakes = miner.mine(&game, sides, &criteria, &stop)?.mistakes;
            tally.add(&losses, &mistakes);
            for (index, loss) in losses.into_iter().enumerate().filter_map(|(at, loss)| Some((at, loss?))) {
                let is_reported = mistakes.iter().any(|mistake| mistake.ply as usize == index + 1);
                let (disputes, kind) = match is_reported {
                    false if loss >= BLUNDER => (&mut missed, "missed"),
                    true if loss < INACCURACY => (&mut unjust, "unjust"),
                    _ => continue,
                };
                let deep = self.deep_loss(&mut miner.sit(&stop)?, &course, index)?;
                let would_report = criteria.admits(course.move_number(index), deep, course.in_book[index]);
                disputes.all += 1;
                disputes.shared += usize::from(would_report == is_reported);
                let (position, played) = (fen(&course.positions[index]), uci(course.moves[index]));
                println!("{kind}: {played} in {position}; Lichess {loss:.2}, the deep search {deep:.2}");
            }
        }
        println!("{tally}");
        println!("the deep search too misses {} of the {} missed blunders", missed.shared, missed.all);
        println!("the deep search too makes {} of the {} unjust reports", unjust.shared, unjust.all);
        Ok(())
    }

    fn deep_loss(
        &self,
        eyes: &mut impl Eyes<Error = EngineError>,
        course: &Course,
        index: usize,
    ) -> Result<f32> {
        let rung = Rung { searcher: Searcher::External, nodes: self.nodes, doubt: 0.0 };
        let after = match course.given[index + 1] {
            Some(score) => score,
            None => eyes.look(course, index + 1, rung)?.score,
        };
        let before = eyes.look(course, index, rung)?;
        let is_best = before.best == Some(uci(course.moves[index]));
        Ok(if is_best { 0.0 } else { before.score.loss(after.for_last_move()) })
    }
}
