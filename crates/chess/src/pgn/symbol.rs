//! The many spellings of an annotator's symbol.

use super::notation::begins;
use crate::Glyph;

/// Each glyph's spellings. Glyph 0 stands for signs that say nothing which the moves do not.
const SYMBOLS: &[(u8, &[&str])] = &[
    (0, &["+", "#", "†", "‡", "e.p.", "ep"]),
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼", "!!!"]),
    (4, &["??", "⁇", "???"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞", "~", "inf"]),
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+", "+=+"]),
    (16, &["±", "+/-", "+/−"]),
    (17, &["∓", "-/+", "−/+", "+-/+"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+", "+-+"]),
    (22, &["⨀"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=/∞", "=∞", "⯹"]),
    (132, &["⇆", "⇄"]),
    (140, &["∆", "Δ"]),
    (142, &["⌓"]),
    (145, &["RR"]),
    (146, &["N", "TN"]),
];

/// The longest symbol that a text begins with, and its length.
pub fn symbol(text: &[u8]) -> Option<(Option<Glyph>, usize)> {
    let stands_alone = |spelling: &str| {
        !spelling.ends_with(|c: char| c.is_ascii_alphabetic())
            || text.get(spelling.len()).is_none_or(|&next| next.is_ascii() && !next.is_ascii_alphanumeric())
    };
    // Analysed games are full of ?!, ? and ??, which need look no further than the first rows.
    let rows = if matches!(text, [b'!' | b'?', ..]) { &SYMBOLS[1..=6] } else { SYMBOLS };
    rows.iter()
        .flat_map(|&(number, spellings)| spellings.iter().map(move |spelling| (number, spelling)))
        .filter(|(_, spelling)| begins(text, spelling) && stands_alone(spelling))
        .map(|(number, spelling)| ((number != 0).then_some(Glyph(number)), spelling.len()))
        .max_by_key(|&(_, length)| length)
}
