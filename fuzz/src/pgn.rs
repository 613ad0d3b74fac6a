//! Any game that is read is written as PGN that reads as the same moves, and is written the same again.
#![no_main]

use hindsight_chess::{pgn, tree::Tree};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in pgn::Reader::new(bytes).flatten() {
        let text = pgn::write(&game);
        let again = pgn::parse(&text).unwrap_or_else(|skip| panic!("{}\n{text}", skip.reason()));
        assert_eq!(again.main_line.len(), game.main_line.len(), "{text}");
        assert_eq!(pgn::write(&again), text);
        Tree::from(&game).to_game().expect("a game is a sound tree");
        let _none_may_panic = (game.keys(), game.fingerprint(), game.address());
    }
});
