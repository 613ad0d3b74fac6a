//! One tag pair, however it is quoted or left unclosed.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

const OPENING_QUOTES: [&str; 5] = ["\"", "“", "”", "„", "'"];
const CLOSING_QUOTES: [&str; 4] = ["\"", "”", "“", "'"];

pub struct Tag<'a> {
    pub name: &'a [u8],
    raw_value: &'a [u8],
    /// Without quotes it may as well be a remark, such as `[Diagram]`.
    pub quoted: bool,
    pub length: usize,
}

impl<'a> Tag<'a> {
    /// The tag that a text begins with.
    pub fn at(text: &'a [u8]) -> Option<Self> {
        let inside = trim_blanks(text.strip_prefix(b"[")?);
        inside.first().filter(|first| first.is_ascii_alphabetic())?;
        let in_name = |&&byte: &&u8| byte > b' ' && !matches!(byte, b'"' | b'[' | b']' | b'{' | b'}');
        let (name, rest) = inside.split_at(inside.iter().take(255).take_while(in_name).count());
        let rest = trim_blanks(rest);
        let opened = OPENING_QUOTES.iter().find_map(|quote| rest.strip_prefix(quote.as_bytes()));
        let body = opened.unwrap_or(rest);
        let (raw_value, used) = match opened {
            Some(_) => quoted_value(body),
            None => {
                let line = first_line(&body[..body.len().min(255)]);
                memchr(b']', line).map(|end| (line[..end].trim_ascii(), end + 1))?
            }
        };
        Some(Self { name, raw_value, quoted: opened.is_some(), length: text.len() - body.len() + used })
    }

    pub fn value(&self) -> Cow<'a, str> {
        let raw = text(self.raw_value);
        if !self.raw_value.contains(&b'\\') {
            return raw;
        }
        let mut value = String::with_capacity(raw.len());
        let mut characters = raw.chars().peekable();
        while let Some(character) = characters.next() {
            let escaped = characters.next_if(|&next| character == '\\' && matches!(next, '\\' | '"'));
            value.push(escaped.unwrap_or(character));
        }
        value.into()
    }
}

/// The lossy conversion is slow even where nothing is lost.
#[inline]
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// A value ends at the first unescaped quote that a `]` follows; failing that, with its line.
fn quoted_value(body: &[u8]) -> (&[u8], usize) {
    let mut at = 0;
    while let Some(&byte) = body.get(at).filter(|byte| !matches!(byte, b'\n' | b'\r')) {
        if byte == b'"'
            && let Some(rest) = trim_blanks(&body[at + 1..]).strip_prefix(b"]")
        {
            return (&body[..at], body.len() - rest.len());
        }
        at += if byte == b'\\' && matches!(body.get(at + 1), Some(b'\\' | b'"')) { 2 } else { 1 };
    }
    let line = body[..at].trim_ascii_end();
    let value = line.strip_suffix(b"]").unwrap_or(line).trim_ascii_end();
    (CLOSING_QUOTES.iter().find_map(|quote| value.strip_suffix(quote.as_bytes())).unwrap_or(value), at)
}

/// Where the first line of a text that begins with a quoted tag has its `[`.
pub fn first_tag_line(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'[', text)
        .find(|&at| starts_line(text, at) && Tag::at(&text[at..]).is_some_and(|tag| tag.quoted))
}

/// Whether only blanks lie between a line break and this place.
pub fn starts_line(text: &[u8], at: usize) -> bool {
    matches!(text[..at].iter().rfind(|byte| !matches!(byte, b' ' | b'\t')), Some(b'\n' | b'\r'))
}

pub fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr2(b'\n', b'\r', text).unwrap_or(text.len())]
}

pub fn trim_blanks(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] | [0xC2, 0xA0, rest @ ..] = text {
        text = rest;
    }
    text
}
