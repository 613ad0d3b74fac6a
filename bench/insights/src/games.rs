//! Other people's games, measured as Insights measures the user's.

use std::{collections::HashMap, fs::File, path::PathBuf};

use anyhow::{Context, Result};
use hindsight_app::mine::{sketch_motifs, timeline};
use hindsight_chess::{Game, Score, WhiteScore, opening::Opening, pgn};
use hindsight_engine::{Engine, EngineSpec, Pool, Stop};
use hindsight_insights::{MISTAKE, Played, Slip, family, peers::RATINGS};
use hindsight_mining::{Criteria, Effort, Miner, cascade::Course};
use shakmaty::{ByColor, Color, Position};

/// Most of the games come from a few people's exports, who must not stand for everyone.
const MOST_GAMES_A_PLAYER: u32 = 10;
/// Ratings meant something else before.
const FIRST_YEAR: &str = "2018";
/// Since then Lichess's engine has counted pawns on another scale than win chance is defined on.
const NEW_SCALE_FROM: &str = "2023";

#[derive(clap::Args)]
pub struct Files {
    /// Lichess's games, as .pgn.zst
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Files {
    pub fn games(&self) -> Result<impl Iterator<Item = Game>> {
        let open = |path: &PathBuf| {
            let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
            Ok(pgn::Reader::new(zstd::Decoder::new(file)?).flatten())
        };
        let readers = self.files.iter().map(open).collect::<Result<Vec<_>>>()?;
        Ok(readers.into_iter().flatten().filter(|game| game.tags.get("UTCDate") >= Some(FIRST_YEAR)))
    }

    /// Each with the sides that count as peers, and their ratings.
    pub fn peers(&self) -> Result<impl Iterator<Item = (Game, Vec<(Color, u16)>)>> {
        let mut taken = HashMap::<_, u32>::new();
        let with_sides = self.games()?.map(move |game| {
            let sides = Color::ALL.into_iter().filter_map(|side| {
                let games =
                    taken.entry((game.tags.player(side)?.to_lowercase(), game.tags.speed())).or_default();
                *games += 1;
                let rating = game.tags.rating(side).filter(|rating| RATINGS.contains(rating))?;
                (*games <= MOST_GAMES_A_PLAYER).then_some((side, rating))
            });
            let sides = Vec::from_iter(sides);
            (game, sides)
        });
        Ok(with_sides.filter(|(_, sides)| !sides.is_empty()))
    }
}

pub struct Analysed {
    pub game: Game,
    /// Lichess's, at the start and after each ply.
    scores: Vec<Option<WhiteScore>>,
}

impl Analysed {
    /// None unless every position has a score, on the old scale.
    pub fn of(game: &Game) -> Option<Self> {
        game.main_line.first()?.eval().filter(|_| game.tags.get("UTCDate") < Some(NEW_SCALE_FROM))?;
        let Course { mut given, positions, .. } = Course::of(game, None);
        given[0] = Some(Score::Cp(15));
        let scores = given
            .iter()
            .zip(&positions)
            .map(|(score, position)| Some(Some((*score)?.for_white(position.turn()))));
        Some(Self { scores: scores.collect::<Option<_>>()?, game: game.clone() })
    }

    /// By Lichess's scores. The motifs are those of the same moves among `mined`.
    pub fn played(&self, side: Color, mined: &[Slip]) -> Played {
        let mut played = played(&self.game, side, &self.scores, Vec::new());
        let timeline = &played.timeline;
        let slip = |ply| {
            let loss = timeline.chance_after(ply - 1)? - timeline.chance_after(ply)?;
            let motifs = mined.iter().find(|slip| slip.ply == ply).map(|slip| slip.motifs.clone());
            (loss >= MISTAKE).then(|| Slip { ply, loss, motifs: motifs.unwrap_or_default() })
        };
        played.timeline.mistakes = timeline.own_plies().filter_map(slip).collect();
        played
    }
}

pub fn played(game: &Game, side: Color, scores: &[Option<WhiteScore>], mistakes: Vec<Slip>) -> Played {
    let timeline = timeline(game, side, scores, mistakes);
    let mut played = Played::new(side.into(), game.tags.speed(), game.tags.outcome(), timeline);
    played.opening = Opening::of(game).map(|opening| family(opening.name).to_owned());
    played
}

/// Mining as the product does it, on one thread.
pub struct Mining {
    miner: Miner,
    sketcher: Box<dyn Engine>,
    criteria: Criteria,
}

impl Mining {
    pub fn new(engine: &EngineSpec, effort: Effort) -> Result<Self> {
        let criteria = Criteria { effort, ..Criteria::default() };
        let pool = Pool::default();
        Ok(Self {
            miner: Miner::new(&pool, engine, None)?,
            sketcher: pool.batch(&EngineSpec::Builtin)?,
            criteria,
        })
    }

    pub fn played(&mut self, game: &Game, side: Color) -> Result<Played> {
        let sides = ByColor::new_with(|one| one == side);
        let mined = self.miner.mine(game, sides, &self.criteria, &Stop::default())?;
        let (positions, moves) = (Vec::from_iter(game.positions()), Vec::from_iter(game.moves()));
        let slips = mined.mistakes.iter().map(|found| {
            let last = (found.ply as usize).checked_sub(2).map(|ply| (&positions[ply], moves[ply]));
            Ok(Slip {
                ply: found.ply,
                loss: found.loss,
                motifs: sketch_motifs(self.sketcher.as_mut(), found, last)?,
            })
        });
        Ok(played(game, side, &mined.scores, slips.collect::<Result<_>>()?))
    }
}
