from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from rummy_client import NotFound, RummyClient, chat
from tests.clients.python.tables import NEVER, PATIENCE, connected, seated
from tests.support.waiting import eventually


@pytest.fixture
def table(server):
    with RummyClient(server.url, timeout=PATIENCE) as rummy:
        yield seated(rummy)


def texts(messages, count):
    return [message["text"] for message in islice(messages, count)]


def test_a_frame_brings_each_new_message_once_and_in_order_though_others_were_lost(server, table, monkeypatch):
    monkeypatch.setattr(chat, "POLL_BESIDE_SOCKET_SECONDS", NEVER)
    (ada, bo), game_id = table
    bo.send_message(game_id, text="Before")
    with (
        ThreadPoolExecutor() as pool,
        connected(server, poll_seconds=NEVER) as (network, rummy),
        rummy.with_token(ada.token).follow_messages(game_id=game_id) as followed,
    ):
        eventually(lambda: {"type": "ready"} in network.sockets.frames)
        network.sockets.alter = lambda frame: frame if frame.get("message", {}).get("text") == "Three" else None
        heard = pool.submit(texts, followed, 3)
        for text in ("One", "Two", "Three"):
            bo.send_message(game_id, text=text)
        assert heard.result(PATIENCE) == ["One", "Two", "Three"]
    assert ada.list_games()["counts"]["unread_messages"] == 4


def test_without_a_socket_a_club_is_polled_until_the_player_is_removed(server, table):
    (ada, bo), _ = table
    club = ada.create_club(name="Club")
    bo.join_club(code=club["join_code"])
    with connected(server, poll_seconds=0.01) as (network, rummy):
        network.sockets.is_down = True
        messages = iter(rummy.with_token(bo.token).follow_messages(club_id=club["id"]))
        ada.send_club_message(club["id"], text="Goodbye")
        assert texts(messages, 1) == ["Goodbye"]
        ada.remove_club_member(club["id"], bo.get_me()["id"])
        with pytest.raises(NotFound):
            next(messages)
