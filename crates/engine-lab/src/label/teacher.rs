//! The teacher: Stockfish 15.1's network (CC0), thirty times the size of ours. Asking Stockfish itself takes a
//! round trip a position, so the file that its `export_net` command writes is evaluated here.

use std::iter::zip;

use anyhow::{Context, Result, ensure};
use arrayvec::ArrayVec;
use hindsight_engine::internals::{Board, Man};
use hindsight_nn::{Buffer, Kernels, Row, weights::Element};
use shakmaty::{Bitboard, Color, File, Role, Square};

/// The format's version and the hash of the architecture.
const SIGNATURE: [i32; 2] = [0x7AF3_2F20, 0x1C10_2EF2];
const WIDTH: usize = 1024;
/// 32 squares for the king, and 11 kinds of men: both kings are of one kind.
const FEATURES: usize = 32 * 11 * 64;
/// One for every four men on the board.
const STACKS: usize = 8;

pub struct Teacher {
    rows: Buffer<Row<WIDTH>>,
    /// For each feature and stack, a term that bypasses the layers.
    direct: Vec<i32>,
    stacks: Vec<Stack>,
    /// For each side and square of its king, the last position seen.
    snapshots: Vec<Snapshot>,
    kernels: Kernels,
}

struct Stack {
    first_biases: Vec<i32>,
    first: Buffer<Row<WIDTH>>,
    second_biases: Vec<i32>,
    second: Vec<i16>,
    last_bias: i32,
    last: Vec<i16>,
}

#[derive(Clone)]
struct Snapshot {
    sums: Row<WIDTH>,
    direct: [i32; STACKS],
    men: [Bitboard; Man::KINDS],
}

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn take<T: Element>(&mut self, count: usize) -> Result<Vec<T>> {
        Ok(T::read_all(self.0.split_off(..count.saturating_mul(size_of::<T>())).context("it is cut short")?))
    }

    fn take_widened(&mut self, count: usize) -> Result<Vec<i16>> {
        Ok(self.take::<i8>(count)?.into_iter().map(i16::from).collect())
    }

    fn skip_hash(&mut self) -> Result<()> {
        self.take::<i32>(1).map(drop)
    }

    fn stack(&mut self) -> Result<Stack> {
        self.skip_hash()?;
        Ok(Stack {
            first_biases: self.take(16)?,
            first: Row::split(&self.take_widened(16 * WIDTH)?),
            second_biases: self.take(32)?,
            second: self.take_widened(32 * 32)?,
            last_bias: self.take(1)?[0],
            last: self.take_widened(32)?,
        })
    }
}

impl Teacher {
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        let mut file = Cursor(file);
        ensure!(file.take::<i32>(2)? == SIGNATURE, "it is not a network of Stockfish 15.1");
        let description = file.take::<i32>(1)?[0];
        file.take::<i8>(description as usize)?;
        file.skip_hash()?;
        let empty_board =
            Snapshot { sums: Row::split(&file.take(WIDTH)?)[0], direct: [0; _], men: [Bitboard::EMPTY; _] };
        Ok(Self {
            rows: Row::split(&file.take(FEATURES * WIDTH)?),
            direct: file.take(FEATURES * STACKS)?,
            stacks: (0..STACKS).map(|_| file.stack()).collect::<Result<_>>()?,
            snapshots: vec![empty_board; 2 * 64],
            kernels: Kernels::fastest(),
        })
    }

    /// For the side to move, in Stockfish's inner unit, of which it prints 361 as one pawn.
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        let [ours, theirs] = [board.turn, !board.turn].map(|side| self.update(board, side));
        let (ours, theirs) = (&self.snapshots[ours], &self.snapshots[theirs]);
        let stack = (board.occupied().count() - 1) / 4;
        let layers = self.kernels.vectorised(
            #[inline(always)]
            || self.stacks[stack].apply(self.kernels, [&ours.sums, &theirs.sums]),
        );
        ((ours.direct[stack] - theirs.direct[stack]) / 2 + layers) / 16
    }

    /// Brings the snapshot for this side's king up to date, and gives its index.
    fn update(&mut self, board: &Board, side: Color) -> usize {
        let king = board.king(side);
        let flip = side.fold_wb(0, 56) | if king.file() < File::E { 7 } else { 0 };
        let seen_king = king as u16 ^ flip;
        let zone = (7 - seen_king / 8) * 4 + (7 - seen_king % 8);
        let index = side as usize * 64 + king as usize;
        let snapshot = &mut self.snapshots[index];

        let (mut added, mut removed) = (ArrayVec::<u16, 32>::new(), ArrayVec::<u16, 32>::new());
        for man in Man::ALL {
            let kind = 2 * (man.role as u16 - 1) + u16::from(man.side != side && man.role != Role::King);
            let feature = |square: Square| (zone * 11 + kind) * 64 + (square as u16 ^ flip);
            let now = board.men(man.side, man.role);
            let then = std::mem::replace(&mut snapshot.men[man.index()], now);
            added.extend((now & !then).into_iter().map(feature));
            removed.extend((then & !now).into_iter().map(feature));
        }
        let before = snapshot.sums;
        self.kernels.add_rows(&mut snapshot.sums, &before, &self.rows, &added, &removed);
        for (features, sign) in [(added, 1), (removed, -1)] {
            for feature in features {
                let terms = &self.direct.as_chunks::<STACKS>().0[usize::from(feature)];
                zip(&mut snapshot.direct, terms).for_each(|(sum, term)| *sum += sign * term);
            }
        }
        index
    }
}

