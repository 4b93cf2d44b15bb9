"""What clients were told during a soak, and the checks that hold the store to it."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict

from pydantic_core import from_json, to_json

from chalicelib.api.games.event_views import event_views
from chalicelib.api.games.rule_options import rules_view
from chalicelib.api.games.views import round_result_view
from chalicelib.api.play.actions import MoveAction, to_actions
from chalicelib.common.ids import ID_PATTERN
from chalicelib.games.events import PlayerLeft, RoundEnded, TurnTimedOut
from chalicelib.games.verifying import verify
from chalicelib.notify.notices import MESSAGE_TYPES
from chalicelib.rummy.events import Bought
from chalicelib.rummy.rules import HOUSE_RULES
from chalicelib.rummy.variants.registry import choose_rules
from chalicelib.storage import history, keys
from chalicelib.storage.codec.fingerprints import move_fingerprint
from chalicelib.storage.codec.history import COMMITS
from chalicelib.storage.codec.packing import unpack
from chalicelib.storage.games import load_game, read_stored_game
from chalicelib.storage.score_sheet import read_score_sheet
from tests.support.follower import Follower
from tests.support.players import all_cards

EVERYTHING = 10**9
LENGTH_OF_PLAY = ("stalemate_turns", "target_score", "max_rounds", "pool", "last_contract")
PRIVATE = {
    "drew_stock": ("card", "cards"),
    "knocked": ("card",),
    "round_started": ("cards",),
    "red_three": ("replacement",),
    "bought": ("penalty_card",),
}


class Violation(AssertionError):
    pass


def require(holds, game_id, what):
    if not holds:
        raise Violation(f"{game_id}: {what}")


class Ledger:
    def __init__(self, counts):
        self.acknowledged, self.refused, self.in_doubt = defaultdict(dict), defaultdict(set), defaultdict(set)
        self.counts = counts
        self.accounts = {}
        """By name, deleted ones too."""
        self.games, self.removed = {}, {}
        """Each game as it was last written."""
        self.dealt_to = {}
        """By game and player id: the seat at the deal."""
        self.committed, self.to_announce, self.announced = set(), set(), set()
        self.announced_messages = set()

    def record(self, game_id, account, move, reply):
        sent = (move["expected_version"], account.id, to_json(move["actions"]))
        if reply.status in (401, 404):
            require(account.is_deleted, game_id, f"{account.name} was shut out")
            # The last answer says nothing of an earlier attempt, which the player made while they still could.
            if reply.attempts > 1:
                self.in_doubt[game_id].add(sent)
        elif reply.status != 200:
            self.refused[game_id].add(sent)
            self.counts["refused"] += 1
        else:
            self.counts["moves"] += sent not in self.acknowledged[game_id]
            self.counts["replayed"] += reply.body["replayed"]
            told = public(reply.body["events"])
            require(self.acknowledged[game_id].setdefault(sent, told) == told, game_id, "a retry was told other events")

    def see_write(self, change):
        """Returns the game if this is a new version of it."""
        if change.new is None:
            game = read_stored_game(change.old).game
            require(game.status == "cancelled", game.id, "was removed")
            self.removed[game.id] = self.games.pop(game.id)
            self.counts["games called off" if game.round_number else "lobbies removed"] += 1
            return None
        game = read_stored_game(change.new).game
        before, self.games[game.id] = self.games.get(game.id), game
        self.committed.add((game.id, game.version))
        if state := game.round:
            require(all_cards(state) == Counter(game.rules.deck()), game.id, "a card was made or lost")
        if before is None or before.status == "lobby":
            self._see_lobby(before.open_invitations if before else [], game)
        else:
            self._see_seats(before, game)
        return None if before and before.version == game.version else game

    def _see_lobby(self, were_open, game):
        require(game.free_seats >= 0, game.id, "more seats are taken and held than there are")
        declined = [each.player_id for each in game.invitations if each.state == "declined"]
        self.counts["invitations"] += len(set(game.open_invitations) - set(were_open))
        self.counts["invitations accepted"] += sum(each.player_id in game.player_ids for each in were_open)
        self.counts["invitations declined"] += sum(each.player_id in declined for each in were_open)
        if game.round_number:
            self.dealt_to[game.id] = {player_id: game.seat_of(player_id) for player_id in game.player_ids}

    def _see_seats(self, before, game):
        if game.status == "cancelled" != before.status and not game.tournament_id:
            undecided = {n for n, seat in enumerate(before.seats) if seat.is_person} - dict(before.call_offs).keys()
            require(len(undecided) <= 1, game.id, "was called off before all had agreed")
        for old, new in zip(before.seats, game.seats, strict=False):
            if old.player_id and self.accounts[old.name].is_deleted:
                self.counts["seats left in mid-game"] += old.left != new.left == "left"
                require(new.player_id or game.is_over or not new.is_person, game.id, "waits for an erased player")
            else:
                require((old.player_id, old.name) == (new.player_id, new.name), game.id, "a seat changed hands")

    def expect_notice(self, game):
        """For a version that the stream worker is done with. Those who have been deleted by then are told nothing."""
        if any(seat.is_person and seat.player_id and not self.accounts[seat.name].is_deleted for seat in game.seats):
            self.to_announce.add((game.id, game.version))

    def see_delivery(self, delivery):
        notice = delivery.notice
        if notice.type in MESSAGE_TYPES:
            self.announced_messages.add((notice.club_id or notice.game_id, notice.at))
        else:
            self.announced.add((notice.game_id, notice.version))

    def check_notices(self):
        require(self.announced <= self.committed, "notices", "one was queued for a write that did not commit")
        require(self.to_announce <= self.announced, "notices", "a commit was never announced")

    def check_removals(self, table):
        for item in table.items():
            named = set(re.findall(ID_PATTERN, " ".join(item.key)))
            if item.key.sort == "code" or item.key.sort.startswith(keys.receipt.prefix):
                named.add(unpack(item.data)[0])
            # A decline's note expires by itself, and a report outlasts its game.
            is_report = item.key.partition == keys.REPORTS or item.key.sort.startswith(keys.REPORT)
            require(item.expires_at or is_report or named.isdisjoint(self.removed), item.key, "outlasted its game")

    def check_game(self, table, game_id):
        stored = load_game(table, game_id)
        game = stored.game
        require(game.is_over, game_id, "never ended")
        logged = history.events_after(table, stored, 0, EVERYTHING)
        require([each.seq for each in logged] == list(range(1, game.event_seq + 1)), game_id, "event numbers have gaps")
        verify(game, [each.event for each in logged])
        watched = event_views(game, None, logged)
        self._check_moves(table, stored, watched)
        self._check_scores(table, stored, logged, watched)
        if game.round_number:
            self._count(game, Counter(type(each.event) for each in logged))

    def _count(self, game, events):
        rules, usual = game.rules, choose_rules(game.rules.variant, {}, len(game.seats))
        changed = {name for name in game.variant.options if rules.options()[name] != usual.options()[name]}
        self.counts[rules.variant] += 1
        self.counts["with house rules"] += not changed.isdisjoint(HOUSE_RULES)
        self.counts["with other options"] += bool(changed.difference(HOUSE_RULES, LENGTH_OF_PLAY))
        self.counts["with computer players"] += len(self.dealt_to[game.id]) < len(game.seats)
        self.counts["with partners"] += rules.has_partners(len(game.seats))
        self.counts["purchases"] += events[Bought]
        self.counts.update(
            {"rounds": events[RoundEnded], "time-outs": events[TurnTimedOut], "leavers": events[PlayerLeft]}
        )

    def _check_moves(self, table, stored, watched):
        game = stored.game
        first, last = keys.log(game.id, 1), keys.log(game.id, stored.tail[0].first_seq - 1)
        log = table.query(first.partition, first.sort, last.sort, EVERYTHING)
        commits = [*(commit for item in log for commit in COMMITS.read(unpack(item.data))), *stored.tail]
        moves = Counter((commit.version, commit.mover, commit.fingerprint) for commit in commits if commit.fingerprint)

        versions = [commit.version for commit in commits]

        def commit_after(expected_version):
            """A version without events has no commit in the history."""
            return next(iter(versions[bisect_right(versions, expected_version) :]), None)

        def as_stored(expected_version, player_id, actions):
            parsed = to_actions([MoveAction.model_validate(action) for action in from_json(actions)])
            seat = self.dealt_to[game.id][player_id]
            return commit_after(expected_version), seat, move_fingerprint(parsed)

        acknowledged = {as_stored(*sent) for sent in self.acknowledged[game.id]}
        landed = acknowledged | ({as_stored(*sent) for sent in self.in_doubt[game.id]} & moves.keys())
        require(moves == Counter(landed), game.id, "the history is not the acknowledged moves, once each")
        require(not any(as_stored(*sent) in moves for sent in self.refused[game.id]), game.id, "a refused move applied")
        by_version = defaultdict(list)
        for event in watched:
            by_version[event["version"]].append(event)
        for (expected_version, *_), told in self.acknowledged[game.id].items():
            version = commit_after(expected_version)
            require(public(by_version[version]) == told, game.id, f"version {version} is not what its mover was told")

    def _check_scores(self, table, stored, logged, watched):
        game = stored.game
        # The replay needs every hand, those of leavers too.
        open_game = game._replace(seats=tuple(seat._replace(left=None) for seat in game.seats))
        views = [event_views(open_game, seat, logged) for seat in range(len(game.seats))]
        follower = Follower(game.rules.variant, rules_view(game.rules))
        for forms in zip(*views, strict=True):
            follower.follow(dict(enumerate(forms)))
        replayed = [follower.scores[seat] for seat in range(len(game.seats))]
        require(replayed == [seat.score for seat in game.seats], game.id, "the scores differ from a replay")
        results = [event["round_result"] for event in watched if "round_result" in event]
        sheet = [round_result_view(game.rules, result) for result in read_score_sheet(table, stored)]
        require(sheet == results, game.id, "the score sheet differs from the events")


def public(events):
    """As text, to keep thousands of them small."""
    return to_json(
        [{name: event[name] for name in event if name not in PRIVATE.get(event["type"], ())} for event in events]
    )
