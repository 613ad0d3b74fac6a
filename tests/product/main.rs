//! The built program, used as scripts and the page use it.

mod coach;
mod crashes;
mod drills;
#[cfg(unix)]
mod endgames;
mod engines;
mod explain;
mod getting_games;
mod hires;
mod human;
mod insights;
mod library;
mod mining;
mod play;
mod puzzles;
mod repertoires;
mod retro;
mod server;
mod support;
