"""A tournament as the pages show it: rounds of table cards, and rows of standings."""

from dataclasses import dataclass
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from league.core.avatars import colours_at_table
from league.core.cache import cached
from league.games.wording import listed
from league.tournaments import wording
from league.tournaments.state import RoundState, TableState, TournamentState, plain
from nertz_rules.tournament import Line, Round, Table
from nertz_rules.tournament.event import FINALS
from nertz_rules.tournament.places import consolation_winner


class SeatLine(NamedTuple):
    name: str
    #: The entrants' numbers, between spaces. Empty for a seat that is not decided.
    entrants: str = ""
    total: str = ""
    #: "through", "out", "undecided" or nothing.
    fate: str = ""
    remark: str = ""
    colour: str = ""


class Row(NamedTuple):
    entrant: str
    players: tuple[int, ...]
    place: str
    name: str
    score: str
    total: str
    remark: str
    #: Whether the line for the cut is drawn under it.
    last_in: bool = False


@dataclass(slots=True)
class Card:
    title: str
    seats: list[SeatLine]
    state: str = ""
    remark: str = ""
    table: TableState | None = None
    #: Where a name leads, with "{}" for its entrant's number.
    link: str = ""

    @property
    def tone(self) -> str:
        if self.table and self.table.as_played.settled:
            return "good"
        return "warn" if self.table and self.table.finished else ""

    @property
    def seats_html(self) -> SafeString:
        """A save changes one card of a hall's 64, so the others are not drawn again."""
        key = ("seats", self.table.id if self.table else tuple(self.seats), self.link)
        return cached((*key, get_language()), tuple(self.seats), self._draw_seats)

    def _draw_seats(self) -> SafeString:
        seats = [
            (line, self.link and self.link.format(line.entrants.split()[0])) for line in self.seats
        ]
        return render_to_string("tournaments/seats.html", {"seats": seats})


def whole_route(state: TournamentState) -> list[Round]:
    return [*state.event.rounds, *state.route.rounds]


def round_names(state: TournamentState) -> list[str]:
    return wording.round_names(state.event.plan.stages, whole_route(state))


def round_name(state: TournamentState, round_: RoundState) -> str:
    if not state.stage_of(round_).knockout:
        return _("Round %d") % round_.row.number
    return (
        "".join(round_names(state)[round_.row.number - 1 :][:1])
        or _("Round %d") % round_.row.number
    )


def cards_of(state: TournamentState, round_: RoundState) -> list[Card]:
    return [card_of(state, table) for table in round_.as_listed]


def card_of(state: TournamentState, table: TableState) -> Card:
    played, scores = table.as_played, table.scores
    through = played.through if played.advance and played.settled else None
    order = sorted(range(len(played.sides)), key=lambda at: scores[at].place if scores else 0)
    colours = _colours(state, played)
    seats = []
    for at in order:
        side = played.sides[at]
        fate = "" if through is None else "through" if side[0] in through else "out"
        gone = _("withdrew") if state.event.withdrawn.issuperset(side) else ""
        total = wording.score(scores[at].total) if scores else ""
        name, entrants = state.name_at(table, side), " ".join(map(str, side))
        seats.append(SeatLine(name, entrants, total, fate, gone, colours[at]))
    title = table_title(state, played, table.number)
    return Card(title, seats, _state(table), _remark(state, table), table)


def _colours(state: TournamentState, table: Table) -> dict[int, str]:
    """By each side's index, as the table's pad has them."""
    players = ([p for e in side for p in state.players[e]] for side in table.sides)
    return colours_at_table(dict(enumerate(players)))


def table_title(state: TournamentState, table: Table, number: int | None) -> str:
    bracket = str(wording.BRACKETS.get(table.bracket, ""))
    if not table.needs_game:
        place = _("Bye") if len(table.sides) == 1 else _("Goes on without playing")
    elif table.bracket in ("final", "decider") and number == 1 and not state.room_name(1):
        return bracket
    else:
        place = state.table_name(number)
    return f"{place} · {bracket}" if bracket else place


def _state(table: TableState) -> str:
    if table.game_id is None:
        return ""
    if table.as_played.settled:
        return _("Confirmed")
    if table.if_confirmed.tied:
        return _("Tied")
    if table.finished:
        return _("To confirm")
    if table.hands:
        return ngettext("%d hand", "%d hands", table.hands) % table.hands
    return _("Not started")


