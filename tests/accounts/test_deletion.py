import itertools
from copy import deepcopy
from hashlib import sha256
from types import SimpleNamespace

import pytest

from chalicelib.accounts.players import Player
from chalicelib.accounts.tokens import token_hash
from chalicelib.common.ids import id_from
from chalicelib.service.records import erasure
from chalicelib.storage import keys
from chalicelib.storage.players import PLAYER, find_player
from chalicelib.storage.store import Conflict, Delete, Item, Put, StoreUnavailable
from tests.support.moves import ABOUT_TO_END, GO_OUT, pass_turn
from tests.support.stacks import Integrator, register_push
from tests.support.stores import before_write

NAME = "Zebediah"


class Crash(BaseException):
    pass


def finished_game(host, other):
    game = other.join(host.create(scenario=ABOUT_TO_END, rules={"max_rounds": 1})).ok
    return host.move(game, *GO_OUT).ok["game"]


def history(stack, leaver):
    """Seats the player in every kind of game. Returns the two others, and the games by kind."""
    ada, bob = stack.guest("Ada"), stack.guest("Bob")
    games = {"finished": finished_game(leaver, ada), "lobby": leaver.create(seat_count=3)}
    ada.join(games["lobby"]).ok
    for kind in ("playing", "left"):
        games[kind] = leaver.create(seat_count=3)
        ada.join(games[kind]).ok
        bob.join(games[kind]).ok
    leaver.act(games["left"], "leave").ok
    return ada, bob, games


def traces(stack, player):
    partition = keys.player(player.id).partition
    return [item.key for item in stack.items() if NAME.encode() in item.data or item.key.partition == partition]


def test_after_deletion_and_a_sweep_nothing_of_the_player_is_in_the_store_and_the_games_go_on(deployed, provider):
    leaver = deployed.guest(NAME)
    tablet = deployed.second_device(leaver, device_name=f"{NAME}'s tablet")
    leaver.post("/v1/me/identities", provider.proof()).ok
    code = leaver.post("/v1/me/transfer-codes").ok["code"]
    register_push(tablet, "fcm-token").ok
    ada, bob, games = history(deployed, leaver)
    socket = deployed.listen(leaver)
    record = find_player(deployed.store, leaver.id).player
    digests = [*map(token_hash, (leaver.token, tablet.token, code)), record.identities[0].digest]
    digests.append(record.push_addresses[0].digest)
    needles = [NAME.encode(), socket.id.encode(), record.push_addresses[0].endpoint.encode(), *digests]
    needles += [f"player#{leaver.id}".encode(), *(digest.hex().encode() for digest in digests[2:])]

    def found():
        items = deployed.store.client.scan(TableName=deployed.store.table)["Items"]
        table = b"".join(f"{item['pk']['S']} {item['sk']['S']}".encode() + item["data"]["B"] for item in items)
        return [needle for needle in needles if needle in table]

    assert found() == needles
    leaver.call("DELETE", "/v1/me").ok
    assert [device.get("/v1/me").code for device in (leaver, tablet)] == ["unauthenticated"] * 2
    deployed.sweep()
    assert not socket.is_open
    assert (found(), deployed.endpoints) == ([], {})

    for kind in ("finished", "playing", "left"):
        seat = ada.view(games[kind])["seats"][0]
        assert (seat["name"], seat.get("player_id")) == ("Deleted player", None)
    assert [seat["name"] for seat in ada.view(games["lobby"])["seats"]] == ["Ada"]
    game = ada.view(games["playing"])
    for _ in range(3):
        game = pass_turn(game, [None, ada, bob])
    assert [event["seq"] for event in bob.events(game)] == list(range(1, game["event_seq"] + 1))
    ada.act(games["finished"], "rematch").ok


def test_the_name_goes_from_cancelled_lobbies_and_seats_lost_by_missing_turns(stack):
    leaver = stack.guest(NAME)
    leaver.create()
    ada, bob = stack.guest(), stack.guest()
    game = leaver.create(seat_count=3, turn_seconds=5)
    ada.join(game).ok
    game = bob.join(game).ok
    while not game["seats"][0]["has_left"]:
        if game["waiting_for"] != [0]:
            pass_turn(game, [leaver, ada, bob])
        else:
            stack.clock.advance(5)
        game = ada.view(game)
    stack.clock.advance(15 * 24 * 3600)
    stack.sweep()
    leaver.call("DELETE", "/v1/me").ok
    stack.sweep()
    assert traces(stack, leaver) == []


