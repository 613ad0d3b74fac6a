//! What a line achieves for the side that starts it, in words that fit any sentence.

use hindsight_chess::{Mark, Score, Tone};
use shakmaty::{Chess, Move, Position, Square, uci::UciMove};

use crate::{
    Cause, Explanation, Motif,
    concession::Concession,
    line::Line,
    motifs::{Tactic, mate, sacrifice},
    win::{Win, calm_points, completed},
    words::name,
};

/// The longest mate whose moves are counted and spelt out.
const LONGEST_MATE: usize = 4;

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
    let reason = Reason::mate(&given, score)
        .or_else(|| Reason::draw(&given, score?))
        .or_else(|| Win::of(&line, None).filter(|_| !is_hopeless).map(|win| Reason::material(&line, &win)))
        .or_else(|| {
            Concession::all(&line).into_iter().next().filter(|_| !is_hopeless).map(|it| it.reason(&line))
        });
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

pub struct Reason {
    /// The moves that come before the one that matters; often none.
    prelude: String,
    /// The move that matters: "Nc7+".
    key: String,
    /// What it does: "forks the king and the rook on a8, winning a rook".
    clause: String,
    pub motifs: Vec<Motif>,
    arrows: Vec<(Square, Square)>,
    shown_after: Vec<UciMove>,
    /// The plies of the line that the words give away.
    pub told: usize,
}

impl Reason {
    /// The line's first move does what `clause` says, and an arrow shows that move.
    pub fn new(line: &Line, clause: String, told: usize) -> Self {
        Self {
            prelude: String::new(),
            key: line.san(1),
            clause,
            motifs: Vec::new(),
            arrows: line.turns.iter().take(1).map(|first| (first.from, first.to)).collect(),
            shown_after: Vec::new(),
            told,
        }
    }

    /// No reason, but enough of the line to quote: three plies, or up to six if that ends a trade.
    pub fn bare(line: &Line) -> Self {
        let calm = calm_points(line).into_iter().find(|plies| (3..=6).contains(plies));
        Self::new(line, String::new(), calm.unwrap_or(3).min(line.turns.len()))
    }

    /// Draws other arrows, on the board after so many plies.
    pub fn showing(self, line: &Line, plies: usize, arrows: Vec<(Square, Square)>) -> Self {
        Self { arrows, shown_after: line.uci(plies), ..self }
    }

    pub fn mate(line: &Line, score: Option<Score>) -> Option<Self> {
        line.turns.first()?;
        let on_board = line.mate().map(|_| line.attacks().len());
        let moves = match score {
            Some(Score::MateIn(moves)) => usize::from(moves),
            _ => on_board.filter(|&moves| score.is_none() || moves == 1)?,
        };
        if on_board != Some(moves) || moves > LONGEST_MATE {
            let clause =
                if moves > LONGEST_MATE { "forces mate".to_owned() } else { format!("mates in {moves}") };
            return Some(Self { motifs: vec![Motif::mate_in(moves)], ..Self::new(line, clause, 1) });
        }
        let offered = sacrifice::offered(line);
        let (pattern, manner) = if mate::shows_smothered(line) {
            (Some(Motif::SmotheredMate), " with the king smothered")
        } else if mate::shows_back_rank(line) {
            (Some(Motif::BackRankMate), " on the back rank")
        } else if line.turns[0].after.checkers().more_than_one() {
            (Some(Motif::DoubleCheck), " through a double check")
        } else {
            (None, "")
        };
        let price = offered.map(|role| format!("sacrifices the {} and ", name(role))).unwrap_or_default();
        let clause = match moves {
            1 => format!("is checkmate{manner}"),
            _ => format!("{price}mates in {moves}{manner}: {}", line.san(line.turns.len())),
        };
        let motifs = [offered.map(|_| Motif::Sacrifice), pattern, Some(Motif::mate_in(moves))];
        Some(Self {
            motifs: motifs.into_iter().flatten().collect(),
            ..Self::new(line, clause, line.turns.len())
        })
    }

    /// A stalemate, or checks that repeat the position, where the score agrees that it is a draw.
    pub fn draw(line: &Line, score: Score) -> Option<Self> {
        if !matches!(score, Score::Cp(-15..=15)) || line.turns.is_empty() {
            return None;
        }
        let checks = line.attacks().take_while(|turn| turn.after.is_check()).count();
        let repeats = |&plies: &usize| line.position(plies).board() == line.position(plies - 4).board();
        let (clause, plies) = match (5..2 * checks).step_by(2).find(repeats) {
            Some(plies) => ("draws by perpetual check", plies),
            None if line.end().is_stalemate() => ("leads to stalemate", line.turns.len()),
            None => return None,
        };
        Some(Self::new(line, format!("{clause}: {}", line.san(plies)), plies))
    }

    pub fn material(line: &Line, win: &Win) -> Self {
        let mut reason = match Tactic::behind(line, win) {
            Some(tactic) => Self::tactic(line, win, tactic),
            None if win.plies == 1 => Self::new(line, format!("wins {}", win.spoils()), 1),
            None => Self::new(line, format!("wins {}: {}", win.spoils(), line.san(win.plies)), win.plies),
        };
        if sacrifice::offered(line).is_some() {
            reason.motifs.push(Motif::Sacrifice);
            let first = if reason.prelude.is_empty() { &mut reason.key } else { &mut reason.prelude };
            first.insert_str(0, "the sacrifice ");
        }
        reason
    }

    fn tactic(line: &Line, win: &Win, tactic: Tactic) -> Self {
        let spoils = if tactic.says_spoils { String::new() } else { format!(", winning {}", win.spoils()) };
        Self {
            prelude: line.san(tactic.place),
            key: line.turns[tactic.place].san(),
            clause: tactic.clause + &spoils,
            motifs: tactic.motifs,
            arrows: tactic.arrows,
            shown_after: line.uci(tactic.shown),
            told: tactic.told,
        }
    }

    /// To follow a verb: "(allows) Nc7+, which forks the king and the rook on a8."
    pub fn as_object(&self) -> String {
        let Self { prelude, key, clause, .. } = self;
        match prelude.is_empty() {
            true => format!("{key}, which {clause}."),
            false => format!("{prelude}, and then {key} {clause}."),
        }
    }

    /// "Nc7+ forks the king and the rook on a8."
    pub fn as_sentence(&self) -> String {
        let Self { prelude, key, clause, .. } = self;
        match (prelude.is_empty(), key.strip_prefix("the ")) {
            (true, Some(rest)) => format!("The {rest} {clause}."),
            (true, None) => format!("{key} {clause}."),
            (false, _) => format!("After {prelude}, {key} {clause}."),
        }
    }

    /// For a line of the player's own.
    pub fn explanation(&self, text: String, cause: Cause) -> Explanation {
        self.drawn(text, cause, Tone::Good, None)
    }

    /// For the opponent's line after the player's move.
    pub fn explanation_after(&self, played: UciMove, text: String, cause: Cause) -> Explanation {
        self.drawn(text, cause, Tone::Bad, Some(played))
    }

    fn drawn(&self, text: String, cause: Cause, tone: Tone, played: Option<UciMove>) -> Explanation {
        let mut marks: Vec<Mark> = Vec::new();
        for &(from, to) in &self.arrows {
            marks.push(if from == to { Mark::circle(to, tone) } else { Mark::arrow(from, to, tone) });
        }
        let mut motifs = self.motifs.clone();
        motifs.sort();
        let shown_after = played.into_iter().chain(self.shown_after.iter().copied()).collect();
        Explanation { text, motifs, marks, shown_after, cause }
    }
}
