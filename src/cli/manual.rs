//! `completions` and `manual`: the command line's description, for shells and for `man`.

use std::{fs, path::Path};

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Arguments, output};

pub fn completions(shell: Shell) -> anyhow::Result<()> {
    // Into memory, since the generator panics if its reader leaves.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "hindsight", &mut script);
    output::line(String::from_utf8(script)?.trim_end())
}

pub fn pages(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Arguments::command(), folder))
        .with_context(|| format!("cannot write to {}", folder.display()))
}
