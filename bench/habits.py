"""The figures of the plan and of the drills for habits, over data folders with one player's mined games each.

The folders are copied first, and are left as they are.
"""

import contextlib
import json
import shutil
import sqlite3
import statistics
import time
import urllib.error
import urllib.request
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import chess.engine

from common import INACCURACY, MISTAKE, Json, Server, arguments, scratch, serving, stockfish, win_chance

NODES = 1_500_000
DAYS = 6


@contextlib.contextmanager
def copy_of(folder: Path) -> Iterator[Path]:
    with scratch() as parent:
        yield Path(shutil.copytree(folder, parent / "data"))


def costliest_habits(original: Path, half: int) -> set[str]:
    """Gives the first three that Insights shows once every other one of the last 400 games is deleted."""
    with copy_of(original) as folder, serving(folder) as api:
        games = [row["game"] for row in api("/insights/games?last=400&limit=500&topic=all")["games"]]
        gone = [str(game["id"]) for game in sorted(games, key=lambda game: (game["played_at"], game["id"]))[half::2]]
        api(f"/games?ids={','.join(gone)}&expected={len(gone)}", method="DELETE")
        return {habit["topic"] for habit in api(f"/insights?last={len(games) - len(gone)}")["habits"][:3]}


def wait_until_still(folder: Path) -> None:
    """Waits until the background has written nothing for a while."""
    with contextlib.closing(sqlite3.connect(folder / "library.sqlite")) as library:
        last = None
        while (version := library.execute("PRAGMA data_version").fetchone()) != last:
            last = version
            time.sleep(12)


def first_position(api: Server) -> float:
    """Gives the seconds from Start on Today."""
    api("/today")
    started = time.perf_counter()
    drill = api(f"/drills/{api('/today/drill', {})['id']}/deal", {})
    seconds = time.perf_counter() - started
    assert drill["turn"]
    return seconds


def exercises(api: Server, folder: Path, skill: str, wanted: int) -> list[Json]:
    """Skips through the drill until so many exercises have been made, and gives those."""
    query = "SELECT content FROM exercises WHERE skill = ? AND content IS NOT NULL ORDER BY id LIMIT ?"
    with contextlib.closing(sqlite3.connect(folder / "library.sqlite")) as library:
        drill: Json = {}
        with contextlib.suppress(urllib.error.HTTPError):
            while len(library.execute(query, (skill, wanted)).fetchall()) < wanted:
                if drill.get("turn"):
                    drill = api(f"/drills/{drill['id']}/skip", {"revision": drill["revision"]})
                else:
                    drill = api(f"/drills/{api('/drills', {'skill': skill})['id']}/deal", {})
        return [json.loads(content) for (content,) in library.execute(query, (skill, wanted))]


def board_of(exercise: Json) -> chess.Board:
    board = chess.Board(exercise["start"])
    for move in exercise["lead_in"]:
        board.push_uci(move)
    return board


def chance(engine: chess.engine.SimpleEngine, board: chess.Board, *moves: str) -> float:
    """Gives the win chance of the side to move on this board, after these moves."""
    after = board.copy()
    for move in moves:
        after.push_uci(move)
    if after.is_checkmate():
        return float(after.turn != board.turn)
    score = engine.analyse(chess.Board(after.fen()), chess.engine.Limit(nodes=NODES), game=object())["score"]
    return win_chance(score.pov(board.turn))


def is_safe(check: Json) -> bool:
    """A safe move loses next to nothing, so its score is near the best one."""
    played, best = (check["verdict"][line]["score"] for line in ("played", "best"))
    return played == best or ("cp" in played and "cp" in best and best["cp"] - played["cp"] < 100)


def confirm(engine: chess.engine.SimpleEngine, exercise: Json) -> tuple[str, bool]:
    board, task = board_of(exercise), exercise["task"]
    best = chance(engine, board)
    if check := task.get("check"):
        loss = best - chance(engine, board, check["verdict"]["played"]["moves"][0])
        return ("safe", loss < INACCURACY) if is_safe(check) else ("unsafe", loss >= MISTAKE)
    if threat := task["threat"]["threat"]:
        return "threat", best - chance(engine, board, "0000", threat["moves"][0]) >= MISTAKE
    return "no threat", best - chance(engine, board, "0000") < MISTAKE


def looks(exercise: Json) -> tuple[Any, ...]:
    board = board_of(exercise)
    move = board.parse_uci(exercise["task"]["check"]["verdict"]["played"]["moves"][0])
    return (
        board.piece_type_at(move.from_square),
        board.is_capture(move),
        board.gives_check(move),
        board.fullmove_number // 5,
    )


def guessed(checks: list[list[Json]]) -> float:
    """Gives the best share that a table of any of the looks gets right, each player's by a table of the others'."""
    rows = [[(looks(one), is_safe(one["task"]["check"])) for one in player] for player in checks]
    shares = []
    for used in range(1, 16):
        right = 0.0
        for player in rows:
            votes: dict[tuple[Any, ...], int] = defaultdict(int)

            def key(seen: tuple[Any, ...], used: int = used) -> tuple[Any, ...]:
                return tuple(look for place, look in enumerate(seen) if used >> place & 1)

            for seen, safe in (row for other in rows if other is not player for row in other):
                votes[key(seen)] += 1 if safe else -1
            right += sum(0.5 if votes[key(seen)] == 0 else (votes[key(seen)] > 0) == safe for seen, safe in player)
        shares.append(right / sum(map(len, rows)))
    return max(shares)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--engine", default="automatic", choices=["automatic", "builtin"])
    parser.add_argument("--each", type=int, default=20, help="exercises of each drill for each player")
    options = parser.parse_args()

    waits, checks, threats = [], [], []
    for original in options.folders:
        odd, even = (costliest_habits(original, half) for half in range(2))
        with copy_of(original) as folder:
            with serving(folder) as api:
                api("/settings", {"engine": {"kind": options.engine}, "background": {"cpu_percent": 100}}, "PATCH")
                focus = api("/plan")["plan"]["focus"]["title"]
                print(f"{original.name}: {focus}; {len(odd & even)} of 3 habits agree", flush=True)
                wait_until_still(folder)
            for day in range(1, DAYS):
                with serving(folder, day) as api:
                    waits.append(first_position(api))
            with serving(folder, DAYS) as api:
                made = [exercises(api, folder, skill, options.each) for skill in ("blunder_check", "spot_the_chance")]
                checks.append(made[0] + made[1])
                threats += exercises(api, folder, "spot_the_threat", options.each)
    print(f"From Start to the first position: median {statistics.median(waits):.3f} s, longest {max(waits):.3f} s")
    print(f"Guessed from the looks alone: {guessed(checks):.1%} of {sum(map(len, checks))}", flush=True)

    tally: dict[str, list[bool]] = defaultdict(list)
    with stockfish() as engine:
        for exercise in [one for player in checks for one in player] + threats:
            kind, is_confirmed = confirm(engine, exercise)
            tally[kind].append(is_confirmed)
            tally["all"].append(is_confirmed)
            if not is_confirmed:
                print(f"  not confirmed: {kind} in {board_of(exercise).fen()}", flush=True)
    for kind, results in sorted(tally.items()):
        print(f"Confirmed, {kind}: {sum(results)} of {len(results)}, {statistics.mean(results):.1%}")


if __name__ == "__main__":
    main()
