import json

import pytest

from tests.support.api import Api
from tests.support.contract import document
from tests.support.moves import ABOUT_TO_END, DRAW


def move(*actions, **fields):
    return json.dumps({"expected_version": 2, "actions": actions or [DRAW], **fields}).encode()


BAD_MOVES = {
    "broken JSON": (b'{"expected_version": 2,', 400, "not valid JSON"),
    "trailing text": (move() + b"x", 400, "not valid JSON"),
    "NaN": (b'{"expected_version": NaN}', 400, "not valid JSON"),
    "a lone surrogate": (b'{"\\ud800": 1}', 400, "not valid JSON"),
    "Latin-1": ('{"é": 1}'.encode("latin-1"), 400, "not UTF-8"),
    "UTF-16": (move().decode().encode("utf-16"), 400, "not UTF-8"),
    "deep nesting": (b"[" * 8000 + b"]" * 8000, 400, "recursion limit"),
    "no body": (b"", 400, "expected_version: is required"),
    "a list": (b"[]", 400, "body: must be a JSON object"),
    "text for a number": (move(expected_version="2"), 400, "expected_version"),
    "a fraction": (move(expected_version=2.5), 400, "expected_version"),
    "a number beyond floats": (move().replace(b"2", b"1e999"), 400, "expected_version"),
    "true for a number": (move(expected_version=True), 400, "expected_version"),
    "a huge number": (move(expected_version=10**300), 400, "expected_version"),
    "an unknown field": (move(version=2), 400, "version: is not a known field"),
    "no actions": (b'{"expected_version": 2, "actions": []}', 400, "actions"),
    "41 actions": (move(*[DRAW] * 41), 400, "at most 40"),
    "21 cards": (move({"type": "meld", "cards": ["JK"] * 21}), 400, "at most 20"),
    "an unknown action": (move({"type": "shuffle"}), 400, "actions.0.type"),
    "an unknown card": (move({"type": "discard", "card": "1X"}), 400, "actions.0.card: not a card"),
    "a missing card": (move({"type": "discard"}), 400, "discard needs card"),
    "another type's field": (move(DRAW | {"card": "2C"}), 400, "draw_stock does not take card"),
    "a count of none": (move({"type": "draw_discard", "count": 0}), 400, "actions.0.count"),
    "a declaration without a card": (move({"type": "declare"}), 400, "declare needs card"),
    "a flat list of melds": (move({"type": "knock", "melds": ["2C", "3C"]}), 400, "actions.0.melds.0: must be a list"),
    "another game's action": (move({"type": "knock"}), 422, "This game has no knock"),
    "another game's draw": (move({"type": "draw_discard", "count": 2}), 422, "only the top discard"),
    "an oversized body": (move() + b" " * 16_384, 413, "larger than 16384"),
}


def test_a_bad_move_gets_a_problem_that_names_the_cause_and_changes_nothing(api):
    game, (ada, _) = api.table(2, scenario=ABOUT_TO_END)
    for name, (body, status, cause) in BAD_MOVES.items():
        answer = ada.act(game, "moves", body)
        assert (answer.status, answer.headers["Access-Control-Allow-Origin"]) == (status, "*"), name
        assert cause in answer.json["detail"], name
    assert ada.view(game) == game


@pytest.mark.parametrize("content_type", ["", "application/json; charset=UTF-8", "Application/JSON"])
def test_json_is_read_with_a_byte_order_mark_and_any_spelling_of_its_type(api, content_type):
    body = b"\xef\xbb\xbf" + '{"name": "Zoë"}\r\n'.encode()
    assert api.anyone.post("/v1/players", body, {"Content-Type": content_type}).ok["player"]["name"] == "Zoë"


def test_a_whole_number_may_be_written_with_a_point(api):
    game, (ada, _) = api.table(2, scenario=ABOUT_TO_END)
    assert ada.act(game, "moves", move(expected_version=2.0)).ok["game"]["version"] == 3


def test_a_route_without_a_body_refuses_a_field_too(api):
    game, (ada, _) = api.table(2)
    assert ada.act(game, "leave", {"final": False}).json["errors"][0]["field"] == "final"
    assert ada.view(game) == game
    assert ada.act(game, "leave", {}).status == 204


def test_a_form_is_told_to_be_json(api):
    answer = api.anyone.post("/v1/players", b"name=Ada", {"Content-Type": "application/x-www-form-urlencoded"})
    assert (answer.status, "application/json" in answer.json["detail"]) == (415, True)


