//! Finds the mistakes in one game after another.

use std::sync::Arc;

use hindsight_chess::{Game, WhiteScore, book::Book};
use hindsight_engine::{Engine, EngineError, EngineSpec, Pool, Stop};
use shakmaty::{ByColor, Chess, Move};

use crate::{
    Criteria,
    cascade::{Cascade, Course, Eyes, Look, Plan, Rung, Searcher},
    openings::SharedOpenings,
};

/// One thread's engines. What it finds in a game does not depend on the games before.
pub struct Miner {
    spec: EngineSpec,
    book: Option<Arc<Book>>,
    builtin: Box<dyn Engine>,
    external: Option<Box<dyn Engine>>,
    openings: SharedOpenings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mined {
    /// One for the start and one after each ply; none from a null move on.
    pub scores: Vec<Option<WhiteScore>>,
    /// In the order of the game.
    pub mistakes: Vec<Mistake>,
    /// The chosen engine's name, though the built-in one screens for it.
    pub engine: String,
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// 1 at the game's first move.
    pub ply: u32,
    /// Before the move.
    pub position: Chess,
    pub played: Move,
    pub best: Move,
    /// Our estimate of what a deep search would find, so not quite the difference of the two scores.
    pub loss: f32,
    /// The move leads to a named opening position, or is in the book.
    pub in_book: bool,
}

impl Miner {
    pub fn new(pool: &Pool, spec: &EngineSpec, book: Option<Arc<Book>>) -> Result<Self, EngineError> {
        let external = (*spec != EngineSpec::Builtin).then(|| pool.batch(spec)).transpose()?;
        let builtin = pool.batch(&EngineSpec::Builtin)?;
        Ok(Self { spec: spec.clone(), book, builtin, external, openings: SharedOpenings::new() })
    }

    /// Scores every position, and judges the moves of `sides`.
    pub fn mine(
        &mut self,
        game: &Game,
        sides: ByColor<bool>,
        criteria: &Criteria,
        stop: &Stop,
    ) -> Result<Mined, EngineError> {
        let course = Course::of(game, self.book.as_deref());
        let plan = Plan::new(criteria.effort, &self.spec);
        let engine = self.external.as_ref().unwrap_or(&self.builtin).name().to_owned();

        let mut sitting = self.sit(stop)?;
        let mut cascade = Cascade::screen(&course, &plan, criteria, &mut sitting)?;
        let mistakes = cascade.settle(sides, &mut sitting)?;

        let mut scores: Vec<_> = cascade.scores().map(Some).collect();
        scores.resize(game.main_line.len() + 1, None);
        Ok(Mined { scores, mistakes, engine, nodes: sitting.nodes })
    }

    /// The engines, cleared for one game.
    pub fn sit<'a>(&'a mut self, stop: &'a Stop) -> Result<Sitting<'a>, EngineError> {
        self.builtin.clear()?;
        self.external.as_mut().map_or(Ok(()), |external| external.clear())?;
        Ok(Sitting { miner: self, stop, nodes: 0 })
    }
}

pub struct Sitting<'a> {
    miner: &'a mut Miner,
    stop: &'a Stop,
    nodes: u64,
}

impl Eyes for Sitting<'_> {
    type Error = EngineError;

    fn look(&mut self, course: &Course, index: usize, rung: Rung) -> Result<Look, EngineError> {
        if self.stop.is_requested() {
            return Err(EngineError::Stopped);
        }
        let Miner { builtin, external, openings, .. } = &mut *self.miner;
        let (position, search) = (&course.positions[index], course.search(index, rung.nodes));
        let look = match external {
            Some(external) if rung.searcher == Searcher::External => {
                Look::take(external.as_mut(), &search, self.stop)
            }
            _ if SharedOpenings::covers(position) => openings.look(position, rung.nodes, self.stop),
            _ => Look::take(builtin.as_mut(), &search, self.stop),
        }?;
        self.nodes += look.nodes;
        Ok(look)
    }
}
