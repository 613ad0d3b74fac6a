//! The same games, however they were saved.

use std::{
    fs,
    io::{Cursor, Write},
    ops::ControlFlow,
    path::Path,
};

use hindsight_chess::{Game, game::Speed, pgn};
use hindsight_formats::{Entry, Progress, read_path, read_stream};

const GAMES: &str = "[Event \"Club\"]\n[White \"Café Réti\"]\n\n1. e4 { “Best” by\ntest } e5 1-0\n\n[Event \"Club\"]\n\n1. d4 *\n";

#[derive(Debug, Default, PartialEq)]
struct Read {
    games: Vec<Game>,
    skipped: Vec<String>,
}

impl Read {
    fn take(&mut self, entry: Entry, _: Progress) -> ControlFlow<()> {
        match entry {
            Entry::Game(game) => self.games.push(game),
            Entry::Skipped(skipped) | Entry::Warning(skipped) => {
                self.skipped.push(format!("{}:{}: {}", skipped.file, skipped.line, skipped.reason));
            }
        }
        ControlFlow::Continue(())
    }

    fn path(path: &Path, name: &str) -> Self {
        let mut read = Self::default();
        read_path(path, name, &mut |entry, progress| read.take(entry, progress));
        read
    }

    /// As a file and as a stream, which must agree.
    fn bytes(bytes: impl AsRef<[u8]>, name: &str) -> Self {
        let mut read = Self::default();
        read_stream(bytes.as_ref(), name, &mut |entry, progress| read.take(entry, progress));
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        assert_eq!(Self::path(file.path(), name), read);
        read
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn zstandard(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        packer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        packer.write_all(bytes).unwrap();
    }
    packer.finish().unwrap().into_inner()
}

#[test]
fn every_encoding_and_wrapping_gives_the_same_games() {
    let expected = Read::bytes(GAMES, "games");
    assert_eq!((expected.games.len(), expected.games[0].tags.get("White")), (2, Some("Café Réti")));
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{FEFF}{}", GAMES.replace('\n', "\r\n"));
    let (first, second) = GAMES.as_bytes().split_at(GAMES.rfind("[Event").unwrap());
    for (way, bytes) in [
        ("marked", marked.clone().into_bytes()),
        ("old Mac", GAMES.replace('\n', "\r").into_bytes()),
        ("indented", GAMES.replace('\n', " \n\t").into_bytes()),
        ("DOS", format!("{GAMES}\x1A").into_bytes()),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(GAMES).0.into_owned()),
        ("UTF-16LE", wide(&marked, u16::to_le_bytes)),
        ("UTF-16BE", wide(&marked, u16::to_be_bytes)),
        ("gzip, joined", [gzip(first), gzip(second)].concat()),
        ("bzip2, joined", [bzip2(first), bzip2(second)].concat()),
        (
            "Zstandard, in parallel",
            [b"\x50\x2A\x4D\x18\x04\0\0\0abcd".to_vec(), zstandard(first), zstandard(second)].concat(),
        ),
        ("zip", zip(&[("a.pgn", first), ("__MACOSX/._a.pgn", b"\0\0"), ("b/b.txt", &gzip(second))])),
        ("zip in gzip", gzip(&zip(&[("a", &wide(&marked, u16::to_le_bytes))]))),
    ] {
        assert_eq!(Read::bytes(bytes, "games"), expected, "{way}");
    }
}

