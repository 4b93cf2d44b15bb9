from functools import partial

import pytest

from tests.support.stores import at_once

KEPT_NAMES = [
    *("Ada", "李雷", "山田\u3000太郎", "محمد", "שרה", "한글", "ＡＢＣ", "⠁⠃", "x" * 32, "<script>alert(1)</script>"),
    *(
        "👩‍👩‍👧",
        "❤️",
        "1️⃣",
        "🇩🇪",
        "™",
        "\U0001fae9",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ),
    # Persian and Malayalam are written with joiners, and Mongolian with selectors.
    *("علی\u200cرضا", "അവന്\u200d", "ᠠ\u180b"),
]
BLANKS = (
    "\u3164\uffa0\u115f\u1160\u2800\u200b\u200d\u2060\ufeff\u00ad\u034f\ufe0f\u180e\u3000\u0301\U000e0041\U0001d159"
)


def name_after(api, typed):
    return api.anyone.post("/v1/players", {"name": typed}).ok["player"]["name"]


def test_a_name_is_trimmed_and_otherwise_kept_as_text(api):
    assert [name_after(api, f"  {name}\n") for name in KEPT_NAMES] == KEPT_NAMES


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("\u202aDana\u202c", "Dana"),
        ("\u202dDana\u202c", "Dana"),
        ("\u2068Dana\u2069 \u2068Ray\u2069", "Dana Ray"),
        ("\ufeff\u200eDana\u200b\u00a0", "Dana"),
        ("\u3164Dana\u2800", "Dana"),
        ("Zoe\u0308", "Zoë"),
        ("\u202a" + "e\u0301" * 32 + "\u202c", "é" * 32),
        ("\u095b" * 32, "\u095b" * 32),
    ],
    ids=ascii,
)
def test_a_pasted_name_is_the_name_as_typed(api, pasted, meant):
    assert name_after(api, pasted) == meant


def test_a_bad_name_is_refused(api):
    for name in ["", "   ", "x" * 33, "a\nb", "a\x00b", "a\u202eb", 7, *BLANKS, BLANKS]:
        assert api.anyone.post("/v1/players", {"name": name}).json["errors"][0]["field"] == "name", ascii(name)


@pytest.mark.parametrize(
    ("names", "seated"),
    [
        (["Oma", "Oma", "Oma"], ["Oma", "Oma 2", "Oma 3"]),
        (["Oma 2", "Oma", "oma"], ["Oma 2", "Oma", "oma 3"]),
        (["Oma", "O\u200bma", "Ｏｍａ"], ["Oma", "O\u200bma 2", "Ｏｍａ 3"]),
        (["Hard bot", "easy  BOT", "Deleted player"], ["Hard bot 2", "easy  BOT 2", "Deleted player 2"]),
        (["x" * 27 + "👩‍👩‍👧"] * 2, ["x" * 27 + "👩‍👩‍👧", "x" * 27 + " 2"]),
    ],
)
def test_the_names_at_one_table_are_told_apart(api, names, seated):
    host, *guests = map(api.guest, names)
    game = host.create(seat_count=6)
    for guest in guests:
        game = guest.join(game).ok
    assert [seat["name"] for seat in game["seats"]] == seated
    assert guests[-1].get("/v1/me").ok["name"] == names[-1]


def test_computer_players_are_told_from_each_other_and_from_a_person_of_their_name(api):
    host = api.guest("Hard bot")
    game = host.act(host.create(seat_count=4, bots=["hard"]), "start", {"fill_with_bots": "hard"}).ok
    assert [seat["name"] for seat in game["seats"]] == ["Hard bot 2", "Hard bot", "Hard bot 3", "Hard bot 4"]


def test_a_new_name_is_used_from_the_next_table_on(api):
    player = api.guest("Old")
    before = player.create()
    assert player.call("PATCH", "/v1/me", {"name": "New"}).ok == {"id": player.id, "name": "New"}
    assert (player.view(before), player.create()["seats"][0]["name"]) == (before, "New")


def test_a_token_is_stored_only_as_a_hash(api, dynamo):
    player = api.guest()
    player.create()
    stored = repr(dynamo.client.scan(TableName=dynamo.table)["Items"])
    assert player.id in stored
    assert player.token.rpartition("_")[2] not in stored


def test_only_the_very_token_authenticates(api):
    ada, bob = api.guest(), api.guest()
    forged = ada.token.replace(ada.id, bob.id)
    for header in ("", "Bearer", f"Basic {ada.token}", f"Bearer {ada.token[:-1]}", f"Bearer {forged}", "Bearer é"):
        answer = api.anyone.get("/v1/me", {"Authorization": header})
        assert (answer.status, answer.code, answer.headers["WWW-Authenticate"]) == (401, "unauthenticated", "Bearer")
        assert ada.token[-20:-1] not in answer.text
    assert api.anyone.get("/v1/me", {"AUTHORIZATION": f"bearer  {ada.token}"}).ok["id"] == ada.id


def test_chalice_middleware_sees_each_request_and_its_answer(api):
    seen = []

    @api.app.middleware("http")
    def record(request, get_response):
        response = get_response(request)
        seen.append((request.path, response.status_code))
        return response

    guests = [api.guest(f"Guest {number}") for number in range(8)]
    answers = at_once([partial(guest.get, "/v1/me") for guest in guests])
    assert [answer.ok["id"] for answer in answers] == [guest.id for guest in guests]
    assert api.anyone.get("/v1/me").code == "unauthenticated"
    assert set(seen) == {("/v1/players", 201), ("/v1/me", 200), ("/v1/me", 401)}
