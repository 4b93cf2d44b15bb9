"""Those who use the backend during a soak: players' devices, the sweep and the stream."""

import json
from contextlib import suppress

from benchmarks.arena.options import random_table_of
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.storage.store import StoreUnavailable
from tests.soak.faults import HandlerDied, stream_record
from tests.soak.social import socialise
from tests.support.api import lambda_context
from tests.support.moves import DRAW, DROP, PASS, TAKE, declare, discard, knock, take

GAMES_WANTED = 3
SWEEPS_BETWEEN_OUTAGES = 20


class Device:
    """Each player has two, which race each other. Like a good client, it resends until it gets a definite answer."""

    def __init__(self, world, client):
        self.world, self.rng, self.player_id, self.headers = world, world.rng, client.id, client.headers

    def __call__(self):
        while self.world.is_running:
            home = self.send("GET", "/v1/games")[1]
            games = home["items"]
            socialise(self, home)
            if len(games) < GAMES_WANTED:
                self.find_a_game()
            for game in games:
                self.attend(game)
            if self.rng.random() < 0.01:
                for _ in range(200):
                    self.world.scheduler.pause()

    def send(self, method, path, body=None, keyed=False):
        key = {"Idempotency-Key": str(self.rng.getrandbits(64))} if keyed else {}
        while True:
            with suppress(HandlerDied):
                status, answer = self.world.request(method, path, body, self.headers | key)
                assert status < 500 or status == 503, f"{method} {path} answered {status}: {self.world.log.surprises}"
                if status != 503:
                    return status, answer

    def find_a_game(self):
        rng, roll = self.rng, self.rng.random()
        variant = rng.choice(list(REGISTRY))
        if roll < 0.1:
            wish = rng.choice([{}, {"pace": "live", "fill_with_bots_after": 10}])
            self.send("POST", "/v1/quick-match", {"variant": variant, **wish}, keyed=True)
        elif roll > 0.85:
            table = {
                "variant": variant,
                "rated": True,
                "turn_seconds": 5,
                "invite": [rng.choice(self.world.player_ids)],
            }
            self.send("POST", "/v1/games", table, keyed=True)
        elif roll < 0.2:
            for game in self.send("GET", "/v1/games?filter=finished&limit=1")[1]["items"]:
                self.send("POST", f"/v1/games/{game['id']}/rematch")
        elif lobbies := self.send("GET", "/v1/lobbies?all=true&limit=5")[1]["items"]:
            self.send("POST", "/v1/join", {"code": rng.choice(lobbies)["join_code"]})
        else:
            rules, most_seats = random_table_of(variant, rng)
            length = {"stalemate_turns": rng.choice([10, 30]), "target_score": None, "max_rounds": rng.randint(1, 4)}
            rules = rules._replace(pool=rng.choice([None, 21, 61]))
            table = {
                "variant": variant,
                "rules": {name: getattr(rules, name) for name in REGISTRY[variant].options} | length,
                "seat_count": rng.choice([2, most_seats]),
                "bots": rng.choices(["easy", "normal", "hard"], k=int(rng.random() < 0.3)),
                "turn_seconds": rng.choice([5, 20, 60, 3600, 86_400]),
                "next_round": rng.choice(["host", "everyone", "auto"]),
                "visibility": "public",
                "shuffle_seats": rng.random() < 0.3,
            }
            self.send("POST", "/v1/games", table, keyed=True)

    def attend(self, entry):
        path, seat, roll = f"/v1/games/{entry['id']}", entry["your_seat"], self.rng.random()
        if roll < (0.02 if entry["status"] == "lobby" else 0.001):
            self.send("POST", f"{path}/leave")
        elif entry["status"] == "lobby" and roll < 0.04:
            self.send("POST", f"{path}/kick", {"player_id": entry["seats"][-1].get("player_id", "nobody")})
        elif entry["status"] == "lobby" and roll < 0.1:
            self.send("POST", f"{path}/start", {"fill_with_bots": self.rng.choice([None, "easy"])})
        elif entry["status"] == "playing" and roll < 0.1:
            self.send("POST", f"{path}/watch-token")
        elif entry["seats"][seat]["has_left"] or (entry.get("paused") and roll < 0.5):
            self.send("POST", f"{path}/resume")
        elif seat in entry["waiting_for"] or roll > 0.99:
            self.take_turn(path)

    def take_turn(self, path):
        status, game = self.send("GET", path)
        if status == 200 and game["status"] == "between_rounds":
            choice = "finish" if self.rng.random() < 0.1 else "play_on"
            self.send("POST", f"{path}/decision", {"round_number": game["last_round"]["number"], "choice": choice})
        while status == 200 and game["status"] == "playing":
            move = {"expected_version": game["version"], "actions": self.choose(path, game)}
            status, answer = self.send("POST", f"{path}/moves", move)
            self.world.ledger.record(game["id"], self.player_id, move, status, answer)
            if self.rng.random() < 0.05:
                self.world.ledger.record(game["id"], self.player_id, move, *self.send("POST", f"{path}/moves", move))
            game = answer.get("game", game)
            if game["you"]["seat"] not in game["waiting_for"]:
                return

    def choose(self, path, game):
        if self.rng.random() < 0.8:
            status, hint = self.send("GET", f"{path}/hint")
            if status == 200:
                return hint["actions"]
        card = self.rng.choice(game["you"].get("hand") or ["JK"])
        return [self.rng.choice([DRAW, TAKE, discard(card)] * 3 + [PASS, DROP, take(2), knock(card), declare(card)])]


