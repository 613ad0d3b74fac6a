//! The built-in lessons, and what is said to each try at one. Nothing here runs an engine or keeps a state.

mod attempt;
mod lesson;
mod read;
mod scene;
mod theme;

use std::sync::LazyLock;

pub use attempt::{Attempt, Stage};
use hindsight_training::Day;
pub use lesson::{Answer, Lesson, Level, Trap};
pub use theme::{THEMES, Theme};

const FILES: [(Level, &str); 3] = [
    (Level::Beginner, include_str!("../data/beginner.txt")),
    (Level::Intermediate, include_str!("../data/intermediate.txt")),
    (Level::Advanced, include_str!("../data/advanced.txt")),
];

/// In the order in which to take them.
pub fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let lessons = FILES.into_iter().flat_map(|(level, text)| read::file(level, text));
        lessons.collect::<Result<_, _>>().expect("the lessons are tested")
    });
    &LESSONS
}

/// Each lesson has its day before any has a second.
pub fn lesson_of(day: Day) -> &'static Lesson {
    /// A prime, so that the walk meets every lesson; a large one, so that the level changes from day to day.
    const STRIDE: i64 = 37;
    &lessons()[(i64::from(day.0) * STRIDE).rem_euclid(lessons().len() as i64) as usize]
}
