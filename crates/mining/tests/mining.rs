//! Mining whole games, with both engines.

use std::{sync::Arc, thread};

use hindsight_chess::{Game, Ply, Score, Step, WhiteScore, book::Book, position::parse_fen, uci};
use hindsight_engine::{EngineError, EngineSpec, Pool, Stop, find_stockfish};
use hindsight_mining::{Criteria, Effort, Mined, Miner, Pace, Rule};
use shakmaty::{ByColor, Position, uci::UciMove};

const BOTH: ByColor<bool> = ByColor { white: true, black: true };
const NONE: [u32; 0] = [];
const SCHOLARS_MATE: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#";
const ELEPHANT_TRAP: &str =
    "d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5 Nxd5 Nxd5 Bxd8 Bb4+ Qd2 Bxd2+ Kxd2 Kxd8 e4 Nc3 bxc3";

fn engines() -> [EngineSpec; 2] {
    [
        EngineSpec::Builtin,
        EngineSpec::uci(find_stockfish().expect("these tests need Stockfish").to_string_lossy()),
    ]
}

fn mine(spec: &EngineSpec, game: &Game, sides: ByColor<bool>, criteria: &Criteria) -> Mined {
    Miner::new(&Pool::default(), spec, None).unwrap().mine(game, sides, criteria, &Stop::default()).unwrap()
}

fn plies(mined: &Mined) -> Vec<u32> {
    mined.mistakes.iter().map(|mistake| mistake.ply).collect()
}

fn game_from(fen: &str, moves: &str) -> Game {
    let start = parse_fen(fen).unwrap();
    let steps = moves.split(' ').scan(start.clone(), |position, text| {
        let played = text.parse::<UciMove>().unwrap().to_move(position).unwrap();
        position.play_unchecked(played);
        Some(Step::new(Ply::Move(played)))
    });
    Game { main_line: steps.collect(), start, ..Game::default() }
}

#[test]
fn a_blunder_is_found_with_any_effort_and_every_position_is_scored() {
    for spec in engines() {
        for effort in [Effort::Quick, Effort::Balanced, Effort::Nodes(5_000)] {
            let criteria = Criteria { effort, ..Criteria::default() };
            let mined = mine(
                &spec,
                &Game::from_moves(SCHOLARS_MATE),
                ByColor { white: false, black: true },
                &criteria,
            );
            assert_eq!(plies(&mined), [6], "{spec} at {effort:?}");
            let mistake = &mined.mistakes[0];
            assert_eq!(uci(mistake.played).to_string(), "g8f6");
            assert!(
                mistake.loss > 0.4
                    && mistake.best != mistake.played
                    && mistake.position.is_legal(mistake.best)
            );
            assert!(criteria.admits(3, mistake.loss, mistake.in_book));
            assert_eq!(mined.scores.iter().flatten().count(), 8);
            assert_eq!(mined.scores[6], Some(WhiteScore(Score::MateIn(1))));
        }
    }
}

#[test]
fn a_slower_mate_a_smaller_win_and_a_lost_cause_are_no_mistakes() {
    for spec in engines() {
        for (fen, moves) in [
            ("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", "a2a3 h8g7"),
            ("4k3/pp6/8/8/8/2NB4/PPP2PPP/R2Q1RK1 w - - 0 1", "d3a6 b7a6"),
            ("3qk3/pppr1r2/8/8/8/8/PP6/1K5R w - - 0 1", "h1d1 d7d1"),
        ] {
            assert_eq!(
                plies(&mine(&spec, &game_from(fen, moves), BOTH, &Criteria::default())),
                NONE,
                "{spec} on {fen}"
            );
        }
    }
}

#[test]
fn a_game_is_mined_alike_whatever_came_before_and_on_any_thread() {
    let games = ["d4 d5 c4 e6 Nc3 Qh4", ELEPHANT_TRAP].map(Game::from_moves);
    for spec in engines() {
        let pool = Pool::default();
        let mine_all = |games: &[Game]| {
            let mut miner = Miner::new(&pool, &spec, None).unwrap();
            games
                .iter()
                .map(|game| miner.mine(game, BOTH, &Criteria::default(), &Stop::default()).unwrap())
                .collect::<Vec<_>>()
        };
        let side_by_side = thread::scope(|scope| {
            let threads: Vec<_> = games.chunks(1).map(|game| scope.spawn(|| mine_all(game))).collect();
            threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect::<Vec<_>>()
        });
        assert_eq!(mine_all(&games), side_by_side);
        assert!(plies(&side_by_side[1]).contains(&20));
    }
}

