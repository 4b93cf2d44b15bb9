"""The change feed that `rummy serve` keeps for a DynamoDB emulator has every state that was stored, and no other."""

from contextlib import suppress
from functools import partial

import pytest

from chalicelib.local.stores import FedDynamoStore
from chalicelib.storage import keys
from chalicelib.storage.adapters.dynamodb import DynamoStore
from chalicelib.storage.store import Conflict, Item, ItemChange, Put, StoreUnavailable
from tests.support.stores import at_once

KEY = keys.game("one")
FIRST, SECOND, THIRD = (Item(KEY, b"state %d" % revision, revision) for revision in (1, 2, 3))


@pytest.fixture
def store(dynamo):
    store = FedDynamoStore(dynamo, keeps_changes=True)
    store.write(Put(FIRST, 0))
    return store


def feed(store):
    return [change for _, change in store.read_changes(10)]


def fail_to_write_the_second(store, failure, *, lands):
    write = DynamoStore.write

    def failing(self, *writes):
        if lands:
            write(self, *writes)
        raise failure

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DynamoStore, "write", failing)
        with pytest.raises(failure):
            store.write(Put(SECOND, 1))


@pytest.mark.parametrize("failure", [Conflict, StoreUnavailable])
def test_a_write_whose_reply_is_lost_is_in_the_feed(store, failure):
    fail_to_write_the_second(store, failure, lands=True)
    assert feed(store) == [ItemChange(KEY, None, FIRST), ItemChange(KEY, FIRST, SECOND)]


def test_it_keeps_its_place_when_the_game_moves_on_before_the_feed_is_read(store):
    fail_to_write_the_second(store, StoreUnavailable, lands=True)
    store.write(Put(THIRD, 2))
    assert [change.new for change in feed(store)] == [FIRST, SECOND, THIRD]


@pytest.mark.parametrize("failure", [Conflict, StoreUnavailable])
def test_a_write_that_did_not_land_is_not(store, failure):
    fail_to_write_the_second(store, failure, lands=False)
    assert feed(store) == [ItemChange(KEY, None, FIRST)]


def test_of_rival_writes_only_the_winner_is(store):
    def write(data):
        with suppress(Conflict):
            store.write(Put(Item(KEY, data, 2), 1))

    at_once([partial(write, b"rival %d" % number) for number in range(8)])
    assert feed(store) == [ItemChange(KEY, None, FIRST), ItemChange(KEY, FIRST, store.get(KEY))]


def test_a_write_sent_twice_is_one_change(store):
    store.write(Put(SECOND, 1))
    with pytest.raises(Conflict):
        store.write(Put(SECOND, 1))
    # The stream worker skips a record that changes nothing.
    assert [change.new for change in feed(store) if change.old != change.new] == [FIRST, SECOND]
