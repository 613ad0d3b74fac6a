//! The catalogue of the model's inputs. An attribute is a small table of facts, such as "which piece, to which
//! square", and each of its cells owns a row of weights.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Inputs that can be left out together, to measure what they add.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Group {
    /// Which piece goes where.
    Move,
    /// The men, and the patterns round a move's squares.
    Board,
    /// Exchanges, threats made and met, attacked and defended squares.
    Threats,
    /// Checks, king safety and mobility.
    Activity,
    Search,
    LastMoves,
    Ratings,
    Time,
}

macro_rules! catalogue {
    ($(#[$about:meta])* $name:ident { $($group:ident { $($(#[$doc:meta])* $attribute:ident $shape:tt,)* })* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug)]
        pub enum $name { $($($(#[$doc])* $attribute,)*)* }

        impl $name {
            const SHAPES: &[&[usize]] = &[$($(&$shape,)*)*];
            const GROUPS: &[Group] = &[$($({ let _ = Self::$attribute; Group::$group },)*)*];
            const STARTS: [usize; Self::SHAPES.len() + 1] = starts(Self::SHAPES);
            pub const ROWS: usize = Self::STARTS[Self::SHAPES.len()];

            /// A fact beyond its range counts as the last of it, so that counts need no ceiling.
            #[inline(always)]
            pub fn row<const N: usize>(self, facts: [usize; N]) -> u16 {
                let shape = Self::SHAPES[self as usize];
                assert!(shape.len() == N);
                let cell = (0..N).fold(0, |cell, axis| cell * shape[axis] + facts[axis].min(shape[axis] - 1));
                (Self::STARTS[self as usize] + cell) as u16
            }

            pub fn rows_of(group: Group) -> Vec<Range<usize>> {
                let members = (0..Self::GROUPS.len()).filter(move |&index| Self::GROUPS[index] == group);
                members.map(|index| Self::STARTS[index]..Self::STARTS[index + 1]).collect()
            }
        }
    };
}

const fn starts<const N: usize>(shapes: &[&[usize]]) -> [usize; N] {
    let mut starts = [0; N];
    let mut index = 0;
    while index < shapes.len() {
        let (mut cells, mut axis) = (1, 0);
        while axis < shapes[index].len() {
            cells *= shapes[index][axis];
            axis += 1;
        }
        starts[index + 1] = starts[index] + cells;
        index += 1;
    }
    assert!(starts[N - 1] <= u16::MAX as usize);
    starts
}

const ROLE: usize = 6;
/// A role, or none.
const ANY: usize = 7;
/// A role of either side.
const MAN: usize = 12;
const SQUARE: usize = 64;
const FLAG: usize = 2;
/// Files apart, and ranks ahead or behind.
const OFFSET: usize = 8 * 15;
/// Three squares side by side, each empty, off the board, or a pawn or piece of either side.
const TRIO: usize = 6 * 6 * 6;
/// A signed amount of centipawns, in steps that grow.
pub const AMOUNT: usize = 41;
/// What an exchange gains.
const GAIN: usize = 9;
/// How many steps from a move's squares a man counts as its neighbour.
pub const NEAR_DESTINATION: usize = 3;
pub const NEAR_ORIGIN: usize = 2;
pub const KNOTS: usize = 8;

catalogue! {
    /// What is said of one move. Squares are as the mover sees them.
    Trait {
        Move {
            Destination [ROLE, SQUARE],
            Origin [ROLE, SQUARE],
            Stride [ROLE, OFFSET],
            /// Plain, a promotion to each role, castling on each wing, en passant; then the victim.
            Nature [8, ANY],
        }
        Board {
            CaptureSquare [ROLE, SQUARE],
            AheadOfDestination [ROLE, TRIO],
            BehindDestination [ROLE, TRIO],
            BesideDestination [ROLE, 6, 6],
            FarAheadOfDestination [FLAG, TRIO],
            AheadOfOrigin [FLAG, TRIO],
            BehindOrigin [FLAG, TRIO],
            /// Whose pawns stand on the origin's file and on the destination's.
            Files [ROLE, 4, 4],
            /// Passed before, passed after, the rank reached, and whether their king can catch it.
            Passer [FLAG, FLAG, 8, FLAG],
            /// How the weak pawns of each side and their passed pawns change in number.
            Structure [3, 3, 3],
            /// Whose passed pawn is on the file, and whether the piece is ahead of it.
            ByPasser [ROLE, FLAG, FLAG],
            /// The distance to their nearest pawn, before and after.
            KingToPawns [7, 7],
        }
        Threats {
            Exchange [ROLE, ANY, GAIN],
            /// The cheapest attacker and defender.
            DestinationContest [ROLE, ANY, ANY],
            OriginContest [ROLE, ANY, ANY],
            /// Attackers, defenders, and whether it captures.
            DestinationCount [ROLE, 3, 3, FLAG],
            /// In danger before, in danger after, captures, and can be chased by a pawn.
            Safety [ROLE, FLAG, FLAG, FLAG, FLAG],
            /// A long or backward capture is easy to overlook: its role, reach and direction, and whether it wins.
            Captor [ROLE, 5, 3, FLAG],
            /// The target, its defenders, whether the attack is new, and whether the attacker is safe.
            Attacks [ROLE, ROLE, 3, FLAG, FLAG],
            /// The ward, and whether it was attacked or in danger.
            Defends [ROLE, ROLE, 3],
            /// Their two dearest men newly in danger, whether the mover is safe, and check.
            NewThreats [ANY, ANY, FLAG, FLAG],
            /// Our dearest man in danger before and after, and the victim.
            Danger [ANY, ANY, ANY],
            /// Another of our men is newly in danger; whether it was attacked before.
            Abandons [ROLE, FLAG],
            /// Another of our men is out of danger; whether it is still attacked, and whether by a capture.
            Rescues [ROLE, FLAG, FLAG],
            /// Their dearest man that was in danger and stays so, and the victim.
            Declines [ROLE, ANY],
            Uncovers [ROLE],
            /// Two men in line with the moved piece.
            LinesUp [3, MAN, MAN],
            /// It leaves or enters a line from their slider to our man.
            Shields [FLAG, ROLE, ROLE],
            /// What the piece could attack next from a safe square: dearest and second target.
            Prepares [ROLE, ANY, ANY],
        }
        Activity {
            /// Direct or discovered; safe; the replies.
            Check [ROLE, FLAG, FLAG, 5],
            ToTheirKing [ROLE, OFFSET],
            NearsTheirKing [ROLE, 7, 7],
            NearsOurKing [ROLE, 7, 7],
            /// Squares by their king that the piece attacks, and that all our men do.
            KingAttack [ROLE, 4, 7],
            /// Attacked squares by our king, before and after.
            KingDanger [7, 7],
            Mobility [ROLE, 9, 9],
            /// The change in the squares that our other men control.
            Room [11],
            /// Another of our pieces, whether it is still at home, and how its freedom changes.
            Frees [ROLE, FLAG, 7, FLAG],
            /// Their piece that loses safe squares, how many, and whether one was in our half.
            Restrains [FLAG, ROLE, 3, FLAG],
            /// The wing, and the men still in the way; the last is for giving up the right.
            Castling [ROLE, FLAG, 5],
            /// It guards a square that our pawn can step to: whether that meets a pawn, and was unsafe.
            Supports [ROLE, FLAG, FLAG, 4],
        }
        Search {
            /// The evaluation's change before any reply, for quiet moves and for others.
            Looks [FLAG, AMOUNT],
            /// How far it falls short of the best move after captures, and after checks too.
            CalmShortfall [AMOUNT],
            SharpShortfall [AMOUNT],
            /// The same in win chance.
            Loss [16],
            Rank [12, FLAG],
            CalmChange [AMOUNT],
            /// What we would gain by moving again, and whether with a check.
            Threat [AMOUNT, FLAG],
            /// Mate was threatened, is allowed, and is now our threat.
            Mates [FLAG, FLAG, FLAG],
            /// The best reply's role and victim, whether it takes the moved piece, and whether it hurts.
            Reply [ROLE, ANY, FLAG, FLAG],
            /// The set of ties to the move that they threaten, and how much that would gain.
            Parries [FLAG, 32, 3],
            /// Our threat's role and victim, and whether the moved piece makes it.
            Intends [ROLE, ANY, FLAG],
            /// The rank among the same piece's moves, and how many of those are about as good.
            Siblings [ROLE, 4, 5],
            /// Another of our men that can go to the same square, and whether it does better.
            Rival [ROLE, ROLE, FLAG, FLAG],
            LooksRank [10],
        }
        LastMoves {
            /// For their last move and for ours.
            DestinationToLast [FLAG, OFFSET],
            OriginToLast [FLAG, OFFSET],
            /// Their last man and its victim, when it is captured now.
            Recapture [ROLE, ROLE, ANY],
            /// The ply, and the set of ties to that move.
            Ties [6, 32],
            TiesByRole [FLAG, ROLE, 32],
            /// Turns for which the move has been on offer, and what it gained at the last and gains now.
            PassedOver [4, 3, 3, FLAG],
            /// The moved piece was in danger at our last turn too.
            LongInDanger [ROLE, FLAG],
            /// It saves or guards a man that their last move attacks.
            Answers [ROLE, FLAG],
            Repeats [FLAG],
            /// How long the man has stood, and how often it has moved.
            Rest [ROLE, 9, 4],
            TargetRest [ROLE, 9],
        }
    }
}

catalogue! {
    /// What is said of the position and its mover.
    Setting {
        Board {
            Man [MAN, SQUARE],
            Material [21],
            Pieces [15],
            Colour [FLAG],
            Rights [FLAG, 4],
        }
        Threats {
            Dangers [ANY, ANY],
        }
        Activity {
            /// In check, and the number of moves in fours.
            Choices [FLAG, 14],
        }
        Search {
            Prospects [AMOUNT],
            /// How far the second move falls short of the best.
            Margin [AMOUNT],
            /// What they would gain if we passed.
            Pressure [AMOUNT],
        }
        LastMoves {
            Arrived [4, ROLE, SQUARE],
            Left [FLAG, SQUARE],
            Took [4, ANY],
            /// Nought when the last moves are not known.
            Age [30],
        }
        Ratings {
            Rating [KNOTS],
            OpponentRating [KNOTS],
        }
        Time {
            Duration [KNOTS],
            Increment [FLAG],
            Clock [KNOTS],
        }
    }
}

catalogue! {
    /// Which move it is. These rows are multiplied by the position's, and so hold what is played where.
    Key {
        Move {
            Destination [ROLE, SQUARE],
            Origin [ROLE, SQUARE],
        }
    }
}

catalogue! {
    /// Each man near a move: the moved piece, the man, and the files and ranks between.
    Neighbour {
        Board {
            OfDestination [ROLE, MAN, NEAR_DESTINATION + 1, 2 * NEAR_DESTINATION + 1],
            OfOrigin [ROLE, MAN, NEAR_ORIGIN + 1, 2 * NEAR_ORIGIN + 1],
        }
    }
}
