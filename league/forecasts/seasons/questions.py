"""From a season as it is stored to a question for the forecaster.

Where it is played by nights, those to come are taken to be like those so far.
"""

import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from itertools import pairwise

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core import limits
from league.forecasts.chances import jobs
from league.forecasts.chances.answers import Question, latest
from league.forecasts.chances.piles import handicapped, piles_carried, with_piles
from league.forecasts.chances.reading import Reading
from league.forecasts.club_style import style_of
from league.forecasts.seasons import fixture_questions
from league.ladders.models import Season
from league.ladders.names import People
from league.ladders.order_of_play import dawn, night_of, tonight
from league.ladders.queries import season_games, season_table, strengths
from league.ladders.queries.season_dates import games_in, left_unfinished, season_span
from league.ladders.queries.seasons import SeasonGame, awaited_season
from league.nights.models import NightRound
from nertz_rules.playoffs import Contender, GameSoFar, SeasonSoFar, Strength, UnderWay, learn
from nertz_rules.ruleset import MAX_SIDES
from nertz_rules.tournament import placing_points

USUAL_TOP, MOST_TOP = 4, 64
MOST_NIGHTS, MOST_GAMES_A_NIGHT = 100, 10
_questions = limits.Rate(
    "season-questions", limits.SEASON_QUESTIONS_AT_ONCE, limits.SEASON_QUESTIONS_A_MINUTE
)


def is_usual(top: int = USUAL_TOP, nights: int | None = None) -> bool:
    return (top, nights) == (USUAL_TOP, None)


def may_ask(request: HttpRequest) -> bool:
    """Count an unusual question against its sender."""
    return _questions.allow(request)


def reading(
    season: Season, allowed: Callable[[], bool], top: int = USUAL_TOP, nights: int | None = None
) -> Reading:
    """`nights` is how many are left, where the visitor knows."""
    version = f"{season.club.version}.{tonight(season.club)}"
    if season.closed_at:
        return Reading(version, reason=_("This season is closed, so its table is final."))
    if before := awaited_season(season):
        message = _("Chances appear when %s is closed, since this season builds on that one.")
        return Reading(version, reason=message % before.name)

    answer = latest(
        ("chances", season.club.slug, season.pk, top, nights),
        version,
        lambda: question(season, top, nights),
        season.club_id,
        allowed=None if is_usual(top, nights) else allowed,
    )
    if answer and not answer.outlook.chances and answer.version == version:
        return Reading(version, reason=_("Chances appear after the season's first game."))
    return Reading(version, answer if answer and answer.outlook.chances else None)


def question(season: Season, top: int, nights: int | None) -> Question:
    if season.by_fixtures:
        return fixture_questions.question(season, top)
    club, today = season.club, tonight(season.club)
    people, games = People(club), season_games(season)
    rows = {row.players[0]: row for row in season_table(season)}
    under_way, unsettled = _under_way(season, people, today), _unsettled_nights(season, people)
    players = dict.fromkeys(
        [*rows, *unsettled, *(p for game in under_way for side in game.sides for p in side)]
    )

    earned: dict[int, dict[date, list[float]]] = defaultdict(lambda: defaultdict(list))
    for night, sides in games:
        for (side, _place), points in zip(
            sides, placing_points([p for _s, p in sides]), strict=True
        ):
            for player in side:
                earned[player][night].append(float(points))
    held = sorted({night for night, _sides in games} | ({today} if under_way else set()))

    def contender(player: int) -> Contender:
        own, row = earned[player], rows.get(player)
        # A member is judged from their first night on; a guest, over the whole season.
        guest = people.guest((player,))
        chances = sum(guest or night >= min(own, default=held[0]) for night in held)
        return Contender(
            nights=tuple(statistics.fmean(own[night]) for night in own if night != today),
            tonight=tuple(own.get(today, ())),
            carried=float(row.carried) if row else 0.0,
            wins=row.wins if row else 0,
            division=row.division if row else season.divisions,
            attendance=people.active((player,)) * (len(own) + 0.75 * (not guest)) / (chances + 1),
            passed_over=guest or not people.active((player,)),
            unsettled_nights=len(unsettled.get(player, ())),
        )

    # Not its own first night: it has the rest of the evening on which the last was closed.
    starts = night_of(club, season_span(season)[0])
    expected, most = nights_left(starts, season.ends, held, today)
    a_night = [len(points) for own in earned.values() for points in own.values()]
    so_far = SeasonSoFar(
        contenders={player: contender(player) for player in players},
        nights_left=expected if nights is None else nights,
        most_nights_left=most if nights is None else None,
        best_nights=season.best_nights,
        rules=club.rules,
        table_size=_usual_table(games),
        games_a_night=min(statistics.median_high(a_night or [1]), MOST_GAMES_A_NIGHT),
        under_way=under_way,
        top=top,
        divisions=season.divisions,
        moves=season.moves,
        piles=piles_carried(club, {player: (player,) for player in players}, club.rules),
        carry_piles=_carries_piles(season),
    )
    known = {p: Strength(r.strength, r.uncertainty) for p, r in strengths(club, players).items()}
    return Question(
        jobs.season,
        (so_far, learn(known, under_way), style_of(club, club.rules, so_far.table_size)),
        {player: people.name((player,)) for player in players},
        partial(_notes, so_far.nights_left, guessed=nights is None),
        {p: line.division for p, line in so_far.contenders.items() if season.divisions > 1},
        season.divisions,
    )


