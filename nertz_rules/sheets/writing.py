"""Tables as CSV and xlsx, in which text stays text."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from nertz_rules.presets import PRESETS
from nertz_rules.ruleset import Rules
from nertz_rules.sheets.notes import REST_OF_SLIP
from nertz_rules.sheets.values import SheetGame

Cell = str | int | float | datetime.date | None

_FORMULA = re.compile(r"'*\s*[=+\-@]|[\t\r]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_HEADER = (
    *("game", "date", "hand", "player", "foundation", "left", "called", "kings", "points"),
    *("side", "pile", "adjustment", "reason", "final total", "rules"),
)


@dataclass(frozen=True, slots=True)
class Table:
    """Rows to write. `title` names the worksheet."""

    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def write_csv(table: Table) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula gets an apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_guarded, table.header))
    writer.writerows(map(_guarded, row) for row in table.rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def write_xlsx(tables: Sequence[Table]) -> bytes:
    """A workbook with a worksheet for each table."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    for table in tables:
        title = re.sub(r"[\\/*?:\[\]]", " ", _NOT_IN_XML.sub("", table.title))[:28].strip("' ")
        sheet = book.create_sheet(title or "Sheet")
        sheet.freeze_panes = "A2"
        for at, heading in enumerate(table.header, 1):
            wide = heading.lower() in ("player", "name", "side", "game", "reason", "rules")
            sheet.column_dimensions[get_column_letter(at)].width = (
                20 if wide else max(12, len(heading) + 2)
            )

        def written(value: Cell, bold: bool = False, sheet: object = sheet) -> object:
            if isinstance(value, datetime.datetime):
                return value.replace(tzinfo=None)
            if not isinstance(value, str):
                return value
            value = _NOT_IN_XML.sub("", value)
            if not (bold or value.startswith(("=", "#"))):
                return value or None
            cell = WriteOnlyCell(sheet, value)  # type: ignore[arg-type]
            cell.data_type = "s"
            # This keeps it text when someone edits the cell.
            cell.quotePrefix = value.startswith("=")
            if bold:
                cell.font = Font(bold=True)
            return cell

        sheet.append([written(heading, bold=True) for heading in table.header])
        for row in table.rows:
            sheet.append([written(value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def games_table(games: Iterable[SheetGame]) -> Table:
    """A row for each side in each hand, which `read_sheet` reads back. Labels must differ."""
    return Table("Hands", _HEADER, (row for game in games for row in _rows(game)))


def _rows(game: SheetGame) -> Iterator[list[Cell]]:
    rules = _rules_text(game.rules)
    last_replaced = game.replaced_hands[-1].number if game.replaced_hands else None

    def row(hand: int | None, side: int, player: str = "", **cells: Cell) -> list[Cell]:
        cells |= {"game": game.label, "date": game.date, "hand": hand, "rules": rules}
        cells |= {"side": side, "player": player or game.name(side)}
        return [cells.get(heading) for heading in _HEADER]

    for hand in game.written_hands:
        for entry in hand.played:
            yield row(
                hand.number,
                entry.side,
                " & ".join(entry.players),
                foundation=entry.foundation,
                left=entry.left,
                called="yes" if entry.called else "no" if hand.ending == "nobody" else None,
                kings=entry.kings or None,
                points=entry.points,
                pile=entry.pile if entry.pile != game.rules.pile else None,
            )
    for side, total in enumerate(game.totals or (), 1):
        if last_replaced:
            rest = total - game.points_written(side)
            yield row(last_replaced, side, adjustment=rest, reason=REST_OF_SLIP)
        else:
            yield row(None, side, "", **{"final total": total})
    for change in game.adjustments:
        after = change.after_hand if game.hands else last_replaced
        players = " & ".join(change.players)
        yield row(after, change.side, players, adjustment=change.points, reason=change.reason)


def _rules_text(rules: Rules) -> str:
    """The nearest preset, and the settings that differ from it."""
    settings = rules.settings()

    def spelled(name: str) -> list[str]:
        preset = PRESETS[name].settings()
        return [name, *(f"{k}={str(v).lower()}" for k, v in settings.items() if v != preset[k])]

    shortest = min(PRESETS, key=lambda name: len(spelled(name)))
    return " ".join(spelled(shortest))
