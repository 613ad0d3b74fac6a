//! The UCI conversation with one process, from its greeting to its first fault.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use hindsight_chess::{position::fen, uci};
use shakmaty::{Move, Position};

use super::{
    EngineInfo, EngineOption,
    process::{Process, quote},
    report::Report,
};
use crate::{Analysis, Fault, Limit, Scale, Search, Stop};

/// How soon a request to stop is noticed.
const POLL: Duration = Duration::from_millis(10);
const STOPPING_TIME: Duration = Duration::from_secs(1);
/// Even the slowest engine gets through this many nodes in a second.
const SLOWEST_SPEED: u64 = 50_000;
/// Each of Lc0's nodes is a pass through a large network, and costs about as much as so many of Stockfish's.
const NODES_IN_ONE_OF_LC0: u64 = 1000;
const LC0_FEWEST_NODES_A_LINE: u64 = 16;
const MOST_OPTIONS: usize = 1000;

pub(super) struct Session {
    process: Process,
    /// How long the engine may keep silent when it owes an answer.
    patience: Duration,
    lines: usize,
    most_lines: usize,
    scale: Scale,
    is_lc0: bool,
}

impl Session {
    pub fn greet(process: Process, patience: Duration) -> Result<(Self, EngineInfo), Fault> {
        let mut session =
            Self { process, patience, lines: 1, most_lines: 1, scale: Scale::Current, is_lc0: false };
        let mut info = EngineInfo::default();
        session.ask("uci", "uciok", |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                info.name = quote(name.trim());
            } else if info.options.len() < MOST_OPTIONS {
                info.options.extend(EngineOption::parse(line));
            }
        })?;
        if let Some(option) = info.options.iter().find(|option| option.is("MultiPV")) {
            session.most_lines = option.max.and_then(|max| max.try_into().ok()).unwrap_or(usize::MAX).max(1);
            session.lines = option.default.parse().unwrap_or(0);
        }
        // A move from an engine's own book comes without a score.
        if info.options.iter().any(|option| option.is("OwnBook")) {
            session.set("OwnBook", "false")?;
        }
        info.options.retain(|option| !option.is_ours());
        session.scale = Scale::of(&info.name);
        session.is_lc0 = info.name.to_lowercase().starts_with("lc0");
        Ok((session, info))
    }

    /// How many lines the engine can score in one search.
    pub fn most_lines(&self) -> usize {
        self.most_lines
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        self.process.send(&format!("setoption name {name} value {value}"))
    }

    pub fn synchronise(&mut self) -> Result<(), Fault> {
        self.ask("isready", "readyok", |_| ())
    }

    pub fn clear(&mut self) -> Result<(), Fault> {
        self.process.send("ucinewgame")?;
        self.synchronise()
    }

    /// Scores the best `lines` of `candidates`, which are legal and not fewer. None when it was stopped.
    pub fn search(
        &mut self,
        search: &Search,
        candidates: &[Move],
        lines: usize,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Option<Analysis>, Fault> {
        if lines != self.lines {
            self.set("MultiPV", &lines.to_string())?;
            self.lines = lines;
        }
        let position = search.position();
        let only = if candidates.len() < position.legal_moves().len() { candidates } else { &[] };
        let for_lc0 = |nodes: u64| (nodes / NODES_IN_ONE_OF_LC0).max(LC0_FEWEST_NODES_A_LINE * lines as u64);
        let nodes = search.limit.nodes.map(|nodes| if self.is_lc0 { for_lc0(nodes) } else { nodes });
        let go = go_command(Limit { nodes, ..search.limit }, only);
        self.process.send(&format!("{}\n{go}", position_command(search)))?;

        let mut report = Report::new(&position, candidates, lines, self.scale);
        report.ranks_by_visits = self.is_lc0;
        let mut watch = Watch::new(search.limit, self.patience);
        while !stop.is_requested() {
            let Some(line) = self.process.receive(POLL)? else {
                if watch.should_ping()? {
                    self.process.send("isready")?;
                }
                continue;
            };
            if line.starts_with("bestmove") {
                let choice = line.split_whitespace().nth(1).and_then(|word| word.parse().ok());
                let analysis = report.finish().ok_or_else(|| Fault::NoScore(quote(&line)))?;
                return Ok(Some(Analysis { choice, ..analysis }));
            }
            if let Some(analysis) = report.read(&line) {
                progress(analysis);
            }
            if watch.should_halt(report.nodes())? {
                self.process.send("stop")?;
            }
        }
        self.ask_within(STOPPING_TIME, "stop", "bestmove", |_| ()).map(|()| None)
    }

    fn ask(&mut self, question: &str, answer: &str, hear: impl FnMut(&str)) -> Result<(), Fault> {
        // Loading a network or logging in to another machine is slow.
        self.ask_within(2 * self.patience, question, answer, hear)
    }

    fn ask_within(
        &mut self,
        time: Duration,
        question: &str,
        answer: &str,
        mut hear: impl FnMut(&str),
    ) -> Result<(), Fault> {
        self.process.send(question)?;
        let asked = Instant::now();
        while let Some(left) = time.checked_sub(asked.elapsed()) {
            match self.process.receive(left)? {
                Some(line) if line.starts_with(answer) => return Ok(()),
                Some(line) => hear(&line),
                None => break,
            }
        }
        Err(Fault::Silent(time))
    }
}

