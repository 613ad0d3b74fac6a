//! The built-in course of essential endings.

use std::sync::LazyLock;

use hindsight_chess::position::parse_fen;
use hindsight_training::play_out::{Ending, Goal, Task};
use shakmaty::Chess;

pub const NAME: &str = "Essential endings";

#[derive(Debug)]
pub struct Theme {
    pub name: &'static str,
    pub lessons: Vec<Lesson>,
}

/// The side to move is the user's.
#[derive(Debug)]
pub struct Lesson {
    pub title: &'static str,
    pub goal: Goal,
    pub position: Chess,
    pub idea: String,
}

/// Easiest first.
pub fn themes() -> &'static [Theme] {
    static THEMES: LazyLock<Vec<Theme>> =
        LazyLock::new(|| include_str!("../data/course.txt").split("\n# ").skip(1).map(Theme::read).collect());
    &THEMES
}

pub fn lessons() -> impl Iterator<Item = &'static Lesson> {
    themes().iter().flat_map(|theme| &theme.lessons)
}

impl Theme {
    fn read(text: &'static str) -> Self {
        let mut parts = text.split("\n## ");
        let name = parts.next().unwrap_or_default().trim();
        Self { name, lessons: parts.map(|part| Lesson::read(part).expect("the course is tested")).collect() }
    }
}

impl Lesson {
    fn read(text: &'static str) -> Option<Self> {
        let mut lines = text.trim().lines();
        let (title, (goal, fen)) = (lines.next()?, lines.next()?.split_once(' ')?);
        let goal = [("win", Goal::Win), ("draw", Goal::Draw)].into_iter().find(|&(word, _)| word == goal)?.1;
        Some(Self { title, goal, position: parse_fen(fen).ok()?, idea: Vec::from_iter(lines).join(" ") })
    }

    pub fn ending(&self) -> Ending {
        Ending {
            idea: self.idea.clone(),
            ..Ending::new(&self.position, self.title, NAME, Task::Lesson(self.goal))
        }
    }
}
