"""The app over the records of a stored format's fixture."""

import json
import sqlite3
from contextlib import closing

from chalicelib.storage.adapters.sqlite import SqliteStore
from chalicelib.storage.store import Key, Put
from tests.support.api import Client
from tests.support.contract import ROOT
from tests.support.stacks import InMemory

FOLDER = ROOT / "tests" / "storage" / "formats"


class Restored(InMemory):
    def __init__(self, number, folder, **settings):
        super().__init__(**settings)
        path = folder / "old.db"
        with closing(sqlite3.connect(path)) as db:
            db.executescript((FOLDER / f"{number}.sql").read_text(encoding="utf-8"))
            stored = [Key(*row) for row in db.execute("SELECT pk, sk FROM items")]
        with closing(SqliteStore(path)) as old:
            for item in old.get_many(stored).values():
                self.store.write(Put(item))
        self.store.changes.clear()
        self.facts = json.loads((FOLDER / f"{number}.json").read_text(encoding="utf-8"))
        self.clock.now = self.facts["now"]
        self.games = {name: {"id": game_id} for name, game_id in self.facts["games"].items()}
        self.players = {each: Client(self, None, each, headers) for each, headers in self.facts["players"].items()}
        self.ada, self.bob, _ = self.players.values()
