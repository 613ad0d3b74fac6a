//! Which of the built-in lessons have been solved.

use crate::{Reader, Result, Writer};

impl Reader<'_> {
    pub fn solved_lessons(&self) -> Result<Vec<String>> {
        self.all("SELECT lesson FROM solved_lessons", [], |row| row.get(0))
    }
}

impl Writer<'_> {
    pub fn mark_lesson_solved(&self, lesson: &str, now: i64) -> Result<()> {
        self.run("INSERT OR REPLACE INTO solved_lessons (lesson, solved_at) VALUES (?, ?)", (lesson, now))?;
        Ok(())
    }

    pub fn forget_solved_lessons(&self) -> Result<()> {
        self.run("DELETE FROM solved_lessons", [])?;
        Ok(())
    }
}
