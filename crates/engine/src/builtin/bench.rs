//! A fixed workload. Its node count is the signature of the search and the weights: a refactoring leaves it alone.

use std::time::{Duration, Instant};

use hindsight_chess::position::parse_fen;
use hindsight_nn::Kernels;

use super::Builtin;
use crate::{Limit, Search, Stop};

const POSITIONS: [&str; 12] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq -",
    "r1bq1rk1/ppp1npbp/3p1np1/3Pp3/2P1P3/2N2N2/PP2BPPP/R1BQ1RK1 w - -",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "2rq1rk1/pp1bppb1/3p1np1/4n2p/3NP2P/1BN1BP2/PPPQ2P1/2KR3R w - -",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -",
    "r2r2k1/pb2qppp/1p2pn2/8/3P4/1BN1Q3/PP3PPP/3RR1K1 b - -",
    "2kr4/pp3p2/2n3p1/8/3P4/5N2/P4PPP/2R3K1 b - -",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
    "6k1/5p1p/4q1p1/8/P7/6P1/3Q1P1P/6K1 w - -",
    "8/5pk1/3b2p1/p6p/P1N4P/6P1/5PK1/8 b - -",
    "8/pp3k2/2p3p1/3p1p1p/3P1P1P/2P1K1P1/PP6/8 w - -",
];

#[derive(Clone, Copy, Debug)]
pub struct Bench {
    pub nodes: u64,
    pub time: Duration,
    /// The vector instructions in use.
    pub instructions: &'static str,
}

impl Bench {
    pub const DEFAULT_DEPTH: u8 = 14;

    pub fn run(depth: u8) -> Self {
        let Builtin(mut searcher) = Builtin::new();
        let (started, limit) = (Instant::now(), Limit { depth: Some(depth), ..Limit::default() });
        let nodes = POSITIONS.map(|fen| {
            let search = Search::of(&parse_fen(fen).expect("the positions are legal"), limit);
            searcher.clear();
            searcher.analyse(&search, &Stop::default(), &mut |_| ()).nodes
        });
        Self { nodes: nodes.iter().sum(), time: started.elapsed(), instructions: Kernels::fastest().name() }
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64()) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change that moves this number changes how the engine plays, and needs a match to justify it.
    #[test]
    fn the_signature_is_unchanged() {
        assert_eq!(Bench::run(Bench::DEFAULT_DEPTH).nodes, 1_650_032);
    }
}