def _remark(state: TournamentState, table: TableState) -> str:
    """What decided the last place that goes on, where the totals did not."""
    played = table.if_confirmed
    if gone := state.leaders_gone(table):
        message = ngettext(
            "%s has the best score but went home, so the director says who has won.",
            "%s have the best score but went home, so the director says who has won.",
            state.size_of(gone[0]),
        )
        return message % state.names[gone[0]]
    if played.ruling is not None:
        return _("By the director's ruling.")
    if played.tied:
        names = listed(state.names[entrant] for entrant in played.tied)
        if played.bracket in FINALS:
            return _("%s are tied for first place.") % names
        return _("%s are tied for the last place that goes on.") % names
    if played.results and 0 < played.advance < len(played.sides):
        ranked = sorted(zip(played.results, played.sides, strict=True))
        (last_in, one), (first_out, other) = ranked[played.advance - 1 : played.advance + 1]
        if last_in.total == first_out.total:
            names_ = {"one": state.name_at(table, one), "other": state.name_at(table, other)}
            return (
                ngettext(
                    "%(one)s is ahead of %(other)s on calls.",
                    "%(one)s are ahead of %(other)s on calls.",
                    state.size_of(*one),
                )
                % names_
            )
    return ""


def standings_rows(state: TournamentState, stage: int) -> list[Row]:
    lines = state.standings(stage)
    inside = [line for line in lines if line.qualifies]
    cuts = inside and state.event.plan.stages[stage].cut and inside[-1] is not lines[-1]
    ahead = {name: _("ahead on %s") % label for name, label in wording.TIE_BREAKS.items()}
    return [
        Row(
            str(line.entrant),
            tuple(state.players[line.entrant]),
            "–" if line.score is None else str(line.place),
            state.name_in_stage(line.entrant, stage),
            "" if line.score is None else wording.score(line.score),
            wording.score(line.total) if line.played else "",
            ", ".join([*([ahead[line.ahead_on]] if line.ahead_on else []), *_remarks(state, line)]),
            bool(cuts) and line is inside[-1],
        )
        for line in lines
    ]


def _remarks(state: TournamentState, line: Line) -> list[str]:
    remarks = []
    if line.penalty:
        remarks.append(_("penalty of %d") % line.penalty)
    if line.entrant in state.event.withdrawn:
        remarks.append(_("withdrew"))
    elif line.missed:
        remarks.append(ngettext("missed %d round", "missed %d rounds", line.missed) % line.missed)
    if line.byes:
        remarks.append(ngettext("had %d bye", "had %d byes", line.byes) % line.byes)
    return remarks


def scored_stages(state: TournamentState) -> list[int]:
    """The stages that have standings to show, the latest first."""
    begun = {round_.row.stage for round_ in state.rounds}
    return [at for at in sorted(begun, reverse=True) if not state.event.plan.stages[at].knockout]


def place_rows(state: TournamentState) -> list[Row]:
    consoled = consolation_winner(state.event)
    return [
        Row(
            str(e),
            tuple(state.players[e]),
            str(place),
            state.names[e],
            "",
            "",
            _("won the consolation") * (e == consoled),
        )
        for e, place in state.places.items()
    ]


def champions(state: TournamentState) -> str:
    return listed(state.names[entrant] for entrant in state.champions)


def champions_title(state: TournamentState) -> str:
    return _("Champions") if state.size_of(*state.champions) > 1 else _("Champion")


def seats_by_name(state: TournamentState, round_: RoundState) -> list[tuple[str, str]]:
    """Each person under their own name, and their table's number or name."""
    seats = [
        (name, state.room_name(table.number) or str(table.number or _("bye")))
        for entrant, table in round_.table_of.items()
        for name in state.players[entrant].values()
    ]
    return sorted(seats, key=lambda seat: plain(seat[0]))


def ranking(state: TournamentState) -> list[Row]:
    """The final places once there are any, and until then the latest standings."""
    if state.over and state.stage_of(state.rounds[-1]).knockout:
        return place_rows(state)
    return [row for stage in scored_stages(state)[:1] for row in standings_rows(state, stage)]
