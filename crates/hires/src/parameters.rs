//! `base_<name>.json`: how a base was mined.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Value, ser::PrettyFormatter};

/// The first and the last day of a player's games that were analysed.
type Range = [Option<Date>; 2];

/// Hires refuses a file with any other key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parameters {
    /// In plies.
    pub moves_to_analyze: u32,
    /// In centipawns.
    pub blunder_value: u32,
    /// Seconds a position.
    pub ponder_time: f64,
    pub use_book: bool,
    /// Of the CSV, without its extension.
    pub filename: Option<String>,
    /// By the player's name. Older versions do not know the key.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub analyzed_ranges: BTreeMap<String, Range>,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            moves_to_analyze: 16,
            blunder_value: 80,
            ponder_time: 0.5,
            use_book: false,
            filename: None,
            analyzed_ranges: BTreeMap::new(),
        }
    }
}

impl Parameters {
    /// No error quotes the file, which might be the one with Hires's secrets.
    pub fn read(text: &str) -> Result<Self, String> {
        let lines = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let file: Value =
            serde_json::from_str(&lines).map_err(|error| format!("it is not valid JSON ({error})"))?;
        if ["movesToAnalyze", "blunderValue", "filename"].iter().all(|key| file.get(key).is_none()) {
            return Err("it is not a learning base, whose file is named base_<name>.json".to_owned());
        }
        let usual = Self::default();
        let whole =
            |value: &Value| number(value).filter(|number| number.fract() == 0.0).map(|number| number as u32);
        let name = |value: &Value| Some(value.as_str()?.trim().to_owned());
        Ok(Self {
            moves_to_analyze: field(&file, "movesToAnalyze", "a whole number", whole)?
                .unwrap_or(usual.moves_to_analyze),
            blunder_value: field(&file, "blunderValue", "a whole number", whole)?
                .unwrap_or(usual.blunder_value),
            ponder_time: field(&file, "ponderTime", "a number", number)?.unwrap_or(usual.ponder_time),
            use_book: field(&file, "useBook", "true or false", Value::as_bool)?.unwrap_or(usual.use_book),
            filename: field(&file, "filename", "text", name)?,
            analyzed_ranges: field(
                &file,
                "analyzedRanges",
                "two dates like 2024-01-31 for each player",
                ranges,
            )?
            .unwrap_or_default(),
        })
    }

    pub fn write(&self) -> Vec<u8> {
        let mut out =
            serde_json::Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(b"    "));
        self.serialize(&mut out).expect("its keys are text, and memory takes any write");
        out.into_inner()
    }
}

/// None for a key that is missing or null.
fn field<T>(
    file: &Value,
    key: &str,
    wanted: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Result<Option<T>, String> {
    let value = Some(&file[key]).filter(|value| !value.is_null());
    value.map(|value| read(value).ok_or_else(|| format!("`{key}` should be {wanted}"))).transpose()
}

fn number(value: &Value) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())
        .filter(|number| (0.0..1e9).contains(number))
}

fn ranges(value: &Value) -> Option<BTreeMap<String, Range>> {
    let end =
        |end: &Value| if end.is_null() { Some(None) } else { hindsight_sheet::date(end.as_str()?).map(Some) };
    let range = |(player, ends): (&String, &Value)| match &ends.as_array()?[..] {
        [first, last] => Some((player.clone(), [end(first)?, end(last)?])),
        _ => None,
    };
    value.as_object()?.iter().map(range).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_the_same_after_an_editor_and_after_being_written() {
        let clean = r#"{"movesToAnalyze": 40, "blunderValue": 150, "ponderTime": 0.2, "useBook": true,
                        "filename": "mine", "analyzedRanges": {"me": [null, "2024-01-31"]}}"#;
        let edited = "\u{feff}{\"analyzedRanges\": {\"me\": [null, \"31.01.2024\"]},\r\n\"filename\": \" mine\", \"new\": 1,\r
                      \"useBook\": true, \"ponderTime\": 2e-1, \"blunderValue\": \"150\", \"movesToAnalyze\": 40.0}";
        let parameters = Parameters::read(clean).unwrap();
        assert_eq!(Parameters::read(edited).unwrap(), parameters);
        assert_eq!(Parameters::read(str::from_utf8(&parameters.write()).unwrap()).unwrap(), parameters);
    }

    #[test]
    fn a_refusal_names_the_cause_and_quotes_nothing() {
        for (text, cause) in [
            ("{\r\"api_key\": \"secret\",\r}", "line 3"),
            (r#"{"api_key": "secret"}"#, "not a learning base"),
            (r#"{"blunderValue": "secret"}"#, "`blunderValue` should be a whole number"),
        ] {
            let message = Parameters::read(text).unwrap_err();
            assert!(message.contains(cause) && !message.contains("secret"), "{message}");
        }
    }
}
