use std::sync::Arc;

use hindsight_chess::{Colour, End, History, Score, position::parse_fen, san};
use hindsight_endgames::{Objection, Referee, Sources, TableOracle, table_hits};
use hindsight_engine::{EngineSpec, Limit, Pool, Search, Stop};
use hindsight_judge::{Judge, Urgency};
use hindsight_tablebase::{Tables, Worth, hangs};
use hindsight_training::play_out::{Authority, Ending, Fault, Goal, Ruling, Task};
use shakmaty::{Move, Position, san::SanPlus};

use crate::{stockfish, tables};

const TEMPO: &str = "8/8/3k4/8/3K4/8/3P4/8 w - - 0 1";
const ROOK_AND_BISHOP: &str = "8/8/8/3k4/8/3b4/8/R3K3 w - - 0 1";

struct Court {
    tables: Tables,
    service: Option<Tables>,
    engine: EngineSpec,
    pool: Pool,
    /// The square that the user always goes to if they can; else any move is as likely as any other.
    habit: &'static str,
}

fn legal(history: &History, played: &str) -> Move {
    played.parse::<SanPlus>().unwrap().san.to_move(history.position()).unwrap()
}

fn history(fen: &str, moves: &str) -> History {
    let start = History::new(parse_fen(fen).unwrap());
    moves.split_whitespace().fold(start, |history, played| history.after(legal(&history, played)))
}

impl Court {
    fn new(tables: Tables) -> Self {
        Self { tables, service: None, engine: stockfish(), pool: Pool::default(), habit: "" }
    }

