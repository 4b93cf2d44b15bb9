"""A scan is no snapshot. Here people play between any two items of it, and the backup must still be whole."""

from collections import Counter
from contextlib import suppress
from random import Random
from zlib import crc32

import pytest

from chalicelib.local import CannotRun
from chalicelib.local.backups import taking
from chalicelib.local.backups.archive import opened_archive
from chalicelib.storage import keys
from chalicelib.storage.games import read_stored_game
from chalicelib.storage.messages import pointer_to
from chalicelib.storage.players import read_stored_player
from chalicelib.storage.reports import each_report
from chalicelib.storage.store import Put
from tests.support.api import Client
from tests.support.backups import VARIANTS
from tests.support.clubs import club_of, do, game_of, heard, read, say, seated_at, standing, started, tables
from tests.support.memory_store import MemoryStore
from tests.support.moves import ABOUT_TO_END, pass_turn, play_hint
from tests.support.people import block, pages, report, unblock, win
from tests.support.stacks import Integrator, WithPhones, register_push


class Crowd:
    def __init__(self, seed):
        self.rng, self.stack = Random(seed), WithPhones(seed=seed)
        self.app = Integrator(self.stack)
        self.players = [self.stack.guest(), self.stack.guest(), self.app.player("0"), self.app.player("1")]
        self.everyone, self.games, self.clubs = list(self.players), [], []

    def act(self):
        self.stack.clock.advance(0.01)
        deeds = {self.open: 4, self.play: 6, self.end: 4, self.win: 3, self.sign_up: 1, self.quit: 0.3, self.quarrel: 2}
        deeds |= {self.swap_phones: 1, self.stack.follow: 3, self.stack.sweep: 0.5, self.compete: 2, self.talk: 2}
        with suppress(AssertionError):  # Refused, as after a block. The others go on.
            self.rng.choices(list(deeds), deeds.values())[0]()

    def pair(self):
        return self.rng.sample(self.players, 2)

    def open(self):
        host, guest = self.pair()
        game = host.create(self.rng.choice(VARIANTS), seat_count=2, invite=[guest.id])
        self.games.append((game, host, guest))
        if self.rng.random() < 0.7:
            guest.act(game, "accept").ok

    def play(self):
        for game, *players in self.games[-2:]:
            for _ in range(4):
                if (game := players[0].view(game))["status"] == "playing":
                    play_hint(game, players)

    def end(self):
        if self.games:
            game, host, guest = self.games.pop(0)
            host.act(game, "leave").ok
            guest.act(game, "rematch").ok

    def win(self):
        win(*self.pair())

    def sign_up(self):
        number = len(self.everyone)
        self.players.append(self.app.player(str(number)) if number % 2 else self.stack.guest())
        self.everyone.append(self.players[-1])

    def quit(self):
        if len(self.players) > 4:
            self.players.pop().call("DELETE", "/v1/me").ok

    def quarrel(self):
        one, other = self.pair()
        report(one, other, win(one, other, rated=False)).ok
        block(one, other).ok
        if self.rng.random() < 0.9:
            unblock(one, other).ok

    def compete(self):
        players = self.rng.sample(self.players, 3)
        self.clubs.append((club := club_of(*players), players))
        tournament = started(club, players, "round_robin")
        seated_at(table := tables(tournament)[0], players)[0].act(game_of(table), "leave").ok

    def talk(self):
        if self.clubs:
            club, players = self.rng.choice(self.clubs)
            say(players[0], club, "Hello").ok
            do(self.rng.choice(players), club, "leave").ok

    def swap_phones(self):
        register_push(
            self.rng.choice([each for each in self.players if each.token != self.app.token]),
            f"phone-{self.rng.randrange(3)}",
        ).ok


