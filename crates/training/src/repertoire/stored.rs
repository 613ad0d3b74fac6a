//! A repertoire as JSON: a flat list of moves, each naming the one that first reached its position.

use std::borrow::Cow;

use hindsight_chess::{
    Colour,
    position::{fen, parse_fen},
    uci,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use shakmaty::uci::UciMove;

use super::{Chapter, Edge, Graph, Notes, Repertoire};

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    colour: Colour,
    chapters: Cow<'a, [Chapter]>,
    moves: Vec<(Origin, UciMove, Cow<'a, Notes>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Origin {
    /// An earlier move of the list, counted from 0.
    After(usize),
    /// A FEN.
    Start(String),
}

impl Serialize for Repertoire {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.edges.iter().map(|Edge { from, played, notes, .. }| {
            let origin = match self[*from].arrival {
                Some(arrival) => Origin::After(arrival.0),
                None => Origin::Start(fen(&self[*from].position)),
            };
            (origin, uci(*played), Cow::Borrowed(notes))
        });
        Stored { colour: self.colour(), chapters: Cow::Borrowed(&self.chapters), moves: moves.collect() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Repertoire {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { colour, chapters, moves } = Stored::deserialize(deserializer)?;
        let mut graph = Graph::default();
        for (origin, played, notes) in moves {
            let from = match origin {
                Origin::After(edge) => graph.edges.get(edge).ok_or_else(|| Error::custom("a stray move"))?.to,
                Origin::Start(start) => graph.add_start(parse_fen(&start).map_err(Error::custom)?),
            };
            let played = played.to_move(&graph[from].position).map_err(Error::custom)?;
            graph.ensure_edge(from, played, || notes.into_owned());
        }
        Ok(Self::new(colour.into(), chapters.into_owned(), graph))
    }
}
