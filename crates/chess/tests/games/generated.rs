use fastrand::Rng;
use std::io::Read;

use hindsight_chess::{
    Game, Glyph, Line, Ply, Step, Tags,
    pgn::{self, Reader},
    position::fen,
};
use shakmaty::{Chess, Position};

const WORDS: [&str; 16] = [
    "good",
    "1.",
    "e4",
    "(",
    ")",
    "[1]",
    "[%clk 0:01:00]",
    "[%cal Ge2e4]",
    "1-0",
    "*",
    ";",
    "%",
    "\"",
    "\\",
    "é♞🙂",
    "a\n\nb",
];

fn text(rng: &mut Rng) -> String {
    let count = rng.usize(..8).saturating_sub(4);
    (0..count).map(|_| WORDS[rng.usize(..WORDS.len())]).collect::<Vec<_>>().join(" ")
}

/// `breadth` narrows the choice of moves, so that two trees overlap.
fn line(rng: &mut Rng, mut position: Chess, depth: usize, breadth: usize) -> Line {
    let mut steps = Line::new();
    for _ in 0..rng.usize(1..if depth == 0 { 40 } else { 5 }) {
        let moves = position.legal_moves();
        let Some(&played) = moves.get(rng.usize(..moves.len().clamp(1, breadth))) else { break };
        let ply = if rng.u8(..30) == 0 && !position.is_check() { Ply::Pass } else { Ply::Move(played) };
        let mut step = Step { comment: text(rng).into(), ..Step::new(ply) };
        step.glyphs.extend((rng.u8(..5) == 0).then(|| Glyph(rng.u8(..))));
        if depth > 0 && steps.is_empty() {
            step.lead = text(rng);
        } else if depth < 4 {
            let count = rng.usize(..10).saturating_sub(7);
            step.variations = (0..count).map(|_| line(rng, position.clone(), depth + 1, breadth)).collect();
        }
        position = ply.play(&position).unwrap();
        steps.push(step);
    }
    steps
}

fn generated(seed: u64, breadth: usize) -> Game {
    let rng = &mut Rng::with_seed(seed);
    let mut tags: Tags = ["Event", "Site", "Date", "Round", "White", "Black"]
        .map(|name| (name, text(rng).replace('\n', "")))
        .into_iter()
        .collect();
    tags.set("Result", ["1-0", "0-1", "1/2-1/2", "*"][rng.usize(..4)]);
    let mut start = Chess::new();
    if breadth > 2 && rng.bool() {
        for _ in 0..rng.usize(..150) {
            start.play_unchecked(match rng.choice(start.legal_moves()) {
                Some(played) => played,
                None => break,
            });
        }
        tags.set("SetUp", "1");
        tags.set("FEN", fen(&start));
    }
    Game { tags, comment: text(rng), main_line: line(rng, start.clone(), 0, breadth), start }
}

#[test]
fn any_tree_survives_writing_and_reading() {
    let games: Vec<Game> = (0..1000).map(|seed| generated(seed, usize::MAX)).collect();
    let file: String = games.iter().map(pgn::write).collect();
    assert!(file.len() > 1 << 19, "the file must span several of the reader's blocks");
    for file in [file.replace('\n', "\r\n"), file] {
        let read: Vec<_> = Reader::new(file.as_bytes()).collect();
        for (read, game) in read.iter().zip(&games) {
            assert_eq!(read.as_ref(), Ok(game), "{}", pgn::write(game));
        }
        assert_eq!(read.len(), games.len());
    }
}

#[test]
fn damage_never_reaches_the_game_after_next() {
    let last = generated(0, usize::MAX);
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = pgn::write(&generated(seed, usize::MAX)).into_bytes();
        for _ in 0..rng.usize(1..6) {
            let at = rng.usize(..bytes.len());
            bytes[at] = if rng.bool() { rng.u8(..) } else { *rng.choice(b"{}()[]\"\\$.-01\n").unwrap() };
        }
        bytes.extend(b"\n\n[Event \"Next\"]\n\n1. e4 { fine } *\n\n");
        bytes.extend(pgn::write(&last).bytes());
        assert_eq!(Reader::new(&bytes[..]).last(), Some(Ok(last.clone())), "seed {seed}");
    }
}

#[test]
fn a_text_reads_the_same_in_pieces_as_whole() {
    const TRAPS: [&str; 8] =
        ["{", "}", "(", "\n1-0\n[A \"b\"]\n", "\n; 1-0\n", "\n% *\n", "[A \"b *\n", "x1-0\n"];
    let mut pieces = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = (0..3)
            .flat_map(|game| pgn::write(&generated(3 * seed + game, 2)).into_bytes())
            .collect::<Vec<_>>();
        for _ in 0..rng.usize(..5) {
            let at = rng.usize(..bytes.len());
            bytes.splice(at..at, rng.choice(TRAPS).unwrap().bytes());
        }
        // A source that fails is cut as a long one is, before its last game.
        let source = || bytes.chain(Broken);
        let (mut reader, mut read) = (Reader::new(source()), Vec::new());
        loop {
            if let Some(piece) = reader.split_off() {
                read.extend(piece);
                pieces += 1;
            } else if let Some(entry) = reader.next() {
                read.push(entry);
            } else {
                break;
            }
        }
        assert_eq!(read, Vec::from_iter(Reader::new(source())), "seed {seed}");
    }
    assert!(pieces > 1000);
}

#[test]
fn a_copy_is_absorbed_once() {
    for seed in 0..500 {
        let (one, other) = (generated(seed, 2), generated(seed + 1, 2));
        let mut merged = Game { tags: other.tags.clone(), ..one.clone() };
        merged.absorb(other.clone());
        let once = merged.clone();
        assert!(
            !merged.absorb(other) && !merged.absorb(Game { tags: once.tags.clone(), ..one }),
            "seed {seed}"
        );
        assert_eq!(merged, once);
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        Err(std::io::ErrorKind::UnexpectedEof.into())
    }
}
