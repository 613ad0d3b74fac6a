//! Whatever is imported: archives, encodings and the sites' JSON.
#![no_main]

use std::ops::ControlFlow;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hindsight_formats::read_stream(bytes, "file", &mut |_, _| ControlFlow::Continue(()));
});
