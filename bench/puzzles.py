"""Imports generated puzzles, packed as Lichess packs them, and then times the start of a round over HTTP.

The sample is any part of the Lichess puzzle database. A generated row has the position, moves and themes of a random
one of its rows, with an id, a rating and a game of its own. It needs `pzstd`, and 1.5 GB of disk at full size.
"""

import json
import multiprocessing
import os
import random
import statistics
import string
import subprocess
import tempfile
import time
from pathlib import Path

from common import Json, arguments, command, puzzles_of, serving

DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"


def generate(sample: Path, rows: int, file: Path) -> None:
    """Sorted by id, as the real file is."""
    rng, step = random.Random(1), len(DIGITS) ** 5 // rows
    models = [(f"{row['FEN']},{row['Moves']}", row["Themes"], row["OpeningTags"]) for row in puzzles_of(sample)]
    packer = subprocess.Popen(["pzstd", "-q", "-3", "-o", file], stdin=subprocess.PIPE, text=True)
    assert packer.stdin
    packer.stdin.write(HEADER)
    for row in range(rows):
        number, (line, themes, opening) = row * step + rng.randrange(step), rng.choice(models)
        name = "".join(DIGITS[number // len(DIGITS) ** place % len(DIGITS)] for place in range(4, -1, -1))
        rating, game = min(3300, max(400, round(rng.gauss(1500, 550)))), "".join(rng.choices(DIGITS, k=8))
        packer.stdin.write(
            f"{name},{line},{rating},80,{rng.randint(50, 100)},{rng.randrange(5000)},{themes},"
            f"https://lichess.org/{game}#40,{opening}\n"
        )
    packer.stdin.close()
    assert packer.wait() == 0


def measure_import(file: Path, data: Path, rows: int) -> None:
    started = time.monotonic()
    process = subprocess.Popen(command(data, "puzzles", "import", file, "--json"), stdout=subprocess.PIPE)
    assert process.stdout
    report = json.load(process.stdout)
    _, _, usage = os.wait4(process.pid, 0)
    assert report["puzzles"] == rows and not report["skipped"], report

    def megabytes(pattern: str) -> float:
        return sum(path.stat().st_size for path in data.glob(pattern)) / 1e6

    print(
        f"{report['added']:,} added, {report['duplicates']:,} updated: {time.monotonic() - started:.1f} s "
        f"({usage.ru_utime + usage.ru_stime:.1f} of CPU), peak {usage.ru_maxrss / 1024:.0f} MB; "
        f"puzzles {megabytes('puzzles.*'):.0f} MB, library {megabytes('library.*'):.1f} MB"
    )


def measure_rounds(data: Path) -> None:
    with serving(data) as api:

        def milliseconds(route: str, body: Json | None = None) -> float:
            started = time.perf_counter()
            api(route, body)
            return 1000 * (time.perf_counter() - started)

        themes = [None] + [theme["theme"] for theme in api("/puzzles")["themes"]]
        choices = [{"theme": theme, "rating": rating} for theme in themes for rating in (600, 1500, 2800)]
        for name, times in [
            ("start a round, every theme at three ratings", [milliseconds("/puzzles/drills", one) for one in choices]),
            ("the Puzzles page", [milliseconds("/puzzles") for _ in range(20)]),
            ("the puzzle of the day", [milliseconds("/puzzles/daily") for _ in range(20)]),
        ]:
            print(f"{name}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("sample", type=Path)
    parser.add_argument("--rows", type=int, default=6_000_000)
    parser.add_argument("--scratch", help="where the files are made, and deleted afterwards")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.scratch) as scratch:
        file, data = Path(scratch, "puzzles.csv.zst"), Path(scratch, "data")
        # This has a process of its own, since a child's peak memory begins at its parent's.
        generator = multiprocessing.Process(target=generate, args=(options.sample, options.rows, file))
        generator.start()
        generator.join()
        print(f"{options.rows:,} rows in {file.stat().st_size / 1e6:.0f} MB")
        for _ in ("afresh", "again"):
            measure_import(file, data, options.rows)
        measure_rounds(data)


if __name__ == "__main__":
    main()
