use std::{
    io::{self, Read},
    time::Duration,
};

use hindsight_chess::{
    Score, WhiteScore,
    pgn::{self, Fault, Reader},
    position::fen,
};

use crate::{game, movetext};

/// Each game as its movetext, and each skip as its line and reason.
fn entries(source: impl Read) -> Vec<String> {
    let shown = |skip: pgn::Skip| format!("{}: {}", skip.line, skip.reason());
    Reader::new(source).map(|entry| entry.map_or_else(shown, |game| movetext(&game))).collect()
}

#[test]
fn every_spelling_is_read() {
    for (written, read) in [
        ("1.d4\nNf6 2.\nc4\r\ne6 *", "1. d4 Nf6 2. c4 e6 *"),
        ("1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. 0-0 o–o *", "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. O-O O-O *"),
        ("1. e4 e5 2. Nf3 f6 ?! 3. Nxe5 ! fxe5 *", "1. e4 e5 2. Nf3 f6 $6 3. Nxe5 $1 fxe5 *"),
        ("1. e2-e4 d7–d5 2. e4:d5 Qd8xd5 3. ♘c3 ♛a5 ½-½", "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 1/2-1/2"),
        ("g1f3 G8F6 g2g3 e7e6 f1g2 be7 e1g1 e8h8", "1. Nf3 Nf6 2. g3 e6 3. Bg2 Be7 4. O-O O-O *"),
        ("1 e4 a6 2 e5 d5 3 ed6 e.p. 3. … cxd6, 4) nf3 1:0", "1. e4 a6 2. e5 d5 3. exd6 cxd6 4. Nf3 1-0"),
        ("1.f3?? e5= 2.g4N -+ Qh4#0-1", "1. f3 $4 e5 $10 2. g4 $146 $19 Qh4# 0-1"),
        ("1. e4 {a} ± f5 $2 2. Qh5++- g6+/= *", "1. e4 $16 { a } 1... f5 $2 2. Qh5+ $18 g6 $14 *"),
        ("1. e4 Z0 (1... -- 2. d4) 2. Nf3 *", "1. e4 -- (1... -- 2. d4) 2. Nf3 *"),
        (
            "1. e4 ({Or} 1. d4 (1. c4) d5 1-0) ; best\n%escape\n*",
            "1. e4 { best } ({ Or } 1. d4 d5 { 1-0 }) (1. c4) *",
        ),
        (
            "1. e4 { a { b } c e5 } c5 (White resigns) 0-1 {sadly}",
            "1. e4 { a { b c e5 } 1... c5 { White resigns sadly } 0-1",
        ),
        (
            "1. e4 +0.30 e5 (1:05) 2. Nf3 -1.20\n2 minutes left *",
            "1. e4 { +0.30 } 1... e5 { 1:05 } 2. Nf3 { -1.20 2 minutes left } *",
        ),
        (
            "1.g3 g6 2.Bg2 Bg7 3.Nf3 Nf6 4.0-0 4...0-0 0.5-0.5",
            "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. O-O O-O 1/2-1/2",
        ),
        ("1. e4 [%clk 0:01:00]<br />e5 *", "1. e4 { [%clk 0:01:00] } 1... e5 *"),
    ] {
        let found = movetext(&game(written));
        assert_eq!(found, read, "{written}");
    }
}

#[test]
fn promotions_are_read_in_every_spelling() {
    for written in ["d8=N", "d8N", "d8(N)", "d7d8n", "d7-d8=♘", "d8/N"] {
        let game = game(&format!("[FEN \"7k/3P4/7K/8/8/8/8/8 w - - 6 55\"] {written}"));
        assert_eq!(movetext(&game), "55. d8=N *");
    }
}

