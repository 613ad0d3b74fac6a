//! Where the sites are, and how patient to be with them.

use std::{env, time::Duration};

#[derive(Clone, Debug)]
pub struct Config {
    /// Scheme, host and port.
    pub lichess_url: String,
    pub explorer_url: String,
    pub database_url: String,
    pub chess_com_url: String,
    /// Instead of both the tablebase service and the host of its files.
    pub tablebase_url: Option<String>,
    /// Of the API that lists Stockfish's releases.
    pub github_url: String,
    /// How a site can reach whoever runs this program. Without it, the account's own page is given.
    pub contact: Option<String>,
    /// How long a site may say nothing. There is no limit on a whole download.
    pub silence: Duration,
    /// The first wait after being told to slow down.
    pub pause: Duration,
}

impl Config {
    pub fn from_env() -> Self {
        let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
        Self {
            lichess_url: set("HINDSIGHT_LICHESS_URL").unwrap_or_else(|| "https://lichess.org".to_owned()),
            explorer_url: set("HINDSIGHT_LICHESS_URL")
                .unwrap_or_else(|| "https://explorer.lichess.org".to_owned()),
            database_url: set("HINDSIGHT_LICHESS_URL")
                .unwrap_or_else(|| "https://database.lichess.org".to_owned()),
            chess_com_url: set("HINDSIGHT_CHESSCOM_URL")
                .unwrap_or_else(|| "https://api.chess.com".to_owned()),
            tablebase_url: set("HINDSIGHT_TABLEBASE_URL"),
            github_url: set("HINDSIGHT_GITHUB_URL").unwrap_or_else(|| "https://api.github.com".to_owned()),
            contact: set("HINDSIGHT_CONTACT"),
            silence: Duration::from_secs(60),
            pause: Duration::from_secs(60),
        }
    }
}
