//! A line of moves. Each takes two bytes, whose top four bits say what else follows.

use hindsight_chess::{Glyph, Line, Ply, Step, game::MoveCode};
use shakmaty::Chess;

use super::{
    bytes::{Sink, Source},
    measures::Measures,
};

const EVAL: u16 = 1 << 12;
const CLOCK_IN_SECONDS: u16 = 1 << 13;
const CLOCK_IN_TENTHS: u16 = 1 << 14;
/// A number follows: eight times the count of glyphs, plus any of the three below.
const NOTES: u16 = 1 << 15;
const LEAD: u64 = 1;
const COMMENT: u64 = 2;
const VARIATIONS: u64 = 4;
/// Far deeper than any game that can be read, but not deep enough for damaged bytes to overflow the stack.
const MOST_DEPTH: usize = 512;

/// An evaluation is stored as its change since the last move, and a clock since the same player's last.
#[derive(Default)]
struct Earlier {
    eval: i64,
    clocks: [i64; 2],
}

pub fn pack(line: &[Step], out: &mut Vec<u8>) {
    out.number(line.len() as u64);
    let mut earlier = Earlier::default();
    for step in line {
        let measures = Measures::parse(&step.comment);
        let notes = 8 * step.glyphs.len() as u64
            + LEAD * u64::from(!step.lead.is_empty())
            + COMMENT * u64::from(measures.is_none() && !step.comment.is_empty())
            + VARIATIONS * u64::from(!step.variations.is_empty());
        let Measures { eval, clock } = measures.unwrap_or_default();
        let (unit, clock_flag) = match clock {
            None => (1, 0),
            Some(clock) if clock % 10 == 0 => (10, CLOCK_IN_SECONDS),
            Some(_) => (1, CLOCK_IN_TENTHS),
        };
        let flags = (EVAL * u16::from(eval.is_some())) | clock_flag | (NOTES * u16::from(notes > 0));
        out.extend_from_slice(&(MoveCode::of(step.ply).bits() | flags).to_le_bytes());
        if let Some(eval) = eval {
            out.difference(eval - std::mem::replace(&mut earlier.eval, eval));
        }
        if let Some(clock) = clock {
            out.difference(clock / unit - std::mem::replace(&mut earlier.clocks[0], clock) / unit);
        }
        earlier.clocks.reverse();
        if notes > 0 {
            pack_notes(step, notes, out);
        }
    }
}

fn pack_notes(step: &Step, notes: u64, out: &mut Vec<u8>) {
    out.number(notes);
    out.extend(step.glyphs.iter().map(|glyph| glyph.0));
    if notes & LEAD != 0 {
        out.text(&step.lead);
    }
    if notes & COMMENT != 0 {
        out.text(&step.comment);
    }
    if notes & VARIATIONS != 0 {
        out.number(step.variations.len() as u64);
        step.variations.iter().for_each(|variation| pack(variation, out));
    }
}

pub fn unpack(source: &mut Source<'_>, mut position: Chess, depth: usize) -> Option<Line> {
    let (mut line, mut earlier) = (Line::new(), Earlier::default());
    for _ in 0..source.number().filter(|_| depth <= MOST_DEPTH)? {
        let (mut step, measures) = unpack_step(source, &position, &mut earlier, depth)?;
        if measures != Measures::default() {
            step.comment = measures.comment().into();
        }
        position = step.ply.play(&position)?;
        line.push(step);
    }
    Some(line)
}

pub fn unpack_first(source: &mut Source<'_>, mut position: Chess, plies: usize) -> Option<Vec<(Chess, Ply)>> {
    let mut earlier = Earlier::default();
    let steps = (0..source.number()?).take(plies).map(|_| {
        let (Step { ply, .. }, _) = unpack_step(source, &position, &mut earlier, 0)?;
        let next = ply.play(&position)?;
        Some((std::mem::replace(&mut position, next), ply))
    });
    steps.collect()
}

fn unpack_step(
    source: &mut Source<'_>,
    position: &Chess,
    earlier: &mut Earlier,
    depth: usize,
) -> Option<(Step, Measures)> {
    let head = u16::from_le_bytes([source.byte()?, source.byte()?]);
    let (mut step, mut measures) = (Step::new(MoveCode::from_bits(head).ply(position)?), Measures::default());
    if head & EVAL != 0 {
        earlier.eval = earlier.eval.checked_add(source.difference()?)?;
        measures.eval = Some(earlier.eval);
    }
    if head & (CLOCK_IN_SECONDS | CLOCK_IN_TENTHS) != 0 {
        let unit = if head & CLOCK_IN_SECONDS != 0 { 10 } else { 1 };
        earlier.clocks[0] =
            (earlier.clocks[0] / unit).checked_add(source.difference()?)?.checked_mul(unit)?;
        measures.clock = Some(earlier.clocks[0]);
    }
    earlier.clocks.reverse();
    if head & NOTES != 0 {
        let notes = source.number()?;
        step.glyphs = source.bytes(notes / 8)?.iter().copied().map(Glyph).collect();
        if notes & LEAD != 0 {
            source.text()?.clone_into(&mut step.lead);
        }
        if notes & COMMENT != 0 {
            step.comment = source.text()?.into();
        }
        if notes & VARIATIONS != 0 {
            let variations = (0..source.number()?).map(|_| unpack(source, position.clone(), depth + 1));
            step.variations = variations.collect::<Option<_>>()?;
        }
    }
    Some((step, measures))
}
