//! The many spellings of a move and of a result.

use shakmaty::{CastlingSide, File, Rank, Role, Square};

use super::Letters;

/// A move as written, before any position gives it meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Normal {
        role: Option<Role>,
        file: Option<File>,
        rank: Option<Rank>,
        to: Square,
        promotion: Option<Role>,
    },
    /// A pawn's capture by its two files alone, as in `ed`.
    Files {
        from: File,
        to: File,
        promotion: Option<Role>,
    },
    Castle(CastlingSide),
    Pass,
}

const DASHES: [&str; 5] = ["-", "–", "—", "−", "‑"];

/// Most tries fail at the first byte, which is far cheaper than a call to compare the rest.
pub fn begins(text: &[u8], spelling: &str) -> bool {
    text.first() == spelling.as_bytes().first() && text.starts_with(spelling.as_bytes())
}

/// How the letters of a move are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A capital that names no piece is no move, since it may name one in another language.
    In(Letters),
    /// English, in which a file may be a capital too.
    Shouted,
}

impl Reading {
    pub const USUAL: Self = Self::In(Letters::English);
}

impl Written {
    /// One move as a player would write it, with any marks after it.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.as_bytes();
        written(text, Reading::Shouted)
            .or_else(|| by_files(text, Reading::Shouted))
            .map(|(written, _)| written)
    }
}

/// Takes spellings off the front of a text.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a [u8], Reading);

impl Cursor<'_> {
    fn byte<T>(&mut self, meaning: impl Fn(u8) -> Option<T>) -> Option<T> {
        let (&first, rest) = self.0.split_first()?;
        meaning(first).inspect(|_| self.0 = rest)
    }

    fn any(&mut self, spellings: &[&str]) -> bool {
        let found = spellings.iter().find(|spelling| begins(self.0, spelling));
        found.inspect(|spelling| self.0 = &self.0[spelling.len()..]).is_some()
    }

    fn file(&mut self) -> Option<File> {
        // The Cyrillic letters that look like a, c and e.
        if let Some(&(file, _)) =
            [(File::A, "а"), (File::C, "с"), (File::E, "е")].iter().find(|(_, letter)| self.any(&[letter]))
        {
            return Some(file);
        }
        let is_shouted = self.1 == Reading::Shouted;
        self.byte(|byte| File::from_char(if is_shouted { byte.to_ascii_lowercase() } else { byte }.into()))
    }

    fn rank(&mut self) -> Option<Rank> {
        self.byte(|byte| Rank::from_char(byte.into()))
    }

    fn piece(&mut self) -> Option<Role> {
        use Role::*;
        // The figurines ♔ to ♟, which a phone may follow with a variation selector.
        if let [0xE2, 0x99, figurine @ 0x94..=0x9F, rest @ ..] = self.0 {
            self.0 = rest;
            self.any(&["\u{FE0E}", "\u{FE0F}"]);
            return Some([King, Queen, Rook, Bishop, Knight, Pawn][usize::from(figurine - 0x94) % 6]);
        }
        match self.1 {
            Reading::USUAL | Reading::Shouted => self.byte(|byte| Role::from_char(byte.into())),
            Reading::In(letters) => {
                letters.piece(self.0).inspect(|(_, length)| self.0 = &self.0[*length..]).map(|(role, _)| role)
            }
        }
    }

    fn normal(&mut self) -> Option<Written> {
        let role = match self.0.first()? {
            b'X' => return None,
            b'b' => None,
            _ => self.piece(),
        };
        let (mut file, mut rank) = (self.file(), self.rank());
        let after_first = self.0;
        let _ = self.byte(|byte| matches!(byte, b'x' | b'X' | b':' | b'-').then_some(())).is_some()
            || (self.0.first() >= Some(&0x80) && (self.any(&["×", "х"]) || self.any(&DASHES)));
        let to = if let (Some(file), Some(rank)) = (self.file(), self.rank()) {
            Square::from_coords(file, rank)
        } else {
            self.0 = after_first;
            Square::from_coords(file.take()?, rank.take()?)
        };
        let may_promote =
            role.is_none_or(|role| role == Role::Pawn) && matches!(to.rank(), Rank::First | Rank::Eighth);
        let promotion = if may_promote { self.promotion() } else { None };
        Some(Written::Normal { role, file, rank, to, promotion })
    }

    fn promotion(&mut self) -> Option<Role> {
        let mut ahead = *self;
        let bracketed = ahead.any(&["=(", "("]);
        ahead.any(&["=", "/"]);
        let role = ahead.piece().filter(|_| !bracketed || ahead.any(&[")"]))?;
        self.0 = ahead.0;
        Some(role)
    }

    fn castle(&mut self) -> Option<Written> {
        let mut rings = 0;
        loop {
            let mut ahead = *self;
            let joined = rings == 0 || ahead.any(&DASHES);
            if !(ahead.any(&["O", "o", "О"]) || (joined && ahead.any(&["0"]))) {
                return matches!(rings, 2 | 3)
                    .then(|| Written::Castle(CastlingSide::from_king_side(rings == 2)));
            }
            self.0 = ahead.0;
            rings += 1;
        }
    }
}

