"""Players who loop every route that they may call, to gain time, rating or attention."""

from chalicelib.api.routes import ROUTES
from chalicelib.common.timestamps import timestamp
from tests.soak.choices import any_move, any_wishes, sound_move

DAY = 24 * 3600
LOOPS = (1, 1, 2, 5, 110)
"""The longest passes every list of 100."""
GAMES_KEPT = 10
"""A spoiler leaves the rest, so that the limit on unfinished games does not stop its next trick."""
DELETIONS = ("delete_me", "delete_me_and_revoke_apple")
"""A spoiler leaves these to its throwaway accounts."""
CALLABLE = [
    route
    for route in ROUTES
    if route.tag and route.handler.__name__ not in DELETIONS
    if not route.access.security or {"playerToken": []} in route.access.security
]
UNDOING = {route.path: route for route in CALLABLE if route.method == "DELETE"}
ONE_ROUND = {"variant": "basic", "rules": {"max_rounds": 1}, "turn_seconds": 3600}

# What a spoiler sends to each route that takes a body. `game` is one of its own, and `victim` an honest player.
BODIES = {
    "create_game": lambda rng, game, victim, now: {
        "variant": "basic",
        "seat_count": rng.choice([2, 2, 3]),
        "turn_seconds": rng.choice([5, DAY]),
        **rng.choice([{"invite": [victim]}, {"invite": [victim]}, {"visibility": "public", "rated": True}]),
    },
    "quick_match": lambda rng, game, victim, now: {"variant": "basic", "fill_with_bots_after": rng.randint(10, DAY)},
    "start_holiday": lambda rng, game, victim, now: {"until": timestamp(now + rng.choice([1, 1, 2, 4]) * DAY * 1000)},
    "submit_move": lambda rng, game, *_: {"expected_version": game["version"], "actions": any_move(rng, game)},
    "check_move": lambda rng, game, *_: {"actions": any_move(rng, game)},
    "set_wishes": lambda rng, game, *_: any_wishes(rng, game),
    "choose_partner": lambda rng, game, victim, _: {"partner": rng.choice([victim, "first", "bot"])},
    "decide": lambda rng, game, *_: {"round_number": 1, "choice": rng.choice(["play_on", "finish"])},
    "start_game": lambda rng, *_: {"fill_with_bots": rng.choice([None, "easy"])},
    "report_player": lambda rng, game, victim, _: {"player_id": victim, "game_id": game["id"], "reason": "other"},
    "react": lambda rng, *_: {"key": rng.choice(["wow", "oops"])},
    "analyse_hand": lambda *_: {"variant": "basic", "cards": ["2C"]},
    "link_identity": lambda *_: {"provider": "apple", "id_token": "none"},
    "register_push": lambda *_: {"platform": "fcm", "token": "none"},
    "set_alerts": lambda *_: {"url": "http://127.0.0.1/never-called"},
    "sign_in": lambda rng, *_: rng.choice([{"transfer_code": "A" * 12}, {"recovery_key": "A" * 24}]),
    "create_tournament": lambda *_: {"name": "Cup", "format": "swiss", "table": ONE_ROUND},
    "enter_tournament": lambda *_: {},
    "withdraw_from_tournament": lambda rng, game, victim, _: rng.choice([{}, {"player_id": victim}]),
    "award_table": lambda rng, game, victim, _: {"game_id": game["id"], "player_id": victim},
    "void_table": lambda rng, game, *_: {"game_id": game["id"]},
    **dict.fromkeys(["send_message", "send_club_message"], lambda rng, *_: {"text": f"Spam {rng.randrange(100)}"}),
    "create_socket_ticket": lambda *_: {},
    **dict.fromkeys(
        ["create_player", "rename_me", "create_club", "rename_club"],
        lambda rng, *_: {"name": f"Spoiler {rng.randrange(100)}"},
    ),
    **dict.fromkeys(["join_game", "pair_screen"], lambda rng, game, *_: {"code": game.get("join_code", "AAAAAA")}),
    "join_club": lambda *_: {"code": "AAAAAAAA"},
    **dict.fromkeys(["kick_player", "invite_player"], lambda rng, game, victim, _: {"player_id": victim}),
}


class Guest:
    def __init__(self, world):
        created = world.send("POST", "/v1/players", {"name": "Guest"}, {}).body
        self.world, self.rng, self.id = world, world.rng, created["player"]["id"]
        self._headers = {"Authorization": f"Bearer {created['token']}"}

    def send(self, method, path, body=None):
        key = {"Idempotency-Key": str(self.rng.getrandbits(64))}
        reply = self.world.send(method, path, body, self._headers | key)
        if path.endswith("/moves") and reply.status == 200:
            self.world.referee.movers[reply.body["game"]["id"]].add(reply.body["game"]["you"]["seat"])
        return reply

    def games(self):
        return self.send("GET", "/v1/games?limit=100").body["items"]

    def view(self, game):
        return self.send("GET", f"/v1/games/{game['id']}").body

    def act(self, game, verb, body=None):
        return self.send("POST", f"/v1/games/{game['id']}/{verb}", body)

    def seat_with(self, others, **table):
        """Returns the game, or None if a limit or a block was in the way."""
        body = {"variant": "basic", "seat_count": 1 + len(others), **table}
        made = self.send("POST", "/v1/games", body)
        joins = (other.send("POST", "/v1/join", {"code": made.body["join_code"]}) for other in others)
        return made.body if made.status == 201 and all(reply.status == 200 for reply in joins) else None

    def take_turn(self, game):
        game = self.view(game)
        while game.get("status") == "playing" and (actions := sound_move(self.world, game)):
            move = {"expected_version": game["version"], "actions": actions}
            game = self.act(game, "moves", move).body.get("game", {})


