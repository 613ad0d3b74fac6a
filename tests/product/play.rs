//! Playing through the routes and in the terminal, reviews, diagrams and `uci --human`.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

fn act(server: &Server, game: &Value, action: Value) -> Value {
    server.post(
        &format!("/play/games/{}/act", game["id"]),
        json!({"revision": game["revision"], "action": action}),
    )
}

fn reply(server: &Server, game: &Value) -> Value {
    server.post(&format!("/play/games/{}/reply", game["id"]), json!({"revision": game["revision"]}))
}

fn with_builtin(hindsight: &Hindsight) -> Server {
    let server = hindsight.serve();
    server.set(json!({"engine": {"kind": "builtin"}}));
    server
}

#[test]
fn a_game_survives_a_crash_refuses_stale_moves_and_carries_its_rating() {
    let hindsight = Hindsight::new();
    let server = hindsight.serve();
    let start =
        server.post("/play/games", json!({"choices": {"rating": 1500, "adaptive": true, "instant": true}}));
    let game = reply(&server, &act(&server, &start, json!({"move": "e2e4"})));
    drop(server);

    let server = hindsight.serve();
    assert_eq!(server.get("/play/games/1"), game);
    for (revision, played, status) in [(0, "d2d4", 409), (2, "e2e4", 400), (2, "nonsense", 422)] {
        let input = json!({"revision": revision, "action": {"move": played}});
        assert_eq!(server.send("POST", "/play/games/1/act", input.to_string()).0, status, "{played}");
    }
    let lost = act(&server, &game, json!("resign"));
    assert_eq!(server.get("/play")["choices"]["rating"], 1440);
    assert!(
        hindsight
            .text(&["export", "games", "--collection", "Played here"])
            .contains("Black won by resignation")
    );

    let copy = act(&server, &lost, json!("take_back"));
    assert_eq!((&copy["id"], &copy["result"], &copy["moves"]), (&json!(2), &Value::Null, &game["moves"]));
    assert_eq!(server.get("/play/history")["losses"], 1);
    hindsight.assert_intact();
}

#[test]
fn a_game_that_cannot_be_played_is_refused_with_its_reason() {
    let hindsight = Hindsight::new();
    let server = hindsight.serve();
    for (request, reason) in [
        (json!({"choices": {"rating": 3000}}), "from 800 to 2400"),
        (json!({"choices": {"clock": {"base": 0, "increment": 0}}}), "seconds must be"),
        (json!({"fen": "8/8/8/8/8/8/8/8 w - - 0 1"}), "the board is empty"),
        (json!({"fen": "7k/8/6Q1/8/8/8/8/K7 b - - 0 1"}), "stalemate"),
    ] {
        let (status, problem) = server.send("POST", "/play/games", request.to_string());
        assert!(status == 400 && problem["error"].as_str().unwrap().contains(reason), "{request}: {problem}");
    }
}

/// The stand-in scores one move and plays another, as Stockfish does when it is limited.
#[cfg(unix)]
#[test]
fn an_engine_is_limited_alike_under_any_clock_plays_its_own_choice_and_analyses_unlimited() {
    let hindsight = Hindsight::new();
    let log = hindsight.path("log");
    let script = r#"while read -r line; do echo "$line" >> "$1"; case "$line" in
        uci) echo "option name UCI_LimitStrength type check default false"
             echo "option name UCI_Elo type spin default 1400 min 1400 max 2000"; echo uciok;;
        isready) echo readyok;;
        go*) echo "info depth 9 score cp 0 pv a2a4"; echo "bestmove a2a3";;
    esac; done"#;
    let command = format!("sh '{}' '{}'", hindsight.file("engine.sh", script), log.display());
    let server = hindsight.serve();
    server.set(json!({"engine": {"kind": "uci", "command": command}}));
    assert_eq!(server.get("/play/engines")[0]["range"], json!({"lowest": 1400, "highest": 2000}));

    let fen = "4k3/7p/8/8/8/8/P7/4K3 w - - 0 1";
    for base in [900, 60] {
        let choices = json!({"opponent": "engine", "elo": 1400, "colour": "black", "clock": {"base": base, "increment": 0}});
        let game = server.post("/play/games", json!({"choices": choices, "fen": fen}));
        assert_eq!(reply(&server, &game)["moves"], json!(["a2a3"]));
    }
    let heard = fs::read_to_string(&log).unwrap();
    let searches = Vec::from_iter(heard.lines().filter(|line| line.starts_with("go")));
    assert!(
        heard.contains("UCI_Elo value 1400") && searches.len() == 2 && searches[0] == searches[1],
        "{heard}"
    );

    fs::remove_file(&log).unwrap();
    server.post("/panels/engine", json!({"place": {"start": fen}, "lines": 1, "seconds": 1}));
    let heard = fs::read_to_string(&log).unwrap();
    assert!(heard.lines().any(|line| line == "uci") && !heard.contains("UCI_Elo"), "{heard}");
}