@pytest.mark.parametrize(
    ("target", "field"),
    [
        ("/v1/games?filter=mine", "filter"),
        ("/v1/games?limit=0", "limit"),
        ("/v1/games?cursor=%00%ff", "cursor"),
        ("/v1/lobbies?cursor=" + "A" * 5000, "cursor"),
        ("/v1/games/x?sort=colour", "sort"),
        ("/v1/games/x/events?after=-1", "after"),
        ("/v1/games/x/events?limit=201", "limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_parameter_is_named(api, target, field):
    assert api.guest().get(target).json["errors"][0]["field"] == field


@pytest.mark.parametrize("key", ["", "k" * 256, "é"])
def test_a_keyed_write_needs_a_usable_key(api, key):
    answer = api.guest().post("/v1/games", {"variant": "basic"}, {"Idempotency-Key": key})
    assert answer.json["errors"][0]["field"] == "Idempotency-Key"


def test_no_route_fails_or_echoes_a_token_whatever_it_is_sent(api):
    player = api.guest()
    bodies = [None, b"{", {player.token: 1}, {"name": player.token, "code": player.token, "variant": player.token}]
    for path, item in document()["paths"].items():
        for method in item.keys() - {"delete"}:
            for value, body in zip(["x" * 5000, "%00%ff%2F", player.token, "é"], bodies, strict=True):
                target = "/".join(value if part.startswith("{") else part for part in path.split("/"))
                answer = player.call(method.upper(), target, body, {"Idempotency-Key": "key"})
                assert answer.status < 500, (method, path, answer.text)
                assert player.token[-40:] not in answer.text + str(answer.headers)


def test_an_unknown_path_or_method_is_a_problem_document(api):
    player = api.guest()
    unknown = player.get(f"/v2/{player.token}")
    assert (unknown.code, player.token in unknown.text) == ("not_found", False)
    wrong = player.call("DELETE", "/v1/health")
    assert (wrong.code, wrong.headers["Allow"]) == ("method_not_allowed", "GET, OPTIONS")


def test_a_crash_shows_no_trace(api, monkeypatch):
    player = api.guest()
    monkeypatch.setattr(api.store, "get", lambda key: {}["secret"])
    answer = player.get("/v1/me")
    assert (answer.code, answer.headers["Access-Control-Allow-Origin"]) == ("internal_error", "*")
    assert "secret" not in answer.text


def test_only_listed_origins_pass_cors(dynamo):
    api = Api(dynamo, cors_origins="https://one.example, https://two.example")
    allowed = api.request("OPTIONS", "/v1/games/x/moves", headers={"Origin": "https://two.example"})
    assert (allowed.status, allowed.headers["Access-Control-Allow-Origin"]) == (204, "https://two.example")
    assert {"Idempotency-Key", "If-None-Match"} <= set(allowed.headers["Access-Control-Allow-Headers"].split(", "))
    assert "ETag" in allowed.headers["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Origin" not in api.anyone.get("/v1/health", {"Origin": "https://x.example"}).headers


def full_width(text):
    return "".join(chr(ord(character) + 0xFEE0) for character in text)


SPELLINGS = {
    "full-width": lambda code: f"{full_width(code[:4].lower())}\u3000{full_width(code[4:])}",
    "a Japanese hyphen": lambda code: f"{full_width(code[:4])}ー{code[4:]}",
    "zero-width spaces": lambda code: "\u200b".join(code) + "\u200b",
    "wrapped for direction": lambda code: f"\ufeff\u202a{code[:4]}\u00ad\u2212{code[4:]}\u202c\r\n",
}


@pytest.mark.parametrize("spelt", SPELLINGS.values(), ids=SPELLINGS)
def test_every_kind_of_code_is_read_as_it_is_pasted_or_typed(api, spelt):
    game, (host,) = api.table(1, seat_count=2)
    assert api.guest().post("/v1/join", {"code": spelt(game["join_code"])}).ok["id"] == game["id"]
    tv, pairing = api.tv()
    host.act(game, "screens", {"code": spelt(pairing["code"])}).ok
    assert tv.get("/v1/screen").ok["game"]["id"] == game["id"]
    code = host.post("/v1/me/transfer-codes").ok["code"]
    assert api.anyone.post("/v1/sign-in", {"transfer_code": spelt(code)}).ok["player"]["id"] == host.id


def test_so_is_a_card(api):
    cards = [full_width("10h"), "\u200bJH\u200b", "\u202aQ♥\ufe0f\u202c"]
    analysis = api.guest().post("/v1/analysis", {"variant": "basic", "cards": cards}).ok
    assert analysis["melds"][0]["cards"] == ["10H", "JH", "QH"]
