"""The import of one PGN file and a first `explore`, beside Scid's import of it, at best of three runs.

Scid works on one thread and builds no index of positions.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from common import arguments, command, installed, run, scratch, text_of

RUNS = 3
SCID_SCRIPT = "set base [sc_base create SCID4 base]; sc_base import $base ../games.pgn; sc_base close $base; exit"


class Cost(NamedTuple):
    seconds: float
    peak_megabytes: float
    stored_bytes: int


def cost(folder: Path, *commands: list[str]) -> Cost:
    """Runs the commands in this folder, which is emptied first."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    # No run should pay for the writes of the one before it.
    os.sync()
    started, peak = time.perf_counter(), 0
    for words in commands:
        process = subprocess.Popen(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"This failed: {' '.join(words)}")
        peak = max(peak, usage.ru_maxrss)
    seconds = time.perf_counter() - started
    return Cost(seconds, peak / 1024, sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("file", type=Path)
    options = parser.parse_args()
    with scratch() as folder:
        file, script, data = folder / "games.pgn", folder / "import.tcl", folder / "data"
        with text_of(options.file) as text, file.open("w", encoding="utf-8") as plain:
            shutil.copyfileobj(text, plain)
        script.write_text(SCID_SCRIPT)
        ours, scids = [], []
        for _ in range(RUNS):
            ours.append(cost(data, command(data, "import", file, "--json"), command(data, "explore", "--json")))
            scids.append(cost(folder / "scid", [installed("tkscid"), str(script)]))
        games, size = run(data, "explore", "--json")[0]["games"], file.stat().st_size
    print(f"{games:,} games in {size / 1e6:.0f} MB")
    for name, costs in ("Hindsight", ours), ("Scid", scids):
        best, peak = min(costs), max(one.peak_megabytes for one in costs)
        print(
            f"{name}: {best.seconds:.2f} s, {1e6 * best.seconds / games:.1f} µs a game, peak {peak:.0f} MB, "
            f"{best.stored_bytes / size:.3f} of the PGN's size"
        )
    print(f"Hindsight is {min(scids).seconds / min(ours).seconds:.2f} times as fast")


if __name__ == "__main__":
    main()
