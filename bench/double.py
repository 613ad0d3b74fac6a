"""How often a player's double names the opening moves of their next games.

Each file is one player's export. The last games are held back, and the double knows the others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from common import Json, arguments, games_of, import_moves, run, scratch

PLIES = 14


class Turn(NamedTuple):
    position: str
    question: Json
    played: str


def turns(games: list[chess.pgn.Game], player: str) -> Iterator[Turn]:
    for game in games:
        board = chess.Board()
        for move in islice(game.mainline_moves(), PLIES):
            if game.headers["White" if board.turn else "Black"] == player:
                yield Turn(board.epd(), {"moves": [one.uci() for one in board.move_stack], "rating": 1500}, move.uci())
            board.push(move)


def tally(file: Path, held_back: int) -> Counter[str]:
    games = sorted(games_of(file), key=lambda game: [game.headers.get(tag, "") for tag in ("UTCDate", "UTCTime")])
    [(player, _)] = Counter(game.headers[tag] for game in games for tag in ("White", "Black")).most_common(1)
    known, asked = games[:-held_back], list(turns(games[-held_back:], player))
    seen: dict[str, list[str]] = defaultdict(list)
    for turn in turns(known, player):
        seen[turn.position].append(turn.played)

    with scratch() as data:
        import_moves(data, known)

        def likeliest(**fields: str) -> list[str]:
            answers = run(data, "predict", questions=(turn.question | fields for turn in asked))
            return [answer["top"][0][0] for answer in answers]

        guesses = {"the double": likeliest(player=player), "the model alone": likeliest()}
    guesses["their commonest move, or else the model"] = [
        max(seen[turn.position], key=seen[turn.position].count, default=guess)
        for turn, guess in zip(asked, guesses["the model alone"], strict=True)
    ]
    right = {
        who: sum(move == turn.played for move, turn in zip(moves, asked, strict=True)) for who, moves in guesses.items()
    }
    return Counter(asked=len(asked), **right)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--games", type=int, default=150, help="how many are held back")
    options = parser.parse_args()
    total = sum((tally(file, options.games) for file in options.files), Counter[str]())
    asked = total.pop("asked")
    print(f"{asked} moves")
    for who, right in total.items():
        print(f"{who}: {right / asked:.1%}")


if __name__ == "__main__":
    main()
