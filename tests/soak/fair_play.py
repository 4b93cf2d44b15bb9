"""A soak of fair play: spoilers among honest players, over weeks.

Each bout runs under faults. The referee then looks, and a lull of hours follows, which may be an outage.
`python -m tests.soak.fair_play SEED BOUTS` prints the checks that failed.
"""

import sys
from contextlib import redirect_stdout, suppress
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from chalicelib.common.timestamps import timestamp
from chalicelib.notify.channels import StandIns
from chalicelib.service.upkeep.stream import follow_change
from chalicelib.storage.store import StoreUnavailable
from chalicelib.storage.uptime import load_uptime
from tests.soak.faults import HandlerDied
from tests.soak.ledger import require
from tests.soak.referee import DAY, HOUR, ROUND_TIME, Lull, Referee
from tests.soak.service import FAULT_RATE, Service
from tests.soak.spoilers import CALLABLE, ONE_ROUND, TRICKS, Guest, Spoiler

LULL_HOURS = (2, 7, 15, 22)
OUTAGE_RATE = 0.15


class Honest(Guest):
    """Takes its turns and its holidays, accepts no stranger's invitation, and sits down at the spoilers' tables."""

    inviting = listed = None

    def __call__(self):
        roll = self.rng.random()
        if roll < 0.25:
            self.send("PUT", "/v1/me/away", {"until": timestamp(self.world.api.clock() + 2 * DAY)})
        elif roll < 0.5:
            self.send("DELETE", "/v1/me/away")
        if "away_until" in self.send("GET", "/v1/me").body:
            return
        for game in self.games():
            if game["your_seat"] in game["waiting_for"] and self.rng.random() < 0.9:
                self.take_turn(game)
        lobbies = self.send("GET", "/v1/lobbies").body["items"]
        if strangers := [each for each in lobbies if each["seats"][0]["player_id"] in self.world.spoiler_ids]:
            self.send("POST", "/v1/join", {"code": self.rng.choice(strangers)["join_code"]})

    def open_table(self, **table):
        return self.send("POST", "/v1/games", {"variant": "basic", **table}).body["id"]


class FairPlay(Service):
    def __init__(self, seed):
        super().__init__(seed, webhook_loopback=True)
        self.api.rewire(stand_ins=StandIns(SimpleNamespace(put=lambda _: None)))  # A queue switches alerts on.
        self.routes_called, self.referee = set(), Referee(self)
        self.honest, spoilers = [Honest(self), Honest(self)], [Spoiler(self), Spoiler(self)]
        self.regulars, self.spoiler_ids = [*self.honest, *spoilers], {each.id for each in spoilers}
        self.next_route, self.next_trick = self._in_random_rounds(CALLABLE), self._in_random_rounds(TRICKS)
        # Release 0.2.0 has no clubs, and its routes for them answer 404.
        founded = self.honest[0].send("POST", "/v1/clubs", {"name": "Honest club"}).body
        self.club, self.tournament_id = {"id": "none", "join_code": "AAAAAAAA"} | founded, "none"

    def run(self, bouts):
        """Returns what happened, counted, or raises a Violation."""
        complaints = self.play(bouts)
        require(not complaints, "fair play", {check: facts[:3] for check, facts in complaints.items()})
        require(not self.log.surprises, "log", self.log.surprises[:1])
        return self.counts

    def play(self, bouts):
        with redirect_stdout(self.log), patch("chalicelib.notify.posting.post", return_value=(204, "")):
            self.honest[0].seat_with(self.honest[1:], turn_seconds=DAY // 1000)
            for _ in range(bouts):
                self._bout()
                self._lull()
            self.referee.check_results()
        return self.referee.complaints

    def _in_random_rounds(self, choices):
        """Returns a function that gives every choice once before it gives any again."""
        return (each for _ in count() for each in self.rng.sample(choices, len(choices))).__next__

    def _bout(self):
        # The invitations are listed newest first and the tables oldest first, so these are the hardest to keep in view.
        sender, invitee = self.honest
        sender.inviting = sender.open_table(invite=[invitee.id])
        self._hold_a_tournament()
        self.store.fault_rate = FAULT_RATE
        self.scheduler.run([*self.regulars, self._sweep])
        self.store.fault_rate = 0
        self._settle()
        invitee.listed = invitee.open_table(visibility="public")
        self.referee.check_attention(sender, invitee)
        sender.act({"id": sender.inviting}, "leave")
        invitee.act({"id": invitee.listed}, "leave")
        self.referee.check_time()
        if "name" in self.club:
            self.referee.check_club(self.club, sender, invitee)

    def _hold_a_tournament(self):
        """An honest player organises one after another, and the spoilers are in each."""
        organiser = self.honest[0]
        for player in self.regulars:
            player.send("POST", "/v1/clubs/join", {"code": self.club["join_code"]})
        if organiser.send("GET", f"/v1/tournaments/{self.tournament_id}").body["status"] != "playing":
            choices = {"name": "Cup", "format": "round_robin", "table": ONE_ROUND, "round_seconds": ROUND_TIME // 1000}
            made = organiser.send("POST", f"/v1/clubs/{self.club['id']}/tournaments", choices).body
            self.tournament_id = made.get("id", "none")
            for player in self.regulars:
                player.send("POST", f"/v1/tournaments/{self.tournament_id}/enter")
            organiser.send("POST", f"/v1/tournaments/{self.tournament_id}/start")

    def _lull(self):
        returns, clock, table = self.referee.returns(), self.api.clock, self.store.table
        lull = Lull(clock(), clock() + self.rng.choice(LULL_HOURS) * HOUR, self.rng.random() < OUTAGE_RATE, returns)
        self.referee.lulls.append(lull)
        clock.now = lull.end
        if not lull.is_outage:  # The sweep would have left its mark all the while.
            mark = load_uptime(table)
            table.write(mark.replaced_by(mark.uptime._replace(seen_at=lull.end)))
        self._settle()

    def _sweep(self):
        for _ in range(3):
            with suppress(HandlerDied, StoreUnavailable):
                self.api.sweep()
            self.scheduler.pause(200)

    def _settle(self):
        self.store.land_late_writes()
        for seconds in (0, 60, 60):
            self.api.clock.advance(seconds)
            self.api.sweep()
            while self.store.table.changes:
                follow_change(self.api.backend, self.store.table.changes.pop(0))


if __name__ == "__main__":
    for check, facts in FairPlay(int(sys.argv[1])).play(int(sys.argv[2])).items():
        print(f"{check}: {len(facts)} times, first {facts[0]}")
