//! Clients of Lichess, Chess.com, BrainMaster and Stockfish's releases.

mod account;
pub mod brainmaster;
mod cancelling;
mod chess_com;
mod client;
mod config;
mod cursor;
mod download;
mod error;
pub mod explorer;
mod lichess;
mod puzzles;
mod queue;
pub mod stockfish;
mod study;
mod tablebase;

pub use account::{Account, Profile, Site, Token};
pub use cancelling::cancellable;
pub use config::Config;
pub use cursor::{Cursor, Goal};
pub use download::{Event, Listener};
pub use error::Error;
use hindsight_chess::{Game, game::Address};
pub use puzzles::PuzzleDownload;
pub use study::Study;
pub use tablebase::{TablebaseError, TablebaseSite};

use crate::{client::Client, download::Download};

/// Both sites. A program has one, because it sends each site one request at a time.
pub struct Sites {
    lichess: Client,
    chess_com: Client,
    database: Client,
    explorer: explorer::Explorer,
    pub stockfish: stockfish::Releases,
    pub tablebase: TablebaseSite,
}

impl Sites {
    pub fn new(config: &Config) -> Self {
        Self {
            lichess: Client::new(Site::Lichess, &config.lichess_url, config),
            chess_com: Client::new(Site::ChessCom, &config.chess_com_url, config),
            database: Client::new(Site::Lichess, &config.database_url, config),
            explorer: explorer::Explorer::new(config),
            stockfish: stockfish::Releases::new(config),
            tablebase: TablebaseSite::new(config),
        }
    }

    /// After a refusal of the token, and during a pause that Lichess asked for, fails without asking.
    pub fn explore(&self, question: &explorer::Question, token: &Token) -> Result<explorer::Answer, Error> {
        self.explorer.ask(question, token)
    }

    /// None if the site has no such account.
    pub fn profile(&self, account: &Account) -> Result<Option<Profile>, Error> {
        match account.site {
            Site::Lichess => lichess::profile(&self.lichess, account),
            Site::ChessCom => chess_com::profile(&self.chess_com, account),
        }
    }

    /// Fetches what is new since `cursor`, and older games until its goal is met. However it ends, the
    /// cursor covers exactly the entries that were given.
    pub fn sync(
        &self,
        account: &Account,
        token: Option<&Token>,
        cursor: &mut Cursor,
        listener: Listener,
    ) -> Result<(), Error> {
        let client = match account.site {
            Site::Lichess => &self.lichess,
            Site::ChessCom => &self.chess_com,
        };
        Download { client, account, token, cursor, listener }.run()
    }

    /// Its PGN, with each chapter's orientation.
    pub fn study(&self, study: &Study, token: Option<&Token>) -> Result<Vec<u8>, Error> {
        study.fetch(&self.lichess, token)
    }

    /// One game. Chess.com gives games only by player, so there it is sought among those of `players`.
    pub fn game(&self, address: &Address, players: &[Account]) -> Result<Game, Error> {
        match address {
            Address::Lichess { id } => lichess::game(&self.lichess, id),
            Address::ChessCom { kind, number } => chess_com::game(&self.chess_com, kind, *number, players),
        }
    }
}
