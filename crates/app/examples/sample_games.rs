//! Generates `data/sample-games.pgn`: the built-in engine plays itself with a club player's short sight.
//!
//!     cargo run -p hindsight-app --example sample_games > crates/app/data/sample-games.pgn

use hindsight_chess::{Game, Ply, Step, Tags, pgn, position::after};
use hindsight_engine::{Builtin, Engine, Limit, Search, Stop};
use shakmaty::{Chess, Color, Move, Outcome, Position};

const OPENINGS: [&str; 12] = [
    "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7",
    "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Nbd7",
    "e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Qb6 Be2 Bd7",
    "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Bc5 Be3 Qf6 c3 Nge7",
    "d4 d5 Bf4 Nf6 e3 c5 c3 Nc6 Nd2 e6 Ngf3 Bd6",
    "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6 Nf3 Nd7",
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5",
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5",
    "e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6 Nf3 Bf5 Bc4 e6",
    "c4 e5 Nc3 Nf6 g3 d5 cxd5 Nxd5 Bg2 Nb6 Nf3 Nc6",
    "e4 e5 Nc3 Nf6 Bc4 Nc6 d3 Bc5 f4 d6 Nf3 O-O",
];
const LONGEST_GAME: usize = 70;

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    for (round, opening) in (1..).zip(OPENINGS) {
        let mut game = Game::from_moves(opening);
        let outcome = play_on(&mut game, &mut random);
        let names = ["Sample player", "Sample opponent"];
        game.tags = Tags::from_iter([
            ("Event", "Generated sample game"),
            ("Round", &round.to_string()),
            ("White", names[round % 2]),
            ("Black", names[1 - round % 2]),
            ("Result", outcome.as_str()),
        ]);
        println!("{}\n", pgn::write(&game).trim_end());
    }
}

fn play_on(game: &mut Game, random: &mut fastrand::Rng) -> Outcome {
    let (mut engine, mut position) = (Builtin::new(), game.positions().last().unwrap_or_default());
    while game.main_line.len() < LONGEST_GAME && !position.is_game_over() {
        let (chosen, win_chance) = choose(&mut engine, &position, random);
        if win_chance < 0.04 {
            let winner: Color = !position.turn();
            return Outcome::Known(shakmaty::KnownOutcome::Decisive { winner });
        }
        game.main_line.push(Step::new(Ply::Move(chosen)));
        position = after(&position, chosen);
    }
    position.outcome()
}

/// Mostly a sound move, and now and then one that only looks sound.
fn choose(engine: &mut Builtin, position: &Chess, random: &mut fastrand::Rng) -> (Move, f32) {
    let (depth, lines) = if random.f32() < 0.3 { (1, 3) } else { (6, 1) };
    let search = Search { lines, ..Search::of(position, Limit { depth: Some(depth), ..Limit::default() }) };
    let mut lines = engine.search(&search, &Stop::default()).expect("nothing stops it").lines;
    let best = lines[0].score;
    lines.retain(|line| best.loss(line.score) < 0.08);
    let chosen = random.choice(&lines).and_then(|line| line.first()?.to_move(position).ok());
    (chosen.expect("the game is not over"), best.win_chance().0)
}
