//! Any of the encodings that chess programs write, as UTF-8.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

const BLOCK: usize = 64 << 10;

/// Unless the text is UTF-16, each byte that is not valid UTF-8 is taken as Windows-1252. No guess is made
/// for the whole, because files from different programs get joined.
pub struct Utf8<R> {
    source: R,
    wide: Option<Decoder>,
    /// Bytes not yet decoded: between blocks, at most the start of one character.
    raw: Vec<u8>,
    text: Vec<u8>,
    given: usize,
    ended: bool,
    /// Held back until the text before it has been given.
    failure: Option<io::Error>,
}

/// A small file as text, whatever its encoding.
pub fn text(bytes: &[u8]) -> String {
    let mut text = String::new();
    // Reading from memory cannot fail.
    let _ = Utf8::new(bytes, bytes).read_to_string(&mut text);
    text
}

/// By its mark or, without one, by the zero in each ASCII character.
pub fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let pairs = || head.as_chunks::<2>().0.iter();
    let is_mostly = |fits: fn(&&[u8; 2]) -> bool| pairs().filter(fits).count() * 4 > pairs().count() * 3;
    match head {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ if is_mostly(|pair| matches!(pair, [1..=255, 0])) => Some(UTF_16LE),
        _ if is_mostly(|pair| matches!(pair, [0, 1..=255])) => Some(UTF_16BE),
        _ => None,
    }
}

impl<R: Read> Utf8<R> {
    /// `head` is a copy of the source's first bytes.
    pub fn new(source: R, head: &[u8]) -> Self {
        let wide = utf16(head).map(Encoding::new_decoder_with_bom_removal);
        Self { source, wide, raw: Vec::new(), text: Vec::new(), given: 0, ended: false, failure: None }
    }

    fn decode_block(&mut self) {
        match self.source.by_ref().take(BLOCK as u64).read_to_end(&mut self.raw) {
            Ok(BLOCK) => {}
            last => (self.ended, self.failure) = (true, last.err()),
        }
        self.text.clear();
        self.given = 0;
        if let Some(decoder) = &mut self.wide {
            let mut text =
                String::with_capacity(decoder.max_utf8_buffer_length(self.raw.len()).unwrap_or_default());
            let _all_of_it = decoder.decode_to_string(&self.raw, &mut text, self.ended);
            self.text = text.into_bytes();
            return self.raw.clear();
        }
        let mut rest = &self.raw[..];
        while !rest.is_empty() {
            let (valid, invalid) = rest.split_at(Encoding::utf8_valid_up_to(rest));
            self.text.extend_from_slice(valid);
            rest = invalid;
            if rest.is_empty() || (rest.len() < 4 && !self.ended) {
                break;
            }
            self.text.extend_from_slice(WINDOWS_1252.decode_without_bom_handling(&rest[..1]).0.as_bytes());
            rest = &rest[1..];
        }
        self.raw.drain(..self.raw.len() - rest.len());
    }
}

impl<R: Read> BufRead for Utf8<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.given == self.text.len() && !self.ended {
            self.decode_block();
        }
        match self.failure.take_if(|_| self.given == self.text.len()) {
            Some(failure) => Err(failure),
            None => Ok(&self.text[self.given..]),
        }
    }

    fn consume(&mut self, bytes: usize) {
        self.given += bytes;
    }
}

impl<R: Read> Read for Utf8<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.fill_buf()?.read(buffer)?;
        self.consume(read);
        Ok(read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_may_lie_across_two_blocks() {
        for shift in 0..4 {
            let text = "x".repeat(BLOCK - shift) + "🙂é";
            assert_eq!(super::text(&[text.as_bytes(), b"\xE9\x80"].concat()), text.clone() + "é€");
            let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(super::text(&wide), text);
        }
    }
}
