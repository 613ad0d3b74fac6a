//! The built-in engine, through the `Engine` trait.

use hindsight_chess::{
    Game, Score, play_line,
    position::{after, parse_fen},
};
use hindsight_engine::{Analysis, Builtin, Engine, EngineError, Limit, Search, Stop};
use shakmaty::{Chess, Position, uci::UciMove};

const MIDDLEGAME: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn search(fen: &str, nodes: u64) -> Search {
    Search::of(&parse_fen(fen).unwrap(), Limit::nodes(nodes))
}

fn analyse(search: &Search) -> Analysis {
    Builtin::new().search(search, &Stop::default()).unwrap()
}

fn verdict(search: &Search) -> (String, Score) {
    let best = &analyse(search).lines[0];
    (best.moves[0].to_string(), best.score)
}

#[test]
fn a_mate_comes_with_its_whole_line() {
    for (fen, score, plies) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", Score::MateIn(1), 1),
        ("7k/8/8/8/8/8/R7/1R4K1 w - -", Score::MateIn(2), 3),
        ("7k/R7/8/8/8/8/8/1R4K1 b - -", Score::MatedIn(1), 2),
        ("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - -", Score::MateIn(4), 7),
    ] {
        let search = search(fen, 300_000);
        let line = &analyse(&search).lines[0];
        assert_eq!((line.score, line.moves.len()), (score, plies), "{fen}");
        let (before, last) = play_line(&search.start, &line.moves).last().unwrap();
        assert!(after(&before, last).is_checkmate(), "{fen}");
    }
}

#[test]
fn a_finished_game_has_no_lines() {
    for fen in ["R5k1/5ppp/8/8/8/8/8/4K3 b - -", "7k/5Q2/8/8/8/8/8/4K3 b - -"] {
        assert_eq!(analyse(&search(fen, 1000)).lines, []);
    }
}

#[test]
fn the_fifty_move_rule_draws_unless_the_last_move_mates() {
    assert_eq!(verdict(&search("7k/8/8/8/8/8/R7/1R4K1 w - - 99 90", 5000)).1, Score::DRAW);
    assert_eq!(verdict(&search("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", 5000)).1, Score::MateIn(1));
}

#[test]
fn the_loser_repeats_a_position_for_the_third_time() {
    let game = Game::from_moves("e4 e5 Qh5 Nc6 Qxf7+ Kxf7 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    let search = Search { history: game.moves().collect(), ..Search::of(&Chess::new(), Limit::nodes(5000)) };
    assert_eq!(verdict(&search), ("g1f3".to_owned(), Score::DRAW));
    assert!(verdict(&Search::of(&search.position(), search.limit)).1 < Score::Cp(-400));
}

#[test]
fn only_the_given_moves_are_considered() {
    let mut search = search("6k1/5ppp/8/8/8/8/8/R3K2R w K -", 2000);
    search.only = vec!["e1g1".parse::<UciMove>().unwrap().to_move(&search.start).unwrap()];
    search.lines = 3;
    let firsts: Vec<_> = analyse(&search).lines.iter().map(|line| line.moves[0].to_string()).collect();
    assert_eq!(firsts, ["e1g1"]);
}

#[test]
fn clearing_makes_a_search_repeat_exactly() {
    let (mut engine, stop) = (Builtin::new(), Stop::default());
    let search = Search { lines: 2, ..search(MIDDLEGAME, 20_000) };
    let first = engine.search(&search, &stop).unwrap();
    assert!((20_000..21_000).contains(&first.nodes));
    assert_ne!(engine.search(&search, &stop).unwrap(), first);
    engine.clear().unwrap();
    assert_eq!(engine.search(&search, &stop).unwrap(), first);
}

#[test]
fn a_stopped_search_has_reported_a_move() {
    let (stop, mut last) = (Stop::default(), Analysis::default());
    stop.request();
    let endless = Search { limit: Limit::default(), ..search(MIDDLEGAME, 0) };
    let result =
        Builtin::new().search_with_progress(&endless, &stop, &mut |analysis| last = analysis.clone());
    assert_eq!((result, last.depth, last.lines.len()), (Err(EngineError::Stopped), 1, 1));
}

#[test]
fn wherever_the_budget_ends_the_lines_are_legal_distinct_and_sorted() {
    let (mut engine, mut random) = (Builtin::with_hash(1), fastrand::Rng::with_seed(7));
    for _ in 0..6 {
        let mut position = Chess::new();
        while !position.is_game_over() && position.fullmoves().get() < 120 {
            let legal = position.legal_moves();
            let search = Search {
                lines: random.usize(1..5),
                ..Search::of(&position, Limit::nodes(random.u64(0..3000)))
            };
            let Analysis { lines, depth, .. } = engine.search(&search, &Stop::default()).unwrap();
            assert!(depth >= 1 && lines.len() == search.lines.min(legal.len()));
            assert!(lines.is_sorted_by(|one, next| one.score >= next.score));
            for (index, line) in lines.iter().enumerate() {
                assert_eq!(play_line(&position, &line.moves).count(), line.moves.len());
                assert!(lines[..index].iter().all(|other| other.first() != line.first()));
                assert_ne!(line.score, Score::MatedIn(0));
                let over = matches!(line.score, Score::DRAW | Score::MateIn(1));
                assert!(line.moves.len() > 1 || depth < 3 || over || lines.len() > 1, "{line:?}");
            }
            position.play_unchecked(random.choice(legal).unwrap());
        }
    }
}
