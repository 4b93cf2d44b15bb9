"""What a soak's devices do in clubs, tournaments and chats, and the checks of what came of it."""

from collections import Counter
from itertools import count

from chalicelib.games.watching import belongs
from chalicelib.storage import keys
from chalicelib.storage.clubs import CLUB, load_memberships, members_of
from chalicelib.storage.messages import read_message
from chalicelib.storage.tournaments import read_stored_tournament
from tests.soak.choices import any_table
from tests.soak.ledger import require

CLUBS_WANTED = 2


class Clubs:
    def __init__(self, world):
        self.world, self.rng = world, world.rng
        self.codes, self.tournaments, self._numbers = {}, {}, count()
        self.acknowledged, self.refused = {}, set()
        """Each message's text, which no other has. One that was acknowledged has its sender and its room."""

    def visit(self, device, home):
        rng, roll = self.rng, self.rng.random()
        if roll < 0.1 and home["items"]:
            self._talk(device, "game", rng.choice(home["items"])["id"])
        if roll < 0.6:
            return
        clubs = device.send("GET", "/v1/clubs").body["items"]
        if not clubs and len(self.codes) < CLUBS_WANTED:
            self._note_code(device.send("POST", "/v1/clubs", {"name": "Club"}, keyed=True))
        elif not clubs or (len(clubs) < CLUBS_WANTED and roll > 0.95):
            club_id, code = rng.choice(list(self.codes.items()) or [(None, "AAAAAAAA")])
            if device.send("POST", "/v1/clubs/join", {"code": code}).status == 404 and rng.random() < 0.1:
                self.codes.pop(club_id, None)
        else:
            club = rng.choice(clubs)
            self._attend(device, club)
            self._compete(device, club)

    def _note_code(self, reply):
        if "join_code" in reply.body:
            self.codes[reply.body["id"]] = reply.body["join_code"]

    def _attend(self, device, club):
        path, roll, other = f"/v1/clubs/{club['id']}", self.rng.random(), self.world.members.any_id()
        if roll < 0.2:
            self._talk(device, "club", club["id"])
        elif roll < 0.3 and (lobbies := device.send("GET", f"{path}/tables").body.get("items")):
            device.send("POST", "/v1/join", {"code": self.rng.choice(lobbies)["join_code"]})
        elif roll < 0.3:
            table = any_table(self.world) | {"visibility": "private", "club_id": club["id"]}
            device.send("POST", "/v1/games", table, keyed=True)
        elif roll < 0.31:
            device.send("POST", f"{path}/leave")
        elif club["is_organiser"] and roll < 0.45:
            device.send(self.rng.choice(["PUT", "PUT", "DELETE"]), f"{path}/organisers/{other}")
        elif club["is_organiser"] and roll < 0.48:
            device.send("DELETE", f"{path}/members/{other}")
        elif club["is_organiser"] and roll < 0.52:
            self._note_code(device.send("POST", f"{path}/join-code"))

    def _compete(self, device, club):
        rng, roll = self.rng, self.rng.random()
        path = f"/v1/tournaments/{self.tournaments.get(club['id'])}"
        tournament = device.send("GET", path).body
        if tournament["status"] == "open" and not tournament["has_entered"]:
            device.send("POST", f"{path}/enter", self._partner(device, tournament))
        elif tournament["status"] == "open" and club["is_organiser"] and roll < 0.15 * tournament["player_count"] - 0.3:
            device.send("POST", f"{path}/start")
        elif tournament["status"] in ("open", "playing") and roll > 0.97:
            device.send("POST", f"{path}/{'cancel' if roll > 0.997 else 'withdraw'}")
        elif tournament["status"] == "playing" and tournament["rounds"] and roll < 0.1:
            table = rng.choice(tournament["rounds"][-1]["tables"])
            winner = {"player_id": table["seats"][0]["player_id"]} if roll < 0.06 else {}
            device.send("POST", f"{path}/{'award' if winner else 'void'}", {"game_id": table["game_id"], **winner})
        elif tournament["status"] not in ("open", "playing") and club["is_organiser"]:
            self._announce(device, club)

    def _partner(self, device, tournament):
        askers = [
            each["player_id"] for each in tournament["partner_requests"] if each["partner_id"] == device.account.id
        ]
        members = members_of(self.world.store.table, tournament["club_id"]) or [device.account.id]
        return {"partner_id": self.rng.choice(askers or members)} if tournament["has_pairs"] else {}

    def _announce(self, device, club):
        rng, chosen = self.rng, any_table(self.world)
        table = {name: chosen[name] for name in ("variant", "rules", "seat_count")} | {
            "turn_seconds": rng.choice([5, 20])
        }
        if rng.random() < 0.15:
            table |= {"variant": "canasta", "rules": {"max_rounds": 1}, "seat_count": 4}
        is_round_robin = table["seat_count"] == 2 and rng.random() < 0.5
        format = {"format": "round_robin"} if is_round_robin else {"format": "swiss", "rounds": rng.randint(1, 3)}
        choices = {"name": "Cup", "table": table, "round_seconds": 600, **format}
        if made := device.send("POST", f"/v1/clubs/{club['id']}/tournaments", choices, keyed=True).body.get("id"):
            self.tournaments[club["id"]] = made

    def _talk(self, device, kind, room_id):
        """A message holds its sender's name, so that the check of erasures finds one that is left behind."""
        path, account = f"/v1/{kind}s/{room_id}/messages", device.account
        text = f"{account.name} says {next(self._numbers)}"
        reply = device.send("POST", path, {"text": text}, keyed=True)
        if reply.status == 201:
            require(reply.body["text"] == text, path, "a message was answered with another")
            self.acknowledged[text] = account, room_id
        elif reply.attempts == 1:
            self.refused.add(text)
        latest = device.send("GET", f"{path}?limit=3").body.get("items")
        if latest and self.rng.random() < 0.1:
            about = {"player_id": latest[-1]["player_id"], "message_id": latest[-1]["id"], f"{kind}_id": room_id}
            self.world.counts["messages reported"] += (
                device.send("POST", "/v1/reports", about | {"reason": "abuse"}).status == 204
            )

    def check(self, games):
        items = self.world.store.table.items()
        clubs = [CLUB.unpack(item.data) for item in items if item.key.sort == keys.club.sort]
        tournaments = [
            read_stored_tournament(item).tournament for item in items if item.key.sort == keys.tournament.sort
        ]
        self._check_clubs(items, clubs, games)
        check_tournaments(tournaments, [*games, *self.world.ledger.removed.values()], self.world.counts)
        messages = [read_message(item) for item in items if keys.is_message(item.key)]
        self._check_messages(messages, {each.id for each in (*games, *clubs)})

    def _check_clubs(self, items, clubs, games):
        table, present = self.world.store.table, {account.id for account in self.world.members.present}
        records = {item.key for item in items if item.key.sort.startswith(keys.membership.prefix)}
        require(
            records == {keys.membership(each, club.id) for club in clubs for each in club.members},
            "clubs",
            "the members and their records differ",
        )
        for club in clubs:
            require(
                set() < set(club.organisers) <= set(club.members) <= present,
                club.id,
                "lacks an organiser, or keeps somebody",
            )
            own = [game for game in games if game.club_id == club.id and game.result and _sides_with_people(game) > 1]
            self.world.counts.update({"clubs": 1, "club games": len(own)})
            for player_id, (_, record, _) in load_memberships(table, club.id, club.members).items():
                # A game from before the member last joined counts only if it ended afterwards.
                ever = [game for game in own if player_id in game.player_ids]
                since = [game for game in ever if record.joined_at <= game.created_at]
                wins = [sum(game.has_won(game.seat_of(player_id)) for game in each) for each in (since, ever)]
                require(
                    len(since) <= record.played <= len(ever) and wins[0] <= record.won <= wins[1],
                    club.id,
                    "the leaderboard differs from a recount",
                )

    def _check_messages(self, messages, room_ids):
        stored = Counter(message.text for message in messages)
        kept = [
            text
            for text, (sender, room_id) in self.acknowledged.items()
            if not sender.is_deleted and room_id in room_ids
        ]
        require(
            max(stored.values(), default=1) == 1 and all(stored[text] for text in kept),
            "messages",
            "one was lost or doubled",
        )
        require(self.refused.isdisjoint(stored), "messages", "one was refused and kept")
        require({message.room.id for message in messages} <= room_ids, "messages", "one outlasted its game or club")
        announced = self.world.ledger.announced_messages
        unheard = [each for each in messages if (each.room.id, each.at) not in announced and self._is_still_there(each)]
        require(not unheard, "messages", "one was never announced")
        self.world.counts["messages"] = len(self.acknowledged)

    def _is_still_there(self, message):
        """A message whose sender had gone by the time that the stream came to it may have had nobody to hear it."""
        table, room = self.world.store.table, message.room
        if room.kind == "game":
            return belongs(self.world.ledger.games[room.id], message.sender_id)
        record = load_memberships(table, room.id, [message.sender_id]).get(message.sender_id)
        return record is not None and record.membership.joined_at <= message.at


