//! Choosing the reason why a move was bad: what it allows, or what it misses.

use hindsight_chess::{Score, ScoredLine};
use shakmaty::{Chess, Move, Position};

use crate::{
    Cause, Explanation,
    board::{Men, value},
    concession::{Concession, Kind},
    exchange::{at_stake, haul, mates_by_checks, pass, resolve},
    line::{Line, Turn},
    reason::Reason,
    win::{Win, completed, net},
    words::{man, name},
};

/// A move that costs fewer centipawns has no fault to explain.
const TRIFLE: i32 = 40;

/// Says why `played` is worse than `best`. Both lines start in `position` and are scored for the side to move;
/// `played` is the bad move and its refutation. `last` is the move that led here, with the position before it.
pub fn explain_mistake(
    position: &Chess,
    last: Option<(&Chess, Move)>,
    played: &ScoredLine,
    best: &ScoredLine,
) -> Explanation {
    Mistake::explain(position, last, played, best, false)
}

/// As [`explain_mistake`], for a wrong try in a drill: neither the text nor the marks give the best move away.
pub fn explain_refutation(
    position: &Chess,
    last: Option<(&Chess, Move)>,
    played: &ScoredLine,
    best: &ScoredLine,
) -> Explanation {
    Mistake::explain(position, last, played, best, true)
}

struct Mistake {
    played: Turn,
    /// The opponent's line after the played move.
    refutation: Line,
    best: Line,
    played_score: Score,
    best_score: Score,
    keeps_secret: bool,
}

impl Mistake {
    fn explain(
        position: &Chess,
        last: Option<(&Chess, Move)>,
        played: &ScoredLine,
        best: &ScoredLine,
        keeps_secret: bool,
    ) -> Explanation {
        let line = Line::new(position, last, &played.moves);
        let (Some(first), Some(refutation)) = (line.turns.first(), line.reply()) else {
            return crate::explain_line(position, last, &[], None);
        };
        let mistake = Self {
            played: first.clone(),
            refutation: completed(refutation),
            best: completed(Line::new(position, last, &best.moves)),
            played_score: played.score,
            best_score: best.score,
            keeps_secret,
        };
        mistake.specific().unwrap_or_else(|| mistake.line_and_cost())
    }

    fn specific(&self) -> Option<Explanation> {
        if self.is_trifle() {
            return None;
        }
        if matches!(self.played_score, Score::MatedIn(_)) {
            return self.allowed_mate();
        }
        self.allowed_draw()
            .or_else(|| self.missed(&Reason::mate(&self.best, Some(self.best_score))?))
            .or_else(|| self.material())
            .or_else(|| self.missed(&Reason::draw(&self.best, self.best_score)?))
            .or_else(|| self.concession())
    }

    /// In centipawns, with a mate as twenty pawns.
    fn cost(&self) -> i32 {
        let centipawns = |score| match score {
            Score::Cp(centipawns) => centipawns.clamp(-1500, 1500),
            Score::MateIn(_) => 2000,
            Score::MatedIn(_) => -2000,
        };
        centipawns(self.best_score) - centipawns(self.played_score)
    }

    fn is_trifle(&self) -> bool {
        self.cost() < TRIFLE || self.best.turns.first().is_none_or(|best| best.played == self.played.played)
    }

    fn allowed_mate(&self) -> Option<Explanation> {
        let reason = Reason::mate(&self.refutation, Some(-self.played_score))?;
        let moves = self.refutation.attacks().len();
        let was_threatened = self.refutation.mate().is_some()
            && moves <= 3
            && self.threat().is_some_and(|threat| mates_by_checks(&threat.before, threat.played, moves));
        self.allowed(&reason, was_threatened)
    }

