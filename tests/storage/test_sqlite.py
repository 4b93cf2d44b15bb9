import sqlite3

import pytest

from chalicelib.storage import keys
from chalicelib.storage.adapters.sqlite import SqliteStore, UnusableDataFile
from chalicelib.storage.store import Conflict, Item, ItemChange, Key, Put

GAME = keys.game("g")


def test_the_feed_holds_each_committed_change_to_a_game_until_it_is_acknowledged(sqlite):
    first, second = Item(GAME, b"1", 1), Item(GAME, b"2", 2)
    sqlite.write(Put(first), Put(Item(Key("other", "item"), b"x")))
    with pytest.raises(Conflict):
        sqlite.write(Put(second), Put(Item(Key("other", "item"), b"y"), 9))
    sqlite.write(Put(second))
    sqlite.close()

    feed = sqlite.read_changes(10)
    assert [change for _, change in feed] == [ItemChange(GAME, None, first), ItemChange(GAME, first, second)]
    sqlite.acknowledge_changes(feed[0][0])
    assert sqlite.read_changes(10) == feed[1:]


def test_only_expired_items_are_dropped(sqlite):
    items = [Item(Key("p", str(expiry)), b"x", expires_at=expiry) for expiry in (5, 15, None)]
    sqlite.write(*map(Put, items))
    sqlite.drop_expired(10)
    assert list(sqlite.get_many([item.key for item in items]).values()) == items[1:]


@pytest.mark.parametrize(
    ("script", "cause"),
    [("CREATE TABLE notes (text)", "another program's"), ("PRAGMA user_version = 99", "newer release")],
)
def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path, script, cause):
    path = tmp_path / "other.db"
    other = sqlite3.connect(path)
    other.executescript(script)
    other.close()
    before = path.read_bytes()
    with pytest.raises(UnusableDataFile, match=cause):
        SqliteStore(path).open()
    assert path.read_bytes() == before
