#!/usr/bin/env python3
"""The share of players' mistakes that get a specific reason, rather than only the line and its cost."""

import argparse
import json
import subprocess
import tempfile
from collections import Counter


def causes(options: argparse.Namespace, games: str, player: str) -> Counter:
    """Mines one player's games in a scratch folder, and counts the cards by the cause that they are given."""
    with tempfile.TemporaryDirectory() as folder:

        def hindsight(*arguments: str) -> str:
            command = [options.bin, "--data", folder, *arguments]
            return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

        hindsight("import", games, "--json")
        effort = ["--last", str(options.last), "--engine", options.engine, "--threads", str(options.threads)]
        hindsight("mine", "--player", player, *effort, "--json")
        cards = hindsight("export", "cards", "--format", "jsonl").splitlines()
        return Counter(json.loads(card)["cause"] or "unknown" for card in cards)


def report(name: str, counts: Counter) -> None:
    specific = counts.total() - counts["unknown"]
    details = ", ".join(f"{cause} {count}" for cause, count in counts.most_common())
    print(f"{name}: {specific} of {counts.total()}, {specific / max(counts.total(), 1):.0%} ({details})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="+", metavar="PLAYER=FILE", help="a name, and a file with that player's games")
    parser.add_argument("--bin", default="target/release/hindsight", help="the program to measure")
    parser.add_argument("--engine", default="builtin", help="as for `mine`")
    parser.add_argument("--last", type=int, default=30, help="how many of each player's latest games to mine")
    parser.add_argument("--threads", type=int, default=1, help="as for `mine`")
    options = parser.parse_args()
    total = Counter()
    for argument in options.players:
        player, separator, games = argument.partition("=")
        if not separator:
            parser.error(f"{argument} is not PLAYER=FILE")
        counts = causes(options, games, player)
        report(games, counts)
        total += counts
    report("all", total)


if __name__ == "__main__":
    main()
