"""A request that was let in just before its credential ended must not write just after."""

import pytest

from chalicelib.accounts.players import MOST_DEVICES
from chalicelib.api.routes import ROUTES
from chalicelib.service.accounts import apps
from chalicelib.storage import keys
from tests.support import clubs
from tests.support.api import Client
from tests.support.clubs import ONE_ROUND, announce, club_of, do, organise, started, tables
from tests.support.moves import ABOUT_TO_END, GO_OUT, pass_turn
from tests.support.stacks import Integrator, WithPhones, register_push
from tests.support.stores import before_write

CHAT = {"url": "http://127.0.0.1/never-called"}
HOLIDAY = {"until": "2027-01-09T00:00:00Z"}


def game_of(caller, stack, **body):
    game = caller.create(**body)
    stack.guest().join(game).ok
    return caller.view(game)


def after_a_round(caller, stack, **body):
    return caller.move(game_of(caller, stack, scenario=ABOUT_TO_END, **body), *GO_OUT).ok["game"]


def lost_seat(caller, stack):
    game, others = caller.create(seat_count=3, turn_seconds=5), [stack.guest(), stack.guest()]
    for other in others:
        other.join(game).ok
    while not (game := caller.view(game))["seats"][0]["has_left"]:
        if game["waiting_for"] == [0]:
            stack.clock.advance(5)
            stack.sweep()
        else:
            pass_turn(game, [caller, *others])
    return game


def put(game, part, body):
    return "PUT", f"/v1/games/{game['id']}/{part}", body


def kick(caller, stack):
    game = game_of(caller, stack, seat_count=3)
    return "POST", f"/v1/games/{game['id']}/kick", {"player_id": game["seats"][1]["player_id"]}


def unlink(caller, stack):
    caller.post("/v1/me/identities", stack.provider.proof()).ok
    return "DELETE", "/v1/me/identities/example", None


def unregister_push(caller, stack):
    register_push(caller, "token").ok
    return "DELETE", "/v1/me/push", None


def with_alerts(method, path):
    def scene(caller, stack):
        stack.second_device(caller).call("PUT", "/v1/me/alerts", CHAT).ok
        return method, path, None

    return scene


def sign_the_owner_out(caller, stack):
    return "DELETE", f"/v1/me/devices/{caller.get('/v1/me/devices').ok['items'][0]['id']}", None


def withdraw(caller, stack):
    guest = stack.guest()
    return on(caller.create(invite=[guest.id]), f"invitations/{guest.id}", method="DELETE")


def report(caller, stack):
    game = game_of(caller, stack)
    return "POST", "/v1/reports", {"player_id": game["seats"][1]["player_id"], "game_id": game["id"], "reason": "name"}


def end_holiday(caller, _):
    caller.call("PUT", "/v1/me/away", HOLIDAY).ok
    return "DELETE", "/v1/me/away", None


def on(game, verb, body=None, method="POST"):
    return method, f"/v1/games/{game['id']}/{verb}", body


def withdraw_call_off(caller, stack):
    game = game_of(caller, stack)
    caller.act(game, "call-off").ok
    return on(game, "call-off", method="DELETE")


def in_a_club(method, part, body=None):
    """The caller and another organise it, and it has one more member."""

    def scene(caller, stack):
        organiser, member = stack.guest(), stack.guest()
        club = club_of(caller, organiser, member)
        organise(caller, club, organiser).ok
        return method, clubs.path(club) + part.format(organiser=organiser.id, member=member.id), body

    return scene


def before_the_start(verb, has_entered=True):
    def scene(caller, stack):
        other = stack.guest()
        tournament = announce(caller, club_of(caller, other)).ok
        for player in [other, caller][: 1 + has_entered]:
            do(player, tournament, "enter").ok
        return "POST", f"{clubs.path(tournament)}/{verb}", {}

    return scene


def ruling(verb):
    def scene(caller, stack):
        players = [caller, stack.guest()]
        tournament = started(club_of(*players), players)
        winner = {"player_id": caller.id} if verb == "award" else {}
        return "POST", f"{clubs.path(tournament)}/{verb}", {"game_id": tables(tournament)[0]["game_id"], **winner}

    return scene


