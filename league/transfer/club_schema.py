"""What a club's file holds: its tables and columns, and the models and fields behind them.

The names here are the file's, and a released version's are promised for ever.

- A new model is a `ClubTable`, and a new field a word in its columns. Older files get the default.
- A renamed field keeps its column, with `fields={"column": "new_name"}`.
- A JSON column also needs its shape in `club_json_columns.READERS`.
- To remove a released column or change what it holds, raise `VERSION` and add a step to
  `actions.clubs.UPGRADES`.
- `tests/league/transfer/test_club_schema.py` lists what no file holds, and why.
"""

from league.clubs import models as clubs
from league.clubs.players import distinct_keys
from league.dates import models as dates
from league.families import models as families
from league.fixtures import models as fixtures
from league.games import models as games
from league.honours import models as honours
from league.ladders import models as ladders
from league.nights import models as nights
from league.teams import models as teams
from league.tournaments import models as tournaments
from league.transfer import models as files
from league.transfer.club_tables import ClubTable

FORMAT = "nertz-league-club"
VERSION = 2

#: Each comes after the tables that its rows cannot do without. Its first column is the
#: row that it belongs to, and so leads to its club.
TABLES = (
    ClubTable(
        "club",
        clubs.Club,
        "name listed public time_zone settings version created_at colour logo about "
        "when_and_where how_to_join",
    ),
    ClubTable("picture", clubs.Picture, "club png"),
    ClubTable("family", families.Family, "club"),
    ClubTable(
        "player",
        clubs.Player,
        "club name guest retired merged_into merged_through was_guest was_retired",
        worked_out={"key": lambda columns: distinct_keys(columns["name"])},
    ),
    ClubTable(
        "date",
        dates.Date,
        "club day time minutes place note capacity series cancelled first_day first_time sequence "
        "changed_at",
    ),
    ClubTable("reply", dates.Reply, "date player coming guest"),
    ClubTable("night", nights.Night, "club date ended"),
    ClubTable(
        "tournament",
        tournaments.Tournament,
        "club name stages seeding seed sign_up_open capacity rated playoff last_entrant slides "
        "slides_chosen_in changed_in created_at pairs self_check_in starts_at ends_at place "
        "description contact wifi_name times_moved table_names colour logo",
    ),
    ClubTable(
        "game",
        games.Game,
        "club title settings started_at rematch_of night tournament fixture locked_by_table "
        "locked_by_season rated playoff ending last_hand totals_by_player totals_only hide_odds "
        "conceded reopened_by decks_from version changed_at place note deleted_at",
    ),
    ClubTable(
        "side",
        games.Side,
        "game number seat playing pile pile_from deck changed_in final_total final_calls "
        "carried_from carried_through carried_keys",
    ),
    ClubTable("seat", games.Seat, "game side player"),
    ClubTable("hand", games.Hand, "game number ending caller voided played_at"),
    ClubTable("appearance", games.Appearance, "hand side player"),
    ClubTable("entry", games.Entry, "hand side foundation left points kings sat_out pile revision"),
    ClubTable(
        "adjustment",
        games.Adjustment,
        "game key side points calls kind reason after_hand given_to",
        ids_in_json={"players": "player"},
    ),
    ClubTable(
        "submission",
        games.Submission,
        "game key hand content who sent_at held_for waiting agreed warnings",
    ),
    ClubTable(
        "revision",
        games.Revision,
        "game kind hand before after code facts note who made_at",
        ids_in_json={"players": "player"},
    ),
    ClubTable("partnership", ladders.Partnership, "club player partner third name"),
    ClubTable(
        "season",
        ladders.Season,
        "club name starts ends best_nights divisions moves carry_over nights_to_qualify closed_at "
        "handed_over_at by_fixtures pairs",
    ),
    ClubTable("placement", ladders.Placement, "season player division"),
    ClubTable(
        "finalline",
        ladders.FinalLine,
        "season player partner third division next_division place points carried nights games "
        "wins margin withdrawn",
    ),
    ClubTable(
        "roundrobin", fixtures.RoundRobin, "season table_size legs days_a_round stand_ins weekly"
    ),
    ClubTable(
        "fixtureentrant", fixtures.FixtureEntrant, "season player partner third division status"
    ),
    ClubTable(
        "fixture", fixtures.Fixture, "season division round due extended time proposed_time slip"
    ),
    ClubTable(
        "fixtureside",
        fixtures.FixtureSide,
        "fixture number entrant absence game_side stand_in stands_for accepts_time typed_total "
        "typed_slip",
    ),
    ClubTable(
        "fixtureevent",
        fixtures.FixtureEvent,
        "fixture code who made_at entrant time due totals text",
    ),
    ClubTable("rung", ladders.Rung, "club player partner third number left"),
    ClubTable("challenge", ladders.Challenge, "challenger defender made_at lapses_at"),
    ClubTable("attendee", nights.Attendee, "night player here pin sits_out"),
    ClubTable(
        "nightround",
        nights.NightRound,
        "night number format table_size hands carry_piles started basis",
    ),
    ClubTable("draftplace", nights.DraftPlace, "round player table side"),
    ClubTable("nighttable", nights.NightTable, "round number game ended_by"),
    ClubTable(
        "entrant",
        tournaments.Entrant,
        "tournament number seed status out_from pinned_to rests_in name needs_partner paid",
    ),
    ClubTable("entrantplayer", tournaments.EntrantPlayer, "tournament entrant player"),
    ClubTable("keptapart", tournaments.KeptApart, "one other"),
    ClubTable(
        "tournamentround",
        tournaments.TournamentRound,
        "tournament number stage published results_basis wishes_basis ruled_on clock_ends_at "
        "clock_left time_called",
    ),
    ClubTable(
        "tournamenttable",
        tournaments.TournamentTable,
        "round number game bracket advance confirmed ruled ruled_over called_at",
    ),
    ClubTable(
        "tournamentseat", tournaments.TournamentSeat, "round table entrant side ruled_through"
    ),
    ClubTable("penalty", tournaments.Penalty, "entrant key stage round points reason"),
    ClubTable(
        "announcement",
        tournaments.Announcement,
        "tournament key text made_at after_round taken_down",
    ),
    ClubTable("specialaward", tournaments.SpecialAward, "entrant title"),
    ClubTable(
        "tournamentnote",
        tournaments.TournamentNote,
        "tournament code facts reason text made_at",
        ids_in_json={"players": "player"},
    ),
    ClubTable("teamlist", teams.TeamList, "club season tournament last_number"),
    ClubTable("team", teams.Team, "team_list number name"),
    ClubTable("teammember", teams.TeamMember, "team player"),
    ClubTable("awardlist", honours.AwardList, "season"),
    ClubTable("awardwinner", honours.AwardWinner, "award_list player partner third kind figure"),
    ClubTable(
        "import", files.Import, "club number name who made_at games_added hands_added undone"
    ),
    ClubTable(
        "importedgame", files.ImportedGame, "source game day given_id trace first_hand last_hand"
    ),
    ClubTable("importedname", files.ImportedName, "source key player created despite_namesake"),
)