/// The move that a text begins with, and its length.
#[inline(always)]
pub fn written(text: &[u8], reading: Reading) -> Option<(Written, usize)> {
    commonest(text).filter(|_| reading == Reading::USUAL).or_else(|| in_any_spelling(text, reading))
}

/// `ed`, `e:d` or `exd=Q`, and its length. Many a word of prose looks alike.
pub fn by_files(text: &[u8], reading: Reading) -> Option<(Written, usize)> {
    let mut cursor = Cursor(text, reading);
    let from = cursor.file()?;
    cursor.any(&["x", ":", "×"]);
    let (to, promotion) = (cursor.file().filter(|to| to.distance(from) == 1)?, cursor.promotion());
    let ends = cursor.0.first().is_none_or(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    ends.then_some((Written::Files { from, to, promotion }, text.len() - cursor.0.len()))
}

/// `e4`, `exd5`, `Nf3` and `Nxf3`, before a space or a usual mark: nine moves in ten.
#[inline(always)]
pub fn commonest(text: &[u8]) -> Option<(Written, usize)> {
    let &[first, second, ..] = text.first_chunk::<5>()?;
    let role = ROLES[usize::from(first)];
    let is_capture = second == b'x';
    let start = usize::from(role.is_some() | is_capture) + usize::from(is_capture);
    let (file, rank) = (text[start].wrapping_sub(b'a'), text[start + 1].wrapping_sub(b'1'));
    if (file | rank) >= 8 || !matches!(text[start + 2], b' ' | b'\n' | b'\r' | b'+' | b'?' | b'!') {
        return None;
    }
    let to = Square::from_coords(File::new(file.into()), Rank::new(rank.into()));
    let file = if is_capture && role.is_none() { Some(File::from_char(first.into())?) } else { None };
    Some((Written::Normal { role, file, rank: None, to, promotion: None }, start + 2))
}

const ROLES: [Option<Role>; 256] = {
    let (mut roles, mut index) = ([None; 256], 0);
    while index < Role::ALL.len() {
        roles[Role::ALL[index].upper_char() as usize] = Some(Role::ALL[index]);
        index += 1;
    }
    roles
};

fn in_any_spelling(text: &[u8], reading: Reading) -> Option<(Written, usize)> {
    let mut cursor = Cursor(text, reading);
    let written = match text.first()? {
        b'-' | b'Z' | b'@' | b'0' if cursor.any(&["--", "Z0", "@@@@", "0000"]) => {
            (!cursor.0.starts_with(b"-")).then_some(Written::Pass)?
        }
        b'O' | b'o' | b'0' => cursor.castle()?,
        0xD0 => cursor.castle().or_else(|| cursor.normal())?,
        _ => cursor.normal()?,
    };
    if cursor.0.starts_with(b"e") {
        cursor.any(&["e.p.", "ep"]);
    }
    // A result or a novelty's N may follow without a space, but no other letter or digit.
    let ends = match cursor.0 {
        [b'N', rest @ ..] => !rest.first().is_some_and(u8::is_ascii_alphanumeric),
        rest => !rest.first().is_some_and(u8::is_ascii_alphanumeric) || result(rest).is_some(),
    };
    ends.then_some((written, text.len() - cursor.0.len()))
}

/// The result that a text begins with, in the standard's spelling, and its length.
pub fn result(text: &[u8]) -> Option<(&'static str, usize)> {
    const HALVES: [&str; 4] = ["1/2", "½", "0.5", "0,5"];
    let mut cursor = Cursor(text, Reading::USUAL);
    let then = |cursor: &mut Cursor, scores: &[&str]| {
        let mut ahead = *cursor;
        ahead.any(&[" "]);
        let joined = ahead.any(&DASHES) || ahead.any(&[":"]);
        ahead.any(&[" "]);
        (joined && ahead.any(scores)).then(|| cursor.0 = ahead.0)
    };
    let result = if cursor.any(&["*"]) {
        return Some(("*", 1));
    } else if cursor.any(&HALVES) {
        then(&mut cursor, &HALVES).or((text[0] != b'0').then_some(())).map(|()| "1/2-1/2")
    } else if cursor.any(&["1"]) {
        then(&mut cursor, &["0"]).map(|()| "1-0")
    } else if cursor.any(&["0"]) {
        then(&mut cursor, &["1"]).map(|()| "0-1")
    } else {
        None
    };
    let ends = !cursor.0.first().is_some_and(u8::is_ascii_digit);
    Some((result.filter(|_| ends)?, text.len() - cursor.0.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_commonest_spellings_are_read_as_any_others() {
        for front in ["", "N", "Bx", "R", "Qx", "K", "P", "bx", "ex"] {
            for square in Square::ALL {
                let text = format!("{front}{square} 1.");
                let read = commonest(text.as_bytes());
                assert!(read.is_some() && read == in_any_spelling(text.as_bytes(), Reading::USUAL), "{text}");
            }
        }
    }
}