def check_tournaments(tournaments, games, counts):
    """A tournament that went with its club is not there to be checked."""
    for tournament in tournaments:
        require(tournament.status != "playing", tournament.id, "never ended")
        dealt = {game.id: game for game in games if game.tournament_id == tournament.id}
        for number, each in enumerate(tournament.rounds, 1):
            places = [*each.byes, *(place for table in each.tables for place in table.entrants)]
            require(len(places) == len(set(places)), tournament.id, "somebody is in a round twice")
            for game_id, table in tournament.tables_of(number).items():
                _check_table(tournament, table, dealt.pop(game_id, None))
                counts[f"tables {table.status}"] += 1
                counts["tables of pairs"] += tournament.has_pairs
                counts["tables of three or more"] += len(table.entrants) > 2
        require(not dealt, tournament.id, "a game was dealt for no table")
        counts["tournaments finished"] += tournament.status == "finished"
        counts["withdrawals"] += len(tournament.entrants) - len(tournament.active)


def _check_table(tournament, table, game):
    require(table.is_decided or tournament.status == "cancelled", tournament.id, "a table has no result")
    if game is None:
        require(table.status in ("waiting", "walkover", "awarded", "void"), tournament.id, "a result has no game")
        return
    require(table.status != "walkover", game.id, "was dealt, and is a walkover")
    seats = zip(game.seats, tournament.seated_at(table), strict=True)
    require(all(seat.player_id in (None, player_id) for seat, player_id in seats), game.id, "seats other players")
    if table.status == "finished":
        sides = len(table.entrants)
        best = [min(rank for seat, rank, _ in game.result.standings if seat % sides == side) for side in range(sides)]
        require(
            [sorted(best).index(rank) + 1 for rank in best] == list(table.ranks), game.id, "counts with other ranks"
        )
    elif table.status == "void" and table.ruled_by is None:
        require(game.status == "cancelled", game.id, "was finished, and counts for nothing")


def _sides_with_people(game):
    return game.count_sides(number for number, seat in enumerate(game.seats) if seat.bot is None or seat.left)
