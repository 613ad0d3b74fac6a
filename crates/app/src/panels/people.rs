//! What players of some rating would play, and how good that is.

use hindsight_chess::{Score, ScoredLine, san, uci};
use hindsight_engine::{Limit, Search, Stop};
use hindsight_human::{Prediction, Situation};
use hindsight_review::Label;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};
use utoipa::ToSchema;

use super::{Evaluation, Place};
use crate::{App, Result, human::predict::rating};

const SHOWN: usize = 5;
const NODES_A_MOVE: u64 = 70_000;

#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct PeopleRequest {
    pub place: Place,
    /// The user's level unless given.
    pub rating: Option<u16>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PeopleReport {
    pub rating: u16,
    /// The five likeliest, likeliest first; none when the game is over.
    pub moves: Vec<LikelyMove>,
    /// The engine's choice, where it is not among them.
    pub overlooked: Option<LikelyMove>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LikelyMove {
    pub uci: String,
    pub san: String,
    pub chance: f32,
    /// Null until the move has been searched.
    pub evaluation: Option<Evaluation>,
    pub label: Option<Label>,
}

impl App {
    /// The chances at once, and then again as each move is evaluated.
    pub fn people(&self, request: &PeopleRequest, stop: &Stop, tell: &dyn Fn(PeopleReport)) -> Result<()> {
        let route = request.place.route()?;
        let position = &route.end;
        let rating = request.rating.map_or_else(|| self.my_level(), |given| rating(given.into()))?;
        let start = route.steps.first().map_or(position, |(start, _)| start);
        let mut situation = Situation::after(start, route.steps.iter().map(|&(_, played)| played));
        situation.mover.rating = Some(rating);
        let likely =
            if position.is_game_over() { Vec::new() } else { self.human_model()?.predict(&situation) };

        let row = |&Prediction { played, chance }: &Prediction, scores: Option<(Score, Score)>| LikelyMove {
            uci: uci(played).to_string(),
            san: san(position, played),
            chance,
            evaluation: scores.map(|(_, own)| own.for_white(position.turn()).into()),
            label: scores.map(|(best, own)| Label::of(best, own)),
        };
        let (shown, others) = likely.split_at(SHOWN.min(likely.len()));
        let moves = shown.iter().map(|prediction| row(prediction, None)).collect();
        let mut report = PeopleReport { rating, moves, overlooked: None };
        tell(report.clone());
        if shown.is_empty() {
            return Ok(());
        }
        let Some(best) = self.search_alone(position, None, stop)? else { return Ok(()) };
        let is_best = |prediction: &Prediction| best.first() == Some(uci(prediction.played));
        let overlooked = others.iter().find(|other| is_best(other));
        report.overlooked = overlooked.map(|prediction| row(prediction, Some((best.score, best.score))));
        for (index, prediction) in shown.iter().enumerate() {
            let line = if is_best(prediction) {
                Some(best.clone())
            } else {
                self.search_alone(position, Some(prediction.played), stop)?
            };
            report.moves[index] = row(prediction, line.map(|line| (best.score, line.score)));
            tell(report.clone());
        }
        Ok(())
    }

    /// One move, or the best, on a cleared engine: so its score does not depend on which others are shown.
    fn search_alone(&self, position: &Chess, only: Option<Move>, stop: &Stop) -> Result<Option<ScoredLine>> {
        let nodes = if only.is_some() { NODES_A_MOVE } else { 2 * NODES_A_MOVE };
        let search = Search { only: Vec::from_iter(only), ..Search::of(position, Limit::nodes(nodes)) };
        self.with_any_engine(self.settings()?.engine.spec(), |spec| {
            let mut engine = self.engines.pool.urgent(spec)?;
            engine.clear()?;
            Ok(engine.search(&search, stop)?.lines.into_iter().next())
        })
    }
}
