//! Making one game of two copies.

use super::{Game, Line, Step, Tags, commands::split};
use crate::{names, tree::Tree};

/// Tags that change while a game is being played.
const PROGRESS: [&str; 6] = ["Result", "Termination", "CurrentPosition", "PlyCount", "EndDate", "EndTime"];
/// Commands of which a move can have only one.
pub(super) const MEASURES: [&str; 3] = ["[%clk ", "[%eval ", "[%emt "];

impl Game {
    /// Adds whatever another copy of this game has that this one lacks, and says whether there was any.
    /// Where they disagree, this copy keeps its main line, clocks and evaluations; the other's moves become
    /// a variation, and its tags are kept under numbered names. A finished game never gets longer.
    pub fn absorb(&mut self, mut other: Self) -> bool {
        if *self == other {
            return false;
        }
        if self.tags.outcome().is_known() && other.main_line.len() > self.main_line.len() {
            other = Tree { played: self.played(), ..Tree::from(&other) }.to_game().unwrap_or(other);
        }
        let is_further = !self.tags.outcome().is_known()
            && (other.tags.outcome().is_known() || other.main_line.len() > self.main_line.len());
        merge_tags(&mut self.tags, &other.tags, is_further)
            | merge_text(&mut self.comment, &other.comment)
            | merge_line(&mut self.main_line, 0, other.main_line)
    }
}

fn merge_tags(ours: &mut Tags, theirs: &Tags, is_further: bool) -> bool {
    let before = ours.clone();
    for name in theirs.iter().map(|(name, _)| name) {
        let Some(value) = theirs.known(name) else { continue };
        let progresses = PROGRESS.contains(&name);
        match ours.known(name) {
            None => ours.set(name, value),
            Some(own) if own.eq_ignore_ascii_case(value) => {}
            Some(own) if matches!(name, "White" | "Black") && names::key(own) == names::key(value) => {}
            Some(_) if progresses && is_further => ours.set(name, value),
            Some(_) if progresses && !theirs.outcome().is_known() => {}
            Some(own)
                if name.ends_with("Date")
                    && own.contains('?')
                    && value.len() == own.len()
                    && !value.contains('?') =>
            {
                ours.set(name, value);
            }
            Some(_) if matches!(name, "FEN" | "SetUp" | "Variant") || value.contains("??") => {}
            Some(_) => ours.keep_beside(name, value),
        }
    }
    *ours != before
}

/// Merges `theirs` into `ours[from..]`.
fn merge_line(ours: &mut Line, from: usize, theirs: Line) -> bool {
    let mut changed = false;
    let mut theirs = theirs.into_iter();
    let mut at = from;
    while let Some(mut step) = theirs.next() {
        let Some(own) = ours.get_mut(at) else {
            ours.extend(std::iter::once(step).chain(theirs));
            return true;
        };
        if own.ply != step.ply {
            let alternatives = std::mem::take(&mut step.variations);
            changed |= merge_variation(own, std::iter::once(step).chain(theirs).collect());
            for line in alternatives {
                // The other copy may have demoted our main line.
                let is_ours = line
                    .iter()
                    .enumerate()
                    .all(|(i, step)| ours.get(at + i).is_some_and(|own| own.ply == step.ply));
                changed |=
                    if is_ours { merge_line(ours, at, line) } else { merge_variation(&mut ours[at], line) };
            }
            return changed;
        }
        changed |= merge_step(own, step);
        at += 1;
    }
    changed
}

fn merge_step(ours: &mut Step, theirs: Step) -> bool {
    let mut changed =
        merge_text(&mut ours.lead, &theirs.lead) | merge_text(&mut ours.comment, &theirs.comment);
    let is_marked = ours.glyphs.iter().any(|glyph| glyph.judges_the_move());
    for glyph in theirs.glyphs {
        if !(ours.glyphs.contains(&glyph) || is_marked && glyph.judges_the_move()) {
            ours.glyphs.push(glyph);
            changed = true;
        }
    }
    theirs.variations.into_iter().fold(changed, |changed, line| merge_variation(ours, line) | changed)
}

fn merge_variation(ours: &mut Step, line: Line) -> bool {
    let first = line.first().map(|step| step.ply);
    let mut alike: Vec<&mut Line> =
        ours.variations.iter_mut().filter(|own| own.first().map(|step| step.ply) == first).collect();
    // An annotator may give two variations with one first move, and the line may be in either.
    if alike.len() > 1
        && alike.iter().any(|own| **own == line || !merge_line(&mut (**own).clone(), 0, line.clone()))
    {
        return false;
    }
    match alike.first_mut() {
        Some(own) => merge_line(own, 0, line),
        None => {
            ours.variations.push(line);
            true
        }
    }
}

pub(super) fn merge_text<Text: AsRef<str> + From<String>>(text: &mut Text, theirs: &str) -> bool {
    let ours = text.as_ref();
    if theirs.is_empty() || ours == theirs {
        return false;
    }
    if ours.is_empty() {
        *text = theirs.to_owned().into();
        return true;
    }
    let ((own_commands, own_prose), (commands, prose)) = (split(ours), split(theirs));
    let is_new = |command: &&str| {
        let measure = MEASURES.iter().find(|name| command.starts_with(**name));
        !own_commands.iter().any(|own| own == command || measure.is_some_and(|name| own.starts_with(name)))
    };
    let mut parts = vec![ours];
    if !contains_words(&own_prose, &prose) {
        if contains_words(&prose, &own_prose) {
            parts.clone_from(&own_commands);
        }
        parts.push(&prose);
    }
    parts.extend(commands.into_iter().filter(is_new));
    let merged = parts.join(" ");
    let is_changed = merged != ours;
    *text = merged.into();
    is_changed
}

/// Lines may have been broken anew, and braces replaced, on the way through a file.
fn contains_words(text: &str, part: &str) -> bool {
    let padded = |text: &str| {
        let words =
            text.split(|c: char| c.is_whitespace() || "(){}".contains(c)).filter(|word| !word.is_empty());
        words.fold(" ".to_owned(), |padded, word| padded + word + " ")
    };
    padded(text).contains(&padded(part))
}
