"""One soak: play under faults, let things settle, then check."""

from collections import defaultdict
from contextlib import redirect_stdout
from itertools import cycle

from chalicelib.games.game import PAUSE_SECONDS
from chalicelib.notify.channels import StandIns
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.service.accounts import apps
from chalicelib.service.records.registry import UNKNOWN, kind_of
from chalicelib.storage import keys, pointers
from chalicelib.storage.games import load_game
from tests.soak.clubs import Clubs
from tests.soak.devices import Device
from tests.soak.erasure import check_erasures
from tests.soak.faults import FaultyQueue
from tests.soak.ledger import Ledger, require
from tests.soak.members import MEMBERS, Members
from tests.soak.service import FAULT_RATE, Service
from tests.soak.social import check_careers
from tests.soak.workers import Stream, Sweeper

DELETION_RATES = (0.003, 0.006, 0.012, 0.05)
"""For each look at an inbox that has a game under way. Some worlds have long careers, and others many erasures."""
MOST_SWEEPS_TO_SETTLE = 30
"""Six people who each miss three turns, with room for deals in between. A tournament needs one for each round."""


class World(Service):
    def __init__(self, seed, moves, *, conditional=True, deletion_rate=None):
        super().__init__(seed, conditional=conditional, webhooks=True)
        self._moves, self.ledger = moves, Ledger(self.counts)
        self.deletion_rate = deletion_rate or self.rng.choice(DELETION_RATES)
        self.api.rewire(stand_ins=StandIns(FaultyQueue(self.store, self._receive)))
        self.favourite_variant, self.next_variant = self.rng.choice(list(REGISTRY)), cycle(REGISTRY).__next__
        # Each player plays through an app, whose webhook gives every game a receiver, and on a phone too.
        app, token = apps.create_app(self.api.backend, "Bot")
        apps.set_webhook(self.api.backend, app, "https://receiver.example/never-called")
        self._app_headers = {"Authorization": f"Bearer {token}"}
        self.members, self.clubs = Members(self, self._app_headers), Clubs(self)

    @property
    def is_running(self):
        return self.counts["moves"] < self._moves and not self.scheduler.failure

    def run(self):
        """Returns what happened and the faults, counted, or raises an AssertionError."""
        self.play()
        self.check()
        return self.counts, self.store.faults

    def play(self):
        stream = Stream(self)
        devices = [Device(self, member, number) for member in range(MEMBERS) for number in (0, 1)]
        with redirect_stdout(self.log):
            self.store.fault_rate = FAULT_RATE
            self.scheduler.run([*devices, Sweeper(self), Sweeper(self), stream, stream])
            self.store.fault_rate = 0
            self.counts.update({"store calls": self.store.calls, "lost races": self.store.lost_races})
            self.counts["erased under faults"] = self.counts["deletions"] - sum(
                key.sort == keys.PLAYER_SORT for key in self.store.table.timers
            )
            self._settle(stream)

    def check(self):
        table, players = self.store.table, self.members.present
        for game_id in self.ledger.games:
            self.ledger.check_game(table, game_id)
        games = [load_game(table, game_id).game for game_id in self.ledger.games]
        self.ledger.check_removals(table)
        check_erasures(table, self.members, games)
        self._check_inboxes(players, games)
        self._check_app_lists(players, games)
        check_careers(self, games, players[0].credentials[0])
        self.clubs.check(games)
        self.ledger.check_notices()
        strays = [item.key for item in table.items() if kind_of(item.key) is UNKNOWN]
        require(not strays, "records of no declared kind", strays[:1])
        require(not self.log.surprises, "log", self.log.surprises[:1])

    def _receive(self, delivery):
        self.ledger.see_delivery(delivery)
        self.members.tell(delivery.notice)

    def _settle(self, stream):
        self.store.land_late_writes()
        # From here on, a jump of the clock is time that passes with the server up.
        self.api.rewire(settings=self.api.backend.settings.model_copy(update={"forgive_outages": False}))
        for _ in range(MOST_SWEEPS_TO_SETTLE):
            stream.drain()
            self.api.clock.advance(PAUSE_SECONDS)
            self.api.sweep()
        stream.drain()

    def _check_inboxes(self, players, games):
        table, seated = self.store.table, defaultdict(list)
        for game in games:
            for seat in game.seats:
                seated[seat.player_id].append(game.id)
        require(not table.timers, "timers", "one is left")
        require(not table.partitions[keys.LOBBIES], "lobbies", "an entry is left")
        for player in players:
            # Before any read, since a read would repair what the stream had missed.
            require(not pointers.active_game_ids(table, player.id), player.id, "the stream left an active pointer")
            finished = self._listed("/v1/games?filter=finished&", player.credentials[0])
            require(finished == sorted(seated[player.id]), player.id, "the inbox is wrong")

    def _check_app_lists(self, players, games):
        """Every person is the app's, so it lists each game in which one still has a seat."""
        game_ids, player_ids = sorted(game.id for game in games if game.player_ids), sorted(each.id for each in players)
        stored = [key for key, *_ in self.store.table.items() if keys.app_done_game in kind_of(key).keys]
        require(sorted(keys.last_part(key.sort) for key in stored) == game_ids, "the app's index", "it is wrong")
        for path, wanted in (
            ("games?filter=active&", []),
            ("games?filter=finished&", game_ids),
            ("players?", player_ids),
        ):
            require(self._listed(f"/v1/app/{path}", self._app_headers) == wanted, path, "the app's list is wrong")

    def _listed(self, path, headers):
        cursor, found = "", []
        while cursor is not None:
            page = self.request("GET", f"{path}cursor={cursor}", None, headers).body
            found += [entry["id"] for entry in page["items"]]
            cursor = page.get("next_cursor")
        return sorted(found)
