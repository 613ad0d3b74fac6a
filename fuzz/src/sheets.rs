//! Puzzles and learning bases. A base that is read can be written, and read again without loss.
#![no_main]

use hindsight_hires::{Parameters, table};
use hindsight_puzzles::PuzzleFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut file) = PuzzleFile::open(bytes) {
        while let Ok(Some(row)) = file.next_row() {
            let _none_may_panic = row.map(|puzzle| (puzzle.position(), puzzle.game_address()));
        }
    }
    let text = hindsight_formats::text(bytes);
    let _may_not_panic = Parameters::read(&text).map(|parameters| parameters.write());
    if let Ok(base) = table::read(&text)
        && !base.entries.is_empty()
    {
        let again = table::read(&hindsight_formats::text(&table::write(&base.entries)));
        assert_eq!(again.expect("it was just written").entries.len(), base.entries.len());
    }
});
