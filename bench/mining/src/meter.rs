//! CPU time and memory, where the system tells them as Linux does.

use std::{fs, time::Instant};

const TICKS_A_SECOND: f32 = 100.0;

pub struct Meter {
    started: Instant,
    cpu: Option<f32>,
}

impl Meter {
    pub fn start() -> Self {
        Self { started: Instant::now(), cpu: cpu_seconds() }
    }

    pub fn clock_seconds(&self) -> f32 {
        self.started.elapsed().as_secs_f32()
    }

    /// Ours and that of the engines that have ended; elsewhere, the time on the clock.
    pub fn cpu_seconds(&self) -> f32 {
        cpu_seconds().zip(self.cpu).map_or_else(|| self.clock_seconds(), |(now, then)| now - then)
    }
}

fn cpu_seconds() -> Option<f32> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    user_and_system.map(|ticks| Some(ticks.parse::<f32>().ok()? / TICKS_A_SECOND)).sum()
}

/// Of this process, without its engines.
pub fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024)
}
