import json

import pytest

from chalicelib.service.operator import moderation
from chalicelib.service.upkeep.stream import follow_change
from chalicelib.storage.reports import each_report
from tests.support.api import Api
from tests.support.clubs import club_of, heard, path, remove, say, unread
from tests.support.commands import rummy
from tests.support.moves import DRAW, on_turn
from tests.support.people import DAY, block, finished, guests, pages, quick, report, seated, unblock
from tests.support.receivers import receiving
from tests.support.restored import Restored
from tests.support.stacks import InMemory, Integrator
from tests.support.stores import before_write

either_room = pytest.mark.parametrize("room_of", [seated, club_of], ids=["game", "club"])


def holding(stack, text):
    return [item.key for item in stack.items() if text.encode() in item.data]


def messages_on(socket):
    return [frame["message"]["text"] for frame in socket.frames() if "message" in frame]


@pytest.mark.either_store
@either_room
def test_messages_come_in_pages_newest_first_even_if_sent_in_one_instant(api, room_of):
    ada, bob = guests(api, "Ada", "Bob")
    room = room_of(ada, bob)
    sent = [say((ada, bob)[number % 2], room, f"Remark {number}").ok for number in range(5)]
    assert [each["name"] for each in sent] == ["Ada", "Bob", "Ada", "Bob", "Ada"]
    assert [page["items"] for page in pages(bob, f"{path(room)}/messages?limit=2")] == [
        sent[:2:-1],
        sent[2:0:-1],
        sent[:1],
    ]


def test_a_message_raises_no_version_and_makes_no_move_stale(stack):
    players = guests(stack, "Ada", "Bob")
    game = seated(*players)
    say(players[1], game, "Hello").ok
    assert players[0].view(game) == game
    raced = before_write(stack.store, lambda: say(players[0], game, "Hm").ok)
    assert on_turn(game, players).move(game, DRAW).ok["game"]["version"] == game["version"] + 1
    assert raced


@either_room
def test_a_key_sends_one_message_even_when_its_copy_takes_the_last_place(room_of):
    stack = InMemory(max_messages_per_minute=1)
    ada, bob = guests(stack, "Ada", "Bob")
    room, other = room_of(ada, bob), room_of(ada, bob)
    raced = before_write(stack.store, lambda: say(ada, room, "Hello", "key").ok)
    assert [say(ada, room, "Hello", "key").ok] == raced
    assert say(ada, room, "Other", "key").code == say(ada, other, "Hello", "key").code == "idempotency_key_reused"
    assert say(ada, room, "More").json["limit_name"] == "max_messages_per_minute"
    assert ada.post(f"{path(room)}/messages", {"text": "No key"}).code == "invalid_request"
    assert heard(bob, room) == ["Hello"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoe\u0308\u200b \r\n", "Zoë"),
        ("one\r\ntwo\tthree", "one\ntwo three"),
        ("<b>&amp;</b> 👩‍👩‍👧", "<b>&amp;</b> 👩‍👩‍👧"),
        ("🂡" * 500 + " ", "🂡" * 500),
        ("The lab address", "The lab address"),
        *(
            (text, None)
            for text in ("", " \n\u200b", "x" * 501, "a\x1b[2J", "a\u202eb", "So BÄD!", "b a d", "b.a.d", "baddest")
        ),
    ],
    ids=lambda text: ascii(text)[:20],
)
def test_text_is_tidied_or_refused(typed, kept):
    ada = InMemory(forbidden_words=("bad",)).guest()
    lobby = ada.create()
    answer = say(ada, lobby, typed)
    assert (answer.status, heard(ada, lobby)) == ((201, [kept]) if kept else (400, []))


