"""What an earlier release stored must open whole, and play on."""

import pytest

from chalicelib.storage import keys
from chalicelib.storage.codec.packing import FORMAT, UnknownFormat, unpack
from chalicelib.storage.games import load_game
from chalicelib.storage.players import find_player
from tests.support.api import Client
from tests.support.moves import play_hint
from tests.support.provider import identity_provider
from tests.support.restored import Restored
from tests.support.stacks import Socket


@pytest.fixture(params=[1])
def old(request, tmp_path):
    with identity_provider() as provider:
        # Another seed than the fixture was made with, or new ids would repeat the old ones.
        restored = Restored(request.param, tmp_path, seed=2, identity_providers=provider.settings)
        restored.provider = provider
        yield restored


def trimmed_to(old, new):
    """`new` without the fields that `old` lacks, since a later release may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: trimmed_to(old[name], value) for name, value in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(trimmed_to, old, new))
    return new


def test_the_fixture_has_each_kind_of_record_status_and_event(old):
    def kind(text):
        return text.partition("#")[0]

    assert {kind(item.key.partition) for item in old.items()} == {
        *("game", "code", "lobbies", "quick", "player", "screen", "screen-code"),
        *("apps", "identity", "push", "transfer", "ticket", "connection"),
    }
    assert {kind(item.key.sort) for item in old.items()} >= {"log", "active", "done", "receipt", "socket"}
    answers = old.facts["answers"]
    assert len({answer["status"] for answer in answers.values() if "status" in answer}) == 5
    assert (
        len({event["type"] for path in answers if path.endswith("/events") for event in answers[path]["items"]}) == 18
    )


def test_every_answer_is_what_it_was(old):
    for path, answer in old.facts["answers"].items():
        assert trimmed_to(answer, old.ada.get(path).ok) == answer, path


def test_the_games_play_on(old):
    for player in old.players.values():
        player.act(old.games["between_rounds"], "decision", {"round_number": 1, "choice": "play_on"}).ok
    assert old.bob.act(old.games["finished"], "rematch").ok["id"] == old.games["rematch"]["id"]
    assert old.bob.keyed("/v1/quick-match", {"variant": "basic"}).ok["id"] == old.games["quick"]["id"]
    assert old.ada.keyed("/v1/quick-match", {"variant": "basic"}, "quick").ok["id"] == old.games["quick"]["id"]
    assert old.bob.join(old.ada.view(old.games["lobby"])).code == "not_found"

    for name in ("playing", "absent", "between_rounds", "rematch", "quick"):
        game = old.ada.view(old.games[name])
        seats = [old.players.get(seat.get("player_id")) for seat in game["seats"]]
        assert play_hint(game, seats)["version"] == game["version"] + 1


def test_the_timers_still_end_every_game_and_the_erasure(old):
    for _ in range(12):
        old.clock.advance(90 * 24 * 3600)
        old.sweep()
    assert all(load_game(old.store, game["id"]).game.is_over for game in old.games.values())
    assert not any(b"Erased" in item.data for item in old.items())


def test_the_credentials_and_channels_still_work(old):
    facts = old.facts
    assert old.anyone.post("/v1/sign-in", old.provider.proof()).ok["player"]["id"] == old.ada.id
    assert old.anyone.post("/v1/sign-in", {"transfer_code": facts["transfer_code"]}).ok["player"]["id"] == old.bob.id
    assert Client(old, facts["screen_token"]).get("/v1/screen").ok["game"]["id"] == old.games["playing"]["id"]
    hook = Client(old, facts["app_token"]).call("PUT", "/v1/app/webhook", {"url": "https://receiver.example/hook"})
    assert hook.ok["secret"] == facts["webhook_secret"]
    (address,) = find_player(old.store, old.ada.id).player.push_addresses
    assert unpack(old.store.get(keys.push_token(address.digest)).data)[0] == old.ada.id

    listening = ["player-socket", "watcher-socket", "new-socket"]
    assert old.connect("new-socket", facts["ticket"]) == 200
    old.connections.open.update(listening)
    old.bob.act(old.games["playing"], "leave").ok
    assert all("game_changed" in Socket(old, connection_id).types() for connection_id in listening)


def test_a_record_from_a_newer_release_is_not_misread():
    with pytest.raises(UnknownFormat):
        unpack(bytes([FORMAT + 1, 0x90]))
