from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.clubs.models import Club, Player
from league.games.stored_words import title_in_words
from league.ids import new_slug
from league.stored_rules import load_rules
from nertz_rules import Rules
from nertz_rules.game import Credit, Event, ResultLine, credits_of


class NotDeleted(models.Manager["Game"]):
    def get_queryset(self) -> models.QuerySet["Game"]:
        return super().get_queryset().filter(deleted_at=None)


class Game(models.Model):
    PLACE_LENGTH, NOTE_LENGTH = 80, 500

    class Ending(models.TextChoices):
        BY_RULES = "rules"
        PLAY_ON = "play_on"
        ENDED = "ended"

    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    club = models.ForeignKey(Club, models.CASCADE, related_name="games")
    title = models.CharField(max_length=80, blank=True)
    place = models.CharField(max_length=PLACE_LENGTH, blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    # A family can bring a deleted game back. Until then only `with_deleted` finds it.
    deleted_at = models.DateTimeField(null=True)
    settings = models.JSONField()
    started_at = models.DateTimeField(default=timezone.now)
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")

    # The night or tournament that this is a table of, whose links reach it too.
    night = models.ForeignKey("league.Night", models.SET_NULL, "games", null=True)
    tournament = models.ForeignKey("league.Tournament", models.SET_NULL, "games", null=True)
    fixture = models.OneToOneField(
        "league.Fixture", models.SET_NULL, null=True, related_name="game"
    )
    # Two locks, since a table is confirmed and a season closed without regard to each other.
    locked_by_table = models.BooleanField(default=False)
    locked_by_season = models.BooleanField(default=False)
    rated = models.BooleanField(default=True)
    # A playoff's games may be rated, but count in no season's table.
    playoff = models.BooleanField(default=False)

    ending = models.CharField(max_length=8, choices=Ending, default=Ending.BY_RULES)
    last_hand = models.PositiveIntegerField(null=True)
    # Where the game was ended among those still playing: the sides that had left.
    conceded = models.JSONField(null=True)
    # The kind of change that took a finished game back into play, until play goes on.
    reopened_by = models.CharField(max_length=12, blank=True)
    totals_by_player = models.BooleanField(default=False)
    # A paper slip: the sides' final totals stand in for the hands.
    totals_only = models.BooleanField(default=False)
    hide_odds = models.BooleanField(default=False)
    # The hand for which the sides' deck colours were last written down.
    decks_from = models.PositiveIntegerField(default=1)

    # Rewritten from the hands with every change.
    version = models.BigIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)
    finished = models.BooleanField(default=False)
    hands_played = models.PositiveIntegerField(default=0)
    result = models.JSONField(default=list)

    # The first is also behind `club.games`.
    objects = NotDeleted()
    with_deleted = models.Manager["Game"]()

    class Meta:
        indexes = [
            models.Index(fields=["club", "version"], name="games_changed"),
            models.Index(fields=["club", "started_at"], name="games_in_order"),
        ]

    def __str__(self) -> str:
        return self.title or self.slug

    def get_absolute_url(self) -> str:
        return reverse("games:sheet", args=[self.slug])

    @property
    def shown_title(self) -> str:
        return title_in_words(self.title)

    @property
    def rules(self) -> Rules:
        return load_rules(self.settings)

    @property
    def is_table(self) -> bool:
        return bool(self.night_id or self.tournament_id or self.fixture_id)

    @property
    def parent_url(self) -> str:
        """The page of the night, tournament or fixture that this is a table of, if any."""
        parent = self.night or self.tournament or self.fixture
        return parent.get_absolute_url() if parent else ""

    @property
    def credits(self) -> list[Credit]:
        """Whom the game counts for, from its stored result and with no query."""
        return credits_of([_stored_line(row) for row in self.result])

    @property
    def locked(self) -> bool:
        return self.locked_by_table or self.locked_by_season


def _stored_line(row: dict[str, Any]) -> ResultLine:
    players, lineups = tuple(row["players"]), tuple(map(tuple, row["lineups"]))
    fields: dict[str, Any] = {**row, "name": "", "players": players, "lineups": lineups}
    return ResultLine(**fields)


class Side(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="sides", db_index=False)
    # Permanent, whatever the seats do. Everything else in a game names a side by it.
    number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    playing = models.BooleanField(default=True)
    # A handicap, from hand `pile_from` on. A moving one starts from it.
    pile = models.PositiveSmallIntegerField(null=True)
    pile_from = models.PositiveIntegerField(default=1)
    deck = models.CharField(max_length=12, blank=True)
    # The game's version when its players last changed.
    changed_in = models.BigIntegerField(default=0)
    final_total = models.IntegerField(null=True)
    final_calls = models.PositiveIntegerField(default=0)
    # After a split: the side whose hands, up to `carried_through`, count for this one too.
    carried_from = models.PositiveSmallIntegerField(null=True)
    carried_through = models.PositiveIntegerField(default=0)
    # The adjustments that were given between that hand and the split.
    carried_keys = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="side_in_game"),
            models.CheckConstraint(
                condition=models.Q(carried_from__lt=models.F("number")), name="carried_from_earlier"
            ),
        ]

    def __str__(self) -> str:
        return f"side {self.number}"


