//! How often and how badly the opponent errs, beside real players of its rating, by one engine and one budget.

use std::{fmt, fs::File, path::PathBuf};

use anyhow::{Context, Result};
use hindsight_chess::{Game, Score, game::Speed, pgn, uci};
use hindsight_engine::{Engine, EngineSpec, Pool, Stop};
use hindsight_mining::{Scale, cascade::Course};
use shakmaty::{ByColor, Color};

use crate::{Player, series};

const BLUNDER: f32 = 0.15;
/// Both real players are this near the rating.
const BAND: u16 = 100;

#[derive(clap::Args)]
pub struct Errors {
    /// Real games, as .pgn.zst. Without them, only the opponent is measured
    #[arg(long)]
    games: Option<PathBuf>,
    #[arg(default_values = ["1100", "1500", "1900"])]
    players: Vec<Player>,
    /// Whole games are judged until there are this many moves
    #[arg(long, default_value_t = 4_000)]
    moves: usize,
    /// The judge's nodes a position
    #[arg(long, default_value_t = 3_000)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Errors {
    pub fn run(&self) -> Result<()> {
        let pool = Pool::default();
        let mut judge = pool.batch(&EngineSpec::best_installed())?;
        println!("Judged by {} at {} nodes.", judge.name(), self.nodes);
        for &player in &self.players {
            let play =
                |number| series::game(ByColor::new_with(|_| player), number, &mut Vec::new()).to_game();
            let own = self.measure(judge.as_mut(), (self.seed << 32..).map(play))?;
            println!("{player}: {own}");
            let Some((path, rating)) = self.games.as_ref().zip(player.opponent().rating()) else { continue };
            let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
            let games = pgn::Reader::new(zstd::Decoder::new(file)?).filter_map(Result::ok);
            let real = self.measure(judge.as_mut(), games.filter(|game| is_between_peers(game, rating)))?;
            let gap = |of: fn(&Losses) -> f32| 100.0 * (of(&own) / of(&real) - 1.0);
            println!("  real players: {real}");
            println!(
                "  difference: blunders {:+.0}%, mean loss {:+.0}%",
                gap(Losses::blunders),
                gap(Losses::mean)
            );
        }
        Ok(())
    }

    fn measure(&self, judge: &mut dyn Engine, mut games: impl Iterator<Item = Game>) -> Result<Losses> {
        let (convert, mut losses) = (Scale::Old.converter(judge.name()), Losses::default());
        while losses.moves.len() < self.moves
            && let Some(game) = games.next()
        {
            let course = Course::of(&game, None);
            judge.clear()?;
            let mut next = None::<Score>;
            for index in (0..course.positions.len()).rev() {
                let line = judge.search(&course.search(index, self.nodes), &Stop::default())?.lines.pop();
                let at_the_end = Score::at_the_end(&course.positions[index]);
                let score = line.as_ref().map_or(at_the_end, |line| convert(line.score));
                if let Some(next) = next.replace(score) {
                    let is_best = line.and_then(|line| line.first()) == Some(uci(course.moves[index]));
                    let loss = if is_best { 0.0 } else { score.loss(next.for_last_move()) };
                    losses.moves.push(loss);
                    losses.undecided.extend((0.1..0.9).contains(&score.win_chance().0).then_some(loss));
                }
            }
            losses.games += 1;
        }
        Ok(losses)
    }
}

fn is_between_peers(game: &Game, rating: u16) -> bool {
    let is_near = |side| game.tags.rating(side).is_some_and(|own| own.abs_diff(rating) <= BAND);
    game.tags.speed() == Some(Speed::Rapid) && Color::ALL.into_iter().all(is_near)
}

#[derive(Default)]
struct Losses {
    moves: Vec<f32>,
    /// Moves made with a win chance between 0.1 and 0.9: only there can much be lost.
    undecided: Vec<f32>,
    games: usize,
}

impl Losses {
    fn blunders(&self) -> f32 {
        self.moves.iter().filter(|&&loss| loss >= BLUNDER).count() as f32 / self.moves.len() as f32
    }

    fn mean(&self) -> f32 {
        self.moves.iter().sum::<f32>() / self.moves.len() as f32
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, games, blunders) = (self.moves.len(), self.games, 100.0 * self.blunders());
        write!(
            f,
            "blunders {blunders:.2}%, mean loss {:.4}, over {moves} moves of {games} games",
            self.mean()
        )?;
        let open = self.undecided.iter().filter(|&&loss| loss >= BLUNDER).count();
        write!(f, " ({open} blunders in the {} undecided ones)", self.undecided.len())
    }
}
