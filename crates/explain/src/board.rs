//! What the men are worth and how they bear on each other.

use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

/// In pawns. The king outweighs everything.
pub fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 99,
    }
}

/// A pin, or a skewer: a bishop, rook or queen attacks one enemy man, and would attack another but for him.
#[derive(Clone, Copy)]
pub struct XRay {
    pub slider: Square,
    pub front: Square,
    pub back: Square,
}

/// Questions about the men on a board, most of them about the man on one square.
/// An empty square is worth nothing and has no friends or enemies.
pub trait Men {
    fn worth(&self, square: Square) -> i32;
    fn attackers(&self, square: Square) -> Bitboard;
    fn guards(&self, square: Square) -> Bitboard;
    /// The enemy men that he attacks.
    fn targets(&self, square: Square) -> Bitboard;
    /// Has no guard, not even one behind an attacker. He need not be attacked.
    fn is_hanging(&self, square: Square) -> bool;
    /// Is attacked while hanging, or by a cheaper man.
    fn is_badly_placed(&self, square: Square) -> bool;
    /// The x-rays in which he is the man in front.
    fn x_rays_through(&self, square: Square) -> impl Iterator<Item = XRay>;
    fn pin_to_king(&self, square: Square) -> Option<XRay>;
    /// Every man but the kings and pawns.
    fn pieces(&self) -> Bitboard;
    /// The material of `side` less the other's.
    fn balance(&self, side: Color) -> i32;
}

impl Men for Board {
    fn worth(&self, square: Square) -> i32 {
        self.role_at(square).map_or(0, value)
    }

    fn attackers(&self, square: Square) -> Bitboard {
        self.color_at(square).map_or(Bitboard::EMPTY, |side| self.attacks_to(square, !side, self.occupied()))
    }

    fn guards(&self, square: Square) -> Bitboard {
        self.color_at(square).map_or(Bitboard::EMPTY, |side| self.attacks_to(square, side, self.occupied()))
    }

    fn targets(&self, square: Square) -> Bitboard {
        self.color_at(square).map_or(Bitboard::EMPTY, |side| self.attacks_from(square) & self.by_color(!side))
    }

    fn is_hanging(&self, square: Square) -> bool {
        let through_attackers = self.occupied() & !(self.attackers(square) & self.sliders());
        self.color_at(square).is_some_and(|side| self.attacks_to(square, side, through_attackers).is_empty())
    }

    fn is_badly_placed(&self, square: Square) -> bool {
        let hanging = self.is_hanging(square);
        self.attackers(square).into_iter().any(|from| hanging || self.worth(from) < self.worth(square))
    }

    fn x_rays_through(&self, front: Square) -> impl Iterator<Item = XRay> {
        (self.attackers(front) & self.sliders()).into_iter().filter_map(move |slider| {
            let piece = self.piece_at(slider)?;
            let beyond = attacks::attacks(slider, piece, self.occupied().without(front));
            let back = (beyond & !self.attacks_from(slider) & self.by_color(!piece.color)).first()?;
            Some(XRay { slider, front, back })
        })
    }

    fn pin_to_king(&self, square: Square) -> Option<XRay> {
        self.x_rays_through(square).find(|ray| self.kings().contains(ray.back))
    }

    fn pieces(&self) -> Bitboard {
        hindsight_chess::position::pieces(self)
    }

    fn balance(&self, side: Color) -> i32 {
        let material = |side| (self.by_color(side) & !self.kings()).into_iter().map(|man| self.worth(man));
        material(side).sum::<i32>() - material(!side).sum::<i32>()
    }
}
