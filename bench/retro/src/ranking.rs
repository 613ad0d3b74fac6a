//! The model beside a uniform choice among the un-moves, over every position of some games.

use hindsight_retro::{Diagram, likeliest};
use shakmaty::{Chess, Move, Position};

pub fn report(games: impl Iterator<Item = Vec<Move>>) {
    // For each position, the real move's place and chance, and the number of un-moves.
    let mut results = Vec::new();
    for game in games {
        let mut position = Chess::default();
        for played in game {
            position.play_unchecked(played);
            let ranked = likeliest(&Diagram::from(&position));
            let place = ranked.iter().position(|last| last.played == played).expect("a move is an un-move");
            results.push((place, f64::from(ranked[place].chance), ranked.len() as f64));
        }
    }
    let mean =
        |of: &dyn Fn(&(usize, f64, f64)) -> f64| results.iter().map(of).sum::<f64>() / results.len() as f64;
    println!("{} positions, with {:.1} un-moves on average", results.len(), mean(&|result| result.2));
    for top in [1, 5] {
        let model = mean(&|&(place, ..)| f64::from(place < top));
        let uniform = mean(&|&(.., count)| (top as f64 / count).min(1.0));
        println!("top-{top}: {:.1}%, uniform {:.1}%", 100.0 * model, 100.0 * uniform);
    }
    println!(
        "loss: {:.3} nats, uniform {:.3}",
        mean(&|result| -result.1.ln()),
        mean(&|result| result.2.ln())
    );
}
