//! Lichess's tablebase service, and its copies of the Syzygy files.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    ops::ControlFlow,
    time::Duration,
};

use hindsight_chess::position::fen;
use hindsight_tablebase::{Gap, Kind, Probe, Published, Rated, Worth};
use serde::Deserialize;
use shakmaty::{Chess, Move, Position, uci::UciMove};

use crate::{
    Config, Error, Site,
    client::{Client, Request},
};

/// A player is waiting for the service, and the engine can stand in for it.
const SERVICE_SILENCE: Duration = Duration::from_secs(8);

pub struct TablebaseSite {
    service: Client,
    files: Client,
}

#[derive(Debug, thiserror::Error)]
pub enum TablebaseError {
    #[error("the Lichess tablebase cannot be reached ({0})")]
    Offline(String),
    #[error("the Lichess tablebase asks for fewer requests")]
    TooManyRequests,
    #[error("the Lichess tablebase refused the request (status {0})")]
    Refused(u16),
    #[error("the connection to the Lichess tablebase broke off")]
    Interrupted,
    #[error("the Lichess tablebase sent something other than its usual data")]
    Unexpected,
    #[error("it cannot be written ({0})")]
    Unwritable(#[from] io::Error),
}

impl From<Error> for TablebaseError {
    fn from(error: Error) -> Self {
        match error {
            Error::Offline { cause, .. } => Self::Offline(cause),
            Error::TooManyRequests(_) => Self::TooManyRequests,
            Error::Refused { status, .. } => Self::Refused(status),
            Error::Interrupted(_) => Self::Interrupted,
            _ => Self::Unexpected,
        }
    }
}

#[derive(Deserialize)]
struct Answer {
    moves: Vec<AnsweredMove>,
}

/// Of the position after the move, and so from the opponent's side.
#[derive(Deserialize)]
struct AnsweredMove {
    uci: UciMove,
    category: String,
    dtz: Option<i32>,
    precise_dtz: Option<i32>,
    #[serde(default)]
    checkmate: bool,
}

impl TablebaseSite {
    pub fn new(config: &Config) -> Self {
        let base = |usual| config.tablebase_url.as_deref().unwrap_or(usual);
        let hurried = Config { silence: config.silence.min(SERVICE_SILENCE), ..config.clone() };
        Self {
            service: Client::new(Site::Lichess, base("https://tablebase.lichess.org"), &hurried),
            files: Client::new(Site::Lichess, base("https://tablebase.lichess.ovh"), config),
        }
    }

    /// A move that the service does not know is a gap, as in the tables.
    pub fn probe(&self, position: &Chess) -> Result<Probe, TablebaseError> {
        let path = format!("/standard?fen={}", fen(position).replace(' ', "_"));
        let answer: Answer = self.service.get(Request { path, ..Request::default() })?.json()?;
        let legal = position.legal_moves();
        let answered =
            |played| answer.moves.iter().find(|known| known.uci.to_move(position).ok() == Some(played));
        let moves = Vec::from_iter(legal.iter().filter_map(|&played| answered(played)?.rated(played)));
        let gap = (moves.len() < legal.len()).then_some(Gap::TooManyPieces);
        Ok(Probe::new(position, moves, gap))
    }

    /// Adds to `part` what it still lacks of a table, telling `progress` how long it is. The caller checks it.
    pub fn download(
        &self,
        table: &Published,
        part: &mut File,
        progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<(), TablebaseError> {
        // The builds of one table differ a little in size.
        let longest = 2 * table.bytes + 4096;
        let folder = if table.name.kind == Kind::Wdl { "3-4-5-wdl" } else { "3-4-5-dtz" };
        let mut length = part.seek(SeekFrom::End(0))?;
        let mut reply = self.files.get(Request {
            path: format!("/tables/standard/{folder}/{}", table.name),
            accept: Some("*/*"),
            from_byte: Some(length).filter(|&length| length > 0),
            ..Request::default()
        })?;
        match reply.status {
            // Nothing lies beyond what is here.
            416 => return Ok(()),
            // The server sends it all, whatever was asked.
            200 => {
                part.set_len(0)?;
                length = part.seek(SeekFrom::Start(0))?;
            }
            _ => {}
        }
        let (mut body, mut block) = (reply.data()?.take(longest.saturating_sub(length)), vec![0; 1 << 16]);
        while progress(length).is_continue()
            && let read @ 1.. = body.read(&mut block).map_err(|_| TablebaseError::Interrupted)?
        {
            part.write_all(&block[..read])?;
            length += read as u64;
        }
        Ok(())
    }
}

impl AnsweredMove {
    fn rated(&self, played: Move) -> Option<Rated> {
        let theirs = match &*self.category {
            "win" | "syzygy-win" | "maybe-win" => Worth::Win,
            "cursed-win" => Worth::CursedWin,
            "draw" => return Some(Rated::draw(played)),
            "blessed-loss" => Worth::BlessedLoss,
            "loss" | "syzygy-loss" | "maybe-loss" => Worth::Loss,
            _ => return None,
        };
        let dtz_after = self.precise_dtz.or(self.dtz)?.unsigned_abs().min(u16::MAX.into());
        Some(Rated {
            played,
            worth: -theirs,
            dtz_after,
            is_rounded: self.precise_dtz.is_none(),
            mates: self.checkmate,
        })
    }
}