#[test]
fn a_file_of_another_kind_is_named() {
    let wrapped = (0..9).fold(GAMES.as_bytes().to_vec(), |bytes, _| gzip(&bytes));
    for (name, bytes, words) in [
        ("games.pgn", &b"%PDF-1.7\n1. e4 e5"[..], "a PDF document; copy"),
        ("base.si4", b"Scid.si\0\x01\x90", "Scid database; in Scid"),
        ("Mega.CBH", b"\0\0\x2C\0\x2E\x01\0\0", "ChessBase database; in ChessBase"),
        ("games.pgn", b"\n<!DOCTYPE html><html>", "a web page"),
        ("games.docx", &zip(&[("[Content_Types].xml", b"<x/>")]), "an office document"),
        ("games.7z", b"7z\xBC\xAF\x27\x1C", "unpack it first"),
        ("games.zip", b"PK\x03\x04 and no more", "damaged or incomplete"),
        ("games.gz", &wrapped, "more than 4 archives"),
        ("games.json", br#"[{"a": 1}, {"a": 2}]"#, "not a game as Lichess or Chess.com"),
        ("games.bin", &[1, 2, 3, 0, 0], "not a file of games"),
        ("games.pgn", b" \n", "no games in it"),
    ] {
        let read = Read::bytes(bytes, name);
        assert!(
            read.games.is_empty() && matches!(&read.skipped[..], [only] if only.contains(words)),
            "{read:?}"
        );
    }
}

#[test]
fn a_cut_archive_gives_its_whole_games_and_says_so() {
    let text: String = (0..5000).map(|round| format!("[Round \"{round}\"]\n1. e4 e5 1-0\n")).collect();
    let packed = gzip(text.as_bytes());
    let read = Read::bytes(&packed[..packed.len() / 2], "cut");
    assert!(read.games.len() > 2000 && read.games.iter().all(|game| game.main_line.len() == 2));
    assert!(
        matches!(&read.skipped[..], [only] if only.contains("the rest cannot be read")),
        "{:?}",
        read.skipped
    );
}

#[test]
fn a_folder_is_read_with_all_that_is_below_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    for (name, text) in [("a.pgn", GAMES), ("b/c.pgn", "1. c4 *\n1. e5 *"), (".DS_Store", "\0")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let read = Read::path(folder.path(), "club/");
    assert_eq!(
        (read.games.len(), read.skipped),
        (3, vec!["club/b/c.pgn:2: 1.e5 is not a legal move".to_owned()])
    );
    assert_eq!(Read::path(&folder.path().join("z"), "z").skipped, ["z:1: there is no such file or folder"]);

    let mut seen = Vec::new();
    read_path(folder.path(), "club", &mut |_, progress| {
        seen.push(progress);
        ControlFlow::Break(())
    });
    assert_eq!(seen, [Progress { bytes_read: GAMES.len() as u64, bytes_total: GAMES.len() as u64 + 15 }]);
}

const LICHESS: &str = r#"{"id":"AbCd1234","rated":false,"variant":"standard","speed":"blitz","createdAt":1710842400000,"status":"mate","winner":"black","players":{"white":{"aiLevel":1},"black":{"user":{"name":"Ann {\"}"},"rating":1500,"ratingDiff":4}},"moves":"f3 e5 g4 Qh4#","clock":{"initial":180,"increment":2},"clocks":[18003,17950],"analysis":[{"eval":-61},{"eval":-70},{"mate":-1}],"new":[]}"#;

#[test]
fn lichess_json_keeps_its_clocks_and_evaluations() {
    let game = Read::bytes(LICHESS, "json").games.remove(0);
    let expected = r#"[Event "Casual blitz game"] [Site "https://lichess.org/AbCd1234"] [Date "2024.03.19"]
        [White "lichess AI level 1"] [Black "Ann {\"}"] [UTCDate "2024.03.19"] [UTCTime "10:00:00"] [BlackElo "1500"]
        [BlackRatingDiff "+4"] [Variant "Standard"] [TimeControl "180+2"] [Termination "Normal"]
        1. f3 {[%eval -0.61] [%clk 0:03:00]} e5 {[%eval -0.7] [%clk 0:02:59.5]} 2. g4 {[%eval #-1]} Qh4# 0-1"#;
    assert_eq!(pgn::write(&game), pgn::write(&pgn::parse(expected).unwrap()));
    assert_eq!((game.tags.rated(), game.tags.speed()), (Some(false), Some(Speed::Blitz)));
    assert_eq!(Read::bytes(format!("[\n  {LICHESS},\n  {LICHESS}\n]"), "json").games, [game.clone(), game]);
}

#[test]
fn a_bad_record_costs_only_itself() {
    let variant = LICHESS.replace("standard", "atomic");
    let read =
        Read::bytes([LICHESS, &LICHESS[..100], &variant, LICHESS, &LICHESS[..50]].join("\r\n"), "json");
    let skipped = [
        "json:2: the record is cut short",
        "json:3: the game is atomic, not standard chess",
        "json:5: the record is cut short",
    ];
    assert_eq!((read.games.len(), read.skipped), (2, skipped.map(String::from).to_vec()));

    let month =
        r#"{"games":[{"rules":"bughouse","url":"g/1"},{"rules":"chess","url":"g/2","pgn":"1. e4 e5 1-0"}]}"#;
    let read = Read::bytes(month, "json");
    assert_eq!(
        (read.games.len(), read.skipped),
        (1, vec!["json:1: the game is bughouse, not standard chess".to_owned()])
    );
}

#[test]
fn a_line_that_is_cut_anywhere_costs_no_other() {
    for end in 1..LICHESS.len() {
        let read = Read::bytes([LICHESS, &LICHESS[..end], LICHESS].join("\n"), "json");
        assert_eq!((read.games.len(), read.skipped), (2, vec!["json:2: the record is cut short".to_owned()]));
    }
}

#[test]
fn reading_goes_on_after_what_is_not_json() {
    let indented = LICHESS.replace(":{", ":\n   {");
    let damaged = indented.replace("false", "no");
    let huge = LICHESS.replace("Ann", &"n".repeat(16 << 20));
    for (text, skipped) in [
        (format!("{{\"games\": [\n {damaged},\n {indented},\n {indented}]}}"), "json:2: the JSON is not as"),
        (format!("{LICHESS}\rPage 2 of 2\r\u{feff}[{LICHESS}]"), "json:2: text that is not part"),
        (format!("{LICHESS}\n{huge}\n{LICHESS}"), "json:2: the record takes more than 16 MB"),
        (format!("[{},{LICHESS},{LICHESS}]", LICHESS.replace("false", "NaN")), "json:1: the JSON is not as"),
        (format!("[{LICHESS},{LICHESS},{}", &LICHESS[..99]), "json:1: the record is cut short"),
    ] {
        let read = Read::bytes(text, "json");
        assert!(matches!(&read.skipped[..], [only] if only.starts_with(skipped)), "{:?}", read.skipped);
        assert_eq!(read.games.len(), 2, "{skipped}");
    }
}

/// Other projects' test files.
#[test]
#[ignore = "reads real data, from the folder that HINDSIGHT_TEST_DATA names"]
fn the_corpus_gives_its_games_or_a_cause() {
    let corpus = Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join("pgn-corpus");
    let table = fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let games = Read::path(&corpus.join(row[0]), row[0]).games;
        let plies: usize = games.iter().map(|game| game.main_line.len()).sum();
        assert_eq!([games.len().to_string(), plies.to_string()], row[1..3], "{}", row[0]);
    }
    for file in fs::read_dir(corpus.join("excluded")).unwrap() {
        let path = file.unwrap().path();
        let read = Read::path(&path, "odd");
        assert!(
            read != Read::default() && !read.skipped.concat().contains("no games in it"),
            "{}",
            path.display()
        );
        let written: String = read.games.iter().map(pgn::write).collect();
        assert_eq!(Read::bytes(&written, "again").games.iter().map(pgn::write).collect::<String>(), written);
    }
}