def test_strangers_have_no_chat_nor_do_their_rematches(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    games = [[quick(each).ok for each in (ada, bob)][-1], seated(ada, bob, visibility="public")]
    for game in games[:2]:
        for _ in range(2):
            bob.act(game, "leave").ok
            game = [each.act(game, "rematch").ok for each in (ada, bob)][-1]
            games.append(game)
    for game in games:
        assert "chat" not in ada.view(game)
        assert say(ada, game, "Hi").code == ada.get(f"{path(game)}/messages").code == "chat_disabled"
    assert say(ada, ada.act(finished(ada, bob), "rematch").ok, "Again?").status == 201


def test_a_game_from_before_there_was_chat_has_none_since_it_may_be_a_rematch_of_strangers(tmp_path):
    old = Restored(2, tmp_path)
    views = [each.view(game) for each in old.players.values() for game in each.get("/v1/games").ok["items"]]
    assert views
    assert not any("chat" in view for view in views)


@either_room
def test_the_operator_can_turn_it_off_everywhere(stack, room_of):
    ada, bob = guests(stack, "Ada", "Bob")
    room = room_of(ada, bob)
    say(ada, room, "Hello").ok
    assert ada.get("/v1/config").ok["chat"]
    stack.rewire(settings=stack.backend.settings.model_copy(update={"chat": False}))
    assert say(ada, room, "Hello").code == bob.get(f"{path(room)}/messages").code == "chat_disabled"
    assert (unread(bob), ada.get("/v1/config").ok["chat"]) == ((0, 0), False)


def test_the_home_screen_counts_what_others_said_since_the_player_last_read(stack):
    ada, bob, cy = guests(stack, "Ada", "Bob", "Cy")
    club, game, over = club_of(ada, bob, cy), seated(ada, bob, cy), finished(ada, bob)
    for player, room in ((bob, game), (cy, game), (ada, game), (bob, club), (bob, over)):
        say(player, room, "Hello").ok
    assert unread(ada) == (2, 1)
    assert [
        each["unread_messages"]
        for which in ("active", "finished")
        for each in ada.get(f"/v1/games?filter={which}").ok["items"]
    ] == [2, 1]
    assert [each["unread_messages"] for each in ada.get("/v1/clubs").ok["items"]] == [1]
    assert ada.get(f"{path(game)}/messages?mark_read=false").ok["unread_messages"] == 2
    block(cy, ada).ok
    assert unread(ada) == (1, 1)
    heard(ada, game)
    say(bob, game, "Again").ok
    heard(ada, club)
    assert unread(ada) == (1, 0)


@either_room
def test_a_block_hides_messages_both_ways_without_telling_the_one_who_is_blocked(stack, room_of):
    ada, bob, cy = guests(stack, "Ada", "Bob", "Cy")
    room = room_of(ada, bob, cy)
    sockets = [stack.listen(each) for each in (ada, bob, cy)]
    say(cy, room, "Cy").ok
    block(ada, bob).ok
    for player, text in ((ada, "Ada"), (bob, "Bob"), (bob, "Bob")):
        say(player, room, text).ok
    expected = [["Cy", "Ada"], ["Cy", "Bob", "Bob"], ["Cy", "Ada", "Bob", "Bob"]]
    assert [heard(each, room, "?limit=4") for each in (ada, bob, cy)] == list(map(messages_on, sockets)) == expected
    assert heard(ada, room, "?limit=2") == expected[0]
    unblock(ada, bob).ok
    assert heard(ada, room) == expected[2]


def test_watchers_tvs_strangers_and_those_who_have_left_hear_nothing(stack):
    ada, bob, cy, stranger = guests(stack, "Ada", "Bob", "Cy", "Stranger")
    game = seated(ada, bob, cy)
    tv, watched = stack.paired_tv(ada, game), f"/v1/watch/{game['watch_token']}"
    cy.act(game, "leave").ok
    deaf = [
        stack.listen(stack.anyone, watch_token=game["watch_token"], with_game=True),
        stack.listen(tv),
        stack.listen(cy),
    ]
    hearing = stack.listen(bob)
    sent = say(ada, game, "Secret").ok
    (frame,) = hearing.frames()
    assert (frame["type"], frame["game_id"], frame["message"]) == ("message", game["id"], sent)
    assert [socket.frames() for socket in deaf] == [[], [], []]
    assert "Secret" not in "".join(
        each.text for each in (stranger.get(watched), stranger.get(f"{watched}/events"), tv.get("/v1/screen"))
    )
    assert (stranger.get(f"{path(game)}/messages").code, tv.get(f"{path(game)}/messages").code) == (
        "not_found",
        "unauthenticated",
    )
    assert (say(cy, game, "Back").json["reason"], unread(cy)) == ("left_game", (0, 0))


def test_one_who_has_just_been_removed_neither_speaks_nor_hears(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    club, lobby = club_of(ada, bob), ada.create(seat_count=3)
    bob.join(lobby).ok
    socket = stack.listen(bob)
    for room in (club, lobby):
        say(ada, room, "Queued").ok
    stack.follow()
    for room, removal in (
        (club, lambda: remove(ada, club, bob).ok),
        (lobby, lambda: ada.act(lobby, "kick", {"player_id": bob.id}).ok),
    ):
        before_write(stack.store, removal)
        assert say(bob, room, "Last word").code == "not_found"
    assert (messages_on(socket), holding(stack, "Last word")) == ([], [])


@either_room
def test_a_webhook_has_the_message_and_one_id_however_often_it_is_followed_and_the_queue_has_no_text(stack, room_of):
    app, ada = Integrator(stack), stack.guest("Ada")
    kim = app.player("kim")
    room = room_of(ada, kim)
    stack.settle()
    with receiving() as receiver:
        app.hook(receiver.url)
        sent = say(ada, room, "Hello").ok
        (change,) = stack.store.changes
        stack.follow()
        assert "Hello" not in "".join(each.to_json() for each in stack.queue.queued)
        if "seats" in room:
            ada.act(room, "watch-token").ok
            stack.store.changes.clear()
        follow_change(stack.backend, change)
        stack.settle()
        first, second = (json.loads(each.body) for each in receiver.requests)
    assert first["data"]["id"] == second["data"]["id"]
    assert (first["data"]["message"], first["data"]["external_ids"]) == (sent, ["kim"])
    assert (first["type"], first["data"].get("club_id")) == (
        ("message", None) if "seats" in room else ("club_message", room["id"])
    )


@either_room
def test_a_players_messages_are_exported_hidden_by_a_ban_and_erased_with_them(stack, room_of):
    ada, bob = guests(stack, "Ada", "Bob")
    room, socket = room_of(ada, bob), stack.listen(ada)
    for number in range(60):
        stack.clock.advance(5)
        say(bob, room, f"Remark {number}").ok
    say(ada, room, "Mine").ok
    exported = [each for page in pages(bob, "/v1/me/export") for each in page["messages"]]
    assert sorted(each["text"] for each in exported) == sorted(f"Remark {number}" for number in range(60))
    assert {each.get("game_id") or each["club_id"] for each in exported} == {room["id"]}
    stack.follow()
    moderation.set_banned(stack.backend, bob.id, True)
    assert (unread(ada), heard(ada, room), messages_on(socket)) == ((0, 0), ["Mine"], ["Mine"])
    bob.call("DELETE", "/v1/me").ok
    stack.sweep()
    assert holding(stack, "Remark") == []


def test_retention_takes_a_games_messages_with_the_game_and_a_clubs_by_their_age():
    stack = InMemory(retention_days=10)
    ada, bob = guests(stack, "Ada", "Bob")
    club, over, slow = club_of(ada, bob), finished(ada, bob), seated(ada, bob, untimed=True)
    for room, text in ((club, "Old"), (over, "Old"), (slow, "Kept")):
        say(bob, room, text).ok
    heard(ada, over)
    for text in ("New", "Newer"):
        stack.clock.advance(6 * DAY)
        say(bob, club, text).ok
        for _ in range(2):
            stack.sweep()
    assert (unread(ada)[1], heard(ada, club), heard(ada, slow)) == (2, ["New", "Newer"], ["Kept"])
    assert [item.key for item in stack.items() if b"Old" in item.data or over["id"] in f"{item}"] == []
    assert len(bob.get("/v1/me/export").ok["messages"]) == 3


@either_room
def test_a_report_keeps_the_message_for_the_operator_after_its_sender_has_gone(sqlite, room_of):
    api = Api(sqlite)
    ada, bob, stranger = guests(api, "Ada", "Bob", "Stranger")
    room = room_of(ada, bob)
    own, rude, ruder = say(ada, room, "Hello").ok, say(bob, room, "Bob says:\nget lost").ok, say(bob, room, "Ruder").ok
    about = {"player_id": bob.id, "reason": "abuse", "game_id" if "seats" in room else "club_id": room["id"]}
    assert ada.post("/v1/reports", about | {"message_id": own["id"]}).json["reason"] == "unknown_message"
    assert stranger.post("/v1/reports", about | {"message_id": rude["id"]}).code == "not_found"
    for message in (rude, rude, ruder):
        ada.post("/v1/reports", about | {"message_id": message["id"]}).ok
    assert sorted(each["message_id"] for each in ada.get("/v1/me/export").ok["reports"]) == [rude["id"], ruder["id"]]
    bob.call("DELETE", "/v1/me").ok
    api.sweep()
    assert sorted(each["message"] for each in rummy(api, "reports", "list", "--json").json) == [
        "Ruder",
        "… says:\nget lost",
    ]
    assert not any(line.startswith("get lost") for line in rummy(api, "reports", "list").ok.splitlines())


def test_a_report_names_a_game_or_else_a_clubs_message(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    club, game = club_of(ada, bob), seated(ada, bob)
    about = {"player_id": bob.id, "reason": "abuse"}
    answers = [ada.post("/v1/reports", about | more) for more in ({}, {"club_id": club["id"]})]
    answers += [report(ada, bob, game, club_id=club["id"]), report(ada, bob, game, message_id="first")]
    assert ({each.code for each in answers}, list(each_report(stack.store))) == ({"invalid_request"}, [])
