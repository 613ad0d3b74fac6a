//! When runs are joined.
//!
//! Small runs gather at the end of the row until they add up to the next power of eight. A full run is left
//! alone, so that a game costs the same to add however many there are.

const FAN: u32 = 8;
const FULL: u32 = FAN.pow(5);
/// As many as there are slots.
pub const MOST_GAMES: u32 = 1 << 16;
/// The most that can be added at once.
pub const MOST_NEW_GAMES: usize = FULL as usize;

/// How many of the last runs, of these sizes, should be written anew together with so many new games.
pub fn runs_to_join(sizes: &[u32], new_games: u32) -> usize {
    let tier = |games: u32| games.max(1).ilog(FAN);
    let (mut joined, mut games, mut gathered) = (0, new_games, new_games);
    for (count, &size) in (1..).zip(sizes.iter().rev()) {
        gathered += size;
        if size >= FULL || tier(size) > tier(games) || gathered > MOST_GAMES {
            break;
        }
        if tier(size) < tier(games) || tier(gathered) > tier(games) {
            (joined, games) = (count, gathered);
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_stay_few_and_a_game_is_written_a_few_times() {
        let mut random = fastrand::Rng::with_seed(1);
        for (largest, additions) in [(1, 40_000), (50, 5000), (9000, 300), (FULL, 50)] {
            let (mut sizes, mut added, mut written) = (Vec::new(), 0, 0);
            for _ in 0..additions {
                let new = random.u32(1..=largest);
                let kept = sizes.len() - runs_to_join(&sizes, new);
                let size = new + sizes.drain(kept..).sum::<u32>();
                sizes.push(size);
                (added, written) = (added + new, written + size);
                assert!(size <= MOST_GAMES);
                assert!(sizes.len() as u32 <= added / FULL + 5 * (FAN - 1), "{sizes:?}");
            }
            assert!(written <= 7 * added, "{written} written for {added}");
        }
    }
}
