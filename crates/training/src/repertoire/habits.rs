//! What is played in the user's games of one colour, by both sides.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use hindsight_chess::{Colour, Game, PositionKey, position::after};
use shakmaty::{Chess, Color, Move, Position};

use super::{Chapter, Graph, NodeId, Notes, Repertoire};

/// No game is followed further than this.
const DEEPEST_PLY: usize = 80;
/// A line belongs among the most played if it was played this often, and in this share of the games.
const FEWEST_GAMES: u32 = 2;
const LEAST_SHARE: f32 = 0.005;

/// The start of a game.
#[derive(Clone, Debug)]
pub struct Trail {
    /// Before each move, and after the last.
    pub(super) positions: Vec<PositionKey>,
    pub(super) moves: Vec<Move>,
}

impl Trail {
    pub fn of(game: &Game) -> Self {
        let moves = Vec::from_iter(game.moves().take(DEEPEST_PLY));
        let positions = game.positions().take(moves.len() + 1).map(|position| PositionKey::of(&position));
        Self { positions: positions.collect(), moves }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Habits(HashMap<PositionKey, Vec<(Move, u32)>>);

impl Habits {
    /// A position that a game repeats counts once.
    pub fn add(&mut self, trail: &Trail) {
        let mut seen = HashSet::new();
        for (&key, &played) in trail.positions.iter().zip(&trail.moves).filter(|&(key, _)| seen.insert(key)) {
            let moves = self.0.entry(key).or_default();
            match moves.iter_mut().find(|(known, _)| *known == played) {
                Some((_, games)) => *games += 1,
                None => moves.push((played, 1)),
            }
        }
    }

    /// Each move that was played there, with its number of games.
    pub fn at(&self, position: &Chess) -> &[(Move, u32)] {
        self.0.get(&PositionKey::of(position)).map_or(&[], Vec::as_slice)
    }

    pub fn games_with(&self, position: &Chess, played: Move) -> u32 {
        self.at(position).iter().find(|(known, _)| *known == played).map_or(0, |&(_, games)| games)
    }

    /// The user's commonest move in each position, and every common reply to which they have one.
    pub fn most_played(&self, colour: Colour) -> Repertoire {
        let games: u32 = self.at(&Chess::new()).iter().map(|&(_, games)| games).sum();
        let fewest = FEWEST_GAMES.max((games as f32 * LEAST_SHARE).round() as u32);
        let common = |position: &Chess| {
            let mut moves = self.at(position).to_vec();
            moves.sort_by_key(|&(_, games)| Reverse(games));
            moves.into_iter().take_while(move |&(_, games)| games >= fewest).map(|(played, _)| played)
        };
        let mut graph = Graph::default();
        // Positions are added behind those that are being looked at.
        for node in (0..).map(NodeId) {
            let Some(position) = graph.nodes.get(node.0).map(|node| node.position.clone()) else { break };
            let is_own = position.turn() == Color::from(colour);
            for played in common(&position).take(if is_own { 1 } else { usize::MAX }) {
                if is_own || common(&after(&position, played)).next().is_some() {
                    graph.ensure_edge(node, played, || Notes { chapter: Some(0), ..Notes::default() });
                }
            }
        }
        let chapter = Chapter { name: "Most played".to_owned(), comment: String::new() };
        Repertoire::new(colour.into(), vec![chapter], graph)
    }
}
