//! Prints the weights for `src/second_look.rs`: `cargo run -p hindsight-human --example second_look GAMES`.
//! Run it again whenever `human.weights` changes, on games that those have not learned from.

use std::error::Error;

use hindsight_human::{
    Model,
    training::{Source, fit_second_look},
};

fn main() -> Result<(), Box<dyn Error>> {
    let source = Source { files: std::env::args().skip(1).map(Into::into).collect(), ..Source::default() };
    println!("{:.3?}", fit_second_look(&Model::embedded(), &source)?);
    Ok(())
}