class Seat(models.Model):
    """A player is on a side now."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="player_in_game")]

    def __str__(self) -> str:
        return f"{self.player} on side {self.side}"


class Hand(models.Model):
    class Ending(models.TextChoices):
        CALLED = "called"
        NOBODY = "nobody"
        NOT_RECORDED = "not_recorded"

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()
    ending = models.CharField(max_length=12, choices=Ending, default=Ending.NOT_RECORDED)
    caller = models.PositiveSmallIntegerField(null=True)
    voided = models.BooleanField(default=False)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="hand_in_game")]

    def __str__(self) -> str:
        return f"hand {self.number}"


class Appearance(models.Model):
    """A player was on a side when a hand was dealt. The hand waits for that side's entry."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="appearances", db_index=False)
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="appearances")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "player"], name="player_in_hand")]

    def __str__(self) -> str:
        return f"{self.player} in {self.hand}"


class Entry(models.Model):
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="entries", db_index=False)
    side = models.PositiveSmallIntegerField()
    foundation = models.PositiveSmallIntegerField(null=True)
    left = models.PositiveSmallIntegerField(null=True)
    points = models.IntegerField(null=True)
    kings = models.PositiveSmallIntegerField(default=0)
    sat_out = models.BooleanField(default=False)
    pile = models.PositiveSmallIntegerField()
    # The key of the submission that wrote these values.
    revision = models.CharField(max_length=128)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["hand", "side"], name="entry_in_hand")]

    def __str__(self) -> str:
        return f"side {self.side} in {self.hand}"


class Adjustment(models.Model):
    class Kind(models.TextChoices):
        POINTS = "points"
        START = "start"
        IMPORTED = "imported"
        PENALTY = "penalty"
        SLIP = "slip"

    game = models.ForeignKey(Game, models.CASCADE, related_name="adjustments", db_index=False)
    # The form's key, so that a second tap adds nothing.
    key = models.CharField(max_length=128)
    side = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    calls = models.IntegerField(default=0)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.POINTS)
    reason = models.CharField(max_length=120, blank=True)
    after_hand = models.PositiveIntegerField()
    # Ids under "players". With none, it is for the side's players at `after_hand`.
    given_to = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="adjustment_key")]

    def __str__(self) -> str:
        return f"{self.points:+} for side {self.side}"


class Submission(models.Model):
    """What a phone sent for a hand, and what became of it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="submissions", db_index=False)
    key = models.CharField(max_length=128)
    hand = models.PositiveIntegerField()
    content = models.JSONField()
    who = models.CharField(max_length=80)
    sent_at = models.DateTimeField(default=timezone.now)
    # Why it was held; empty where it was saved at once.
    held_for = models.CharField(max_length=16, blank=True)
    waiting = models.BooleanField(default=False)
    # By side, the revision that it merely agreed with.
    agreed = models.JSONField(default=dict)
    warnings = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="submission_key")]

    def __str__(self) -> str:
        return self.key


class PhoneChange(models.Model):
    """A change that a phone made alone has arrived, so the same one again does nothing."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="phone_changes", db_index=False)
    key = models.CharField(max_length=128)
    # The first version of the game that holds it.
    version = models.BigIntegerField()
    # Where someone joined, the side that they became.
    side = models.PositiveSmallIntegerField(null=True)
    # The game's start came in a file. The phone that made it is let in when it sends the same key.
    awaits_phone = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="phone_change_key")]

    def __str__(self) -> str:
        return self.key


class Revision(models.Model):
    """One change to a game. Rows are only ever added."""

    class Kind(models.TextChoices):
        ENTRIES = "entries"
        VOID = "void"
        ADJUSTMENT = "adjustment"
        RULES = "rules"
        ENDING = "ending"
        TOTALS = "totals"
        TABLE = "table"
        # These cannot be undone from the history.
        NOTE = "note"

    game = models.ForeignKey(Game, models.CASCADE, related_name="revisions")
    kind = models.CharField(max_length=12, choices=Kind)
    hand = models.PositiveIntegerField(null=True)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    # What happened, where the kind does not say, with the parameters to word it.
    code = models.CharField(max_length=24, blank=True)
    facts = models.JSONField(default=dict)
    # A sentence that release 1.0 stored in place of a code.
    note = models.TextField(blank=True)
    who = models.CharField(max_length=80)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} by {self.who}"

    @property
    def event(self) -> Event:
        kind: Any = self.kind
        return Event(kind, self.hand, self.before, self.after, self.code, self.facts, self.who)
