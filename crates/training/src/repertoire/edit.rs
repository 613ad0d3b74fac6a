//! Changing a repertoire.

use hindsight_chess::{Colour, Game};
use shakmaty::{Chess, Move, Position};

use super::{Edge, EdgeId, Notes, Repertoire};

/// What can be done to one move.
#[derive(Clone, Debug)]
pub enum Change {
    /// With all that only it leads to.
    Remove,
    Pause(bool),
    Comment(String),
    /// Puts it before the other moves of its position, and takes away a `?` that would keep it from being asked.
    Prefer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That move is not in the repertoire.")]
pub struct NotInRepertoire;

impl Repertoire {
    pub fn with_colour(&self, colour: Colour) -> Self {
        Self::new(colour.into(), self.chapters.clone(), self.graph.clone())
    }

    /// With every line of the game.
    pub fn with_game(&self, game: &Game) -> Self {
        let mut graph = self.graph.clone();
        graph.add_game(game, None);
        Self::new(self.colour, self.chapters.clone(), graph.rebuilt(None))
    }

    pub fn with_change(
        &self,
        position: &Chess,
        played: Move,
        change: Change,
    ) -> Result<Self, NotInRepertoire> {
        let edge = self.find(position).and_then(|node| self.edge(node, played)).ok_or(NotInRepertoire)?;
        let (mut graph, mut left_out) = (self.graph.clone(), None);
        let notes = graph.notes_mut(edge);
        match change {
            Change::Remove => left_out = Some(edge),
            Change::Pause(is_paused) => notes.is_paused = is_paused,
            Change::Comment(comment) => (notes.comment, notes.has_own_comment) = (comment, true),
            Change::Prefer => {
                if self.is_warning(edge) {
                    notes.glyphs.clear();
                }
                graph.edges.swap(self[self[edge].from].moves[0].0, edge.0);
            }
        }
        Ok(Self::new(self.colour, self.chapters.clone(), graph.rebuilt(left_out)))
    }

    /// The user's moves in the position where a line first leaves the repertoire.
    pub fn rivals_of(&self, start: &Chess, line: &[Move]) -> Vec<EdgeId> {
        let mut position = start.clone();
        for &played in line {
            if let Some(node) = self.find(&position).filter(|&node| self.edge(node, played).is_none()) {
                return self.answers(node);
            }
            position.play_unchecked(played);
        }
        Vec::new()
    }

    /// With what the user did to an older version: their moves, comments and pauses, wherever the
    /// position is still there.
    pub fn keeping_edits_of(self, older: &Self) -> Self {
        let mut graph = self.graph;
        for Edge { from, played, notes, .. } in &older.edges {
            let (node, is_added) = (&older[*from], notes.chapter.is_none());
            let from = match graph.find(&node.position) {
                Some(from) => from,
                None if is_added && node.arrival.is_none() => graph.add_start(node.position.clone()),
                None => continue,
            };
            if is_added {
                graph.ensure_edge(from, *played, || notes.clone());
            }
            if let Some(edge) = graph.edge(from, *played) {
                let Notes { is_paused, comment, has_own_comment, .. } = graph.notes_mut(edge);
                *is_paused = notes.is_paused;
                if notes.has_own_comment {
                    (*comment, *has_own_comment) = (notes.comment.clone(), true);
                }
            }
        }
        Self::new(self.colour, self.chapters, graph.rebuilt(None))
    }
}
