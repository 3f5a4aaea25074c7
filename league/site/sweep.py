"""Deleting what holds nothing. Each function takes one short step, and says if it was the last."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.access.models import Grant, Link, Role
from league.clubs.models import HIDDEN, Club, Organiser
from league.clubs.writing import committing, writing
from league.dates.models import CalendarLink
from league.games.actions.whole_club import delete_club
from league.games.models import Game
from league.tasks.models import Task
from league.tasks.steps import then_giving_way

EMPTY_FOR = timedelta(days=180)
#: Whoever started a task can come back this much later for its answer.
ANSWER_KEPT = timedelta(days=1)
ROWS_A_STEP = 200


def expired_sessions() -> bool:
    return _delete_some(Session.objects.filter(expire_date__lt=timezone.now()))


def finished_tasks() -> bool:
    long_ago = timezone.now() - ANSWER_KEPT
    return _delete_some(Task.objects.filter(finished=True, changed_at__lt=long_ago))


def grants_without_a_browser() -> bool:
    """A phone's connection may have dropped before its cookie came back, so any use keeps one."""
    long_ago = timezone.now() - EMPTY_FOR
    return _delete_some(
        Grant.objects.filter(cookie_unseen=True, created_at__lt=long_ago)
        .filter(player=None, former_player=None, asks_for=None, made_links=None, join_request=None)
        .exclude(link__role=Role.ORGANISER)
        .exclude(pk__in=CalendarLink.objects.exclude(from_grant=None).values("from_grant"))
    )


def empty_games() -> bool:
    """Games in which nothing was ever entered, sent or written, and that no event needs.

    A phone may hold hands for any game that it can score, and send them next summer.
    """
    long_ago = timezone.now() - EMPTY_FOR
    phones = Grant.objects.filter(
        Q(link__game=OuterRef("pk")) | Q(link__kind=Link.Kind.CLUB, link__club=OuterRef("club")),
        link__role__gte=Role.SCORER,
        cookie_unseen=False,
    )
    accounts = Organiser.objects.filter(club=OuterRef("club"))
    empty = (
        Game.objects.filter(hands_played=0, changed_at__lt=long_ago, started_at__lt=long_ago)
        .filter(hands=None, submissions=None, adjustments=None, imported=None, totals_only=False)
        .filter(night=None, tournament=None, fixture=None, rematch=None, locked_by_season=False)
        .filter(title="", place="", note="")
        .filter(~Exists(phones), ~Exists(accounts))
        # A club that is coming from a file has its games before their hands.
        .exclude(club__slug__startswith=HIDDEN)
        # A score that was taken back is still in the history, and can be restored from there.
        .exclude(revisions__kind__in=["entries", "adjustment", "totals"])
    )
    game = empty.first()
    if game:
        with then_giving_way(), writing(game.club_id) as version:
            # The sheet of the game before it leads here.
            Game.objects.filter(rematch=game).update(version=version)
            empty.filter(pk=game.pk).delete()
    return game is None


def empty_families() -> bool:
    """Those with no game, no name and no recovery code."""
    empty = (
        Club.objects.filter(listed=False, name="", created_at__lt=timezone.now() - EMPTY_FOR)
        .filter(games=None, tournaments=None, nights=None, seasons=None, dates=None)
        .exclude(links__recovery_code__isnull=False)
        .exclude(slug__startswith=HIDDEN)
        .exclude(pk__in=Task.objects.filter(finished=False, club_key__gt=0).values("club_key"))
    )
    club = empty.first()
    if club:
        with then_giving_way(), writing(club.pk):
            if empty.filter(pk=club.pk).exists():
                delete_club(club)
    return club is None


def _delete_some(rows: QuerySet[Any]) -> bool:
    going: list[Any] = list(rows.values_list("pk", flat=True)[:ROWS_A_STEP])
    if going:
        with then_giving_way(), committing():
            rows.filter(pk__in=going).delete()
    return not going


STEPS = [expired_sessions, finished_tasks, grants_without_a_browser, empty_games, empty_families]
