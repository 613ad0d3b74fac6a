//! A game in the standard's export form.

use shakmaty::{Chess, Position, san::SanPlus};

use super::tag::first_tag_line;
use crate::{Game, Ply, Step, Tags, position::fen};

const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
const WIDTH: usize = 79;

/// The game, with the empty line that parts it from the next. Comments are never broken to fit a line.
pub fn write(game: &Game) -> String {
    let result = game.tags.outcome().as_str();
    let mut page = Page::default();
    page.tags(game, result);
    page.new_line();
    page.comment(&game.comment);
    page.line(game.start.clone(), &game.main_line);
    page.word(result);
    page.text + "\n\n"
}

#[derive(Default)]
struct Page {
    text: String,
    line_start: usize,
    /// A variation has been opened, and its bracket waits for the next word.
    opening: bool,
}

impl Page {
    fn tags(&mut self, game: &Game, result: &str) {
        for name in ROSTER {
            let unknown = if name == "Date" { "????.??.??" } else { "?" };
            self.tag(name, if name == "Result" { result } else { game.tags.get(name).unwrap_or(unknown) });
        }
        for (name, value) in game.tags.iter() {
            let is = |other: &str| name.eq_ignore_ascii_case(other);
            if is("Variant") && value != "From Position" {
                self.tag(name, "Standard");
            } else if is("Result") && game.tags.known(name).is_some_and(|value| value != result) {
                // Such as a forfeit's "+/-", which other readers refuse as a result.
                self.tag("ResultNote", value);
            } else if !(ROSTER.into_iter().any(is) || is("SetUp") || is("FEN")) {
                self.tag(name, value);
            }
        }
        if game.tags.known("FEN").is_some() || game.start != Chess::new() || game.start.fullmoves().get() > 1
        {
            self.tag("SetUp", "1");
            self.tag("FEN", &fen(&game.start));
        }
    }

    fn tag(&mut self, name: &str, value: &str) {
        self.text.push('[');
        self.text.push_str(&Tags::plain_name(name));
        self.text.push_str(" \"");
        for character in value.chars() {
            if matches!(character, '"' | '\\') {
                self.text.push('\\');
            }
            self.text.push(if character.is_control() { ' ' } else { character });
        }
        self.text.push_str("\"]\n");
    }

    fn line(&mut self, mut position: Chess, steps: &[Step]) {
        let mut interrupted = true;
        for step in steps {
            self.comment(&step.lead);
            let before = position.clone();
            let san = match step.ply {
                Ply::Move(played) => SanPlus::from_move_and_play_unchecked(&mut position, played).to_string(),
                Ply::Pass => {
                    position = step.ply.play(&before).unwrap_or(position);
                    "--".to_owned()
                }
            };
            if before.turn().is_white() || interrupted {
                self.word(&format!("{}{} {san}", before.fullmoves(), before.turn().fold_wb(".", "...")));
            } else {
                self.word(&san);
            }
            for glyph in &step.glyphs {
                self.word(&format!("${}", glyph.0));
            }
            self.comment(&step.comment);
            for variation in step.variations.iter().filter(|variation| !variation.is_empty()) {
                self.opening = true;
                self.line(before.clone(), variation);
                self.text.push(')');
            }
            interrupted = !(step.comment.is_empty() && step.variations.is_empty());
        }
    }

    /// PGN has no escape for a closing brace.
    fn comment(&mut self, comment: &str) {
        let mut comment = comment.trim().replace('}', ")");
        if first_tag_line(comment.as_bytes()).is_some() {
            comment = comment.replace('{', "(");
        }
        if !comment.is_empty() {
            self.word(&format!("{{ {comment} }}"));
        }
    }

    fn word(&mut self, word: &str) {
        match self.text.len() - self.line_start {
            0 => {}
            used if used + 2 + word.len() > WIDTH => self.new_line(),
            _ => self.text.push(' '),
        }
        if std::mem::take(&mut self.opening) {
            self.text.push('(');
        }
        self.text.push_str(word);
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }
}
