//! Which positions are asked, and an order of them in which no line runs in a circle.

use serde::Serialize;
use shakmaty::{Color, Position};
use utoipa::ToSchema;

use super::{EdgeId, Graph, NodeId};

/// What a position is, by the best way that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Branch {
    Asked,
    Paused,
    /// It follows a move of the user's that the author marked as bad.
    Warning,
}

#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub branches: Vec<Branch>,
    /// The asked positions, each before all that it leads to without repeating one.
    pub order: Vec<NodeId>,
    places: Vec<usize>,
}

/// A lone `?` is the author's honest opinion of a gambit, and is still the move to play.
pub(super) fn is_warning(graph: &Graph, colour: Color, edge: EdgeId) -> bool {
    let (node, sign) = (&graph[graph[edge].from], |edge: EdgeId| graph[edge].notes.sign());
    let has_better = || node.moves.iter().any(|&other| !matches!(sign(other), "?" | "??"));
    node.position.turn() == colour && (sign(edge) == "??" || (sign(edge) == "?" && has_better()))
}

impl Outline {
    pub fn of(graph: &Graph, colour: Color) -> Self {
        let is_sound = |edge| !is_warning(graph, colour, edge);
        let order = forward_order(graph, |edge| is_sound(edge) && !graph[edge].notes.is_paused);
        let mut branches = vec![Branch::Warning; graph.nodes.len()];
        let mut places = vec![0; graph.nodes.len()];
        for node in forward_order(graph, is_sound) {
            branches[node.0] = Branch::Paused;
        }
        for (place, node) in order.iter().enumerate() {
            (branches[node.0], places[node.0]) = (Branch::Asked, place);
        }
        Self { branches, order, places }
    }

    /// False for a move that repeats a position.
    pub fn leads_on(&self, from: NodeId, to: NodeId) -> bool {
        self.places[from.0] < self.places[to.0]
    }
}

/// The reverse of the order in which a depth-first walk is done with each position.
fn forward_order(graph: &Graph, follows: impl Fn(EdgeId) -> bool) -> Vec<NodeId> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; graph.nodes.len()]);
    for &start in &graph.starts {
        if std::mem::replace(&mut is_seen[start.0], true) {
            continue;
        }
        let mut path = vec![(start, graph[start].moves.iter())];
        while let Some((node, moves)) = path.last_mut() {
            match moves.find(|&&edge| follows(edge) && !is_seen[graph[edge].to.0]) {
                Some(&edge) => {
                    let next = graph[edge].to;
                    is_seen[next.0] = true;
                    path.push((next, graph[next].moves.iter()));
                }
                None => {
                    order.push(*node);
                    path.pop();
                }
            }
        }
    }
    order.reverse();
    order
}
