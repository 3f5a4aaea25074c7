from django.apps import AppConfig
from django.db.backends.signals import connection_created


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        """Tell lower features about the parts that upper ones play in their actions."""
        from league.access.models import Grant, Link
        from league.access.stream_checks import lapsed
        from league.clubs import calendar_entries, merging, players, roster, writing
        from league.dates import calendar as dates_calendar
        from league.dates.models import Date, Reply
        from league.families.actions.family import make_family
        from league.fixtures import calendar as fixtures_calendar
        from league.fixtures import season_checks as fixtures
        from league.fixtures.actions.drawing import date_rounds
        from league.fixtures.standings import division_tables, shown_tables
        from league.games import renames_and_merges as games
        from league.games.actions import changing, clearing, starting
        from league.honours import awards
        from league.ladders.actions import update_ratings
        from league.ladders.closing_hooks import closing_hooks
        from league.ladders.fixture_hooks import fixture_hooks
        from league.ladders.models import Checkpoint, GameSummary, Result, Season
        from league.nights import merge_checks as nights
        from league.nights.models import Night
        from league.server.live import feeds
        from league.server.storage.file_permissions import keep_private
        from league.site import sweep
        from league.tasks import running, worker
        from league.tasks.models import Task
        from league.teams import actions as teams
        from league.teams.models import TeamMember
        from league.tournaments import calendar as tournaments_calendar
        from league.tournaments import merge_checks as tournaments
        from league.tournaments.actions.reopened_games import seat_who_is_here
        from league.tournaments.actions.settlements import settle_as_correction
        from league.tournaments.models import Tournament
        from league.transfer.actions import clubs as club_files
        from league.transfer.actions import sheet_steps

        clearing.many = {Result: 500, Checkpoint: 500, GameSummary: 500, Date: 100}
        clearing.many |= {Night: 5, Tournament: 1, Season: 1}
        worker.resumers[:] = [running.resume, update_ratings.resume]
        worker.sweepers[:] = sweep.STEPS
        running.kinds = {
            Task.Kind.SHEET: sheet_steps.store_some,
            Task.Kind.CLUB_FILE: club_files.load_some,
            Task.Kind.CLEARING: clearing.clear_some,
        }
        connection_created.connect(keep_private)
        feeds.clubs.versions, feeds.clubs.lapsed = writing.club_versions, lapsed
        roster.not_taking_part[:] = [Grant, Link, Reply, TeamMember]
        calendar_entries.SOURCES[:] = [
            dates_calendar.entries,
            fixtures_calendar.entries,
            tournaments_calendar.club_entries,
        ]
        starting.after_new_family[:] = [make_family]
        changing.after_reopening[:] = [seat_who_is_here]
        changing.settlers[:] = [settle_as_correction]
        players.after_name_change[:] = [games.show_again]
        fixture_hooks.tables, fixture_hooks.shown_tables = division_tables, shown_tables
        fixture_hooks.after_new_dates = date_rounds
        fixture_hooks.before_closing = fixtures.object_to_closing
        closing_hooks.after_keeping = [teams.keep_teams, awards.keep_awards]
        closing_hooks.after_reopening = [teams.forget_having_none, awards.drop_awards]
        closing_hooks.award_changes = awards.award_changes
        merging.objections[:] = [
            games.object_to_merge,
            fixtures.object_to_merge,
            nights.object_to_merge,
            tournaments.object_to_merge,
        ]
