"""The rest of the tour: a club, its talk and its tournament."""

from unittest import mock

from chalicelib.local.background import drain_feed
from tests.support.people import quick

KEYS = (
    "41f6b8d2-0c7e-4a39-b5d1-93e2a6c8f074",
    "a8d05e37-6f1b-4c92-8d44-1b7e3c9f25a0",
    "5c97e2b4-d813-4e06-a7f9-60b1d4c3e82f",
)


def a_club(api):
    organiser, deputy, third, lodger = (api.guest(name) for name in ("Mia", "Nils", "Olga", "Piet"))
    club = api.keep(organiser.keyed("/v1/clubs", {"name": "Tuesday Rummy"}, KEYS[0]))
    path, code = f"/v1/clubs/{club['id']}", {"code": club["join_code"]}
    api.keep(deputy.post("/v1/clubs/join", code))
    for player in (third, lodger):
        player.post("/v1/clubs/join", code).ok
    _refusals(api, path, code, organiser, deputy)
    api.keep(organiser.call("DELETE", f"{path}/members/{lodger.id}"))
    api.keep(organiser.post(f"{path}/join-code"))
    api.keep(organiser.call("PATCH", path, {"name": "Thursday Rummy"}))
    api.keep(organiser.call("PUT", f"{path}/organisers/{deputy.id}"))
    api.keep(organiser.call("DELETE", f"{path}/organisers/{deputy.id}"))
    api.keep(organiser.keyed(f"{path}/messages", {"text": "The league starts tonight."}, KEYS[1]))
    api.keep(deputy.get("/v1/clubs"))
    api.keep(deputy.get(f"{path}/messages"))
    api.keep(organiser.get(path))
    organiser.create("gin", club_id=club["id"])
    api.keep(deputy.get(f"{path}/tables"))
    _a_tournament(api, path, [organiser, deputy, third])
    api.keep(deputy.get(f"{path}/leaderboard"))
    api.keep(third.post(f"{path}/leave"))


def _a_tournament(api, club_path, players):
    organiser = players[0]
    choices = {
        "name": "Winter league",
        "format": "round_robin",
        "table": {"variant": "gin", "rules": {"max_rounds": 3}},
    }
    tournament = api.keep(organiser.keyed(f"{club_path}/tournaments", choices, KEYS[2]))
    path = f"/v1/tournaments/{tournament['id']}"
    with mock.patch("chalicelib.clubs.entering.MOST_IN_A_ROUND_ROBIN", 0):
        organiser.post(f"{path}/enter")
    for player in players:
        api.keep(player.post(f"{path}/enter", {}))
    (table,) = api.keep(organiser.post(f"{path}/start"))["rounds"][0]["tables"]
    loser = next(player for player in players if player.id == table["seats"][1]["player_id"])
    loser.post(f"/v1/games/{table['game_id']}/leave").ok
    while drain_feed(api.backend, api.store):
        pass
    (table,) = api.keep(organiser.get(path))["rounds"][1]["tables"]
    api.keep(organiser.get(f"{club_path}/tournaments"))
    api.keep(
        organiser.post(f"{path}/award", {"game_id": table["game_id"], "player_id": table["seats"][0]["player_id"]})
    )
    api.keep(organiser.post(f"{path}/void", {"game_id": table["game_id"]}))
    api.keep(players[1].post(f"{path}/withdraw", {}))
    spare = organiser.post(f"{club_path}/tournaments", choices).ok
    api.keep(organiser.post(f"/v1/tournaments/{spare['id']}/cancel"))


def _refusals(api, path, code, organiser, member):
    member.post(f"{path}/join-code")
    organiser.call("DELETE", f"{path}/organisers/{organiser.id}")
    with mock.patch("chalicelib.clubs.club.MOST_MEMBERS", 4):
        api.guest().post("/v1/clubs/join", code)
    with mock.patch("chalicelib.service.clubs.membership.MOST_CLUBS", 1):
        member.post("/v1/clubs", {"name": "Another"})
    member.get(f"/v1/games/{quick(member, 'indian').ok['id']}/messages")
