"""`rummy games`."""

import re
from random import Random

import pytest

from chalicelib.games.change import Change
from chalicelib.games.events import RoundEnded
from chalicelib.games.verifying import Mismatch, verify
from chalicelib.local.background import drain_feed
from chalicelib.rummy.events import Discarded, DrewStock
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.service.operator.games import whole_history
from chalicelib.storage import keys
from chalicelib.storage.codec.packing import FORMAT, UnknownFormat
from chalicelib.storage.games import load_game, prepare_save
from chalicelib.storage.store import Delete, Put
from tests.support.backups import contents
from tests.support.commands import rummy
from tests.support.moves import DRAW, long_game, on_turn, pass_turn, play_hint, play_round
from tests.support.people import guests, invitations, seated
from tests.support.restored import Restored


def damage(api, game, data=b"\x01\xc1 torn"):
    item = api.store.get(keys.game(game["id"]))
    api.store.write(Put(item._replace(data=data)))


def make_newer(api, key):
    item = api.store.get(key)
    api.store.write(Put(item._replace(data=bytes([FORMAT + 1]) + item.data[1:])))


def tamper(api, game, change):
    stored = load_game(api.store, game["id"])
    api.store.write(prepare_save(api.store, stored, Change(change(stored.game)), api.clock())[1])


def played(api, turns):
    game, players = api.table()
    for _ in range(turns):
        game = pass_turn(game, players)
    return game


def test_show_says_what_a_game_waits_for_and_shows_no_card(either):
    game, players = either.table(turn_seconds=60)
    either.clock.advance(60)

    shown = rummy(either, "games", "show", game["id"], "--json").json
    readable = rummy(either, "games", "show", game["id"]).ok

    assert (shown["status"], shown["deadline"], shown["overdue"]) == ("playing", game["deadline"], True)
    assert [seat["player_id"] for seat in shown["seats"] if seat["awaited"]] == [on_turn(game, players).id]
    assert all(player.id in readable for player in players)
    assert not re.search(r"\b(10|[2-9AJQK])[CDHS]\b", readable + str(shown))


@pytest.mark.parametrize(
    "pasted", ["{code}", " {code:.4}-{tail} ", "https://a.example/#join/{code}).", "http://h/#game/{id}"]
)
def test_a_game_is_found_by_its_code_or_a_link(local, pasted):
    lobby = local.guest().create()
    text = pasted.format(id=lobby["id"], code=lobby["join_code"].lower(), tail=lobby["join_code"][4:])

    assert rummy(local, "games", "show", text, "--json").json["id"] == lobby["id"]
    assert "no game has that" in rummy(local, "games", "show", "00000000").complaint


@pytest.mark.parametrize("variant", REGISTRY)
def test_a_game_verifies_in_its_second_round_with_time_outs_and_after_its_end(local, variant):
    game, players = local.table(
        1, variant, bots=["normal"], next_round="auto", rules=long_game(variant), turn_seconds=5
    )
    local.clock.advance(5)
    local.sweep()
    game = play_hint(play_round(players[0].view(game), players), players)

    verdict = rummy(local, "games", "verify", game["id"], "--json").json
    assert (verdict["matches"], verdict["events"]) == (True, game["event_seq"])
    players[0].act(game, "leave").ok
    rummy(local, "games", "verify", game["id"]).ok


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_every_game_that_a_release_stored_verifies(tmp_path, number):
    old = Restored(number, tmp_path)
    games = [load_game(old.store, game["id"]) for game in old.games.values()]

    for stored in games:
        verify(stored.game, list(whole_history(old.backend, stored)))
    assert sum(stored.game.round_number for stored in games) >= 4


@pytest.mark.parametrize(
    ("change", "part"),
    [
        (lambda game: game._replace(round=game.round._replace(hands=game.round.hands[::-1])), "round in play"),
        (lambda game: game._replace(round=game.round._replace(stock=game.round.stock[::-1])), "round in play"),
        (lambda game: game._replace(round=game.round._replace(seed=bytes(32))), "RoundStarted"),
        (lambda game: game.with_seat(0, game.seats[0]._replace(score=5)), "score"),
        (lambda game: game._replace(event_seq=game.event_seq + 1), "its history has"),
    ],
)
def test_a_changed_record_fails_verification(local, change, part):
    game = played(local, 2)
    tamper(local, game, change)

    ran = rummy(local, "games", "verify", game["id"])

    assert (ran.status, part in ran.out) == (1, True)


def test_a_lost_piece_of_the_history_fails_verification(either):
    game = played(either, 11)
    rummy(either, "games", "verify", game["id"]).ok
    either.store.write(Delete(keys.log(game["id"], 1)))

    ran = rummy(either, "games", "verify", game["id"], "--json")

    assert (ran.status, "missing or unreadable from event 1" in ran.out) == (1, True)


