//! The model's inputs as plain arrays, for `distil.py`, which trains on a graphics card.

use std::{
    io::{self, Write},
    iter::{repeat, zip},
    ops::ControlFlow,
};

use fastrand::Rng;

use super::{Error, Source, games::Admitted, in_parallel};
use crate::{
    Model,
    inputs::{Inputs, Setting, Trait},
    network::Example,
};

const BATCH: usize = 4096;
/// So many games' positions are described at once, and shuffled among themselves.
const CHUNK: usize = 16 * BATCH;
/// No position has more rows of [`Setting`].
const SETTINGS: usize = 64;
/// Openings repeat, so only one in three of the moves before this ply is used.
const THINNED_PLIES: usize = 8;
const IMAGINED_PLIES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Positions {
    Played,
    /// Those of short lines that the shipped model plays out from the games. No network has learned them by heart.
    Imagined,
}

/// Writes arrays of 16-bit numbers, each after its length in 32 bits: first the sizes of two tables, and then the
/// arrays of one batch after another.
pub fn export(source: &Source, positions: Positions, out: &mut dyn Write) -> Result<(), Error> {
    let mut written = out.write_all(&array([Setting::ROWS, Trait::ROWS].map(|rows| rows as u16)));
    let mut random = Rng::with_seed(positions as u64);
    source.stream(|load| {
        if written.is_ok() {
            written = export_games(&load.games, positions, &mut random, out);
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    written.map_err(Error::file("the output"))
}

fn export_games(
    games: &[Admitted],
    positions: Positions,
    random: &mut Rng,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut plies = Vec::from_iter(games.iter().flat_map(|game| zip(repeat(game), game.plies())));
    plies.retain(|&(_, index)| index >= THINNED_PLIES || random.u8(..3) == 0);
    random.shuffle(&mut plies);
    let model = Model::embedded();
    for chunk in plies.chunks(CHUNK) {
        let jobs = chunk.chunks(64).map(|plies| (plies, random.fork()));
        let described = in_parallel(jobs, |(plies, mut random)| {
            Vec::from_iter(plies.iter().flat_map(|&(game, index)| match positions {
                Positions::Played => Vec::from_iter(played(game, index, &mut random)),
                Positions::Imagined => imagined(&model, game, index, &mut random),
            }))
        });
        let mut examples = Vec::from_iter(described.iter().flatten());
        random.shuffle(&mut examples);
        in_parallel(examples.chunks_exact(BATCH), batch).iter().try_for_each(|bytes| out.write_all(bytes))?;
        in_parallel(described, drop);
    }
    Ok(())
}

fn played(game: &Admitted, index: usize, random: &mut Rng) -> Option<Example> {
    let inputs = Inputs::partly_known(game.record.trail(index), game.record.mover(index), random);
    Example::of(inputs, &game.record.moves[index..])
}

fn imagined(model: &Model, game: &Admitted, index: usize, random: &mut Rng) -> Vec<Example> {
    let mut trail = game.record.trail(index);
    let line = (index..=index + IMAGINED_PLIES).map_while(|index| {
        let inputs = Inputs::partly_known(trail.clone(), game.record.mover(index), random);
        let mut left = random.f32();
        let drawn = model.chances(&inputs).iter().position(|chance| {
            left -= chance;
            left < 0.0
        });
        let played = inputs.moves[drawn?];
        trail.play(played);
        Example::of(inputs, &[played])
    });
    line.skip(1).collect()
}

fn batch(examples: &[&Example]) -> Vec<u8> {
    let inputs = || examples.iter().map(|example| &example.inputs);
    let settings =
        || inputs().flat_map(|one| one.setting.iter().copied().chain(repeat((0, 0.0))).take(SETTINGS));
    let turns = examples.iter().flat_map(|example| [Some(example.played)].into_iter().chain(example.later));
    [
        array(settings().map(|(row, _)| row)),
        array(settings().map(|(_, share)| (share * f32::from(i16::MAX)) as u16)),
        array(inputs().map(|one| one.moves.len() as u16)),
        array(inputs().flat_map(Inputs::traits).map(|rows| rows.len() as u16)),
        array(inputs().flat_map(Inputs::traits).flatten().copied()),
        array(inputs().flat_map(Inputs::keys).flatten()),
        array(turns.map(|index| index.map_or(u16::MAX, |index| index as u16))),
    ]
    .concat()
}

fn array(numbers: impl IntoIterator<Item = u16>) -> Vec<u8> {
    let mut bytes = vec![0; 4];
    numbers.into_iter().for_each(|number| bytes.extend(number.to_le_bytes()));
    let length = (bytes.len() as u32 - 4) / 2;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    bytes
}