class TableInPlay:
    """As DynamoDB, it scans in the order of the partitions' hashes."""

    def __init__(self, crowd, deeds):
        self._crowd, self._store, self._deeds = crowd, crowd.stack.store, deeds

    def scan(self, limit, after=None):
        def place(key):
            return crc32(key.partition.encode()), key

        page = []
        while len(page) < limit:
            self._maybe_act()
            later = [item for item in self._store.items() if after is None or place(item.key) > place(after)]
            if not later:
                break
            page.append(min(later, key=lambda item: place(item.key)))
            after = page[-1].key
        return page

    def query(self, *arguments):
        self._maybe_act()
        return self._store.query(*arguments)

    def get_many(self, wanted):
        self._maybe_act()
        return self._store.get_many(wanted)

    def _maybe_act(self):
        if self._deeds and self._crowd.rng.random() < 0.3:
            self._deeds -= 1
            self._crowd.act()


def restored_from_play(seed, file):
    crowd, restored = Crowd(seed), WithPhones(seed=-seed - 1000)
    for _ in range(25):
        crowd.act()
    taking.take_backup(TableInPlay(crowd, deeds=80), file, 0, lambda things, _: things)
    with opened_archive(file) as archive:
        for item in archive.items():
            restored.store.write(Put(item))
    restored.store.changes.clear()
    restored.clock.now = crowd.stack.clock.now
    everyone = [Client(restored, None, each.id, each.headers) for each in crowd.everyone]
    return restored, everyone, Client(restored, crowd.app.token)


def require_whole(stack, everyone, app):
    # Finishes the erasures, and counts the games that were not counted yet.
    for _ in range(2):
        stack.clock.advance(600)
        stack.sweep()
        stack.follow()
    items = {item.key: item for item in stack.items()}
    games = [read_stored_game(item).game for key, item in items.items() if keys.is_game(key)]
    # An app's erased player keeps a record while a report about them is open.
    kept = [each for each in everyone if keys.player(each.id) in items]
    players = {each.id: each for each in kept if keys.erased(each.id) not in items}
    assert {key.partition for key in items if key.partition.startswith(("game#", "player#"))} == {
        *(keys.game(game.id).partition for game in games),
        *(keys.player(each.id).partition for each in kept),
    }
    for player in players.values():
        require_own_lists_to_be_right(player, games)
        require_clubs_to_be_whole(player, everyone, games)
    require_apps_lists_to_be_right(app, players, games)
    for game in games:
        assert keys.join_code(game.join_code) in items
        assert set(game.player_ids) <= players.keys()
        require_playable(game, [players[each] for each in game.player_ids])
    phones = [read_stored_player(items[keys.player(each)]).player.push_addresses for each in players]
    claims = sorted(key for key in items if key.sort == "holder" and key.partition.startswith("push#"))
    assert sorted(keys.push_token(address.digest) for addresses in phones for address in addresses) == claims
    kinds = Counter("#".join(key.sort.split("#")[:2]) for key in items)
    assert kinds["block#mine"] == kinds["block#theirs"]
    messages = {pointer_to(key) for key in items if keys.is_message(key)}
    assert messages == {key for key in items if key.sort.startswith(keys.own_message.prefix)}
    # An open report outlives an erased player, but their pointer to it does not.
    pointers = [key for each in each_report(stack.store) for key in each.report.pointers]
    assert {key for key in items if key.sort.startswith(keys.REPORT)} == {
        key for key in pointers if keys.last_part(key.partition) in players
    }


def require_own_lists_to_be_right(player, games):
    own = [game for game in games if player.id in game.player_ids]
    paths = [f"/v1/games?filter={which}" for which in ("active", "finished")]
    listed = [entry["id"] for path in paths for page in pages(player, path) for entry in page["items"]]
    assert sorted(listed) == sorted(game.id for game in own)
    played = sum(each["played"] for each in player.get(f"/v1/players/{player.id}").ok["stats"])
    assert played == sum(game.status == "finished" for game in own)


