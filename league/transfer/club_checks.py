"""Whether an imported club's rows fit together, so that every page can read them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F, Q
from django.utils.translation import gettext as _

from league.clubs.models import Club
from league.core.refusal import RefusalError
from league.fixtures.season_checks import fixtures_fit
from league.games.history import changes, disputes
from league.games.loading import load_sheets
from league.games.models import Revision, Side
from league.teams.queries import teams_fit
from league.tournaments.queries import read, tournaments
from league.tournaments.record import sentence
from league.transfer.club_json_columns import sides_in_revision

#: What reading values of the wrong shape raises.
MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, OSError)
#: The history words these with no parameters.
_PLAIN_CODES = ("", "imported", "locked", "unlocked")


def damaged(cause: str) -> RefusalError:
    return RefusalError(_("The club's file is damaged: %s.") % cause, "damaged")


@contextmanager
def reading(cause: str) -> Iterator[None]:
    try:
        yield
    except (*MISSHAPEN, StopIteration) as error:
        raise damaged(cause) from error


def check_club(club: Club) -> None:
    if club.players.filter(merged_into__merged_into__isnull=False).exists():
        raise damaged(_("a player is merged into one who is merged too"))
    names = [name.casefold() for name in club.players.values_list("name", flat=True)]
    if len(set(names)) < len(names):
        raise damaged(_("two players have one name"))
    if club.games.filter(version__gt=club.version).exists():
        raise damaged(_("a game's version is above the club's"))
    if club.seasons.filter(Q(ends__lt=F("starts")) | Q(best_nights=0)).exists():
        raise damaged(_("a season has no night that could count"))
    if not fixtures_fit(club):
        raise damaged(_("a season's fixtures do not fit its entrants"))
    if not teams_fit(club):
        raise damaged(_("its teams do not fit together"))
    _check_history(club)
    told = Revision.objects.filter(game__club=club).exclude(code__in=_PLAIN_CODES)
    with reading(_("a game's history cannot be read")):
        for sheet in load_sheets(club.games.filter(pk__in=told.values("game"))):
            for change in changes(sheet, told.filter(game=sheet.game)):
                change.can_undo  # noqa: B018 (reading it tries the undo, as the history's page does)
    held = club.games.filter(submissions__waiting=True).distinct()
    with reading(_("an entry that is held cannot be read")):
        for sheet in load_sheets(held):
            disputes(sheet)
    for tournament in tournaments().filter(club=club):
        with reading(_("the rounds of “%s” do not fit its plan") % tournament.name):
            day = read(tournament)
            for round_ in day.all_rounds:
                day.stage_of(round_)
            for stage in {round_.row.stage for round_ in day.rounds}:
                day.standings(stage)
        with reading(_("the record of “%s” cannot be read") % tournament.name):
            for note in tournament.notes.all():
                sentence(note)


def _check_history(club: Club) -> None:
    sides: dict[int, set[int]] = defaultdict(set)
    for game, number in Side.objects.filter(game__club=club).values_list("game", "number"):
        sides[game].add(number)
    revisions = Revision.objects.filter(game__club=club).order_by("id")
    rows = revisions.values_list("game", "kind", "hand", "before", "after")
    for at, (game, kind, hand, before, after) in enumerate(rows, 1):
        try:
            if not sides_in_revision(kind, hand, before, after) <= sides[game]:
                raise ValueError
        except MISSHAPEN as error:
            raise damaged(_("row %d of revision cannot be read as a change") % at) from error
