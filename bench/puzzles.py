"""Imports generated puzzles, packed as Lichess packs them, and then times the start of a round over HTTP.

    python3 bench/puzzles.py target/release/hindsight SAMPLE.csv [--rows 6000000] [--scratch DIR]

SAMPLE.csv is any part of the Lichess puzzle database. A generated row has the position, moves and themes of a random
one of its rows, with an id, a rating and a game of its own. It needs `pzstd`, and 1.5 GB of disk at full size.
"""

import argparse
import csv
import json
import multiprocessing
import os
import random
import statistics
import string
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"


def generate(sample: Path, rows: int, file: Path) -> None:
    """Sorted by id, as the real file is."""
    rng, step = random.Random(1), len(DIGITS) ** 5 // rows
    with sample.open(newline="") as text:
        models = [(f"{row['FEN']},{row['Moves']}", row["Themes"], row["OpeningTags"]) for row in csv.DictReader(text)]
    packer = subprocess.Popen(["pzstd", "-q", "-3", "-o", file], stdin=subprocess.PIPE, text=True)
    packer.stdin.write(HEADER)
    for row in range(rows):
        number, (line, themes, opening) = row * step + rng.randrange(step), rng.choice(models)
        name = "".join(DIGITS[number // len(DIGITS) ** place % len(DIGITS)] for place in range(4, -1, -1))
        rating, game = min(3300, max(400, round(rng.gauss(1500, 550)))), "".join(rng.choices(DIGITS, k=8))
        packer.stdin.write(f"{name},{line},{rating},80,{rng.randint(50, 100)},{rng.randrange(5000)},{themes},"
                           f"https://lichess.org/{game}#40,{opening}\n")
    packer.stdin.close()
    assert packer.wait() == 0


def measure_import(command: list, file: Path, data: Path, rows: int) -> None:
    started = time.monotonic()
    process = subprocess.Popen([*command, "puzzles", "import", file, "--json"], stdout=subprocess.PIPE)
    report = json.load(process.stdout)
    _, _, usage = os.wait4(process.pid, 0)
    assert report["puzzles"] == rows and not report["skipped"], report
    megabytes = lambda pattern: sum(path.stat().st_size for path in data.glob(pattern)) / 1e6
    print(f"{report['added']:,} added, {report['duplicates']:,} updated: {time.monotonic() - started:.1f} s "
          f"({usage.ru_utime + usage.ru_stime:.1f} of CPU), peak {usage.ru_maxrss / 1024:.0f} MB; "
          f"puzzles {megabytes('puzzles.*'):.0f} MB, library {megabytes('library.*'):.1f} MB")


def measure_rounds(command: list) -> None:
    server = subprocess.Popen([*command, "serve", "--no-open", "--port", "0"], stdout=subprocess.PIPE, text=True)
    address, opener = server.stdout.readline().strip(), urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(route: str, body: dict | None = None) -> tuple[float, dict]:
        data = None if body is None else json.dumps(body).encode()
        started = time.perf_counter()
        reply = json.load(opener.open(urllib.request.Request(
            f"{address}/api/{route}", data, {"Content-Type": "application/json"})))
        return 1000 * (time.perf_counter() - started), reply

    try:
        themes = [None] + [theme["theme"] for theme in call("puzzles")[1]["themes"]]
        choices = [{"theme": theme, "rating": rating} for theme in themes for rating in (600, 1500, 2800)]
        for name, times in [
            ("start a round, every theme at three ratings", [call("puzzles/drills", choice)[0] for choice in choices]),
            ("the Puzzles page", [call("puzzles")[0] for _ in range(20)]),
            ("the puzzle of the day", [call("puzzles/daily")[0] for _ in range(20)]),
        ]:
            print(f"{name}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("sample", type=Path)
    parser.add_argument("--rows", type=int, default=6_000_000)
    parser.add_argument("--scratch", help="where the files are made, and deleted afterwards")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.scratch) as scratch:
        file, data = Path(scratch, "puzzles.csv.zst"), Path(scratch, "data")
        # In a process of its own: a child's peak memory begins at its parent's.
        generator = multiprocessing.Process(target=generate, args=(options.sample, options.rows, file))
        generator.start()
        generator.join()
        print(f"{options.rows:,} rows in {file.stat().st_size / 1e6:.0f} MB")
        command = [options.binary, "--data", data]
        for _ in ("afresh", "again"):
            measure_import(command, file, data, options.rows)
        measure_rounds(command)


if __name__ == "__main__":
    main()
