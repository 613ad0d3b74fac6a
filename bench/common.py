"""What the Python benchmarks share: the program, its server, Stockfish, and files of games and puzzles."""

import argparse
import contextlib
import csv
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

import chess
import chess.engine
import chess.pgn
import zstandard

Json = dict[str, Any]

HINDSIGHT = os.environ["HINDSIGHT"]
INACCURACY, MISTAKE = 0.05, 0.10


def arguments(description: str | None) -> argparse.ArgumentParser:
    name = Path(sys.argv[0]).stem.replace("_", "-")
    return argparse.ArgumentParser(
        f"bench/run {name}", description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="hindsight-") as folder:
        yield Path(folder)


def command(data: Path, *words: object) -> list[str]:
    return [HINDSIGHT, "--data", str(data), *map(str, words)]


def run(data: Path, *words: object, questions: Iterable[Json] = ()) -> list[Json]:
    """Runs a command that prints JSON lines."""
    lines = "".join(json.dumps(question) + "\n" for question in questions)
    done = subprocess.run(command(data, *words), input=lines, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


class Server:
    def __init__(self, address: str, pid: int) -> None:
        self.address, self.pid = address, pid
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def __call__(self, route: str, body: object = None, method: str | None = None) -> Any:
        data, headers = None if body is None else json.dumps(body).encode(), {"Content-Type": "application/json"}
        request = urllib.request.Request(f"{self.address}/api{route}", data, headers, method=method)
        with self.opener.open(request) as reply:
            return json.loads(reply.read() or "null")


@contextlib.contextmanager
def serving(data: Path, days_ahead: int = 0) -> Iterator[Server]:
    words = command(data, "serve", "--no-open", "--port", 0)
    env = {**os.environ, "HINDSIGHT_DAYS_AHEAD": str(days_ahead)}
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=env) as process:
        assert process.stdout
        try:
            yield Server(process.stdout.readline().strip(), process.pid)
        finally:
            process.terminate()


def installed(name: str) -> str:
    # Debian keeps its chess programs in a folder that is not on everyone's PATH.
    return shutil.which(name) or shutil.which(name, path="/usr/games") or sys.exit(f"Install {name} first.")


def stockfish() -> chess.engine.SimpleEngine:
    return chess.engine.SimpleEngine.popen_uci(installed("stockfish"))


def win_chance(score: chess.engine.Score) -> float:
    return 1 / (1 + math.exp(-0.00368208 * score.score(mate_score=10_000)))


def text_of(file: Path) -> TextIO:
    if file.suffix == ".zst":
        text: TextIO = zstandard.open(file, "rt", encoding="utf-8-sig")
        return text
    return file.open(encoding="utf-8-sig")


def games_of(file: Path) -> Iterator[chess.pgn.Game]:
    """Gives the standard games that begin at the usual start."""
    with text_of(file) as text:
        while game := chess.pgn.read_game(text):
            if game.headers.get("Variant", "Standard") == "Standard" and "FEN" not in game.headers and not game.errors:
                yield game


def import_moves(data: Path, games: Iterable[chess.pgn.Game]) -> None:
    """Leaves out the comments, so that the program sees nobody's analysis."""
    file = data / "games.pgn"
    with file.open("w", encoding="utf-8") as out:
        for game in games:
            game.accept(chess.pgn.FileExporter(out, comments=False, variations=False))
    run(data, "import", file, "--json")


def puzzles_of(file: Path) -> list[dict[str, str]]:
    with text_of(file) as text:
        return list(csv.DictReader(text))


def puzzle_question(row: dict[str, str], with_last_move: bool = True) -> Json:
    """A row of Lichess's begins one move early, with the move that allows the solution."""
    last_move, *line = row["Moves"].split()
    board = chess.Board(row["FEN"])
    board.push_uci(last_move)
    history = {"before": row["FEN"], "last_move": last_move} if with_last_move else {}
    return {"fen": board.fen(), "line": " ".join(line), **history}
