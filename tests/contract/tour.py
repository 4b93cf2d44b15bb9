"""A visit to every route. No step may depend on which moves the computer picks, only on their being legal."""

from unittest import mock

from chalicelib.service.tables.listing import MOST_UNFINISHED_GAMES
from chalicelib.storage.store import StoreUnavailable
from tests.support.api import Client
from tests.support.moves import ABOUT_TO_END, DRAW, GO_OUT, TAKE, TURN_CASES, meld

KEYS = ("7b0c6f1e-52d4-4a8b-9c37-e1f08d5a2b64", "c94e2a70-1d6b-4f35-8e02-5ab7d3c19f48")


def guests(api):
    for path in ("/v1/health", "/v1/config", "/v1/variants"):
        api.keep(api.anyone.get(path))
    created = api.keep(api.anyone.post("/v1/players", {"name": "Ada"}))
    ada = Client(api, created["token"], created["player"]["id"])
    api.keep(ada.get("/v1/me"))
    api.keep(api.guest().call("PATCH", "/v1/me", {"name": "Zoë"}))
    return ada, api.guest("Ben")


def a_first_move(api, ada):
    """What a newcomer tries first. These examples need only their own game's id, whatever cards they are dealt."""
    setup = {"variant": "romme", "rules": {"target_score": 500}, "bots": ["normal"]}
    game = api.keep(ada.keyed("/v1/games", setup, KEYS[0]))
    move = {"expected_version": game["version"], "actions": [DRAW]}
    api.keep(ada.act(game, "moves/check", move))
    api.keep(ada.act(game, "moves", move))


def a_whole_game(api, ada, ben):
    setup = {"variant": "romme", "rules": {"target_score": 500}, "seat_count": 2, "visibility": "public"}
    game = ada.keyed("/v1/games", setup).ok
    api.keep(ben.get("/v1/lobbies?variant=romme"))
    tv = api.keep(api.anyone.post("/v1/screens"))
    api.keep(ada.act(game, "screens", {"code": tv["code"]}))
    api.keep(Client(api, tv["screen_token"]).get("/v1/screen"))
    api.keep(ada.call("DELETE", f"/v1/games/{game['id']}/screens"))
    api.keep(Client(api, tv["screen_token"]).call("DELETE", "/v1/screen"))
    game = api.keep(ben.join(game))
    api.keep(ada.get("/v1/games?filter=active"))

    game = _play_round(api, game, [ada, ben])
    api.keep(ada.get(f"/v1/games/{game['id']}/events?after=2&limit=3"))
    api.keep(api.anyone.get(f"/v1/watch/{game['watch_token']}/events?after=2&limit=3"))
    api.keep(ada.get(f"/v1/games/{game['id']}/rounds"))
    api.keep(api.anyone.get(f"/v1/watch/{game['watch_token']}/rounds"))
    api.keep(ada.act(game, "decision", {"round_number": 1, "choice": "finish"}))
    api.keep(ada.act(game, "rematch"))
    cards = ["7H", "8H", "JK", "10H", "QC", "QD", "QS", "2C", "5D"]
    api.keep(ada.post("/v1/analysis", {"variant": "romme", "cards": cards}))


def _play_round(api, game, players):
    """Keeps the round's first opening as the example of a hint, and the table after it as that of a game."""
    while game["status"] == "playing":
        player, path = players[game["round"]["turn"]], f"/v1/games/{game['id']}"
        hint = player.get(f"{path}/hint")
        move = {"expected_version": game["version"], "actions": hint.ok["actions"]}
        if "getHint" in api.operations or all(action["type"] != "meld" for action in move["actions"]):
            game = player.act(game, "moves", move).ok["game"]
            continue
        api.keep(hint)
        game = player.act(game, "moves", move).ok["game"]
        api.keep(player.get(f"{path}?sort=suit"))
        api.keep(api.anyone.get(f"/v1/watch/{game['watch_token']}"))
    return game


def coming_and_going(api, ada, ben):
    game = ada.create(seat_count=3, turn_seconds=60)
    ada.act(game, "start")
    ben.join(game).ok
    ben.act(game, "start")
    api.keep(ada.act(game, "kick", {"player_id": ben.id}))
    api.keep(ada.act(game, "watch-token"))
    api.keep(ada.act(game, "start", {"fill_with_bots": "normal"}))
    api.keep(ada.act(game, "leave"))
    api.keep(ben.keyed("/v1/quick-match", {"variant": "basic", "seat_count": 2}, KEYS[1]))

    # With three people the game outlives one's absence, and the others keep it going by drawing and discarding.
    game, (sleeper, *others) = api.table(3, turn_seconds=60)
    while not game["seats"][0]["has_left"]:
        if game["round"]["turn"] == 0:
            api.clock.advance(61)
        else:
            player = others[game["round"]["turn"] - 1]
            drawn = player.play(game, DRAW).ok["game"]
            player.move(drawn, {"type": "discard", "card": drawn["you"]["hand"][0]}).ok
        game = others[0].view(game)
    api.keep(sleeper.act(game, "resume"))


def partners_and_wishes(api, ada, ben):
    lobby = ada.create("canasta", seat_count=4)
    ben.join(lobby).ok
    api.keep(ada.call("PUT", f"/v1/games/{lobby['id']}/partner", {"partner": ben.id}))
    game = ada.create("contract", bots=["normal"])
    api.keep(ada.call("PUT", f"/v1/games/{game['id']}/wishes", {"cards": ["7H", "JK"], "round_number": 1}))


def refused_moves(api):
    for case in TURN_CASES:
        game, players = api.table(case["game"]["seat_count"], **case["game"])
        for step in case["steps"]:
            players[step["seat"]].play(game, *step["actions"])
    game, (host, _) = api.table(scenario=ABOUT_TO_END, hints=False)
    host.move(game, TAKE, meld("KC KD"))
    host.move(game, TAKE, TAKE)
    host.get(f"/v1/games/{game['id']}/hint")
    over = host.move(game, *GO_OUT).ok["game"]
    host.move(game, DRAW)
    host.move(over, DRAW)


def other_refusals(api, ada):
    ada.post("/v1/players", {"name": ""})
    ada.post("/v1/players", {"name": "x" * 20_000})
    ada.post("/v1/players", b"name=Ada", {"Content-Type": "application/x-www-form-urlencoded"})
    api.anyone.get("/v1/me")
    ada.get("/v1/games/nothing")
    ada.keyed("/v1/games", {"variant": "basic"}, KEYS[0])

    lobby = ada.create()
    api.guest().join(lobby).ok
    api.guest().join(lobby)
    busy = api.guest()
    for _ in range(MOST_UNFINISHED_GAMES + 1):
        busy.keyed("/v1/games", {"variant": "basic"})

    for failure in (StoreUnavailable("throttled"), RuntimeError("a bug")):
        with mock.patch.object(api.store, "get", side_effect=failure):
            ada.get("/v1/me")
