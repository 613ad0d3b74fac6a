"""How well `difficulty` tracks the ratings of Lichess's puzzles."""

import statistics
from pathlib import Path

from common import arguments, puzzle_question, puzzles_of, run, scratch


def ranks(values: list[int]) -> list[float]:
    """Equal values share the mean of their places."""
    places: dict[int, list[int]] = {}
    for place, value in enumerate(sorted(values)):
        places.setdefault(value, []).append(place)
    means = {value: statistics.fmean(shared) for value, shared in places.items()}
    return [means[value] for value in values]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("puzzles", type=Path)
    rows = puzzles_of(parser.parse_args().puzzles)
    ratings = [int(row["Rating"]) for row in rows]
    lengths = [len(row["Moves"].split()) for row in rows]
    print(f"{len(rows)} puzzles; the length alone: {statistics.correlation(ranks(lengths), ranks(ratings)):.3f}")
    for with_last_move in True, False:
        questions = [puzzle_question(row, with_last_move) for row in rows]
        with scratch() as data:
            answers = [answer["rating"] for answer in run(data, "difficulty", questions=questions)]
        error = statistics.fmean(abs(answer - rating) for answer, rating in zip(answers, ratings, strict=True))
        correlation = statistics.correlation(ranks(answers), ranks(ratings))
        print(f"{'with' if with_last_move else 'without'} the last move: {correlation:.3f}, mean error {error:.0f}")


if __name__ == "__main__":
    main()