/// Tells a search that is thinking from one that hangs.
struct Watch {
    limit: Limit,
    allowed_silence: Duration,
    last_heard: Instant,
    pinged: bool,
    halted: Option<Instant>,
}

impl Watch {
    fn new(limit: Limit, patience: Duration) -> Self {
        let thinking = limit.time.or(limit.nodes.map(|nodes| Duration::from_secs(nodes / SLOWEST_SPEED)));
        let allowed_silence = patience.saturating_add(thinking.unwrap_or_default());
        Self { limit, allowed_silence, last_heard: Instant::now(), pinged: false, halted: None }
    }

    /// On silence. A search with no end in sight may rightly be quiet for minutes, so it is asked for a sign of life.
    fn should_ping(&mut self) -> Result<bool, Fault> {
        let silence = self.last_heard.elapsed();
        if silence > self.allowed_silence {
            return Err(Fault::Silent(self.allowed_silence));
        }
        let open_ended = self.limit.nodes.is_none() && self.limit.time.is_none();
        let ping = open_ended && !self.pinged && silence > self.allowed_silence / 2;
        self.pinged |= ping;
        Ok(ping)
    }

    /// On a line. Some engines do not know `go nodes`, and would search for ever.
    fn should_halt(&mut self, nodes: u64) -> Result<bool, Fault> {
        (self.last_heard, self.pinged) = (Instant::now(), false);
        match self.halted {
            Some(halted) if halted.elapsed() > self.allowed_silence => {
                Err(Fault::Silent(self.allowed_silence))
            }
            None if self.limit.nodes.is_some_and(|limit| nodes / 2 > limit.max(SLOWEST_SPEED)) => {
                self.halted = Some(Instant::now());
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

fn position_command(search: &Search) -> String {
    let (start, recent) = search.reversible_part();
    format!("position fen {}{}", fen(&start), listed("moves", recent))
}

fn go_command(limit: Limit, only: &[Move]) -> String {
    let limits = [
        limit.nodes.map(|nodes| format!(" nodes {}", nodes.max(1))),
        limit.depth.map(|depth| format!(" depth {}", depth.max(1))),
        limit.time.map(|time| format!(" movetime {}", time.as_millis().max(1))),
    ];
    let limits: String = limits.into_iter().flatten().collect();
    format!("go{}{}", if limits.is_empty() { " infinite" } else { &limits }, listed("searchmoves", only))
}

fn listed(keyword: &str, moves: &[Move]) -> String {
    let head = if moves.is_empty() { String::new() } else { format!(" {keyword}") };
    moves.iter().fold(head, |mut text, &played| {
        let _ = write!(text, " {}", uci(played));
        text
    })
}

#[cfg(test)]
mod tests {
    use hindsight_chess::Game;
    use shakmaty::Chess;

    use super::*;

    #[test]
    fn the_engine_is_told_the_moves_since_the_last_that_cannot_be_undone() {
        let history = Game::from_moves("g3 g6 Bg2 Bg7 Nf3 Nf6 O-O").moves().collect();
        assert_eq!(
            position_command(&Search { history, ..Search::of(&Chess::new(), Limit::default()) }),
            "position fen rnbqkbnr/pppppp1p/6p1/8/8/6P1/PPPPPP1P/RNBQKBNR w KQkq - 0 2 moves f1g2 f8g7 g1f3 g8f6 e1g1"
        );
    }

    #[test]
    fn no_limit_is_ever_sent_as_zero_which_engines_take_for_none() {
        assert_eq!(go_command(Limit::nodes(0), &[]), "go nodes 1");
        assert_eq!(go_command(Limit::default(), &[]), "go infinite");
    }
}
