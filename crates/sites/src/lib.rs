//! Clients of Lichess and Chess.com.

mod account;
pub mod brainmaster;
mod chess_com;
mod client;
mod cursor;
mod error;
pub mod explorer;
mod lichess;
mod puzzles;
mod queue;
mod study;
mod tablebase;

use std::{env, ops::ControlFlow, time::Duration};

pub use account::{Account, Profile, Site, Token};
pub use cursor::{Cursor, Goal};
pub use error::Error;
use hindsight_chess::{Game, game::Address};
use hindsight_formats::{Entry, Skipped};

pub use puzzles::PuzzleDownload;
pub use study::Study;
pub use tablebase::{TablebaseError, TablebaseSite};

use crate::client::Client;

#[derive(Clone, Debug)]
pub struct Config {
    /// Scheme, host and port.
    pub lichess_url: String,
    pub explorer_url: String,
    pub database_url: String,
    pub chess_com_url: String,
    /// Instead of both the tablebase service and the host of its files.
    pub tablebase_url: Option<String>,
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
            contact: set("HINDSIGHT_CONTACT"),
            silence: Duration::from_secs(60),
            pause: Duration::from_secs(60),
        }
    }
}

/// What happens during a sync.
#[derive(Debug)]
pub enum Event {
    /// About this many games will come; it may well be wrong.
    Expecting(u64),
    /// A skipped game is named by its address.
    Entry(Entry),
    /// The site asked for a pause, of which this much is left. It is repeated, so that it can be cancelled.
    Waiting(Duration),
}

/// Hears each event, with the cursor that will be true once all entries so far are stored.
pub type Listener<'a> = &'a mut dyn FnMut(Event, &Cursor) -> ControlFlow<()>;

/// Both sites. A program has one, because it sends each site one request at a time.
pub struct Sites {
    lichess: Client,
    chess_com: Client,
    database: Client,
    explorer: explorer::Explorer,
    pub tablebase: TablebaseSite,
}

impl Sites {
    pub fn new(config: &Config) -> Self {
        Self {
            lichess: Client::new(Site::Lichess, &config.lichess_url, config),
            chess_com: Client::new(Site::ChessCom, &config.chess_com_url, config),
            database: Client::new(Site::Lichess, &config.database_url, config),
            explorer: explorer::Explorer::new(config),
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
        let client = if account.site == Site::Lichess { &self.lichess } else { &self.chess_com };
        let mut download = Download { client, account, token, cursor, listener };
        let mut refusals = 0;
        loop {
            let before = download.cursor.clone();
            let outcome = match account.site {
                Site::Lichess => lichess::sync(&mut download),
                Site::ChessCom => chess_com::sync(&mut download),
            };
            let got_further = *download.cursor != before;
            refusals = if got_further { 0 } else { refusals };
            match outcome {
                Err(Error::Interrupted(_)) if got_further => {}
                Err(Error::TooManyRequests(_)) if refusals < 3 => {
                    refusals += 1;
                    download.wait()?;
                }
                outcome => return outcome,
            }
        }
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

/// One sync of one account.
struct Download<'a, 'listener> {
    client: &'a Client,
    account: &'a Account,
    token: Option<&'a Token>,
    cursor: &'a mut Cursor,
    listener: Listener<'listener>,
}

impl Download<'_, '_> {
    fn tell(&mut self, event: Event) -> Result<(), Error> {
        (self.listener)(event, self.cursor).continue_value().ok_or(Error::Cancelled)
    }

    fn give(&mut self, address: String, game: Result<Game, String>) -> Result<(), Error> {
        let skipped = |reason| Entry::Skipped(Skipped { file: address, line: 1, reason });
        self.tell(Event::Entry(game.map_or_else(skipped, Entry::Game)))
    }

    fn wait(&mut self) -> Result<(), Error> {
        while let Some(left) = self.client.pause_left() {
            self.tell(Event::Waiting(left))?;
            std::thread::sleep(left.min(Duration::from_millis(250)));
        }
        Ok(())
    }
}
