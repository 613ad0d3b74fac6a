//! Every command, flag, route and JSON field that has been released. Each line of the record names a place, and then
//! what is in it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use serde_json::Value;

use super::{formats::folder_of_format, released};
use crate::support::*;

const LINE: &str = r#"{"fen": "r3k3/8/8/3N4/8/8/P7/6K1 w - - 0 1", "line": "d5c7 e8d7 c7a8"}"#;
/// Commands that print JSON, each with its input.
const CALLS: [(&str, &str); 20] = [
    ("import - --json", "1. e4 e5 *\n\n1. e5 *"),
    ("mine --player me --engine builtin --json", ""),
    ("explore --json", ""),
    ("advise --player me --json", ""),
    ("insights --json", ""),
    ("level --json", ""),
    ("export mistakes --format jsonl", ""),
    ("export cards --format jsonl", ""),
    ("export lessons --format jsonl", ""),
    ("repertoire import - --name Other --json", "1. d4 *"),
    ("repertoire unroll - --deck Unrolled --json", "1. c4 *"),
    ("predict", r#"{"moves": "e2e4"}"#),
    ("explain", LINE),
    ("difficulty", LINE),
    ("retro unmoves 4k3/8/8/8/8/8/8/4K2R_b_-_-_0_1 --json", ""),
    ("retro game rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR_b_KQkq_-_0_1 --json", ""),
    ("retro game rnbqkbnr/pppppppp/8/8/8/P7/PPPPPPP1/RNBQKBNR_b_-_-_0_1 --json", ""),
    ("backup --json", ""),
    ("restore --latest --json", ""),
    ("doctor --json", ""),
];

#[derive(Default)]
struct Surface(BTreeMap<String, BTreeSet<String>>);

impl Surface {
    fn add(&mut self, place: &str, thing: impl Into<String>) {
        self.0.entry(place.to_owned()).or_default().insert(thing.into());
    }

    fn recorded() -> Self {
        let mut surface = Self::default();
        for line in fs::read_to_string(released("surface.txt")).unwrap().lines() {
            let (place, things) = line.split_once(": ").unwrap();
            things.split(' ').for_each(|thing| surface.add(place, thing));
        }
        surface
    }

    fn current() -> Self {
        let (hindsight, mut surface) = (folder_of_format(1), Self::default());
        surface.add_command(&hindsight, &[]);
        surface.add_routes(&serde_json::from_str(&hindsight.text(&["openapi"])).unwrap());
        for (call, input) in CALLS {
            let words = Vec::from_iter(call.split(' ').map(|word| word.replace('_', " ")));
            let output = hindsight.typed(&Vec::from_iter(words.iter().map(String::as_str)), input);
            let is_a_name = |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase());
            let place =
                format!("output of {}", Vec::from_iter(call.split(' ').take_while(is_a_name)).join(" "));
            output
                .lines()
                .for_each(|line| surface.add_fields(&place, "", &serde_json::from_str(line).unwrap()));
        }
        surface
    }

    fn add_command(&mut self, hindsight: &Hindsight, command: &[&str]) {
        let help = hindsight.text(&[command, &["-h"]].concat());
        let place = [&["hindsight"], command].concat().join(" ");
        let mut flag = "";
        for line in help.lines() {
            let first = line.trim_start().trim_start_matches("-h, ").trim_start_matches("-V, ");
            if let Some(word) = first.split(' ').next().filter(|word| word.starts_with("--")) {
                flag = word;
                self.add(&place, flag);
            }
            let values = line.split_once("[possible values: ").and_then(|(_, rest)| rest.split(']').next());
            values
                .iter()
                .flat_map(|values| values.split(", "))
                .for_each(|value| self.add(&place, format!("{flag}={value}")));
        }
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        for name in listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help") {
            self.add_command(hindsight, &[command, &[name]].concat());
        }
    }

    fn add_routes(&mut self, document: &Value) {
        for (path, methods) in document["paths"].as_object().unwrap() {
            for (method, operation) in methods.as_object().unwrap() {
                let place = format!("{} {path}", method.to_uppercase());
                for parameter in operation["parameters"].as_array().into_iter().flatten() {
                    self.add_schema(
                        &place,
                        &format!("?{}", parameter["name"].as_str().unwrap()),
                        &parameter["schema"],
                    );
                }
                let replies = operation["responses"]
                    .as_object()
                    .unwrap()
                    .iter()
                    .map(|(status, reply)| (&**status, reply));
                for (name, message) in replies.chain([("body", &operation["requestBody"])]) {
                    if !message.is_null() && name != "default" {
                        self.add(&place, name);
                        let contents =
                            message["content"].as_object().into_iter().flat_map(|forms| forms.values());
                        contents.for_each(|content| self.add_schema(&place, name, &content["schema"]));
                    }
                }
            }
        }
        for (name, schema) in document["components"]["schemas"].as_object().unwrap() {
            self.add_schema(name, "", schema);
        }
    }

    /// Fields with their types, and the words of enumerations.
    fn add_schema(&mut self, place: &str, path: &str, schema: &Value) {
        let words = |value: &Value| {
            let all = value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
            Vec::from_iter(
                all.iter().filter_map(|word| Some(word.as_str()?.rsplit('/').next()?.replace(' ', "_"))),
            )
        };
        let kinds = [&schema["enum"], &schema["$ref"], &schema["type"]]
            .map(words)
            .into_iter()
            .find(|kinds| !kinds.is_empty());
        for kind in kinds.into_iter().flatten().filter(|kind| kind != "null") {
            self.add(place, format!("{path}={kind}"));
        }
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            self.add_schema(place, &format!("{path}.{name}"), field);
        }
        if schema["items"].is_object() {
            self.add_schema(place, &format!("{path}[]"), &schema["items"]);
        }
        for part in ["oneOf", "allOf"].iter().filter_map(|key| schema[key].as_array()).flatten() {
            self.add_schema(place, path, part);
        }
    }

    fn add_fields(&mut self, place: &str, path: &str, value: &Value) {
        for (name, field) in value.as_object().into_iter().flatten() {
            self.add(place, format!("{path}.{name}"));
            self.add_fields(place, &format!("{path}.{name}"), field);
        }
        for item in value.as_array().into_iter().flatten() {
            self.add_fields(place, &format!("{path}[]"), item);
        }
    }

    fn things(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter().flat_map(|(place, things)| things.iter().map(move |thing| (place, thing)))
    }

    fn without(&self, other: &Self) -> Vec<(&String, &String)> {
        self.things()
            .filter(|(place, thing)| other.0.get(*place).is_none_or(|there| !there.contains(*thing)))
            .collect()
    }
}

#[test]
fn nothing_that_was_released_has_gone_and_all_that_is_new_is_recorded() {
    let (recorded, current) = (Surface::recorded(), Surface::current());
    assert_eq!(recorded.without(&current), [], "a program may rely on these");
    assert_eq!(current.without(&recorded), [], "run `cargo test record_the_surface -- --ignored`");
}

#[test]
#[ignore = "adds what is new to the record"]
fn record_the_surface() {
    let mut surface = Surface::recorded();
    Surface::current().things().for_each(|(place, thing)| surface.add(place, thing));
    let lines = surface
        .0
        .into_iter()
        .map(|(place, things)| format!("{place}: {}\n", Vec::from_iter(things).join(" ")));
    fs::write(released("surface.txt"), String::from_iter(lines)).unwrap();
}