    fn allowed_draw(&self) -> Option<Explanation> {
        if self.played.after.is_stalemate() {
            let king = self.played.board().king_of(self.played.after.turn())?;
            let reason = Reason::bare(&self.refutation).showing(&self.refutation, 0, vec![(king, king)]);
            return self.blame(&reason, "is stalemate, and the game is drawn.", Cause::AllowedThreat);
        }
        self.allowed(&Reason::draw(&self.refutation, -self.played_score)?, false)
    }

    /// Material is the reason only if the two lines differ in it, by enough to account for the cost.
    fn material(&self) -> Option<Explanation> {
        let (best, played) = (net(&self.best), haul(self.played.played) - net(&self.refutation));
        let difference = best - played;
        if difference < 1 || difference < 3 && self.cost() > 150 + 200 * difference {
            return None;
        }
        let is_enough = |win: &Win| 2 * win.size >= difference && win.size <= 2 * difference;
        let recaptures = self.refutation.turns.first().is_some_and(|reply| reply.captures_on(self.played.to));
        let spent = self.played.played.capture().filter(|_| recaptures || best <= 0);
        let loss = || self.loss(&Win::of(&self.refutation, spent).filter(is_enough)?);
        let chance =
            || self.missed(&Reason::material(&self.best, &Win::of(&self.best, None).filter(is_enough)?));
        let takes_as_much = !recaptures && haul(self.played.played) >= best;
        if -played >= best || takes_as_much || self.keeps_secret {
            loss().or_else(chance)
        } else {
            chance().or_else(loss)
        }
    }

    fn loss(&self, win: &Win) -> Option<Explanation> {
        let reason = Reason::material(&self.refutation, win);
        if let Some((fault, cause)) = self.left_hanging(win) {
            let capture = &self.refutation.turns[0];
            let victim = capture.to;
            let it = capture.played.capture().is_some_and(|role| win.is_just(role));
            let spoils = if it { "it".to_owned() } else { win.spoils() };
            let reason = reason.showing(&self.refutation, 0, vec![(capture.from, victim), (victim, victim)]);
            return self.blame(&reason, &format!("{fault}, and {} wins {spoils}.", capture.san()), cause);
        }
        let was_threatened = win.decisive <= 2
            && self.threat().is_some_and(|threat| {
                win.victim(&self.refutation, 0) != self.played.to
                    && haul(threat.played) - resolve(&threat.after, 1).0 >= win.size
            });
        self.allowed(&reason, was_threatened)
    }

    /// How the move leaves a man to be taken at once, if it does.
    fn left_hanging(&self, win: &Win) -> Option<(String, Cause)> {
        let capture = self.refutation.turns.first().filter(|_| win.decisive == 0)?;
        let (before, now, square) = (self.played.before.board(), self.played.board(), capture.to);
        let is_plain = at_stake(now, square) > 0 && !capture.played.is_promotion();
        let guards = now.guards(square);
        if !is_plain || guards.into_iter().any(|guard| now.pin_to_king(guard).is_some()) {
            return None;
        }
        let victim = man(now, square);
        let fault = if square == self.played.to {
            let mover = name(now.role_at(square)?);
            match self.played.played.capture() {
                Some(taken) if value(taken) < now.worth(square) => {
                    format!("takes a defended {}", name(taken))
                }
                Some(_) => return None,
                None if guards.is_empty() => format!("puts the {mover} on an unguarded square"),
                None => format!("puts the {mover} under attack"),
            }
        } else if at_stake(before, square) > 0 {
            return Some((format!("leaves {victim} under attack"), Cause::IgnoredThreat));
        } else if !before.attackers(square).contains(capture.from) {
            format!("opens a line to {victim}")
        } else if now.is_hanging(square) {
            format!("leaves {victim} unguarded")
        } else if guards.count() < before.guards(square).count() {
            format!("leaves {victim} short of defenders")
        } else {
            return None;
        };
        Some((fault, Cause::AllowedThreat))
    }

    /// The refutation's first move, had the player passed.
    fn threat(&self) -> Option<Turn> {
        let (passed, reply) = (pass(&self.played.before)?, self.refutation.turns.first()?.played);
        passed.is_legal(reply).then(|| Turn::new(&passed, reply))
    }

