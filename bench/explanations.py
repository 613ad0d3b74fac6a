#!/usr/bin/env python3
"""The share of players' mistakes that get a specific reason, rather than only the line and its cost."""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

BLUNDER = 0.2


def cards(options: argparse.Namespace, folder: Path, games: str, player: str) -> list[dict]:
    """Mines one player's latest games, and confirms the cards. In a kept folder that work is done only once."""

    def hindsight(*arguments: str) -> str:
        command = [options.bin, "--data", folder, *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    if not folder.exists():
        hindsight("import", games, "--json")
    effort = ["--last", str(options.last), "--engine", options.engine, "--threads", str(options.threads)]
    hindsight("mine", "--player", player, *effort, "--json")
    return [json.loads(line) for line in hindsight("export", "cards", "--format", "jsonl").splitlines()]


def report(name: str, cards: list[dict]) -> None:
    counts = Counter(card["cause"] or "unknown" for card in cards)
    specific = counts.total() - counts["unknown"]
    details = ", ".join(f"{cause} {count}" for cause, count in counts.most_common())
    print(f"{name}: {specific} of {counts.total()}, {specific / max(counts.total(), 1):.0%} ({details})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="+", metavar="PLAYER=FILE", help="a name, and a file with that player's games")
    parser.add_argument("--bin", default="target/release/hindsight", help="the program to measure")
    parser.add_argument("--engine", default="builtin", help="as for `mine`")
    parser.add_argument("--last", type=int, default=22, help="how many of each player's latest games to mine")
    parser.add_argument("--threads", type=int, default=1, help="as for `mine`")
    parser.add_argument("--keep", metavar="FOLDER", help="keeps the searches there, so that the next run takes seconds")
    options = parser.parse_args()
    everyone = []
    with tempfile.TemporaryDirectory() as scratch:
        for argument in options.players:
            player, separator, games = argument.partition("=")
            if not separator:
                parser.error(f"{argument} is not PLAYER=FILE")
            found = cards(options, Path(options.keep or scratch, Path(games).name), games, player)
            report(games, found)
            everyone += found
    report(f"a loss of {BLUNDER} or more", [card for card in everyone if card["loss"] >= BLUNDER])
    report("all", everyone)


if __name__ == "__main__":
    main()
