"""What importing a sheet would do: who its names are, and which of its games are new."""

import datetime
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.clubs.models import Club, Player
from league.clubs.names import clean_text, name_key
from league.games.loading import load_sheets
from league.games.models import Game, Hand
from league.ladders.order_of_play import night_of, span
from league.transfer.duplicate_games import Trace, resemble, scores_in, trace_of
from league.transfer.models import ImportedGame, ImportedName
from league.transfer.sheet_games import as_sheet_game
from nertz_rules.sheets import ScoreFile, SheetGame
from nertz_rules.sheets.notes import read_notes

Status = Literal["new", "there", "grown", "changed"]

# So many equal scores in a row are one game, whatever its date says.
_TELLING = 6


@dataclass(slots=True)
class Planned:
    """A game on the sheet. "changed" is like one the club has, but neither equal nor longer."""

    game: SheetGame
    trace: Trace
    status: Status = "new"
    #: The club's game that it is, and how many of its hands that one has.
    stored: int | None = None
    have: int = 0


@dataclass(frozen=True, slots=True)
class Preview:
    #: Each name on the sheet, and the player it stands for. None is someone new.
    players: Mapping[str, Player | None]
    games: list[Planned]
    #: Names that were another player's in an earlier import, and who that was.
    formerly: Mapping[str, Player]
    #: By name, the closed seasons that new games fall in, and how many do.
    closed: Mapping[str, int]

    def having(self, status: Status) -> list[Planned]:
        return [planned for planned in self.games if planned.status == status]

    @property
    def hands_to_add(self) -> int:
        return sum(len(p.game.hands) - p.have for p in self.games if p.status in ("new", "grown"))


@dataclass(frozen=True, slots=True)
class _Known:
    game: int
    day: datetime.date | None
    trace: Trace
    given_id: str = ""


def preview(
    club: Club,
    sheet: ScoreFile,
    chosen: Mapping[str, Player | None] | None = None,
    *,
    undated: datetime.date | None = None,
    add_changed: bool = False,
) -> Preview:
    """`chosen` says who some names are. With `add_changed`, a changed game counts as new."""
    players, formerly = match_names(club, sheet.players)
    players |= chosen or {}
    formerly = {name: player for name, player in formerly.items() if name not in (chosen or {})}
    games = [Planned(game, trace_of(game)) for game in sheet.games]
    rows = ImportedGame.objects.filter(source__club=club).order_by("id")
    # The latest import of a game has the longest trace.
    imported = {
        game: _Known(game, day, tuple(trace.split()), given_id)
        for game, day, trace, given_id in rows.values_list("game", "day", "trace", "given_id")
    }
    renamed = {name: player.name for name, player in players.items() if player}

    def as_written(planned: Planned) -> Trace:
        return planned.trace

    def as_here(planned: Planned) -> Trace:
        return trace_of(planned.game, renamed)

    matcher = _Matcher(games)
    matcher.match_equal(imported.values(), as_written)
    matcher.match_longer(imported.values(), as_written, "grown")
    # The later hands may have been entered here since, so such a game never simply grows.
    grown = {p.stored: p for p in games if p.stored and p.status == "grown"}
    for stored in load_sheets(played_on(club.games.filter(pk__in=grown))):
        planned, ours = grown[stored.game.pk], trace_of(as_sheet_game(club, stored, ""))
        if ours[: len(planned.trace)] == as_here(planned):
            planned.status = "there"
        elif add_changed:
            planned.status, planned.have = "new", 0
        else:
            planned.status = "changed"
    # A split, or an end among those who stayed, bears on the earlier hands too. A game that was
    # deleted takes no more hands.
    kept = set(club.games.filter(pk__in=grown).values_list("id", flat=True))
    for planned in grown.values():
        notes = read_notes(planned.game.adjustments)
        if planned.status == "grown" and (
            notes.carried or notes.left or planned.stored not in kept
        ):
            planned.status, planned.have = ("new", 0) if add_changed else ("changed", planned.have)
    # Games that were played or corrected here are compared under the roster's names.
    here = [
        _Known(pk, game.date, trace_of(game), imported[pk].given_id if pk in imported else "")
        for pk, game in _games_on(club, {p.game.date for p in matcher.waiting()}, matcher.taken)
    ]
    matcher.match_equal(here, as_here)
    if not add_changed:
        matcher.match_longer(here, as_here, "changed")
        matcher.match_similar(imported.values(), as_written)
        matcher.match_similar(here, as_here)
    days = (planned.game.date or undated for planned in games if planned.status == "new")
    return Preview(players, games, formerly, _in_closed_seasons(club, Counter(filter(None, days))))


