//! The `hindsight` program: two thin doors, the command line and HTTP, onto `hindsight-app`.

mod cli;
mod http;

/// Importing makes and frees small values on every core, at which the system's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
