//! Reading a scoresheet, and mending one that has a slip of the pen. The slip often lies well before the move that is illegal.

use hindsight_chess::{pgn::Written, position::after};
use hindsight_human::{Model, Mover, Situation};
use shakmaty::{Chess, Move, Position, Role};

/// So many plies before the first illegal move are suspect.
const SUSPECT_PLIES: usize = 40;
/// The model follows a repair for so many plies past the first illegal move.
const FOLLOWED_PLIES: usize = 8;
/// So many repairs get past the first look, and so many are offered.
const SHORTLIST: usize = 24;
const OFFERED: usize = 4;
/// These are the logarithms of how likely each kind of slip is, and of a capture or a check that is marked wrongly.
const MISSED_PAIR: f32 = -2.0;
const WRITTEN_TWICE: f32 = -5.0;
const WRONG_MARK: f32 = -4.0;

/// One move as it stands on the sheet.
pub struct Entry<'a> {
    text: &'a str,
    /// None where it cannot be read.
    written: Option<Written>,
}

/// The sheet's entries from `at` to `at + removed` are to be these moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Repair {
    pub at: usize,
    pub removed: usize,
    pub moves: Vec<Move>,
    /// The game as far as it is then legal.
    pub game: Vec<Move>,
    /// So many entries at the sheet's end still are not.
    pub unread: usize,
    likelihood: f32,
}

impl<'a> Entry<'a> {
    /// It has English letters.
    pub fn new(text: &'a str) -> Self {
        Self { text, written: Written::parse(text) }
    }

    fn only_move(&self, position: &Chess) -> Option<Move> {
        let candidates = self.written?.candidates(position);
        candidates.first().copied().filter(|_| candidates.len() == 1)
    }

    /// Many players leave the marks out, but few write one for nothing.
    fn marks_against(&self, position: &Chess, played: Move) -> f32 {
        let is_no_capture = self.text.contains(['x', ':']) && !played.is_capture();
        let is_no_check = self.text.contains(['+', '#']) && !after(position, played).is_check();
        let lacks_its_x = played.is_capture() && !self.text.contains(['x', ':']);
        // Whoever writes Nbd7 had two knights that could go there.
        let is_one_of_two =
            |other: &Move| (other.role(), other.to()) == (played.role(), played.to()) && *other != played;
        let tells_for_nothing = matches!(self.written, Some(Written::Normal { role: Some(_), file, rank, .. }) if file.is_some() != rank.is_some())
            && !position.legal_moves().iter().any(is_one_of_two);
        let wrong = [is_no_capture, is_no_check, tells_for_nothing].map(f32::from);
        WRONG_MARK * (wrong.iter().sum::<f32>() + 0.4 * f32::from(lacks_its_x))
    }

    /// The logarithm of how likely it is that this was written for that move.
    fn slip_for(&self, position: &Chess, played: Move) -> f32 {
        let Some(written) = self.written else { return 0.0 };
        let Written::Normal { role, to, .. } = written else {
            return if played.is_castle() { -2.0 } else { -9.0 };
        };
        let (is_the_piece, real) = (role.unwrap_or(Role::Pawn) == played.role(), played.to());
        let slip = match (is_the_piece, to.file() == real.file(), to.rank() == real.rank()) {
            (true, true, true) => 0.0,
            (true, false, true)
                if to.file().distance(real.file()) == 1 || to.file() == real.file().flip_horizontal() =>
            {
                -2.0
            }
            (true, true, false)
                if to.rank().distance(real.rank()) == 1 || to.rank() == real.rank().flip_vertical() =>
            {
                -2.5
            }
            (true, false, true) | (true, true, false) | (false, true, true) => -4.0,
            _ => -10.0,
        };
        slip + self.marks_against(position, played)
    }
}