def played_on(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those that have a hand, whole or begun, which no import brought."""
    brought = ImportedGame.objects.filter(
        Q(first_hand=None) | Q(first_hand__lte=OuterRef("number")),
        game=OuterRef("game"),
        last_hand__gte=OuterRef("number"),
    )
    own = Hand.objects.filter(~Exists(brought), voided=False, entries__isnull=False)
    return games.filter(Exists(own.filter(game=OuterRef("pk"))))


def match_names(
    club: Club, names: Iterable[str]
) -> tuple[dict[str, Player | None], dict[str, Player]]:
    """Who each name is, and for those that have changed hands since an import, who they were.

    A name is the player of that very name, unless there is none or an import passed them over.
    Then it is who it was in the latest import.
    """
    roster = {player.pk: player for player in club.players.all()}
    person = {pk: roster.get(player.merged_into_id or 0, player) for pk, player in roster.items()}
    known = {player.key: person[pk] for pk, player in roster.items()}
    rows = ImportedName.objects.filter(source__club=club).order_by("id")
    earlier = {
        key: (person[pk], despite_namesake)
        for key, pk, despite_namesake in rows.values_list("key", "player", "despite_namesake")
        if pk in person
    }
    players: dict[str, Player | None] = {}
    formerly = {}
    for name in names:
        key = name_key(clean_text(name))
        before, despite_namesake = earlier.get(key, (None, False))
        players[name] = before if despite_namesake else known.get(key, before)
        if before and before != players[name]:
            formerly[name] = before
    return players, formerly


def _in_closed_seasons(club: Club, days: Mapping[datetime.date, int]) -> dict[str, int]:
    found: Counter[str] = Counter()
    closed = club.seasons.filter(by_fixtures=False).exclude(closed_at=None)
    for season in closed.order_by("starts") if days else ():
        found[season.name] += sum(
            n for day, n in days.items() if season.starts <= day <= season.ends
        )
    return +found


def _games_on(
    club: Club, days: set[datetime.date | None], taken: set[int]
) -> Iterator[tuple[int, SheetGame]]:
    if not (dated := {day for day in days if day}):
        return
    games = club.games.filter(started_at__range=span(club, min(dated), max(dated))).defer("result")
    wanted = (g for g in games if g.pk not in taken and night_of(club, g.started_at) in dated)
    while batch := list(itertools.islice(wanted, 500)):
        for sheet in load_sheets(batch):
            game = as_sheet_game(club, sheet, "")
            if game.hands or game.totals:
                yield sheet.game.pk, game


class _Matcher:
    """Pairs each of the club's games with one of the sheet's at most: two equal games are two."""

    def __init__(self, games: list[Planned]) -> None:
        self.games = games
        self.taken: set[int] = set()

    def waiting(self) -> list[Planned]:
        return [planned for planned in self.games if planned.stored is None]

    def match_equal(self, known: Iterable[_Known], trace: Callable[[Planned], Trace]) -> None:
        index = self._index(known, lambda k: [(k.day, k.trace)])
        for planned in self.waiting() if index else ():
            for other in self._free(index, planned, [(planned.game.date, trace(planned))]):
                self._pair(planned, other, "there")
                break

    def match_longer(
        self, known: Iterable[_Known], trace: Callable[[Planned], Trace], if_longer: Status
    ) -> None:
        """Pair games of which one is the start of the other."""
        index = self._index(known, lambda k: [(k.day, k.trace[:1])])
        for planned in self.waiting() if index else ():
            own = trace(planned)
            for other in self._free(index, planned, [(planned.game.date, own[:1])]):
                if other.trace[: len(own)] == own:
                    self._pair(planned, other, "there")
                    break
                if own[: len(other.trace)] == other.trace:
                    self._pair(planned, other, if_longer)
                    break

    def match_similar(self, known: Iterable[_Known], trace: Callable[[Planned], Trace]) -> None:
        def clues(day: datetime.date | None, own: Trace, given_id: str) -> list[object]:
            early = [(day, digest) for digest in scores_in(own[:3])]
            return [*filter(None, [given_id]), *[own] * (len(scores_in(own)) >= _TELLING), *early]

        index = self._index(known, lambda k: clues(k.day, k.trace, k.given_id))
        for planned in self.waiting() if index else ():
            own, given_id = trace(planned), planned.game.source_id
            for other in self._free(index, planned, clues(planned.game.date, own, given_id)):
                if (given_id and given_id == other.given_id) or resemble(own, other.trace):
                    self._pair(planned, other, "changed")
                    break

    def _index(
        self, known: Iterable[_Known], keys: Callable[[_Known], Iterable[object]]
    ) -> dict[object, list[_Known]]:
        index: dict[object, list[_Known]] = defaultdict(list)
        for other in known if self.waiting() else ():
            for key in keys(other) if other.game not in self.taken else ():
                index[key].append(other)
        return index

    def _free(
        self, index: dict[object, list[_Known]], planned: Planned, keys: Iterable[object]
    ) -> Iterator[_Known]:
        own_id = planned.game.source_id[:80]
        for other in (other for key in keys for other in index.get(key, ())):
            told_apart = own_id and other.given_id and own_id != other.given_id
            if other.game not in self.taken and not told_apart:
                yield other

    def _pair(self, planned: Planned, other: _Known, status: Status) -> None:
        planned.status, planned.stored, planned.have = status, other.game, len(other.trace)
        self.taken.add(other.game)
