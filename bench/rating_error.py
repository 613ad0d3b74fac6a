"""How far `hindsight level` is from the Lichess rating in the games' tags, from one game and from ten.

Games that are in a `--trained` file are left out. Players are drawn, with a fixed seed, from those who have enough
games. Each gives up to `--sets` estimates, from different games.
"""

import random
import re
import statistics
from collections import defaultdict
from pathlib import Path

from common import Json, arguments, run, scratch, text_of


def read(file: Path) -> str:
    with text_of(file) as text:
        return text.read()


def sites(pgn: str) -> set[str]:
    return set(re.findall(r'^\[Site "(http.*)"\]', pgn, re.MULTILINE))


def games_by_player(pgn: str, trained: set[str]) -> dict[str, list[tuple[str, int]]]:
    """Each game's text, with the player's rating in it, where that is within the model's range."""
    players = defaultdict(list)
    for game in re.split(r"\n(?=\[Event )", pgn):
        tags = dict(re.findall(r'^\[(\w+) "(.*)"\]', game, re.MULTILINE))
        for side in ("White", "Black"):
            rating = tags.get(f"{side}Elo", "")
            if rating.isdigit() and 600 <= int(rating) <= 2800 and " 10. " in game and tags.get("Site") not in trained:
                players[tags[side]].append((game, int(rating)))
    return players


def estimate(player: str, games: list[str]) -> Json:
    with scratch() as data:
        file = data / "games.pgn"
        file.write_text("\n".join(games))
        run(data, "import", file, "--json")
        return run(data, "level", "--player", player, "--json")[0]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("pgn", type=Path)
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--sets", type=int, default=1)
    parser.add_argument("--trained", type=Path, nargs="*", default=[])
    options = parser.parse_args()

    draw = random.Random(1)
    trained = {site for file in options.trained for site in sites(read(file))}
    players = [item for item in games_by_player(read(options.pgn), trained).items() if len(item[1]) >= options.games]
    players = draw.sample(players, min(options.players, len(players)))
    ratings, errors, covered = [], [], []
    for player, games in players:
        draw.shuffle(games)
        for number in range(min(options.sets, len(games) // options.games)):
            texts, tagged = zip(*games[number * options.games :][: options.games], strict=True)
            found, rating = estimate(player, list(texts)), statistics.mean(tagged)
            ratings.append(rating)
            errors.append(found["rating"] - rating)
            covered.append(found["low"] <= rating <= found["high"])

    middle = statistics.median(ratings)
    print(f"{len(players)} players, {len(errors)} sets of {options.games} games")
    print(f"mean error {statistics.mean(map(abs, errors)):.0f}, bias {statistics.mean(errors):+.0f}")
    print(f"guessing their median for all: {statistics.mean(abs(rating - middle) for rating in ratings):.0f}")
    print(f"the interval holds the rating for {statistics.mean(covered):.0%}")


if __name__ == "__main__":
    main()