    fn sit<T>(&self, work: impl FnOnce(&mut Referee<'_>) -> T) -> T {
        let habits = |history: &History| {
            let mut moves = history.position().legal_moves();
            if moves.iter().any(|played| played.to().to_string() == self.habit) {
                moves.retain(|played| played.to().to_string() == self.habit);
            }
            moves.iter().map(|&played| (played, 1.0 / moves.len() as f32)).collect()
        };
        work(&mut Referee::new(Sources {
            tables: &self.tables,
            service: &|position| self.service.as_ref().map(|service| service.probe(position)),
            judge: &Judge::new(&self.pool, &self.engine, Urgency::Now),
            habits: &habits,
        }))
    }

    fn rule(&self, history: &History, played: &str, is_strict: bool) -> Ruling {
        self.sit(|referee| referee.rule(history, legal(history, played), Goal::Win, is_strict)).unwrap()
    }

    fn reply(&self, history: &History) -> Move {
        self.sit(|referee| referee.reply(history)).unwrap().unwrap()
    }

    fn settle(&self, fen: &str, task: Task) -> Result<(Colour, Goal, bool), Objection> {
        let ending = Ending::new(&parse_fen(fen).unwrap(), "", "", task);
        let terms = self.sit(|referee| referee.settle(&ending)).unwrap()?;
        Ok((terms.side, terms.goal, terms.opening.is_some()))
    }
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn each_fault_has_its_reason() {
    let court = Court::new(tables());
    for (fen, before, played, fault) in [
        (TEMPO, "", "Kd3", Fault::Draws),
        ("k7/8/8/1Q6/8/8/8/6K1 w - - 0 1", "", "Qb6", Fault::Ends(End::Stalemate)),
        ("8/1P6/8/8/8/8/k7/4K3 w - - 0 1", "", "b8=N", Fault::Ends(End::InsufficientMaterial)),
        ("8/8/2K5/4p3/4P3/6k1/8/8 w - - 0 1", "", "Kd5", Fault::Loses),
        ("4k3/8/3K4/8/8/8/8/7R w - - 96 90", "", "Kc5", Fault::TooLate),
        ("k7/8/2K5/8/8/8/8/7R w - - 0 1", "Rh2 Ka7 Rh1 Ka8 Rh2 Ka7", "Rh1", Fault::Ends(End::Repetition)),
    ] {
        let ruling = court.rule(&history(fen, before), played, false);
        assert_eq!((ruling.fault, ruling.judge), (Some(fault), Authority::Tables), "{played}");
    }
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn a_slower_win_passes_with_a_note_unless_judging_is_strict() {
    let court = Court::new(tables());
    let mate_in_two = history("4k3/8/3K4/8/8/8/8/7R w - - 0 1", "");
    let practical = court.rule(&mate_in_two, "Rh7", false);
    let detour = practical.detour.unwrap();
    assert_eq!((practical.fault, detour.quickest.to_string()), (None, "h1f1".to_owned()));
    let slow = Fault::Slow { from: 3, to: 2 + detour.plies, possible: 2 };
    assert_eq!(court.rule(&mate_in_two, "Rh7", true).fault, Some(slow));
    assert_eq!(court.rule(&mate_in_two, "Rf1", true).reply.unwrap().to_string(), "e8d8");
    // A pawn move would zero at once, and mate passes all the same.
    assert_eq!(court.rule(&history("k7/8/1K6/8/8/8/7P/2R5 w - - 0 1", ""), "Rc8#", true).fault, None);
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn the_service_comes_after_the_tables_and_the_engine_last() {
    let mut court = Court::new(Tables::default());
    for engine in [stockfish(), EngineSpec::Builtin] {
        court.engine = engine;
        let wrong = court.rule(&history(TEMPO, ""), "Kd3", false);
        assert!(matches!(wrong.fault, Some(Fault::Drops { loses: false, .. })), "{wrong:?}");
        let right = court.rule(&history(TEMPO, ""), "Kc4", true);
        assert_eq!((right.judge, right.fault, right.reply.is_some()), (Authority::Engine, None, true));
    }
    let service = tables();
    court.service = Some(service);
    let wrong = court.rule(&history(TEMPO, ""), "Kd3", false);
    assert_eq!((wrong.judge, wrong.fault), (Authority::Service, Some(Fault::Draws)));
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn goals_come_from_the_tables_whatever_the_file_says() {
    let court = Court::new(tables());
    let white_wins = Task::Study { side: Some(Colour::White), goal: Some(Goal::Win) };
    let unsaid = Task::Study { side: None, goal: None };
    for (fen, task, terms) in [
        ("7k/8/8/7P/8/8/4B3/6K1 w - - 0 1", white_wins, Ok((Colour::Black, Goal::Draw, true))),
        ("8/8/3k4/8/3K4/3P4/8/8 w - - 0 1", white_wins, Ok((Colour::Black, Goal::Draw, true))),
        ("8/8/3k4/8/3K4/3P4/8/8 b - - 0 1", white_wins, Ok((Colour::White, Goal::Win, true))),
        ("7K/8/k1P5/7p/8/8/8/8 w - - 0 1", unsaid, Ok((Colour::White, Goal::Draw, false))),
        (TEMPO, Task::Spoiled("d4d3".parse().unwrap()), Ok((Colour::White, Goal::Win, false))),
        (TEMPO, Task::Spoiled("d4c4".parse().unwrap()), Err(Objection::PlayedWasFine)),
        (
            "8/8/3k4/8/3K4/3P4/8/8 b - - 0 1",
            Task::Spoiled("d6d7".parse().unwrap()),
            Err(Objection::AlreadyLost),
        ),
    ] {
        assert_eq!(court.settle(fen, task), terms, "{fen}");
    }
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn in_a_draw_the_opponent_keeps_its_rook_and_presses() {
    for (tables, moves) in [(tables(), 20), (Tables::default(), 2)] {
        let court = Court::new(tables);
        let mut history = history(ROOK_AND_BISHOP, "");
        for _ in 0..moves {
            let pressing = court.reply(&history);
            assert!(!hangs(history.position(), pressing), "{}", san(history.position(), pressing));
            history.play(pressing);
            let best = court.sit(|referee| referee.advise(&history, false)).unwrap().unwrap().best;
            history = history.followed_by(&[best]);
            assert_eq!((history.end(), history.position().board().occupied().count()), (None, 4));
        }
    }
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn the_trap_is_set_for_what_the_user_tends_to_play() {
    let mut court = Court::new(tables());
    // Each of these squares holds against some tries, and loses against others.
    let opposed = history("8/8/4k3/8/4K3/4P3/8/8 w - - 0 1", "");
    for (habit, answer) in [("d6", "Kd6"), ("f6", "Kf6")] {
        court.habit = habit;
        let trap = opposed.after(court.reply(&opposed));
        assert_eq!(court.tables.glance(trap.position()), Ok(Worth::Draw));
        assert_eq!(court.tables.glance(trap.after(legal(&trap, answer)).position()), Ok(Worth::Win));
    }
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn the_opponent_pushes_its_pawn_rather_than_repeat() {
    let court = Court::new(tables());
    let start = history("8/4k3/8/8/4K3/4P3/8/8 b - - 0 1", "");
    let line = court.sit(|referee| referee.best_play(&start)).unwrap();
    let held = start.followed_by(&line);
    assert_eq!(held.position().board().pawns().count(), 1, "{line:?}");
    assert!(
        held.end() != Some(End::Repetition)
            && held.moves().iter().any(|played| played.is_zeroing() && !played.is_capture()),
        "{line:?}"
    );
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn two_rooks_mate_without_giving_one_away_though_that_has_the_best_dtz() {
    let court = Court::new(tables());
    let start = history("8/8/8/4k3/8/8/8/R3K2R w - - 0 1", "");
    let mated = start.clone().followed_by(&court.sit(|referee| referee.best_play(&start)).unwrap());
    assert_eq!((mated.end(), mated.position().board().rooks().count()), (Some(End::Mate), 2));
    assert_eq!(court.rule(&history("8/8/8/3k4/R7/8/8/4K2R w - - 2 2", ""), "Rh5+", false).detour, None);
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn when_lost_the_opponent_holds_out_longest() {
    let court = Court::new(tables());
    let mut history = history("8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "");
    let dtz = court.tables.probe(history.position()).best().unwrap().dtz();
    while history.end().is_none() {
        history.play(court.reply(&history));
    }
    assert_eq!((history.end(), history.moves().len()), (Some(End::Mate), dtz as usize));
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn judging_engines_answer_from_the_tables_and_stockfish_is_given_them() {
    let tables = Arc::new(tables());
    let pool = Pool::default();
    pool.set_oracle(Some(Arc::new(TableOracle(tables.clone()))));
    let search = Search { lines: 4, ..Search::of(history(TEMPO, "").position(), Limit::nodes(1)) };
    let known = pool.batch(&EngineSpec::Builtin).unwrap().search(&search, &Stop::default()).unwrap();
    let wins = Vec::from_iter(known.lines.iter().map(|line| line.score > Score::Cp(5000)));
    assert_eq!((wins, known.lines[3].score, known.nodes), (vec![true, true, true, false], Score::DRAW, 0));
    assert!(
        pool.interactive(&EngineSpec::Builtin).unwrap().search(&search, &Stop::default()).unwrap().nodes > 0
    );
    assert!(table_hits(&stockfish(), tables).unwrap().1 > 0);
}
