"""How often the first repair of a scoresheet is the right one.

Each sheet is a real game with one slip within its first 30 moves, written to its end. A slip that leaves every move
legal is drawn again, since nobody would be asked about it.
"""

import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

import chess
import chess.pgn

from common import arguments, games_of, scratch, serving

KINDS = ["wrong file", "wrong rank", "other piece", "missed pair", "unreadable"]


def slipped(kind: str, board: chess.Board, move: chess.Move, dice: random.Random) -> str | None:
    name, square = board.san(move), chess.square_name(move.to_square)
    if kind == "unreadable":
        return "?"
    if kind == "other piece":
        role = board.piece_type_at(move.from_square)
        twins = [
            one
            for one in board.legal_moves
            if one.to_square == move.to_square
            and one.from_square != move.from_square
            and board.piece_type_at(one.from_square) == role
        ]
        return board.san(twins[0]) if twins else None
    place, scale = (0, "abcdefgh") if kind == "wrong file" else (1, "12345678")
    at = scale.index(square[place])
    wrong = list(square)
    wrong[place] = scale[dice.choice([other for other in (at - 1, at + 1, 7 - at) if 0 <= other < 8])]
    return name.replace(square, "".join(wrong)) if square in name else None


def is_legal(sheet: list[str]) -> bool:
    board = chess.Board()
    try:
        for name in sheet:
            board.push_san(name)
    except ValueError:
        return False
    return True


def sheet_with(kind: str, moves: list[chess.Move], names: list[str], dice: random.Random) -> list[str] | None:
    for ply in dice.sample(range(2, min(60, len(moves) - 6)), min(58, len(moves) - 8)):
        board = chess.Board()
        for move in moves[:ply]:
            board.push(move)
        if kind == "missed pair":
            sheet = names[:ply] + names[ply + 2 :]
        elif wrong := slipped(kind, board, moves[ply], dice):
            sheet = [*names[:ply], wrong, *names[ply + 1 :]]
        else:
            continue
        if not is_legal(sheet):
            return sheet
    return None


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--sheets", type=int, default=500)
    options, dice = parser.parse_args(), random.Random(1)
    places: dict[str, list[int | None]] = defaultdict(list)
    waits: list[float] = []
    with scratch() as data, serving(data) as api:
        for game in games_of(options.file):
            moves, names = list(game.mainline_moves()), [node.san() for node in game.mainline()]
            kind = KINDS[len(waits) % len(KINDS)]
            if len(moves) < 30 or not (sheet := sheet_with(kind, moves, names, dice)):
                continue
            started = time.monotonic()
            repairs = [repair["moves"] for repair in api("/scoresheets/read", {"moves": sheet})["repairs"]]
            waits.append(time.monotonic() - started)
            places[kind].append(repairs.index(names) if names in repairs else None)
            if len(waits) == options.sheets:
                break
    for kind, found in [*places.items(), ("all", [place for some in places.values() for place in some])]:
        first, offered = found.count(0) / len(found), 1 - found.count(None) / len(found)
        print(f"{kind}: first in {first:.0%}, offered in {offered:.0%} of {len(found)}")
    print(f"the median wait is {statistics.median(waits):.2f} s, and the longest {max(waits):.2f} s")


if __name__ == "__main__":
    main()
