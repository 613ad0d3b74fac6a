"""How well the motifs of `explain` agree with the themes of Lichess's puzzles."""

import statistics
from collections import Counter
from pathlib import Path

from common import arguments, puzzle_question, puzzles_of, run, scratch


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("puzzles", type=Path)
    rows = puzzles_of(parser.parse_args().puzzles)
    with scratch() as data:
        answers = run(data, "explain", questions=map(puzzle_question, rows))
    named, themed, both = Counter[str](), Counter[str](), Counter[str]()
    for row, answer in zip(rows, answers, strict=True):
        motifs, themes = set(answer.get("motifs", [])), set(row["Themes"].split())
        named.update(motifs)
        themed.update(themes)
        both.update(motifs & themes)
    # Lichess also has themes that are no motifs, such as a puzzle's length.
    scores = {motif: 2 * both[motif] / (named[motif] + themed[motif]) for motif in named.keys() & themed.keys()}
    for motif, score in sorted(scores.items()):
        print(f"{motif:20} F1 {score:.3f}, named {named[motif]} times to Lichess's {themed[motif]}")
    print(f"{len(rows)} puzzles, {len(scores)} motifs: mean F1 {statistics.fmean(scores.values()):.3f}")


if __name__ == "__main__":
    main()
