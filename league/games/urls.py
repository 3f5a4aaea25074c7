from django.urls import include, path

from league.games.views import hands, invites, lineup, players, renames, rulings, sheet

app_name = "games"

_game = [
    path("", sheet.sheet, name="sheet"),
    path("live/", sheet.sheet_stream, name="sheet_stream"),
    path("board/", sheet.board, name="board"),
    path("board/live/", sheet.board_stream, name="board_stream"),
    path("hands/<int:number>/", hands.hand, name="hand"),
    path("hands/<int:number>/type/", hands.type_hand, name="type_hand"),
    path("hands/<int:number>/void/", hands.void, {"voided": True}, name="void"),
    path("hands/<int:number>/restore/", hands.void, {"voided": False}, name="restore"),
    path("hands/<int:number>/void-later/", hands.void_later, name="void_later"),
    path("hands/next/", hands.type_hand, name="type_next"),
    path("held/", hands.held, name="held"),
    path("more/", rulings.more, name="more"),
    path("how-to-play/", rulings.how_to_play, name="how_to_play"),
    path("rules/", rulings.house_rules, name="house_rules"),
    path("adjust/", rulings.adjust, name="adjust"),
    path("slip/", rulings.slip, name="slip"),
    path("ending/", rulings.ending, name="ending"),
    path("history/", rulings.changes, name="history"),
    path("undo/", rulings.undo, name="undo"),
    path("players/", players.players, name="players"),
    path("players/<int:number>/", players.side, name="side"),
    path("players/<int:number>/rename/", renames.rename_players, name="rename"),
    path("players/leave/", lineup.set_playing, {"playing": False}, name="leave"),
    path("players/come-back/", lineup.set_playing, {"playing": True}, name="come_back"),
    path("players/split/", lineup.split, name="split"),
    path("players/rejoin/", lineup.rejoin, name="rejoin"),
    path("players/rearrange/", lineup.swap_seats, name="swap_seats"),
    path("players/swap-scores/", lineup.swap_scores, name="swap_scores"),
    path("players/totals/", lineup.keep_totals, name="keep_totals"),
    path("invite/", invites.invite, name="invite"),
    path("revoke/", invites.revoke, name="revoke"),
    path("free-name/", invites.free, name="free_name"),
    path("join/", invites.join, name="join"),
]

urlpatterns = [path("g/<slug:slug>/", include(_game))]
