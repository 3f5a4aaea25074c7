"""Brings a club's ratings up to date with its games.

Saving a hand does nothing here. Whoever next reads a rating calls `catch_up`, which notices
changed games by their versions, rewinds to the earliest, and replays from there.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date

from django.db import connection
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from league.clubs.aliases import merges
from league.clubs.models import HIDDEN, Club
from league.clubs.writing import open_version, writing
from league.games.loading import load_sheets
from league.games.models import Appearance, Game, Seat
from league.ladders.game_summaries import Placed, lineups_of, summarise
from league.ladders.models import Checkpoint, GameSummary, Replay, Result
from league.ladders.names import filter_side, side_key
from league.ladders.order_of_play import END, dawn, tonight
from league.ladders.rated_games import dump_rated_game
from league.ladders.rating_checkpoints import club_state, ratings_before, standing
from league.server.http.threads import in_turn
from league.stored_rules import load_rules
from league.tasks import worker
from league.tasks.progress import StillWorkingError, patience
from league.tasks.steps import then_giving_way
from nertz_rules.ratings import Change, Rating, Ratings
from nertz_rules.ratings.margins import Side

#: Raise this when the model or a summary changes, and every club is rebuilt when it is next read.
EDITION = 3
#: A long replay lets go of the club's lock this often, so that saves are not kept waiting.
GAMES_AT_ONCE = 10


def catch_up(club: Club) -> None:
    """It costs one query where nothing in the club has changed.

    The reader takes the first step, which is usually all. The rest are taken in the background.
    """
    key, step = _work(club.pk)
    while _is_behind(club):
        if connection.in_atomic_block:
            while not _step(club.pk):
                pass
            if version := open_version(club.pk):
                # The caller's write may go on to change games under its own, older version.
                Replay.objects.filter(club=club).update(version=version - 1)
            return
        # Of ten phones that ask together, one takes that step.
        with in_turn(key):
            if not worker.has(key):
                if not _is_behind(club) or _step(club.pk):
                    return
                if worker.is_running():
                    worker.begin(key, step)
        if not worker.finish(key, step, patience.get()):
            raise StillWorkingError(_("Working out the ratings"), *_progress(club))
        club.refresh_from_db(fields=["time_zone"])


@contextmanager
def writing_with_ratings(club: Club) -> Iterator[None]:
    """`writing`, for an action that reads ratings. A long replay ends before the lock is taken."""
    catch_up(club)
    with writing(club.pk):
        yield


def resume() -> None:
    unfinished = Replay.objects.filter(done=False).exclude(club__slug__startswith=HIDDEN)
    for club_id in unfinished.values_list("club", flat=True):
        worker.begin(*_work(club_id))


def _work(club_id: int) -> tuple[tuple[str, int], worker.Step]:
    def step() -> bool:
        with then_giving_way():
            return _step(club_id)

    return ("replay", club_id), step


def _is_behind(club: Club) -> bool:
    night = tonight(club)
    for replay in Replay.objects.filter(club=club).annotate(latest=F("club__version")):
        if replay.done and replay.basis == _basis(club):
            if (replay.version, replay.night) == (replay.latest, night):
                return False
            return bool(_changed(club, replay, night, merges(club.pk))) or _deleted(club).exists()
    return True


def _progress(club: Club) -> tuple[int, int]:
    """Each game is read, and then rated."""
    unread = sum(len(replay.pending) for replay in Replay.objects.filter(club=club))
    games = max(GameSummary.objects.filter(club=club).count(), club.games.count())
    return games - unread + Checkpoint.objects.filter(club=club).count(), 2 * games


def _step(club_id: int) -> bool:
    """Do one batch of whatever is left, and say whether that was all."""
    with writing(club_id) as version:
        club = Club.objects.exclude(slug__startswith=HIDDEN).get(pk=club_id)
        night, merged = tonight(club), merges(club.pk)
        replay = Replay.objects.filter(club=club, basis=_basis(club)).first()
        if replay is None:
            _forget(club)
            replay = Replay(club=club, basis=_basis(club), night=night, merges=[*merged.items()])

        pending = sorted(_changed(club, replay, night, merged).union(replay.pending))
        batch, replay.pending = pending[:GAMES_AT_ONCE], pending[GAMES_AT_ONCE:]
        _read_again(club, batch, merged)
        replay.done = not replay.pending and _replay_some(club)
        replay.version, replay.night, replay.merges = version, night, [*merged.items()]
        replay.save()
    return replay.done


def _basis(club: Club) -> str:
    return f"{EDITION} {club.time_zone}"


def _forget(club: Club) -> None:
    for model in (Replay, GameSummary, Checkpoint, Result):
        QuerySet(model).filter(club=club).delete()


def _deleted(club: Club) -> QuerySet[GameSummary]:
    return GameSummary.objects.filter(club=club, game=None)


def _counting(club: Club, night: date) -> Q:
    """A game counts once it is finished, or once its night is over."""
    return Q(rated=True) & (Q(finished=True) | Q(started_at__lt=dawn(club, night)))


def _changed(club: Club, replay: Replay, night: date, merged: Mapping[int, int]) -> set[int]:
    games = Game.objects.filter(club=club).values_list("id", flat=True)
    summarised = Exists(GameSummary.objects.filter(club=club, game=OuterRef("pk")))
    changed = set(games.filter(_counting(club, night) | summarised, version__gt=replay.version))
    if night > replay.night:
        since = (dawn(club, replay.night), dawn(club, night))
        changed.update(games.filter(finished=False, started_at__range=since))
    if aliases := {alias for alias, _into in merged.items() ^ dict(replay.merges).items()}:
        changed.update(Seat.objects.filter(player__in=aliases).values_list("game", flat=True))
        dealt = Appearance.objects.filter(player__in=aliases)
        changed.update(dealt.values_list("hand__game", flat=True))
    return changed


def _read_again(club: Club, ids: list[int], merged: Mapping[int, int]) -> None:
    """Summarise these games afresh, and rewind to the first that came out differently."""
    games = Game.objects.filter(_counting(club, tonight(club)), pk__in=ids)
    fresh = (summarise(club, sheet, merged) for sheet in load_sheets(games))
    new = {each.position: each for each in fresh if each}
    stale = list(_deleted(club).only("position"))
    for old in GameSummary.objects.filter(club=club, game__in=ids):
        same = new.get(old.position)
        if same and (same.lines, same.content) == (old.lines, old.content):
            del new[old.position]
        else:
            stale.append(old)
    if not (new or stale):
        return
    GameSummary.objects.filter(pk__in=[old.pk for old in stale]).delete()
    GameSummary.objects.bulk_create(new.values())

    first = min([*new, *(old.position for old in stale)])
    if Checkpoint.objects.filter(club=club, position__gte=first).delete()[0]:
        spanning = Result.objects.filter(club=club, until__gte=first)
        spanning.filter(position__gte=first).delete()
        spanning.update(until=END)


def _replay_some(club: Club) -> bool:
    """Rate the next games after the last checkpoint, and say whether they were the last."""
    last = Checkpoint.objects.filter(club=club).aggregate(last=Max("position"))["last"] or ""
    following = GameSummary.objects.filter(club=club, position__gt=last).order_by("position")
    games = list(following[:GAMES_AT_ONCE])
    if not games:
        return True
    sides = {side for game in games for side in _sides_in(game)}
    ratings = ratings_before(club, sides=sides)
    stood = standing(club).filter(side__in=sides).only("side", "until", "games", "wins")
    latest = {result.side: result for result in stood}
    stored = list(latest.values())

    results, checkpoints = [], []
    for game in games:
        places = {side: line.place for line in _lines(game) for side in line.credited}
        for side, change in _rate(ratings, game).items():
            key = side_key(side)
            result = _result(game, key, ratings.known[side], change, places.get(key))
            if previous := latest.get(key):
                previous.until = game.position
                result.games += previous.games
                result.wins += previous.wins
            latest[key] = result
            results.append(result)
        checkpoints.append(Checkpoint(club=club, position=game.position, state=club_state(ratings)))

    # bulk_update builds one CASE for all the rows, which costs more than the replay itself.
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE league_result SET until = %s WHERE id = %s",
            [(result.until, result.pk) for result in stored],
        )
    Result.objects.bulk_create(results)
    Checkpoint.objects.bulk_create(checkpoints)
    return len(games) < GAMES_AT_ONCE


def _lines(game: GameSummary) -> list[Placed]:
    return [Placed(*line) for line in game.lines]


def _sides_in(game: GameSummary) -> set[str]:
    return {side for line in _lines(game) for side in line.credited} | {*game.content["figures"]}


def _rate(ratings: Ratings, game: GameSummary) -> dict[Side, Change]:
    """A change for everyone who played, even those whom nobody was measured against."""
    rules = load_rules(game.content["rules"])
    if played := lineups_of(game):
        changes = ratings.rate_lineups(rules, played, game.night)
    else:
        lines = [line for line in _lines(game) if line.lineups]
        totals = {filter_side(line.lineups[-1].split(",")): line.total for line in lines}
        changes = ratings.rate_totals(rules, totals, game.night)
    for side in sorted(filter_side(key.split(",")) for key in _sides_in(game)):
        if side not in changes:
            changes[side] = ratings.pass_over(side, game.night)
    return changes


def _result(
    game: GameSummary, side: str, state: Rating, change: Change, place: int | None
) -> Result:
    return Result(
        club_id=game.club_id,
        side=side,
        position=game.position,
        until=END,
        night=game.night,
        strength=state.strength,
        uncertainty=state.uncertainty,
        pile=state.pile,
        hands=state.hands,
        slips=state.slips,
        games=1,
        wins=int(place == 1),
        place=place,
        details=dump_rated_game(game, side, change),
    )
