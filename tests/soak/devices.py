"""A player's device. It plays when it is told of a turn, and looks at its inbox after a while without news."""

from contextlib import suppress

from tests.soak.choices import any_move, any_table, any_wishes, good_move, rated_table
from tests.soak.social import socialise
from tests.support.moves import DRAW

GAMES_WANTED = 3
TURNS_BETWEEN_LOOKS = 250


class SignedOut(Exception):
    pass


class Device:
    """Each member has two, which race each other."""

    def __init__(self, world, member, number):
        self.world, self.rng, self._member, self._number = world, world.rng, member, number
        self.account, self._seen = None, {}

    def __call__(self):
        while self.world.is_running:
            self.account = self.world.members.present[self._member]
            news = self.account.news[self._number]
            with suppress(SignedOut):
                if not news or self.rng.random() < 0.03:
                    self._look_at_the_inbox()
                while news:
                    game_id, version = news.popitem()
                    if version > self._seen.get(game_id, 0):
                        self._answer_notice(game_id, version)
            if self.rng.random() < 0.005:
                self.world.scheduler.pause(10 * TURNS_BETWEEN_LOOKS)
            self.world.scheduler.pause(self.rng.randrange(2 * TURNS_BETWEEN_LOOKS), unless=news.__len__)

    def send(self, method, path, body=None, keyed=False):
        key = {"Idempotency-Key": str(self.rng.getrandbits(64))} if keyed else {}
        return self._unless_signed_out(self.world.send(method, path, body, self._headers | key))

    @property
    def _headers(self):
        return self.account.credentials[self._number]

    def _unless_signed_out(self, reply):
        if reply.status == 401:
            assert self.account.is_deleted, f"{self.account.name} was signed out"
            raise SignedOut
        return reply

    def _look_at_the_inbox(self):
        home = self.send("GET", "/v1/games").body
        games = home["items"]
        is_playing = any(game["status"] == "playing" for game in games)
        if is_playing and not self.account.is_deleted and self.rng.random() < self.world.deletion_rate:
            self.world.members.delete(self.account, self._headers)
            return
        socialise(self, home)
        self.world.clubs.visit(self, home)
        if len(games) < GAMES_WANTED:
            self._find_a_game()
        for game in games:
            self._attend(game)

    def _find_a_game(self):
        rng, roll = self.rng, self.rng.random()
        if roll < 0.1:
            wish = rng.choice([{}, {"pace": "live", "fill_with_bots_after": 10}, {"pace": "live", "rated": True}])
            self.send("POST", "/v1/quick-match", {"variant": self.world.next_variant(), **wish}, keyed=True)
        elif roll > 0.82:
            self.send("POST", "/v1/games", rated_table(self.world), keyed=True)
        elif roll < 0.2:
            for game in self.send("GET", "/v1/games?filter=finished&limit=1").body["items"]:
                self.send("POST", f"/v1/games/{game['id']}/rematch")
        elif lobbies := self.send("GET", "/v1/lobbies?limit=5").body["items"]:
            self.send("POST", "/v1/join", {"code": rng.choice(lobbies)["join_code"]})
        else:
            self.send("POST", "/v1/games", any_table(self.world), keyed=True)

    def _attend(self, entry):
        path, seat, roll = f"/v1/games/{entry['id']}", entry["your_seat"], self.rng.random()
        is_offered = any("call_off_until" in each for each in entry["seats"])
        if roll < (0.04 if entry["status"] == "lobby" else 0.005):
            self.send("POST", f"{path}/leave")
        elif entry["status"] == "lobby" and roll < 0.08:
            self.send("POST", f"{path}/kick", {"player_id": entry["seats"][-1].get("player_id", "nobody")})
        elif entry["status"] == "lobby" and roll < 0.2:
            self.send("POST", f"{path}/start", {"fill_with_bots": self.rng.choice([None, "easy"])})
        elif entry["status"] == "lobby" and entry["variant"] == "canasta":
            partner = self.rng.choice(["first", "bot", entry["seats"][-1].get("player_id", "nobody")])
            self.send("PUT", f"{path}/partner", {"partner": partner})
        elif entry["status"] == "playing" and roll < 0.1:
            self.send("POST", f"{path}/watch-token")
        elif entry["status"] == "playing" and roll < (0.7 if is_offered else 0.14):
            self.send(self.rng.choice(["POST"] * 4 + ["DELETE"]), f"{path}/call-off")
        elif entry["seats"][seat]["has_left"] or (entry.get("paused") and roll < 0.5):
            self.send("POST", f"{path}/resume")
        elif seat in entry["waiting_for"] or roll > 0.98:
            self._take_turn(path)

    def _answer_notice(self, game_id, version):
        """Most often it draws without a look at the table, since the notice has the version."""
        path = f"/v1/games/{game_id}"
        if self.rng.random() < 0.3:
            self._take_turn(path)
        elif (reply := self._submit(game_id, {"expected_version": version, "actions": [DRAW]})).status == 200:
            self._play(path, reply.body["game"])
        elif reply.body["code"] != "stale_version":
            self._take_turn(path)

    def _take_turn(self, path):
        reply = self.send("GET", path)
        game = reply.body
        if reply.status != 200:
            return
        self._seen[game["id"]] = game["version"]
        if game["status"] == "between_rounds":
            choice = "finish" if self.rng.random() < 0.1 else "play_on"
            self.send("POST", f"{path}/decision", {"round_number": game["last_round"]["number"], "choice": choice})
        elif game["settings"]["rated"] and self.rng.random() < 0.06:
            self.send("POST", f"{path}/leave")  # Or few would end, since they are played to the full score.
        elif game["you"]["seat"] in game["waiting_for"]:
            self._play(path, game)
        elif game["status"] == "playing" and self.rng.random() < 0.2:
            self._submit(game["id"], {"expected_version": game["version"], "actions": any_move(self.rng, game)})

    def _play(self, path, game):
        while game["status"] == "playing" and game["you"]["seat"] in game["waiting_for"] and self.world.is_running:
            move = {"expected_version": game["version"], "actions": self._choose(path, game)}
            reply = self._submit(game["id"], move)
            if self.rng.random() < 0.05:
                self._submit(game["id"], move)
            if reply.status not in (200, 422):
                return
            game = reply.body.get("game", game)
            self._seen[game["id"]] = game["version"]
            if "wishes" in game["you"] and self.rng.random() < 0.3:
                self.send("PUT", f"{path}/wishes", any_wishes(self.rng, game))

    def _submit(self, game_id, move):
        reply = self.world.send("POST", f"/v1/games/{game_id}/moves", move, self._headers)
        self.world.ledger.record(game_id, self.account, move, reply)
        return self._unless_signed_out(reply)

    def _choose(self, path, game):
        if self.rng.random() < 0.03 and (hint := self.send("GET", f"{path}/hint")).status == 200:
            return hint.body["actions"]
        return good_move(self.world, game) or any_move(self.rng, game)
