"""Making, changing, closing, correcting and reopening seasons."""

from collections.abc import Mapping

from django.utils import timezone
from django.utils.translation import gettext as _

from league.clubs.models import Club
from league.clubs.names import clean_name
from league.clubs.writing import writing
from league.core.refusal import RefusalError
from league.games.actions.rulings import set_locked
from league.ladders.actions.update_ratings import writing_with_ratings
from league.ladders.closing_hooks import closing_hooks
from league.ladders.fixture_hooks import fixture_hooks
from league.ladders.models import FinalLine, Placement, Season
from league.ladders.order_of_play import dawn, tonight
from league.ladders.queries import ladder_order
from league.ladders.queries.season_corrections import correction_of
from league.ladders.queries.season_dates import (
    end_of,
    follows,
    games_in,
    has_begun,
    overlap,
    season_after,
    season_before,
    was_cut_short,
)
from league.ladders.queries.seasons import awaited_season, table_from_games
from nertz_rules.ladders.divisions import split_divisions

FIRST_YEAR, LAST_YEAR = 1900, 2199
#: The code of a refusal to make changes that the organiser has not been shown.
UNSEEN = "unseen_changes"


def save_season(season: Season) -> Season:
    """Store a new or changed season. The first with divisions fills them from the ladder."""
    club, season.name = season.club, clean_name(season.name)
    if season.ends < season.starts:
        raise RefusalError(_("The season would end before it starts."), "bad_dates")
    if season.starts.year < FIRST_YEAR or season.ends.year > LAST_YEAR:
        message = _("A season lies between the years %(first)d and %(last)d.")
        raise RefusalError(message % {"first": FIRST_YEAR, "last": LAST_YEAR}, "bad_dates")
    order = ladder_order(club) if season.divisions > 1 and not season.by_fixtures else []
    with writing_with_ratings(club):
        stored = open_season(season) if season.pk else None
        if stored and stored.by_fixtures and stored.divisions != season.divisions:
            raise _divisions_are_drawn()
        keeps_its_end = stored and stored.ends == season.ends
        season.handed_over_at = stored.handed_over_at if stored and keeps_its_end else None
        others = club.seasons.exclude(pk=season.pk or 0).order_by("starts")
        if clash := next((other for other in others if overlap(season, other)), None):
            message = _("These dates overlap %(name)s, which runs from %(starts)s to %(ends)s.")
            facts = {"name": clash.name, "starts": clash.starts, "ends": clash.ends}
            raise RefusalError(message % facts, "overlap")
        season.save()
        _take_back_evenings(club)
        if stored and stored.by_fixtures and (stored.starts != season.starts or not keeps_its_end):
            fixture_hooks.after_new_dates(season)
        if season.by_fixtures or (stored and stored.divisions == season.divisions):
            return season
        season.placements.all().delete()
        before = season_before(season)
        if season.divisions > 1 and (before is None or before.divisions == 1):
            guests = set(club.players.filter(guest=True).values_list("id", flat=True))
            divisions = split_divisions([pk for pk in order if pk not in guests], season.divisions)
            place_players(season, divisions)
    return season


def place_players(season: Season, divisions: Mapping[int, int]) -> None:
    """Put players, by id, into other divisions than the last season or the ladder gave them."""
    with writing(season.club_id):
        if season.by_fixtures:
            raise _divisions_are_drawn()
        lowest = open_season(season).divisions
        if wrong := [number for number in divisions.values() if not 1 <= number <= lowest]:
            raise RefusalError(_("This season has no division %d.") % wrong[0], "bad_division")
        # Where two names are merged the latest placement wins, so the highest are made last.
        season.placements.filter(player__in=divisions).delete()
        players = season.club.players.filter(pk__in=divisions)
        Placement.objects.bulk_create(
            Placement(season=season, player=player, division=divisions[player.pk])
            for player in sorted(players, key=lambda player: -divisions[player.pk])
        )


