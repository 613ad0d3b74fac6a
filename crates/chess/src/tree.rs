//! A game as a flat list of moves, each naming the one before it: the form in which the page edits it.
//!
//! It is flat so that neither a long game nor a deep one makes deep JSON.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, uci::UciMove};
use utoipa::ToSchema;

use crate::{
    Game, Glyph, Line, Ply, Step,
    pgn::{MAX_DEPTH, MAX_MOVES, MAX_TAGS},
    position::{FenError, fen, parse_fen},
    san, uci,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Tree {
    pub tags: Vec<Tag>,
    /// A FEN.
    pub start: String,
    /// The text before the first move.
    pub comment: String,
    /// A move comes after its parent. Of the moves with one parent, the first carries the line on.
    pub moves: Vec<TreeMove>,
    /// The moves of a finished game. They stay its main line, whatever is tried beside them or after them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>)]
    pub played: Vec<UciMove>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Tag {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TreeMove {
    /// The move before it, counted from 1 in `moves`; 0 for a first move.
    pub parent: usize,
    /// `0000` is a null move.
    #[schema(value_type = String, example = "g1f3")]
    pub uci: UciMove,
    /// Given for the reader's sake, and ignored when it comes back.
    #[serde(default)]
    pub san: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<u32>)]
    pub glyphs: Vec<u8>,
    /// The text that introduces a variation.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub lead: String,
    /// With its `[%cal]`, `[%csl]`, `[%clk]` and other commands as written.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

#[derive(Debug, thiserror::Error)]
pub enum TreeError {
    #[error("the start is {0}")]
    Start(#[from] FenError),
    #[error("move {0} of the list does not come after its parent")]
    Orphan(usize),
    #[error("move {0} of the list, {1}, is not legal")]
    Illegal(usize, UciMove),
    #[error("variations lie more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("it has more than {MAX_MOVES} moves or {MAX_TAGS} tags")]
    TooLarge,
}

impl From<&Game> for Tree {
    fn from(game: &Game) -> Self {
        let tags = game.tags.iter().map(|(name, value)| Tag { name: name.into(), value: value.into() });
        let mut tree = Self {
            tags: tags.collect(),
            start: fen(&game.start),
            comment: game.comment.clone(),
            moves: Vec::new(),
            played: game.played(),
        };
        tree.add_line(0, game.start.clone(), &game.main_line);
        tree
    }
}

impl Tree {
    fn add_line(&mut self, mut parent: usize, mut position: Chess, line: &[Step]) {
        for step in line {
            let (uci, san) = match step.ply {
                Ply::Move(played) => (uci(played), san(&position, played)),
                Ply::Pass => (UciMove::Null, "--".to_owned()),
            };
            let glyphs = step.glyphs.iter().map(|glyph| glyph.0).collect();
            let (lead, comment) = (step.lead.clone(), step.comment.to_string());
            self.moves.push(TreeMove { parent, uci, san, glyphs, lead, comment });
            let number = self.moves.len();
            for variation in &step.variations {
                self.add_line(parent, position.clone(), variation);
            }
            (parent, position) = (number, step.ply.play(&position).unwrap_or(position));
        }
    }

    pub fn to_game(&self) -> Result<Game, TreeError> {
        if self.moves.len() > MAX_MOVES || self.tags.len() > MAX_TAGS {
            return Err(TreeError::TooLarge);
        }
        let mut children = vec![Vec::new(); self.moves.len() + 1];
        for (number, played) in (1..).zip(&self.moves) {
            children[..number].get_mut(played.parent).ok_or(TreeError::Orphan(number))?.push(number);
        }
        let (start, mut branches) =
            (parse_fen(&self.start)?, Branches { moves: self.moves.clone(), children });
        branches.put_first(&self.played);
        Ok(Game {
            tags: self.tags.iter().map(|tag| (&tag.name, &tag.value)).collect(),
            main_line: branches.line(&branches.children[0], start.clone(), 0)?,
            start,
            comment: self.comment.clone(),
        })
    }
}

/// A tree's moves, each with the numbers of those that follow it. Number 0 is the start.
struct Branches {
    moves: Vec<TreeMove>,
    children: Vec<Vec<usize>>,
}

impl Branches {
    /// Makes exactly these moves the main line.
    fn put_first(&mut self, played: &[UciMove]) {
        let (mut parent, mut last) = (0, 0);
        for &uci in played {
            parent = last;
            let known = self.place_of(parent, uci, 0).map(|place| self.children[parent].remove(place));
            last = known.unwrap_or_else(|| self.add(parent, uci));
            self.children[parent].insert(0, last);
        }
        // PGN can go on after the end only in a variation that repeats the last move.
        if let Some(&uci) = played.last().filter(|_| !self.children[last].is_empty()) {
            let repeat = self.place_of(parent, uci, 1).map(|place| self.children[parent][place]);
            let repeat = repeat.unwrap_or_else(|| {
                let repeat = self.add(parent, uci);
                self.children[parent].insert(1, repeat);
                repeat
            });
            let tried = std::mem::take(&mut self.children[last]);
            self.children[repeat].extend(tried);
        }
    }

    fn place_of(&self, parent: usize, uci: UciMove, from: usize) -> Option<usize> {
        let choices = &self.children[parent];
        (from..choices.len()).find(|&place| self.moves[choices[place] - 1].uci == uci)
    }

    fn add(&mut self, parent: usize, uci: UciMove) -> usize {
        self.moves.push(TreeMove::bare(parent, uci));
        self.children.push(Vec::new());
        self.moves.len()
    }

    /// The line that starts with the first of `choices`, with the others as its variations.
    fn line<'a>(
        &'a self,
        mut choices: &'a [usize],
        mut position: Chess,
        depth: usize,
    ) -> Result<Line, TreeError> {
        if depth > MAX_DEPTH {
            return Err(TreeError::TooDeep);
        }
        let mut line = Line::new();
        while let [number, others @ ..] = choices {
            let TreeMove { uci, glyphs, lead, comment, .. } = &self.moves[number - 1];
            let (ply, next) = Ply::from_uci(*uci, &position).ok_or(TreeError::Illegal(*number, *uci))?;
            let variation = |first| self.line(first, position.clone(), depth + 1);
            line.push(Step {
                ply,
                glyphs: glyphs.iter().copied().map(Glyph).collect(),
                lead: lead.clone(),
                comment: comment.into(),
                variations: others.chunks(1).map(variation).collect::<Result<_, _>>()?,
            });
            (choices, position) = (&self.children[*number], next);
        }
        Ok(line)
    }
}

impl TreeMove {
    pub(crate) fn bare(parent: usize, uci: UciMove) -> Self {
        Self {
            parent,
            uci,
            san: String::new(),
            glyphs: Vec::new(),
            lead: String::new(),
            comment: String::new(),
        }
    }
}

impl Game {
    /// The main line of a game that has a result. One that has none may still change.
    pub fn played(&self) -> Vec<UciMove> {
        let steps = self.main_line.iter().take_while(|_| self.tags.outcome().is_known());
        steps.map(|step| if let Ply::Move(played) = step.ply { uci(played) } else { UciMove::Null }).collect()
    }
}

impl Ply {
    /// With the position after it; none if it is not legal.
    pub fn from_uci(uci: UciMove, position: &Chess) -> Option<(Self, Chess)> {
        let ply = if uci == UciMove::Null { Self::Pass } else { Self::Move(uci.to_move(position).ok()?) };
        Some((ply, ply.play(position)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn;

    const ANNOTATED: &str = "[White \"A\"]\n\n{ Start } 1. d4 $1 d5 ({ Or } 1... Nf6 2. c4 e6 (2... g6 { [%cal Gf8g7] })) \
                             (1... f5 2. -- e5) 2. c4 *";

    #[test]
    fn a_game_comes_back_as_it_went() {
        let game = pgn::parse(ANNOTATED).unwrap();
        let sent = serde_json::to_string(&Tree::from(&game)).unwrap();
        assert_eq!(serde_json::from_str::<Tree>(&sent).unwrap().to_game().unwrap(), game);
    }

    #[test]
    fn a_broken_tree_is_refused_with_the_place() {
        let broken = |change: fn(&mut TreeMove)| {
            let mut tree = Tree::from(&pgn::parse(ANNOTATED).unwrap());
            change(&mut tree.moves[1]);
            tree.to_game().unwrap_err().to_string()
        };
        assert_eq!(broken(|second| second.parent = 2), "move 2 of the list does not come after its parent");
        assert_eq!(broken(|second| second.parent = 0), "move 2 of the list, d7d5, is not legal");
    }

    #[test]
    fn no_tree_is_taken_that_could_not_be_read_back() {
        let nested = |depth: usize| {
            let mut tree = Tree::from(&Game::default());
            let pass = Tree::from(&pgn::parse("1. -- *").unwrap()).moves.remove(0);
            tree.moves.extend((0..2 * depth).map(|index| TreeMove { parent: index / 2 * 2, ..pass.clone() }));
            tree.to_game()
        };
        assert!(pgn::parse(&pgn::write(&nested(MAX_DEPTH).unwrap())).is_ok());
        assert!(matches!(nested(MAX_DEPTH + 1), Err(TreeError::TooDeep)));
    }
}
