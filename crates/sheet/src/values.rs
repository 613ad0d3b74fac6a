//! Numbers, dates and dashes as spreadsheets and word processors leave them.

use std::borrow::Cow;

use jiff::civil::Date;

/// With a hyphen for each dash or minus sign.
pub fn straightened(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace(['–', '—', '−', '‑'], "-").into() }
}

/// Also `12.0`, `1.2E+03`, `(3)`, `3-`, and thousands set apart in any way.
pub fn whole_number<T: TryFrom<i64>>(text: &str) -> Option<T> {
    text.parse().ok().or_else(|| formatted(&straightened(text)))?.try_into().ok()
}

fn formatted(text: &str) -> Option<i64> {
    let bracketed = || text.strip_prefix('(')?.strip_suffix(')');
    let negated = text.strip_prefix('-').or(text.strip_suffix('-')).or_else(bracketed);
    let digits = negated.unwrap_or(text);
    let groups = Vec::from_iter(digits.split(|c: char| c.is_whitespace() || ".,'’".contains(c)));
    let is_thousand = |group: &&str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(is_thousand);
    let size: f64 = if is_grouped { groups.concat() } else { digits.replace(',', ".") }.parse().ok()?;
    (size.fract() == 0.0 && (0.0..1e15).contains(&size))
        .then(|| if negated.is_some() { -size as i64 } else { size as i64 })
}

/// The year first, or else the day: `2024-01-31`, `31/1/24`, `31 Jan 2024`. A time after it is ignored.
pub fn date(text: &str) -> Option<Date> {
    let mut parts = Vec::from_iter(text.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).take(3));
    // A `T` begins the time only here: it is also in `OCT`.
    let last = parts.pop()?;
    parts.extend(last.split('T').next());
    let format = match parts[..] {
        [year, _, _] if year.len() == 4 => "%Y/%m/%d".to_owned(),
        [_, month, year] => {
            format!(
                "%d/%{}/%{}",
                if month.len() == 3 { 'b' } else { 'm' },
                if year.len() == 2 { 'y' } else { 'Y' }
            )
        }
        _ => return None,
    };
    Date::strptime(format, parts.join("/")).ok()
}