def close_season(season: Season, who: str) -> None:
    """Keep the table as it stands, and lock the season's games. One closed early ends now."""
    club = season.club
    with writing_with_ratings(club):
        season, today = open_season(season), tonight(club)
        if not has_begun(season):
            raise RefusalError(_("%s has not started yet.") % season.name, "not_started")
        if before := awaited_season(season):
            message = _("Close %s first, since this season's points or divisions follow from it.")
            raise RefusalError(message % before.name, "earlier_season")
        tonights = games_in(season).filter(started_at__gte=dawn(club, today))
        tables = tonights.exclude(night=None, tournament=None)
        if season.by_fixtures:
            fixture_hooks.before_closing(season)
            tables = tonights.filter(hands_played__gt=0)
        if playing := tables.filter(finished=False).order_by("id").first():
            message = _("“%s” is still being played. Close the season when it has ended.")
            raise RefusalError(message % (playing.shown_title or playing), "in_play")
        season.ends = min(season.ends, max(today, season.starts))
        season.closed_at = timezone.now()
        season.save()
        _keep_table(season, who)


def correct_season(season: Season, who: str, seen: str) -> bool:
    """Keep the table that the games give now, and say whether that changed anything.

    `seen` is the fingerprint of the correction that the organiser was shown.
    """
    with writing_with_ratings(season.club):
        season = _stored(season)
        if not _agreed_changes(season, seen):
            return False
        _keep_table(season, who)
        return True


def reopen_season(season: Season, who: str, seen: str = "") -> None:
    """Drop the kept table and unlock the games. `seen` is as for a correction."""
    with writing_with_ratings(season.club):
        season = _stored(season)
        if not season.closed_at:
            raise RefusalError(_("%s is open already.") % season.name, "open")
        closed = season.club.seasons.filter(closed_at__isnull=False)
        if later := closed.filter(starts__gt=season.starts).order_by("-starts").first():
            message = _("%s builds on this season. Reopen that one first.")
            raise RefusalError(message % later.name, "later_season")
        _agreed_changes(season, seen)
        # Not by its own dates, which hold other games if the club's time zone has changed since.
        games = season.club.games.all()
        if before := closed.filter(starts__lt=season.starts).order_by("-starts").first():
            games = games.filter(started_at__gte=end_of(before))
        games = games_in(season) if season.by_fixtures else games.filter(fixture=None)
        set_locked(season.club_id, games, False, who, by="season")
        season.final_lines.all().delete()
        season.handed_over_at = end_of(season) if was_cut_short(season) else None
        season.closed_at = None
        season.save()
        for hook in closing_hooks.after_reopening:
            hook(season)
        _take_back_evenings(season.club)


def delete_season(season: Season) -> None:
    """Its games stay as they are."""
    with writing(season.club_id):
        open_season(season).delete()
        _take_back_evenings(season.club)


def _keep_table(season: Season, who: str) -> None:
    rows = [
        row for pairs in season.tables_of_pairs for row in table_from_games(season, pairs=pairs)
    ]
    season.final_lines.all().delete()
    FinalLine.objects.bulk_create(
        FinalLine(
            season=season,
            **FinalLine.columns(row.players),
            division=row.division,
            next_division=row.next_division,
            place=row.place,
            points=str(row.points),
            carried=str(row.carried),
            nights=[str(night) for night in row.nights],
            games=row.games,
            wins=row.wins,
            margin=row.margin,
            withdrawn=row.withdrawn,
        )
        for row in rows
    )
    set_locked(season.club_id, games_in(season), True, who, by="season")
    for hook in closing_hooks.after_keeping:
        hook(season)


def _agreed_changes(season: Season, seen: str) -> bool:
    """Whether the kept table is about to change. It may only as the organiser was shown."""
    correction = correction_of(season)
    if correction.is_needed and correction.fingerprint != seen:
        message = _("That would change the final table or its awards. Check these rows first.")
        raise RefusalError(message, UNSEEN)
    return correction.is_needed


def _take_back_evenings(club: Club) -> None:
    """An open season has all of its last night, unless the next season took the rest over."""
    for season in club.seasons.filter(closed_at=None, handed_over_at__isnull=False):
        after = season_after(season)
        if not (after and follows(after, season)):
            club.seasons.filter(pk=season.pk).update(handed_over_at=None)


def _divisions_are_drawn() -> RefusalError:
    message = _("The divisions of a season of fixtures are set by its draw.")
    return RefusalError(message, "bad_division")


def _stored(season: Season) -> Season:
    stored = Season.objects.select_related("club").filter(pk=season.pk).first()
    if stored is None:
        raise RefusalError(_("%s has been deleted.") % season.name, "no_season")
    return stored


def open_season(season: Season) -> Season:
    """The season as it is stored now, unless it is closed or deleted."""
    stored = _stored(season)
    if stored.closed_at:
        raise RefusalError(_("%s is closed. Reopen it first.") % stored.name, "closed")
    return stored
