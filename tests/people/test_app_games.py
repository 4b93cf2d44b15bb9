import json

import pytest

from tests.support.moves import ABOUT_TO_END, DRAW
from tests.support.people import block
from tests.support.receivers import receiving
from tests.support.stacks import Integrator


@pytest.fixture
def app(stack):
    app = Integrator(stack)
    app.members = [app.player(external_id, external_id.title()) for external_id in ("ada", "bob", "cy")]
    return app


def create(app, *players, key=None, **body):
    return app.keyed("/v1/app/games", {"variant": "basic", "players": list(players), **body}, key)


def test_an_app_seats_its_players_in_one_call_that_is_safe_to_repeat(app):
    game = create(app, "bob", "ada", "cy", key="key", external_ref="C42").ok
    assert (game["status"], game["external_ref"], "you" in game) == ("playing", "C42", False)
    assert [(seat["external_id"], seat["name"]) for seat in game["seats"]] == [
        ("bob", "Bob"),
        ("ada", "Ada"),
        ("cy", "Cy"),
    ]
    assert (
        create(app, "bob", "ada", "cy", key="key", external_ref="C42").ok
        == app.get(f"/v1/app/games/{game['id']}").ok
        == game
    )
    assert create(app, "ada", "bob", "cy", key="key", external_ref="C42").code == "idempotency_key_reused"
    assert [member.inbox() for member in app.members] == [[game["id"]]] * 3
    assert "external" not in json.dumps(app.members[0].view(game))


def test_it_sees_what_a_watcher_does_and_only_its_own_ids(stack, app):
    other, stranger = Integrator(stack), Integrator(stack)
    game = create(app, "ada", scenario=ABOUT_TO_END, external_ref="C42").ok
    other.player("zed").join(game).ok
    app.members[0].play(game, DRAW).ok
    path = f"/v1/app/games/{game['id']}"
    theirs = other.get(path).ok
    assert ([seat.get("external_id") for seat in theirs["seats"]], "external_ref" in theirs) == ([None, "zed"], False)
    assert app.get(f"{path}/events").ok == stack.anyone.get(f"/v1/watch/{game['watch_token']}/events").ok
    assert [stranger.get(each).status for each in (path, f"{path}/events")] == [404, 404]
    assert stack.guest().get(path).status == 401


@pytest.mark.parametrize(
    ("players", "body", "detail"),
    [
        (["ada", "nobody"], {}, "players.1: is none of this app's players"),
        (["ada", "ada"], {}, "must not name a player twice"),
        (["ada", "bob", "cy"], {"seat_count": 2}, "players: seat_count is 2"),
        (["ada", "bob", "cy"], {"variant": "gin"}, "seat_count: must be 2"),
    ],
)
def test_players_who_cannot_be_seated_are_refused_and_nothing_is_made(app, players, body, detail):
    assert detail in create(app, *players, **body).json["detail"]
    assert app.members[0].inbox() == []


def test_an_app_cannot_seat_two_with_a_block_between_them(app):
    block(app.members[1], app.members[0]).ok
    assert create(app, "ada", "bob").status == 404


def test_a_webhook_gets_the_types_asked_for_and_the_ref_goes_only_to_the_app_that_set_it(stack, app):
    other = Integrator(stack)
    with receiving() as own, receiving() as theirs:
        secret = app.hook(own.url)
        assert app.call("PUT", "/v1/app/webhook", {"url": own.url, "types": ["game_started"]}).ok["secret"] == secret
        other.hook(theirs.url)
        other.player("zed").join(create(app, "ada", external_ref="C42").ok).ok
        stack.settle()
    (sent,) = (json.loads(request.body) for request in own.requests)
    assert (sent["type"], sent["data"]["external_ref"]) == ("game_started", "C42")
    assert len(theirs.requests) > 1
    assert not any(b"C42" in request.body for request in theirs.requests)


def test_an_unknown_acting_player_is_told_from_a_bad_token(stack, app):
    unknown, bad = app.acting("nobody").get("/v1/me"), Integrator(stack).acting("ada")
    bad.headers["Authorization"] += "x"
    assert (unknown.status, unknown.json["reason"], "reason" in bad.get("/v1/me").json) == (
        401,
        "unknown_acting_player",
        False,
    )
