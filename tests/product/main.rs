//! The built program, used as scripts and the page use it.

mod crashes;
mod drills;
#[cfg(unix)]
mod engines;
mod explain;
mod mining;
mod server;
mod support;
