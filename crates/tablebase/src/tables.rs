//! The tables in the user's folders.

use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
};

use hindsight_chess::position::after;
use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{
    AmbiguousWdl, Material, MaybeRounded, Metric, ProbeError, SyzygyError, Tablebase, Wdl,
};

use crate::{Kind, Probe, Rated, TableFile, TableName, Worth, published};

#[derive(Default)]
pub struct Tables {
    syzygy: Tablebase<Chess>,
    files: Vec<TableFile>,
}

/// Why the tables cannot say. It is never taken for a draw.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Gap {
    #[error("there is no table for so many pieces")]
    TooManyPieces,
    #[error("no table covers a position in which castling is still allowed")]
    Castling,
    #[error("the table {0} is missing")]
    Missing(TableName),
    #[error("the table {0} is damaged")]
    Damaged(TableName),
    /// The system's fault and not the file's, as when too many files are open.
    #[error("the table {0} cannot be read: {1}")]
    Unreadable(TableName, String),
}

impl Tables {
    /// Reads the names in these folders, and in the folders directly inside them. A folder that is not there
    /// has no tables. Of two copies of a table, the later is used.
    pub fn open(folders: &[PathBuf]) -> Self {
        let inside = |folder: &Path| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            BTreeSet::from_iter(entries.map(|entry| entry.path()))
        };
        let paths = folders.iter().flat_map(|folder| inside(folder));
        let paths = paths.flat_map(|path| if path.is_dir() { inside(&path) } else { [path].into() });
        let mut tables = Self::default();
        let mut seen = BTreeSet::new();
        for path in paths.filter(|path| seen.insert(path.clone())) {
            let Some(name) = path.file_name().and_then(|name| TableName::parse(name.to_str()?)) else {
                continue;
            };
            // A file of the wrong size is refused here, and stays in the list so that it can be named.
            let _refused = tables.syzygy.add_file(&path);
            let bytes = fs::metadata(&path).map_or(0, |file| file.len());
            tables.files.push(TableFile { name, path, bytes });
        }
        tables
    }

    /// With the damaged ones.
    pub fn files(&self) -> &[TableFile] {
        &self.files
    }

    /// The files that those at hand lead to, or need beside them, and that are not there.
    pub fn missing(&self) -> Vec<TableName> {
        let present = BTreeSet::from_iter(self.files.iter().map(|file| file.name.clone()));
        let (mut needed, mut unvisited) = (present.clone(), Vec::from_iter(present.clone()));
        while let Some(name) = unvisited.pop() {
            unvisited.extend(name.companions().into_iter().filter(|other| needed.insert(other.clone())));
        }
        needed.difference(&present).cloned().collect()
    }

    /// The number of pieces, up to five, with which every table is there. None if not even with three.
    pub fn complete_to(&self) -> Option<usize> {
        let sound = BTreeSet::from_iter(
            self.files.iter().filter(|file| file.has_sound_size()).map(|file| &file.name),
        );
        let first_gap = published().iter().find(|known| !sound.contains(&known.name));
        Some(first_gap.map_or(5, |known| known.name.pieces() - 1)).filter(|&pieces| pieces >= 3)
    }

    /// For a UCI engine. Stockfish exits on a table of the wrong size, so its folder is left out.
    pub fn syzygy_path(&self) -> String {
        let folders = |sound: bool| {
            let files = self.files.iter().filter(|file| file.has_sound_size() == sound);
            BTreeSet::from_iter(files.filter_map(|file| file.path.parent()))
        };
        let joined = env::join_paths(folders(true).difference(&folders(false)));
        joined.ok().and_then(|path| path.into_string().ok()).unwrap_or_default()
    }

    /// Whether a probe is worth trying: a capture may lead into the tables.
    pub fn may_reach(&self, position: &Chess) -> bool {
        position.board().occupied().count() <= self.syzygy.max_pieces() + 1
    }

    /// Rates as many of the legal moves as it can.
    pub fn probe(&self, position: &Chess) -> Probe {
        let mut gap = None;
        let rated = position.legal_moves().into_iter().map(|played| self.rate(position, played));
        let moves = rated.filter_map(|rated| rated.map_err(|cause| gap = Some(cause)).ok()).collect();
        Probe::new(position, moves, gap)
    }

    /// The result for the side to move as if the clock stood at zero, which is far quicker to look up.
    pub fn glance(&self, position: &Chess) -> Result<Worth, Gap> {
        let wdl = self.syzygy.probe_wdl_after_zeroing(position).map_err(|error| self.gap(error))?;
        Ok(worth(wdl))
    }

    fn rate(&self, position: &Chess, played: Move) -> Result<Rated, Gap> {
        let next = after(position, played);
        if next.is_checkmate() {
            return Ok(Rated { worth: Worth::Win, mates: true, ..Rated::draw(played) });
        }
        if next.is_game_over() {
            return Ok(Rated::draw(played));
        }
        if !self.may_reach(&next) {
            return Err(Gap::TooManyPieces);
        }
        let dtz = self.syzygy.probe_dtz(&next).map_err(|error| self.gap(error))?;
        // On the very edge of the 50-move rule rounding may hide the truth, and the win is taken to stand.
        let wdl = AmbiguousWdl::from_dtz_and_halfmoves(dtz, next.halfmoves()).after_zeroing();
        Ok(Rated {
            played,
            worth: -worth(wdl),
            dtz_after: dtz.ignore_rounding().0.unsigned_abs(),
            is_rounded: matches!(dtz, MaybeRounded::Rounded(_)),
            mates: false,
        })
    }

    fn gap(&self, error: SyzygyError) -> Gap {
        match error {
            SyzygyError::Castling => Gap::Castling,
            SyzygyError::TooManyPieces => Gap::TooManyPieces,
            SyzygyError::ProbeFailed { metric, material, error } => match *error {
                ProbeError::Read { error } if error.raw_os_error().is_some() => {
                    Gap::Unreadable(name_of(metric, &material), error.to_string())
                }
                _ => Gap::Damaged(name_of(metric, &material)),
            },
            SyzygyError::MissingTable { metric, material } => {
                let name = name_of(metric, &material);
                if self.files.iter().any(|file| file.name == name) {
                    Gap::Damaged(name)
                } else {
                    Gap::Missing(name)
                }
            }
        }
    }
}

fn name_of(metric: Metric, material: &Material) -> TableName {
    let material = material.to_string();
    let (one, other) = material.split_once('v').unwrap_or_default();
    TableName::of(one, other, if metric == Metric::Wdl { Kind::Wdl } else { Kind::Dtz })
}

fn worth(wdl: Wdl) -> Worth {
    match wdl {
        Wdl::Loss => Worth::Loss,
        Wdl::BlessedLoss => Worth::BlessedLoss,
        Wdl::Draw => Worth::Draw,
        Wdl::CursedWin => Worth::CursedWin,
        Wdl::Win => Worth::Win,
    }
}
