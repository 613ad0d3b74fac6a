//! One row, split into cells.

/// Used again for each row, so that a file of millions allocates nothing.
#[derive(Default)]
pub struct Cells {
    text: String,
    ends: Vec<usize>,
}

/// Also a byte-order mark, and the end-of-file mark of DOS.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}' | '\0')
}

impl Cells {
    /// False if the row ends within quotes.
    pub fn split(&mut self, row: &str, separator: char) -> bool {
        self.text.clear();
        self.ends.clear();
        let mut rest = Some(row);
        while let Some(mut cell) = rest {
            if let Some(quoted) =
                cell.trim_start_matches(|c| c != separator && is_padding(c)).strip_prefix('"')
            {
                let Some(after) = self.unquote(quoted) else { return false };
                cell = after;
            }
            let parts = cell.split_once(separator);
            self.text.push_str(parts.map_or(cell, |(cell, _)| cell));
            self.ends.push(self.text.len());
            rest = parts.map(|(_, rest)| rest);
        }
        true
    }

    /// Takes the text up to the closing quote, and gives what follows that.
    fn unquote<'a>(&mut self, mut quoted: &'a str) -> Option<&'a str> {
        loop {
            let (text, after) = quoted.split_once('"')?;
            self.text.push_str(text);
            let Some(more) = after.strip_prefix('"') else { return Some(after) };
            self.text.push('"');
            quoted = more;
        }
    }

    /// Empty beyond the row's end.
    pub fn get(&self, place: usize) -> &str {
        let Some(&end) = self.ends.get(place) else { return "" };
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.text[start..end].trim_matches(is_padding)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|place| self.get(place))
    }
}
