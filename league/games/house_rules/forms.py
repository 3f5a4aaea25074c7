import json
from contextlib import suppress
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from league.core.translation import translated
from league.games.house_rules.wording import PRESET_TITLES
from nertz_rules import PRESETS, STANDARD, Rules, RulesError
from nertz_rules.presets import preset_name
from nertz_rules.ruleset import KEYS, RANGES

# Many number pads have no minus key, so these two are asked for as points lost.
BELOW_ZERO = ("leftover_points", "floor")


def _number(key: str, label: Any, *, required: bool = True, hint: Any = "") -> forms.IntegerField:
    low, high = sorted(map(abs, RANGES[key]))
    widget = forms.NumberInput({"inputmode": "numeric", "placeholder": hint})
    return forms.IntegerField(
        label=label, min_value=low, max_value=high, required=required, widget=widget
    )


def _optional(key: str, label: Any, hint: Any = _("none")) -> forms.IntegerField:  # noqa: B008
    return _number(key, label, required=False, hint=hint)


class RulesForm(forms.Form):
    """Every house rule. Give it `rules` to start from; once valid, `rules` is the result."""

    template_name = "games/house_rules_form.html"

    foundation_points = _number("foundation_points", _("Points for a card played"))
    leftover_points = _number("leftover_points", _("Points lost for a card left"))
    caller_bonus = _number("caller_bonus", _("Bonus for calling"))
    king_bonus = _number("king_bonus", _("Bonus for finishing a foundation"))

    target = _optional("target", _("Points to win"))
    max_hands = _optional("max_hands", _("Number of hands"))
    hands_to_win = _optional("hands_to_win", _("Calls to win"))
    lead_to_win = _optional("lead_to_win", _("Lead to win"))
    floor = _optional("floor", _("Points below zero"))
    tie_break = forms.ChoiceField(
        label=_("If totals are equal"),
        choices=[
            ("calls", _("Most calls wins")),
            ("extra_hand", _("Play one more hand")),
            ("shared", _("Share the place")),
        ],
    )

    pile = _number("pile", _("Cards in the pile"))
    handicap = forms.ChoiceField(
        label=_("Handicap"),
        choices=[
            ("none", _("None: the same pile for all")),
            ("fixed", _("Fixed: each side has its own pile")),
            ("moving", _("Moving: piles follow the scores")),
        ],
        help_text=_(
            "With moving piles, whoever calls deals one more card next time. Whoever scores 0 or "
            "less deals one fewer."
        ),
    )
    pass_decks = forms.BooleanField(label=_("Pass the decks clockwise"), required=False)
    words = forms.ChoiceField(
        label=_("What you call things"),
        choices=[
            ("standard", _("Foundations, pile, stock")),
            ("river", _("Lake, Nertz pile, Stream")),
            ("dutch-blitz", _("Dutch piles, Blitz pile")),
            ("ligretto", _("Centre stacks, Ligretto stack")),
        ],
    )

    deck = forms.ChoiceField(label=_("Deck"), choices=[(52, _("52 cards")), (40, _("40 cards"))])
    layout = forms.ChoiceField(
        label=_("Work piles are built"),
        choices=[
            ("nertz", _("Down, in alternating colours")),
            ("dutch-blitz", _("As in Dutch Blitz")),
            ("ligretto", _("Not at all, as in Ligretto")),
        ],
    )
    work_piles = _optional("work_piles", _("Work piles"), hint=_("usual"))
    flip = _number("flip", _("Cards turned at a time"))
    slide_under = forms.BooleanField(label=_("A card may slide under a work pile"), required=False)
    fill_from = forms.ChoiceField(
        label=_("An empty space is filled from"),
        choices=[("pile", _("The pile")), ("waste", _("The cards you have turned over"))],
    )

    def __init__(self, data: Any = None, *, rules: Rules = STANDARD, **options: Any) -> None:
        self.rules = rules
        super().__init__(data, initial=_as_asked(rules), **options)

    def clean(self) -> None:
        if self.errors:
            return
        settings = {key: self.cleaned_data[key] for key in KEYS}
        settings |= {key: settings[key] and -settings[key] for key in BELOW_ZERO}
        try:
            self.rules = self.rules.changed({key: settings[key] for key in self.changed_data})
        except RulesError as error:
            for key, cause in error.problems.items():
                self.add_error(key, translated(cause))

    def presets(self) -> list[tuple[str, str, bool]]:
        """Each preset's title, its values for the fields, and whether it is the one in force."""
        chosen = None if self.is_bound else preset_name(self.rules)
        return [
            (str(title), json.dumps(_as_asked(PRESETS[name])), name == chosen)
            for name, title in PRESET_TITLES.items()
        ]


class GameRulesForm(RulesForm):
    """It remembers what it showed, so that saving an old page undoes nobody else's change."""

    def __init__(self, data: Any, rules: Rules) -> None:
        super().__init__(data, rules=rules)
        for field in self.fields.values():
            field.show_hidden_initial = True


def _as_asked(rules: Rules) -> dict[str, Any]:
    settings: dict[str, Any] = rules.settings()
    return settings | {key: settings[key] and -settings[key] for key in BELOW_ZERO}


def made_quicker(rules: Rules, request: HttpRequest) -> Rules:
    """The rules with the change that the form offered, if that was ticked."""
    with suppress(RulesError):
        return rules.changed(QueryDict(request.POST.get("quicker", "")).dict())
    return rules
