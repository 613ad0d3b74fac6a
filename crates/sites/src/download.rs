//! What a sync is on either site: its events, its pauses and its further tries.

use std::{ops::ControlFlow, time::Duration};

use hindsight_chess::Game;
use hindsight_formats::{Entry, Skipped};

use crate::{Account, Cursor, Error, Site, Token, chess_com, client::Client, lichess};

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

/// One sync of one account.
pub struct Download<'a, 'listener> {
    pub client: &'a Client,
    pub account: &'a Account,
    pub token: Option<&'a Token>,
    pub cursor: &'a mut Cursor,
    pub listener: Listener<'listener>,
}

impl Download<'_, '_> {
    /// Goes on after a broken connection for as long as it gets further, and after a few requests to slow down.
    pub fn run(mut self) -> Result<(), Error> {
        let mut refusals = 0;
        loop {
            let before = self.cursor.clone();
            let outcome = match self.account.site {
                Site::Lichess => lichess::sync(&mut self),
                Site::ChessCom => chess_com::sync(&mut self),
            };
            let got_further = *self.cursor != before;
            refusals = if got_further { 0 } else { refusals };
            match outcome {
                Err(Error::Interrupted(_)) if got_further => {}
                Err(Error::TooManyRequests(_)) if refusals < 3 => {
                    refusals += 1;
                    self.wait()?;
                }
                outcome => return outcome,
            }
        }
    }

    pub fn tell(&mut self, event: Event) -> Result<(), Error> {
        (self.listener)(event, self.cursor).continue_value().ok_or(Error::Cancelled)
    }

    pub fn give(&mut self, address: String, game: Result<Game, String>) -> Result<(), Error> {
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