def test_any_changed_card_or_gain_and_any_lost_event_is_a_mismatch(stack):
    game, players = stack.table(rules={"max_rounds": 1})
    stored = load_game(stack.store, play_round(game, players)["id"])
    history, rng = list(whole_history(stack.backend, stored)), Random(1)

    for index, event in enumerate(history):
        if isinstance(event, DrewStock | Discarded):
            changed = event._replace(card=rng.choice([card for card in range(52) if card != event.card]))
        elif isinstance(event, RoundEnded):
            changed = RoundEnded(event.result._replace(gains=event.result.gains[::-1]))
        else:
            changed = history[0]
        if index > 1:
            with pytest.raises(Mismatch):
                verify(stored.game, [*history[:index], changed, *history[index + 1 :]])


def test_end_finishes_a_game_for_its_players_and_asks_first(either):
    game, players = either.table()
    assert "Player 0, Player 1" in rummy(either, "games", "end", game["id"], typed="no\n").complaint
    assert players[0].view(game) == game

    ended = rummy(either, "games", "end", game["id"], "--json", typed="yes\n").json

    assert (ended["status"], players[1].view(game)["result"]["reason"]) == ("finished", "abandoned")
    assert rummy(either, "games", "end", game["id"], "--json").json == ended
    assert players[0].play(game, DRAW).code == "wrong_status"
    assert (players[0].inbox(), players[0].inbox("finished")) == ([], [game["id"]])
    rummy(either, "games", "verify", game["id"]).ok


def test_end_cancels_a_lobby_and_its_invitations(local):
    ada, bob = guests(local, "Ada", "Bob")
    lobby = ada.create(invite=[bob.id])

    assert rummy(local, "games", "end", lobby["join_code"], "--yes", "--json").json["status"] == "cancelled"
    assert invitations(bob) == []


def test_ending_an_unreadable_game_stops_its_500s_and_lets_an_erasure_finish(either):
    ada, bob = guests(either, "Ada", "Bob")
    game, sound = ada.create(seat_count=2), seated(ada, bob)
    bob.join(game).ok
    damage(either, game)
    assert bob.get(f"/v1/games/{game['id']}").status == 500
    assert "cannot be read" in rummy(either, "games", "show", game["id"]).complaint
    assert "unreadable" in rummy(either, "players", "show", bob.id).ok
    assert game["id"] in rummy(either, "players", "delete", ada.id, "--yes").complaint
    assert bob.view(sound)["seats"][0]["name"] == "Deleted player"
    assert "Remove it for good?" in rummy(either, "games", "end", game["id"]).complaint

    assert rummy(either, "games", "end", game["id"], "--yes", "--json").json["status"] == "removed"

    assert bob.get(f"/v1/games/{game['id']}").status == bob.join(game).status == 404
    either.sweep()
    left = [key for key in contents(either.store) if keys.last_part(key.partition) in (ada.id, game["id"])]
    assert left == [keys.erased(ada.id)]
    assert bob.inbox() == []
    bob.get("/v1/me/export").ok


def test_a_game_that_can_be_read_but_not_scored_is_removed_with_its_pointers(local):
    game, (ada, _) = local.table()
    tamper(local, game, lambda game: game._replace(round=game.round._replace(hands=game.round.hands[:1])))

    assert rummy(local, "games", "end", game["id"], "--yes", "--json").json["status"] == "removed"
    assert local.store.get(keys.active_game(ada.id, game["id"])) is None


@pytest.mark.parametrize("command", [("end", "--yes"), ("show",), ("verify",)])
def test_a_game_of_a_newer_format_is_left_for_an_upgrade(either, command):
    game, _ = either.table()
    make_newer(either, keys.game(game["id"]))
    before = contents(either.store)

    complaint = rummy(either, "games", *command, game["id"]).complaint

    assert ("upgrade" in complaint, "damaged" in complaint) == (True, False)
    assert contents(either.store) == before


def test_a_log_of_a_newer_format_is_no_mismatch(local):
    game = played(local, 11)
    make_newer(local, keys.log(game["id"], 1))

    ran = rummy(local, "games", "verify", game["id"])

    assert ("upgrade" in ran.complaint, ran.out) == (True, "")


def test_the_sweep_leaves_a_game_of_a_newer_format_due_and_wakes_the_others(api, capsys):
    (newer, _), (other, players) = api.table(turn_seconds=60), api.table(turn_seconds=60)
    make_newer(api, key := keys.game(newer["id"]))
    before = api.store.get(key)
    api.clock.advance(60)

    api.sweep()

    log = capsys.readouterr().out
    assert (api.store.get(key), "upgrade" in log, "BrokenGames" in log) == (before, True, False)
    assert players[0].view(other)["version"] > other["version"]


def test_a_change_of_a_newer_format_stays_in_the_feed(local):
    make_newer(local, keys.game(local.table()[0]["id"]))
    feed = local.store.read_changes(100)

    with pytest.raises(UnknownFormat):
        drain_feed(local.backend, local.store)

    assert local.store.read_changes(100) == feed