def require_clubs_to_be_whole(player, everyone, games):
    for club in player.get("/v1/clubs").ok["items"]:
        assert player.id in [member["player_id"] for member in read(player, club)["members"]]
        assert set(heard(player, club)) <= {"Hello"}
        for outline in player.get(f"/v1/clubs/{club['id']}/tournaments").ok["items"]:
            tournament = read(player, outline)
            dealt = {game.id: game.status for game in games if game.tournament_id == outline["id"]}
            for table in (table for each in tournament["rounds"] for table in each["tables"]):
                gone = sum(standing(each, tournament)["withdrawn"] for each in seated_at(table, everyone))
                assert table["status"] == dealt.pop(table["game_id"], {1: "walkover", 2: "void"}.get(gone))
            assert not dealt


def require_apps_lists_to_be_right(app, players, games):
    members = {each.id for each in players.values() if "Acting-Player" in each.headers}
    own = [game.id for game in games if members.intersection(game.player_ids)]
    for path, wanted in (("/v1/app/players", members), ("/v1/app/games", own)):
        assert sorted(entry["id"] for page in pages(app, path) for entry in page["items"]) == sorted(wanted)


def require_playable(game, players):
    if not players:
        return
    view = players[0].view({"id": game.id})
    for _ in range(3):
        view = play_hint(view, players) if view["status"] == "playing" else view
    assert [event["seq"] for event in players[0].events(view)] == list(range(1, view["event_seq"] + 1))
    assert len(players[0].get(f"/v1/games/{game.id}/rounds").ok["items"]) == view.get("last_round", {}).get("number", 0)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 21))])
def test_every_game_plays_on_is_listed_and_is_counted_once(seed, file):
    require_whole(*restored_from_play(seed, file))


def test_the_scan_alone_would_not_do(file, monkeypatch):
    monkeypatch.setattr(taking, "settle", lambda *_: None)
    restored = restored_from_play(1, file)
    with pytest.raises(AssertionError):
        require_whole(*restored)


def test_a_backup_that_cannot_catch_up_fails_and_leaves_no_file(file, monkeypatch):
    monkeypatch.setattr(taking, "SPARE_CHANGES", -1000)
    with pytest.raises(CannotRun, match="changes faster than it can be read"):
        restored_from_play(1, file)
    assert list(file.parent.iterdir()) == []


@pytest.mark.parametrize(("kind", "is_ahead"), [("log#", True), ("log#", False), ("round#", True)])
def test_a_game_whose_own_records_are_of_different_moments_is_read_again(stack, kind, is_ahead):
    game, players = stack.table(scenario=ABOUT_TO_END, next_round="auto", rules={"max_rounds": 2})
    early = stack.items()
    game = play_hint(game, players)
    for _ in range(6):
        game = pass_turn(game, players)
    stack.follow()
    late = stack.items()
    others, chosen = (early, late) if is_ahead else (late, early)
    copy = MemoryStore()
    copy.write(
        *(Put(item) for item in others if not item.key.sort.startswith(kind)),
        *(Put(item) for item in chosen if item.key.sort.startswith(kind)),
    )
    assert sorted(copy.items()) != sorted(late)

    taking.settle(stack.store, copy, lambda things, _: things)

    assert sorted(copy.items()) == sorted(late)


def missed_by_the_scan(stack, template):
    """Returns what a backup holds if its scan passed the place of that record just before it was written."""
    copy = MemoryStore()
    copy.write(*(Put(item) for item in stack.items() if not item.key.sort.startswith(template.prefix)))
    assert len(copy.items()) < len(stack.items())
    taking.settle(stack.store, copy, lambda things, _: things)
    return sorted(copy.items())


def test_a_transfer_code_comes_with_the_note_that_ends_it_with_its_app(stack):
    Integrator(stack).player("member").post("/v1/me/transfer-codes").ok
    assert missed_by_the_scan(stack, keys.transfer_code_issuer) == sorted(stack.items())


def test_a_tv_comes_with_the_unpairings_before_it_or_it_would_escape_the_next(stack):
    game, (ada, _) = stack.table()
    ada.call("DELETE", f"/v1/games/{game['id']}/screens").ok
    stack.paired_tv(ada, game)
    assert missed_by_the_scan(stack, keys.unpairings) == sorted(stack.items())
