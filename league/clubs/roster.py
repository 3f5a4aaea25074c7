"""Who is in a club: adding players by list or by playing, and retiring and removing them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db.models import Exists, ManyToOneRel, Model, OuterRef, QuerySet
from django.utils.translation import gettext as _

from league.clubs.models import Club, Player
from league.clubs.names import clean_name
from league.clubs.players import NameTakenError, holders_of, players_named, rename
from league.clubs.writing import writing
from league.core import limits
from league.core.refusal import RefusalError
from nertz_rules import Problem
from nertz_rules.name_lists import Listing, read_names
from nertz_rules.names import name_key

#: Rows that name a player without their having taken part. Features add theirs in `league/apps.py`.
not_taking_part: list[type[Model]] = []


def unused(
    players: Collection[int], among: Mapping[Any, QuerySet[Any]] | None = None
) -> QuerySet[Player]:
    """Those of these players with whom nothing but a phone's claim would go.

    For some models, `among` may give the only rows that count.
    """
    found = Player.objects.filter(pk__in=players, merged_into=None)
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model not in not_taking_part:
            name = relation.field.name
            rows = (among or {}).get(relation.field.model, QuerySet[Any](relation.field.model))
            found = found.exclude(Exists(rows.filter(**{name: OuterRef("pk")})))
    return found


def add_players(
    club: Club, text: str, answers: Mapping[str, str] | None = None, *, guests: bool = False
) -> list[Player]:
    """Add a typed or pasted list: all of it, or none with every row at fault named."""
    rows = [(side.row, side.names[0]) for side in read_names(text, Listing.PEOPLE, answers).sides]
    if not rows:
        raise RefusalError(_("Type at least one name."), "bad_name")
    if len(rows) > limits.MAX_PASTED_NAMES:
        raise RefusalError(_("Add %d names at a time, or fewer.") % limits.MAX_PASTED_NAMES)
    with writing(club.pk):
        known = holders_of(club, [name for _row, name in rows])
        first_row: dict[str, int] = {}
        problems = []
        for row, name in rows:
            try:
                key = name_key(clean_name(name))
                if name in known:
                    raise NameTakenError(known[name])
                if key in first_row:
                    message = _(
                        "%(name)s is in row %(row)d too. If they are two people, add an initial."
                    )
                    raise RefusalError(message % {"name": name, "row": first_row[key]})
                first_row[key] = row
            except RefusalError as refusal:
                message = _("Row %(row)d: %(cause)s") % {"row": row, "cause": refusal}
                problems.append(Problem("bad_name", None, message))
        if problems:
            raise RefusalError(problems)
        new = [Player(club=club, name=name, key=name_key(name), guest=guests) for _r, name in rows]
        return Player.objects.bulk_create(new)


def add_player(club: Club, name: str, *, guest: bool = False) -> Player:
    name = clean_name(name)
    with writing(club.pk):
        if holder := holders_of(club, [name]).get(name):
            raise NameTakenError(holder)
        return club.players.create(name=name, key=name_key(name), guest=guest)


def players_or_guests(club: Club, sides: Sequence[Sequence[str]]) -> list[list[Player]]:
    """As `players_named`, but names that are new to the club are its guests. A family has none."""
    if not club.listed:
        return players_named(club, sides)
    with writing(club.pk):
        known = set(club.players.values_list("id", flat=True))
        found = players_named(club, sides)
        new = [player.pk for side in found for player in side if player.pk not in known]
        club.players.filter(pk__in=new).update(guest=True)
        return found


def change_player(player: Player, *, name: str, guest: bool, retired: bool) -> bool:
    """Whether anything changed."""
    with writing(player.club_id):
        renamed = rename(player, name)
        if (guest, retired) == (player.guest, player.retired):
            return renamed
        # The organiser's own word outlasts the undoing of a merge.
        player.was_guest &= guest == player.guest
        player.was_retired &= retired == player.retired
        player.guest, player.retired = guest, retired
        player.save()
        return True


def remove_player(player: Player) -> None:
    with writing(player.club_id):
        if not unused([player.pk]).exists():
            raise RefusalError(
                _("%s has played, so cannot be removed. Mark them as retired instead.")
                % player.name
            )
        player.delete()