#[test]
fn a_review_makes_cards_of_my_mistakes_once_and_of_nobody_elses() {
    let hindsight = Hindsight::with_games(&my_games(&[FREE_QUEEN]));
    let server = with_builtin(&hindsight);
    server.set(json!({"me": ["somebody else"]}));
    let review = server.post("/games/1/review", json!({}));
    assert_eq!((&review["cards"], &review["turning_points"]), (&json!([]), &json!([4, 5])));

    server.set(json!({"me": ["me"]}));
    let review = server.post("/games/1/review", json!({}));
    assert_eq!((&review["cards"], &review["turning_points"]), (&json!([1]), &json!([5])));
    assert_eq!(review["moves"][4]["best"]["san"], "Nxg5");
    assert_eq!(hindsight.lines(&["export", "cards", "--format", "jsonl"])[0]["accepted"], json!(["f3g5"]));

    server.delete("/decks/1");
    assert_eq!(server.post("/games/1/review", json!({}))["cards"], json!([]));
    assert_eq!(server.send("POST", "/games/9/review", "{}".into()).0, 404);
}

#[test]
fn the_terminal_saves_every_move_and_resumes_from_its_file() {
    let hindsight = Hindsight::new();
    drop(with_builtin(&hindsight));
    let file = hindsight.path("game.pgn").display().to_string();
    let said = hindsight
        .typed(&["play", &file, "--opponent", "friend"], "nf3\ne7-e5\nd3\na6\nnd2\nKe9\nNbd2\nundo\nq\n");
    assert!(said.contains("Which one: Nbd2, Nfd2?") && said.contains("Ke9 is not a legal move"), "{said}");
    assert!(said.contains(" 1  R  N  B  Q  K  B  .  R"), "{said}");
    assert!(fs::read_to_string(&file).unwrap().contains("1. Nf3 e5 2. d3 a6 *"));

    let said = hindsight.typed(&["play", &file], "ng1\ne4\nf3\nh6\ng4\nqh4\nundo\n");
    assert!(said.starts_with("Resuming White against Black") && said.contains("5… "), "{said}");

    let said =
        hindsight.typed(&["play", &file, "--new", "--rating", "easy", "--colour", "black"], "resign\n");
    assert!(
        said.contains("Hindsight (Easy 800) against Me") && said.contains("White won by resignation"),
        "{said}"
    );
    assert!(said.contains("Accuracy: White"), "{said}");
}

#[test]
fn the_terminal_never_overwrites_a_file_that_is_not_its_own() {
    let hindsight = Hindsight::new();
    let text = "[Event \"Club\"]\r\n\r\n1. e4 { mine } e5 *\r\n";
    let (theirs, copy) =
        (hindsight.file("theirs.pgn", text), hindsight.path("copy.pgn").display().to_string());
    for arguments in [&["play", &theirs][..], &["play", &theirs, "--new"], &["play", "--save", &theirs]] {
        let (code, said) = hindsight.failure(arguments);
        assert!(code == 1 && said.contains("would overwrite"), "{said}");
    }
    hindsight.typed(&["play", &theirs, "--save", &copy], "Nf3\n");
    assert_eq!(fs::read_to_string(&theirs).unwrap(), text);
    assert!(fs::read_to_string(&copy).unwrap().contains("1. e4 e5 2. Nf3 "));
}

#[test]
fn a_diagram_is_svg_or_png_in_either_theme() {
    let hindsight = Hindsight::new();
    let kings = hindsight.text(&["diagram", "7k/8/8/8/8/8/8/K7 w - - 0 1", "--theme", "dark"]);
    assert!(
        kings.contains("href='#wk' x='20' y='335'")
            && kings.contains("#141718")
            && !kings.contains("href='#wq'")
    );
    let game = |seed| hindsight.text(&["diagram", "--plies", "16", "--seed", seed]);
    assert!(game("1") == game("1") && game("1") != game("2"));

    let picture = hindsight.path("board.png");
    hindsight.text(&["diagram", "--out", picture.to_str().unwrap()]);
    assert!(fs::read(picture).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(hindsight.failure(&["diagram", "--out", "board.gif"]).0, 1);
    assert_eq!(hindsight.failure(&["diagram", "no position"]).0, 1);
}

#[test]
fn the_human_like_opponent_speaks_uci() {
    let hindsight = Hindsight::new();
    let input = "uci\nposition startpos moves f2f3 e7e5 g2g4\ngo wtime 1000 btime 1000\n";
    let said = hindsight.typed(&["uci", "--human", "1900"], input);
    assert!(said.contains("human 1900\n") && said.ends_with("bestmove d8h4\n"), "{said}");
    assert_eq!(hindsight.failure(&["uci", "--human", "100"]).0, 2);
}
