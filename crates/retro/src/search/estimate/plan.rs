//! The simplest story of both sides' pawns: where they came from, what they took, and which were promoted.

use shakmaty::{Bitboard, ByColor, Color};

use super::origins::{Capture, Choices, Origins};

/// The moves that a pawn has made before another pawn takes it.
const WAY_TO_BE_TAKEN: f32 = 1.5;
/// The moves that a capture counts for if the board does not show it; more if only a pawn is left to be its
/// victim, and more again if nobody is.
const HIDDEN_CAPTURE: f32 = 2.0;
const OF_A_PAWN: f32 = 2.0;
const OF_NOBODY: f32 = 8.0;

/// What has become of one side's pieces.
#[derive(Clone, Copy, Default)]
pub struct Stock {
    /// Missing knights, rooks and queens that a pawn can have taken.
    pub pieces: u8,
    /// The same for the dark and the light bishop.
    pub bishops: [bool; 2],
    /// Pieces on the board that were pawns.
    pub promoted: u8,
}

impl Stock {
    pub fn key(self) -> u64 {
        u32::from_le_bytes([self.pieces, self.bishops[0].into(), self.bishops[1].into(), self.promoted])
            .into()
    }

    fn count(self) -> u8 {
        self.pieces + u8::from(self.bishops[0]) + u8::from(self.bishops[1])
    }
}

/// One side's part in the story.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    /// Its pawns' moves, and more for whatever is awkward.
    pub moves: f32,
    /// The files of its missing pawns that no pawn took.
    pub lost_files: u8,
    /// Whether a pawn took one of its pieces.
    pub fed_pawns: bool,
    /// The files on which its pawns can have been promoted.
    pub promotion_files: u8,
}

/// `None` if no game can have these pawns.
pub fn plan(choices: ByColor<&Choices>, stocks: ByColor<Stock>) -> Option<ByColor<Plan>> {
    let fewest = ByColor { white: choices.white.first()?, black: choices.black.first()? };
    for side in Color::ALL {
        let lost_pawns = (fewest[!side].files.count_zeros() as u8).checked_sub(stocks[!side].promoted)?;
        if fewest[side].captures.len() > usize::from(lost_pawns + stocks[!side].count()) {
            return None;
        }
    }
    let (mut best, mut least) = (None, f32::INFINITY);
    for white in choices.white {
        for black in choices.black {
            if plain_moves(white) + plain_moves(black) < least {
                let plans = tell(ByColor { white, black }, stocks);
                if plans.white.moves + plans.black.moves < least {
                    (best, least) = (Some(plans), plans.white.moves + plans.black.moves);
                }
            }
        }
    }
    best
}

fn plain_moves(origins: &Origins) -> f32 {
    f32::from(origins.moves) + origins.captures.len() as f32
}

fn tell(origins: ByColor<&Origins>, mut stocks: ByColor<Stock>) -> ByColor<Plan> {
    let mut plans =
        origins.map(|own| Plan { moves: plain_moves(own), lost_files: !own.files, ..Plan::default() });
    // For each side, the files on which its pawns took something that is not yet explained.
    let mut unfed = ByColor::<u8>::default();
    for side in Color::ALL {
        let (victims, stock) = (&mut plans[!side], &mut stocks[!side]);
        let captures = &origins[side].captures;
        let known_first =
            [true, false].map(|known| captures.iter().filter(move |taken| taken.is_light.is_some() == known));
        for &Capture { file, is_light } in known_first.into_iter().flatten() {
            if victims.lost_files & 1 << file != 0 && victims.lost_files.count_ones() > stock.promoted.into()
            {
                victims.lost_files ^= 1 << file;
                victims.moves += WAY_TO_BE_TAKEN;
            } else if take_piece(stock, is_light) {
                victims.fed_pawns = true;
            } else {
                unfed[side] |= 1 << file;
            }
        }
    }

    // What remains takes captures that the board does not show.
    let mut spare = ByColor::new_with(|side| i32::from(stocks[!side].count()));
    let spare_pawns = ByColor::new_with(|side| {
        plans[!side].lost_files.count_ones() as i32
            - i32::from(stocks[!side].promoted)
            - unfed[side].count_ones() as i32
    });
    let mut hidden_captures = |side: Color, captures: i32| {
        let from_pawns = (captures - spare[side].max(0)).max(0);
        spare[side] -= captures;
        let shortage = (-spare[side] - spare_pawns[side].max(0)).clamp(0, captures);
        HIDDEN_CAPTURE * captures as f32 + OF_A_PAWN * from_pawns as f32 + OF_NOBODY * shortage as f32
    };
    for side in Color::ALL {
        let plan = &mut plans[side];
        for file in members(unfed[!side]) {
            let nearest = members(plan.lost_files).min_by_key(|lost| lost.abs_diff(file));
            plan.moves += nearest
                .map_or(20.0, |lost| 2.0 + hidden_captures(side, lost.abs_diff(file).into()).min(16.0));
            plan.lost_files &= !nearest.map_or(0, |lost| 1 << lost);
        }
        let barred = files_of(origins[!side].straight);
        for _ in 0..stocks[side].promoted {
            let open = plan.lost_files & !barred;
            let usable = if open == 0 { plan.lost_files } else { open };
            plan.promotion_files |= if open == 0 { usable << 1 | usable >> 1 } else { usable };
            plan.moves += hidden_captures(side, (open == 0).into());
            plan.lost_files &= !(usable & usable.wrapping_neg());
        }
    }
    let below_white = [8, 16, 24, 32, 40].map(|ranks| origins.white.straight.shift(-ranks));
    for _passed in
        origins.black.straight & below_white.into_iter().fold(Bitboard::EMPTY, |all, set| all | set)
    {
        let side = Color::from_white(stocks.black.count() > stocks.white.count());
        plans[side].moves += hidden_captures(side, 2);
    }
    plans
}

fn take_piece(stock: &mut Stock, is_light: Option<bool>) -> bool {
    let fits =
        |shade: usize| stock.bishops[shade] && is_light.is_none_or(|is_light| usize::from(is_light) == shade);
    match (0..2).find(|&shade| fits(shade)) {
        Some(shade) => stock.bishops[shade] = false,
        None if stock.pieces > 0 => stock.pieces -= 1,
        None => return false,
    }
    true
}

pub fn members(files: u8) -> impl Iterator<Item = u8> {
    Bitboard(files.into()).into_iter().map(u8::from)
}

fn files_of(men: Bitboard) -> u8 {
    men.0.to_le_bytes().into_iter().fold(0, |files, rank| files | rank)
}
