use std::time::Duration;

use hindsight_chess::pgn;
use hindsight_play::{GameClock, Refusal};

use super::*;

#[test]
fn every_ending_on_the_board_is_recognised() {
    for (fen, moves, ending) in [
        ("", "f3 e5 g4 Qh4", "Black won by checkmate"),
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg6", "Draw by stalemate"),
        ("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", ""),
        ("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "Draw by threefold repetition"),
        // The first of the three positions still had its castling right.
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8", ""),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", "Draw by the 50-move rule"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", "White won by checkmate"),
        ("7k/8/8/8/8/8/r7/KB6 w - - 0 1", "Kxa2", "Draw by insufficient material"),
    ] {
        let mut game = game(Opponent::Friend, fen);
        play(&mut game, moves);
        assert_eq!(result(&game), ending, "{moves}");
    }
}

#[test]
fn the_clock_starts_after_each_sides_first_move_and_adds_its_increment() {
    let mut game = game(human(1500), "");
    game.terms.clock = Some(GameClock { base: 60, increment: 1 });
    game.think(Duration::from_secs(100));
    play(&mut game, "e4 e5");
    game.think(Duration::from_secs(10));
    game.think(Duration::from_secs(4));
    play(&mut game, "Nf3 Nc6");
    let left = game.time_left().unwrap();
    assert_eq!((left.white.as_secs(), left.black.as_secs()), (51, 59));
    assert!(pgn::write(&game.to_game()).contains("Nf3 { [%clk 0:00:51] }"));

    game.think(Duration::from_secs(51));
    assert_eq!(result(&game), "Black won on time");
    game.take_back().unwrap();
    assert_eq!((game.record().moves().len(), game.time_left().unwrap().white.as_secs()), (4, 51));
}

#[test]
fn a_bare_king_cannot_win_on_time() {
    let mut game = game(Opponent::Friend, "7k/8/8/8/8/8/8/KQ6 w - - 0 1");
    game.terms.clock = Some(GameClock { base: 15, increment: 0 });
    play(&mut game, "Qb2 Kg8");
    game.think(Duration::from_secs(15));
    assert_eq!(result(&game), "Draw by timeout against insufficient material");
}

#[test]
fn a_take_back_returns_to_the_users_last_move_also_after_mate() {
    let mut game = game(human(1500), "");
    assert_eq!(game.take_back(), Err(Refusal::NothingToTakeBack));
    play(&mut game, "f3 e5 g4 Qh4");
    assert_eq!(game.resign(), Err(Refusal::Over));
    game.take_back().unwrap();
    assert_eq!((game.record().moves().len(), game.report().thoughts.len()), (2, 1));

    play(&mut game, "e4");
    assert_eq!(game.play(moves_meant(game.record().position(), "d5")[0]), Err(Refusal::OpponentsMove));
    game.take_back().unwrap();
    assert_eq!(game.record().moves().len(), 2);
}

#[test]
fn a_game_comes_back_from_its_json_and_from_its_pgn() {
    let opponent = Opponent::Human { rating: 1350, style: Style::Tactical, adaptive: true };
    let mut game = game(opponent, "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 30");
    play(&mut game, "O-O O-O-O");
    game.resign().unwrap();
    let text = pgn::write(&game.to_game());

    let stored: LiveGame = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
    assert_eq!(pgn::write(&stored.to_game()), text);

    let read = pgn::parse(&text).unwrap();
    assert_eq!(LiveGame::sides_of(&read).unwrap(), Some((opponent, Colour::White)));
    assert_eq!(pgn::write(&LiveGame::resume(&read, terms(opponent), 0).unwrap().to_game()), text);
}
