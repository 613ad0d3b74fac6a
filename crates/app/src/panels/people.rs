//! What players of some rating would play, and how good that is.

use hindsight_chess::{Score, Tone, san, uci};
use hindsight_engine::{Limit, Search, Stop};
use hindsight_human::{Prediction, Situation};
use hindsight_training::ACCEPTED_LOSS;
use serde::{Deserialize, Serialize};
use shakmaty::Position;
use utoipa::ToSchema;

use super::{Evaluation, Place};
use crate::{App, Result, human::predict::rating};

const SHOWN: usize = 5;
const NODES: u64 = 250_000;

#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct PeopleRequest {
    pub place: Place,
    /// The user's level unless given.
    pub rating: Option<u16>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PeopleReport {
    pub rating: u16,
    /// The five likeliest, likeliest first.
    pub moves: Vec<LikelyMove>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LikelyMove {
    pub uci: String,
    pub san: String,
    pub chance: f32,
    /// Null in the first report.
    pub evaluation: Option<Evaluation>,
    /// Bad if it is clearly worse than another of the five.
    pub tone: Tone,
}

impl App {
    /// The chances at once, and then again with evaluations.
    pub fn people(&self, request: &PeopleRequest, stop: &Stop, tell: &dyn Fn(PeopleReport)) -> Result<()> {
        let route = request.place.route()?;
        let rating = request.rating.map_or_else(|| self.my_level(), |given| rating(given.into()))?;
        let mut situation = Situation::of(route.steps.first().map_or(&route.end, |(start, _)| start));
        route.steps.iter().for_each(|&(_, played)| situation.play(played));
        situation.mover.rating = Some(rating);
        let mut likely = self.human_model()?.predict(&situation);
        likely.truncate(SHOWN);

        let report = |scores: &[Option<Score>]| {
            let best = scores.iter().flatten().max();
            let moves = likely.iter().zip(scores).map(|(&Prediction { played, chance }, score)| {
                let is_worse = best.zip(*score).is_some_and(|(best, score)| best.loss(score) > ACCEPTED_LOSS);
                LikelyMove {
                    uci: uci(played).to_string(),
                    san: san(&route.end, played),
                    chance,
                    evaluation: score.map(|score| score.for_white(route.end.turn()).into()),
                    tone: if is_worse { Tone::Bad } else { Tone::Neutral },
                }
            });
            PeopleReport { rating, moves: moves.collect() }
        };
        tell(report(&[None; SHOWN]));
        if likely.is_empty() {
            return Ok(());
        }
        let only = Vec::from_iter(likely.iter().map(|prediction| prediction.played));
        let search = Search { lines: only.len(), only, ..Search::of(&route.end, Limit::nodes(NODES)) };
        let analysis = self.with_any_engine(self.settings()?.engine.spec(), |spec| {
            let mut engine = self.engines.pool.interactive(&spec.repeatable())?;
            engine.clear()?;
            engine.search(&search, stop)
        })?;
        let score = |played| {
            analysis.lines.iter().find(|line| line.first() == Some(uci(played))).map(|line| line.score)
        };
        tell(report(&Vec::from_iter(search.only.iter().copied().map(score))));
        Ok(())
    }
}
