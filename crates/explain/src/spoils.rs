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
    /// Naming them would mislead: a promoted piece is among them, or the defender need not lose just these.
    is_vague: bool,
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
        let is_vague = promoted.any(|role| won.contains(&role) || given.contains(&role));
        Self { won, given, is_any_piece, is_vague }
    }

    /// Whether they take more than a word to name.
    pub fn are_mixed(&self) -> bool {
        let is_the_exchange =
            matches!((&self.won[..], &self.given[..]), ([Role::Rook], [Role::Knight | Role::Bishop]));
        self.won.len() + self.given.len() > 1 && !is_the_exchange
    }

    pub fn unnamed(self) -> Self {
        Self { is_vague: true, ..self }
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
            (all, given) if all.len() + given.len() > 4 || self.is_vague => f.write_str("material"),
            (_, []) => f.write_str(&won),
            ([Role::Rook], [Role::Knight | Role::Bishop]) => f.write_str("the exchange"),
            ([Role::Rook, Role::Pawn], [Role::Knight | Role::Bishop]) => {
                f.write_str("the exchange and a pawn")
            }
            (_, given) => write!(f, "{won} for {}", material(given)),
        }
    }
}