def test_a_client_that_has_cached_a_finished_game_is_given_it_without_the_name(stack):
    leaver, ada = stack.guest(NAME), stack.guest()
    game = finished_game(leaver, ada)
    cached = ada.get(f"/v1/games/{game['id']}")
    socket = stack.listen(ada)
    stack.clock.advance(3600)
    leaver.call("DELETE", "/v1/me").ok
    stack.sweep()
    fresh = ada.get(f"/v1/games/{game['id']}", {"If-None-Match": cached.headers["ETag"]})
    assert NAME not in fresh.text
    assert (fresh.ok["updated_at"], fresh.ok["result"]) == (game["updated_at"], game["result"])
    assert socket.types() == ["game_changed"]


@pytest.mark.parametrize("has_landed", [False, True])
def test_an_erasure_that_crashes_at_any_write_is_finished_by_the_next_sweep(stack, has_landed):
    leaver, store = stack.guest(NAME), stack.store
    history(stack, leaver)
    leaver.call("DELETE", "/v1/me").ok
    start, write = deepcopy((store.partitions, store.timers, store.changes)), store.write

    def crash_at(number):
        counter = itertools.count()

        def crashing(*writes):
            is_fatal = next(counter) == number
            if has_landed or not is_fatal:
                write(*writes)
            if is_fatal:
                raise Crash

        return crashing

    for number in itertools.count():
        store.partitions, store.timers, store.changes = deepcopy(start)
        store.write = crash_at(number)
        try:
            stack.sweep()
            break
        except Crash:
            stack.follow()
            stack.sweep()
            stack.follow()
            assert traces(stack, leaver) == []
    assert number > 10


def test_a_pointer_that_the_stream_retires_meanwhile_is_not_left_behind(stack):
    leaver = stack.guest(NAME)
    finished_game(leaver, stack.guest())
    leaver.call("DELETE", "/v1/me").ok
    raced = before_write(
        stack.store, stack.follow, lambda writes: writes[0].key.sort.startswith(keys.active_game.prefix)
    )
    stack.sweep()
    assert (len(raced), traces(stack, leaver)) == (1, [])


def test_a_join_that_is_overtaken_by_the_deletion_takes_no_seat(stack):
    leaver, lobby = stack.guest(NAME), stack.guest().create()
    before_write(stack.store, lambda: (leaver.call("DELETE", "/v1/me").ok, stack.sweep()))
    assert leaver.join(lobby).code == "unauthenticated"
    assert traces(stack, leaver) == []


def test_a_lobby_that_is_dealt_during_the_erasure_loses_the_name_too(stack):
    leaver, ada = stack.guest(NAME), stack.guest()
    lobby = leaver.create()
    leaver.call("DELETE", "/v1/me").ok
    before_write(stack.store, lambda: ada.join(lobby).ok)
    stack.sweep()
    assert (traces(stack, leaver), ada.view(lobby)["result"]["reason"]) == ([], "abandoned")


def test_writes_that_collide_with_a_transaction_are_made_again(stack, capsys):
    leaver = stack.guest(NAME)
    history(stack, leaver)
    write, collisions = stack.store.write, itertools.cycle([True, False, False, False, False])

    def colliding(*writes):
        if next(collisions):
            raise Conflict
        write(*writes)

    stack.store.write = colliding
    stack.follow()
    leaver.call("DELETE", "/v1/me").ok
    stack.sweep()
    assert (traces(stack, leaver), capsys.readouterr().out) == ([], "")


def test_a_shard_that_cannot_be_read_does_not_keep_the_sweep_from_the_others(stack, capsys):
    leaver, due = stack.guest(NAME), stack.store.due

    def only_the_leavers_shard(shard, *rest):
        if shard != keys.player(leaver.id).shard:
            raise StoreUnavailable
        return due(shard, *rest)

    stack.store.due = only_the_leavers_shard
    leaver.call("DELETE", "/v1/me").ok
    stack.sweep()
    assert traces(stack, leaver) == []
    assert '"Errors":15' in capsys.readouterr().out


