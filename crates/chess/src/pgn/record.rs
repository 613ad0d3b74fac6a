//! One record of a file: a game with its tags, or the text between two games.

use shakmaty::{Chess, Position};

use super::{
    Fault, MAX_TAGS,
    fault::excerpt,
    header,
    lexer::{Lexer, Token},
    movetext::{Branch, Movetext, names_a_square},
    notation::Reading,
    tag::{Tag, first_line, text},
};
use crate::{Game, Tags};

/// Places are offsets into the lexer's text.
pub struct Record {
    pub start: usize,
    pub game: Result<Game, (usize, Fault)>,
    /// The tags promise a result, but the text ran out before it.
    pub cut_short: bool,
    /// The moves at which a line had to be given up.
    pub slips: Vec<(usize, Fault)>,
    pub moves: usize,
}

impl Record {
    pub fn refused(start: usize, at: usize, fault: Fault) -> Self {
        Self { start, game: Err((at, fault)), cut_short: false, slips: Vec::new(), moves: 0 }
    }

    pub fn has_a_bad_move(&self) -> bool {
        !self.slips.is_empty()
            || matches!(
                self.game,
                Err((_, Fault::IllegalMove(_) | Fault::AmbiguousMove(_) | Fault::NotAMove(_)))
            )
    }
}

/// Goes to the start of the next game, unless prose comes first. None if only space is left.
pub fn find_game(lexer: &mut Lexer) -> Option<Result<(), Record>> {
    let mut prose = None;
    loop {
        let before = *lexer;
        lexer.reading = Reading::Shouted;
        let is_a_game = opens_game(lexer);
        lexer.reading = before.reading;
        if is_a_game {
            lexer.at = before.at;
            break;
        }
        let mut first = before;
        match first.next() {
            Token::End => break,
            // A result that is written twice says nothing new.
            Token::Result(_) => lexer.at = first.at,
            _ => {
                prose.get_or_insert(first.start);
                pass_prose(lexer);
            }
        }
    }
    if let Some(start) = prose {
        let fault = Fault::Prose(excerpt(&lexer.text[start..]));
        return Some(Err(Record::refused(start, start, fault)));
    }
    if let Token::End = lexer.next() {
        return None;
    }
    lexer.unread();
    Some(Ok(()))
}

/// Reads on until it is clear whether a game begins here. If not, the last token is the one that told.
fn opens_game(lexer: &mut Lexer) -> bool {
    let mut is_first = true;
    loop {
        match lexer.next() {
            Token::Tag(tag) if tag.quoted => return is_first,
            Token::Tag(_) => return is_first && matches!({ *lexer }.next(), Token::Tag(_)),
            Token::Comment(_) | Token::Glyph(_) => is_first = false,
            Token::Number { dots, .. } => {
                return match { *lexer }.next() {
                    Token::Move(_) => true,
                    Token::Word(word) => dots > 0 && names_a_square(word),
                    _ => false,
                };
            }
            Token::Move(written) => {
                return written.resolve(&Chess::new()).is_ok()
                    && !matches!({ *lexer }.next(), Token::Word(_));
            }
            _ => return false,
        }
    }
}

/// Passes the rest of the last token's line, unless a tag comes first.
fn pass_prose(lexer: &mut Lexer) {
    let rest = &lexer.text[lexer.start..];
    if rest.starts_with(b"{") {
        return;
    }
    let line = first_line(rest);
    let tag = memchr::memchr_iter(b'[', line).find(|&at| Tag::at(&line[at..]).is_some_and(|tag| tag.quoted));
    lexer.at = lexer.start + tag.unwrap_or(line.len());
}

pub fn game(lexer: &mut Lexer) -> Record {
    let start = lexer.at;
    let refused = |lexer: &mut Lexer, at, fault, depth| {
        pass_game(lexer, depth);
        Record::refused(start, at, fault)
    };
    let mut opening = Branch::default();
    let (mut tags, position) =
        match tags(lexer, &mut opening).and_then(|tags| Ok((header::start(&tags)?, tags))) {
            Ok((position, tags)) => (tags, position),
            Err(fault) => return refused(lexer, start, fault, 0),
        };
    let mut movetext = Movetext::new(lexer, &tags);
    let line = movetext.line(position.clone(), opening);
    let Movetext { depth, result, slips, moves, .. } = movetext;
    let line = match line {
        Ok(line) => line,
        Err(fault @ Fault::OpenVariation) => return refused(lexer, start, fault, depth),
        Err(fault) => return refused(lexer, lexer.start, fault, depth),
    };
    let promised = tags.outcome().is_known();
    if let Some(result) = result.filter(|&result| result != "*" && !promised) {
        header::add(&mut tags, "Result", result);
    }
    let game = Game { tags, start: position, comment: line.lead.into(), main_line: line.steps };
    let cut_short = promised
        && result.is_none()
        && lexer.at == lexer.text.len()
        && !game.positions().last().is_some_and(|last| last.is_game_over());
    Record { start, game: Ok(game), cut_short, slips, moves }
}

/// The tags, with any remarks among them. They end where the moves begin or, in a record without moves,
/// where the first of them comes again after an empty line.
fn tags(lexer: &mut Lexer, opening: &mut Branch) -> Result<Tags, Fault> {
    let mut tags = Tags::default();
    let mut count = 0;
    let mut remarks = Vec::new();
    let mut end = lexer.at;
    loop {
        match lexer.next() {
            Token::Tag(tag) => {
                let name = text(tag.name);
                let is_first_again = count > 1 && tags.iter().next().is_some_and(|(first, _)| first == name);
                if is_first_again && line_breaks(&lexer.text[end..lexer.start]) > 1 {
                    break;
                }
                count += 1;
                if count <= MAX_TAGS {
                    header::add(&mut tags, &name, &tag.value());
                }
                remarks.drain(..).for_each(|remark| opening.note(remark));
                end = lexer.at;
            }
            Token::Comment(remark) | Token::Word(remark) => remarks.push(remark),
            _ => break,
        }
    }
    lexer.at = end;
    if count > MAX_TAGS { Err(Fault::TooManyTags) } else { Ok(tags) }
}

/// Passes what is left of a game that cannot be read.
fn pass_game(lexer: &mut Lexer, mut depth: usize) {
    loop {
        match lexer.next() {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Result(_) if depth == 0 => return,
            Token::Tag(Tag { quoted: true, .. }) | Token::End => return lexer.unread(),
            _ => {}
        }
    }
}

/// Counts `\n`, `\r\n` and `\r` alike.
pub fn line_breaks(text: &[u8]) -> u64 {
    let lone_returns = memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}
