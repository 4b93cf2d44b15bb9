"""Each check of deletions and invitations fails on a store in which that one thing is wrong."""

from collections import Counter
from types import SimpleNamespace

import pytest

from chalicelib.games.change import Change
from chalicelib.games.game import Invitation
from chalicelib.games.names import erase_name
from chalicelib.storage import keys
from chalicelib.storage.codec.packing import MARK, pack
from chalicelib.storage.games import load_game, prepare_save
from chalicelib.storage.pointers import new_pointer
from chalicelib.storage.store import Item, Put
from tests.soak.erasure import check_erasures
from tests.soak.ledger import Ledger, Violation
from tests.soak.members import Account
from tests.soak.service import Reply
from tests.support.memory_store import MemoryStore
from tests.support.moves import DRAW
from tests.support.people import report
from tests.support.stacks import InMemory


class Table:
    """Three people at a game, of whom the first is about to delete their account."""

    def __init__(self, seat_count=3):
        self.api, self.ledger = InMemory(), Ledger(Counter())
        self.store = self.api.store
        self.view, self.players = self.api.table(3, seat_count=seat_count)
        self.accounts = [Account(each.id, f"Player {seat}", "", ({}, {})) for seat, each in enumerate(self.players)]
        self.leaver, self.leaver.is_deleted = self.accounts[0], True
        self.ledger.accounts.update({each.name: each for each in self.accounts})
        self.follow()

    @property
    def game(self):
        return load_game(self.store, self.view["id"]).game

    def follow(self):
        while self.store.changes:
            self.ledger.see_write(self.store.changes.pop(0))

    def overwrite(self, game):
        self.store.write(prepare_save(self.store, load_game(self.store, game.id), Change(game), self.api.clock())[1])
        self.follow()

    def erase(self):
        self.players[0].call("DELETE", "/v1/me").ok
        self.api.sweep()
        self.follow()
        self.check_erasures()

    def check_erasures(self):
        members = SimpleNamespace(by_name=self.ledger.accounts)
        check_erasures(self.store, members, [self.game])


@pytest.mark.parametrize(
    ("left_behind", "complaint"),
    [
        (lambda gone: Item(keys.log("game", 1), pack((gone.name,))), "holds a deleted player's name"),
        (lambda gone: Item(keys.career(gone.id), MARK), "is a deleted player's record"),
        (lambda gone: Item(keys.others_block("other", gone.id), MARK), "is a deleted player's record"),
        (lambda gone: Item(keys.board_top("gin"), pack(((gone.id, 1500),))), "holds a deleted player's id"),
    ],
)
def test_a_record_that_outlasts_an_erasure_is_found(left_behind, complaint):
    table = Table()
    table.erase()
    table.store.write(Put(left_behind(table.leaver)))
    with pytest.raises(Violation, match=complaint):
        table.check_erasures()


def test_a_seat_that_keeps_an_erased_id_is_found():
    table = Table()
    table.erase()
    with pytest.raises(Violation, match="a seat changed hands"):
        table.overwrite(table.game.with_seat(0, table.game.seats[0]._replace(player_id=table.leaver.id)))
    with pytest.raises(Violation, match="seats a deleted player"):
        table.check_erasures()


@pytest.mark.parametrize(("seat", "complaint"), [(0, "waits for an erased player"), (1, "a seat changed hands")])
def test_a_name_that_is_erased_too_soon_or_in_the_wrong_seat_is_found(seat, complaint):
    table = Table()
    with pytest.raises(Violation, match=complaint):
        table.overwrite(erase_name(table.game, table.players[seat].id, table.api.backend.moment()).game)


def test_a_report_may_outlast_its_game_but_a_pointer_may_not():
    table = Table()
    report(table.players[1], table.players[2], table.view).ok
    table.ledger.removed[table.game.id] = table.game
    reports = MemoryStore()
    reports.write(*(Put(item) for item in table.store.items() if "report" in item.key.partition + item.key.sort))
    table.ledger.check_removals(reports)
    reports.write(new_pointer(table.players[1].id, table.game.id))
    with pytest.raises(Violation, match=r"active#.*outlasted its game"):
        table.ledger.check_removals(reports)


def test_a_seat_that_is_held_twice_is_found():
    table = Table(seat_count=4)
    with pytest.raises(Violation, match="more seats are taken and held"):
        table.overwrite(table.game._replace(invitations=tuple(Invitation(each, each, 0, "open") for each in "AB")))


def test_only_a_deleted_player_may_be_shut_out():
    table, move = Table(), {"expected_version": 1, "actions": []}
    table.ledger.record(table.game.id, table.leaver, move, Reply(404, {}))
    with pytest.raises(Violation, match="was shut out"):
        table.ledger.record(table.game.id, table.accounts[1], move, Reply(404, {}))


def test_a_deleted_players_unanswered_move_may_stand_only_if_an_attempt_was_lost():
    table = Table()
    game_id, seat = table.game.id, table.view["round"]["turn"]
    mover, mover.is_deleted = table.accounts[seat], True
    move = {"expected_version": table.view["version"], "actions": [DRAW]}
    table.players[seat].move(table.view, DRAW).ok
    for player in table.players:
        player.act(table.view, "leave").ok
    table.ledger.record(game_id, mover, move, Reply(401, {}, attempts=1))
    with pytest.raises(Violation, match="not the acknowledged moves"):
        table.ledger.check_game(table.store, game_id)
    table.ledger.record(game_id, mover, move, Reply(401, {}, attempts=2))
    table.ledger.check_game(table.store, game_id)
