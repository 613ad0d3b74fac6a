//! The themes by which Lichess tags its puzzles.

use std::{collections::HashMap, sync::LazyLock};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::ThemeGroup::{Mates, Motifs, Other, Phases};

/// Sent and stored under Lichess's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&'static str")]
pub struct Theme(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ThemeGroup {
    Motifs,
    Mates,
    Phases,
    Other,
}

/// The file of puzzles knows a theme by its place here, so a new one goes at the end.
const THEMES: &[(ThemeGroup, &str, &str, &str)] = &[
    (Motifs, "hangingPiece", "Hanging piece", "A piece can be taken for nothing."),
    (Motifs, "fork", "Fork", "One piece attacks two."),
    (Motifs, "pin", "Pin", "A piece cannot move without exposing a greater one."),
    (Motifs, "skewer", "Skewer", "A piece must move, and exposes the one behind it."),
    (Motifs, "discoveredAttack", "Discovered attack", "One piece steps aside and another strikes."),
    (Motifs, "discoveredCheck", "Discovered check", "One piece steps aside and another gives check."),
    (Motifs, "doubleCheck", "Double check", "Two pieces give check, so the king must move."),
    (Motifs, "trappedPiece", "Trapped piece", "A piece has no safe square."),
    (Motifs, "capturingDefender", "Removing the defender", "Take the guard, and then what it guarded."),
    (Motifs, "deflection", "Deflection", "Draw a defender away from its duty."),
    (Motifs, "attraction", "Attraction", "Lure a piece to a square where it suffers."),
    (Motifs, "sacrifice", "Sacrifice", "Give up material for something greater."),
    (Motifs, "clearance", "Clearance", "Free a square or a line with gain of time."),
    (Motifs, "interference", "Interference", "Step between a defender and what it guards."),
    (Motifs, "intermezzo", "In-between move", "A threat comes before the expected move."),
    (Motifs, "xRayAttack", "X-ray", "A piece acts through an enemy piece."),
    (Motifs, "collinearMove", "Collinear move", "Slide along the line of an enemy piece without taking it."),
    (Motifs, "quietMove", "Quiet move", "No check and no capture, but no defence either."),
    (Motifs, "defensiveMove", "Defence", "Only an exact move holds."),
    (Motifs, "zugzwang", "Zugzwang", "Every reply makes things worse."),
    (Motifs, "exposedKing", "Exposed king", "The king has lost its cover."),
    (Motifs, "kingsideAttack", "Kingside attack", "Attack a king that has castled short."),
    (Motifs, "queensideAttack", "Queenside attack", "Attack a king that has castled long."),
    (Motifs, "attackingF2F7", "Attack on f2 or f7", "Strike at the pawn that only the king guards."),
    (Motifs, "advancedPawn", "Advanced pawn", "A pawn deep in enemy ground decides."),
    (Motifs, "promotion", "Promotion", "A pawn reaches the last rank."),
    (Motifs, "underPromotion", "Underpromotion", "A knight, bishop or rook serves better than a queen."),
    (Motifs, "enPassant", "En passant", "A pawn is taken in passing."),
    (Motifs, "castling", "Castling", "Castling is the strong move."),
    (Mates, "mate", "Any mate", "The line ends in checkmate."),
    (Mates, "mateIn1", "Mate in 1", "Give checkmate at once."),
    (Mates, "mateIn2", "Mate in 2", "Give checkmate in two moves."),
    (Mates, "mateIn3", "Mate in 3", "Give checkmate in three moves."),
    (Mates, "mateIn4", "Mate in 4", "Give checkmate in four moves."),
    (Mates, "mateIn5", "Mate in 5 or more", "A long forced mate."),
    (Mates, "backRankMate", "Back-rank mate", "The king is shut in on its first rank."),
    (Mates, "smotheredMate", "Smothered mate", "A knight mates a king walled in by its own men."),
    (Mates, "anastasiaMate", "Anastasia’s mate", "A knight and a rook or queen catch the king on the edge."),
    (Mates, "arabianMate", "Arabian mate", "A knight and a rook mate in the corner."),
    (Mates, "balestraMate", "Balestra mate", "A bishop mates while the queen cuts off the escape."),
    (Mates, "blindSwineMate", "Blind swine mate", "Two rooks mate on the seventh rank."),
    (Mates, "bodenMate", "Boden’s mate", "Two bishops mate on crossing diagonals."),
    (Mates, "cornerMate", "Corner mate", "A knight mates a king that is held in the corner."),
    (Mates, "doubleBishopMate", "Double bishop mate", "Two bishops mate on neighbouring diagonals."),
    (
        Mates,
        "dovetailMate",
        "Dovetail mate",
        "The queen mates from close by, and two of the king’s men block its way.",
    ),
    (Mates, "epauletteMate", "Epaulette mate", "The king’s own men stand at both its shoulders."),
    (Mates, "hookMate", "Hook mate", "A rook mates, guarded by a knight that a pawn guards."),
    (Mates, "killBoxMate", "Kill box mate", "A rook and the queen shut the king in a box."),
    (Mates, "morphysMate", "Morphy’s mate", "A bishop mates while a rook holds the king in the corner."),
    (Mates, "operaMate", "Opera mate", "A rook mates on the edge, guarded by a bishop."),
    (Mates, "pillsburysMate", "Pillsbury’s mate", "A rook mates while a bishop takes away the corner."),
    (
        Mates,
        "swallowstailMate",
        "Swallow’s tail mate",
        "The queen mates head on, and two of the king’s men block its retreat.",
    ),
    (Mates, "triangleMate", "Triangle mate", "The queen and a rook mate from both sides of the king."),
    (Mates, "vukovicMate", "Vuković mate", "A guarded rook mates head on, with a knight behind it."),
    (Phases, "opening", "Opening", "A tactic in the first moves."),
    (Phases, "middlegame", "Middlegame", "A tactic with most pieces in play."),
    (Phases, "endgame", "Endgame", "A tactic with few pieces left."),
    (Phases, "pawnEndgame", "Pawn ending", "Only kings and pawns."),
    (Phases, "knightEndgame", "Knight ending", "Only knights and pawns."),
    (Phases, "bishopEndgame", "Bishop ending", "Only bishops and pawns."),
    (Phases, "rookEndgame", "Rook ending", "Only rooks and pawns."),
    (Phases, "queenEndgame", "Queen ending", "Only queens and pawns."),
    (Phases, "queenRookEndgame", "Queen and rook ending", "Only queens, rooks and pawns."),
    (Other, "oneMove", "One move", "The solution has one move."),
    (Other, "short", "Two moves", "The solution has two moves."),
    (Other, "long", "Three moves", "The solution has three moves."),
    (Other, "veryLong", "Four moves or more", "The solution has at least four moves."),
    (Other, "equality", "Save the game", "Escape from a lost position."),
    (Other, "advantage", "Gain the upper hand", "Take the chance of a clear advantage."),
    (Other, "crushing", "Win outright", "Punish a blunder."),
    (Other, "master", "Titled players", "From a game of a titled player."),
    (Other, "masterVsMaster", "Two titled players", "From a game between titled players."),
    (Other, "superGM", "The world’s best", "From a game of a top grandmaster."),
];

static BY_NAME: LazyLock<HashMap<&str, Theme>> =
    LazyLock::new(|| Theme::all().map(|theme| (theme.name(), theme)).collect());

impl Theme {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..THEMES.len() as u8).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        BY_NAME.get(name).copied()
    }

    /// The known ones in a list of names, in the order of [`Self::all`].
    pub fn among(names: &str) -> Vec<Self> {
        let mut themes = Vec::from_iter(names.split(|c: char| !c.is_alphanumeric()).filter_map(Self::named));
        themes.sort_unstable();
        themes.dedup();
        themes
    }

    pub fn numbered(number: u8) -> Option<Self> {
        (usize::from(number) < THEMES.len()).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn group(self) -> ThemeGroup {
        THEMES[usize::from(self.0)].0
    }

    pub fn name(self) -> &'static str {
        THEMES[usize::from(self.0)].1
    }

    /// The name that players read.
    pub fn label(self) -> &'static str {
        THEMES[usize::from(self.0)].2
    }

    pub fn meaning(self) -> &'static str {
        THEMES[usize::from(self.0)].3
    }
}

impl TryFrom<String> for Theme {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name).ok_or_else(|| format!("there is no puzzle theme “{name:.40}”"))
    }
}

impl From<Theme> for &'static str {
    fn from(theme: Theme) -> Self {
        theme.name()
    }
}
