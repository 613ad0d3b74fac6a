//! Choosing the reason why a good line works.

use hindsight_chess::{Score, ScoredLine};
use shakmaty::{Chess, Move, Position, Role, uci::UciMove};

use crate::{
    Cause, Explanation,
    concession::Concession,
    exchange::at_stake,
    ideas::{GAINS, Idea, THREATS},
    line::Line,
    reason::Reason,
    win::{Win, completed},
    words::name,
};

/// Says why a good line for the side to move works. Without a `score`, the line is taken to be best play.
pub fn explain_line(
    position: &Chess,
    last: Option<(&Chess, Move)>,
    line: &[UciMove],
    score: Option<Score>,
) -> Explanation {
    let given = Line::new(position, last, line);
    if given.turns.is_empty() {
        return Reason::bare(&given).explanation("There is no move to explain.".to_owned(), Cause::Unknown);
    }
    let line = completed(given.clone());
    // Material is beside the point for a side that is losing.
    let is_hopeless = score.is_some_and(|score| score < Score::Cp(-200));
    let material = || Reason::material(&line, &Win::beyond_recapture(&line)?, score);
    let idea = |kinds| Idea::of(&line, kinds).map(|idea| idea.reason(&line));
    let concession = || Concession::all(&line).first().map(|it| it.reason(&line));
    let quiet = || idea(THREATS).or_else(concession).or_else(|| idea(GAINS)).or_else(|| rescue(&line));
    let reason = Reason::mate(&given, score)
        .or_else(|| Reason::draw(&given, score?))
        .or_else(|| material().or_else(quiet).filter(|_| !is_hopeless));
    match reason {
        Some(reason) => reason.explanation(reason.as_sentence(), Cause::Achievement),
        None => {
            let reason = Reason::bare(&given);
            let score =
                score.map(|score| format!(" ({})", score.for_white(position.turn()))).unwrap_or_default();
            reason.explanation(format!("The line is {}{score}.", given.san(reason.told)), Cause::Unknown)
        }
    }
}

/// How many of the attacker's moves a line needs until it has mated or won its material; 1 if it does neither.
pub fn moves_to_win(position: &Chess, last: Option<(&Chess, Move)>, line: &ScoredLine) -> usize {
    if let Score::MateIn(moves) = line.score {
        return moves.into();
    }
    let (score, line) = (line.score, completed(Line::new(position, last, &line.moves)));
    let win = Win::beyond_recapture(&line).filter(|win| Reason::material(&line, win, Some(score)).is_some());
    win.map_or(1, |win| win.decisive / 2 + 1)
}

/// The first move takes an attacked piece to safety.
fn rescue(line: &Line) -> Option<Reason> {
    let first =
        line.turns.first().filter(|first| first.role() != Role::King && !first.played.is_capture())?;
    let is_safe = at_stake(first.board(), first.to) == 0
        && line.turns.get(1).is_none_or(|it| !it.captures_on(first.to));
    (at_stake(first.before.board(), first.from) >= 2 && is_safe)
        .then(|| Reason::new(line, format!("gets the attacked {} to safety", name(first.role())), 1))
}
