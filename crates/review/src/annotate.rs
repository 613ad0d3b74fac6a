//! A review written into its game, as PGN can hold it.

use hindsight_chess::{Game, Glyph, Label, Ply, Score, Step, WhiteScore, opening::Opening, play_line, san};
use shakmaty::Color;

use crate::{GameReview, JudgedMove};

const PLIES_SHOWN: usize = 8;

impl GameReview {
    /// Adds evaluations, glyphs, reasons and the better lines. The game's own notes stay.
    pub fn annotate(&self, game: &mut Game) {
        game.tags.set("Annotator", format!("Hindsight, with {}", self.engine()));
        if let (None, Some(Opening { eco, name })) = (game.tags.known("ECO"), Opening::of(game)) {
            game.tags.set("ECO", eco);
            game.tags.set("Opening", name);
        }
        for side in Color::ALL.into_iter().rev() {
            if let Some(accuracy) = self.accuracy[side] {
                game.tags.set(side.fold_wb("WhiteAccuracy", "BlackAccuracy"), format!("{accuracy:.1}"));
            }
        }
        for ((step, judged), &score) in game.main_line.iter_mut().zip(&self.moves).zip(&self.scores[1..]) {
            let own = without_eval(&step.comment);
            let notes = [eval(score), judged.remark().filter(|remark| !own.contains(remark)), Some(own)];
            let notes = notes.into_iter().flatten().filter(|note| !note.is_empty());
            step.comment = Vec::from_iter(notes).join(" ").into();
            if let Some((glyph, _)) = judged.mark() {
                step.glyphs.retain(|old| !(1..=6).contains(&old.0));
                step.glyphs.insert(0, glyph);
                judged.add_best_line(step);
            }
        }
    }
}

impl JudgedMove {
    fn mark(&self) -> Option<(Glyph, &'static str)> {
        match self.label {
            Label::Inaccuracy => Some((Glyph(6), "Inaccuracy")),
            Label::Mistake => Some((Glyph(2), "Mistake")),
            Label::Blunder => Some((Glyph(4), "Blunder")),
            _ => None,
        }
    }

    fn remark(&self) -> Option<String> {
        let ((_, word), explanation) = self.mark().zip(self.explanation.as_ref())?;
        let (position, best) = play_line(&self.position, &self.verdict.best.moves).next()?;
        let (text, best) = (&explanation.text, san(&position, best));
        Some(if text.contains(&best) {
            format!("{word}. {text}")
        } else {
            format!("{word}. {text} {best} was best.")
        })
    }

    fn add_best_line(&self, step: &mut Step) {
        let moves = play_line(&self.position, &self.verdict.best.moves).take(PLIES_SHOWN);
        let line = Vec::from_iter(moves.map(|(_, played)| Step::new(Ply::Move(played))));
        let start = |line: &[Step]| line.first().map(|first| first.ply);
        if !line.is_empty() && step.variations.iter().all(|known| start(known) != start(&line)) {
            step.variations.push(line);
        }
    }
}

fn eval(WhiteScore(score): WhiteScore) -> Option<String> {
    match score {
        Score::MateIn(0) | Score::MatedIn(0) => None,
        Score::MateIn(moves) => Some(format!("[%eval #{moves}]")),
        Score::MatedIn(moves) => Some(format!("[%eval #-{moves}]")),
        Score::Cp(centipawns) => Some(format!("[%eval {:.2}]", f64::from(centipawns) / 100.0)),
    }
}

fn without_eval(comment: &str) -> String {
    let around =
        comment.split_once("[%eval").and_then(|(before, rest)| Some((before, rest.split_once(']')?.1)));
    around
        .map_or(comment.to_owned(), |(before, after)| format!("{}{after}", before.trim_end()))
        .trim()
        .to_owned()
}
