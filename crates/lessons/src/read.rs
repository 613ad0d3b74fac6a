//! The data files: each lesson is `# id` and lines of `field: value`, which go on where a line is indented.

use hindsight_chess::position::parse_fen;
use hindsight_explain::Motif;
use serde::{
    Deserialize,
    de::value::{Error as ValueError, StrDeserializer},
};
use shakmaty::{Chess, Move, Position, san::SanPlus};

use crate::{Answer, Lesson, Level, THEMES, Trap};

type Result<T> = std::result::Result<T, String>;

pub fn file(level: Level, text: &str) -> Vec<Result<Lesson>> {
    let text = Vec::from_iter(text.lines()).join("\n").replace("\n  ", " ");
    let read = |block: &str| {
        let (id, fields) = block.split_once('\n').unwrap_or((block, ""));
        lesson(level, id, &Fields(fields)).map_err(|fault| format!("{id}: {fault}"))
    };
    text.split("\n# ").skip(1).map(read).collect()
}

struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn all(&self, name: &'static str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.0.lines().filter_map(move |line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    fn one(&self, name: &'static str) -> Result<String> {
        self.all(name).next().map(str::to_owned).ok_or_else(|| format!("it has no {name}"))
    }
}

fn lesson(level: Level, id: &str, fields: &Fields) -> Result<Lesson> {
    let start =
        fields.all("position").next().map(parse_fen).transpose().map_err(|fault| fault.to_string())?;
    let start = start.unwrap_or_default();
    let mut position = start.clone();
    let lead_in = play(&mut position, fields.all("after").next().unwrap_or_default())?;
    let theme = fields.one("theme")?;
    fields.one("answer")?;
    Ok(Lesson {
        id: id.to_owned(),
        level,
        theme: THEMES.iter().find(|known| known.name == theme).ok_or(format!("{theme} is not a theme"))?,
        title: fields.one("title")?,
        task: fields.one("task")?,
        hint: fields.one("hint")?,
        answers: fields.all("answer").map(|text| answer(position.clone(), text)).collect::<Result<_>>()?,
        motifs: fields.all("shows").flat_map(str::split_whitespace).map(motif).collect::<Result<_>>()?,
        miss: fields.one("miss")?,
        traps: fields.all("try").map(|text| trap(position.clone(), text)).collect::<Result<_>>()?,
        explanation: fields.one("why")?,
        start,
        lead_in,
        position,
    })
}

fn answer(mut position: Chess, text: &str) -> Result<Answer> {
    let (asked, sequel) = text.split_once('|').unwrap_or((text, ""));
    let answer = Answer { asked: play(&mut position, asked)?, sequel: play(&mut position, sequel)? };
    if answer.asked.len() % 2 == 1 { Ok(answer) } else { Err(format!("{asked} ends with a reply")) }
}

fn trap(mut position: Chess, text: &str) -> Result<Trap> {
    let (line, text) = text.split_once(" | ").ok_or("a try has no text")?;
    Ok(Trap { line: play(&mut position, line)?, text: text.to_owned() })
}

fn motif(name: &str) -> Result<Motif> {
    Motif::deserialize(StrDeserializer::<ValueError>::new(name)).map_err(|fault| fault.to_string())
}

fn play(position: &mut Chess, moves: &str) -> Result<Vec<Move>> {
    let next = |word: &str| {
        let played = word.parse::<SanPlus>().ok().and_then(|named| named.san.to_move(position).ok());
        played.inspect(|&played| position.play_unchecked(played)).ok_or(format!("{word} is not legal"))
    };
    moves.split_whitespace().map(next).collect()
}
