//! Tokens to a tree of legal moves.

use compact_str::CompactString;
use shakmaty::{Chess, Position};

use super::{
    Fault, MAX_DEPTH, MAX_MOVES,
    fault::excerpt,
    lexer::{Lexer, Token},
    notation::{Written, by_files},
    plain::read_plain_moves,
    resolve::Mismatch,
    tag::{self, Tag, starts_line},
};
use crate::{Glyph, Line, Step, Tags};

/// Most games are shorter, and so never have to move their steps.
const USUAL_PLIES: usize = 96;
const MOST_SLIPS: usize = 10;

/// A move number, the dots after it, and its place in the text.
type Number = (u32, usize, usize);

/// A line as far as it has been read.
#[derive(Default)]
pub struct Branch {
    pub steps: Line,
    /// Notes that came before the first move.
    pub lead: CompactString,
    early_glyphs: Vec<Glyph>,
}

pub struct Movetext<'a, 'text> {
    lexer: &'a mut Lexer<'text>,
    is_set_up: bool,
    /// The game's result is `0-0`, which then ends its moves and is no castling.
    is_forfeited: bool,
    /// So many were legal.
    pub moves: usize,
    /// How many variations are open.
    pub depth: usize,
    pub result: Option<&'static str>,
    /// The first few moves that could not be read, each with its place in the text.
    pub slips: Vec<(usize, Fault)>,
}

impl<'a, 'text> Movetext<'a, 'text> {
    pub fn new(lexer: &'a mut Lexer<'text>, tags: &Tags) -> Self {
        let (is_set_up, is_forfeited) =
            (tags.known("FEN").is_some(), tags.get("Result").is_some_and(is_no_points));
        Self { lexer, is_set_up, is_forfeited, moves: 0, depth: 0, result: None, slips: Vec::new() }
    }

