"""A hand as a plain form, for a keyboard, a screen reader or a browser with no scripts."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

import nertz_rules as nertz
from league.core import limits
from league.core.translation import translated
from league.games.forms import KeyedForm, SignedField, count_field
from league.games.sheet import Sheet
from nertz_rules.game import Sent
from nertz_rules.game.events import entry_values
from nertz_rules.validation import unnamed_side
from nertz_rules.vocabulary import WORDS

_NUMBERS = ("foundation", "left", "points", "kings", "pile")


class HandForm(KeyedForm):
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)
    centre_total = count_field(
        _("All cards in the middle"),
        help_text=_("Optional. It checks that everyone's cards add up."),
    )

    def __init__(self, data: Any, sheet: Sheet, number: int) -> None:
        hand = sheet.hands.get(number)
        self.number, self.stored = number, hand.entries if hand else {}
        super().__init__(data, initial={"seen": sheet.game.version})
        dealt = hand.dealt if hand and hand.entries else {}
        # A side may have left since the form was opened, and what was typed for it still counts.
        sides = [
            side
            for side, row in sheet.sides.items()
            if side in dealt or row.playing or f"foundation_{side}" in self.data
        ]
        self.names = {
            side: sheet.name_of(side, number) or translated(unnamed_side(side)) for side in sides
        }
        self.fields["caller"] = forms.TypedChoiceField(
            label=_("Who called?"),
            choices=[("", _("Nobody")), *self.names.items()],
            coerce=int,
            required=False,
            initial=hand.caller if hand else None,
        )
        for side in sides:
            fields = {
                "foundation": count_field(_("Played")),
                "left": count_field(_("Left")),
                "points": SignedField(label=_("Or points"), required=False),
                "sat_out": forms.BooleanField(label=_("Sat out"), required=False),
                "based_on": forms.CharField(
                    widget=forms.HiddenInput, required=False, max_length=limits.MAX_KEY_LENGTH
                ),
            }
            initial: dict[str, Any] = {"pile": sheet.pile_for(side, number)}
            if hand and side in hand.entries:
                initial = entry_values(hand.entries[side]) | {"based_on": hand.revisions[side]}
            if sheet.rules.king_bonus or initial.get("kings"):
                fields["kings"] = count_field(
                    translated(WORDS[sheet.rules.words].kings).capitalize()
                )
            if sheet.rules.handicap != "none" or initial["pile"] != sheet.rules.pile:
                fields["pile"] = count_field(_("Pile dealt"))
            for name, field in fields.items():
                field.initial = initial.get(name)
                self.fields[f"{name}_{side}"] = field

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"name": name}
            | {
                part: self[f"{part}_{side}"]
                for part in (*_NUMBERS, "sat_out", "based_on")
                if f"{part}_{side}" in self.fields
            }
            for side, name in self.names.items()
        ]

    def sent(self) -> Sent:
        """The sides that have something filled in."""
        data, entries, based_on = self.cleaned_data, [], {}
        for side in self.names:
            foundation, left, points, kings, pile = (data.get(f"{n}_{side}") for n in _NUMBERS)
            called, sat_out = data["caller"] == side, data[f"sat_out_{side}"]
            if called and foundation is not None and left is None:
                left = 0
            if called or sat_out or kings or (foundation, left, points) != (None, None, None):
                entries.append(
                    nertz.Entry(
                        side,
                        foundation,
                        left,
                        points=points,
                        kings=kings or 0,
                        called=called,
                        sat_out=sat_out,
                        pile=pile,
                    )
                )
                if revision := data[f"based_on_{side}"]:
                    based_on[side] = revision
        return Sent(
            data["key"], self.number, tuple(entries), based_on, data["seen"], data["centre_total"]
        )
