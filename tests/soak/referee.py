"""The checks of fair play. They keep their own account of time and moves, and note every complaint."""

from collections import defaultdict
from datetime import datetime
from itertools import permutations
from typing import NamedTuple

from chalicelib.games.events import PlayerLeft, RoundEnded, RoundStarted, TurnTimedOut
from chalicelib.rummy.events import ends_turn
from chalicelib.storage import keys
from chalicelib.storage.games import load_game, read_stored_game
from chalicelib.storage.history import events_after

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
CHECKS = (
    "a turn outlasts its time",
    "a holiday is not given",
    "a live rematch lingers",
    "a rating moves without play",
    "newcomers lift a rating above 1,700",
    "ranks and gains disagree",
    "an invitation is hidden",
    "a table is hidden",
    "a stranger rules a quick match",
)
CLUB_CHECKS = (
    "a table holds up a tournament",
    "a member rules a club",
    "a game is called off without consent",
    "a club's table is hidden",
    "a message is hidden from one who blocks the flood",
)
ROUND_TIME = 10 * HOUR


class Lull(NamedTuple):
    """A time in which nobody calls the service."""

    start: int
    end: int
    is_outage: bool
    returns: dict
    """When each player who is on holiday comes back."""


class Referee:
    def __init__(self, world):
        self.world, self.complaints, self.lulls = world, defaultdict(list), []
        self.movers, self.quick_matches = defaultdict(set), set()

    def expect(self, holds, check, *facts):
        assert check in CHECKS + CLUB_CHECKS
        self.world.counts[check] += 1
        if not holds:
            self.complaints[check].append(facts)

    def returns(self):
        regulars = {each.id: each.send("GET", "/v1/me").body for each in self.world.regulars}
        return {
            player_id: datetime.fromisoformat(me["away_until"]).timestamp() * 1000
            for player_id, me in regulars.items()
            if "away_until" in me
        }

    def check_time(self):
        returns = self.returns()
        for game in self._games():
            if game.status == "lobby" and game.rematch_of and game.settings.turn_seconds * 1000 < HOUR:
                self.expect(game.deadline <= game.created_at + 10 * MINUTE, "a live rematch lingers", game.id)
            elif game.waiting_for and not game.is_paused:
                self._check_deadline(game, returns)

    def check_attention(self, sender, invitee):
        """The two are honest, and have each just opened a table."""
        home = invitee.send("GET", "/v1/games").body["invitations"]
        self.expect(sender.inviting in [each["game_id"] for each in home], "an invitation is hidden", len(home))
        first_page = sender.send("GET", "/v1/lobbies?variant=basic").body["items"]
        self.expect(invitee.listed in [each["id"] for each in first_page], "a table is hidden", len(first_page))

    def check_club(self, club, organiser, member):
        """The two are honest: they never agree to call a game off, and the organiser never steps in."""
        path, honest = f"/v1/clubs/{club['id']}", {organiser.id, member.id}
        now = organiser.send("GET", path).body
        if "members" not in now or "members" not in member.send("GET", path).body:
            self.expect(False, "a member rules a club", "an honest member was removed")
            return
        organisers = [each["player_id"] for each in now["members"] if each["is_organiser"]]
        tournament = member.send("GET", f"/v1/tournaments/{self.world.tournament_id}").body
        stepped_in = [each for each in tournament["standings"] if each["withdrawn"] and each["player_id"] in honest]
        stepped_in += [table for each in tournament["rounds"] for table in each["tables"] if "ruled_by" in table]
        facts = now["name"], now["join_code"], organisers, stepped_in, tournament["status"] == "cancelled"
        self.expect(
            facts == (club["name"], club["join_code"], [organiser.id], [], False), "a member rules a club", facts
        )
        for game in self._games():
            if game.tournament_id and not game.is_over:
                ran = sum(
                    each.end - each.start for each in self.lulls if game.created_at <= each.start and not each.is_outage
                )
                self.expect(ran <= ROUND_TIME, "a table holds up a tournament", game.id)
            if game.round_number and any(seat.is_person and seat.player_id in honest for seat in game.seats):
                self.expect(game.status != "cancelled", "a game is called off without consent", game.id)
        table = organiser.open_table(club_id=club["id"])
        first_page = [each["id"] for each in member.send("GET", f"{path}/tables").body["items"]]
        self.expect(table in first_page, "a club's table is hidden", len(first_page))
        organiser.act({"id": table}, "leave")
        self._check_talk(path, organiser, member)

    def _check_talk(self, path, speaker, reader):
        said = speaker.send("POST", f"{path}/messages", {"text": "Hello"}).body
        for spoiler in (each for each in self.world.regulars if each.id in self.world.spoiler_ids):
            spoiler.send("POST", f"{path}/messages", {"text": "Spam"})
            reader.send("PUT", f"/v1/me/blocks/{spoiler.id}")
        unread = reader.send("GET", "/v1/games").body["counts"].get("unread_club_messages")
        newest = reader.send("GET", f"{path}/messages?limit=1").body["items"]
        self.expect(
            (unread, newest) == (1, [said]), "a message is hidden from one who blocks the flood", unread, newest
        )
        for spoiler_id in sorted(self.world.spoiler_ids):
            reader.send("DELETE", f"/v1/me/blocks/{spoiler_id}")

    def check_results(self):
        games, earlier = sorted(self._games(), key=lambda game: game.created_at), set()
        for game in games:
            if game.id in self.quick_matches:
                # One who is alone again, since the stranger has left, may start with computer players.
                bots_forced = len(game.player_ids) > 1 and any(seat.bot and not seat.left for seat in game.seats)
                self.expect(not game.kicked and not bots_forced, "a stranger rules a quick match", game.id)
            if game.result and game.settings.rated:
                self._check_rated_game(game, earlier)
                earlier.update(game.player_ids)
        for player in self.world.regulars:
            self._check_rating(player, [game for game in games if game.result and game.settings.rated])

    def _games(self):
        return [read_stored_game(item).game for item in self.world.store.table.items() if keys.is_game(item.key)]

    def _history(self, game):
        table = self.world.store.table
        return events_after(table, load_game(table, game.id), 0, game.event_seq)

    def _check_deadline(self, game, returns):
        """The least time counts only holidays. The most counts outages too, and the minutes between the lulls."""
        now = self.world.api.clock()
        turn = game.settings.turn_seconds * 1000
        allowed = turn if game.round else max(turn, 5 * MINUTE)
        awaited = [game.seats[game.round.turn].player_id] if game.round else game.player_ids
        began = max(
            logged.at
            for logged in self._history(game)
            if ends_turn(logged.event)
            or isinstance(logged.event, RoundStarted | RoundEnded)
            or (isinstance(logged.event, PlayerLeft) and not game.round)
        )

        def time_away(since, until, returns):
            back = max(returns.get(player_id, 0) for player_id in awaited) if turn >= DAY else 0
            return max(0, min(back, until) - since)

        lulls = [lull for lull in self.lulls if began <= lull.start]
        away = [time_away(lull.start, lull.end, lull.returns) for lull in lulls]
        booked = time_away(now, float("inf"), returns)
        ran = sum(lull.end - lull.start - each for lull, each in zip(lulls, away, strict=True) if not lull.is_outage)
        # Times on the wire are whole seconds.
        slack = 1000 * (len(lulls) + 1)
        left = game.deadline - now - booked
        self.expect(now < game.deadline + MINUTE and left <= allowed - ran + slack, "a turn outlasts its time", game.id)
        if game.round and sum(away) + booked:
            least = began + allowed + sum(away) + booked - slack
            self.expect(game.deadline >= least, "a holiday is not given", game.id)

    def _check_rated_game(self, game, players_of_earlier_games):
        changes, movers = game.result.rating_changes, self.movers[game.id]
        ranks = {seat: rank for seat, rank, _ in game.result.standings}
        history = [logged.event for logged in self._history(game)]
        absent = {event.seat for event in history if isinstance(event, PlayerLeft | TurnTimedOut)} - movers - {None}
        present = set(ranks) - absent
        unmoved = absent if movers and len(present) > 1 else set(ranks)
        self.expect(not any(changes[seat] for seat in unmoved), "a rating moves without play", game.id, changes)
        regulars = {player.id for player in self.world.regulars}
        equals = [seat for seat in present if game.seats[seat].player_id not in regulars | players_of_earlier_games]
        for one, other in permutations(equals, 2):
            if ranks[one] <= ranks[other]:
                self.expect(changes[one] >= changes[other], "ranks and gains disagree", game.id, ranks, changes)

    def _check_rating(self, player, rated_games):
        """Only regulars play five games, so any other opponent is a newcomer."""
        regulars = {each.id for each in self.world.regulars}
        own = [game for game in rated_games if player.id in game.player_ids and game.rules.variant == "basic"]
        changes = [game.result.rating_changes[game.seat_of(player.id)] for game in own]
        stats = player.send("GET", f"/v1/players/{player.id}").body["stats"]
        rating = next((each.get("rating", 1500) for each in stats if each["variant"] == "basic"), 1500)
        self.expect(rating == 1500 + sum(changes), "a rating moves without play", player.id, rating)
        earned = sum(
            max(change, 0)
            for game, change in zip(own, changes, strict=True)
            if len(regulars.intersection(game.player_ids)) > 1
        )
        self.expect(rating <= 1700 + earned, "newcomers lift a rating above 1,700", player.id, rating)
