//! Searches that were run once and kept, so that tuning costs no more of them.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{ErrorKind, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use hindsight_chess::Game;
use hindsight_mining::cascade::{Look, Rung, Searcher};
use serde::{Deserialize, Serialize};

/// One game's searches, by position, searcher and budget.
pub type Trace = HashMap<Key, Look>;
pub type Key = (usize, Searcher, u64);

pub fn key(index: usize, rung: Rung) -> Key {
    (index, rung.searcher, rung.nodes)
}

#[derive(clap::Args)]
pub struct Traces {
    /// The folder of kept searches: a file for each searcher, to be deleted when that engine changes
    #[arg(long)]
    traces: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    site: String,
    looks: Vec<(Key, Look)>,
}

pub fn site(game: &Game) -> &str {
    game.tags.get("Site").unwrap_or_default()
}

impl Traces {
    const FILES: [(Searcher, &str); 2] =
        [(Searcher::Builtin, "builtin.jsonl"), (Searcher::External, "external.jsonl")];

    /// By each game's address.
    pub fn read(&self) -> Result<HashMap<String, Trace>> {
        let mut traces: HashMap<String, Trace> = HashMap::new();
        for (_, name) in Self::FILES {
            let text = match fs::read_to_string(self.traces.join(name)) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                text => text?,
            };
            for (number, line) in text.lines().enumerate() {
                let entry: Entry =
                    serde_json::from_str(line).with_context(|| format!("{name}, line {}", number + 1))?;
                traces.entry(entry.site).or_default().extend(entry.looks);
            }
        }
        Ok(traces)
    }

    pub fn append(&self, game: &Game, looks: &[(Key, Look)]) -> Result<()> {
        fs::create_dir_all(&self.traces)?;
        for (searcher, name) in Self::FILES {
            let looks: Vec<_> = looks.iter().filter(|(key, _)| key.1 == searcher).copied().collect();
            if !looks.is_empty() {
                let line = serde_json::to_string(&Entry { site: site(game).to_owned(), looks })? + "\n";
                File::options()
                    .create(true)
                    .append(true)
                    .open(self.traces.join(name))?
                    .write_all(line.as_bytes())?;
            }
        }
        Ok(())
    }
}
