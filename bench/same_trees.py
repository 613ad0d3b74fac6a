"""Says whether python-chess reads the same games from each file and from its copy.

The copies are in one folder, under the same names. Compared are the start, every move of every variation in
order, glyphs, comments (as words, since lines are broken anew) and the tags that say something.
"""

import io
import sys
from pathlib import Path

import chess.pgn

from common import arguments


def games_in(path: Path) -> list[chess.pgn.Game]:
    raw = path.read_bytes()
    try:
        text = io.StringIO(raw.decode("utf-8-sig"), newline=None)
    except UnicodeDecodeError:
        text = io.StringIO(raw.decode("latin-1"), newline=None)
    return list(iter(lambda: chess.pgn.read_game(text), None))


def tree_of(game: chess.pgn.Game) -> list[object]:
    nodes: list[object] = [game.board().fen()]
    waiting: list[chess.pgn.GameNode] = [game]
    while waiting:
        node = waiting.pop()
        words = [" ".join(texts).split() for texts in (getattr(node, "starting_comments", []), node.comments)]
        nodes.append((node.move, len(node.variations), sorted(node.nags), words))
        waiting.extend(node.variations)
    return nodes


def tags_of(game: chess.pgn.Game) -> set[tuple[str, str]]:
    # The start is compared as a position.
    return {
        (name, value) for name, value in game.headers.items() if value.strip("?.* ") and name not in ("FEN", "SetUp")
    }


def main() -> bool:
    parser = arguments(__doc__)
    parser.add_argument("copies", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    games = different = 0
    for path in options.files:
        originals, copies = games_in(path), games_in(options.copies / path.name)
        games += len(originals)
        if len(originals) != len(copies):
            different += len(originals)
            print(f"{path.name}: {len(originals)} games, and {len(copies)} in the copy")
            continue
        for number, (original, copy) in enumerate(zip(originals, copies, strict=True), 1):
            nodes = next(
                (pair for pair in zip(tree_of(original), tree_of(copy), strict=False) if pair[0] != pair[1]), None
            )
            if nodes:
                different += 1
                print(f"{path.name}, game {number}: {nodes[0]} became {nodes[1]}")
            if changed := tags_of(original) - tags_of(copy):
                new = tags_of(copy) - tags_of(original)
                print(f"{path.name}, game {number}: tags {sorted(changed)} became {sorted(new)}")
    print(f"{games - different} of {games} games in {len(options.files)} files have the same tree")
    return different > 0


if __name__ == "__main__":
    sys.exit(main())
