//! The UCI client and the pool, against the real Stockfish.

use std::thread;

use hindsight_chess::{
    Game, Score, play_line,
    position::{from_moves, parse_fen},
    uci,
};
use hindsight_engine::{
    Analysis, EngineError, EngineSpec, Limit, OptionKind, Pool, Search, Stop, describe, find_stockfish,
};
use shakmaty::{Chess, Position};

fn stockfish(options: &[(&str, &str)]) -> EngineSpec {
    let command = find_stockfish().expect("these tests need Stockfish").to_string_lossy().into_owned();
    EngineSpec::Uci {
        command,
        options: options.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
    }
}

fn analyse(pool: &Pool, search: &Search) -> Analysis {
    pool.interactive(&stockfish(&[])).unwrap().search(search, &Stop::default()).unwrap()
}

#[test]
fn it_is_described_without_the_options_that_the_client_sets() {
    let info = describe(&stockfish(&[("hash", "8"), ("SyzygyPath", "")])).unwrap();
    assert!(info.name.starts_with("Stockfish"));
    let option = |name| info.options.iter().find(|option| option.name == name);
    assert_eq!(
        option("Threads").map(|threads| (threads.kind, threads.min)),
        Some((OptionKind::Number, Some(1)))
    );
    assert_eq!(option("MultiPV"), None);
}

#[test]
fn a_bad_option_is_named() {
    for (name, value) in [("Hash", "-1"), ("Brains", "2"), ("SyzygyPath", "x\nquit")] {
        let error = describe(&stockfish(&[(name, value)])).unwrap_err();
        assert!(matches!(&error, EngineError::BadOption { option, .. } if option == name), "{error}");
    }
}

#[test]
fn lines_are_legal_distinct_sorted_and_no_more_than_there_are() {
    let pool = Pool::default();
    let position = parse_fen("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1").unwrap();
    let search = Search { lines: 3, ..Search::of(&position, Limit::nodes(20_000)) };
    let lines = analyse(&pool, &search).lines;
    assert_eq!(lines.iter().map(|line| line.score).collect::<Vec<_>>()[..2], [Score::MateIn(2); 2]);
    assert!(lines[2].score < lines[1].score && lines[0].first() != lines[1].first());
    assert!(lines.iter().all(|line| play_line(&position, &line.moves).count() == line.moves.len()));

    let only = position.legal_moves()[0];
    let lines = analyse(&pool, &Search { only: vec![only], ..search }).lines;
    assert_eq!(lines.iter().map(|line| line.first()).collect::<Vec<_>>(), [Some(uci(only))]);

    assert_eq!(analyse(&pool, &Search::of(&from_moves("f3 e5 g4 Qh4#"), Limit::nodes(100))).lines, []);
}

#[test]
fn the_history_lets_it_see_a_repetition() {
    let history = Game::from_moves("e4 e5 Qh5 Nf6 a3 Nxh5 Nf3 Nf6 Ng1 Nh5 Nf3 Nf6 Ng1 Nh5").moves().collect();
    let search = Search { history, ..Search::of(&Chess::new(), Limit::nodes(5_000)) };
    let score = |search: &Search| analyse(&Pool::default(), search).lines[0].score;
    assert!(score(&Search::of(&search.position(), search.limit)) < Score::Cp(-300));
    assert!(matches!(score(&search), Score::Cp(-5..=5)));
}

#[test]
fn an_endless_search_is_stopped_and_leaves_the_engine_fit_for_the_next() {
    let pool = Pool::default();
    let (mut engine, stop) = (pool.interactive(&stockfish(&[])).unwrap(), Stop::default());
    let stopped =
        engine.search_with_progress(&Search::of(&Chess::new(), Limit::default()), &stop, &mut |analysis| {
            if analysis.depth >= 5 {
                stop.request();
            }
        });
    assert_eq!(stopped, Err(EngineError::Stopped));
    drop(engine);
    let mate = analyse(&pool, &Search::of(&from_moves("f3 e5 g4"), Limit::nodes(1_000)));
    assert_eq!(mate.lines[0].score, Score::MateIn(1));
}

#[test]
fn batch_results_depend_neither_on_the_threads_option_nor_on_interactive_searches() {
    for spec in [stockfish(&[("Threads", "2")]), EngineSpec::Builtin] {
        let pool = Pool::default();
        let batch = || {
            let mut engine = pool.batch(&spec).unwrap();
            engine.clear().unwrap();
            engine.search(&Search::of(&from_moves("e4 c5"), Limit::nodes(30_000)), &Stop::default()).unwrap()
        };
        let alone = batch();
        let interrupt = || {
            let mut engine = pool.interactive(&EngineSpec::Builtin).unwrap();
            for _ in 0..10 {
                engine.search(&Search::of(&Chess::new(), Limit::nodes(20_000)), &Stop::default()).unwrap();
            }
        };
        let in_company = thread::scope(|scope| {
            scope.spawn(interrupt);
            scope.spawn(interrupt);
            batch()
        });
        assert_eq!(alone, in_company);
    }
}
