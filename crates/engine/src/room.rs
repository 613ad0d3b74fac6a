//! How many engines the computer has room for.

use std::sync::LazyLock;

use sysinfo::System;

use crate::{EngineSpec, cores};

/// What today's Stockfish takes besides its hash table, with some to spare.
const ENGINE_MEGABYTES: u64 = 400;
/// The rest is for the browser, and whatever else the player has open.
const SHARE_OF_MEMORY: u64 = 4;

static MEGABYTES: LazyLock<u64> = LazyLock::new(|| {
    let mut system = System::new();
    system.refresh_memory();
    system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory) >> 20
});

impl EngineSpec {
    /// How many of this engine should work at once.
    pub fn at_once(&self) -> usize {
        self.room().min(cores())
    }

    /// How many fit the memory; at least one.
    pub fn room(&self) -> usize {
        self.room_in(*MEGABYTES)
    }

    fn room_in(&self, megabytes: u64) -> usize {
        let Self::Uci { options, .. } = self else { return usize::MAX };
        let hash = options.iter().find(|(name, _)| name.eq_ignore_ascii_case("Hash"));
        let hash = hash.and_then(|(_, size)| size.parse::<u32>().ok()).map_or(0, u64::from);
        (megabytes / SHARE_OF_MEMORY / (ENGINE_MEGABYTES + hash)).max(1) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_laptop_runs_few_engines_however_many_cores_it_has() {
        let greedy =
            EngineSpec::Uci { command: "stockfish".into(), options: [("hash".into(), "1024".into())].into() };
        assert_eq!(
            [1000, 4000, 8000, 16_000].map(|size| EngineSpec::uci("stockfish").room_in(size)),
            [1, 2, 5, 10]
        );
        assert_eq!(greedy.room_in(16_000), 2);
    }
}
