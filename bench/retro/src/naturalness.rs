//! How much like real play some games are, by an engine that is not the search's own and by the model of human moves.

use std::fmt;

use anyhow::Result;
use hindsight_chess::{Score, uci};
use hindsight_engine::{Engine, Limit, Search, Stop};
use hindsight_human::{Model, Situation};
use shakmaty::{Chess, Move, Position};

const NODES: u64 = 5_000;
const BLUNDER: f32 = 0.15;

#[derive(Default)]
pub struct Naturalness {
    /// The win chance that each move gives away.
    losses: Vec<f32>,
    /// Each move's chance under the model of human moves.
    chances: Vec<f32>,
}

impl Naturalness {
    pub fn add(&mut self, game: &[Move], judge: &mut dyn Engine) -> Result<()> {
        judge.clear()?;
        let mut appraise = |position: &Chess| -> Result<_> {
            let line =
                judge.search(&Search::of(position, Limit::nodes(NODES)), &Stop::default())?.lines.pop();
            let at_the_end = if position.is_checkmate() { Score::MatedIn(0) } else { Score::DRAW };
            Ok(line.map_or((at_the_end, None), |line| (line.score, line.first())))
        };
        let (model, mut situation) = (Model::embedded(), Situation::of(&Chess::default()));
        let (mut score, mut best) = appraise(situation.position())?;
        for &played in game {
            let prediction = model.predict(&situation).into_iter().find(|guess| guess.played == played);
            self.chances.extend(prediction.map(|guess| guess.chance));
            situation.play(played);
            let next = appraise(situation.position())?;
            self.losses.push(if best == Some(uci(played)) {
                0.0
            } else {
                score.loss(next.0.for_last_move())
            });
            (score, best) = next;
        }
        Ok(())
    }
}

impl fmt::Display for Naturalness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.losses.len() as f32;
        let loss = self.losses.iter().sum::<f32>() / moves;
        let blunders = 100.0 * self.losses.iter().filter(|&&loss| loss >= BLUNDER).count() as f32 / moves;
        let chance = 100.0 * (self.chances.iter().map(|chance| chance.ln()).sum::<f32>() / moves).exp();
        write!(
            f,
            "mean loss {loss:.4}, blunders {blunders:.1}%, human model's chance {chance:.1}% (geometric mean)"
        )
    }
}
