"""The page of who is at the table, and the page of one side."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from league.access.guards import needs
from league.access.models import Role
from league.access.queries import Access, access_to
from league.clubs.aliases import people
from league.clubs.roster import players_or_guests
from league.clubs.writing import writing
from league.core.pages import posted, refusal_on
from league.games import history, wording
from league.games.actions import lineup
from league.games.actions.changing import change
from league.games.forms import JoinForm, SideForm, SwapForm
from league.games.loading import load_sheet
from league.games.lookup import find_game
from league.games.models import Game, Revision
from league.games.views.common import check_may_arrange, check_seats_itself, game_page
from league.games.views.renames import correct_spellings
from nertz_rules.game import changes
from nertz_rules.game.seating import former_partnerships


def _roster(request: HttpRequest, game: Game) -> list[str]:
    """Names to suggest. One game's link does not reach the club's roster."""
    if not access_to(request, game.club):
        return []
    return list(people(game.club).filter(retired=False).values_list("name", flat=True))


@needs(Role.SCORER, find_game)
def players(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_arrange(game, access)
    if request.method == "POST":
        check_seats_itself(game)
    sheet = load_sheet(game)
    form = JoinForm(posted(request), sheet)
    if form.is_valid():
        with refusal_on(form, "names"):
            with writing(game.club_id):
                [joining] = players_or_guests(game.club, [form.cleaned_data["names"]])
                lineup.add_side(game, joining, access.who, form.cleaned_data["start"])
            return redirect("games:players", game.slug)
    decks = sheet.decks()
    sides = [
        {
            "number": number,
            "name": sheet.name_of(number),
            "playing": side.playing,
            "seated": number in sheet.seats,
            "pile": sheet.pile_for(number, sheet.current),
            "deck": wording.DECKS.get(decks[number]),
            "colour": sheet.colours[number],
        }
        for number, side in sheet.sides.items()
        if sheet.is_known(number)
    ]
    latest = game.revisions.filter(kind=Revision.Kind.TABLE).order_by("-id")[:1]
    context = {"sides": sides, "swap": SwapForm(None, sheet), "roster": _roster(request, game)}
    return game_page(
        request,
        game,
        access,
        "players",
        form=form,
        changes=history.changes(sheet, latest),
        **context,
    )


@needs(Role.SCORER, find_game)
def side(request: HttpRequest, game: Game, access: Access, number: int) -> HttpResponse:
    check_may_arrange(game, access)
    sheet = load_sheet(game)
    if number not in sheet.sides:
        raise Http404
    if not sheet.is_known(number):
        messages.info(request, _("That side's players are in other sides now."))
        return redirect("games:players", game.slug)
    form, version = SideForm(posted(request), sheet, number), game.version
    if form.is_valid():
        with refusal_on(form):
            renamed = []
            with writing(game.club_id):
                if "names" in form.changed_data:
                    typed = form.cleaned_data["names"]
                    renamed = correct_spellings(request, game, sheet.players_of(number), typed)
                change(game, access.who, *_side_changes(game, number, form))
            for sentence in renamed:
                messages.success(request, sentence)
            if game.version == version and not renamed:
                messages.info(request, _("Nothing changed."))
            return redirect("games:players", game.slug)
        # They have been told how the side stands now, so saving again is meant.
        form.data = request.POST.copy()
        form.data["seen"] = str(game.version)
    pile = sheet.pile_for(number, sheet.next_free([number]))
    context = {
        "number": number,
        "name": sheet.name_of(number),
        "partners": [(pk, sheet.names[pk]) for pk in sheet.seats.get(number, ())],
        "former": [
            (" ".join(map(str, players)), sheet.named(players))
            for players in former_partnerships(sheet, number)
        ],
        "own_pile": pile if pile != sheet.rules.pile else None,
        "has_played": any(number in hand.dealt for hand in sheet.hands.values()),
        "roster": _roster(request, game),
    }
    return game_page(request, game, access, "side", form=form, **context)


def _side_changes(game: Game, number: int, form: SideForm) -> list[changes.Change]:
    data = form.cleaned_data
    wanted: list[changes.Change] = []
    if data["seen"] is not None:
        wanted.append(changes.Expect(number, data["seen"]))
    if "names" in form.changed_data or data.get("from_start"):
        [named] = players_or_guests(game.club, [data["names"]])
        wanted.append(changes.Reseat(number, lineup.people(named), data["from_start"]))
    if "pile" in form.changed_data:
        wanted.append(changes.SetPile(number, data["pile"]))
    if "deck" in form.changed_data:
        wanted.append(changes.SetDeck(number, data["deck"]))
    return wanted
