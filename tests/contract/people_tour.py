"""The rest of the tour: invitations, blocks, holidays, ratings and an app's games."""

from chalicelib.accounts.ratings import GAMES_TO_BE_RANKED
from chalicelib.local.background import drain_feed
from chalicelib.service.accounts.apps import create_app
from chalicelib.service.operator.moderation import set_banned
from tests.support.api import Client
from tests.support.moves import ABOUT_TO_END, GO_OUT


def friends(api):
    host, friend, other = (api.guest(name) for name in ("Fay", "Gus", "Hana"))
    game = host.create(seat_count=3, invite=[other.id])
    api.keep(host.act(game, "invitations", {"player_id": friend.id}))
    api.keep(friend.get("/v1/invitations"))
    api.keep(friend.get(f"/v1/join/{game['join_code']}"))
    api.keep(friend.act(game, "accept"))
    api.keep(other.act(game, "decline"))
    api.keep(host.call("DELETE", f"/v1/games/{game['id']}/invitations/{other.id}"))
    host.act(game, "leave").ok

    game = host.create(invite=[friend.id], scenario=ABOUT_TO_END, rules={"max_rounds": 1})
    friend.act(game, "accept").ok
    host.call("PUT", "/v1/me/away", {"until": "2027-12-01T00:00:00Z"})
    api.keep(host.call("PUT", "/v1/me/away", {"until": "2027-01-15T18:00:00Z"}))
    api.keep(host.call("DELETE", "/v1/me/away"))
    api.keep(friend.act(game, "call-off"))
    api.keep(friend.call("DELETE", f"/v1/games/{game['id']}/call-off"))
    host.play(game, *GO_OUT).ok
    api.keep(
        friend.keyed(
            f"/v1/games/{game['id']}/messages", {"text": "Well played!"}, "e3a1c7d0-9b42-4f6e-8a15-7c2d90b4f6a8"
        )
    )
    api.keep(host.get(f"/v1/games/{game['id']}/messages"))
    api.keep(host.act(game, "reactions", {"key": "good_game"}))
    api.keep(friend.get(f"/v1/games/{game['id']}/reactions"))
    api.keep(friend.get(f"/v1/games/{game['id']}/rounds/1"))
    api.keep(host.get(f"/v1/games/{game['id']}/rounds/1/review"))
    api.keep(api.anyone.get(f"/v1/watch/{game['watch_token']}/rounds/1"))

    report = {"player_id": friend.id, "game_id": game["id"], "reason": "stalling", "note": "Took days for each turn."}
    api.keep(host.post("/v1/reports", report))
    api.keep(host.call("PUT", f"/v1/me/blocks/{friend.id}"))
    api.keep(host.get("/v1/me/blocks"))
    api.keep(host.get("/v1/me/export"))
    api.keep(host.call("DELETE", f"/v1/me/blocks/{friend.id}"))
    api.keep(host.call("DELETE", f"/v1/me/games/{game['id']}"))


def rivals(api):
    winner, loser = api.guest("Ines"), api.guest("Jon")
    for _ in range(GAMES_TO_BE_RANKED):
        game = winner.create("gin", rated=True, invite=[loser.id])
        loser.act(game, "accept").ok
        loser.act(game, "leave").ok
    while drain_feed(api.backend, api.store):
        pass
    api.keep(loser.get("/v1/me/opponents"))
    api.keep(loser.get(f"/v1/players/{winner.id}"))
    api.keep(loser.get("/v1/leaderboards/gin"))
    set_banned(api.backend, loser.id, True)
    assert loser.get("/v1/me").code == "banned"
    open_backend = api.backend
    api.rewire(settings=open_backend.settings.model_copy(update={"sign_ups": False}))
    assert api.anyone.post("/v1/players", {"name": "Late"}).code == "sign_ups_closed"
    api.rewire(settings=open_backend.settings)


def app_games(api):
    app = Client(api, create_app(api.backend, "portal")[1])
    api.keep(app.post("/v1/app/players", {"external_id": "U01", "name": "Kim"}))
    app.post("/v1/app/players", {"external_id": "U02", "name": "Lars"}).ok
    table = {"variant": "gin", "players": ["U01", "U02"], "external_ref": "channel/C042"}
    game = api.keep(app.keyed("/v1/app/games", table, "0d9a3b52-7c1e-4e68-a4f3-2b6c8e5d7f10"))
    api.keep(app.get(f"/v1/app/games/{game['id']}"))
    api.keep(app.get(f"/v1/app/games/{game['id']}/events?after=2"))
    api.keep(app.get("/v1/app/games?filter=active&external_ref=channel%2FC042"))
    api.keep(app.get("/v1/app/players"))
    api.keep(app.post(f"/v1/app/games/{game['id']}/call-off"))
