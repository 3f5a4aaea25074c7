"""`nertz ratings`: rate the players in a sheet file."""

import argparse
from datetime import date
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from league.cli.common import print_json
from league.cli.sheet_options import add_sheet_options, result_from
from nertz_rules.ratings import Rating, Ratings
from nertz_rules.ratings.rating import PER_POINT, START
from nertz_rules.sheets import ScoreFile, SheetGame
from nertz_rules.sheets.notes import NOT_RATED, read_notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sheet_options(parser)
    parser.add_argument(
        "--predictions",
        action="store_true",
        help="also give, for each game, each side's chance of finishing ahead of each other side, "
        "from the games before it in the file",
    )


def run(args: argparse.Namespace) -> None:
    _, result = result_from(args, lambda sheet: _result(sheet, args.predictions))
    if args.json:
        print_json(result)
    else:
        _show(result)


def _result(sheet: ScoreFile, predict: bool) -> dict[str, Any]:
    ratings, predictions = Ratings(), []
    for game in sheet.games:
        if predict:
            predictions.append({"game": game.label, "ahead": _ahead(ratings, game)})
        _rate(ratings, game)
    # Predictions follow the file, and ratings the order of play: some keep the newest on top.
    days = [game.date for game in sheet.games if game.date]
    if len(days) == len(sheet.games) and days != sorted(days):
        ratings = Ratings()
        for game in sorted(sheet.games, key=lambda game: game.date or date.min):
            _rate(ratings, game)

    last_day = max(days, default=None)
    sides = [(name,) for name in sheet.players] + [s for s in ratings.known if len(s) > 1]
    sides = [side for side in sides if sheet.guests.isdisjoint(side)]
    ranked = sorted(
        ((side, ratings.of(*side, on=last_day)) for side in sides),
        key=lambda line: (-line[1].strength, line[0]),
    )
    return {
        "ratings": [_line(side, rating) for side, rating in ranked if len(side) == 1],
        "pairs": [_line(side, rating) for side, rating in ranked if len(side) > 1],
        "predictions": predictions,
        "warnings": list(sheet.warnings),
    }


def _rate(ratings: Ratings, game: SheetGame) -> None:
    if NOT_RATED in read_notes(game.adjustments).of_the_game:
        return
    if game.totals is None:
        ratings.rate(game.rules, game.hands, game.date)
    else:
        ratings.rate_totals(game.rules, dict(zip(game.sides, game.totals, strict=True)), game.date)


def _ahead(ratings: Ratings, game: SheetGame) -> dict[str, dict[str, float]]:
    numbers = range(1, len(game.sides) + 1)
    # The first piles are dealt before anything is played, so they give nothing away.
    dealt = {entry.side: entry.pile for hand in game.hands[:1] for entry in hand.entries}
    chances = ratings.ahead(game.rules, game.sides, game.date, [dealt.get(n) for n in numbers])
    return {
        game.name(a): {game.name(b): chances[a - 1][b - 1] for b in numbers if b != a}
        for a in numbers
    }


def _line(side: tuple[str, ...], rating: Rating) -> dict[str, object]:
    return {
        "name": " & ".join(side),
        "rating": round(START + PER_POINT * rating.strength, 2),
        "uncertainty": round(PER_POINT * rating.uncertainty, 2),
        "hands": rating.hands,
        "provisional": rating.provisional,
        "strength": round(rating.strength, 3),
        "strength_uncertainty": round(rating.uncertainty, 3),
    }


def _show(result: dict[str, Any]) -> None:
    console = Console(highlight=False)
    for heading, lines in (("Player", result["ratings"]), ("Partners", result["pairs"])):
        if not lines:
            continue
        table = Table(heading, box=None)
        for column in ("Rating", "±", "Points a hand", "Hands"):
            table.add_column(column, justify="right")
        table.add_column("")
        for line in lines:
            table.add_row(
                Text(line["name"]),
                f"{line['rating']:.0f}",
                f"{line['uncertainty']:.0f}",
                f"{line['strength']:+.1f}",
                str(line["hands"]),
                "provisional" * line["provisional"],
            )
        console.print(table)
    for prediction in result["predictions"]:
        chances = [
            f"{name} ahead of {other} {chance:.0%}"
            for name, others in prediction["ahead"].items()
            for other, chance in others.items()
            if (chance, other) > (prediction["ahead"][other][name], name)
        ]
        console.print(Text(f"Game {prediction['game']}: {', '.join(chances)}"))
    for warning in result["warnings"]:
        Console(stderr=True).print(Text(warning))