    fn concession(&self) -> Option<Explanation> {
        let (origin, mover) = (&self.played.before, self.played.before.turn());
        let comes_anyway = |kind: Kind, line: &Line, side| {
            (0..=line.turns.len().min(8))
                .any(|plies| kind.between(origin, line.position(plies), side).is_some())
        };
        let is_enough = |kind| match kind {
            Kind::PawnEnding => self.played_score < Score::Cp(-250) && self.best_score > Score::Cp(-150),
            Kind::Castling => self.cost() <= 300,
            Kind::Cover | Kind::PassedPawn => true,
        };
        let mut given = Concession::since(origin, &self.refutation).into_iter();
        if let Some(given) = given.find(|it| is_enough(it.kind) && !comes_anyway(it.kind, &self.best, mover))
        {
            let reason = given.reason(&self.refutation);
            let fault = match given.plies {
                0 => format!("{}.", given.own_doing()),
                _ => format!("allows {}", reason.as_object()),
            };
            return self.blame(&reason, &fault, Cause::Concession);
        }
        let mut to_be_had = Concession::all(&self.best).into_iter();
        let missed =
            to_be_had.find(|it| is_enough(it.kind) && !comes_anyway(it.kind, &self.refutation, !mover))?;
        self.missed(&missed.reason(&self.best))
    }

    fn allowed(&self, reason: &Reason, was_threatened: bool) -> Option<Explanation> {
        let (verb, cause) = match was_threatened {
            true => ("does not stop the threat of", Cause::IgnoredThreat),
            false => ("allows", Cause::AllowedThreat),
        };
        self.blame(reason, &format!("{verb} {}", reason.as_object()), cause)
    }

    /// A sentence about the played move and the refutation, unless that would give the secret away.
    fn blame(&self, reason: &Reason, fault: &str, cause: Cause) -> Option<Explanation> {
        let text = format!("{} {fault}", self.played.san());
        (reason.told <= self.tellable()).then(|| reason.explanation_after(self.played.uci(), text, cause))
    }

    fn missed(&self, reason: &Reason) -> Option<Explanation> {
        let played = self.played.san();
        Some(if self.keeps_secret {
            let text = format!("{played} lets a chance slip: there is something much stronger.");
            let nothing = Reason::bare(&self.best).showing(&self.best, 0, Vec::new());
            nothing.explanation(text, Cause::MissedChance)
        } else {
            reason.explanation(format!("{played} misses {}", reason.as_object()), Cause::MissedChance)
        })
    }

    /// How many plies of the refutation may be quoted: the player may get to the best move in it, too late.
    fn tellable(&self) -> usize {
        let secret = self.best.turns.first().filter(|_| self.keeps_secret);
        let is_secret = |turn: &Turn| {
            secret.is_some_and(|best| {
                (turn.before.turn(), turn.role(), turn.to) == (best.before.turn(), best.role(), best.to)
            })
        };
        self.refutation.turns.iter().position(is_secret).unwrap_or(usize::MAX)
    }

    fn line_and_cost(&self) -> Explanation {
        let (played, mover) = (self.played.san(), self.played.before.turn());
        let (from, to) = (self.best_score.for_white(mover), self.played_score.for_white(mover));
        let reason = Reason::bare(&self.refutation);
        let quoted = self.refutation.san(reason.told.min(self.tellable()));
        let after = if quoted.is_empty() { quoted } else { format!(" after {quoted}") };
        let text = if self.is_trifle() {
            format!("{played} keeps the evaluation at about {to}{after}.")
        } else if self.keeps_secret {
            format!("{played} takes the evaluation from {from} to {to}{after}.")
        } else {
            format!(
                "{played} takes the evaluation from {from} to {to}{after}; {} was better.",
                self.best.san(1)
            )
        };
        reason.explanation_after(self.played.uci(), text, Cause::Unknown)
    }
}
