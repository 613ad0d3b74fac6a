//! Cutting a stream of JSON into its records, so that a bad one costs only itself.

use std::io::{self, BufRead};

const MAX_RECORD_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Broken {
    #[error("the record is cut short")]
    CutShort,
    #[error("the record takes more than {} MB", MAX_RECORD_BYTES >> 20)]
    TooLarge,
    #[error("text that is not part of a JSON record")]
    Stray,
    #[error("the rest cannot be read ({0})")]
    Unreadable(#[from] io::Error),
}

/// Gives each object's line and text, whether they come one a line, in an array, or in Chess.com's
/// `{"games": […]}`. Each is given as soon as it has arrived.
pub struct Objects<R> {
    source: Option<R>,
    scanner: Scanner,
}

#[derive(Default)]
struct Scanner {
    line_breaks: u64,
    last: u8,
    /// The object so far, and the line breaks before it.
    record: Vec<u8>,
    start: u64,
    depth: usize,
    in_string: bool,
    escaped: bool,
    in_stray_text: bool,
}

type Found = (u64, Result<Vec<u8>, Broken>);

impl<R: BufRead> Objects<R> {
    pub fn new(source: R) -> Self {
        Self { source: Some(source), scanner: Scanner::default() }
    }
}

impl<R: BufRead> Iterator for Objects<R> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        loop {
            let source = self.source.as_mut()?;
            let ending = match source.fill_buf() {
                Ok([]) => (self.scanner.depth > 0).then_some(Broken::CutShort),
                Ok(block) => {
                    let mut used = 0;
                    let found = block.iter().inspect(|_| used += 1).find_map(|&byte| self.scanner.take(byte));
                    source.consume(used);
                    match found {
                        Some(found) => return Some(found),
                        None => continue,
                    }
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => Some(error.into()),
            };
            self.source = None;
            return ending.map(|broken| (self.scanner.start + 1, Err(broken)));
        }
    }
}

impl Scanner {
    fn take(&mut self, byte: u8) -> Option<Found> {
        let last = std::mem::replace(&mut self.last, byte);
        self.line_breaks += u64::from(byte == b'\r' || (byte == b'\n' && last != b'\r'));
        let begins_second_line = matches!(last, b'\n' | b'\r') && self.line_breaks == self.start + 1;
        match byte {
            b'{' if self.depth == 0 || begins_second_line => {
                let cut = (self.depth > 0).then_some((self.start + 1, Err(Broken::CutShort)));
                *self = Self {
                    line_breaks: self.line_breaks,
                    last: byte,
                    record: vec![byte],
                    start: self.line_breaks,
                    depth: 1,
                    ..Self::default()
                };
                return cut;
            }
            _ if self.depth == 0 => {
                let is_first =
                    byte.is_ascii_alphanumeric() && !std::mem::replace(&mut self.in_stray_text, true);
                return is_first.then_some((self.line_breaks + 1, Err(Broken::Stray)));
            }
            _ if self.escaped => self.escaped = false,
            b'\\' if self.in_string => self.escaped = true,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => {}
            b'[' if self.depth == 1 && self.has_opened_games() => {
                self.depth = 0;
                return None;
            }
            b'{' => self.depth += 1,
            b'}' => self.depth -= 1,
            _ => {}
        }
        if self.record.len() < MAX_RECORD_BYTES {
            self.record.push(byte);
        }
        (self.depth == 0).then(|| {
            let record = std::mem::take(&mut self.record);
            (self.start + 1, if record.len() < MAX_RECORD_BYTES { Ok(record) } else { Err(Broken::TooLarge) })
        })
    }

    fn has_opened_games(&self) -> bool {
        let key = self.record.trim_ascii_end().strip_suffix(b":");
        key.is_some_and(|key| key.trim_ascii_end().ends_with(b"\"games\""))
    }
}