/// The moves up to the first entry that is illegal, unclear or unreadable.
pub fn read(start: &Chess, sheet: &[Entry<'_>]) -> Vec<Move> {
    let mut position = start.clone();
    sheet
        .iter()
        .map_while(|entry| entry.only_move(&position).inspect(|&played| position.play_unchecked(played)))
        .collect()
}

/// The likeliest first. Each makes the first illegal entry legal, and as many after it as any other does.
pub fn repairs(sheet: &[Entry<'_>], model: &Model, mover: Mover) -> Vec<Repair> {
    let legal = read(&Chess::new(), sheet);
    if legal.len() == sheet.len() {
        return Vec::new();
    }
    let odds = Odds { model, mover };
    let (mut found, mut situation, mut so_far) = (Vec::new(), Situation::of(&Chess::new()), 0.0);
    for at in 0..=legal.len() {
        if at + SUSPECT_PLIES >= legal.len() {
            let chances = odds.of_each(&situation);
            let place = Place { sheet, legal: &legal, at, position: situation.position() };
            for mut repair in place.repairs() {
                // For the first look, only its first move is weighed, against the move that it displaces.
                let first_look = repair.moves.first().map_or(0.0, |&first| odds_in(&chances, first));
                let displaced =
                    legal.get(at).filter(|_| repair.removed > 0).map_or(-2.0, |&old| odds_in(&chances, old));
                let look = repair.likelihood + first_look - displaced;
                repair.likelihood += so_far;
                found.push((look, repair, situation.clone()));
            }
            so_far += legal.get(at).map_or(0.0, |&played| {
                odds_in(&chances, played) + sheet[at].marks_against(situation.position(), played)
            });
        }
        legal.get(at).into_iter().for_each(|&played| situation.play(played));
    }
    let fewest = found.iter().map(|(_, repair, _)| repair.unread).min().unwrap_or(0);
    found.retain(|(_, repair, _)| repair.unread == fewest);
    found.sort_by(|(one, ..), (other, ..)| other.total_cmp(one));
    let mut repairs =
        Vec::from_iter(found.into_iter().take(SHORTLIST).map(|(_, mut repair, mut situation)| {
            let end = (legal.len() + FOLLOWED_PLIES + repair.moves.len())
                .saturating_sub(repair.removed)
                .min(repair.game.len());
            for &played in &repair.game[repair.at..end] {
                repair.likelihood += odds_in(&odds.of_each(&situation), played);
                situation.play(played);
            }
            repair
        }));
    repairs.sort_by(|one, other| other.likelihood.total_cmp(&one.likelihood));
    let mut games = Vec::new();
    repairs.retain(|repair| {
        !games.contains(&repair.game) && {
            games.push(repair.game.clone());
            true
        }
    });
    repairs.truncate(OFFERED);
    repairs
}

struct Odds<'a> {
    model: &'a Model,
    mover: Mover,
}

impl Odds<'_> {
    fn of_each(&self, situation: &Situation) -> Vec<(Move, f32)> {
        let mut situation = situation.clone();
        situation.mover = self.mover;
        self.model.predict_quickly(&situation).into_iter().map(|one| (one.played, one.chance)).collect()
    }
}

/// The logarithm of its chance.
fn odds_in(chances: &[(Move, f32)], played: Move) -> f32 {
    chances.iter().find(|&&(known, _)| known == played).map_or(0.0, |&(_, chance)| chance).max(1e-5).ln()
}

/// A ply at which the slip may lie.
struct Place<'a> {
    sheet: &'a [Entry<'a>],
    legal: &'a [Move],
    at: usize,
    position: &'a Chess,
}

impl Place<'_> {
    /// Each has the likelihood of its slip, and of the marks on the later entries.
    fn repairs(&self) -> Vec<Repair> {
        let (entry, mut repairs) = (&self.sheet[self.at], Vec::new());
        let are_both_unread = [self.at, self.at + 1]
            .iter()
            .all(|&at| self.sheet.get(at).is_some_and(|entry| entry.written.is_none()));
        for first in self.position.legal_moves() {
            if self.legal.get(self.at) != Some(&first) {
                repairs.extend(self.with(1, vec![first], entry.slip_for(self.position, first)));
            }
            for second in after(self.position, first).legal_moves() {
                let (removed, slip) = if are_both_unread { (2, 0.0) } else { (0, MISSED_PAIR) };
                repairs.extend(self.with(removed, vec![first, second], slip));
            }
        }
        repairs.extend(self.with(2, Vec::new(), WRITTEN_TWICE));
        repairs
    }

    /// None unless it gets past the first illegal entry.
    fn with(&self, removed: usize, moves: Vec<Move>, slip: f32) -> Option<Repair> {
        let rest = self.sheet.get(self.at + removed..)?;
        let mut position =
            moves.iter().fold(self.position.clone(), |position, &played| after(&position, played));
        let later = read(&position, rest);
        if self.at + removed + later.len() <= self.legal.len() {
            return None;
        }
        let marks = rest.iter().zip(&later).map(|(entry, &played)| {
            let against = entry.marks_against(&position, played);
            position.play_unchecked(played);
            against
        });
        let likelihood = slip + marks.sum::<f32>();
        let game = [&self.legal[..self.at], &moves, &later].concat();
        Some(Repair { at: self.at, removed, moves, game, unread: rest.len() - later.len(), likelihood })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7 Bc2 Re8 Nf1 Bf8 Ng3 g6";

    #[test]
    fn each_kind_of_slip_is_mended() {
        let real = Vec::from_iter(hindsight_chess::Game::from_moves(GAME).moves());
        for (right, wrong) in [
            ("Be7", "Bd7"),
            ("Nbd7", "Nd7"),
            ("Re8", "Rae8"),
            ("Ba4 Nf6 ", ""),
            ("Bb3", "?"),
            ("Re1 b5", "? ?"),
            ("c3 O-O", "c3 O-O c3 O-O"),
        ] {
            let text = GAME.replace(right, wrong);
            let sheet = Vec::from_iter(text.split_whitespace().map(Entry::new));
            assert!(read(&Chess::new(), &sheet).len() < sheet.len(), "{wrong}");
            assert_eq!(
                repairs(&sheet, &Model::embedded(), Mover::default())[0].game,
                real,
                "{wrong} for {right}"
            );
        }
    }
}
