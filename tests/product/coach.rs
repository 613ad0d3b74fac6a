//! The coach, over HTTP.

use serde_json::{Value, json};

use crate::support::*;

fn skip(server: &Server, drill: &Value) -> Value {
    server.post(&format!("/drills/{}/skip", drill["id"]), json!({"revision": drill["revision"]}))
}

#[test]
fn a_mistake_made_with_seconds_on_the_clock_is_taught_last() {
    let scramble = FREE_QUEEN.replace("Nf3", "Nf3 {[%clk 0:00:04]}");
    let hindsight = Hindsight::with_games(&my_games(&[&scramble, MISSED_MATE]));
    hindsight.mine(&["--player", "me"]);
    let cards = hindsight.lines(&["export", "cards", "--format", "jsonl"]);
    assert_eq!([&cards[0]["played"], &cards[1]["played"]], ["h5f3", "a2a3"]);
}

#[test]
fn more_players_find_a_move_at_a_higher_level_which_the_first_opponent_takes_too() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN]));
    hindsight.mine(&["--player", "me"]);
    let server = hindsight.serve();
    let at = |level: u16| {
        server.set(json!({"human": {"level": level}}));
        let rates = server.get("/cards/1")["find_rates"].take();
        (rates["at_level"].as_f64().unwrap(), server.get("/play")["choices"]["rating"].take())
    };
    let (weak, strong) = (at(600), at(1900));
    assert!(0.0 < weak.0 && weak.0 < strong.0 && strong.0 <= 1.0, "{weak:?} {strong:?}");
    assert_eq!([weak.1, strong.1], [800, 1900]);
}

#[test]
fn a_thrown_away_win_is_played_out_against_an_opponent() {
    let moves =
        "1. e4 e5 2. Nf3 Qg5 3. Nxg5 h6 4. Nf3 d6 5. Nc3 Nf6 6. Ng1 Bg4 7. Qxg4 Nxg4 8. Nf3 Nc6 9. Ng5 hxg5";
    let hindsight = Hindsight::with_games(&my_games(&[moves]).replace(" *", " 0-1"));
    let server = hindsight.serve();
    server.set(json!({"me": ["me"], "engine": {"kind": "builtin"}}));
    hindsight.mine(&["--player", "me", "--preset", "quick"]);
    let decks = server.get("/decks");
    assert_eq!(decks[1]["name"], "My thrown-away wins", "{decks}");

    let drill = server.drill(json!({"filter": {"deck": decks[1]["id"]}}));
    assert_eq!(drill["turn"]["scene"]["label"], "Move 7 against rival 0");
    let scene = &server.answer(&drill, "d1g4")["turn"]["scene"];
    assert_eq!((scene["moves"].as_array().unwrap().len(), &scene["asking"]), (2, &json!(true)));
}

#[test]
fn a_quiet_position_comes_among_new_cards_and_leaves_no_trace() {
    let hindsight = Hindsight::with_games(&many_games(1));
    hindsight.mine(&["--all-players", "--preset", "quick"]);
    let mistakes = hindsight.lines(&["export", "mistakes", "--format", "jsonl"]);
    let server = hindsight.serve();
    let mut drill = server.drill(json!({}));
    until("a position without a mistake is dealt", || {
        drill = if drill["turn"].is_null() { server.drill(json!({})) } else { skip(&server, &drill) };
        let ply = drill["turn"]["scene"]["moves"].as_array()?.len() + 1;
        mistakes.iter().all(|mistake| mistake["ply"] != ply).then_some(())
    });
    let revealed = server.act(&drill, "reveal");
    assert_eq!(revealed["turn"]["scene"]["notes"][0]["text"], "That was fine.");
    assert_eq!(server.act(&revealed, "next")["tally"], drill["tally"]);
    assert_eq!(server.get("/cards?status=learning")["total"], 0);
}

#[test]
fn the_schedule_is_fitted_once_there_are_enough_reviews() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN]));
    hindsight.mine(&["--player", "me"]);
    // A player who forgets two cards in five overnight.
    let history = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
        INSERT INTO cards (id, kind, position, colour, created_at) SELECT i, 'play_line', i, 'white', 0 FROM n;
        INSERT INTO attempts (card, at, day, outcome)
        SELECT cards.id, value, value, iif(value > 0 AND (cards.id / 5 + value) % 5 < 2, 'wrong', 'right')
        FROM cards, json_each('[0, 1, 2]') WHERE cards.id > 1";
    rusqlite::Connection::open(hindsight.path("data/library.sqlite"))
        .unwrap()
        .execute_batch(history)
        .unwrap();

    let server = hindsight.serve();
    until("it is fitted", || (server.get("/schedule")["is_fitted"] == true).then_some(()));
    let answered = server.answer(&server.drill(json!({})), "f3g5");
    assert_eq!(answered["turn"]["source"]["card"]["due_in_days"], 1, "the usual schedule says 2");
}
