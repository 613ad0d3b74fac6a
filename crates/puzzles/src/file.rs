//! The CSV of the Lichess puzzle database, a row at a time.

use std::io::BufRead;

use hindsight_chess::{PositionKey, position::parse_fen, uci};
use hindsight_sheet::{Error, Layout, Row, Sheet, straightened, whole_number};
use shakmaty::{Chess, Position, uci::UciMove};

use crate::{Puzzle, Theme};

const HIGHEST_RATING: u16 = 4000;
const MOST_MOVES: usize = 100;

const LAYOUT: Layout = Layout {
    columns: &[
        "PuzzleId",
        "FEN",
        "Moves",
        "Rating",
        "RatingDeviation",
        "Popularity",
        "NbPlays",
        "Themes",
        "GameUrl",
    ],
    required: &["FEN", "Moves", "Rating"],
    is_data: |cells| cells.len() >= 4 && cells[1].matches('/').count() == 7,
};

pub struct PuzzleFile<R>(Sheet<R>);

/// A row that is no puzzle.
#[derive(Debug)]
pub struct Unusable {
    pub line: u64,
    pub reason: String,
}

impl<R: BufRead> PuzzleFile<R> {
    pub fn open(text: R) -> Result<Self, Error> {
        Sheet::open(text, &LAYOUT).map(Self)
    }

    pub fn next_row(&mut self) -> Result<Option<Result<Puzzle, Unusable>>, Error> {
        Ok(self.0.next_row()?.map(|row| puzzle(&row).map_err(|reason| Unusable { line: row.line, reason })))
    }
}

fn puzzle(row: &Row<'_>) -> Result<Puzzle, String> {
    let start = parse_fen(&straightened(row.get("FEN"))).map_err(|error| format!("`FEN` is {error}"))?;
    let rating = |cell: &str| whole_number(cell).filter(|&rating| rating <= HIGHEST_RATING);
    Ok(Puzzle {
        key: key(row.get("PuzzleId"), &start),
        moves: line(&start, row.get("Moves"))?,
        rating: row.value("Rating", "a number up to 4000", rating)?.ok_or("it has no `Rating`")?,
        popularity: whole_number(row.get("Popularity")).unwrap_or(0),
        themes: Theme::among(row.get("Themes")),
        game: game_id(row.get("GameUrl")).unwrap_or_default().to_owned(),
        start,
    })
}

fn line(start: &Chess, text: &str) -> Result<Vec<UciMove>, String> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for word in text.split_whitespace().take(MOST_MOVES + 1) {
        let played = word.parse::<UciMove>().ok().and_then(|played| played.to_move(&position).ok());
        let played =
            played.ok_or_else(|| format!("“{word:.12}” in `Moves` is not a legal move in UCI notation"))?;
        position.play_unchecked(played);
        moves.push(uci(played));
    }
    if moves.is_empty() || moves.len() % 2 == 1 {
        return Err(format!(
            "`Moves` should begin with the opponent’s move, end with the solver’s, and have at most {MOST_MOVES}"
        ));
    }
    Ok(moves)
}

/// The id leads, so that a file sorted by id is stored by appending. The position follows, because files from
/// elsewhere may use the same ids, and takes the place of an id that is not of Lichess's form.
fn key(id: &str, start: &Chess) -> u64 {
    const DIGITS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let position = PositionKey::of(start).0;
    // A spreadsheet drops the zeros before an id that looks like a number, which leaves its value as it was.
    let digit = |byte| DIGITS.iter().position(|&digit| digit == byte).map(|digit| digit as u64);
    let value = || id.bytes().try_fold(0, |value, byte| Some(value * DIGITS.len() as u64 + digit(byte)?));
    match (1..=7).contains(&id.len()).then(value).flatten() {
        Some(value) => (value << 16) | (position & 0xFFFF),
        None => position >> 1,
    }
}

fn game_id(address: &str) -> Option<&str> {
    let id = address.strip_prefix("https://lichess.org/")?.get(..8)?;
    id.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some(id)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "6k1/8/8/8/8/8/R7/1R4K1 b - - 0 30";

    fn read(text: &str) -> Vec<Result<Puzzle, String>> {
        let mut file = PuzzleFile::open(text.as_bytes()).unwrap();
        let rows = std::iter::from_fn(|| file.next_row().unwrap());
        rows.map(|row| row.map_err(|Unusable { line, reason }| format!("{line}: {reason}"))).collect()
    }

    #[test]
    fn an_old_copy_without_a_header_reads_as_a_spreadsheets_does() {
        let url = "https://lichess.org/AbCd1234/black#60";
        let old =
            read(&format!("00012,{FEN},g8h8 a2a7 h8g8 b1b8,1520,80,-5,9,mate newTheme mateIn2,{url}\n"));
        let saved = read(&format!(
            "Game Url;Themes;Popularity;Rating;Moves;fen;PuzzleId\r\n{url};mateIn2 mate;−5;1.520;g8h8 a2a7 h8g8 b1b8;{FEN};12"
        ));
        assert_eq!(old, saved);
        let puzzle = old[0].as_ref().unwrap();
        assert_eq!((puzzle.rating, puzzle.popularity, puzzle.themes.len()), (1520, -5, 2));
        assert_eq!(puzzle.game_address().unwrap(), "https://lichess.org/AbCd1234#60");
    }

    #[test]
    fn a_bad_row_is_named_and_the_next_is_read() {
        let rows = [
            ("8/8/8/8/8/8/8/8 w - -,a1a2 a2a3,900", "2: `FEN` is not a legal position"),
            (&format!("{FEN},g8h8 a2b7,900"), "3: “a2b7” in `Moves`"),
            (&format!("{FEN},g8h8,900"), "4: `Moves` should begin with"),
            (&format!("{FEN},g8h8 a2a7,hard"), "5: `Rating` should be a number up to 4000, not “hard”"),
        ];
        let text = rows.iter().fold("FEN,Moves,Rating\n".to_owned(), |text, (row, _)| text + row + "\n");
        let read = read(&format!("{text}{FEN},g8h8 a2a7,900"));
        for ((_, reason), row) in rows.iter().zip(&read) {
            assert!(row.as_ref().unwrap_err().starts_with(reason), "{row:?}");
        }
        assert!(read[4].is_ok());
    }

    #[test]
    fn keys_follow_the_order_of_ids_and_tell_positions_apart() {
        let (one, other) = (Chess::new(), parse_fen(FEN).unwrap());
        assert!(["00009", "0000A", "0000a", "00010", "zzzzz"].map(|id| key(id, &one)).is_sorted());
        for id in ["1", "", "1.00E+10"] {
            assert_ne!(key(id, &one), key(id, &other));
        }
    }
}
