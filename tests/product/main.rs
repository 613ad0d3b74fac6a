//! The built program, used as scripts and the page use it.

mod backups;
mod builder;
mod club_files;
mod coach;
mod computer;
mod crashes;
#[cfg(target_os = "linux")]
mod disks;
mod doctor;
mod drills;
mod endgames;
#[cfg(unix)]
mod engines;
mod exercises;
mod explain;
mod folder;
mod following;
mod getting_games;
mod guests;
mod habits;
mod hires;
mod human;
mod insights;
mod kills;
mod library;
mod limits;
mod mining;
#[cfg(target_os = "linux")]
mod networks;
mod notes;
mod people;
mod plan;
mod play;
mod pocket;
mod promises;
mod puzzles;
mod questions;
mod repertoires;
mod retro;
mod server;
#[expect(dead_code, reason = "the clients' own tests use the rest")]
#[path = "../../crates/sites/tests/sites/stand_in.rs"]
mod stand_in;
mod stockfish;
mod support;
mod undo;
