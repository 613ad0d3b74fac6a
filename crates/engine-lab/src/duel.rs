//! A match between two engines, in pairs of games from the same opening with the colours swapped.

use std::{
    path::PathBuf,
    str::FromStr,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use hindsight_chess::{PositionKey, Score};
use hindsight_engine::{Engine, EngineSpec, Limit, Pool, Search, Stop};
use shakmaty::{Chess, Color, Position};

use crate::games;

const OPENING_PLIES: usize = 8;
const LONGEST_GAME: usize = 300;

#[derive(clap::Args)]
pub struct Options {
    /// Games as .pgn.zst, whose first moves are the openings
    openings: PathBuf,
    /// What the first engine may spend on a move, and its command: "5000n builtin" or "30ms ./old uci"
    first: Entrant,
    /// The same for its opponent
    second: Entrant,
    #[arg(long, default_value_t = 100)]
    pairs: usize,
}

#[derive(Clone)]
struct Entrant {
    limit: Limit,
    engine: EngineSpec,
}

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (limit, command) = text.split_once(' ').context("expected a limit and a command")?;
        let limit = match (limit.strip_suffix('n'), limit.strip_suffix("ms")) {
            (Some(nodes), _) => Limit::nodes(nodes.parse()?),
            (_, Some(time)) => Limit { time: Some(Duration::from_millis(time.parse()?)), ..Limit::default() },
            _ => bail!("a limit ends in `n` or `ms`"),
        };
        Ok(Self {
            limit,
            engine: if command == "builtin" { EngineSpec::Builtin } else { EngineSpec::uci(command) },
        })
    }
}

struct Player {
    engine: Box<dyn Engine>,
    limit: Limit,
    moves: u32,
    time: Duration,
}

pub fn run(options: &Options) -> Result<()> {
    let pool = Pool::default();
    let seat = |Entrant { limit, engine }: &Entrant| -> Result<Player> {
        Ok(Player { engine: pool.batch(engine)?, limit: *limit, moves: 0, time: Duration::ZERO })
    };
    let mut players = [seat(&options.first)?, seat(&options.second)?];
    let mut tally = Tally::default();
    for opening in openings(options)? {
        tally
            .0
            .push([play(&opening, &mut players, Color::White)?, play(&opening, &mut players, Color::Black)?]);
        if tally.0.len().is_multiple_of(25) {
            eprintln!("{tally}");
        }
    }
    let [first, second] = players.map(|player| player.time / player.moves.max(1));
    println!("{tally}; {first:.2?} against {second:.2?} a move");
    Ok(())
}

/// Distinct positions that Lichess's evaluation calls roughly level.
fn openings(options: &Options) -> Result<impl Iterator<Item = Chess>> {
    let mut seen = std::collections::HashSet::new();
    let level = games::read(&options.openings)?.filter_map(|game| {
        match games::evaluated_positions(&game).nth(OPENING_PLIES - 1)? {
            (position, Some(Score::Cp(-100..=100))) => Some(position),
            _ => None,
        }
    });
    Ok(level.filter(move |position| seen.insert(PositionKey::of(position))).take(options.pairs))
}

/// The half-points of the first player, who has the side `first`.
fn play(opening: &Chess, players: &mut [Player; 2], first: Color) -> Result<u8> {
    players.iter_mut().try_for_each(|player| player.engine.clear())?;
    let (mut position, mut search) = (opening.clone(), Search::of(opening, Limit::default()));
    let (mut keys, mut scores) = (Vec::new(), Vec::new());
    loop {
        let (key, first_to_move) = (PositionKey::of(&position), position.turn() == first);
        keys.push(key);
        if position.is_checkmate() {
            return Ok(if first_to_move { 0 } else { 2 });
        }
        let thrice = keys.iter().filter(|&&seen| seen == key).count() >= 3;
        if thrice || position.is_game_over() || position.halfmoves() >= 100 || scores.len() >= LONGEST_GAME {
            return Ok(1);
        }
        if let Some(result) = agreed_result(&scores) {
            return Ok(result);
        }

        let player = &mut players[usize::from(!first_to_move)];
        search.limit = player.limit;
        let started = Instant::now();
        let analysis = player.engine.search(&search, &Stop::default())?;
        player.time += started.elapsed();
        player.moves += 1;
        let best = analysis.lines.first().context("an engine gave no move")?;
        let played = best.moves[0].to_move(&position)?;
        scores.push(if first_to_move { best.score } else { -best.score });
        search.history.push(played);
        position.play_unchecked(played);
    }
}

/// A game ends early when both engines have long said the same. `scores` are for the first player.
fn agreed_result(scores: &[Score]) -> Option<u8> {
    let lately = |plies: usize, low: Score, high: Score| {
        scores.len() >= plies && scores.iter().rev().take(plies).all(|score| (low..=high).contains(score))
    };
    if lately(6, Score::Cp(700), Score::MateIn(0)) {
        Some(2)
    } else if lately(6, Score::MatedIn(0), Score::Cp(-700)) {
        Some(0)
    } else {
        (scores.len() >= 70 && lately(16, Score::Cp(-15), Score::Cp(15))).then_some(1)
    }
}

/// The first player's half-points in each pair of games.
#[derive(Default)]
struct Tally(Vec<[u8; 2]>);

/// The margin is a 95% interval over pairs, since the two games of a pair are not independent.
impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [lost, drawn, won] =
            [0, 1, 2].map(|result| self.0.as_flattened().iter().filter(|&&game| game == result).count());
        let (shares, pairs) =
            (self.0.iter().map(|[one, other]| f64::from(one + other) / 4.0), self.0.len() as f64);
        let mean = shares.clone().sum::<f64>() / pairs;
        let margin = 1.96 * shares.map(|share| (share - mean).powi(2)).sum::<f64>().sqrt() / pairs;
        let [low, elo, high] = [mean - margin, mean, mean + margin]
            .map(|share| -400.0 * (1.0 / share.clamp(0.0, 1.0) - 1.0).log10());
        write!(f, "+{won} ={drawn} -{lost}, {:.1}%, {elo:+.0} Elo ({low:+.0} to {high:+.0})", 100.0 * mean)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        let tally = Tally([[2, 2], [2, 0], [2, 1], [1, 2]].repeat(25));
        assert_eq!(tally.to_string(), "+125 =50 -25, 75.0%, +191 Elo (+160 to +225)");
    }

    #[test]
    fn the_deeper_search_wins_with_either_colour() {
        let mut players = [20_000, 1].map(|nodes| Player {
            engine: Box::new(hindsight_engine::Builtin::new()),
            limit: Limit::nodes(nodes),
            moves: 0,
            time: Duration::ZERO,
        });
        assert_eq!(Color::ALL.map(|side| play(&Chess::new(), &mut players, side).unwrap()), [2, 2]);
    }
}
