"""Before play: the event's page, pairs, cancelling, the door and next year's copy."""

import datetime

import icalendar
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from league.access.links import replace_link
from league.access.models import Role
from league.access.queries import shared_link
from league.core.refusal import RefusalError
from league.tournaments.actions import details, entrants, partners, substitutes, undo
from league.tournaments.actions.signing_up import sign_up
from league.tournaments.models import Tournament
from league.tournaments.undo_snapshots import last_undoable
from tests.league.pictures import picture
from tests.league.tournaments.hall import Hall

pytestmark = pytest.mark.django_db


def pairs_hall(count, places=None):
    hall = Hall(0)
    details.set_pairs(hall.tournament, True)
    Tournament.objects.filter(pk=hall.tournament.pk).update(capacity=places)
    names = [[f"A{number}", f"B{number}"] for number in range(1, count + 1)]
    entrants.add_entrants(hall.tournament, names, here=True)
    return hall


def signed_up(hall, **fields):
    phone = hall.visitor(Role.SCORER)
    return phone, phone.post(hall.url("join/"), {"do": "sign_up", **fields}, follow=True)


def statuses(hall):
    state = hall.state
    return {state.names[number]: row.status for number, row in state.entrants.items()}


def test_the_event_page_leads_with_sign_up_and_has_a_calendar_entry_in_the_clubs_zone():
    hall = Hall(3)
    hall.tournament.club.time_zone = "America/Chicago"
    hall.tournament.club.save()
    form = {"date": "2027-03-06", "starts": "20:00", "ends": "00:30", "place": "St Anne's"}
    logo = SimpleUploadedFile("logo.png", picture())
    hall.visitor().post(hall.url("details/"), form | {"colour": "#14418c", "logo": logo})

    phone = hall.visitor(Role.SCORER)
    page = phone.get(hall.url("join/")).text
    assert "6 March 2027, <span>at 20:00" in page
    assert page.index('value="sign_up"') < page.index(">P1<")
    assert phone.get(hall.url("logo.png"))["Content-Type"] == "image/png"
    (event,) = icalendar.Calendar.from_ical(phone.get(hall.url("calendar.ics")).content).events
    assert event.start == datetime.datetime(2027, 3, 7, 2, tzinfo=datetime.UTC)
    assert event.duration == datetime.timedelta(hours=4.5)
    assert event["location"] == "St Anne's"


def test_a_date_without_a_time_comes_back_with_what_was_typed():
    hall = Hall(2)
    page = hall.visitor().post(hall.url("details/"), {"date": "2027-03-06", "place": "The barn"})
    assert page.status_code == 422
    assert "Say what time it starts." in page.text
    assert "The barn" in page.text


@pytest.mark.parametrize("said_so", [True, False])
def test_a_single_is_asked_about_a_partner_and_is_not_drawn_against_pairs(said_so):
    hall = pairs_hall(4)
    details.set_pairs(hall.tournament, said_so)
    assert "Name your partner" in signed_up(hall, names="Solo")[1].text
    _phone, page = signed_up(hall, names="Solo", find_partner="on")
    assert "The director will find you a partner" in page.text

    entrants.check_in(hall.tournament, [5])
    assert hall.draw().publish().seats() == [[1, 2, 3, 4]]
    assert "left out of the draw: <b>Solo" in hall.desk()
    partners.let_play_alone(hall.tournament, 5)
    assert hall.state.unseated == [5]


def test_two_singles_hold_one_place_and_both_phones_follow_into_their_pair():
    hall = pairs_hall(2, places=3)
    phones = [signed_up(hall, names=name, find_partner="on")[0] for name in ("Kim", "Lee")]
    sign_up(hall.tournament, ["Max", "Nia"])
    assert list(statuses(hall).values())[2:] == ["signed_up", "signed_up", "reserve"]

    desk = hall.visitor()
    desk.post(hall.url("partners/"), {"entrant": [3, 4]})
    assert all("Kim &amp; Lee" in phone.get(hall.url("me/")).text for phone in phones)
    again = desk.post(hall.url("partners/"), {"entrant": [3, 4]}, follow=True)
    assert "Tick two people" in again.text
    undo.undo(hall.tournament, last_undoable(hall.state).note_id)
    assert hall.state.without_partner == [3, 4]


def test_a_single_who_finds_a_partner_signs_both_up_and_keeps_their_place():
    hall = pairs_hall(2)
    phone, _page = signed_up(hall, names="Kim", find_partner="on")
    phone.post(hall.url("join/"), {"do": "sign_up", "names": "Kim", "partner": "Lee", "name": "KL"})
    state = hall.state
    assert (state.names[3], state.player_names[3], state.without_partner) == ("KL", "Kim & Lee", [])


