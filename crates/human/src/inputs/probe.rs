//! The shallow search: each move is followed by captures and one check until the position is calm, and scored by
//! the built-in engine's network. It sees about what a player sees at a glance.

use arrayvec::ArrayVec;
use hindsight_engine::internals::{Board, Evaluator, MOST_MOVES, Move, network::Network, worth};

const MATE: i32 = 30_000;
const DEEPEST: usize = 7;
/// From this ply on, only recaptures are tried.
const RECAPTURES_ONLY: usize = 4;

/// What the side to move can get at once, in centipawns for that side.
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// With no move at all.
    pub standing: i32,
    /// With captures.
    pub calm: i32,
    /// With captures or a check.
    pub sharp: i32,
    pub best: Option<Move>,
}

impl Prospect {
    pub fn mates(&self) -> bool {
        self.sharp == MATE
    }

    pub fn gain(&self) -> i32 {
        self.sharp - self.standing
    }
}

/// What follows a move.
pub struct Sequel {
    pub reply: Prospect,
    /// The mover's, if they could move again; none after a check or a move that gives the piece away.
    pub threat: Option<Prospect>,
}

pub struct Probe<'a> {
    root: &'a Board,
    evaluator: Evaluator,
}

impl<'a> Probe<'a> {
    pub fn new(root: &'a Board) -> Self {
        let mut evaluator = Evaluator::new(Network::embedded(), DEEPEST + 1);
        evaluator.set_root(root);
        Self { root, evaluator }
    }

    pub fn standing(&mut self) -> i32 {
        self.evaluator.evaluate(0, self.root)
    }

    /// What the opponent would get if the mover passed.
    pub fn pressure(&mut self) -> Option<Prospect> {
        self.after_pass(self.root, 0)
    }

    pub fn sequel(&mut self, played: Move, after: &Board, is_safe: bool) -> Sequel {
        self.evaluator.note(1, self.root, Some(played));
        let threat = if is_safe { self.after_pass(after, 1) } else { None };
        Sequel { reply: self.prospect(after, 1), threat }
    }

    fn after_pass(&mut self, board: &Board, ply: usize) -> Option<Prospect> {
        (!board.in_check()).then(|| {
            self.evaluator.note(ply + 1, board, None);
            self.prospect(&board.after_pass(), ply + 1)
        })
    }

    fn prospect(&mut self, board: &Board, ply: usize) -> Prospect {
        let standing = self.evaluator.evaluate(ply, board);
        let start = if board.in_check() { -MATE } else { standing };
        let mut prospect = Prospect { standing, calm: start, sharp: start, best: None };
        self.improve(&mut prospect, board, ply, &forcing_moves(board));
        prospect.calm = prospect.sharp;
        if board.in_check() {
            return prospect;
        }
        let (mut checks, mut can_move) = (ArrayVec::<Move, MOST_MOVES>::new(), false);
        let checking = board.checking_squares();
        board.quiet_moves(|quiet| {
            can_move = true;
            if checking[board.mover(quiet).role as usize - 1].contains(quiet.to())
                && board.gains_at_least(quiet, 0)
            {
                checks.push(quiet);
            }
        });
        if !can_move && board.legal_moves().is_empty() {
            return Prospect::default();
        }
        self.improve(&mut prospect, board, ply, &checks);
        prospect
    }

    fn improve(&mut self, prospect: &mut Prospect, board: &Board, ply: usize, moves: &[Move]) {
        for &played in moves {
            let score = self.follow(board, ply, played, prospect.sharp, MATE);
            if score > prospect.sharp {
                (prospect.sharp, prospect.best) = (score, Some(played));
            }
        }
    }

    /// The score of `played` for its mover, once the captures are over.
    fn follow(&mut self, before: &Board, ply: usize, played: Move, floor: i32, ceiling: i32) -> i32 {
        let (board, ply) = (before.after(played), ply + 1);
        self.evaluator.note(ply, before, Some(played));
        let mut best =
            if board.in_check() && ply < DEEPEST { -MATE } else { self.evaluator.evaluate(ply, &board) };
        if ply < DEEPEST && best < -floor {
            for reply in forcing_moves(&board) {
                if ply < RECAPTURES_ONLY || reply.to() == played.to() || board.in_check() {
                    best = best.max(self.follow(&board, ply, reply, best.max(-ceiling), -floor));
                    if best >= -floor {
                        break;
                    }
                }
            }
        }
        -best
    }
}

/// Every answer to a check; else the captures that do not lose material. The dearest victim comes first.
fn forcing_moves(board: &Board) -> ArrayVec<Move, MOST_MOVES> {
    let mut moves = ArrayVec::<Move, MOST_MOVES>::new();
    board.noisy_moves(|noisy| {
        if board.in_check() || board.gains_at_least(noisy, 0) {
            moves.push(noisy);
        }
    });
    moves
        .sort_unstable_by_key(|&noisy| board.mover(noisy).role as i32 - board.victim(noisy).map_or(0, worth));
    if board.in_check() {
        board.quiet_moves(|quiet| moves.push(quiet));
    }
    moves
}
