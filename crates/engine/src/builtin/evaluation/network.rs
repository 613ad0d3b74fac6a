//! The network. Each side sees the board from its own end and sums a row of weights for every man; the two
//! sums, clipped and squared, give the score through one of several output layers, chosen by the number of men.

use std::sync::{Arc, LazyLock};

use hindsight_nn::{
    ACTIVATION_CEILING, Buffer, Kernels, Row,
    weights::{Reader, WeightsError, Writer},
};
use shakmaty::{Color, File, Rank, Square};

use crate::builtin::board::Man;

/// The number of sums that each side keeps.
pub const WIDTH: usize = 256;
pub const FEATURES_PER_ZONE: usize = Man::KINDS * 64;
const KING_ZONES: usize = 4;
pub const FEATURES: usize = KING_ZONES * FEATURES_PER_ZONE;
pub const OUTPUT_LAYERS: usize = 8;
/// What an output weight of 1 is stored as.
pub const OUTPUT_UNIT: i32 = 64;
/// What an output of 1 is in centipawns.
pub const CENTIPAWNS: i32 = 256;

pub type Sums = Row<WIDTH>;

pub struct Network {
    /// By feature. A weight of 1 is stored as [`ACTIVATION_CEILING`].
    pub rows: Buffer<Sums>,
    pub bias: Sums,
    /// Two for each output layer: for the side to move, and for the other.
    pub outputs: Buffer<Sums>,
    /// In centipawns.
    pub output_biases: Vec<i16>,
}

impl Network {
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(
                Network::from_bytes(include_bytes!("network.weights")).expect("the embedded weights fit"),
            )
        });
        EMBEDDED.clone()
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let mut file = Reader::new(file)?;
        Ok(Self {
            rows: Row::split(&file.tensor("rows", FEATURES * WIDTH)?),
            bias: Row::split(&file.tensor("bias", WIDTH)?)[0],
            outputs: Row::split(&file.tensor("outputs", OUTPUT_LAYERS * 2 * WIDTH)?),
            output_biases: file.tensor("output-biases", OUTPUT_LAYERS)?,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let joined = |rows: &[Sums]| rows.iter().flat_map(|row| row.0).collect::<Vec<_>>();
        Writer::default()
            .tensor("rows", &joined(&self.rows))
            .tensor("bias", &self.bias.0)
            .tensor("outputs", &joined(&self.outputs))
            .tensor("output-biases", &self.output_biases)
            .finish()
    }

    /// Centipawns for the side whose sums come first, which is to move.
    #[inline]
    pub fn output(&self, kernels: Kernels, [ours, theirs]: [&Sums; 2], layer: usize) -> i32 {
        const ONE: i32 = (ACTIVATION_CEILING as i32).pow(2) * OUTPUT_UNIT;
        let ours = kernels.clipped_square_dot(ours, &self.outputs[2 * layer]);
        let theirs = kernels.clipped_square_dot(theirs, &self.outputs[2 * layer + 1]);
        ours.wrapping_add(theirs) / (ONE / CENTIPAWNS) + i32::from(self.output_biases[layer])
    }
}

#[inline]
pub fn output_layer(men: usize) -> usize {
    ((men - 1) / 4).min(OUTPUT_LAYERS - 1)
}

/// How one side sees the board: from its own end, mirrored so that its king is on the left, and through the
/// weights for the zone where that king stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    side: Color,
    /// Turns a square into the one that this side sees, by exclusive or.
    flip: u8,
    zone: u8,
}

impl View {
    pub(super) const COUNT: usize = 4 * KING_ZONES;

    #[inline]
    pub fn new(side: Color, king: Square) -> Self {
        let flip = side.fold_wb(0, 56) | if king.file() >= File::E { 7 } else { 0 };
        let seen = Square::new(u32::from(king as u8 ^ flip));
        let zone = match (seen.rank(), seen.file()) {
            (Rank::First, File::A | File::B) => 0,
            (Rank::First, _) => 1,
            (Rank::Second, _) => 2,
            _ => 3,
        };
        Self { side, flip, zone }
    }

    #[inline]
    pub fn feature(self, man: Man, square: Square) -> u16 {
        let seen = Man { side: Color::from_white(man.side == self.side), ..man };
        (usize::from(self.zone) * FEATURES_PER_ZONE + seen.index() * 64) as u16
            + u16::from(square as u8 ^ self.flip)
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.zone) * 4 + self.side as usize * 2 + usize::from(self.flip & 1)
    }
}