def test_turning_pairs_on_takes_singles_out_of_the_draft():
    hall = Hall(1)
    entrants.add_entrants(hall.tournament, [["A", "B"], ["C", "D"]], here=True)
    details.set_pairs(hall.draw().tournament, True)
    assert hall.seats() == [[2, 3]]


def test_a_pairs_name_is_its_own_and_lasts_while_one_of_them_does():
    hall = pairs_hall(3)
    partners.name_pair(hall.tournament, 1, "The Aces")
    with pytest.raises(RefusalError, match="called the aces already"):
        partners.name_pair(hall.tournament, 2, "the aces")
    substitutes.substitute(hall.tournament, 1, ["A1", "Kim"])
    assert hall.state.names[1] == "The Aces"
    substitutes.substitute(hall.tournament, 1, ["Lee", "Max"])
    assert hall.state.names[1] == "Lee & Max"


def test_cancelling_moves_a_reserve_up_and_the_desk_can_undo_it():
    hall = pairs_hall(2, places=2)
    sign_up(hall.tournament, ["Max", "Nia"])
    entrants.set_paid(hall.tournament, 1, True)
    hall.phone(1).post(hall.url("cancel/"), {"entrant": 1})
    assert statuses(hall) == {"A2 & B2": "present", "Max & Nia": "signed_up"}
    assert "A1 &amp; B1 cancelled, after paying." in hall.desk()

    undo.undo(hall.tournament, last_undoable(hall.state).note_id)
    assert statuses(hall)["Max & Nia"] == "reserve"
    assert hall.state.entrants[1].paid


def test_one_partner_cancels_and_the_other_waits_for_a_new_one():
    hall = pairs_hall(3)
    phone = hall.phone(1)
    for _tap in range(2):
        phone.post(hall.url("cancel/?alone"), {"entrant": 1})
    assert (hall.state.names[1], hall.state.without_partner) == ("B1", [1])


def test_nobody_cancels_another_entry_or_one_that_has_been_seated():
    hall = Hall(4)
    phone = hall.phone(1)
    phone.post(hall.url("cancel/"), {"entrant": 2})
    hall.draw().publish()
    assert "tell the director" in phone.post(hall.url("cancel/"), {"entrant": 1}, follow=True).text
    assert len(hall.state.entrants) == 4


def test_a_player_checks_in_only_at_the_door_and_only_where_it_is_allowed():
    hall = pairs_hall(2, places=3)
    kim, _page = signed_up(hall, names="Kim", partner="Lee")
    reserve, _page = signed_up(hall, names="Max", partner="Nia")
    link = shared_link(hall.tournament, Role.SCORER)
    door = f"{link.get_absolute_url()}/door"

    def arrives(phone, number):
        phone.post(hall.url("arrive/"), {"entrant": number})
        return hall.state.entrants[number].status == "present"

    reserve.get(door)
    details.change_details(hall.tournament, self_check_in=True)
    assert not arrives(reserve, 4)
    assert not arrives(kim, 3)
    kim.get(door)
    details.change_details(hall.tournament, self_check_in=False)
    assert not arrives(kim, 3)
    details.change_details(hall.tournament, self_check_in=True)
    assert arrives(kim, 3)

    replace_link(link)
    assert Client().get(door).status_code == 404
    assert kim.post(hall.url("cancel/"), {"entrant": 3}).status_code == 403


def test_only_the_director_sees_who_has_paid():
    hall = Hall(2)
    hall.visitor().post(hall.url("entrants/1/paid/"))
    address = f"/api/v1/tournaments/{hall.tournament.slug}"
    seen = [hall.visitor(role).get(address).json()["entrants"] for role in Role]
    assert [[each["paid"] for each in listed] for listed in seen] == [
        [None, None],
        [None, None],
        [True, False],
    ]


def test_next_years_copy_has_the_page_and_the_plan_and_no_entrants():
    hall = pairs_hall(2)
    starts = datetime.datetime(2027, 3, 6, 10, tzinfo=datetime.UTC)
    details.change_details(hall.tournament, starts_at=starts, place="The barn")
    player, desk = hall.visitor(Role.SCORER), hall.visitor()
    page = desk.post(hall.url("copy/"), {"name": details.next_years_name("Open 2027")}, follow=True)

    copy = page.context["tournament"]
    assert (copy.name, copy.place, copy.pairs) == ("Open 2028", "The barn", True)
    assert copy.starts_at == starts.replace(year=2028, day=4)
    assert copy.stages == hall.state.tournament.stages
    assert not copy.entrants.exists()
    assert player.get(copy.get_absolute_url()).status_code == 403