    /// Reads to the end of the game or, in a variation, to its closing bracket.
    pub fn line(&mut self, mut position: Chess, mut branch: Branch) -> Result<Branch, Fault> {
        // Few lines have variations, so this position follows the moves only when one needs it.
        let (mut before_last, mut followed) = (position.clone(), 0);
        let (mut numbered, mut is_in_prose) = (None::<Number>, false);
        if self.depth == 0 {
            branch.steps.reserve(USUAL_PLIES);
        }
        loop {
            let number = numbered.take();
            let token = match self.lexer.next() {
                Token::Word(_) if number.is_some() || !is_in_prose => self.word_or_capture(&position),
                token => token,
            };
            is_in_prose = matches!(token, Token::Word(_));
            match token {
                Token::Move(Written::Castle(_)) if self.is_forfeited && self.is_the_last_word() => {
                    self.result = Some("*");
                    return Ok(branch);
                }
                Token::Move(written) => {
                    if let (0, false, Some((number @ 2.., ..))) = (self.moves, self.is_set_up, number) {
                        return Err(Fault::MissingSetUp(number));
                    }
                    let ply = match written.resolve(&position) {
                        Ok(ply) => ply,
                        Err(mismatch) => {
                            self.give_up_line(self.fault(mismatch, number, &position), number, &mut branch)?;
                            continue;
                        }
                    };
                    self.moves += 1;
                    if self.moves > MAX_MOVES {
                        return Err(Fault::TooManyMoves);
                    }
                    position = ply.play(&position).unwrap_or(position);
                    branch
                        .steps
                        .push(Step { glyphs: std::mem::take(&mut branch.early_glyphs), ..Step::new(ply) });
                    self.moves += read_plain_moves(
                        self.lexer,
                        &mut position,
                        &mut branch.steps,
                        MAX_MOVES - self.moves,
                    );
                }
                Token::Number { number: 1, dots: 1 } if self.starts_next_game(&branch, &position) => {
                    self.lexer.unread();
                    return Ok(branch);
                }
                // Without a dot, and before no move, it is part of a remark: "2 minutes left".
                Token::Number { dots: 0, .. } if matches!({ *self.lexer }.next(), Token::Word(_)) => {
                    branch.note(self.lexer.spelling());
                }
                Token::Number { number, dots } => {
                    numbered = (dots > 0).then_some((number, dots, self.lexer.start));
                }
                Token::Glyph(glyph) => branch.mark(glyph),
                Token::Comment(text) => branch.note(text),
                Token::Word(word) => match self.lexer.rest_of_comment() {
                    Some(text) => branch.note(text),
                    None if number.is_some() || names_a_square(word) => {
                        self.give_up_line(Fault::NotAMove(excerpt(word)), number, &mut branch)?;
                    }
                    None => branch.note(word),
                },
                Token::Open => {
                    self.depth += 1;
                    if self.depth > MAX_DEPTH {
                        return Err(Fault::TooDeep);
                    }
                    for step in branch.steps.iter().take(branch.steps.len().saturating_sub(1)).skip(followed)
                    {
                        (before_last, followed) =
                            (step.ply.play(&before_last).unwrap_or(before_last), followed + 1);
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

    /// A word such as `ed` is a move only where it is a legal one.
    #[cold]
    fn word_or_capture(&mut self, position: &Chess) -> Token<'text> {
        match by_files(self.lexer.spelling(), self.lexer.reading) {
            Some((capture, length)) if !capture.candidates(position).is_empty() => {
                self.lexer.at = self.lexer.start + length;
                Token::Move(capture)
            }
            _ => Token::Word(self.lexer.spelling()),
        }
    }

    fn is_the_last_word(&self) -> bool {
        let is_no_points = str::from_utf8(self.lexer.spelling()).is_ok_and(is_no_points);
        is_no_points && self.depth == 0 && matches!({ *self.lexer }.next(), Token::Tag(_) | Token::End)
    }

    /// It names the move by the file's own number, where that has one.
    #[cold]
    fn fault(&self, mismatch: Mismatch, number: Option<Number>, position: &Chess) -> Fault {
        let (number, is_whites) = number
            .map_or((position.fullmoves().get(), position.turn().is_white()), |(number, dots, _)| {
                (number, dots == 1)
            });
        let named =
            format!("{number}{}{}", if is_whites { "." } else { "..." }, excerpt(self.lexer.spelling()));
        match mismatch {
            Mismatch::Illegal => Fault::IllegalMove(named),
            Mismatch::Ambiguous => Fault::AmbiguousMove(named),
        }
    }

    /// Keeps the rest of the line as a comment. A game that has no legal move at all is not worth keeping.
    #[cold]
    fn give_up_line(
        &mut self,
        fault: Fault,
        number: Option<Number>,
        branch: &mut Branch,
    ) -> Result<(), Fault> {
        if self.moves == 0 {
            return Err(fault);
        }
        let (from, mut depth) = (number.map_or(self.lexer.start, |(.., start)| start), 0);
        if self.slips.len() < MOST_SLIPS {
            self.slips.push((self.lexer.start, fault));
        }
        loop {
            match self.lexer.next() {
                Token::Open => depth += 1,
                Token::Close if depth > 0 => depth -= 1,
                Token::Close if self.depth > 0 => break,
                Token::Result(_) if depth + self.depth == 0 => break,
                Token::Number { number: 1, dots: 1 }
                    if depth + self.depth == 0 && starts_line(self.lexer.text, self.lexer.start) =>
                {
                    break;
                }
                Token::Tag(Tag { quoted: true, .. }) | Token::End if depth > 0 => {
                    self.lexer.unread();
                    return Err(Fault::OpenVariation);
                }
                Token::Tag(Tag { quoted: true, .. }) | Token::End => break,
                Token::OpenComment => return Err(Fault::OpenComment),
                _ => {}
            }
        }
        self.lexer.unread();
        // Commands such as `[%clk]` would be taken for the last legal move's.
        let rest = String::from_utf8_lossy(&self.lexer.text[from..self.lexer.at]);
        branch.note(rest.replace("[%", "[").replace('{', "(").replace('}', ")").as_bytes());
        Ok(())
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
        let text = tag::text(text);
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
        first.lead = variation.lead.into();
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
        || matches!(word, [b'A'..=b'H', b'1'..=b'8'] | [b'A'..=b'H', b'1'..=b'8', b'A'..=b'H', b'1'..=b'8'])
}

/// The result of a game that both players forfeit.
fn is_no_points(result: &str) -> bool {
    matches!(result.trim(), "0-0" | "0–0" | "0:0")
}