def test_two_sweeps_at_once_erase_cleanly(stack, capsys):
    leaver = stack.guest(NAME)
    history(stack, leaver)
    leaver.call("DELETE", "/v1/me").ok
    before_write(stack.store, stack.sweep)
    stack.sweep()
    assert (traces(stack, leaver), capsys.readouterr().out) == ([], "")


def test_a_long_history_takes_several_runs_and_the_player_goes_last(stack, monkeypatch):
    monkeypatch.setattr(erasure, "ITEMS_PER_RUN", 3)
    leaver = stack.guest(NAME)
    for _ in range(4):
        leaver.create(bots=["easy"])
    leaver.call("DELETE", "/v1/me").ok
    for _ in range(2):
        stack.sweep()
        assert keys.player(leaver.id) in traces(stack, leaver)
    stack.sweep()
    assert traces(stack, leaver) == []


def test_a_game_that_cannot_be_read_keeps_the_name_in_no_other_and_is_tried_again(stack, capsys):
    leaver = stack.guest(NAME)
    broken, *others = sorted(keys.game(leaver.create(bots=["easy"])["id"]) for _ in range(3))
    sound = stack.store.get(broken)
    stack.store.write(Put(sound._replace(data=b"\xff")))
    leaver.call("DELETE", "/v1/me").ok
    stack.sweep()
    assert "BrokenGames" in capsys.readouterr().out
    assert not set(others) & set(traces(stack, leaver))
    stack.store.write(Put(sound))
    stack.clock.advance(600)
    stack.sweep()
    assert traces(stack, leaver) == []


def with_derived_id(stack, bot, external_id):
    """A player as the earlier releases stored one."""
    player_id = id_from(sha256(f"app player {bot.id} {external_id}".encode()).digest())
    player = Player(player_id, NAME, stack.clock(), app_id=bot.id, external_id=external_id)
    stack.store.write(Put(Item(keys.player(player_id), PLAYER.pack(player))))
    return bot.acting(external_id, player_id)


@pytest.mark.parametrize("is_derived", [False, True])
@pytest.mark.parametrize("waits_for_erasure", [False, True])
def test_an_external_id_that_is_used_again_names_a_new_player(stack, is_derived, waits_for_erasure):
    bot = Integrator(stack)
    member = with_derived_id(stack, bot, "discord-1234") if is_derived else bot.player("discord-1234", NAME)
    assert bot.player("discord-1234", f"{NAME} II").id == member.id
    game = finished_game(member, stack.guest())
    member.call("DELETE", "/v1/me").ok
    assert member.get("/v1/me").code == "unauthenticated"
    if waits_for_erasure:
        stack.sweep()
        assert not any(b"discord-1234" in item.data for item in stack.items())

    newcomer = bot.player("discord-1234")
    stack.sweep()

    assert newcomer.get("/v1/me").ok["id"] == newcomer.id != member.id
    assert (newcomer.get(f"/v1/games/{game['id']}").code, traces(stack, member)) == ("not_found", [])


def test_an_id_that_an_earlier_release_erased_without_a_trace_is_not_given_out_again(stack):
    bot = Integrator(stack)
    erased = with_derived_id(stack, bot, "1")
    stack.store.write(Delete(keys.player(erased.id)))

    assert bot.player("1").id != erased.id


def test_a_new_holder_of_an_external_id_is_sent_none_of_the_old_ones_webhooks(stack):
    bot, sent = Integrator(stack), []
    bot.hook("https://bot.example/hook")
    stack.backend.channels.webhooks = SimpleNamespace(send=lambda hook, notice: sent.append(notice))
    member = bot.player("1")
    finished_game(member, stack.guest())
    stack.follow()
    assert stack.queue.queued

    member.call("DELETE", "/v1/me").ok
    stack.sweep()
    bot.player("1")
    stack.settle()

    assert sent == []


def test_a_request_that_began_for_the_old_holder_of_an_external_id_writes_nothing_for_either(stack):
    bot, other = Integrator(stack), stack.guest()
    member = bot.player("1", NAME)
    before_write(stack.store, lambda: (member.call("DELETE", "/v1/me").ok, stack.sweep(), bot.player("1")))

    assert member.call("PUT", f"/v1/me/blocks/{other.id}").code == "unauthenticated"
    assert (traces(stack, member), member.get("/v1/me/blocks").ok["items"]) == ([], [])
