"""Imports generated games into empty libraries, then times questions to the last one over HTTP.

The files come from `bench/run library`. Each library is made beside its file, and left there;
--keep asks the one that is there already.
"""

import json
import os
import shutil
import socket
import statistics
import subprocess
import time
from pathlib import Path
from urllib.parse import quote, urlencode

from common import Json, arguments, command, serving

REGULAR = "Generated regular"
FILTERS = {"speeds": "blitz,rapid", "from": "2019-01-01", "min_rating": 1600}
REPEATS = 100


def import_afresh(file: Path) -> float:
    """Gives the seconds a game."""
    data = file.with_suffix(".data")
    shutil.rmtree(data, ignore_errors=True)
    # Reading it once keeps the import from waiting for the disk.
    with file.open("rb") as text:
        while text.read(1 << 24):
            pass
    os.sync()
    started = time.monotonic()
    process = subprocess.Popen(command(data, "import", file, "--json"), stdout=subprocess.PIPE)
    assert process.stdout
    games: int = json.load(process.stdout)["added"]
    _, _, usage = os.wait4(process.pid, 0)
    seconds, cpu = time.monotonic() - started, usage.ru_utime + usage.ru_stime
    stored = sum(path.stat().st_size for path in data.rglob("*") if path.is_file())
    print(
        f"{games:,} games: {seconds:.2f} s, {1e6 * seconds / games:.1f} µs a game ({1e6 * cpu / games:.1f} of CPU), "
        f"peak {usage.ru_maxrss / 1024:.0f} MB, {stored / file.stat().st_size:.3f} of the PGN's size"
    )
    return seconds / games


class Connection:
    """Bare, since http.client would take longer than the server does."""

    def __init__(self, address: str) -> None:
        self.host = address.removeprefix("http://")
        name, port = self.host.split(":")
        self.socket = socket.create_connection((name, int(port)))
        self.replies = self.socket.makefile("rb")

    def milliseconds(self, route: str, query: Json) -> float:
        path = f"/api/{route}?{urlencode(query, quote_via=quote)}"
        request = f"GET {path} HTTP/1.1\r\nHost: {self.host}\r\n\r\n".encode()
        started = time.perf_counter()
        self.socket.sendall(request)
        status, *headers = iter(self.replies.readline, b"\r\n")
        length = next(int(line.split(b":")[1]) for line in headers if line.lower().startswith(b"content-length"))
        body = self.replies.read(length)
        elapsed = time.perf_counter() - started
        assert b" 200 " in status, body
        return 1000 * elapsed


def processor_seconds(pid: int) -> float:
    """By the id that Linux gives a process's clock."""
    return time.clock_gettime(~pid << 3 | 2)


def ask(file: Path) -> None:
    fens = file.with_suffix(".fens").read_text().splitlines()
    with serving(file.with_suffix(".data")) as server:
        connection = Connection(server.address)
        print(f"the first answer after a start: {connection.milliseconds('explorer', {}):.2f} ms")
        questions: list[tuple[str, str, list[Json]]] = [
            ("explorer, the start", "explorer", [{}] * REPEATS),
            ("explorer, positions at all depths, each once", "explorer", [{"fen": fen} for fen in fens]),
            ("explorer, the start, one collection", "explorer", [{"collection": 1}] * REPEATS),
            (
                "explorer, the start, one player as White",
                "explorer",
                [{"player": REGULAR, "colour": "white"}] * REPEATS,
            ),
            ("explorer, the start, by speed, date and rating", "explorer", [FILTERS] * REPEATS),
            ("explorer, all depths, by speed, date and rating", "explorer", [{"fen": fen, **FILTERS} for fen in fens]),
            ("games, the newest", "games", [{}] * 20),
            ("games, by speed, date and rating", "games", [FILTERS] * 20),
            ("games, searched for a word", "games", [{"text": "sicilian"}] * 20),
            ("games, sorted by White's name", "games", [{"sort": "white", "ascending": "true"}] * 20),
            ("games, with a position", "games", [{"fen": fen} for fen in fens[:50]]),
            ("advisor, one player", "advice", [{"player": REGULAR}] * 10),
        ]
        for name, route, queries in questions:
            before = processor_seconds(server.pid)
            times = sorted(connection.milliseconds(route, query) for query in queries)
            print(
                f"{name}: median {statistics.median(times):.2f} ms, "
                f"95% within {times[len(times) * 95 // 100]:.2f} ms, "
                f"{1000 * (processor_seconds(server.pid) - before) / len(times):.2f} ms of CPU"
            )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--keep", action="store_true")
    options = parser.parse_args()
    if not options.keep:
        paces = [import_afresh(file) for file in options.files]
        if len(paces) > 1:
            print(f"time a game, the last over the first: {paces[-1] / paces[0]:.2f}")
    ask(options.files[-1])


if __name__ == "__main__":
    main()
