//! The engine's side of UCI, so that other chess programs can use an engine of ours.

mod request;

use std::{
    fmt::{Display, Write as _},
    io::{self, BufRead, Read, Write},
    sync::{Mutex, PoisonError},
    thread::{self, ScopedJoinHandle},
    time::Instant,
};

use hindsight_chess::Score;
use shakmaty::{Chess, uci::UciMove};

use self::request::{Refusal, Request};
use crate::{Analysis, Builtin, Engine, EngineError, Limit, Search, Stop};

const MOST_HASH_MEGABYTES: usize = 4096;
const MOST_LINES: usize = 256;
/// The longest possible game takes a tenth of this.
const LONGEST_REQUEST: u64 = 1 << 20;

/// Answers until `quit` or the end of the input. `engine` makes an engine with so many megabytes of hash.
pub fn serve_uci<E: Engine>(
    engine: impl Fn(usize) -> E,
    mut input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let voice = Voice(Mutex::new(output));
    let current = engine(Builtin::DEFAULT_HASH_MEGABYTES);
    let identity = identity(current.name());
    let current = Mutex::new(current);
    let (mut position, mut lines) = (Some(Search::of(&Chess::new(), Limit::default())), 1);
    let (voice, lock) = (&voice, || current.lock().unwrap_or_else(PoisonError::into_inner));

    thread::scope(|scope| {
        let mut thinking = None::<Thinking>;
        while let Some(line) = read_line(&mut input)? {
            let words: Vec<_> = line.split_whitespace().collect();
            let request = Request::parse(&words);
            if matches!(request, Ok(Request::Hash(_) | Request::NewGame | Request::Go(_))) {
                thinking = None;
            }
            match request {
                Ok(Request::Identify) => voice.say(&identity),
                Ok(Request::IsReady) => voice.say("readyok"),
                Ok(Request::Hash(megabytes)) => *lock() = engine(megabytes.min(MOST_HASH_MEGABYTES)),
                Ok(Request::Lines(count)) => lines = count.clamp(1, MOST_LINES),
                Ok(Request::NewGame) => lock().clear().unwrap_or_else(|error| voice.remark(error)),
                Ok(Request::Position(search)) => position = Some(*search),
                Ok(Request::Go(words)) => {
                    match position
                        .clone()
                        .ok_or(Refusal::NoPosition)
                        .and_then(|search| request::go(words, search))
                    {
                        Ok(search) => {
                            let (search, stop) = (Search { lines, ..search }, Stop::default());
                            let (endless, signal) = (search.limit == Limit::default(), stop.clone());
                            let thread = scope.spawn(move || think(&mut *lock(), &search, &signal, voice));
                            thinking = Some(Thinking { thread: Some(thread), stop, endless });
                        }
                        Err(refusal) => {
                            voice.remark(refusal);
                            voice.best_move(None);
                        }
                    }
                }
                Ok(Request::Stop) => thinking.take().into_iter().for_each(Thinking::interrupt),
                Ok(Request::Quit) => {
                    thinking.into_iter().for_each(Thinking::interrupt);
                    break;
                }
                Ok(Request::Ignore) => {}
                Err(refusal) => {
                    // Searching the position before would answer a question that was not asked.
                    position.take_if(|_| words[0] == "position");
                    voice.remark(refusal);
                }
            }
        }
        Ok(())
    })
}

fn identity(name: &str) -> String {
    let hash = Builtin::DEFAULT_HASH_MEGABYTES;
    format!(
        "id name {name}\n\
         id author the Hindsight project\n\
         option name Hash type spin default {hash} min 1 max {MOST_HASH_MEGABYTES}\n\
         option name MultiPV type spin default 1 min 1 max {MOST_LINES}\n\
         option name Threads type spin default 1 min 1 max 1\n\
         uciok"
    )
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match input.take(LONGEST_REQUEST).read_until(b'\n', &mut line)? as u64 {
        0 => Ok(None),
        LONGEST_REQUEST => Err(io::Error::other("a UCI command is longer than a megabyte")),
        _ => Ok(Some(String::from_utf8_lossy(&line).into_owned())),
    }
}

/// A search on a thread of its own. Dropping it waits for its end, and brings that about if nothing else would.
struct Thinking<'scope> {
    thread: Option<ScopedJoinHandle<'scope, ()>>,
    stop: Stop,
    endless: bool,
}

impl Thinking<'_> {
    fn interrupt(self) {
        self.stop.request();
    }
}

impl Drop for Thinking<'_> {
    fn drop(&mut self) {
        if self.endless {
            self.stop.request();
        }
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
}

fn think(engine: &mut impl Engine, search: &Search, stop: &Stop, voice: &Voice<impl Write>) {
    let (started, mut last) = (Instant::now(), Analysis::default());
    let mut report = |analysis: &Analysis| {
        if *analysis != last {
            voice.analysis(analysis, started);
            last.clone_from(analysis);
        }
    };
    match engine.search_with_progress(search, stop, &mut report) {
        Ok(analysis) => report(&analysis),
        Err(EngineError::Stopped) => {}
        Err(error) => voice.remark(error),
    }
    // The protocol has a search without a limit keep its move until it is asked for.
    while search.limit == Limit::default() && !stop.is_requested() {
        thread::park();
    }
    voice.best_move(last.lines.first().and_then(|line| line.first()));
}

struct Voice<W>(Mutex<W>);

impl<W: Write> Voice<W> {
    /// When nobody listens any more the input ends too, so a failure needs no handling here.
    fn say(&self, text: impl Display) {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = output.write_all(format!("{text}\n").as_bytes()).and_then(|()| output.flush());
    }

    fn remark(&self, text: impl Display) {
        self.say(format_args!("info string {text}"));
    }

    fn best_move(&self, best: Option<UciMove>) {
        self.say(format_args!("bestmove {}", best.map_or("(none)".to_owned(), |best| best.to_string())));
    }

    fn analysis(&self, Analysis { lines, depth, nodes, .. }: &Analysis, started: Instant) {
        let (time, speed) =
            (started.elapsed().as_millis(), (*nodes as f64 / started.elapsed().as_secs_f64()) as u64);
        for (line, rank) in lines.iter().zip(1..) {
            let score = match line.score {
                Score::Cp(centipawns) => format!("cp {centipawns}"),
                Score::MateIn(moves) => format!("mate {moves}"),
                Score::MatedIn(moves) => format!("mate -{moves}"),
            };
            let mut text = format!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv"
            );
            for played in &line.moves {
                let _ = write!(text, " {played}");
            }
            self.say(text);
        }
    }
}
