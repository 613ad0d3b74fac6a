use std::{collections::HashSet, fs, path::Path};

use hindsight_retro::Diagram;
use shakmaty::{CastlingMode, Chess, Move, Position, PositionError, fen::Fen};

fn diagram(fen: &str) -> Diagram {
    Diagram::from(fen.parse::<Fen>().unwrap().as_setup())
}

fn unmoves(fen: &str) -> Vec<String> {
    Vec::from_iter(diagram(fen).unmoves().iter().map(Move::to_string))
}

/// An un-move's earlier position need not be reachable.
fn playable(diagram: &Diagram) -> Chess {
    let position = diagram.setup().position(CastlingMode::Standard);
    let position = position.or_else(PositionError::ignore_impossible_check);
    position.or_else(PositionError::ignore_too_much_material).unwrap()
}

#[test]
fn every_move_is_an_unmove_and_every_unmove_leads_back() {
    let (mut random, mut kinds) = (fastrand::Rng::with_seed(1), HashSet::new());
    for _ in 0..60 {
        let mut position = Chess::default();
        for _ in 0..200 {
            let moves = position.legal_moves();
            let rare = moves.iter().find(|played| played.is_castle() || played.is_en_passant());
            let Some(&played) = rare.or_else(|| random.choice(&moves)) else { break };
            kinds.insert((
                played.is_capture(),
                played.is_castle(),
                played.is_en_passant(),
                played.is_promotion(),
            ));
            let earlier = position.board().clone();
            position.play_unchecked(played);

            let after = Diagram::from(&position);
            let unmoves = after.unmoves();
            assert_eq!(
                unmoves.iter().filter(|&&unmove| unmove == played).count(),
                1,
                "{played} in {}",
                after.fen()
            );
            assert_eq!(after.before(played).board, earlier);
            for unmove in unmoves {
                let again = Diagram::from(&playable(&after.before(unmove)).play(unmove).unwrap());
                let en_passant = after.en_passant.and(again.en_passant);
                assert_eq!(Diagram { en_passant, ..again }, after, "{unmove}");
            }
        }
    }
    assert_eq!(kinds.len(), 6, "quiet moves, captures, castling, en passant, and promotions of both kinds");
}

#[test]
fn rights_tell_of_the_past() {
    assert_eq!(unmoves("4k3/8/8/8/3pP3/8/8/4K3 b - e3"), ["e2-e4"]);
    assert!(unmoves("4k3/8/8/8/3pP3/8/8/4K3 b - -").contains(&"e2-e4".to_owned()));
    assert!(unmoves("4k3/8/8/8/8/8/8/R3K2R b KQ -").is_empty());
    assert!(unmoves("4k3/8/8/8/8/8/8/R3K2R b K -").iter().all(|played| played.ends_with("a1")));
}

#[test]
fn only_a_man_that_is_missing_is_put_back() {
    let all_but_a_bishop = diagram("rn1qkbnr/pppppppp/8/3NN3/8/8/8/4K3 b - -").unmoves();
    let captures = Vec::from_iter(all_but_a_bishop.iter().filter(|played| played.is_capture()));
    assert!(!captures.is_empty() && captures.iter().all(|played| played.to().is_light()));
}

#[test]
fn broken_diagrams_are_no_trouble() {
    assert!(unmoves("8/8/8/8/8/8/8/8 w - -").is_empty());
    assert!(unmoves("P7/8/8/8/8/8/8/P7 b - -").is_empty());
    assert!(unmoves("4k3/8/8/8/8/8/8/4K3 b - e3").is_empty());
    assert!(unmoves("4k3/8/8/8/8/8/4r3/4K3 b - -").is_empty());
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn the_counts_are_sherlocks() {
    let path =
        Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join("retro/sherlock-unmove-counts.tsv");
    let table = fs::read_to_string(path).unwrap();
    for (fen, count) in table.lines().skip(1).map(|row| row.split_once('\t').unwrap()) {
        assert_eq!(unmoves(fen).len().to_string(), count, "{fen}");
    }
}
