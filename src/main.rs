//! The `hindsight` program: two thin doors, the command line and HTTP, onto `hindsight-app`.

mod cli;
mod http;

fn main() -> std::process::ExitCode {
    cli::run()
}
