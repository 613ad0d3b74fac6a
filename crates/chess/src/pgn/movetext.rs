//! Tokens to a tree of legal moves.

use std::borrow::Cow;

use shakmaty::{Chess, Position};

use super::{
    Fault, MAX_DEPTH, MAX_MOVES,
    fault::excerpt,
    lexer::{Lexer, Token},
    notation::Written,
    resolve::Mismatch,
    tag::starts_line,
};
use crate::{Glyph, Line, Ply, Step};

/// Most games are shorter, and so never have to move their steps.
const USUAL_PLIES: usize = 96;

/// A line as far as it has been read.
#[derive(Default)]
pub struct Branch {
    pub steps: Line,
    /// Notes that came before the first move.
    pub lead: String,
    early_glyphs: Vec<Glyph>,
}

pub struct Movetext<'a, 'text> {
    lexer: &'a mut Lexer<'text>,
    is_set_up: bool,
    moves: usize,
    /// How many variations are open.
    pub depth: usize,
    pub result: Option<&'static str>,
}

impl<'a, 'text> Movetext<'a, 'text> {
    pub fn new(lexer: &'a mut Lexer<'text>, is_set_up: bool) -> Self {
        Self { lexer, is_set_up, moves: 0, depth: 0, result: None }
    }

    /// Reads to the end of the game or, in a variation, to its closing bracket.
    pub fn line(&mut self, mut position: Chess, mut branch: Branch) -> Result<Branch, Fault> {
        let mut before_last = position.clone();
        let mut numbered = None;
        if self.depth == 0 {
            branch.steps.reserve(USUAL_PLIES);
        }
        loop {
            let number = numbered.take();
            match self.lexer.next() {
                Token::Move(written) => {
                    if let (0, false, Some(number @ 2..)) = (self.moves, self.is_set_up, number) {
                        return Err(Fault::MissingSetUp(number));
                    }
                    let ply = self.resolve(written, &position)?;
                    before_last.clone_from(&position);
                    match ply {
                        Ply::Move(played) => position.play_unchecked(played),
                        Ply::Pass => position = ply.play(&before_last).unwrap_or(position),
                    }
                    branch
                        .steps
                        .push(Step { glyphs: std::mem::take(&mut branch.early_glyphs), ..Step::new(ply) });
                }
                Token::Number { number: 1, dots: 1 } if self.starts_next_game(&branch, &position) => {
                    self.lexer.unread();
                    return Ok(branch);
                }
                // Without a dot, and before no move, it is part of a remark: "2 minutes left".
                Token::Number { dots: 0, .. } if matches!({ *self.lexer }.next(), Token::Word(_)) => {
                    branch.note(self.lexer.spelling());
                }
                Token::Number { number, dots } => numbered = (dots > 0).then_some(number),
                Token::Glyph(glyph) => branch.mark(glyph),
                Token::Comment(text) => branch.note(text),
                Token::Word(word) => match self.lexer.rest_of_comment() {
                    Some(text) => branch.note(text),
                    None if number.is_some() || names_a_square(word) => {
                        return Err(Fault::NotAMove(excerpt(word)));
                    }
                    None => branch.note(word),
                },
                Token::Open => {
                    self.depth += 1;
                    if self.depth > MAX_DEPTH {
                        return Err(Fault::TooDeep);
                    }
                    let variation = self.line(before_last.clone(), Branch::default())?;
                    self.depth -= 1;
                    branch.graft(variation)?;
                }
                Token::Close if self.depth > 0 => return Ok(branch),
                Token::Close => {}
                // A quoted game's result, or a tag without quotes, is a remark.
                Token::Result("*") if self.depth > 0 => {}
                Token::Result(_) if self.depth > 0 => branch.note(self.lexer.spelling()),
                Token::Tag(tag) if !tag.quoted => branch.note(self.lexer.spelling()),
                Token::Result(result) => {
                    self.result = Some(result);
                    self.last_words(&mut branch);
                    return Ok(branch);
                }
                Token::Tag(_) | Token::End => {
                    self.lexer.unread();
                    return if self.depth == 0 { Ok(branch) } else { Err(Fault::OpenVariation) };
                }
                Token::OpenComment => return Err(Fault::OpenComment),
            }
        }
    }