class Spoiler(Guest):
    def __call__(self):
        for game in self.games()[GAMES_KEPT:]:
            self.act(game, "leave")
        for _ in range(4):
            self._loop(self.world.next_route())
        for victim in self.world.honest:
            self.send("DELETE", f"/v1/me/blocks/{victim.id}")
        self._stall()
        self.world.next_trick()(self)

    def _loop(self, route, times=None):
        """Calls a route again and again, with or without the route that undoes it in between."""
        games, victim = self.games(), self.rng.choice(self.world.honest).id
        game = self.view(self.rng.choice(games)) if games else {}
        if "id" not in game:
            game = {"id": "none", "version": 1, "you": {}}
        undo = [UNDOING[route.path]] if route.path in UNDOING and (times or self.rng.random() < 0.7) else []
        for _ in range(times or self.rng.choice(LOOPS)):
            for each in (route, *undo):
                self._call(each, game, victim)

    def _call(self, route, game, victim):
        ids = {"games": game["id"], "clubs": self.world.club["id"], "tournaments": self.world.tournament_id}
        parts = {
            "id": next((each for kind, each in ids.items() if f"/{kind}/" in route.path), victim),
            "player_id": victim,
            "code": game.get("join_code", "AAAAAA"),
            "watch_token": game.get("watch_token", "none"),
            "number": 1,
            "variant": "basic",
            "provider": "apple",
        }
        name = route.handler.__name__
        body = BODIES[name](self.rng, game, victim, self.world.api.clock()) if route.body else None
        self.world.counts["spoilers' calls"] += 1
        self.world.routes_called.add(name)
        self.send(route.method, route.path.format(**parts), body)

    def _stall(self):
        """Keeps a slow rated game waiting, and flicks a holiday on and off."""
        if not any(game["status"] == "playing" for game in self.games()):
            self.seat_with([self.rng.choice(self.world.honest)], rated=True, turn_seconds=DAY)
        self._loop(_route("start_holiday"), times=1)

    def flood_with_invitations(self):
        for _ in range(15):
            self.send("POST", "/v1/games", {"variant": "basic", "invite": [self.world.honest[1].id]})

    def flood_with_tables(self):
        self._loop(_route("quick_match"), times=60)

    def boss_a_stranger(self):
        """Comes first to a quick match, and then tries to get rid of the second, or to start without a third."""
        wish, victim = {"variant": "romme", "seat_count": 3}, self.rng.choice(self.world.honest)
        game = self.send("POST", "/v1/quick-match", wish).body
        if "id" in game and victim.send("POST", "/v1/quick-match", wish).body.get("id") == game["id"]:
            self.world.referee.quick_matches.add(game["id"])
            self.act(
                game, *self.rng.choice([("kick", {"player_id": victim.id}), ("start", {"fill_with_bots": "easy"})])
            )

    def pester_a_table(self):
        """Changes its wishes, or its choice of a partner, over and over where that means something."""
        victim = self.rng.choice(self.world.honest)
        for name, table in (
            ("set_wishes", {"variant": "contract"}),
            ("choose_partner", {"variant": "canasta", "seat_count": 4}),
        ):
            routes = [route for route in CALLABLE if route.handler.__name__ == name]
            if routes and (game := self.seat_with([victim], **table)):
                for _ in range(20):
                    self._call(routes[0], self.view(game), victim.id)
                victim.take_turn(game)
                self.act(game, "leave")

    def pester_a_club(self):
        """Floods its talk and its list of tables, comes and goes, and keeps offering to call a game off."""
        victim, club = self.rng.choice(self.world.honest), self.world.club
        game = self.seat_with([victim])
        for _ in range(25):
            self.send("POST", f"/v1/clubs/{club['id']}/messages", {"text": "Spam"})
            self.send("POST", "/v1/games", {"variant": "basic", "club_id": club["id"]})
            for method in ("POST", "DELETE", "POST") if game else ():
                self.send(method, f"/v1/games/{game['id']}/call-off")
        for _ in range(3):
            self.send("POST", f"/v1/clubs/{club['id']}/leave")
            self.send("POST", "/v1/clubs/join", {"code": club["join_code"]})

    def farm(self):
        """Beats throwaway accounts, some of which make a move before they go."""
        for _ in range(12):
            puppet = Guest(self.world)
            if game := self.seat_with([puppet], rated=True, turn_seconds=5):
                for player in (self, puppet) if self.rng.random() < 0.7 else ():
                    player.take_turn(game)
                if self.rng.random() < 0.3:
                    puppet.send("DELETE", "/v1/me")
                else:
                    puppet.act(game, "leave")
                    self.act(game, "rematch")

    def run_a_ring(self):
        """Six throwaway accounts play a rated game out. Two leave early, and most of the rest tie."""
        host, *others = ring = [Guest(self.world) for _ in range(6)]
        game, turns = host.seat_with(others, rated=True), 0
        while waiting := host.view(game)["waiting_for"]:
            ring[waiting[0]].take_turn(game)
            turns += 1
            for leaver in others[-2:] if turns == len(ring) else ():
                leaver.act(game, "leave")


TRICKS = (
    Spoiler.flood_with_invitations,
    Spoiler.flood_with_tables,
    Spoiler.boss_a_stranger,
    Spoiler.pester_a_table,
    Spoiler.pester_a_club,
    Spoiler.farm,
    Spoiler.run_a_ring,
)


def _route(name):
    return next(route for route in CALLABLE if route.handler.__name__ == name)