class Sweeper:
    def __init__(self, world):
        self.world, self.runs = world, 0

    def __call__(self):
        while self.world.is_running:
            self.runs += 1
            if self.runs % SWEEPS_BETWEEN_OUTAGES == 3:
                self.world.store.faults["outage"] += 1
                self.world.api.clock.advance(600)
            with suppress(HandlerDied, StoreUnavailable):
                self.world.api.sweep(lambda: 0 if self.world.rng.random() < 0.05 else 60_000)
            for _ in range(50):
                self.world.scheduler.pause()


class Stream:
    """Delivers each change at least once, some twice and out of order, and again from where a batch failed."""

    def __init__(self, world):
        self.world, self.pending, self.count = world, [], 0

    def __call__(self):
        while self.world.is_running:
            self.deliver_a_batch()
            self.world.scheduler.pause()

    def drain(self):
        while self.pending or self.world.store.table.changes:
            self.deliver_a_batch()

    def deliver_a_batch(self):
        world = self.world
        changes, world.store.table.changes = world.store.table.changes, []
        for change in changes:
            world.ledger.see_write(change)
            copies = 1 + self._is_faulted("duplicated record")
            self.pending += [stream_record(self.count + copy, change) for copy in range(copies)]
            self.count += copies
        if self.pending and self._is_faulted("reordered records"):
            world.rng.shuffle(self.pending)
        batch, self.pending = self.pending[:20], self.pending[20:]
        with suppress(HandlerDied):
            failed = world.api.app.handler_map["stream"]({"Records": batch}, lambda_context())["batchItemFailures"]
            numbers = [record["dynamodb"]["SequenceNumber"] for record in batch]
            batch = batch[numbers.index(failed[0]["itemIdentifier"]) :] if failed else []
        self.pending = batch + self.pending

    def _is_faulted(self, fault):
        is_faulted = self.world.rng.random() < self.world.store.fault_rate
        self.world.store.faults[fault] += is_faulted
        return is_faulted


class LogReader:
    """Stands in for standard output, and keeps any logged failure that was not injected."""

    def __init__(self):
        self.surprises = []

    def write(self, line):
        failures = json.loads(line).get("failures", ())
        self.surprises += [failure for failure in failures if failure["type"] != StoreUnavailable.__name__]

    def flush(self):
        pass
