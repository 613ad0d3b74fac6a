//! A FEN, a move typed in it on the next line, and the whole as a file of endings.
#![no_main]

use hindsight_chess::position::{after, fen, parse_fen};

libfuzzer_sys::fuzz_target!(|text: &str| {
    hindsight_endgames::studies::read(text.as_bytes(), "file", "source");
    let (first, typed) = text.split_once('\n').unwrap_or((text, ""));
    if let Ok(position) = parse_fen(first) {
        assert_eq!(parse_fen(&fen(&position)).ok().as_ref(), Some(&position));
        for meant in hindsight_play::typed::moves_meant(&position, typed) {
            after(&position, meant);
        }
    }
});
