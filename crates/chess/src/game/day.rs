//! Dates as people write them in a tag.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A date of which only the year need be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Day {
    pub year: i16,
    pub month: Option<i8>,
    pub day: Option<i8>,
}

impl Day {
    /// As much as is certain: `03/09/2024` gives only its year.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let parts: Vec<&str> = if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit()) {
            vec![&text[..4], &text[4..6], &text[6..]]
        } else {
            text.split(|c: char| c.is_control() || ".-/ ,".contains(c))
                .filter(|part| !part.is_empty())
                .take(3)
                .collect()
        };
        let year = |part: &str| part.parse().ok().filter(|_| part.len() == 4);
        let number = |part: &str| part.split(char::is_alphabetic).next()?.parse::<i8>().ok();
        let named = |part: &str| {
            let start = part.get(..3)?;
            MONTHS.iter().zip(1..).find_map(|(name, month)| name.eq_ignore_ascii_case(start).then_some(month))
        };
        let month = |part: &str| named(part).or(number(part));
        let (year, month, day) = match parts[..] {
            [first, ref rest @ ..] if let Some(year) = year(first) => {
                (year, rest.first().and_then(|part| month(part)), rest.get(1).and_then(|part| number(part)))
            }
            [first, last] => (year(last)?, month(first), None),
            [first, second, last] => {
                let (one, other) = (number(first), number(second));
                if named(first).is_some() || other > Some(12) {
                    (year(last)?, month(first), other)
                } else if named(second).is_some() || text.contains('.') || one > Some(12) || one == other {
                    (year(last)?, month(second), one)
                } else {
                    (year(last)?, None, None)
                }
            }
            _ => return None,
        };
        let month = month.filter(|month| (1..=12).contains(month));
        let day =
            day.filter(|&day| month.is_some_and(|month| jiff::civil::Date::new(year, month, day).is_ok()));
        Some(Self { year, month, day })
    }

    /// `2024.03.09` for a whole date in another spelling, when that loses nothing.
    pub fn standard_spelling(text: &str) -> Option<String> {
        if matches!(text.as_bytes(), [_, _, _, _, b'.', _, _, b'.', _, _]) || text.contains(':') {
            return None;
        }
        let Self { year, month, day } = Self::parse(text)?;
        Some(format!("{year:04}.{:02}.{:02}", month?, day?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_are_one_date() {
        for text in [
            "2024-03-19",
            "2024/3/19",
            "2024.3.19",
            "20240319",
            "19.03.2024",
            "19/3/2024",
            "3/19/2024",
            "19 March 2024",
            "March 19th, 2024",
            "19-Mar-2024",
        ] {
            assert_eq!(Day::standard_spelling(text).as_deref(), Some("2024.03.19"), "{text}");
        }
    }

    #[test]
    fn what_is_uncertain_is_not_guessed() {
        for text in ["03/09/2024", "2024", "2024.??.??", "2024.13.01"] {
            assert_eq!(Day::parse(text), Some(Day { year: 2024, month: None, day: None }), "{text}");
            assert_eq!(Day::standard_spelling(text), None);
        }
    }
}
