//! `uci`: the built-in engine, for other chess programs.

use std::io;

pub fn run() -> anyhow::Result<()> {
    Ok(hindsight_app::builtin::serve_uci(io::stdin().lock(), io::stdout())?)
}
