//! Opening books in the Polyglot format.

use std::{
    cmp::Reverse,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use shakmaty::{Chess, EnPassantMode, Move, Position, Role, Square, uci::UciMove, zobrist::Zobrist64};

const ENTRY_BYTES: usize = 16;
/// Twice the largest books in circulation.
const LARGEST_MEGABYTES: u64 = 400;

/// The moves that a book knows, by position.
#[derive(Clone, Debug, Default)]
pub struct Book {
    /// Sorted by key.
    entries: Vec<[u8; ENTRY_BYTES]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub played: Move,
    /// Its share of the position's total is how often to play it.
    pub weight: u16,
}

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error("cannot read the book {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("the book {} is larger than {LARGEST_MEGABYTES} MB: choose a smaller one", .0.display())]
    TooLarge(PathBuf),
    #[error("{} is not a Polyglot book (.bin): {cause}", path.display())]
    NotPolyglot { path: PathBuf, cause: &'static str },
}

impl Book {
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let unreadable = |cause| BookError::Unreadable { path: path.to_owned(), cause };
        let not_polyglot = |cause| BookError::NotPolyglot { path: path.to_owned(), cause };

        // Asked before opening, since opening a pipe would wait for its writer.
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(not_polyglot("it is not a file"));
        } else if metadata.len() > LARGEST_MEGABYTES << 20 {
            return Err(BookError::TooLarge(path.to_owned()));
        } else if metadata.len() == 0 {
            return Err(not_polyglot("it is empty"));
        } else if metadata.len() % ENTRY_BYTES as u64 != 0 {
            return Err(not_polyglot("it ends in the middle of an entry"));
        }
        let mut entries = vec![[0; ENTRY_BYTES]; metadata.len() as usize / ENTRY_BYTES];
        File::open(path)
            .and_then(|mut file| file.read_exact(entries.as_flattened_mut()))
            .map_err(unreadable)?;
        if !entries.is_sorted_by_key(key) {
            return Err(not_polyglot("its entries are not in order"));
        }
        Ok(Self { entries })
    }

    /// The legal moves that the book would play here, heaviest first.
    pub fn moves(&self, position: &Chess) -> Vec<BookMove> {
        let wanted = key_of(position);
        let entries = &self.entries[self.entries.partition_point(|entry| key(entry) < wanted)..];
        let mut moves: Vec<BookMove> = entries
            .iter()
            .take_while(|entry| key(entry) == wanted)
            .filter_map(|entry| decode(entry, position))
            .collect();
        moves.sort_by_key(|known| Reverse(known.weight));
        moves
    }

    pub fn contains(&self, position: &Chess, played: Move) -> bool {
        self.moves(position).iter().any(|known| known.played == played)
    }
}

/// Unlike our own key, it counts an en passant capture that a pin forbids.
fn key_of(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

fn key(entry: &[u8; ENTRY_BYTES]) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

fn decode(entry: &[u8; ENTRY_BYTES], position: &Chess) -> Option<BookMove> {
    const PROMOTIONS: [Option<Role>; 5] =
        [None, Some(Role::Knight), Some(Role::Bishop), Some(Role::Rook), Some(Role::Queen)];
    let (bits, weight) =
        (u16::from_be_bytes([entry[8], entry[9]]), u16::from_be_bytes([entry[10], entry[11]]));
    let square = |shift: u16| Square::new(u32::from((bits >> shift) & 63));
    let promotion = *PROMOTIONS.get(usize::from(bits >> 12))?;
    // Castling is written as the king taking its rook, which shakmaty reads too.
    let played = UciMove::Normal { from: square(6), to: square(0), promotion }.to_move(position).ok()?;
    (weight > 0).then_some(BookMove { played, weight })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        position::{from_moves, parse_fen},
        uci,
    };

    fn entry(position: &Chess, from: Square, to: Square, promotion: u16, weight: u16) -> Vec<u8> {
        let bits = (promotion << 12) | (u16::from(from) << 6) | u16::from(to);
        [&key_of(position).to_be_bytes()[..], &bits.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    }

    fn open(bytes: &[u8]) -> Result<Book, BookError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Book::open(file.path())
    }

    fn listed(book: &Book, position: &Chess) -> Vec<String> {
        book.moves(position).iter().map(|known| uci(known.played).to_string()).collect()
    }

    #[test]
    fn keys_are_those_of_the_format() {
        for (moves, key) in [
            ("", 0x463b_9618_1691_fc9c),
            ("e4 d5", 0x0756_b944_61c5_0fb0),
            ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
            ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
            ("a4 b5 h4 b4 c4", 0x3c81_23ea_7b06_7637),
        ] {
            assert_eq!(key_of(&from_moves(moves)), key, "{moves}");
        }
        let pinned = |square| key_of(&parse_fen(&format!("4r2k/8/8/3pP3/8/8/8/4K3 w - {square}")).unwrap());
        assert_ne!(pinned("d6"), pinned("-"));
    }

    #[test]
    fn castling_and_promotion_are_read_and_illegal_or_weightless_moves_are_not() {
        use Square::*;
        let position = parse_fen("4k3/P7/8/8/8/8/8/4K2R w K -").unwrap();
        let moves =
            [(A7, A8, 1, 2), (E1, H1, 0, 9), (E1, E2, 0, 0), (E1, E5, 0, 7), (A1, A1, 0, 1), (A7, A8, 7, 1)];
        let bytes =
            moves.map(|(from, to, promotion, weight)| entry(&position, from, to, promotion, weight)).concat();
        let book = open(&bytes).unwrap();
        assert_eq!(listed(&book, &position), ["e1g1", "a7a8n"]);
        assert!(listed(&book, &Chess::new()).is_empty());
    }

    #[test]
    fn another_kind_of_file_is_refused_with_the_reason() {
        let refusal = |bytes: &[u8]| open(bytes).unwrap_err().to_string();
        assert!(refusal(b"").contains("empty"));
        assert!(refusal(b"1. e4 e5").contains("middle of an entry"));
        assert!(refusal(b"[Event \"A game\"]1. e4 e5 2. f4 *").contains("not in order"));
        assert!(Book::open(Path::new("no such.bin")).unwrap_err().to_string().contains("no such.bin"));
    }

    #[test]
    #[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
    fn a_real_book_knows_the_main_openings() {
        let path = Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join("books/performance.bin");
        let book = Book::open(&path).unwrap();
        assert!(listed(&book, &Chess::new()).contains(&"e2e4".into()));
        assert_eq!(listed(&book, &from_moves("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"))[0], "e1g1");
    }
}