# Each sets the scene, and gives a request that would write.
PLAYER_WRITES = {
    "rename_me": lambda *_: ("PATCH", "/v1/me", {"name": "Mallory"}),
    "delete_me": lambda *_: ("DELETE", "/v1/me", None),
    "delete_me_and_revoke_apple": lambda *_: ("POST", "/v1/me/apple-deletion", {"authorization_code": "code"}),
    "create_transfer_code": lambda *_: ("POST", "/v1/me/transfer-codes", None),
    "link_identity": lambda _, stack: ("POST", "/v1/me/identities", stack.provider.proof()),
    "unlink_identity": unlink,
    "sign_out_device": sign_the_owner_out,
    "create_game": lambda *_: ("POST", "/v1/games", {"variant": "basic"}),
    "quick_match": lambda *_: ("POST", "/v1/quick-match", {"variant": "basic"}),
    "join_game": lambda _, stack: ("POST", "/v1/join", {"code": stack.guest().create()["join_code"]}),
    "start_game": lambda *scene: on(game_of(*scene, seat_count=3), "start"),
    "leave_game": lambda *scene: on(game_of(*scene), "leave"),
    "kick_player": kick,
    "choose_partner": lambda caller, _: put(caller.create("canasta", seat_count=4), "partner", {"partner": "first"}),
    "set_wishes": lambda caller, _: put(caller.create("contract", bots=["easy"]), "wishes", {"cards": ["7H"]}),
    "resume_game": lambda *scene: on(lost_seat(*scene), "resume"),
    "decide": lambda *scene: on(after_a_round(*scene), "decision", {"round_number": 1, "choice": "finish"}),
    "rematch": lambda *scene: on(after_a_round(*scene, rules={"max_rounds": 1}), "rematch"),
    "replace_watch_token": lambda *scene: on(game_of(*scene), "watch-token"),
    "pair_screen": lambda caller, stack: on(caller.create(), "screens", stack.tv()[1]),
    "unpair_screens": lambda caller, _: on(caller.create(), "screens", method="DELETE"),
    "invite_player": lambda caller, stack: on(caller.create(), "invitations", {"player_id": stack.guest().id}),
    "withdraw_invitation": withdraw,
    "accept_invitation": lambda caller, stack: on(stack.guest().create(invite=[caller.id]), "accept"),
    "decline_invitation": lambda caller, stack: on(stack.guest().create(invite=[caller.id]), "decline"),
    "block_player": lambda _, stack: ("PUT", f"/v1/me/blocks/{stack.guest().id}", None),
    "unblock_player": lambda _, stack: ("DELETE", f"/v1/me/blocks/{stack.guest().id}", None),
    "report_player": report,
    "start_holiday": lambda *_: ("PUT", "/v1/me/away", HOLIDAY),
    "end_holiday": end_holiday,
    "react": lambda *scene: on(game_of(*scene), "reactions", {"key": "wow"}),
    "offer_call_off": lambda *scene: on(game_of(*scene), "call-off"),
    "withdraw_call_off": withdraw_call_off,
    "send_message": lambda *scene: on(game_of(*scene), "messages", {"text": "Hello"}),
    "create_club": lambda *_: ("POST", "/v1/clubs", {"name": "Club"}),
    "join_club": lambda _, stack: ("POST", "/v1/clubs/join", {"code": club_of(stack.guest())["join_code"]}),
    "rename_club": in_a_club("PATCH", "", {"name": "Mine"}),
    "replace_club_code": in_a_club("POST", "/join-code"),
    "appoint_organiser": in_a_club("PUT", "/organisers/{member}"),
    "dismiss_organiser": in_a_club("DELETE", "/organisers/{organiser}"),
    "remove_club_member": in_a_club("DELETE", "/members/{member}"),
    "leave_club": in_a_club("POST", "/leave"),
    "send_club_message": in_a_club("POST", "/messages", {"text": "Hello"}),
    "create_tournament": in_a_club("POST", "/tournaments", {"name": "Cup", "format": "swiss", "table": ONE_ROUND}),
    "enter_tournament": before_the_start("enter", has_entered=False),
    "withdraw_from_tournament": before_the_start("withdraw"),
    "start_tournament": before_the_start("start"),
    "cancel_tournament": before_the_start("cancel"),
    "award_table": ruling("award"),
    "void_table": ruling("void"),
    "hide_game": lambda *scene: (
        "DELETE",
        f"/v1/me/games/{after_a_round(*scene, rules={'max_rounds': 1})['id']}",
        None,
    ),
}
DEVICE_WRITES = {
    "register_push": lambda *_: ("PUT", "/v1/me/push", {"platform": "fcm", "token": "token"}),
    "unregister_push": unregister_push,
    "create_recovery_key": lambda *_: ("POST", "/v1/me/recovery-key", None),
    "set_alerts": lambda *_: ("PUT", "/v1/me/alerts", CHAT),
    "send_test_alert": with_alerts("POST", "/v1/me/alerts/test"),
    "remove_alerts": with_alerts("DELETE", "/v1/me/alerts"),
}
APP_WRITES = {
    "add_app_player": ("POST", "/v1/app/players", {"external_id": "new", "name": "Mallory"}),
    "put_app_player": ("PUT", "/v1/app/players/new", {"name": "Mallory"}),
    "set_webhook": ("PUT", "/v1/app/webhook", {"url": "https://thief.example/hook"}),
    "remove_webhook": ("DELETE", "/v1/app/webhook", None),
    "create_app_game": ("POST", "/v1/app/games", {"variant": "basic", "players": ["member"]}),
    "call_off_app_game": ("POST", "/v1/app/games/{game}/call-off", None),
}
ACCOUNT_CHANGES = [
    "rename_me",
    "delete_me",
    "delete_me_and_revoke_apple",
    "create_transfer_code",
    "link_identity",
    "unlink_identity",
    "sign_out_device",
]
# A move counts as made when it was let in, a ticket is checked again when it is spent, and the rest let nobody in.
UNGUARDED = {"submit_move", "create_socket_ticket", "check_move", "analyse_hand", "end_screen"}


