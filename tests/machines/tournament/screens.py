"""Each screen and export, held against the model and the API."""

import csv
import io
import re

import openpyxl
import pytest

from tests.machines.pages import text_of
from tests.machines.tournament.model import name_of


def _names(text):
    return set(re.split(" & |, then |, ", text))


def _check_names(hall, table, side, shown, where):
    """A result stands under the people who played it, by the names that they have now."""
    if table.game:
        people = hall.model.games[table.game].played_by(side, hall.now.sheets[table.game])
        assert _names(shown) <= {person.name for person in people}, (
            f"{where} gives {table} to {shown}, who did not play it."
        )


def _check_cards(hall, cards, tables, where):
    seats = {
        seat.get("data-entrants"): seat
        for card in cards
        for seat in card.cssselect("[data-entrants]")
    }
    for table in tables:
        for side, numbers in table.sides.items():
            seat = seats.pop(" ".join(map(str, numbers)))
            _check_names(hall, table, side, text_of(seat.cssselect("bdi")[0]), where)
            total = str(table.scores[side].total) if table.scores else ""
            assert text_of(seat.find("b")) == total, f"{where} has a wrong total at {table}."
            goes_on = "through" in seat.classes
            assert goes_on == (numbers[0] in table.through), f"{where} sends on the wrong people."
    assert not seats, f"{where} seats more people than the API."


def _check_champion(hall, page):
    champions = [n for n, place in hall.now.places.items() if place == 1]
    shown = " ".join(page.texts(".headline h2"))
    assert bool(shown) == hall.now.finished, f"{page.path} is wrong about the end."
    for person in hall.model.people(champions):
        assert person.name in shown, f"{page.path} names the wrong champion."


def desk(hall):
    page = hall.open("desk/")
    latest = max((table.round for table in hall.now.tables.values()), default=0)
    tables = [table for table in hall.now.tables.values() if table.round == latest]
    _check_cards(hall, page.select(".tables"), tables, "The desk")
    _check_champion(hall, page)


def tables(hall):
    for number in range(1, hall.now.round + 1):
        page = hall.watch(f"tables/?round={number}")
        _check_cards(hall, page.select(".tables"), hall.now.tables_in(number), "The Tables page")


def bracket(hall):
    page = hall.watch("bracket/")
    for number in {table.round for table in hall.now.published if table.advance}:
        cards = page.select(f"#round-{number}")
        _check_cards(hall, cards, hall.now.tables_in(number), "The bracket")


def projector(hall):
    page = hall.watch("projector/")
    if not hall.open("projector/slides/").offers("/t/*/projector/slides/ do=follow"):
        _check_champion(hall, page)
    games = [table for table in hall.now.published if table.game]
    if all(table.confirmed and hall.is_settled(table) for table in games):
        assert not page.select(".clock, .seat-list"), "The projector shows a round that is over."


def standings(hall):
    page = hall.watch("standings/")
    _check_champion(hall, page)
    for stage, lines in hall.now.standings.items():
        rows = page.root.xpath("//tr[td[contains(@class, 'score')]]")
        assert [int(row.get("data-entrants")) for row in rows] == list(lines)
        right = hall.model.standings(stage, hall.now)
        for row, (entrant, line) in zip(rows, lines.items(), strict=True):
            assert text_of(row.cssselect("bdi")[0]) == line["name"]
            score = float(text_of(row.cssselect(".score")[0]) or 0)
            assert score == pytest.approx(line["score"] or 0, abs=0.051)
            assert right[entrant]["away"] or "missed" not in text_of(row), "A bye reads as missed."


def _rows(hall, name):
    return list(csv.DictReader(io.StringIO(hall.watch(name).content.decode("utf-8-sig"))))


def export_of_tables(hall):
    seats = [(table, side) for table in hall.now.published for side in table.sides]
    for row, (table, side) in zip(_rows(hall, "export/tables.csv"), seats, strict=True):
        _check_names(hall, table, side, row["Name"], "The export")
        score = map(str, table.scores[side]) if table.counts else ("", "", "")
        assert (row["Place"], row["Total"], row["Hands called"]) == tuple(score)
        assert bool(row["Went on"]) == (table.sides[side][0] in table.through)


def export_of_hands(hall):
    exported = [
        (int(row["hand"]), sorted(_names(row["player"])), int(row["points"]))
        for row in _rows(hall, "export/hands.csv")
        if row["points"]
    ]
    played = [
        (number, sorted(_names(name_of(hand.dealt[side]))), entry.points)
        for game, sheet in hall.now.sheets.items()
        for number, hand in hall.model.games[game].exported(sheet).items()
        for side, entry in hand.entries.items()
    ]
    assert sorted(exported) == sorted(played), "The export does not hold the hands as played."


def export_of_results(hall):
    book = openpyxl.load_workbook(io.BytesIO(hall.watch("export/results.xlsx").content))
    if hall.now.finished:
        places = [(place, hall.now.entrants[n]["name"]) for n, place in hall.now.places.items()]
        assert sorted(list(book["Final places"].values)[1:]) == sorted(places)
    for stage, lines in hall.now.standings.items():
        header, *rows = book[f"Standings, stage {stage}"].values
        columns = [header.index(name) for name in ("Place", "Name", "Game points", "Penalty")]
        assert [[row[at] for at in columns] for row in rows] == [
            [line[name] for name in ("place", "name", "total", "penalty")]
            for line in lines.values()
        ]


def certificates(hall):
    """Whoever has a place has a certificate that says so, and nobody has one before the end."""
    page = hall.watch("certificates/?everyone")
    given = set(zip(page.texts(".holder"), page.texts(".medal"), strict=True))
    due = {
        (person.name, str(place))
        for number, place in hall.now.places.items()
        for person in hall.model.people([number] if place else [])
    }
    assert {each for each in given if each[1].isdigit()} == due
    assert bool(given) == hall.now.finished


SCREENS = [
    *(desk, tables, bracket, projector, standings, certificates),
    *(export_of_tables, export_of_hands, export_of_results),
]
