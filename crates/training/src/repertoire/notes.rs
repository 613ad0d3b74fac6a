//! What a repertoire says about a move.

use hindsight_chess::{Mark, Step, Tone};
use serde::{Deserialize, Serialize};
use shakmaty::Square;

/// Many chapters may comment on one move; past this length the rest are left out.
const LONGEST_JOINED_COMMENT: usize = 4000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The first that has the move; none for a move that the user added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chapter: Option<usize>,
    /// With its `[%cal]` and `[%csl]` as PGN writes them.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// The user wrote the comment, so a newer version does not replace it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_own_comment: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_paused: bool,
}

impl Notes {
    /// `!`, `?` and their like, or nothing.
    pub fn sign(&self) -> &'static str {
        const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
        let sign = |&glyph: &u8| SIGNS.get(usize::from(glyph).checked_sub(1)?).copied();
        self.glyphs.iter().find_map(sign).unwrap_or_default()
    }

    /// Takes in whatever is new in another mention of the move.
    pub(super) fn absorb(&mut self, step: &Step) {
        if self.glyphs.is_empty() {
            self.glyphs = step.glyphs.iter().map(|glyph| glyph.0).collect();
        }
        for text in [step.lead.trim(), step.comment.trim()].into_iter().filter(|text| !text.is_empty()) {
            if self.comment.is_empty() {
                self.comment = text.to_owned();
            } else if self.comment.len() < LONGEST_JOINED_COMMENT && adds_to(text, &self.comment) {
                self.comment = format!("{}\n{text}", self.comment);
            }
        }
    }
}

fn adds_to(text: &str, known: &str) -> bool {
    let drawn = marks(known);
    !prose(known).contains(&prose(text)) || marks(text).iter().any(|mark| !drawn.contains(mark))
}

/// Each stretch of prose, with the command that follows it.
fn parts(comment: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut left = Some(comment);
    std::iter::from_fn(move || {
        let text = left.take()?;
        let parted = text.split_once("[%").and_then(|(prose, rest)| Some((prose, rest.split_once(']')?)));
        let Some((prose, (command, rest))) = parted else { return Some((text, "")) };
        left = Some(rest);
        Some((prose, command))
    })
}

/// A comment without its commands.
pub fn prose(comment: &str) -> String {
    let stretches = parts(comment).map(|(prose, _)| prose.trim()).filter(|prose| !prose.is_empty());
    Vec::from_iter(stretches).join(" ")
}

/// The arrows and circles of a comment.
pub fn marks(comment: &str) -> Vec<Mark> {
    let lists = parts(comment)
        .filter_map(|(_, command)| command.strip_prefix("cal").or_else(|| command.strip_prefix("csl")));
    lists.flat_map(|list| list.split([',', ' ', '\n'])).filter_map(mark).collect()
}

/// `Gf3d4` or `Rd4`.
fn mark(drawing: &str) -> Option<Mark> {
    let (colour, squares) = drawing.split_at_checked(1)?;
    let (from, to) = squares.split_at_checked(2)?;
    let from: Square = from.parse().ok()?;
    let tone = match colour {
        "G" => Tone::Good,
        "R" => Tone::Bad,
        _ => Tone::Neutral,
    };
    let to = to.parse().ok().filter(|&to| to != from);
    Some(to.map_or(Mark::circle(from, tone), |to| Mark::arrow(from, to, tone)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_is_prose_and_drawings() {
        let comment = "[%csl Gd4][%cal Rf3d4,Bé1] Holds [the] centre. [%clk 0:03:00] Really [%";
        assert_eq!(prose(comment), "Holds [the] centre. Really [%");
        assert_eq!(
            marks(comment),
            [Mark::circle(Square::D4, Tone::Good), Mark::arrow(Square::F3, Square::D4, Tone::Bad)]
        );
    }
}
