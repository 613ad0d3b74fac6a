//! Fits `difficulty.weights`: `cargo run -p hindsight-human --example difficulty PUZZLES.csv OUT`.
//! Run it again whenever `human.weights` changes.

use std::{error::Error, fs, io::BufReader};

use hindsight_chess::play_line;
use hindsight_human::{
    Situation,
    difficulty::{Clues, Rater},
};
use hindsight_puzzles::PuzzleFile;

const MOST_PUZZLES: usize = 50_000;
const HELD_OUT: usize = 3000;
/// One puzzle in so many is learned without the move that led to it, which a caller may not know.
const BARE_EVERY: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let [puzzles, out] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("usage: difficulty PUZZLES.csv OUT".into());
    };
    let (mut file, mut examples) = (PuzzleFile::open(BufReader::new(fs::File::open(puzzles)?))?, Vec::new());
    while let Some(row) = file.next_row()?.filter(|_| examples.len() < MOST_PUZZLES) {
        let Ok(puzzle) = row else { continue };
        let moves = Vec::from_iter(play_line(&puzzle.start, &puzzle.moves).map(|(_, played)| played));
        let mut situation = Situation::after(&puzzle.start, [moves[0]]);
        if examples.len() % BARE_EVERY == 0 {
            situation = Situation::of(situation.position());
        }
        examples.push((Clues::of(&situation, &moves[1..]), puzzle.rating));
    }
    let held_out = examples.split_off(examples.len().saturating_sub(HELD_OUT));
    let rater = Rater::fitted(&examples);
    for (name, set) in [("learned", &examples), ("held out", &held_out)] {
        let misses = set.iter().map(|(clues, rating)| f64::from(rater.rate(clues).abs_diff(*rating)));
        println!("{name}: {} puzzles, mean error {:.0}", set.len(), misses.sum::<f64>() / set.len() as f64);
    }
    Ok(fs::write(out, rater.to_bytes())?)
}
