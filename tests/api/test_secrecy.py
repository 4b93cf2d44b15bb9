import json
import re

from tests.support.contract import document
from tests.support.moves import DRAW, TAKE, cards_in, discard, meld
from tests.support.people import finished, played
from tests.support.stacks import InMemory, Integrator

OWN_HAND = ["KC", "KD", "KH", "2H", "9S"]
IDS_AND_SECRETS = re.compile(r"[a-z2-7]{24,}")


def transcript(api, other_hand, stock):
    """Everything that seat 0, a watcher and a TV are told during two turns, ids aside."""
    scenario = {"hands": [OWN_HAND, ["3C", *other_hand]], "stock": stock, "discard": ["KS"]}
    game, (ada, bob) = api.table(2, "romme", scenario=scenario)
    path, watch, tv = f"/v1/games/{game['id']}", f"/v1/watch/{game['watch_token']}", api.paired_tv(ada, game)
    probes = [[DRAW], [DRAW, discard("4H")], [TAKE, discard("5D")], [TAKE, meld("KS 5D 6D")], [discard("7C")]]
    holders = [(ada, {}), (tv, {}), (api.anyone, {"watch_token": game["watch_token"]})]
    told, sockets = [], [api.listen(holder, with_game=True, **body) for holder, body in holders]

    def look():
        told.extend(ada.get(path + part) for part in ("", "?sort=melds", "?after=0", "/events", "/rounds", "/hint"))
        told.extend([ada.get("/v1/games"), tv.get("/v1/screen")])
        told.extend(tv.get(watch + part) for part in ("", "?after=0", "/events"))
        told.extend(ada.act(game, "moves/check", {"actions": actions}) for actions in probes)
        told.extend(ada.play(game, *actions) for actions in probes[1:])

    look()
    told.append(ada.play(game, TAKE, meld("KC KD KH KS"), discard("2H")))
    look()
    bob.play(game, DRAW).ok
    look()
    bob.play(game, discard("3C")).ok
    look()
    frames = [socket.frames() for socket in sockets]
    assert [sum("game" in frame for frame in each) for each in frames] == [3] * len(holders)
    return IDS_AND_SECRETS.sub("", json.dumps([frames, [(answer.status, answer.text) for answer in told]]))


def test_games_that_differ_only_in_hidden_cards_are_told_alike():
    one = transcript(InMemory(), ["5D", "6D"], ["4H", "7C", "JK"])
    other = transcript(InMemory(), ["JK", "AS"], ["QD", "4H", "8S"])
    assert one == other


def test_private_cards_go_to_their_own_seat_only(api):
    game, players = api.table(2, "romme")
    mover = players[game["round"]["turn"]]
    drawn = mover.move(game, DRAW).ok
    for player in players:
        hand, events = player.view(game)["you"]["hand"], player.events(game)
        private = events[2]["cards"] + ([events[3]["card"]] if player is mover else [])
        assert sorted(private) == sorted(hand)
        assert cards_in(events) == {*hand, drawn["game"]["round"]["discard_top"]}


def test_a_leaver_a_watcher_and_a_tv_see_no_hand_in_play(api):
    hands = [["2C", "5D"], ["3S", "8S"], ["4D", "9C"]]
    game, (ada, _, leaver) = api.table(
        3, scenario={"hands": hands, "stock": ["6H", "JH"], "discard": ["KS"], "turn": 2}
    )
    path, watch, tv = f"/v1/games/{game['id']}", f"/v1/watch/{game['watch_token']}", api.paired_tv(leaver, game)
    leaver.move(game, DRAW).ok
    leaver.act(game, "leave").ok
    ada.play(game, DRAW).ok

    told = [leaver.get(path + part) for part in ("", "?sort=melds", "?after=0", "/events", "/rounds", "/hint")]
    told += [leaver.get("/v1/games?filter=finished"), leaver.act(game, "moves/check", {"actions": [DRAW]})]
    told += [leaver.move(game, DRAW), tv.get("/v1/screen"), tv.get(watch), tv.get(watch + "/events")]
    assert cards_in([answer.json for answer in told]) == {"KS", ada.view(game)["round"]["discard_top"]}
    assert "seed" not in "".join(answer.text for answer in told)


def test_an_apps_list_has_no_card_during_a_game_or_after_it(api):
    app = Integrator(api)
    ada, bob = app.player("ada"), app.player("bob")
    finished(ada, bob)
    played(ada, bob)
    answer = app.get("/v1/app/games")
    assert sorted(each["status"] for each in answer.ok["items"]) == ["finished", "playing"]
    assert (cards_in(answer.json), "seed" in answer.text) == (set(), False)


def operations():
    return [(method.upper(), path, each) for path, item in document()["paths"].items() for method, each in item.items()]


def test_a_game_without_your_seat_is_like_one_that_does_not_exist(api):
    game, (ada, _) = api.table(2)
    stranger = api.guest()
    bodies = {
        "moves": {"expected_version": 1, "actions": [DRAW]},
        "check": {"actions": [DRAW]},
        "decision": {"round_number": 1, "choice": "finish"},
        "kick": {"player_id": ada.id},
        "invitations": {"player_id": stranger.id},
        "reactions": {"key": "wow"},
        "messages": {"text": "Hello"},
        "screens": {"code": "00000000"},
        "partner": {"partner": "bot"},
        "wishes": {"cards": ["7H"]},
    }
    routes = [(method, path) for method, path, _ in operations() if re.match("/v1/(me/)?games/{id}", path)]
    assert len(routes) > 10
    for method, path in routes:
        body = bodies.get(path.rpartition("/")[2]) if method in ("POST", "PUT") else None
        real, absent = (
            stranger.call(method, path.format(id=each, player_id=ada.id, number=1), body, {"Idempotency-Key": "key"})
            for each in (game["id"], "a" * 24)
        )
        assert (real.status, real.text) == (404, absent.text), path
    assert ada.view(game) == game


def test_a_screen_token_can_do_nothing_but_watch(api):
    game, (ada, _) = api.table(2)
    tv = api.paired_tv(ada, game)
    accepted = {
        path
        for method, path, operation in operations()
        if operation["security"] and tv.call(method, re.sub("{.+?}", game["id"], path)).status != 401
    }
    assert accepted - {"/v1/socket-tickets"} == {"/v1/screen"}
    assert ada.get("/v1/screen").status == 401