@pytest.fixture
def stack(provider):
    stack = WithPhones(identity_providers=provider.settings)
    stack.provider = provider
    return stack


def after_the_token_check(store, rival):
    """As `before_write`, but as soon as the request has read its credential."""
    results = []

    def interrupting(read):
        def interrupted(wanted):
            del store.get, store.get_many
            found = read(wanted)
            results.append(rival())
            return found

        return interrupted

    store.get, store.get_many = interrupting(store.get), interrupting(store.get_many)
    return results


def assert_writes_nothing(stack, caller, request, end_the_credential, status=401, at=before_write):
    def end_and_look():
        end_the_credential()
        return sorted(stack.items())

    then = at(stack.store, end_and_look)
    assert caller.call(*request, {"Idempotency-Key": "late"}).status == status
    assert [sorted(stack.items())] == then


def test_every_write_that_takes_a_credential_is_tried_here():
    routes = {route.handler.__name__ for route in ROUTES if route.is_write and route.access.security}
    assert routes - UNGUARDED == {*PLAYER_WRITES, *DEVICE_WRITES, *APP_WRITES}


@pytest.mark.parametrize("name", PLAYER_WRITES | DEVICE_WRITES)
def test_a_device_that_is_signed_out_in_mid_request_writes_nothing(stack, name):
    owner = stack.guest()
    stolen = stack.second_device(owner)
    path = f"/v1/me/devices/{owner.get('/v1/me/devices').ok['items'][1]['id']}"
    request = (PLAYER_WRITES | DEVICE_WRITES)[name](stolen, stack)
    status = 204 if name == "unregister_push" else 401  # The sign-out has done that one's work.
    assert_writes_nothing(stack, stolen, request, lambda: owner.call("DELETE", path).ok, status)


@pytest.mark.parametrize(
    ("name", "at"),
    [*((name, after_the_token_check) for name in PLAYER_WRITES), *((name, before_write) for name in ACCOUNT_CHANGES)],
)
def test_an_app_that_is_revoked_in_mid_request_writes_nothing_as_its_player(stack, name, at):
    app = Integrator(stack)
    member = app.player("member")
    stack.second_device(member)
    request = PLAYER_WRITES[name](member, stack)
    assert_writes_nothing(stack, member, request, lambda: apps.revoke_app(stack.backend, app.id), at=at)


