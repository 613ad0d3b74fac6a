//! Where a text can be cut so that its two parts read as the whole does, without reading it.

use memchr::{memrchr, memrchr2, memrchr3};

use super::tag::{Tag, starts_line};

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// The last tag that follows a result and is certainly in no comment. The text must begin between games.
pub fn last_cut(text: &[u8]) -> Option<usize> {
    let mut end = text.len();
    loop {
        end = memrchr(b'[', &text[..end])?;
        let is_tag = starts_line(text, end) && Tag::at(&text[end..]).is_some_and(|tag| tag.quoted);
        if is_tag && ends_with_result(&text[..end]) {
            match memrchr2(b'{', b'}', &text[..end]) {
                Some(brace) if text[brace] == b'{' => end = brace,
                _ => return Some(end),
            }
        }
    }
}

fn ends_with_result(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    let last_words = &text[memrchr3(b'\n', b'\r', b'}', text).map_or(0, |at| at + 1)..];
    let last_word = last_words.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
    // Each of these three can make the rest of a line a part of something else.
    RESULTS.iter().any(|result| result.as_bytes() == last_word)
        && memrchr3(b';', b'%', b'"', last_words).is_none()
}
