//! One file of a tablebase: its name, and what can be wrong with it.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use sha2::{Digest, Sha256};
use shakmaty::Chess;
use shakmaty_syzygy::{Syzygy, TableType};

use crate::published;

/// Each balance of material has a file of results and a file of distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Wdl,
    Dtz,
}

/// `KRPvKR.rtbw`
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableName {
    pub material: String,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub struct TableFile {
    pub name: TableName,
    pub path: PathBuf,
    pub bytes: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("it is cut short, or has the wrong size")]
    Size,
    #[error("it does not begin as a Syzygy table does")]
    Header,
    #[error("its checksum is not the published one")]
    Checksum,
    #[error("it cannot be read ({0})")]
    Unreadable(#[from] io::Error),
}

/// The order in which a name lists the men of a side.
const MEN: &str = "KQRBNP";

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Wdl, Self::Dtz];

    fn format(self) -> TableType {
        match self {
            Self::Wdl => Chess::TBW,
            Self::Dtz => Chess::TBZ,
        }
    }
}

impl TableName {
    /// None for any other file.
    pub fn parse(file_name: &str) -> Option<Self> {
        let (material, extension) = file_name.split_once('.')?;
        let kind = Kind::BOTH.into_iter().find(|kind| kind.format().ext == extension)?;
        let (one, other) = material.split_once('v')?;
        let is_side = |side: &str| {
            side.strip_prefix('K').is_some_and(|men| men.chars().all(|man| MEN[1..].contains(man)))
        };
        let fits = (3..=Chess::MAX_PIECES).contains(&(one.len() + other.len()));
        (is_side(one) && is_side(other) && fits).then(|| Self::of(one, other, kind))
    }

    /// The side with more men comes first, and of equal numbers the stronger.
    pub(crate) fn of(one: &str, other: &str, kind: Kind) -> Self {
        let mut sides = [one, other].map(|side| Vec::from_iter(side.chars()));
        sides.iter_mut().for_each(|side| side.sort_by_key(|&man| MEN.find(man)));
        sides.sort_by_key(|side| {
            (std::cmp::Reverse(side.len()), Vec::from_iter(side.iter().map(|&man| MEN.find(man))))
        });
        Self { material: sides.map(String::from_iter).join("v"), kind }
    }

    /// Kings and pawns count.
    pub fn pieces(&self) -> usize {
        self.material.len() - 1
    }

    /// The files without which this one cannot play an ending out: its twin, and those that one capture
    /// or promotion leads to.
    pub(crate) fn companions(&self) -> Vec<Self> {
        let (one, other) = self.material.split_once('v').unwrap_or_default();
        let mut materials = vec![(one.to_owned(), other)];
        for (side, opponent) in [(one, other), (other, one)] {
            materials.extend(side.chars().skip(1).map(|man| (side.replacen(man, "", 1), opponent)));
            materials
                .extend(["Q", "R", "B", "N"].map(|promoted| (side.replacen('P', promoted, 1), opponent)));
        }
        let names =
            materials.iter().flat_map(|(one, other)| Kind::BOTH.map(|kind| Self::of(one, other, kind)));
        names.filter(|name| name.pieces() > 2).collect()
    }
}

impl fmt::Display for TableName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.material, self.kind.format().ext)
    }
}

impl TableFile {
    /// Every table is padded to whole blocks of 64 bytes, and has 16 more at its end.
    pub(crate) fn has_sound_size(&self) -> bool {
        self.bytes % 64 == 16
    }

    /// Only a table of up to five pieces has a known checksum. Of a larger one, the size and header are checked.
    pub fn check(&self) -> Result<(), Damage> {
        let (mut file, mut header) = (File::open(&self.path)?, [0; 4]);
        if !self.has_sound_size() {
            return Err(Damage::Size);
        }
        file.read_exact(&mut header)?;
        if header != self.name.kind.format().magic {
            return Err(Damage::Header);
        }
        let Some(known) = published().iter().find(|known| known.name == self.name) else { return Ok(()) };
        let (mut hasher, mut block) = (Sha256::new_with_prefix(header), vec![0; 1 << 16]);
        while let read @ 1.. = file.read(&mut block)? {
            hasher.update(&block[..read]);
        }
        let digest = String::from_iter(hasher.finalize().iter().map(|byte| format!("{byte:02x}")));
        if known.has_digest(&digest) { Ok(()) } else { Err(Damage::Checksum) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_of_tables_are_read() {
        assert_eq!(TableName::parse("KRvKPR.rtbz").unwrap().to_string(), "KRPvKR.rtbz");
        for other in ["KvK.rtbw", "KRvK.rtbw.part", "KRvK.txt", "RvK.rtbw", "KévK.rtbw", "KQQQQvKQQ.rtbw", ""]
        {
            assert_eq!(TableName::parse(other), None, "{other}");
        }
    }

    #[test]
    fn names_are_spelled_as_the_published_ones() {
        let names = Vec::from_iter(published().iter().map(|known| known.name.clone()));
        assert_eq!(names.len(), 290);
        for name in &names {
            assert!(name.companions().iter().all(|companion| names.contains(companion)), "{name}");
        }
    }
}
