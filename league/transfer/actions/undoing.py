"""Taking an import out again. It goes at once, and its rows are deleted afterwards."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.access.models import Grant, Link
from league.clubs.actions import make_hidden_club
from league.clubs.models import Club, Player
from league.clubs.roster import not_taking_part, unused
from league.clubs.writing import writing
from league.core.refusal import RefusalError
from league.games.actions.past_games import take_back
from league.games.models import Appearance, Game, Seat
from league.ladders.models import GameSummary
from league.ladders.order_of_play import night_of
from league.tasks.models import Task
from league.tasks.running import add_task, finish_unless_serving, wait_for_club
from league.transfer.import_preview import played_on
from league.transfer.import_undo import CorrectedSinceError, corrected_since
from league.transfer.models import Import, ImportedGame, ImportedName


def undo_import(source: Import, who: str, *, seen: int = 0, discard: bool = False) -> None:
    """Delete the games and the players that it added, and void the hands it added to others.

    Changes made since are lost only with `discard`, or once `seen` is the refusal's `latest`.
    """
    wait_for_club(source.club_id)
    with writing(source.club_id):
        source.refresh_from_db()
        if source.undone:
            return
        whole = Game.objects.filter(pk__in=source.games.filter(first_hand=None).values("game"))
        _check(source, whole, seen, discard)
        for row in source.games.exclude(first_hand=None).select_related("game"):
            _take_back(row, who)
        hidden = make_hidden_club()
        _hide_games(whole, hidden)
        created = list(source.names.filter(created=True).values_list("player", flat=True))
        source.games.all().delete()
        source.names.all().delete()
        _hide_players(created, hidden)
        source.undone = True
        source.save(update_fields=["undone"])
        task = add_task(Task.Kind.CLEARING, club_key=source.club_id, hidden=hidden, settled=True)
    finish_unless_serving(task)


def _check(source: Import, whole: QuerySet[Game], seen: int, discard: bool) -> None:
    games = Game.objects.filter(imported__source=source)
    built_on = Import.objects.filter(games__game__in=games, number__gt=source.number)
    if later := built_on.order_by("-number").first():
        message = _("“%s” added hands to these games afterwards. Undo that import first.")
        raise RefusalError(message % later.name, "built_on")
    if games.filter(locked_by_season=True).exists():
        message = _("Some of these games are in a closed season. Reopen it first.")
        raise RefusalError(message, "locked")
    if game := played_on(whole).order_by("started_at").first():
        message = _(
            "The game of %s has hands that were entered here after the import, and undoing it "
            "would delete them. Cross out those hands first."
        )
        raise RefusalError(message % night_of(source.club, game.started_at), "played_on")
    if not discard and (corrected := corrected_since(source)):
        question = CorrectedSinceError(corrected)
        if question.latest != seen:
            raise question


def _take_back(row: ImportedGame, who: str) -> None:
    """From a deleted game too, since its family can bring it back."""
    game, deleted_at = Game.with_deleted.filter(pk=row.game_id), row.game.deleted_at
    game.update(deleted_at=None)
    take_back(row.game, range(row.first_hand or 0, (row.last_hand or 0) + 1), who)
    game.update(deleted_at=deleted_at)


def _hide_games(games: QuerySet[Game], hidden: Club) -> None:
    """Nothing that stays may point at them."""
    Link.objects.filter(game__in=games).delete()
    GameSummary.objects.filter(game__in=games).update(game=None)
    Game.with_deleted.filter(rematch_of__in=games).update(rematch_of=None)
    games.update(club=hidden, deleted_at=timezone.now(), rematch_of=None)


def _hide_players(players: list[int], hidden: Club) -> None:
    """Those who took part in nothing but hidden games, of which earlier work may have left some."""
    # An import that is still coming in has to keep its players.
    going_away = Task.objects.filter(settled=True).exclude(hidden=None).values("hidden")
    gone = Club.objects.filter(Q(pk=hidden.pk) | Q(pk__in=going_away))
    shown = {
        Seat: Seat.objects.exclude(game__club__in=gone),
        Appearance: Appearance.objects.exclude(hand__game__club__in=gone),
        ImportedName: ImportedName.objects.exclude(source__club__in=gone),
    }
    going = list(unused(players, shown).values_list("id", flat=True))
    for claim in ("player", "former_player", "asks_for"):
        Grant.objects.filter(**{f"{claim}__in": going}).update(**{claim: None})
    # A phone only loses its claim. The others go with the player.
    for model in set(not_taking_part) - {Grant}:
        QuerySet(model).filter(player__in=going).delete()
    Player.objects.filter(pk__in=going).update(club=hidden)
