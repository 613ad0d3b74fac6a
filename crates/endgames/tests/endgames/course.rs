use std::collections::HashSet;

use hindsight_chess::{PositionKey, Score};
use hindsight_endgames::course::{Lesson, lessons};
use hindsight_engine::{Limit, Pool, Search, Stop};
use hindsight_tablebase::Worth;
use hindsight_training::play_out::Goal;
use shakmaty::Position;

use crate::{stockfish, tables};

fn is_small(lesson: &&Lesson) -> bool {
    lesson.position.board().occupied().count() <= 4
}

#[test]
fn every_ending_has_a_title_and_a_position_of_its_own_and_an_idea() {
    let titles = HashSet::<_>::from_iter(lessons().map(|lesson| lesson.title));
    let positions = HashSet::<_>::from_iter(lessons().map(|lesson| PositionKey::of(&lesson.position)));
    assert!(titles.len() >= 60);
    assert_eq!((titles.len(), positions.len()), (lessons().count(), lessons().count()));
    assert!(lessons().all(|lesson| lesson.idea.len() > 60 && lesson.idea.ends_with('.')));
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn the_tables_confirm_each_goal_of_up_to_four_pieces() {
    let tables = tables();
    for lesson in lessons().filter(is_small) {
        let probe = tables.probe(&lesson.position);
        let worth = if lesson.goal == Goal::Win { Worth::Win } else { Worth::Draw };
        assert_eq!(probe.best().map(|best| best.worth), Some(worth), "{}", lesson.title);
    }
}

#[test]
fn stockfish_confirms_each_goal_of_more_pieces() {
    let mut engine = Pool::default().batch(&stockfish()).unwrap();
    for lesson in lessons().filter(|lesson| !is_small(lesson)) {
        engine.clear().unwrap();
        let search = Search::of(&lesson.position, Limit::nodes(150_000));
        let score = engine.search(&search, &Stop::default()).unwrap().lines[0].score;
        let fits = match lesson.goal {
            Goal::Win => score > Score::Cp(250),
            Goal::Draw => (Score::Cp(-50)..Score::Cp(50)).contains(&score),
        };
        assert!(fits, "{}: {score:?}", lesson.title);
    }
}