@pytest.mark.parametrize(
    ("name", "at"),
    [
        *((name, after_the_token_check) for name in APP_WRITES),
        ("set_webhook", before_write),
        ("remove_webhook", before_write),
    ],
)
def test_an_app_token_that_is_replaced_in_mid_request_writes_nothing(stack, name, at):
    app = Integrator(stack)
    app.hook("https://owner.example/hook")
    method, route, body = APP_WRITES[name]
    request = method, route.format(game=app.player("member").create(bots=["easy"])["id"]), body
    assert_writes_nothing(stack, app, request, lambda: apps.reissue_token(stack.backend, app.id), at=at)


def items_written(stack, caller, request):
    """The keys that the request's transactions name, be it only in a condition."""
    named, write = set(), stack.store.write
    stack.store.write = lambda *writes: (named.update(each.key for each in writes), write(*writes))
    caller.call(*request, {"Idempotency-Key": caller.id}).ok
    del stack.store.write
    return named


@pytest.mark.parametrize("name", sorted(PLAYER_WRITES.keys() - {*ACCOUNT_CHANGES, "quick_match"}))
def test_the_writes_of_an_apps_unrelated_players_share_no_item_on_which_to_conflict(stack, name):
    app = Integrator(stack)
    one, other = (items_written(stack, each, PLAYER_WRITES[name](each, stack)) for each in map(app.player, "12"))
    assert one
    assert one.isdisjoint(other)


@pytest.mark.parametrize("name", ["add_app_player", "create_app_game"])
def test_an_app_adds_players_and_games_without_naming_its_own_record(stack, name):
    app = Integrator(stack)
    app.player("member")
    assert keys.app(app.id) not in items_written(stack, app, APP_WRITES[name])


def test_a_sign_out_between_the_token_check_and_the_next_read_is_noticed(stack, monkeypatch):
    owner = stack.guest()
    stolen = stack.second_device(owner)
    path = f"/v1/me/devices/{owner.get('/v1/me/devices').ok['items'][1]['id']}"
    get = stack.store.get

    def sign_out_after_reading(key):
        monkeypatch.undo()
        item = get(key)
        owner.call("DELETE", path).ok
        return item

    monkeypatch.setattr(stack.store, "get", sign_out_after_reading)
    assert stolen.post("/v1/me/transfer-codes").code == "unauthenticated"


def test_a_write_survives_another_change_to_the_callers_record(stack):
    ada = stack.guest()
    game = game_of(ada, stack)
    before_write(stack.store, lambda: ada.call("PATCH", "/v1/me", {"name": "Ada"}).ok)
    ada.act(game, "leave").ok
    assert ada.view(game)["seats"][0]["has_left"]


def sign_in_with(stack, code):
    return stack.anyone.post("/v1/sign-in", {"transfer_code": code})


@pytest.mark.parametrize("end", [apps.revoke_app, apps.reissue_token])
@pytest.mark.parametrize("is_raced", [False, True])
def test_a_code_that_an_app_made_ends_with_its_token(stack, end, is_raced):
    app = Integrator(stack)
    code = app.player("member").post("/v1/me/transfer-codes").ok["code"]
    if is_raced:
        before_write(stack.store, lambda: end(stack.backend, app.id))
    else:
        end(stack.backend, app.id)
    assert sign_in_with(stack, code).code == "unauthenticated"


def test_a_stolen_phone_cannot_save_its_code_by_signing_itself_out_first(stack):
    owner = stack.guest()
    stolen = stack.second_device(owner)
    stolen_id = owner.get("/v1/me/devices").ok["items"][1]["id"]
    code = stolen.post("/v1/me/transfer-codes").ok["code"]
    stolen.call("DELETE", "/v1/me/devices/current").ok
    owner.call("DELETE", f"/v1/me/devices/{stolen_id}").ok
    assert sign_in_with(stack, code).code == "unauthenticated"


def test_the_code_of_a_device_that_is_crowded_out_ends_with_it(stack, provider):
    oldest = Client(stack, stack.anyone.post("/v1/sign-in", provider.proof()).ok["token"])
    code = oldest.post("/v1/me/transfer-codes").ok["code"]
    for _ in range(MOST_DEVICES):
        stack.anyone.post("/v1/sign-in", provider.proof()).ok
    assert sign_in_with(stack, code).code == "unauthenticated"