impl Stack {
    #[inline(always)]
    fn apply(&self, kernels: Kernels, sides: [&Row<WIDTH>; 2]) -> i32 {
        let mut products = Row::ZERO;
        for (half, sums) in zip(products.0.chunks_exact_mut(WIDTH / 2), sides) {
            for (product, (&left, &right)) in zip(half, zip(&sums.0, &sums.0[WIDTH / 2..])) {
                *product = (left.clamp(0, 127) * right.clamp(0, 127)) >> 7;
            }
        }
        let first = |neuron: usize| self.first_biases[neuron] + kernels.dot(&products, &self.first[neuron]);
        let mut activations = [0; 32];
        for neuron in 0..15 {
            let sum = i64::from(first(neuron));
            activations[neuron] = ((sum * sum) >> 19).min(127) as i16;
            activations[15 + neuron] = (sum >> 6).clamp(0, 127) as i16;
        }
        let mut output = self.last_bias + first(15) * 600 * 16 / (127 * 64);
        for ((weights, bias), &last) in
            zip(zip(self.second.as_chunks::<32>().0, &self.second_biases), &self.last)
        {
            let sum: i32 = zip(weights, &activations)
                .map(|(&weight, &input)| i32::from(weight) * i32::from(input))
                .sum();
            output += ((bias + sum) >> 6).clamp(0, 127) * i32::from(last);
        }
        output
    }
}

#[cfg(test)]
mod tests {
    use std::{
        io::Write,
        process::{Command, Stdio},
    };

    use hindsight_chess::position::parse_fen;

    use super::*;

    #[test]
    fn it_agrees_with_stockfish() {
        let fens = [
            "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2",
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
            "2kr4/pp3p2/2n5/8/3P4/5N2/5PPP/2R3K1 b - - 0 1",
        ];
        let folder = tempfile::tempdir().unwrap();
        let Some(program) = hindsight_engine::find_stockfish() else {
            return println!("skipped: Stockfish is not installed");
        };
        let mut stockfish = Command::new(program)
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let questions = fens.map(|fen| format!("position fen {fen}\neval\n")).concat();
        write!(stockfish.stdin.take().unwrap(), "export_net teacher.nnue\n{questions}quit\n").unwrap();
        let answers = String::from_utf8(stockfish.wait_with_output().unwrap().stdout).unwrap();
        if !answers.starts_with("Stockfish 15.1") {
            return println!("skipped: this is not Stockfish 15.1");
        }

        let mut teacher =
            Teacher::from_bytes(&std::fs::read(folder.path().join("teacher.nnue")).unwrap()).unwrap();
        let printed = answers
            .lines()
            .filter_map(|line| line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse().ok());
        let printed: Vec<f32> = printed.collect();
        assert_eq!(printed.len(), fens.len());
        for (fen, pawns) in zip(fens, printed) {
            let board = Board::from(&parse_fen(fen).unwrap());
            let ours = (teacher.evaluate(&board) * board.turn.fold_wb(1, -1)) as f32 / 361.0;
            assert!((ours - pawns).abs() < 0.006, "{fen}: {ours} against {pawns}");
        }
    }
}
