//! Most of any large file is moves, their numbers and short comments, spelled as the sites spell them. This reads a
//! stretch of those as the lexer would, at a third of the cost.

use shakmaty::{Chess, Position};

use super::{
    lexer::Lexer,
    notation::{Reading, commonest},
};
use crate::{Glyph, Line, Ply, Step};

/// Reads what follows the last of `steps`, and stops before anything else. Gives the number of moves.
#[inline(never)]
pub fn read_plain_moves(lexer: &mut Lexer<'_>, position: &mut Chess, steps: &mut Line, most: usize) -> usize {
    if lexer.reading != Reading::USUAL {
        return 0;
    }
    let (mut rest, mut moves) = (&lexer.text[lexer.at..], 0);
    while let Some(last) = steps.last_mut().filter(|_| moves < most) {
        if let Some((glyph, after)) = verdict(rest).filter(|_| last.glyphs.is_empty()) {
            (last.glyphs, rest) = (vec![glyph], after);
        }
        let ([b'+', b' ' | b'\n', after @ ..] | [b' ' | b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) =
            rest
        else {
            break;
        };
        rest = after;
        if let Some((text, after)) = comment(rest).filter(|_| last.comment.is_empty()) {
            (last.comment, rest) = (text.into(), after);
            continue;
        }
        let unnumbered = after_number(rest).unwrap_or(rest);
        let Some((written, length)) = commonest(unnumbered) else { break };
        let Some(played) = written.obvious(position) else { break };
        position.play_unchecked(played);
        steps.push(Step::new(Ply::Move(played)));
        (rest, moves) = (&unnumbered[length..], moves + 1);
    }
    lexer.at = lexer.text.len() - rest.len();
    moves
}

/// One of the three marks that an analysed game has, before a space.
#[inline(always)]
fn verdict(text: &[u8]) -> Option<(Glyph, &[u8])> {
    match text.strip_prefix(b"+").unwrap_or(text).strip_prefix(b"?")? {
        after @ [b' ', ..] => Some((Glyph(2), after)),
        [b'?', after @ ..] if after.starts_with(b" ") => Some((Glyph(4), after)),
        [b'!', after @ ..] if after.starts_with(b" ") => Some((Glyph(6), after)),
        _ => None,
    }
}

/// A short comment of printable ASCII, and what follows it.
#[inline(always)]
fn comment(text: &[u8]) -> Option<(&str, &[u8])> {
    let inside = text.strip_prefix(b"{")?;
    // A mask of all the bytes at once, which the compiler makes of a few vector instructions.
    let is_odd = |byte: u8| !matches!(byte, b' '..=b'z');
    let window = inside.first_chunk::<32>()?;
    let odd = (0..32).fold(0_u32, |odd, at| odd | u32::from(is_odd(window[at])) << at);
    let (words, after) = inside.split_at(odd.trailing_zeros() as usize);
    let after = after.strip_prefix(b"}")?;
    Some((str::from_utf8(words.trim_ascii()).ok()?, after))
}

/// `1.` is left to the caller, since it may begin another game.
#[inline(always)]
fn after_number(text: &[u8]) -> Option<&[u8]> {
    let ([b'2'..=b'9', b'.', rest @ ..] | [b'1'..=b'9', b'0'..=b'9', b'.', rest @ ..]) = text else {
        return None;
    };
    rest.strip_prefix(b".. ").or_else(|| rest.strip_prefix(b" "))
}

#[cfg(test)]
mod tests {
    use shakmaty::san::SanPlus;

    use super::*;
    use crate::pgn::Reader;

    #[test]
    fn it_reads_what_the_lexer_reads() {
        const EXTRAS: [&str; 9] = [
            "{ [%eval 0.3] }",
            "{[%clk 0:01:00]}",
            "{}",
            "{ é }",
            "{ a { b }",
            "$2",
            "(1. h3)",
            "Qh9",
            "\n1. e4",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (mut position, mut words) = (Chess::new(), Vec::new());
            while let Some(played) = random.choice(position.legal_moves()).filter(|_| words.len() < 100) {
                words.extend(
                    random
                        .bool()
                        .then(|| format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))),
                );
                let mark = random.choice(["", "", "", "", "?", "??", "?!", "!", "???"]).unwrap();
                words.push(format!("{}{mark}", SanPlus::from_move_and_play_unchecked(&mut position, played)));
                let kinds = if random.u8(..12) == 0 { EXTRAS.len() } else { 2 };
                words.extend(random.bool().then(|| EXTRAS[random.usize(..kinds)].to_owned()));
            }
            // A tab is left to the lexer. Moves that cannot be read are kept as a comment, with their tabs.
            let [plain, lexed] = [" ", "\t"].map(|gap| {
                format!("{:?}", Vec::from_iter(Reader::of_text(&words.join(gap)).flatten()))
                    .replace("\\t", " ")
            });
            assert_eq!(plain, lexed);
        }
    }
}
