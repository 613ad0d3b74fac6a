//! Where a game is on Lichess or Chess.com.

use std::fmt;

/// Lichess's own pages whose names are as long as a game's id.
const LICHESS_PAGES: [&str; 6] = ["analysis", "training", "practice", "streamer", "insights", "features"];

/// One game on a site. It is displayed in the one spelling that is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    Lichess {
        id: String,
    },
    /// Each kind of game (`live`, `daily`, `computer`) has numbers of its own.
    ChessCom {
        kind: &'static str,
        number: u64,
    },
}

impl Address {
    /// Reads any of the addresses under which a browser shows a game.
    pub fn parse(url: &str) -> Option<Self> {
        let url = url.trim().split(['?', '#']).next()?;
        let (host, path) = url.split_once("://").map_or(url, |(_, rest)| rest).split_once('/')?;
        let path: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        let host = host.to_ascii_lowercase();
        let is_on = |site| host.strip_suffix(site).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        if is_on("lichess.org") {
            let ([id] | [id, "white" | "black"] | ["game", "export", id] | ["embed", "game", id]) = path[..]
            else {
                return None;
            };
            // A player's own link has four more characters.
            let is_id = matches!(id.len(), 8 | 12) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
            (is_id && !LICHESS_PAGES.contains(&id)).then(|| Self::Lichess { id: id[..8].to_owned() })
        } else if is_on("chess.com") {
            let (kind, number) = match path[..] {
                ["game", number] => ("live", number),
                ["game", kind, number] | [kind, "game", number] | ["analysis", "game", kind, number, ..] => {
                    (kind, number)
                }
                _ => return None,
            };
            let kind = ["live", "daily", "computer"].into_iter().find(|&known| known == kind)?;
            Some(Self::ChessCom { kind, number: number.parse().ok()? })
        } else {
            None
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lichess { id } => write!(f, "https://lichess.org/{id}"),
            Self::ChessCom { kind, number } => write!(f, "https://www.chess.com/game/{kind}/{number}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_has_one_address() {
        for (canonical, spellings) in [
            (
                "https://lichess.org/AbCd1234",
                [
                    "http://en.lichess.org/AbCd1234",
                    "lichess.org/AbCd1234/black#12",
                    "https://lichess.org/AbCd1234wxyz",
                ],
            ),
            (
                "https://www.chess.com/game/live/42",
                [
                    "chess.com/game/42",
                    "https://www.chess.com/live/game/42?username=x",
                    "https://www.chess.com/analysis/game/live/42/review",
                ],
            ),
        ] {
            for url in spellings {
                assert_eq!(Address::parse(url).unwrap().to_string(), canonical);
            }
        }
        assert_ne!(Address::parse("chess.com/game/live/42"), Address::parse("chess.com/game/daily/42"));
    }

    #[test]
    fn other_pages_are_no_games() {
        for url in [
            "Chess.com",
            "https://lichess.org/",
            "https://lichess.org/analysis",
            "https://lichess.org/study/AbCd1234",
            "https://lichess.org/study/AbCd1234/EfGh5678",
            "https://notlichess.org/AbCd1234",
            "https://www.chess.com/member/42",
        ] {
            assert_eq!(Address::parse(url), None, "{url}");
        }
    }
}
