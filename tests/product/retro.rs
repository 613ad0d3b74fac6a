//! How did we get here? Through the commands and the routes.

use serde_json::{Value, json};

use crate::support::Hindsight;

const ITALIAN: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3";
const SHUT_IN_BISHOP: &str = "4k3/8/8/8/8/8/1P6/B3K3 w - - 0 1";

#[test]
fn unmoves_come_with_their_chances_and_those_that_lead_nowhere_come_last() {
    let unmoves = Hindsight::new().json(&["retro", "unmoves", ITALIAN]);
    let unmoves = unmoves.as_array().unwrap();
    let of = |played: &str| unmoves.iter().find(|unmove| unmove["move"] == played).unwrap();
    assert_eq!(of("f1c4")["fen"], "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 1");
    assert_eq!((&of("f1c4")["san"], &of("f1c4")["ruled_out"]), (&json!("Bc4"), &Value::Null));
    let total: f64 = unmoves.iter().map(|unmove| unmove["chance"].as_f64().unwrap()).sum();
    assert!((total - 1.0).abs() < 1e-4);

    // Had the pawn come from g2, the bishop could not have reached h1.
    let unmoves = Hindsight::new().json(&["retro", "unmoves", "4k3/8/8/8/8/6P1/8/4K2B b - -"]);
    let last = unmoves.as_array().unwrap().last().unwrap();
    assert_eq!((&last["move"], &last["chance"]), (&json!("g2g3"), &json!(0.0)));
    assert!(last["ruled_out"].as_str().unwrap().contains("bishop on h1"));
}

#[test]
fn a_game_is_found_and_labelled_as_reconstructed() {
    let hindsight = Hindsight::new();
    let pgn =
        hindsight.text(&["retro", "game", &format!("  {ITALIAN}\n"), "--seconds", "1", "--threads", "1"]);
    assert!(pgn.starts_with("[Event \"Reconstructed game\"]"), "{pgn}");
    hindsight.json(&["import", &hindsight.file("found.pgn", &pgn)]);
    assert_eq!(hindsight.json(&["explore", ITALIAN])["games"], 1);
}

#[test]
fn a_board_that_is_no_position_gets_a_verdict_and_text_that_is_no_board_an_error() {
    let hindsight = Hindsight::new();
    for (fen, words) in [
        (SHUT_IN_BISHOP, "bishop on a1"),
        ("8/8/8/8/8/8/8/8 w - - 0 1", "no king"),
        ("4k3/8/8/8/8/8/8/4K3 w KQkq - 0 1", "Castling"),
        ("4k3/8/3N1N2/8/8/8/8/4K3 b - - 0 1", "check"),
    ] {
        let reply = hindsight.json(&["retro", "game", fen]);
        assert_eq!(reply["verdict"], "impossible");
        assert!(reply["reason"].as_str().unwrap().contains(words), "{reply}");
        assert!(hindsight.text(&["retro", "unmoves", fen]).contains(words));
    }
    for (arguments, words) in [
        (&["retro", "game", "4k3/8/8"][..], "not a FEN"),
        (&["retro", "unmoves", ""], "not a FEN"),
        (&["retro", "game", ITALIAN, "--seconds", "NaN"], "seconds"),
        (&["retro", "game", ITALIAN, "--threads", "0"], "threads"),
    ] {
        let (code, error) = hindsight.failure(arguments);
        assert!(code == 1 && error.contains(words), "{error}");
    }
    let request = json!({"fen": ITALIAN, "moves": ["f8c5", "e1e3"]}).to_string();
    let (status, reply) = hindsight.serve().send("POST", "/retro/game", request);
    assert_eq!((status, &reply["error"]), (400, &json!("Move 2, e1e3, is not legal.")));
}

#[test]
fn a_card_from_a_set_up_position_can_get_a_lead_in_and_lose_it() {
    let hindsight = Hindsight::new();
    let server = hindsight.serve();
    let card = |start: &str, played: &str| {
        let line = json!({"start": start, "lead_in": [], "moves": [played]});
        format!("/cards/{}", server.post("/cards", json!({"line": line, "deck": start}))["card"])
    };
    let italian = card(ITALIAN, "f8c5");
    assert_eq!(server.get(&italian)["lead_in"], "missing");
    server.post(&format!("{italian}/lead-in"), Value::Null);
    let drill = server.drill(json!({"filter": {}}));
    let scene = &drill["turn"]["scene"];
    assert!(scene["question_at"].as_u64().unwrap() >= 5);
    assert_eq!(scene["notes"][0]["title"], "How it might have arisen");
    assert_eq!(server.answer(&drill, "f8c5")["turn"]["scene"]["message"]["tone"], "good");
    server.call("DELETE", &format!("{italian}/lead-in"), Value::Null);
    assert_eq!(server.get(&italian)["study"]["position"]["question_at"], 0);

    let (status, reply) =
        server.send("POST", &format!("{}/lead-in", card(SHUT_IN_BISHOP, "b2b3")), String::new());
    assert!(status == 400 && reply["error"].as_str().unwrap().contains("bishop on a1"), "{reply}");
}

#[test]
fn taking_a_move_back_restores_the_rights_that_it_spoilt() {
    let hindsight = Hindsight::new();
    let rights_before = |fen: &str, played: &str| {
        let unmoves = hindsight.json(&["retro", "unmoves", fen]);
        let unmove = unmoves
            .as_array()
            .unwrap()
            .iter()
            .find(|unmove| unmove["move"] == played && unmove["took"].is_null());
        unmove.unwrap()["fen"].as_str().unwrap().split(' ').nth(2).unwrap().to_owned()
    };
    let castled = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4";
    assert_eq!(rights_before(castled, "e1g1"), "KQkq");
    assert_eq!(rights_before(castled, "d3c4"), "kq");
    assert_eq!(rights_before("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPPKPPP/RNBQ1BNR b kq - 1 2", "e1e2"), "KQkq");
    assert_eq!(rights_before("rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKBR1 b Qkq - 3 2", "h1g1"), "KQkq");
}