#[test]
fn variations_and_comments_survive_two_journeys() {
    for text in [
        "1. d4 d5 (1... Nf6 2. c4 e6 (2... g6 3. Nc3)) (1... f5) 2. c4 *",
        "1. c4 { not 1. e4 (too sharp); see [1] } 1... e5 *",
    ] {
        assert_eq!(movetext(&game(&pgn::write(&game(text)))), text);
    }
    let mut typed = game("1. c4 e5");
    typed.main_line[0].comment = "a } b {\n[Event \"c\"]".into();
    assert_eq!(movetext(&game(&pgn::write(&typed))), "1. c4 { a ) b ( [Event \"c\"] } 1... e5 *");
}

#[test]
fn clocks_and_evaluations_are_understood() {
    let game = game(
        "1. c4 {[%clk 0:02:59.7]} {[%eval -0.29,20]} 1... e6 {[%eval #-3][%clk 0:02:58]} 2. g3 {[%clk 0:00:00.4]} *",
    );
    let clocks: Vec<_> = game.main_line.iter().map(|step| step.clock().unwrap()).collect();
    assert_eq!(clocks, [179_700, 178_000, 400].map(Duration::from_millis));
    let scores: Vec<_> = game.main_line.iter().map(|step| step.eval()).collect();
    assert_eq!(scores, [Some(WhiteScore(Score::Cp(-29))), Some(WhiteScore(Score::MatedIn(3))), None]);
}

#[test]
fn a_set_up_position_keeps_its_move_number() {
    let game = game("[SetUp \"1\"]\n[FEN \"4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 31\"]\n\n31... Kd7 *");
    assert_eq!(fen(&game.positions().last().unwrap()), "8/3kp3/8/8/8/8/4P3/4K3 w - - 1 32");
}

#[test]
fn odd_tags_are_kept() {
    let game = game(
        "[Event \"The \"Open\" [A]\"][Site \"C:\\\"]\n\n [ White  “Ann” ]\n[Black \"Bo\n[Round 3]\n\
         [Date \"19/3/2024\"]\n[Annotator \"A\"]\n[Annotator \"B \\\"C\\\"\"]\n[Result \"½-½\"]\n1. e4 1/2",
    );
    let tags: Vec<_> = game.tags.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(
        tags.join("|"),
        "Event=The \"Open\" [A]|Site=C:\\|White=Ann|Black=Bo|Round=3|Date=2024.03.19|Annotator=B \"C\"|Annotator_2=A|Result=1/2-1/2"
    );
}

#[test]
fn games_are_told_apart() {
    for (text, read) in [
        (
            "[Event \"A\"]\n\n1. e4 *\n\n[Event \"B\"]\n\n*\n\n[Event \"C\"]\n\n1. c4 e5 *",
            &["1. e4 *", "*", "1. c4 e5 *"][..],
        ),
        (
            "[Event \"A\"] 1. e4 1-0\u{FEFF}[Event \"B\"] d4\r[Event \"C\"]\r[Site \"\"]\r\r[Event \"D\"] c4",
            &["1. e4 1-0", "1. d4 *", "*", "1. c4 *"],
        ),
        ("1. e4 e5\n\n1. d4 d5 1-0 1-0 1. c4", &["1. e4 e5 *", "1. d4 d5 1-0", "1. c4 *"]),
        (
            "1. My games\n2024 (club)\n\n[Event \"A\"] 1. e4 *",
            &["1: text that is not part of a game: “1. My games”", "1. e4 *"],
        ),
    ] {
        assert_eq!(entries(text.as_bytes()), read, "{text}");
    }
}

