//! Runs the proofs on FENs from standard input, one a line, each for the seconds given. It prints each
//! verdict with its time, and then the totals. bench/proofs.sh feeds it the public test sets.

use std::{
    env, io,
    time::{Duration, Instant},
};

use hindsight_retro::{Diagram, admit, refute};
use shakmaty::fen::Fen;

fn main() {
    let limit =
        Duration::from_secs_f64(env::args().nth(1).map_or(0.5, |text| text.parse().expect("seconds")));
    let (mut refuted, mut times) = (0, Vec::new());
    for line in io::stdin().lines().map_while(Result::ok) {
        let (setup, start) = (line.parse::<Fen>().expect("a FEN").into_setup(), Instant::now());
        let proof = admit(&Diagram::from(&setup)).map_or_else(Some, |position| refute(&position, limit));
        times.push(start.elapsed());
        refuted += usize::from(proof.is_some());
        println!("{line}\t{:.1?}\t{}", start.elapsed(), proof.map_or("-".into(), |proof| proof.reason));
    }
    times.sort();
    let [median, most, longest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "{refuted} of {} refuted; median {median:.1?}, 99% {most:.1?}, longest {longest:.1?}",
        times.len()
    );
}
