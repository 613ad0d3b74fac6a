//! A repertoire as games, one a chapter. Each move is written once, apart from those that lead up to a
//! chapter's own, so a line ends where it transposes into another.

use std::collections::{BTreeMap, BTreeSet};

use hindsight_chess::{Game, Glyph, Line, Ply, Step, Tags};

use super::{EdgeId, NodeId, Repertoire};

/// The moves of one chapter, with those that lead up to them.
struct Excerpt<'a> {
    repertoire: &'a Repertoire,
    chapter: Option<usize>,
    edges: BTreeSet<EdgeId>,
}

impl Repertoire {
    /// The moves that the user added make a last chapter.
    pub fn to_games(&self, name: &str) -> Vec<Game> {
        let mut by_chapter: BTreeMap<Option<usize>, Vec<EdgeId>> = BTreeMap::new();
        for edge in self.edges() {
            by_chapter.entry(self[edge].notes.chapter).or_default().push(edge);
        }
        let has_additions = by_chapter.contains_key(&None) || self.chapters.is_empty();
        let chapters = (0..self.chapters.len()).map(Some).chain(has_additions.then_some(None));
        let excerpts = chapters.map(|chapter| Excerpt::of(self, chapter, by_chapter.remove(&chapter)));
        excerpts.flat_map(|excerpt| excerpt.games(name)).collect()
    }
}

impl<'a> Excerpt<'a> {
    fn of(repertoire: &'a Repertoire, chapter: Option<usize>, own: Option<Vec<EdgeId>>) -> Self {
        let mut edges = BTreeSet::new();
        for edge in own.into_iter().flatten() {
            let mut next = Some(edge);
            while let Some(edge) = next.filter(|&edge| edges.insert(edge)) {
                next = repertoire[repertoire[edge].from].arrival;
            }
        }
        Self { repertoire, chapter, edges }
    }

    /// One for each start that the chapter has moves from, or one without moves.
    fn games(&self, name: &str) -> Vec<Game> {
        let repertoire = self.repertoire;
        let chapter = self.chapter.map(|chapter| &repertoire.chapters[chapter]);
        let title = chapter.map_or("My moves", |chapter| &chapter.name);
        let mut starts = repertoire.starts.clone();
        starts.retain(|&start| !self.moves_from(start).is_empty());
        if starts.is_empty() {
            starts.push(repertoire.starts[0]);
        }
        let game = |start: NodeId| Game {
            tags: Tags::from_iter([
                ("Event", format!("{name}: {title}").as_str()),
                ("StudyName", name),
                ("ChapterName", title),
                ("Orientation", repertoire.colour.fold_wb("white", "black")),
            ]),
            start: repertoire[start].position.clone(),
            comment: chapter.map(|chapter| chapter.comment.clone()).unwrap_or_default(),
            main_line: self.line(self.moves_from(start)),
        };
        starts.into_iter().map(game).collect()
    }

    fn moves_from(&self, node: NodeId) -> Vec<EdgeId> {
        self.repertoire[node].moves.iter().copied().filter(|edge| self.edges.contains(edge)).collect()
    }

    /// The line that starts with the first of `choices`, with the others as its variations.
    fn line(&self, mut choices: Vec<EdgeId>) -> Line {
        let mut line = Line::new();
        while let [first, others @ ..] = &choices[..] {
            let edge = &self.repertoire[*first];
            let is_own = edge.notes.chapter == self.chapter;
            line.push(Step {
                glyphs: edge.notes.glyphs.iter().copied().map(Glyph).collect(),
                comment: if is_own { edge.notes.comment.as_str() } else { "" }.into(),
                variations: others.iter().map(|&other| self.line(vec![other])).collect(),
                ..Step::new(Ply::Move(edge.played))
            });
            let transposes = self.repertoire[edge.to].arrival != Some(*first);
            choices = if transposes { Vec::new() } else { self.moves_from(edge.to) };
        }
        line
    }
}
