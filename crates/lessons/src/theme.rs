//! What the lessons teach. The rules are model-written.

use hindsight_chess::{position::after, uci};
use shakmaty::{Bitboard, Chess, Color, Move, Position, Rank, Role, Square, attacks::pawn_attacks};

#[derive(Debug)]
pub struct Theme {
    pub name: &'static str,
    /// The idea in general.
    pub rule: &'static str,
    shape: Option<Shape>,
}

/// What a first move must look like to be true to a theme, and what is said of one that does not.
type Shape = (fn(&Chess, Move) -> bool, &'static str);

impl Theme {
    /// How a first move falls short of the idea, to follow its name: "(Nf3) takes nothing".
    pub fn shortfall(&self, position: &Chess, played: Move) -> Option<&'static str> {
        self.shape.filter(|(fits, _)| !fits(position, played)).map(|(_, words)| words)
    }
}

const fn theme(name: &'static str, rule: &'static str, shape: Option<Shape>) -> Theme {
    Theme { name, rule, shape }
}

pub static THEMES: [Theme; 22] = [
    theme(
        "Captures",
        "A pawn is worth 1, a knight or bishop 3, a rook 5 and the queen 9. A capture pays if you get more than you lose.",
        Some((|_, played| played.is_capture(), "takes nothing")),
    ),
    theme(
        "Forks",
        "A fork is one man attacking two at once. Only one of them can be saved.",
        Some((
            |position, played| targets(position, played).more_than_one(),
            "does not attack two men at once",
        )),
    ),
    theme(
        "Pins",
        "A man is pinned when moving it would expose the king, or something valuable, behind it.",
        None,
    ),
    theme(
        "Skewers",
        "A skewer attacks a valuable man so that, when it steps aside, the one behind it falls.",
        None,
    ),
    theme(
        "Discovered attacks",
        "One man steps aside and uncovers another’s attack, so a single move makes two threats.",
        Some((uncovers_an_attack, "uncovers no attack")),
    ),
    theme("Double checks", "When two men give check at once, nothing helps but a move of the king.", None),
    theme(
        "Combinations",
        "A combination is a series of forcing moves, often a sacrifice, that ends in a gain.",
        None,
    ),
    theme(
        "Castling",
        "Castling moves the king two squares towards a rook, and the rook to its other side. Neither may have moved before.",
        Some((|_, played| played.is_castle(), "does not castle")),
    ),
    theme("Promotion", "A pawn that reaches the last rank becomes a queen, rook, bishop or knight.", None),
    theme(
        "En passant",
        "A pawn that moves two squares and lands beside an enemy pawn can be taken by it, as if it had moved one.",
        Some((|_, played| played.is_en_passant(), "lets the pawn pass, and that chance never returns")),
    ),
    theme(
        "The centre",
        "Whoever holds d4, e4, d5 and e5 with pawns has more room, and better squares for the pieces.",
        Some((
            |_, played| played.role() == Role::Pawn && Bitboard::CENTER.contains(played.to()),
            "puts no pawn in the centre",
        )),
    ),
    theme(
        "Development",
        "In the opening, bring out a new knight or bishop with each move that you can, towards the centre.",
        Some((develops, "brings out no new knight or bishop")),
    ),
    theme(
        "Gaining time",
        "A useful move that also makes a threat gains a tempo: your opponent must answer, and you move again.",
        Some((attacks_a_bigger_man, "attacks nothing that has to move away")),
    ),
    theme(
        "Trading",
        "An even trade is rarely even. Ask who gains from what is left on the board.",
        Some((trades, "neither makes nor offers a trade of pieces")),
    ),
    theme(
        "Defence",
        "Find your opponent’s threat first. Then block it, guard against it, or make a bigger one.",
        None,
    ),
    theme(
        "Opposition",
        "When the kings face each other with one square between them, the side that has to move must give way.",
        Some((moves_the_king, "is not a move of the king")),
    ),
    theme(
        "The active king",
        "When it cannot be mated, the king is as strong as a knight or a bishop. Use it.",
        Some((moves_the_king, "leaves the king where it is")),
    ),
    theme(
        "Rook lifts",
        "A rook needs no open file to attack: it can step up in front of its pawns and swing across.",
        Some((lifts_a_rook, "lifts no rook")),
    ),
    theme(
        "Outposts",
        "An outpost is a square that your pawn guards and no enemy pawn can ever attack. Knights love them.",
        Some((takes_an_outpost, "puts no piece on an outpost")),
    ),
    theme(
        "Pawn breaks",
        "A pawn break attacks an enemy pawn with one of your own, to open lines or to clear a path.",
        Some((
            |position, played| {
                played.role() == Role::Pawn && (targets(position, played) & position.board().pawns()).any()
            },
            "attacks no pawn with a pawn",
        )),
    ),
    theme(
        "The back rank",
        "A king behind three unmoved pawns can be mated by any rook or queen on its rank.",
        None,
    ),
    theme(
        "Mating patterns",
        "Mate is a check with no way out. The same few pictures come up again and again.",
        None,
    ),
];

/// The enemy men that the man who moved attacks.
fn targets(position: &Chess, played: Move) -> Bitboard {
    let next = after(position, played);
    next.board().attacks_from(uci(played).to().unwrap_or(played.to())) & next.us()
}

fn attacks_a_bigger_man(position: &Chess, played: Move) -> bool {
    targets(position, played).into_iter().any(|square| position.board().role_at(square) > Some(played.role()))
}

fn uncovers_an_attack(position: &Chess, played: Move) -> bool {
    let next = after(position, played);
    let is_new = |square: Square| next.board().attacks_from(square) & !position.board().attacks_from(square);
    (position.us() & next.them()).into_iter().any(|square| (is_new(square) & next.us()).any())
}

fn leaves_home(position: &Chess, played: Move) -> bool {
    played.from().is_some_and(|from| from.rank() == position.turn().backrank())
}

fn develops(position: &Chess, played: Move) -> bool {
    matches!(played.role(), Role::Knight | Role::Bishop) && leaves_home(position, played)
}

fn moves_the_king(_: &Chess, played: Move) -> bool {
    played.role() == Role::King
}

fn trades(position: &Chess, played: Move) -> bool {
    let meets_its_like = (targets(position, played) & position.board().by_role(played.role())).any();
    played.role() != Role::Pawn && (played.capture() > Some(Role::Pawn) || meets_its_like)
}

fn lifts_a_rook(position: &Chess, played: Move) -> bool {
    played.role() == Role::Rook
        && leaves_home(position, played)
        && rank_for(position.turn(), played.to()) > Rank::Second
}

fn takes_an_outpost(position: &Chess, played: Move) -> bool {
    let (us, square) = (position.turn(), played.to());
    let is_guarded = (pawn_attacks(!us, square) & position.our(Role::Pawn)).any();
    let could_attack =
        |pawn: Square| pawn.file().distance(square.file()) == 1 && rank_for(us, pawn) > rank_for(us, square);
    played.role() != Role::Pawn && is_guarded && !position.their(Role::Pawn).into_iter().any(could_attack)
}

fn rank_for(side: Color, square: Square) -> Rank {
    side.relative_rank(square.rank())
}
