//! Cutting a deck into short lessons.

use std::collections::HashMap;

use hindsight_chess::{PositionKey, opening::Opening, position::after, san};
use shakmaty::{Chess, Move, Position};

use crate::CardId;

const LESSON_SIZE: usize = 5;
/// Lines that are alike for so long belong together, however they go on.
const COMPARED_PLIES: usize = 40;

/// How a card's position arises.
#[derive(Clone, Debug)]
pub struct Route {
    pub start: Chess,
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// The openings that its cards come from; empty if they have no names.
    pub title: String,
    pub cards: Vec<CardId>,
}

struct Placed {
    card: CardId,
    /// For each position on the way, when it was first met: sorting by this walks the lines depth first.
    path: Vec<usize>,
    length: usize,
    /// The move that leads to it, with its number.
    last_move: Option<String>,
    opening: Option<&'static str>,
}

/// Each line is followed to its end before the next begins, and lines come in the order of their first cards.
pub fn cut(cards: impl IntoIterator<Item = (CardId, Route)>) -> Vec<Unit> {
    let mut met = HashMap::new();
    let mut placed = Vec::from_iter(cards.into_iter().map(|(card, Route { start, moves })| {
        let mut positions = vec![start];
        for &played in moves.iter().take(COMPARED_PLIES) {
            positions.push(after(&positions[positions.len() - 1], played));
        }
        let path = positions.iter().map(|position| {
            let next = met.len();
            *met.entry(PositionKey::of(position)).or_insert(next)
        });
        let opening = positions.iter().rev().find_map(Opening::at).map(|opening| opening.name);
        let last_move =
            moves.last().zip(positions.get(moves.len().wrapping_sub(1))).map(|(&played, before)| {
                format!("{}{} {}", before.fullmoves(), before.turn().fold_wb(".", "…"), san(before, played))
            });
        Placed { card, path: path.collect(), length: moves.len(), last_move, opening }
    }));
    placed.sort_by(|one, other| (&one.path, one.length).cmp(&(&other.path, other.length)));

    // Evenly, so that no lesson is left with a card or two.
    let (count, units) = (placed.len(), placed.len().div_ceil(LESSON_SIZE));
    let part =
        |number: usize| &placed[(number * count).div_ceil(units)..((number + 1) * count).div_ceil(units)];
    let titles = Vec::from_iter((0..units).map(|number| title(part(number))));
    let unit = |number: usize| {
        let (cards, title) = (part(number), &titles[number]);
        let is_repeated = !title.is_empty() && titles[..number].contains(title);
        let title = match &cards[0].last_move {
            Some(last_move) if is_repeated => format!("{title}, from {last_move}"),
            _ => title.clone(),
        };
        Unit { title, cards: cards.iter().map(|placed| placed.card).collect() }
    };
    (0..units).map(unit).collect()
}

/// The opening at the end of each line: in full if there is one, else by its family.
fn title(cards: &[Placed]) -> String {
    let is_an_end = |(index, card): &(usize, &Placed)| {
        cards.get(index + 1).is_none_or(|next| !next.path.starts_with(&card.path))
    };
    let mut names =
        Vec::from_iter(cards.iter().enumerate().filter(is_an_end).filter_map(|(_, card)| card.opening));
    names.dedup();
    if names.len() > 1 {
        names.iter_mut().for_each(|name| *name = name.split(':').next().unwrap_or(name));
        names.dedup();
    }
    match names[..] {
        [first, second, _, ..] => format!("{first}, {second} and more"),
        _ => names.join(", "),
    }
}

#[cfg(test)]
mod tests {
    use hindsight_chess::Game;

    use super::*;

    fn cut_lines(lines: &[&str]) -> Vec<(String, Vec<i64>)> {
        let route = |line| Route { start: Chess::default(), moves: Game::from_moves(line).moves().collect() };
        let units = cut((0..).map(CardId).zip(lines.iter().copied().map(route)));
        units.into_iter().map(|unit| (unit.title, unit.cards.iter().map(|card| card.0).collect())).collect()
    }

    #[test]
    fn a_line_is_finished_before_the_next_and_the_lessons_are_even() {
        let lines = ["e4 e6", "e4 c6", "e4 e6 d4 d5 e5 c5", "", "e4 c6 d4 d5", "e4 e6 d4 d5", "e4 c5"];
        let expected = [
            ("French Defense: Advance Variation".to_owned(), vec![3, 0, 5, 2]),
            ("Caro-Kann Defense, Sicilian Defense".to_owned(), vec![1, 4, 6]),
        ];
        assert_eq!(cut_lines(&lines), expected);
        assert_eq!(cut_lines(&[]), []);
    }

    #[test]
    fn a_second_lesson_of_one_opening_says_where_it_starts() {
        let lines = ["Na6", "Nh6", "a6", "h6", "a5", "h5"].map(|reply| format!("e4 e6 d4 d5 e5 {reply}"));
        let titles = cut_lines(&lines.each_ref().map(String::as_str)).into_iter().map(|(title, _)| title);
        let name = "French Defense: Advance Variation";
        assert_eq!(Vec::from_iter(titles), [name.to_owned(), format!("{name}, from 3… h6")]);
    }
}
