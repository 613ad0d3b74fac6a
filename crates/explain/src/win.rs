//! What a line wins and keeps.
//!
//! Material is counted only at calm points, where no capture or check is pending. The far end of an engine's
//! line is unreliable, so it may shrink a claim but never makes one.

use shakmaty::{Position, Role, Square};

use crate::{
    board::value,
    exchange::{exchange, haul, resolve},
    line::{Line, Turn},
    words,
};

/// Whatever is won must be in hand at the first calm point from this ply on.
const HORIZON: usize = 7;
/// A shorter line is too short to show what it wins.
const SHORT: usize = 4;
/// A win that takes longer than this to settle is too long to tell.
const LONGEST_STORY: usize = 9;

/// Material that the attacker wins.
pub struct Win {
    /// In pawns.
    pub size: i32,
    /// The plies that it takes.
    pub plies: usize,
    /// The place in the line of the capture or promotion that decides.
    pub decisive: usize,
    won: Vec<Role>,
    given: Vec<Role>,
}

impl Win {
    /// `spent` is a man whom the attacker lost just before the line, and who counts against what it wins.
    pub fn of(line: &Line, spent: Option<Role>) -> Option<Self> {
        let gain = |plies| line.gain(plies) - spent.map_or(0, value);
        let total = net(line) - spent.map_or(0, value);
        let calm = calm_points(line);
        let (_, &plies) = calm.iter().enumerate().find(|&(place, &plies)| {
            let kept = calm[place..].iter().map(|&later| gain(later)).min().unwrap_or(0);
            // A piece is still won if a pawn goes later on.
            let slack = i32::from(gain(plies) >= 3);
            total > 0 && 5 * kept >= 3 * total && gain(plies) <= kept + slack
        })?;
        let turns = &line.turns[..plies];
        let (won, given) = spoils(turns, spent);
        let decisive = decisive(turns, &won)?;
        (plies <= LONGEST_STORY).then_some(Self { size: gain(plies), plies, decisive, won, given })
    }

    /// Where the man who falls to the decisive capture stands after so many plies.
    pub fn victim(&self, line: &Line, plies: usize) -> Square {
        let capture = &line.turns[self.decisive];
        let square = match capture.played.is_en_passant() {
            true => Square::from_coords(capture.to.file(), capture.from.rank()),
            false => capture.to,
        };
        line.trace(square, self.decisive, plies)
    }

    /// Whether one such man is won, and nothing else changes hands.
    pub fn is_just(&self, role: Role) -> bool {
        self.won == [role] && self.given.is_empty()
    }

    /// "a knight", "the exchange", "the queen for a rook".
    pub fn spoils(&self) -> String {
        match (&self.won[..], &self.given[..]) {
            (won, given) if won.len() + given.len() > 4 => "material".to_owned(),
            (won, []) => words::material(won),
            ([Role::Rook], [Role::Knight | Role::Bishop]) => "the exchange".to_owned(),
            ([Role::Rook, Role::Pawn], [Role::Knight | Role::Bishop]) => "the exchange and a pawn".to_owned(),
            (won, given) => format!("{} for {}", words::material(won), words::material(given)),
        }
    }
}

/// The material that surely changes hands: positive if the attacker gains it.
pub fn net(line: &Line) -> i32 {
    let late = calm_points(line).into_iter().filter(|&plies| plies >= HORIZON.min(line.turns.len()));
    let gains: Vec<i32> = late.map(|plies| line.gain(plies)).collect();
    0.clamp(gains.iter().copied().min().unwrap_or(0), gains.iter().copied().max().unwrap_or(0))
}

/// The line with the captures that it breaks off in the middle of.
pub fn completed(mut line: Line) -> Line {
    if line.turns.len() < SHORT {
        let defender_to_move = line.end().turn() != line.attacker();
        for played in resolve(line.end(), defender_to_move.into()).1 {
            line.push(played);
        }
    }
    while let Some(last) = line.turns.last() {
        let mut answers = last.after.capture_moves();
        answers.retain(|answer| {
            answer.to() == last.to
                && haul(last.played) > 0
                && answer.from().is_some_and(|from| exchange(last.board(), from, last.to) > 0)
        });
        let Some(cheapest) = answers.into_iter().min_by_key(|answer| value(answer.role())) else { break };
        line.push(cheapest);
    }
    line
}

/// The numbers of plies after which nothing is pending. The end of the line is one of them.
pub fn calm_points(line: &Line) -> Vec<usize> {
    let is_quiet = |turn: &Turn| haul(turn.played) == 0 && !turn.before.is_check() && !turn.after.is_check();
    (1..=line.turns.len()).filter(|&plies| line.turns.get(plies).is_none_or(is_quiet)).collect()
}

/// The men that the attacker wins and those given for them, dearest first, with even trades struck out.
/// A promotion wins the new piece for a pawn.
fn spoils(turns: &[Turn], spent: Option<Role>) -> (Vec<Role>, Vec<Role>) {
    let mut hauls = [Vec::new(), Vec::from_iter(spent)];
    for (place, turn) in turns.iter().enumerate() {
        hauls[place % 2].extend(turn.played.capture().into_iter().chain(turn.played.promotion()));
        hauls[1 - place % 2].extend(turn.played.promotion().map(|_| Role::Pawn));
    }
    let [mut won, mut given] = hauls;
    let likenesses: [fn(Role, Role) -> bool; 2] = [|a, b| a == b, |a, b| value(a) == value(b)];
    for alike in likenesses {
        won.retain(|&role| {
            given.iter().position(|&other| alike(role, other)).map(|place| given.remove(place)).is_none()
        });
    }
    won.sort_by(|a, b| b.cmp(a));
    (won, given)
}

/// The attacker's part in the run of captures on one square that pays best.
fn decisive(turns: &[Turn], won: &[Role]) -> Option<usize> {
    let places: Vec<usize> = (0..turns.len()).collect();
    let profit = |run: &[usize]| -> i32 {
        run.iter().map(|&place| haul(turns[place].played) * if place % 2 == 0 { 1 } else { -1 }).sum()
    };
    let runs = places.chunk_by(|&one, &next| turns[next].captures_on(turns[one].to));
    let candidates = runs.filter_map(|run| {
        let mut gains = run.iter().copied().filter(|&place| place % 2 == 0 && haul(turns[place].played) > 0);
        let is_kept = |&place: &usize| turns[place].played.capture().is_some_and(|role| won.contains(&role));
        Some((profit(run), gains.clone().find(is_kept).or_else(|| gains.next())?))
    });
    candidates.rev().max_by_key(|&(profit, _)| profit).map(|(_, place)| place)
}
