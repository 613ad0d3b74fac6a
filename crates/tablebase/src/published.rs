//! The standard tables of three to five pieces.

use std::sync::LazyLock;

use crate::{Kind, TableName};

#[derive(Debug)]
pub struct Published {
    pub name: TableName,
    pub bytes: u64,
    /// How the SHA-256 of each right build begins, with commas between.
    digests: &'static str,
}

impl Published {
    pub(crate) fn has_digest(&self, digest: &str) -> bool {
        self.digests.split(',').any(|start| digest.starts_with(start))
    }
}

/// Each table comes after those that it leads to, so that any first part of the list is usable.
pub fn published() -> &'static [Published] {
    static ALL: LazyLock<Vec<Published>> = LazyLock::new(|| {
        let lines = include_str!("../data/published.txt").lines().filter(|line| !line.starts_with('#'));
        lines.filter_map(twins).flatten().collect()
    });
    &ALL
}

fn twins(line: &'static str) -> Option<[Published; 2]> {
    let mut words = line.split(' ');
    let material = words.next()?;
    let mut file = |kind| {
        let name = TableName { material: material.to_owned(), kind };
        Some(Published { name, bytes: words.next()?.parse().ok()?, digests: words.next()? })
    };
    Some([file(Kind::Wdl)?, file(Kind::Dtz)?])
}
