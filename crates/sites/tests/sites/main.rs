//! Both clients against loopback stand-ins.

mod manners;
mod stand_in;
mod syncing;

use std::{collections::BTreeSet, ops::ControlFlow, time::Duration};

use hindsight_formats::Entry;
use hindsight_sites::{Account, Config, Cursor, Error, Event, Goal, Sites, Token};

use crate::stand_in::{Played, StandIn};

const BOTH: [&str; 2] = ["lichess:ANN", "chesscom:ANN"];

fn config(url: &str) -> Config {
    Config {
        explorer_url: url.to_owned(),
        database_url: url.to_owned(),
        lichess_url: url.to_owned(),
        chess_com_url: url.to_owned(),
        github_url: String::new(),
        tablebase_url: Some(url.to_owned()),
        contact: None,
        silence: Duration::from_secs(20),
        pause: Duration::from_millis(200),
    }
}

/// An account on a stand-in, and what has been stored of it.
struct Player {
    site: StandIn,
    sites: Sites,
    account: Account,
    token: Option<Token>,
    cursor: Cursor,
    stored: BTreeSet<u64>,
    skipped: Vec<String>,
    has_waited: bool,
}

impl Player {
    /// With a game on each of the first days of 2024.
    fn new(account: &str, days: u64) -> Self {
        let site = StandIn::start();
        site.state().games = (0..days).map(Played::on).collect();
        Self {
            sites: Sites::new(&config(&site.url)),
            site,
            account: account.parse().unwrap(),
            token: None,
            cursor: Cursor::default(),
            stored: BTreeSet::new(),
            skipped: Vec::new(),
            has_waited: false,
        }
    }

    fn sync(&mut self, goal: Option<Goal>) -> Result<(), Error> {
        self.sync_at_most(goal, usize::MAX)
    }

    /// Cancels after so many entries.
    fn sync_at_most(&mut self, goal: Option<Goal>, mut entries: usize) -> Result<(), Error> {
        self.site.state().games_sent = 0;
        self.cursor = serde_json::from_str(&serde_json::to_string(&self.cursor).unwrap()).unwrap();
        self.cursor.goal = goal.or(self.cursor.goal);
        self.sites.sync(&self.account, self.token.as_ref(), &mut self.cursor, &mut |event, _| {
            entries -= usize::from(matches!(event, Event::Entry(_)));
            match event {
                Event::Entry(Entry::Game(game)) => {
                    assert!(game.tags.outcome().is_known() && game.main_line.len() == 2);
                    self.stored.insert(game.address().unwrap().rsplit('/').next().unwrap().parse().unwrap());
                }
                Event::Entry(Entry::Skipped(skipped) | Entry::Warning(skipped)) => {
                    self.skipped.push(skipped.reason);
                }
                Event::Waiting(_) => self.has_waited = true,
                Event::Expecting(_) => {}
            }
            if entries == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    #[track_caller]
    fn assert_holds(&self, numbers: impl IntoIterator<Item = u64>) {
        assert_eq!(self.stored, numbers.into_iter().collect(), "{}", self.account);
    }
}
