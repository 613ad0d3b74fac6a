//! The `hindsight` program: two thin doors, the command line and HTTP, onto `hindsight-app`.

mod cli;
mod http;

fn main() -> std::process::ExitCode {
    // Each endgame table that has been probed stays open, and there are more of them than macOS allows at first.
    let _ = rlimit::increase_nofile_limit(4096);
    cli::run()
}
