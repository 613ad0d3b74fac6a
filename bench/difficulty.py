"""How well `difficulty` tracks the ratings of Lichess's puzzles: difficulty.py HINDSIGHT PUZZLES.csv

Needs python-chess.
"""

import csv
import json
import statistics
import subprocess
import sys

import chess


def question(row: dict[str, str], with_last_move: bool) -> dict[str, str]:
    last_move, *line = row["Moves"].split()
    board = chess.Board(row["FEN"])
    board.push_uci(last_move)
    history = {"before": row["FEN"], "last_move": last_move} if with_last_move else {}
    return {"fen": board.fen(), "line": " ".join(line), **history}


def ranks(values: list[int]) -> list[float]:
    """Equal values share the mean of their places."""
    places: dict[int, list[int]] = {}
    for place, value in enumerate(sorted(values)):
        places.setdefault(value, []).append(place)
    means = {value: statistics.fmean(shared) for value, shared in places.items()}
    return [means[value] for value in values]


def main(program: str, path: str) -> None:
    with open(path, newline="") as file:
        rows = list(csv.DictReader(file))
    ratings = [int(row["Rating"]) for row in rows]
    lengths = [len(row["Moves"].split()) for row in rows]
    print(f"{len(rows)} puzzles; the length alone: {statistics.correlation(ranks(lengths), ranks(ratings)):.3f}")
    for with_last_move in True, False:
        questions = "".join(json.dumps(question(row, with_last_move)) + "\n" for row in rows)
        replies = subprocess.run([program, "difficulty"], input=questions, capture_output=True, text=True, check=True)
        answers = [json.loads(line)["rating"] for line in replies.stdout.splitlines()]
        error = statistics.fmean(abs(answer - rating) for answer, rating in zip(answers, ratings, strict=True))
        correlation = statistics.correlation(ranks(answers), ranks(ratings))
        print(f"{'with' if with_last_move else 'without'} the last move: {correlation:.3f}, mean error {error:.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
