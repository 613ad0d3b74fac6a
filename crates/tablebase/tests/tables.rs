//! Probing and checking, on the real tables of three and four pieces.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hindsight_chess::{position::parse_fen, san};
use hindsight_tablebase::{Damage, Gap, Probe, Tables, Worth};
use shakmaty::{Move, Position, san::SanPlus};
use tempfile::TempDir;

fn real_data(name: &str) -> PathBuf {
    Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join(name)
}

/// A folder with those of the tables whose names pass.
fn copies(wanted: impl Fn(&str) -> bool) -> TempDir {
    let folder = TempDir::new().unwrap();
    for file in fs::read_dir(real_data("syzygy")).unwrap().map(Result::unwrap) {
        if wanted(file.file_name().to_str().unwrap()) {
            fs::write(folder.path().join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
        }
    }
    folder
}

fn probe(tables: &Tables, fen: &str, played: &str) -> (Probe, Move) {
    let position = parse_fen(fen).unwrap();
    (tables.probe(&position), played.parse::<SanPlus>().unwrap().san.to_move(&position).unwrap())
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn moves_are_judged_under_the_fifty_move_rule() {
    let folder = real_data("syzygy");
    let tables = Tables::open(&[folder]);
    for (fen, played, worth, keeps, optimal) in [
        ("8/8/3k4/8/3K4/8/3P4/8 w - - 0 1", "Kd3", Worth::Draw, false, false),
        ("8/8/3k4/8/3K4/8/3P4/8 w - - 0 1", "Kc4", Worth::Win, true, false),
        ("8/8/3k4/8/3K4/8/3P4/8 w - - 0 1", "d3", Worth::Win, true, true),
        // A mate stands even on the hundredth ply, and nothing else wins there.
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh8#", Worth::Win, true, true),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rd1", Worth::CursedWin, false, false),
        ("k7/8/1K6/8/8/8/8/7R w - - 0 80", "Rd1", Worth::Win, true, false),
        // The clock has already taken the win away, so giving up the rook loses nothing.
        ("8/8/8/4k3/8/8/8/R3K3 w - - 90 80", "Ra4", Worth::CursedWin, true, true),
        ("8/8/8/4k3/8/8/8/3RK3 w - - 90 80", "Rd5+", Worth::Draw, true, true),
        // A pawn move sets the clock back.
        ("8/8/8/1P6/8/8/k7/4K3 w - - 99 80", "b6", Worth::Win, true, true),
        ("7K/k7/8/Pp6/8/8/8/8 w - b6 0 1", "axb6+", Worth::Draw, true, true),
        ("7K/k7/8/Pp6/8/8/8/8 w - b6 0 1", "Kg7", Worth::Loss, false, false),
        ("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "c8=Q", Worth::Draw, false, false),
        ("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "c8=R", Worth::Win, true, true),
    ] {
        let (probe, played) = probe(&tables, fen, played);
        let found =
            (probe.rated(played).unwrap().worth, probe.keeps_result(played), probe.is_optimal(played));
        assert_eq!(found, (worth, Some(keeps), Some(optimal)), "{played} in {fen}");
    }
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn the_best_moves_of_both_sides_end_in_mate() {
    let folder = real_data("syzygy");
    let (tables, mut position) =
        (Tables::open(&[folder]), parse_fen("8/8/8/4k3/8/8/8/2B1K1N1 w - - 0 1").unwrap());
    while let Some(best) = tables.probe(&position).best() {
        assert!(position.halfmoves() < 66, "{} makes no progress", san(&position, best.played));
        position.play_unchecked(best.played);
    }
    assert!(position.is_checkmate());
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn a_gap_is_named_and_never_read_as_a_draw() {
    let folder = copies(|name| name.len() == 9 && name != "KQvK.rtbw");
    let tables = Tables::open(&[folder.path().to_owned()]);

    let (entering, capture) = probe(&tables, "6k1/8/8/8/3n4/8/8/3R2K1 w - - 0 1", "Rxd4");
    assert_eq!((entering.keeps_result(capture), entering.is_optimal(capture)), (Some(true), Some(true)));
    assert_eq!(entering.gap, Some(Gap::TooManyPieces));

    let (promoting, queen) = probe(&tables, "8/1P6/8/8/8/8/k7/4K3 w - - 0 1", "b8=Q");
    assert_eq!(promoting.keeps_result(queen), None);
    assert_eq!(promoting.gap.unwrap().to_string(), "the table KQvK.rtbw is missing");
    assert_eq!(Vec::from_iter(tables.missing().iter().map(ToString::to_string)), ["KQvK.rtbw"]);
    assert_eq!(tables.complete_to(), None);

    let (castling, step) = probe(&tables, "4k3/8/8/8/8/8/8/4K2R b K - 0 1", "Kd7");
    assert_eq!((castling.keeps_result(step), castling.gap), (None, Some(Gap::Castling)));
    let (castling, castle) = probe(&tables, "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O");
    assert_eq!(castling.keeps_result(castle), Some(true));
}

#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn each_kind_of_damage_is_found() {
    let folder = copies(|name| name.len() == 9);
    let spoil = |name: &str, change: fn(&mut Vec<u8>)| {
        let mut bytes = fs::read(folder.path().join(name)).unwrap();
        change(&mut bytes);
        fs::write(folder.path().join(name), bytes).unwrap();
    };
    let open = || Tables::open(&[folder.path().to_owned()]);
    assert_eq!((open().complete_to(), open().syzygy_path().into()), (Some(3), folder.path().to_owned()));

    spoil("KPvK.rtbw", |bytes| bytes[4000] ^= 1);
    spoil("KQvK.rtbz", |bytes| bytes[0] = b'<');
    spoil("KRvK.rtbz", |bytes| bytes.truncate(1000));
    let tables = open();
    let damage = Vec::from_iter(tables.files().iter().filter_map(|file| file.check().err()));
    assert!(matches!(damage[..], [Damage::Checksum, Damage::Header, Damage::Size]), "{damage:?}");
    assert_eq!(tables.syzygy_path(), "");
    let (probe, _) = probe(&tables, "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "Ra4");
    assert_eq!(probe.gap.unwrap().to_string(), "the table KRvK.rtbz is damaged");
}

#[test]
fn without_tables_only_the_rules_speak() {
    let tables = Tables::open(&["/no/such/folder".into()]);
    let (probe, mate) = probe(&tables, "k7/8/1K6/8/8/8/8/7R w - - 0 1", "Rh8#");
    assert_eq!((probe.moves.len(), probe.is_optimal(mate)), (1, Some(true)));
    assert!(tables.missing().is_empty() && tables.syzygy_path().is_empty());
}

#[test]
fn a_table_that_the_system_cannot_open_is_not_called_damaged() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("KQvK.rtbw");
    fs::write(&file, [0; 272]).unwrap();
    let tables = Tables::open(&[folder.path().to_owned()]);
    fs::remove_file(file).unwrap();
    let (probe, _) = probe(&tables, "8/8/8/8/8/k7/8/4K2Q w - - 0 1", "Qh2");
    assert!(matches!(probe.gap, Some(Gap::Unreadable(..))), "{:?}", probe.gap);
}