#[test]
fn a_bad_game_is_named_and_its_neighbours_are_kept() {
    let deep = "1. e4 ".to_owned() + &"(1. d4 ".repeat(100_000);
    for (bad, reason) in [
        ("\n1. Ke3 (1. d4 1-0) Nc6 *", "1.Ke3 is not a legal move (line 4)"),
        ("1. Xf3 *", "“Xf3” is not a move"),
        ("17. e4 *", "the game begins at move 17, but has no FEN tag to give the position"),
        ("1. e4 { oops\n\n*", "a comment is never closed with }"),
        ("1. e4 e5 (1... c5 *", "a variation is never closed with )"),
        (&deep, "variations lie more than 128 deep"),
        (
            "[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 *",
            "the game is Crazyhouse, not standard chess",
        ),
        ("[Event \"Rated Atomic game\"] 1. e4 *", "the game is Atomic, not standard chess"),
        (
            "[FEN \"bnrqkrnb/pppppppp/8/8/8/8/PPPPPPPP/BNRQKRNB w KQkq - 0 1\"] e4 *",
            "the game is Chess960, not standard chess",
        ),
        (
            "[FEN \"8/8/8/8/8/8/8/K7 w - - 0 1\"] *",
            "the FEN tag is not a legal position: each side needs a king",
        ),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("1. c4 *\n\n[Round \"2\"] {bad}\n[Event \"Next\"]\n1. d4 {{fine}} *")
                .replace('\n', line_end);
            assert_eq!(entries(text.as_bytes()), ["1. c4 *", &format!("3: {reason}"), "1. d4 { fine } *"]);
        }
    }
}

#[test]
fn a_text_that_is_cut_says_so() {
    let cut = "[Result \"1-0\"] 1. e4 e5 1-0\n[Result \"1-0\"] 1. d4 d5";
    assert_eq!(entries(cut.as_bytes()), ["1. e4 e5 1-0", "1. d4 d5 1-0", &format!("2: {}", Fault::CutShort)]);

    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    assert_eq!(
        entries(cut.as_bytes().chain(Broken)),
        ["1. e4 e5 1-0", "2: the rest cannot be read (unplugged)"]
    );
}

#[test]
fn a_game_past_the_limit_is_passed_over() {
    let endless = "[Event \"A\"]\n1. e4 {".as_bytes().chain(io::repeat(b'x').take(40 << 20));
    let read = entries(endless.chain("} *\n[Event \"B\"]\n1. d4 *\n2".as_bytes()));
    assert_eq!(
        read,
        ["1: the game takes more than 16 MB of text", "1. d4 *", "5: text that is not part of a game: “2”"]
    );
}

#[test]
fn a_ruled_line_is_kept_as_text_and_a_date_may_hold_a_tab() {
    let game = pgn::parse("[Date \"2024.04.\t25\"]\n\n1. e4 ++++++++++++++++ e5 *").unwrap();
    assert_eq!(game.tags.get("Date"), Some("2024.04.25"));
    assert_eq!((game.main_line.len(), game.main_line[0].comment.as_str()), (2, "++++++++++++++++"));
}

#[test]
fn two_odd_tag_names_are_not_written_as_one() {
    let game = pgn::parse("[Team:A \"North\"]\n[Team.A \"South\"]\n\n1. e4 *").unwrap();
    assert_eq!((game.tags.get("Team_A"), game.tags.get("Team_A_2")), (Some("South"), Some("North")));
}

#[test]
fn a_bad_move_is_named_and_the_moves_before_it_are_kept() {
    for (text, kept, reason) in [
        ("1. e4 d5 2. Bb5+ -- *", "1. e4 d5 2. Bb5+ { -- } *", "2...-- is not a legal move"),
        (
            "1. Nf3 d5 2. d4 e6 3. Nd2 *",
            "1. Nf3 d5 2. d4 e6 { 3. Nd2 } *",
            "3.Nd2 could be made by more than one piece",
        ),
        ("1. e4 e5 2. Xf3 (2. d4 1-0) Nc6 *", "1. e4 e5 { 2. Xf3 (2. d4 1-0) Nc6 } *", "“Xf3” is not a move"),
    ] {
        let found = entries(text.as_bytes());
        assert!(
            found.len() == 2 && found[0] == kept && found[1].starts_with(&format!("1: {reason}; ")),
            "{found:?}"
        );
    }
}
