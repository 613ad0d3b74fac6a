//! What a game's tags say about how to read its moves.

use shakmaty::{Bitboard, CastlingMode, Chess, Position, Rank, fen::Fen};

use super::{Fault, fault::excerpt, notation};
use crate::{Tags, game::Day, position::parse_fen};

const NAMES_OF_CHESS: [&str; 8] =
    ["standard", "chess", "standardchess", "normal", "regular", "classical", "orthodox", "fromposition"];
const VARIANTS: [&str; 10] = [
    "chess960",
    "crazyhouse",
    "bughouse",
    "antichess",
    "atomic",
    "horde",
    "kingofthehill",
    "racingkings",
    "threecheck",
    "3check",
];

/// Adds a tag. Of two values for one name the later counts, and the earlier is kept under a numbered name.
pub fn add(tags: &mut Tags, name: &str, value: &str) {
    let name = &*Tags::plain_name(name);
    let day =
        matches!(name, "Date" | "UTCDate" | "EventDate" | "EndDate").then(|| Day::standard_spelling(value));
    let result = (name == "Result").then(|| standard_result(value));
    let value = day.as_ref().and_then(Option::as_deref).or(result.flatten()).unwrap_or(value);
    if tags.get(name).is_none() {
        return tags.push(name, value);
    }
    if let Some(earlier) = tags.known(name).map(str::to_owned) {
        if Tags::is_unknown(value) {
            return;
        }
        tags.set(name, value);
        tags.keep_beside(name, &earlier);
    } else {
        tags.set(name, value);
    }
}

fn standard_result(value: &str) -> Option<&'static str> {
    let value = value.trim().as_bytes();
    notation::result(value).filter(|&(_, length)| length == value.len()).map(|(result, _)| result)
}

/// The position that the moves start from.
pub fn start(tags: &Tags) -> Result<Chess, Fault> {
    if let Some(variant) = variant(tags) {
        return Err(Fault::Variant(excerpt(variant.as_bytes())));
    }
    match tags.known("FEN") {
        None => Ok(Chess::new()),
        Some(fen) if is_shuffled(fen) => Err(Fault::Variant("Chess960".to_owned())),
        Some(fen) => parse_fen(fen).map_err(|error| Fault::SetUp(error.to_string())),
    }
}

fn variant(tags: &Tags) -> Option<&str> {
    let is_one_of = |names: &[&str], text: &str| {
        let letters =
            text.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
        names.iter().any(|name| letters.clone().eq(name.bytes()))
    };
    if let Some(variant) = tags.known("Variant") {
        return (!is_one_of(&NAMES_OF_CHESS, variant)).then_some(variant);
    }
    // The sites also name it in the event: "Rated Atomic game", "Live Chess - Chess960".
    let in_event = tags.known("Event").and_then(|event| match event.split_once(" - ") {
        Some(("Live Chess" | "Let's Play!", variant)) => Some(variant),
        _ => event.strip_prefix("Rated ").or(event.strip_prefix("Casual "))?.strip_suffix(" game"),
    });
    [tags.known("Rules"), tags.known("GameType"), in_event]
        .into_iter()
        .flatten()
        .find(|name| is_one_of(&VARIANTS, name))
}

/// A first position whose castling rights make sense only in Chess960.
fn is_shuffled(fen: &str) -> bool {
    let Ok(fen) = fen.parse::<Fen>() else { return false };
    let home = Bitboard::from(Rank::Second) | Bitboard::from(Rank::Seventh);
    fen.clone().into_position::<Chess>(CastlingMode::Standard).is_err()
        && fen.into_position::<Chess>(CastlingMode::Chess960).is_ok_and(|position| {
            position.board().pawns() == home && position.board().occupied().count() == 32
        })
}