def nights_left(starts: date, ends: date, held: Sequence[date], today: date) -> tuple[int, int]:
    """How many nights the club's habit suggests, weekly until it has one, and the most possible."""
    first = max(starts, today + timedelta(days=today in held))
    most = max(0, (ends - first).days + 1)
    gap = statistics.median_high([(b - a).days for a, b in pairwise(held)] or [7])
    wait = (held[-1] - first).days % gap if held else 0
    return min(len(range(wait, most, gap)), MOST_NIGHTS), most


def _carries_piles(season: Season) -> bool:
    """Nights to come are taken to do as the latest round did."""
    rounds = NightRound.objects.filter(night__club=season.club_id).order_by("-id")
    return rounds.values_list("carry_piles", flat=True).first() is not False


def _usual_table(games: Sequence[SeasonGame]) -> int:
    return min(
        max(statistics.multimode(len(sides) for _night, sides in games), default=4), MAX_SIDES
    )


def _under_way(season: Season, people: People, today: date) -> tuple[GameSoFar, ...]:
    found = []
    games = games_in(season).filter(started_at__gte=dawn(season.club, today), hands_played__gt=0)
    games = games.filter(finished=False, totals_by_player=False)
    sheets = handicapped(games)
    for game in games.order_by("id"):
        lines = [line for line in game.result if line["hands"]]
        if 2 <= len(lines) <= MAX_SIDES:
            sides = tuple(people.resolve(line["players"]) for line in lines)
            totals, calls = (tuple(line[key] for line in lines) for key in ("total", "calls"))
            left = game.last_hand and max(1, game.last_hand - game.hands_played)
            so_far = UnderWay(totals, calls, game.hands_played, left)
            so_far = with_piles(so_far, sheets.get(game.pk), [line["side"] for line in lines])
            found.append(GameSoFar(game.rules, sides, so_far))
    return tuple(found)


def _unsettled_nights(season: Season, people: People) -> dict[int, set[date]]:
    """By player, the nights gone by on which they left a game that could still be ended."""
    nights = defaultdict(set)
    for started_at, lines in left_unfinished(season).values_list("started_at", "result"):
        sides = (side for line in lines for side in (line["players"], *line["lineups"]))
        for player in people.resolve(player for side in sides for player in side):
            nights[player].add(night_of(season.club, started_at))
    return nights


def _notes(nights: int, guessed: bool) -> list[str]:
    supposed = ngettext(
        "It assumes %(nights)d more night, with everyone coming as often as they have so far.",
        "It assumes %(nights)d more nights, with everyone coming as often as they have so far.",
        nights,
    )
    proved = _("They stay true however many nights are played.")
    return [
        supposed % {"nights": nights},
        proved if guessed else _("They may change if more nights than that are played."),
    ]
