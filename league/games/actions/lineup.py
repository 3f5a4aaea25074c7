"""Who is at the table: joining, resting, changing partners, swapping, piles and decks."""

from collections.abc import Iterable, Sequence

from league.clubs.models import Player
from league.games.actions.changing import apply_and_store, change, changing
from league.games.models import Game
from nertz_rules.game import Person, changes
from nertz_rules.game.refusals import refused
from nertz_rules.game.seating import former_partnerships


def people(players: Iterable[Player]) -> tuple[Person, ...]:
    return tuple(Person(player.pk, player.name) for player in players)


def add_side(game: Game, players: Sequence[Player], who: str, starting_total: int = 0) -> int:
    """Seat a side from the next hand, and return its number. Its players leave their own."""
    with changing(game) as (sheet, stamp):
        applied = apply_and_store(sheet, stamp, who, changes.Join(people(players), starting_total))
        side = applied.state.side_of(players[0].pk)
        assert side
        return side


def set_playing(game: Game, number: int, playing: bool, who: str) -> bool:
    """Rest a side or bring it back. It keeps its total, and gets no score while it is out."""
    return change(game, who, changes.ComeBack(number) if playing else changes.Leave(number))


def set_players(
    game: Game, number: int, players: Sequence[Player], who: str, *, from_start: bool = False
) -> bool:
    """Give a side, and its total, to these players: from the next hand, or for all its hands."""
    return change(game, who, changes.Reseat(number, people(players), from_start))


def split_side(
    game: Game,
    number: int,
    keeper_id: int | None,
    who: str,
    *,
    pile_keepers: tuple[int, ...] | None = None,
    seen: int | None = None,
) -> bool:
    """Give each partner a side. The keeper carries the total on; with no keeper, they all do."""
    expected = [] if seen is None else [changes.Expect(number, seen)]
    return change(game, who, *expected, changes.Split(number, keeper_id, pile_keepers))


def rejoin(game: Game, number: int, partners: set[int], who: str, *, seen: int) -> None:
    """Seat former partners on the side of one of them, whose total they carry on."""
    with changing(game) as (sheet, stamp):
        offered = [each for each in former_partnerships(sheet, number) if set(each) == partners]
        if not offered:
            raise refused("players_changed")
        together = tuple(Person(player, sheet.names[player]) for player in offered[0])
        expected = changes.Expect(number, seen)
        apply_and_store(sheet, stamp, who, expected, changes.Reseat(number, together))


def swap_seats(game: Game, one: int, other: int, who: str) -> bool:
    return change(game, who, changes.SwapSeats(one, other))


def swap_scores(game: Game, one: int, other: int, who: str) -> bool:
    return change(game, who, changes.SwapScores(one, other))


def set_pile(game: Game, number: int, pile: int, who: str) -> bool:
    return change(game, who, changes.SetPile(number, pile))
