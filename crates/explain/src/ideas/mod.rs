//! What one move does when it wins nothing outright: a threat that must be met, or a lasting gain.
//!
//! Each detector claims only what is on the board after the line's first move. The rest of the line can
//! speak against an idea, but is not needed for it, so a lone move can be tested too.

mod cage;
mod castling;
mod double;
mod file;
mod follow_up;
mod lever;
mod mate;
mod outpost;
mod passer;
mod pin;
mod seventh;
mod tempo;
mod trap;

use shakmaty::{Position, Square};

use crate::{
    Motif,
    board::Men,
    exchange::{at_stake, threatens},
    line::{Line, Turn},
    reason::Reason,
    words::{man, material},
};

pub type Detector = fn(&Line) -> Option<Idea>;

/// Ideas that the defender must attend to at once. Where several fit one move, the first says most.
pub const THREATS: &[Detector] = &[trap::finds, mate::finds, double::finds, pin::finds, follow_up::finds];
pub const GAINS: &[Detector] = &[
    cage::finds,
    castling::finds,
    passer::finds,
    outpost::finds,
    tempo::finds,
    seventh::finds,
    file::finds,
    lever::finds,
];

pub struct Idea {
    /// What the move does: "pins the knight on c6 to the king".
    clause: String,
    arrows: Vec<(Square, Square)>,
    /// What it is called if it wins material.
    motif: Option<Motif>,
    /// The most centipawns that it can account for.
    pub greatest_cost: i32,
    /// Such a threat is often parried at no cost, so the score or the material must show that it mattered.
    pub may_be_idle: bool,
}

impl Idea {
    fn new(clause: String, arrows: Vec<(Square, Square)>, greatest_cost: i32) -> Self {
        Self { clause, arrows, motif: None, greatest_cost, may_be_idle: false }
    }

    /// The first of `kinds` that the line's first move has.
    pub fn of(line: &Line, kinds: &[Detector]) -> Option<Self> {
        kinds.iter().find_map(|finds| finds(line))
    }

    /// A threat for the next move does not stand in for an attack that is already on the board.
    fn beside_an_attack(mut self, first: &Turn) -> Self {
        let board = first.board();
        if let Some(attack) =
            new_attacks(first).into_iter().find(|&(_, target)| board.pieces().contains(target))
        {
            self.clause = format!("attacks {} and {}", man(board, attack.1), self.clause);
            self.arrows.push(attack);
        }
        self
    }

    /// Whether both are aimed at the same square.
    pub fn is_like(&self, other: &Self) -> bool {
        other.arrows.iter().any(|&(_, target)| self.hits(target))
    }

    /// Whether the man on `square` is one of those that the move hits.
    pub fn hits(&self, square: Square) -> bool {
        self.arrows.iter().any(|&(_, target)| target == square)
    }

    /// A capture is said first, since the idea is only what comes on top of it.
    pub fn reason(&self, line: &Line) -> Reason {
        let clause = match line.turns[0].played.capture() {
            None => self.clause.clone(),
            Some(_) if takes_back(line) => format!("takes back and {}", self.clause),
            Some(role) => format!("takes {} and {}", material(&[role]), self.clause),
        };
        Reason::new(line, clause, 1).showing(line, 1, self.arrows.clone())
    }

    /// For a threat that cannot be met.
    pub fn winning(mut self, line: &Line) -> Reason {
        self.clause += ", winning material";
        let mut reason = self.reason(line);
        reason.motifs.extend(self.motif);
        reason
    }
}

/// The first move, unless the man who makes it is taken at once.
fn standing_move(line: &Line) -> Option<&Turn> {
    let first = line.turns.first()?;
    let is_taken = line.turns.get(1).is_some_and(|reply| reply.captures_on(first.to));
    (!is_taken && !first.played.is_promotion()).then_some(first)
}

pub fn takes_back(line: &Line) -> bool {
    line.last.as_ref().zip(line.turns.first()).is_some_and(|(last, first)| last.captures_on(first.to))
}

/// The attacks that a move makes or uncovers, checks included, each as the attacker and his target. Dearest first.
fn new_attacks(turn: &Turn) -> Vec<(Square, Square)> {
    let (old, new) = (turn.before.board(), turn.board());
    let targets = turn.after.us().into_iter().filter(|&target| at_stake(new, target) > at_stake(old, target));
    let attacker = |target| {
        let fresh = (new.attackers(target) & !old.attackers(target)).into_iter();
        fresh.filter(|&from| threatens(new, from, target)).min_by_key(|&from| from != turn.to)
    };
    let mut attacks: Vec<_> = targets.filter_map(|target| Some((attacker(target)?, target))).collect();
    attacks.sort_by_key(|&(_, target)| -new.worth(target));
    attacks
}

/// Checks rows of a position, a line in standard notation, and what the detector says of it, if anything.
#[cfg(test)]
fn table(finds: Detector, rows: &[(&str, &str, &str)]) {
    for (start, moves, expected) in rows {
        let position = crate::testing::position(start);
        let line = Line::new(&position, None, &crate::testing::moves(&position, moves));
        let said = finds(&line).map(|idea| idea.reason(&line).as_sentence());
        assert_eq!(said.unwrap_or_default(), *expected, "{start}, {moves}");
    }
}
