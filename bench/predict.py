"""How many positions a second `predict` answers, its start included, at best of three runs."""

import random
import time
from itertools import islice
from pathlib import Path

import chess.pgn

from common import Json, arguments, games_of, run, scratch

RUNS = 3
POSITIONS_A_GAME = 3
FIRST_PLY = 10


def questions_of(game: chess.pgn.Game, dice: random.Random) -> list[Json]:
    moves = [move.uci() for move in game.mainline_moves()]
    plies = range(FIRST_PLY, len(moves))
    ratings = [game.headers.get(tag, "") for tag in ("WhiteElo", "BlackElo")]
    if not all(rating.isdigit() for rating in ratings):
        return []
    return [
        {"moves": moves[:ply], "rating": int(ratings[ply % 2]), "opponent_rating": int(ratings[1 - ply % 2])}
        for ply in dice.sample(plies, min(POSITIONS_A_GAME, len(plies)))
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=2000)
    options, dice = parser.parse_args(), random.Random(1)
    questions = [one for game in islice(games_of(options.file), options.games) for one in questions_of(game, dice)]
    # Neighbours from one game could share work.
    dice.shuffle(questions)
    times = []
    with scratch() as data:
        for _ in range(RUNS):
            started = time.perf_counter()
            answers = run(data, "predict", questions=questions)
            times.append(time.perf_counter() - started)
            assert sum("top" in answer for answer in answers) == len(questions)
    print(f"{len(questions):,} positions in {min(times):.2f} s: {len(questions) / min(times):,.0f} a second")


if __name__ == "__main__":
    main()
