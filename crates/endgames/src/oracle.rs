//! The tables in the place of a search, for mining and review.

use std::sync::Arc;

use hindsight_chess::{Score, ScoredLine, position::after, uci};
use hindsight_engine::{Analysis, EngineError, EngineSpec, Limit, Oracle, Pool, Search, Stop};
use hindsight_tablebase::{Kind, Rated, Standing, TableName, Tables};
use shakmaty::{CastlingMode, Chess, Color, FromSetup, Position, Role, Setup, Square};

/// Far beyond any evaluation, as the scores of UCI engines for a tablebase win are.
const WIN: i32 = 10_000;
/// Enough to name a move's refutation.
const LINE: usize = 3;

pub struct TableOracle(pub Arc<Tables>);

impl Oracle for TableOracle {
    fn answer(&self, search: &Search) -> Option<Analysis> {
        let position = search.position();
        let probe = self
            .0
            .may_reach(&position)
            .then(|| self.0.probe(&position))
            .filter(|probe| probe.gap.is_none())?;
        let wanted =
            probe.moves.iter().filter(|rated| search.only.is_empty() || search.only.contains(&rated.played));
        let lines = Vec::from_iter(wanted.take(search.lines.max(1)).map(|rated| self.line(&position, rated)));
        (!lines.is_empty()).then(|| Analysis { lines, depth: u8::MAX, ..Analysis::default() })
    }

    fn syzygy_path(&self) -> String {
        self.0.syzygy_path()
    }
}

impl TableOracle {
    fn line(&self, position: &Chess, first: &Rated) -> ScoredLine {
        let (mut moves, mut position, mut mated_at) =
            (vec![uci(first.played)], after(position, first.played), None);
        while moves.len() < LINE
            && let Some(&best) = self.0.probe(&position).best()
        {
            moves.push(uci(best.played));
            position = after(&position, best.played);
            mated_at = best.mates.then_some(moves.len());
        }
        let distance = first.dtz() as i32;
        let score = match first.worth.standing() {
            _ if first.mates => Score::MateIn(1),
            _ if mated_at == Some(2) => Score::MatedIn(1),
            Standing::Won => Score::Cp(WIN - distance),
            Standing::Drawn => Score::DRAW,
            Standing::Lost => Score::Cp(distance - WIN),
        };
        ScoredLine { score, moves }
    }
}

/// A UCI engine's name, and how often it looks into these tables in a position that they cover.
pub fn table_hits(engine: &EngineSpec, tables: Arc<Tables>) -> Result<(String, u64), EngineError> {
    let results = tables.files().iter().filter(|file| file.name.kind == Kind::Wdl);
    let covered =
        results.filter_map(|file| example(&file.name)).find(|position| tables.glance(position).is_ok());
    let pool = Pool::default();
    pool.set_oracle(Some(Arc::new(TableOracle(tables))));
    let mut engine = pool.interactive(&engine.repeatable())?;
    let search = covered.map(|position| Search::of(&position, Limit::nodes(20_000)));
    let analysis = search.map(|search| engine.search(&search, &Stop::default())).transpose()?;
    Ok((engine.name().to_owned(), analysis.map_or(0, |analysis| analysis.table_hits)))
}

/// A position with the table's material, if setting each side up along its own wing makes a legal one.
fn example(table: &TableName) -> Option<Chess> {
    let (white, black) = table.material.split_once('v')?;
    let mut setup = Setup::empty();
    for (side, men, king) in [(Color::White, white, 8), (Color::Black, black, 55)] {
        for (step, man) in (0..).zip(men.chars()) {
            let square = Square::new(side.fold_wb(king + step, king - step));
            setup.board.set_piece_at(square, Role::from_char(man)?.of(side));
        }
    }
    Chess::from_setup(setup, CastlingMode::Standard).ok().filter(|position| !position.is_game_over())
}