#[test]
fn the_opening_rule_spares_named_positions_and_book_moves_and_stops_at_its_last_move() {
    let openings = |last_move| Criteria {
        rules: vec![Rule { last_move: Some(last_move), ..Rule::OPENINGS }],
        effort: Effort::Quick,
    };
    let fools_mate = Game::from_moves("f3 e5 g4 Qh4#");
    let mined = mine(&EngineSpec::Builtin, &fools_mate, BOTH, &Criteria::default());
    assert!(mined.mistakes.iter().any(|mistake| mistake.ply == 3 && !mistake.in_book));
    assert!(plies(&mine(&EngineSpec::Builtin, &fools_mate, BOTH, &openings(2))).contains(&3));
    assert_eq!(plies(&mine(&EngineSpec::Builtin, &fools_mate, BOTH, &openings(1))), NONE);

    let irish_gambit = Game::from_moves("e4 e5 Nf3 Nc6 Nxe5 Nxe5");
    let mined = mine(&EngineSpec::Builtin, &irish_gambit, BOTH, &Criteria::default());
    assert!(mined.mistakes.iter().any(|mistake| mistake.ply == 5 && mistake.in_book));
    assert_eq!(plies(&mine(&EngineSpec::Builtin, &irish_gambit, BOTH, &openings(10))), NONE);

    let file = tempfile::NamedTempFile::new().unwrap();
    let (key, g2g4) =
        (hindsight_chess::PositionKey::of(&fools_mate.positions().nth(2).unwrap()).0, 14 << 6 | 30);
    std::fs::write(&file, (u128::from(key) << 64 | g2g4 << 48 | 1 << 32).to_be_bytes()).unwrap();
    let book = Arc::new(Book::open(file.path()).unwrap());
    let mut miner = Miner::new(&Pool::default(), &EngineSpec::Builtin, Some(book)).unwrap();
    assert_eq!(plies(&miner.mine(&fools_mate, BOTH, &openings(10), &Stop::default()).unwrap()), NONE);
}

#[test]
fn a_games_own_evaluations_are_believed_and_only_the_better_move_is_searched_for() {
    let text =
        "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Nf3 {[%eval 0.2]} a5 {[%eval 2.5]} 3. Nxe5 {[%eval 2.4]} *";
    let game = hindsight_chess::pgn::parse(text).unwrap();
    let mined =
        mine(&EngineSpec::Builtin, &game, ByColor { white: false, black: true }, &Criteria::default());
    assert_eq!(plies(&mined), [4]);
    assert!((mined.mistakes[0].loss - Score::Cp(-20).loss(Score::Cp(-250))).abs() < 1e-6);
    assert_eq!(mined.scores[4], Some(WhiteScore(Score::Cp(250))));
}

#[test]
fn nothing_from_a_null_move_on_reaches_an_engine() {
    let mut game = Game::from_moves("e4 e5");
    game.main_line.extend([Step::new(Ply::Pass), Step::new(Ply::Pass)]);
    let scored = |game| {
        mine(&EngineSpec::Builtin, game, BOTH, &Criteria::default())
            .scores
            .iter()
            .map(Option::is_some)
            .collect::<Vec<_>>()
    };
    assert_eq!(scored(&game), [true, true, true, false, false]);
    assert_eq!(scored(&Game::default()), [true]);
}

#[test]
fn mining_can_be_stopped() {
    let (mut miner, stop) =
        (Miner::new(&Pool::default(), &EngineSpec::Builtin, None).unwrap(), Stop::default());
    stop.request();
    assert_eq!(
        miner.mine(&Game::from_moves("e4"), BOTH, &Criteria::default(), &stop),
        Err(EngineError::Stopped)
    );
}

#[test]
fn more_effort_is_expected_to_take_longer() {
    for spec in engines() {
        let pace = Pace::measure(&Pool::default(), &spec).unwrap();
        let seconds =
            [Effort::Quick, Effort::Balanced, Effort::Thorough].map(|effort| pace.seconds_a_game(effort));
        assert!(seconds[0] > 0.0 && seconds[0] < seconds[1] && seconds[1] < seconds[2], "{seconds:?}");
    }
}
