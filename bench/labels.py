"""Whether the analysis board gives each fault the label that the review gave it."""

from itertools import islice
from pathlib import Path

from common import arguments, games_of, import_moves, scratch, serving

FAULTS = ("inaccuracy", "mistake", "blunder")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=8)
    options = parser.parse_args()
    agreements = []
    with scratch() as data:
        import_moves(data, islice(games_of(options.file), options.games))
        with serving(data) as api:
            for game in api(f"/games?limit={options.games}")["games"]:
                review, moves = api(f"/games/{game['id']}/review", {}), []
                for move in review["moves"]:
                    moves.append(move["played"]["uci"])
                    if move["label"] in FAULTS:
                        verdict = api("/panels/verdict", {"start": review["start"], "moves": moves})
                        agreements.append(move["label"] in verdict["title"])
    print(f"The board agrees with the review on {sum(agreements)} of {len(agreements)} faults")


if __name__ == "__main__":
    main()
