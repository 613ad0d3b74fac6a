//! What a chess program says to an engine.

use std::{str::FromStr, time::Duration};

use hindsight_chess::position::{FenError, parse_fen};
use shakmaty::{Chess, Color, Move, Position, uci::UciMove};

use crate::{Limit, Search};

/// Kept back from the clock for the time that a move takes to arrive.
const LAG_MILLISECONDS: u64 = 20;
/// How many more moves the clock is assumed to be for, when it does not say.
const MOVES_TO_GO: u64 = 24;

#[derive(Debug)]
pub enum Request<'a> {
    Identify,
    IsReady,
    Hash(usize),
    Lines(usize),
    NewGame,
    Position(Box<Search>),
    /// With its words, which mean something only with a position.
    Go(&'a [&'a str]),
    Stop,
    Quit,
    Ignore,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("unknown command `{0}`")]
    Command(String),
    #[error("unknown option `{0}`")]
    Option(String),
    #[error("`{0}` needs a whole number")]
    Number(String),
    #[error("`position` needs `startpos` or `fen`")]
    Start,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("the move `{0}` is not legal")]
    Move(String),
    #[error("the last position was refused, so there is none to search")]
    NoPosition,
}

impl<'a> Request<'a> {
    pub fn parse(words: &'a [&'a str]) -> Result<Self, Refusal> {
        Ok(match words {
            ["uci"] => Self::Identify,
            ["isready"] => Self::IsReady,
            ["setoption", "name", rest @ ..] => option(rest)?,
            ["ucinewgame"] => Self::NewGame,
            ["position", rest @ ..] => Self::Position(Box::new(position(rest)?)),
            ["go", rest @ ..] => Self::Go(rest),
            ["stop"] => Self::Stop,
            ["quit"] => Self::Quit,
            [] | ["debug", ..] => Self::Ignore,
            _ => return Err(Refusal::Command(words.join(" "))),
        })
    }
}

fn option(words: &[&str]) -> Result<Request<'static>, Refusal> {
    let (name, value) = split_at_word(words, "value");
    let name = name.join(" ");
    match name.to_lowercase().as_str() {
        "hash" => number(&name, value.first()).map(Request::Hash),
        "multipv" => number(&name, value.first()).map(Request::Lines),
        "threads" => Ok(Request::Ignore),
        _ => Err(Refusal::Option(name)),
    }
}

fn position(words: &[&str]) -> Result<Search, Refusal> {
    let (start, moves) = split_at_word(words, "moves");
    let mut position = match start {
        ["startpos"] => Chess::new(),
        ["fen", fields @ ..] => parse_fen(&fields.join(" "))?,
        _ => return Err(Refusal::Start),
    };
    let mut search = Search::of(&position, Limit::default());
    for word in moves {
        let played = legal_move(word, &position)?;
        position.play_unchecked(played);
        search.history.push(played);
    }
    Ok(search)
}

/// Fills in the limit and the moves to choose among from the words after `go`.
pub fn go(words: &[&str], mut search: Search) -> Result<Search, Refusal> {
    let value = |name: &str| -> Result<Option<u64>, Refusal> {
        let place = words.iter().position(|&word| word == name);
        // A clock that has run out may be sent as a negative number.
        place
            .map(|place| Ok(number::<i128>(name, words.get(place + 1))?.clamp(0, 1 << 53) as u64))
            .transpose()
    };
    let position = search.position();
    let (clock, increment) =
        if position.turn() == Color::White { ("wtime", "winc") } else { ("btime", "binc") };
    let (increment, moves) = (value(increment)?.unwrap_or(0), value("movestogo")?.unwrap_or(MOVES_TO_GO));
    let share = value(clock)?.map(|left| {
        let left = left.saturating_sub(LAG_MILLISECONDS);
        (left / moves.clamp(1, MOVES_TO_GO) + increment * 3 / 4).min(left * 3 / 4)
    });
    search.limit = Limit {
        nodes: value("nodes")?,
        depth: value("depth")?.map(|depth| depth.min(u8::MAX.into()) as u8),
        time: value("movetime")?.into_iter().chain(share).min().map(Duration::from_millis),
    };
    let only =
        split_at_word(words, "searchmoves").1.iter().take_while(|word| word.parse::<UciMove>().is_ok());
    search.only = only.map(|word| legal_move(word, &position)).collect::<Result<_, _>>()?;
    Ok(search)
}

fn split_at_word<'a>(words: &'a [&'a str], word: &str) -> (&'a [&'a str], &'a [&'a str]) {
    words
        .iter()
        .position(|&other| other == word)
        .map_or((words, &[]), |place| (&words[..place], &words[place + 1..]))
}

fn number<T: FromStr>(name: &str, word: Option<&&str>) -> Result<T, Refusal> {
    word.and_then(|word| word.parse().ok()).ok_or_else(|| Refusal::Number(name.to_owned()))
}

fn legal_move(word: &str, position: &Chess) -> Result<Move, Refusal> {
    let played = word.parse::<UciMove>().ok().and_then(|uci| uci.to_move(position).ok());
    played.ok_or_else(|| Refusal::Move(word.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_shared_out_and_never_emptied() {
        for (words, milliseconds) in [
            ("wtime 24020 btime 1", 1000),
            ("wtime 24020 winc 1000 binc 9000", 1750),
            ("wtime 1020 movestogo 1", 750),
            ("wtime 120 winc 5000", 75),
            ("wtime -40", 0),
            ("wtime 24020 movetime 30", 30),
        ] {
            let search = go(&words.split(' ').collect::<Vec<_>>(), position(&["startpos"]).unwrap()).unwrap();
            assert_eq!(search.limit.time, Some(Duration::from_millis(milliseconds)), "{words}");
        }
    }
}
