"""Whether cards are fair, by Stockfish, and how many of them give reasons.

A card is fair if the game's move costs an inaccuracy, no accepted move costs a mistake, and no refused move is
excellent.
"""

from itertools import islice
from pathlib import Path

import chess
import chess.engine

from common import INACCURACY, MISTAKE, Json, arguments, games_of, import_moves, run, scratch, stockfish, win_chance

EXCELLENT = 0.02


def faults(referee: chess.engine.SimpleEngine, card: Json, nodes: int) -> list[str]:
    board = chess.Board(card["fen"])

    def best_of(*moves: str) -> chess.engine.Score:
        among = [board.parse_uci(move) for move in moves]
        return referee.analyse(board, chess.engine.Limit(nodes=nodes), root_moves=among)["score"].relative

    accepted = [best_of(move) for move in card["accepted"]]
    refused = best_of(*(move.uci() for move in board.legal_moves if move.uci() not in card["accepted"]))
    best = max(*accepted, refused)
    # A card that asks for a mate may refuse a move that merely wins.
    asks_for_mate = best.is_mate() and best > refused
    checks = {
        "the game's move is good": win_chance(best) - win_chance(best_of(card["played"])) < INACCURACY,
        "a mistake is accepted": win_chance(best) - win_chance(min(accepted)) >= MISTAKE,
        "an excellent move is refused": win_chance(best) - win_chance(refused) < EXCELLENT and not asks_for_mate,
    }
    return [fault for fault, is_found in checks.items() if is_found]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=25)
    parser.add_argument("--cards", type=int, default=100, help="at most so many, in the order of a drill")
    parser.add_argument("--nodes", type=int, default=500_000, help="for each of the referee's searches")
    parser.add_argument("--engine", choices=["builtin"])
    options = parser.parse_args()
    with scratch() as data:
        import_moves(data, islice(games_of(options.file), options.games))
        run(data, "mine", "--all-players", "--json", *(["--engine", options.engine] if options.engine else []))
        cards = run(data, "export", "cards", "--limit", options.cards, "--format", "jsonl")
    print(f"{len(cards)} cards")
    print(f"{sum(card['cause'] != 'unknown' for card in cards)} give a reason for the mistake")
    print(f"{sum(card['why_best'] is not None for card in cards)} give a reason for the answer", flush=True)
    fair = 0
    with stockfish() as referee:
        for card in cards:
            if found := faults(referee, card, options.nodes):
                print(f"  {card['fen']}: {'; '.join(found)}", flush=True)
            fair += not found
    print(f"{fair} are fair")


if __name__ == "__main__":
    main()
