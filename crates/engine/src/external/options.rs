//! What an engine says of itself, and which settings it will take.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct EngineInfo {
    pub name: String,
    /// Those that are the user's to set.
    pub options: Vec<EngineOption>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct EngineOption {
    pub name: String,
    pub kind: OptionKind,
    pub default: String,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OptionKind {
    /// `true` or `false`.
    Switch,
    Number,
    Choice,
    Text,
}

impl EngineOption {
    /// Reads an `option` line. A button is an action, not a setting, and gives none.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
        let (kind, rest) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
        let kind = match kind {
            "check" => OptionKind::Switch,
            "spin" => OptionKind::Number,
            "combo" => OptionKind::Choice,
            "string" => OptionKind::Text,
            _ => return None,
        };
        let keywords: &[&str] =
            if kind == OptionKind::Text { &["default"] } else { &["default", "min", "max", "var"] };
        let words: Vec<&str> = rest.split_whitespace().collect();
        let values = |keyword: &'static str| {
            let fields = words.chunk_by(|_, next| !keywords.contains(next));
            fields.filter(move |field| field[0] == keyword).map(|field| field[1..].join(" "))
        };
        let number = |keyword| values(keyword).next()?.parse().ok();
        Some(Self {
            name: name.trim().to_owned(),
            kind,
            default: values("default").next().filter(|default| default != "<empty>").unwrap_or_default(),
            min: number("min"),
            max: number("max"),
            choices: values("var").collect(),
        })
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The client sets these itself, or could not follow the engine if they were changed.
    pub(super) fn is_ours(&self) -> bool {
        ["MultiPV", "Ponder", "UCI_Chess960", "UCI_Variant", "OwnBook"].iter().any(|name| self.is(name))
    }

    /// Engines ignore a bad value without a word. The error says what would do.
    pub(super) fn check(&self, value: &str) -> Result<(), String> {
        let (min, max) = (self.min.unwrap_or(i64::MIN), self.max.unwrap_or(i64::MAX));
        let (fits, wanted) = match self.kind {
            OptionKind::Switch => (matches!(value, "true" | "false"), "true or false".to_owned()),
            OptionKind::Number => (
                value.parse().is_ok_and(|number| (min..=max).contains(&number)),
                format!("a whole number from {min} to {max}"),
            ),
            OptionKind::Choice => (
                self.choices.iter().any(|choice| choice.eq_ignore_ascii_case(value)),
                format!("one of {}", self.choices.join(", ")),
            ),
            // A line break would begin another command.
            OptionKind::Text => (!value.contains(char::is_control), "one line of text".to_owned()),
        };
        if fits { Ok(()) } else { Err(format!("it must be {wanted}")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn option(text: &str) -> EngineOption {
        EngineOption::parse(&format!("option name {text}")).unwrap()
    }

    #[test]
    fn names_and_values_may_have_spaces() {
        let skill = option("Skill Level type spin default 20 min -3 max 20");
        assert_eq!(
            (&*skill.name, &*skill.default, skill.min, skill.max),
            ("Skill Level", "20", Some(-3), Some(20))
        );
        assert_eq!(
            option("Style type combo default Very solid var Very solid var Wild").choices,
            ["Very solid", "Wild"]
        );
        assert_eq!(option("Net type string default my max net").default, "my max net");
    }

    #[test]
    fn an_empty_default_has_three_spellings() {
        for text in ["Path type string", "Path type string default", "Path type string default <empty>"] {
            assert_eq!(option(text).default, "");
        }
        assert_eq!(EngineOption::parse("option name Clear Hash type button"), None);
    }

    #[test]
    fn a_value_that_does_not_fit_is_refused_with_what_would() {
        let hash = option("Hash type spin default 16 min 1 max 1024");
        assert_eq!(hash.check("64"), Ok(()));
        assert_eq!(hash.check("lots").unwrap_err(), "it must be a whole number from 1 to 1024");
        assert!(hash.check("0").is_err());
        assert!(option("Use NNUE type check default true").check("yes").is_err());
        assert!(option("Path type string").check("a\nquit").is_err());
    }
}
