"""Repertoires that Hindsight proposes: how long it takes, how deep they go, and whether their moves are sound.

Each player gets 150 moves a colour. Depth is measured against the games in the file of replies, and a line ends where
none of them has its position. `--judge N` has Stockfish go over every Nth proposed move.
"""

import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import chess
import chess.engine
import chess.pgn

from common import Json, Server, arguments, games_of, run, scratch, serving, stockfish, win_chance

Replies = dict[str, Counter[chess.Move]]


def read_replies(file: Path) -> Replies:
    replies: Replies = defaultdict(Counter)
    for game in games_of(file):
        board = game.board()
        for move in list(game.mainline_moves())[:30]:
            replies[board.epd()][move] += 1
            board.push(move)
    return replies


def board_before(proposal: Json) -> tuple[chess.Board, chess.Move]:
    board = chess.Board()
    for move in proposal["line"]["moves"]:
        board.push_uci(move)
    return board, board.pop()


def depth(board: chess.Board, side: bool, answers: dict[str, chess.Move], replies: Replies) -> float:
    is_own = board.turn == side
    moves = Counter([answers[board.epd()]] if board.epd() in answers else []) if is_own else replies[board.epd()]
    total = 0.0
    for move, games in moves.items() if board.ply() < 30 else ():
        board.push(move)
        total += games / moves.total() * (is_own + depth(board, side, answers, replies))
        board.pop()
    return total


def propose(api: Server, repertoire: int, request: Json) -> list[Json]:
    job = api(f"/repertoires/{repertoire}/proposals", request)
    while job["state"] == "running":
        time.sleep(0.1)
        job = api(f"/jobs/{job['id']}")
    return list(job["report"]["proposals"])


def builds(name: str, games: str) -> Iterator[tuple[str, float, list[Json]]]:
    """Gives, for each colour, the seconds that the usual size took and the proposals for 150 moves."""
    with scratch() as data:
        run(data, "import", games, "--json")
        with serving(data) as api:
            api("/settings", {"me": [name]}, "PATCH")
            for colour in ("white", "black"):
                repertoire = api("/repertoires", {"source": {"kind": "empty"}, "colour": colour})["id"]
                started = time.monotonic()
                usual = propose(api, repertoire, {"one_in": 100})
                seconds = time.monotonic() - started
                print(f"{name}, {colour}: {dict(Counter(one['kind'] for one in usual))} in {seconds:.0f} s", end="; ")
                yield colour, seconds, propose(api, repertoire, {"one_in": 1000, "most_moves": 150})[:150]


def loss(engine: chess.engine.SimpleEngine, proposal: Json) -> float:
    board, move = board_before(proposal)

    def search(moves: list[chess.Move] | None) -> tuple[chess.Move, float]:
        found = engine.analyse(board, chess.engine.Limit(nodes=1_000_000), root_moves=moves)
        return found["pv"][0], win_chance(found["score"].relative)

    best, chance = search(None)
    return 0.0 if best == move else chance - search([move])[1]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("replies", type=Path)
    parser.add_argument("players", nargs="+", metavar="NAME=GAMES")
    parser.add_argument("--judge", type=int, metavar="N")
    parser.add_argument("--ideas", type=Path, help="a file for 100 of the moves' ideas, to be judged by reading")
    options = parser.parse_args()
    replies, depths, times, everything = read_replies(options.replies), [], [], []
    for player in options.players:
        for colour, seconds, proposals in builds(*player.split("=")):
            answers = {board.epd(): move for board, move in map(board_before, proposals)}
            depths.append(depth(chess.Board(), colour == "white", answers, replies))
            print(f"{depths[-1]:.2f} moves deep with {len(proposals)}", flush=True)
            times.append(seconds)
            everything += proposals
    print(f"mean depth {fmean(depths):.2f}; mean {fmean(times):.0f} s, at most {max(times):.0f} s")
    if options.ideas:
        with options.ideas.open("w") as file:
            distinct = {board_before(one)[0].epd(): one for one in everything}
            for one in random.sample(list(distinct.values()), 100):
                print(json.dumps({"line": one["line"]["text"], "idea": one["idea"]}, ensure_ascii=False), file=file)
    if options.judge:
        with stockfish() as engine:
            new = [one for one in everything if one["kind"] != "yours"]
            losses = [loss(engine, one) for one in new[:: options.judge]]
        sound = sum(one < 0.04 for one in losses)
        print(f"{sound} of {len(losses)} proposed moves lose under 0.04; the worst {max(losses):.3f}")


if __name__ == "__main__":
    main()
