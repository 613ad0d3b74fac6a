//! The `hindsight` program: two thin doors, the command line and HTTP, onto `hindsight-app`.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