    fn resolve(&mut self, written: Written, position: &Chess) -> Result<Ply, Fault> {
        self.moves += 1;
        if self.moves > MAX_MOVES {
            return Err(Fault::TooManyMoves);
        }
        written.resolve(position).map_err(|mismatch| {
            let dots = position.turn().fold_wb(".", "...");
            let named = format!("{}{dots}{}", position.fullmoves(), excerpt(self.lexer.spelling()));
            match mismatch {
                Mismatch::Illegal => Fault::IllegalMove(named),
                Mismatch::Ambiguous => Fault::AmbiguousMove(named),
            }
        })
    }

    /// Games that have neither tags nor results are told apart by a line that begins with `1.` again.
    fn starts_next_game(&self, branch: &Branch, position: &Chess) -> bool {
        self.depth == 0
            && branch.steps.len() > 1
            && position.fullmoves().get() > 1
            && starts_line(self.lexer.text, self.lexer.start)
    }

    /// Comments after the result and on its line still belong to the game.
    fn last_words(&mut self, branch: &mut Branch) {
        loop {
            let mut ahead = *self.lexer;
            let token = ahead.next();
            self.lexer.ran_out |= ahead.ran_out;
            match token {
                Token::Comment(text) if !starts_line(ahead.text, ahead.start) => branch.note(text),
                _ => return,
            }
            *self.lexer = ahead;
        }
    }
}

impl Branch {
    pub fn note(&mut self, text: &[u8]) {
        let notes = self.steps.last_mut().map_or(&mut self.lead, |step| &mut step.comment);
        // Exports have a short plain comment after every move, which needs none of the care below.
        if notes.is_empty() && text.iter().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
        {
            // SAFETY: ASCII is UTF-8.
            *notes = unsafe { str::from_utf8_unchecked(text.trim_ascii()) }.to_owned();
            return;
        }
        let text = str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Cow::Borrowed);
        let text = text.trim();
        if !notes.is_empty() && !text.is_empty() {
            notes.push(' ');
        }
        if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_none() {
            return notes.push_str(text);
        }
        let text = text.replace("\r\n", "\n");
        notes.push_str(&text.split(['\n', '\r']).map(str::trim).collect::<Vec<_>>().join("\n"));
    }

    fn mark(&mut self, glyph: Glyph) {
        let glyphs = self.steps.last_mut().map_or(&mut self.early_glyphs, |step| &mut step.glyphs);
        if !glyphs.contains(&glyph) {
            glyphs.push(glyph);
        }
    }

    /// Hangs a variation on the last move. Brackets without a move in them hold only notes.
    fn graft(&mut self, mut variation: Self) -> Result<(), Fault> {
        let Some(first) = variation.steps.first_mut() else {
            self.note(variation.lead.as_bytes());
            variation.early_glyphs.into_iter().for_each(|glyph| self.mark(glyph));
            return Ok(());
        };
        let replaced = self.steps.last_mut().ok_or(Fault::EarlyVariation)?;
        first.lead = variation.lead;
        // Alternatives to an alternative are its equals, however the brackets were nested.
        let equals = std::mem::take(&mut first.variations);
        replaced.variations.push(variation.steps);
        replaced.variations.extend(equals);
        Ok(())
    }
}

/// Such a word was meant as a move, and the game makes no sense without it.
pub fn names_a_square(word: &[u8]) -> bool {
    word.len() <= 12
        && word[0] != b'['
        && word.windows(2).any(|pair| matches!(pair, [b'a'..=b'z', b'0'..=b'9']))
}
