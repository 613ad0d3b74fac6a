//! The men that change hands in a combination, with even trades struck out.

use std::fmt;

use shakmaty::Role;

use crate::{board::value, line::Turn, words::material};

pub struct Spoils {
    /// Dearest first.
    won: Vec<Role>,
    given: Vec<Role>,
    /// Knights and bishops were both taken, so which of them is the one left over is a matter of taste.
    is_any_piece: bool,
    /// A promoted piece is among them, who was made rather than won.
    has_new_piece: bool,
}

impl Spoils {
    /// What the side that starts `turns` wins, having `spent` a man before them.
    /// A promotion counts as a piece won for a pawn.
    pub fn of(turns: &[Turn], spent: Option<Role>) -> Self {
        let mut hauls = [Vec::new(), Vec::from_iter(spent)];
        for (place, turn) in turns.iter().enumerate() {
            hauls[place % 2].extend(turn.played.capture().into_iter().chain(turn.played.promotion()));
            hauls[1 - place % 2].extend(turn.played.promotion().map(|_| Role::Pawn));
        }
        let [mut won, mut given] = hauls;
        let took_both_kinds = won.contains(&Role::Knight) && won.contains(&Role::Bishop);
        won.retain(|&role| {
            let counterpart = given.iter().position(|&other| value(other) == value(role));
            counterpart.map(|place| given.remove(place)).is_none()
        });
        won.sort_by(|a, b| b.cmp(a));
        let is_any_piece = took_both_kinds && won.iter().filter(|&&role| value(role) == 3).count() == 1;
        let mut promoted = turns.iter().filter_map(|turn| turn.played.promotion());
        let has_new_piece = promoted.any(|role| won.contains(&role) || given.contains(&role));
        Self { won, given, is_any_piece, has_new_piece }
    }

    pub fn include(&self, role: Role) -> bool {
        self.won.contains(&role)
    }

    /// Whether such a man is among those won, and nothing is given for them.
    pub fn clearly_include(&self, role: Role) -> bool {
        self.include(role) && self.given.is_empty()
    }

    pub fn are_just(&self, role: Role) -> bool {
        self.clearly_include(role) && self.won.len() == 1
    }

    /// Whether the fall of such a man accounts for them: nothing dearer is won.
    pub fn are_owed_to(&self, role: Role) -> bool {
        self.won.iter().all(|&won| value(won) <= value(role))
    }
}

/// "a knight", "the exchange", "the queen for a rook".
impl fmt::Display for Spoils {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut won = material(&self.won);
        if self.is_any_piece {
            won = won.replace("knight", "piece").replace("bishop", "piece");
        }
        match (&self.won[..], &self.given[..]) {
            (all, given) if all.len() + given.len() > 4 || self.has_new_piece => f.write_str("material"),
            (_, []) => f.write_str(&won),
            ([Role::Rook], [Role::Knight | Role::Bishop]) => f.write_str("the exchange"),
            ([Role::Rook, Role::Pawn], [Role::Knight | Role::Bishop]) => {
                f.write_str("the exchange and a pawn")
            }
            (_, given) => write!(f, "{won} for {}", material(given)),
        }
    }
}
