"""Says whether python-chess 2 reads the same games from each file and from its copy.

    python3 bench/same_trees.py FOLDER FILE.pgn...

The copies are in FOLDER, under the same names. Compared are the start, every move of every variation in
order, glyphs, comments (as words, since lines are broken anew) and the tags that say something.
"""

import io
import sys
from pathlib import Path

import chess.pgn


def games_in(path):
    raw = path.read_bytes()
    try:
        text = io.StringIO(raw.decode("utf-8-sig"), newline=None)
    except UnicodeDecodeError:
        text = io.StringIO(raw.decode("latin-1"), newline=None)
    return list(iter(lambda: chess.pgn.read_game(text), None))


def tree_of(game):
    nodes, waiting = [game.board().fen()], [game]
    while waiting:
        node = waiting.pop()
        words = [" ".join(texts).split() for texts in (getattr(node, "starting_comments", []), node.comments)]
        nodes.append((node.move, len(node.variations), sorted(node.nags), words))
        waiting.extend(node.variations)
    return nodes


def tags_of(game):
    # The start is compared as a position.
    return {(name, value) for name, value in game.headers.items() if value.strip("?.* ") and name not in ("FEN", "SetUp")}


def main(folder, *files):
    games = different = 0
    for path in map(Path, files):
        originals, copies = games_in(path), games_in(Path(folder, path.name))
        games += len(originals)
        if len(originals) != len(copies):
            different += len(originals)
            print(f"{path.name}: {len(originals)} games, and {len(copies)} in the copy")
            continue
        for number, (original, copy) in enumerate(zip(originals, copies), 1):
            nodes = next((pair for pair in zip(tree_of(original), tree_of(copy)) if pair[0] != pair[1]), None)
            if nodes:
                different += 1
                print(f"{path.name}, game {number}: {nodes[0]} became {nodes[1]}")
            if changed := tags_of(original) - tags_of(copy):
                print(f"{path.name}, game {number}: tags {sorted(changed)} became {sorted(tags_of(copy) - tags_of(original))}")
    print(f"{games - different} of {games} games in {len(files)} files have the same tree")
    return different > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
