"""What an earlier release stored must open whole, and play on."""

import fnmatch
from typing import get_args

import pytest

from chalicelib.accounts.tokens import owner_of
from chalicelib.games.game import Status
from chalicelib.service.accounts.apps import revoke_app
from chalicelib.storage import keys
from chalicelib.storage.codec.history import EVENT
from chalicelib.storage.codec.packing import FORMAT, format_of, unpack
from chalicelib.storage.games import load_game
from chalicelib.storage.history import each_event_after
from chalicelib.storage.players import find_player
from chalicelib.storage.reports import each_report
from chalicelib.storage.store import Put
from chalicelib.storage.web_push import find_signing_key
from tests.storage.format_2 import HOUSE_RULES
from tests.storage.templates import TEMPLATES, glob_of
from tests.support.api import Client
from tests.support.clubs import heard, read
from tests.support.moves import lay_off, meld, pass_turn, play_hint, play_round, swap
from tests.support.people import DAY, in_days, pages
from tests.support.provider import identity_provider
from tests.support.restored import Restored
from tests.support.stacks import InMemory, Socket
from tests.support.web_push import encoded


@pytest.fixture(params=range(1, FORMAT + 1))
def old(request, tmp_path):
    with identity_provider() as provider:
        # Another seed than the fixture was made with, or new ids would repeat the old ones.
        restored = Restored(request.param, tmp_path, seed=2, identity_providers=provider.settings)
        restored.provider, restored.format = provider, request.param
        yield restored


def trimmed_to(old, new):
    """`new` without the fields that `old` lacks, since a later release may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: trimmed_to(old[name], value) for name, value in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(trimmed_to, old, new))
    return new


def events_in(old):
    stored_games = [load_game(old.store, game["id"]) for game in old.games.values()]
    return {type(logged.event) for each in stored_games for logged in each_event_after(old.store, each, 0, 100)}


@pytest.mark.parametrize("old", [FORMAT], indirect=True)
def test_the_newest_fixture_has_each_kind_of_record_status_and_event_that_the_code_can_store(old):
    stored = [f"{item.key.partition}\n{item.key.sort}" for item in old.items()]
    # Only `rummy serve` keeps webhooks in the store.
    wanted = [name for name in TEMPLATES if not name.startswith("format_") and name != "waiting_webhook"]
    assert [name for name in wanted if not fnmatch.filter(stored, glob_of(TEMPLATES[name]))] == []
    assert {load_game(old.store, game["id"]).game.status for game in old.games.values()} == set(get_args(Status))
    assert events_in(old) == {layout.record for layout in EVENT.layouts.values()}


def test_a_fixture_is_of_the_format_that_it_is_named_for(old):
    assert max(format_of(item.data) for item in old.items()) == old.format


def test_every_answer_is_what_it_was(old):
    for path, answer in old.facts["answers"].items():
        now = old.ada.get(path).ok
        if path == "/v1/lobbies":  # It used to leave some tables out.
            now["items"] = [each for each in now["items"] if each["id"] in [was["id"] for was in answer["items"]]]
        assert trimmed_to(answer, now) == answer, path


def test_the_games_play_on(old):
    for player in old.players.values():
        player.act(old.games["between_rounds"], "decision", {"round_number": 1, "choice": "play_on"}).ok
    assert old.bob.act(old.games["finished"], "rematch").ok["id"] == old.games["rematch"]["id"]
    assert old.bob.keyed("/v1/quick-match", {"variant": "basic"}).ok["id"] == old.games["quick"]["id"]
    assert old.ada.keyed("/v1/quick-match", {"variant": "basic"}, "quick").ok["id"] == old.games["quick"]["id"]
    assert old.bob.join(old.ada.view(old.games["lobby"])).code == "not_found"

    for name in ("playing", "absent", "between_rounds", "rematch", "quick"):
        game = old.ada.view(old.games[name])
        seats = [old.players.get(seat.get("player_id")) for seat in game["seats"]]
        assert play_hint(game, seats)["version"] == game["version"] + 1


def test_every_round_that_has_ended_can_be_reviewed(old):
    verdicts = set()
    for game in old.games.values():
        path = f"/v1/games/{game['id']}/rounds"
        for player in old.players.values():
            for ended in player.get(path).json.get("items", []):
                verdicts |= {item["verdict"] for item in player.get(f"{path}/{ended['number']}/review").ok["items"]}
                old.clock.advance(2)
    assert "best" in verdicts


def test_the_timers_still_end_every_game_and_the_erasure(old):
    games = [load_game(old.store, game["id"]).game for game in old.games.values()]
    dealt = [game.id for game in games if game.round_number and game.status != "cancelled"]
    for _ in range(12):
        old.clock.advance(90 * 24 * 3600)
        old.sweep()
    assert all(load_game(old.store, game_id).game.is_over for game_id in dealt)
    assert not old.store.timers
    assert not any(b"Erased" in item.data for item in old.items())


def test_the_credentials_and_channels_still_work(old):
    facts = old.facts
    assert old.anyone.post("/v1/sign-in", old.provider.proof()).ok["player"]["id"] == old.ada.id
    assert old.anyone.post("/v1/sign-in", {"transfer_code": facts["transfer_code"]}).ok["player"]["id"] == old.bob.id
    assert Client(old, facts["screen_token"]).get("/v1/screen").ok["game"]["id"] == old.games["playing"]["id"]
    hook = Client(old, facts["app_token"]).call("PUT", "/v1/app/webhook", {"url": "https://receiver.example/hook"})
    assert hook.ok["secret"] == facts["webhook_secret"]
    (address,) = find_player(old.store, old.ada.id).player.push_addresses
    assert unpack(old.store.get(keys.push_token(address.digest)).data)[0] == old.ada.id

    listening = ["player-socket", "watcher-socket", "new-socket"]
    assert old.connect("new-socket", facts["ticket"]) == 200
    old.connections.open.update(listening)
    old.bob.act(old.games["playing"], "leave").ok
    assert all("game_changed" in Socket(old, connection_id).types() for connection_id in listening)


@pytest.mark.parametrize("old", range(2, FORMAT + 1), indirect=True)
class TestWhatFormat2Added:
    def test_a_game_keeps_its_house_rules_and_plays_on(self, old):
        game = old.ada.view(old.games["house_rules"])
        assert game["rules"].items() >= HOUSE_RULES.items()
        play_round(game, [old.ada, old.bob])
        assert old.bob.get(f"/v1/games/{game['id']}/rounds").ok["items"][0]["all_at_once"]

    @pytest.mark.parametrize("variant", ["gin", "rummy500", "indian"])
    def test_a_game_of_a_newer_variant_plays_on(self, old, variant):
        game = play_round(old.ada.view(old.games[variant]), [old.ada, old.bob])
        assert (game["variant"], game["last_round"]["number"] > 1) == (variant, True)

    def test_invitations_blocks_reports_holidays_and_ratings_are_kept(self, old):
        exported = list(pages(old.ada, "/v1/me/export"))
        assert [each["name"] for page in exported for each in page["blocks"]] == ["Blocked"]
        assert [each["note"] for page in exported for each in page["reports"]] == ["Left five times."]
        assert [each["player_id"] for each in old.ada.get("/v1/leaderboards/basic").ok["items"]] == [
            old.ada.id,
            old.bob.id,
        ]
        assert old.ada.get(f"/v1/games/{old.games['rated']['id']}/reactions").ok["items"][0]["key"] == "good_game"
        assert old.games["rated"]["id"] not in old.bob.inbox("finished")
        assert [each["state"] for each in old.bob.act(old.games["inviting"], "accept").ok["invited"]] == [
            "open",
            "declined",
        ]
        away = Client(old, old.facts["app_token"]).get(f"/v1/app/games/{old.games['away']['id']}").ok
        member = old.players[away["seats"][0]["player_id"]]
        assert (away["external_ref"], away["seats"][0]["away_until"]) == ("ref", member.get("/v1/me").ok["away_until"])

    def test_a_ban_and_a_resolved_report_are_kept(self, old):
        assert Client(old, old.facts["banned_token"]).get("/v1/me").code == "banned"
        assert [bool(each.report.resolved_at) for each in each_report(old.store, old.ada.id)] == [True]

    def test_a_paused_game_can_be_resumed(self, old):
        assert not old.ada.act(old.games["paused"], "resume").ok.get("paused")

    def test_an_outage_is_not_given_back_twice(self, old):
        old.rewire(settings=old.backend.settings.model_copy(update={"forgive_outages": True}))
        before = old.ada.view(old.games["outage"])
        for _ in range(5):
            old.clock.advance(60)
            old.sweep()
        assert old.ada.events(before, before["event_seq"])[0]["type"] == "turn_timed_out"

    def test_ending_a_holiday_early_takes_the_rest_of_it_off_the_deadline(self, old):
        away = old.ada.view(old.games["away"])
        member = old.players[away["seats"][0]["player_id"]]
        if away["waiting_for"] != [0]:
            pass_turn(away, [member, old.ada])
        member.call("DELETE", "/v1/me/away").ok
        assert old.ada.view(away)["deadline"] <= in_days(old, 3) < away["seats"][0]["away_until"]

    def test_a_waiting_quick_match_has_no_host_once_a_stranger_sits(self, old):
        stranger = old.guest()
        game = stranger.keyed("/v1/quick-match", {"variant": "romme", "seat_count": 3}).ok
        assert old.ada.act(game, "kick", {"player_id": stranger.id}).code == "not_host"

    def test_asking_again_at_a_waiting_quick_match_shows_it_as_it_is_stored(self, old):
        again = old.ada.keyed("/v1/quick-match", {"variant": "basic"}).ok
        assert again == old.ada.view(old.games["quick"])

    def test_only_the_tv_that_was_paired_again_shows_the_game(self, old):
        assert "game" not in Client(old, old.facts["unpaired_screen_token"]).get("/v1/screen").ok
        shown = Client(old, old.facts["repaired_screen_token"]).get("/v1/screen").ok
        assert shown["game"]["id"] == old.games["outage"]["id"]

    def test_a_queue_keeps_its_order(self, old):
        joined = [old.guest().keyed("/v1/quick-match", {"variant": "romme", "seat_count": 3}).ok for _ in range(3)]
        assert [game["id"] for game in joined] == [old.games["first_in_queue"]["id"]] * 2 + [
            old.facts["second_in_queue"]
        ]

    def test_an_apps_transfer_code_ends_with_the_app(self, old):
        revoke_app(old.backend, owner_of("app", old.facts["app_token"]))
        assert old.sign_in({"transfer_code": old.facts["apps_transfer_code"]}).status == 401


@pytest.mark.parametrize("old", [2], indirect=True)
class TestATableInTheSecondListOfFormat2:
    @pytest.fixture
    def table(self, old):
        (entry,) = (item.key for item in old.items() if item.key.partition == keys.format_2_lobby.partition)
        return old.ada.view({"id": keys.last_part(entry.sort)})

    def is_listed(self, old, table):
        return table["id"] in [each["id"] for each in old.bob.get("/v1/lobbies").ok["items"]]

    def entries(self, old, table):
        return [key for key, *_ in old.items() if key.partition.startswith("lobbies") and table["id"] in key.sort]

    @pytest.mark.parametrize("is_listed_first", [True, False])
    def test_it_is_listed_until_it_starts(self, old, table, is_listed_first):
        if is_listed_first:
            assert self.is_listed(old, table)
        assert old.bob.join(table).ok["status"] == "playing"
        old.follow()
        assert (self.is_listed(old, table), self.entries(old, table)) == (False, [])

    def test_its_entry_is_dropped_if_the_game_was_removed_first(self, old, table):
        for _ in range(2):
            old.clock.advance(90 * 24 * 3600)
            old.sweep()
        assert old.store.get(keys.game(table["id"])) is None
        assert (self.is_listed(old, table), self.entries(old, table)) == (False, [])


@pytest.mark.parametrize("old", range(3, FORMAT + 1), indirect=True)
class TestWhatFormat3Added:
    @pytest.fixture
    def people(self, old):
        return [Client(old, token) for token in old.facts["fair_play_tokens"]]

    def test_an_erased_players_rating_still_counts(self, old, people):
        game = {"id": old.facts["erased_rating"]}
        people[1].act(game, "leave").ok
        old.follow()
        assert people[0].view(game)["result"]["standings"][0]["rating_change"] > 63

    def test_a_stopped_clock_starts_again(self, old, people):
        people[2].call("DELETE", "/v1/me/away").ok
        assert people[2].view({"id": old.facts["stopped_clock"]})["deadline"] == in_days(old, 3)

    def test_a_quick_match_keeps_its_mark_and_its_edition(self, old, people):
        game = people[0].view({"id": old.facts["quick_match"]})
        assert (game["rules"]["edition"], people[0].act(game, "start").code) == (2, "not_host")

    def test_a_tv_that_followed_to_a_rematch_can_be_unpaired(self, old, people):
        tv = Client(old, old.facts["following_screen_token"])
        assert "game" in tv.get("/v1/screen").ok
        people[0].call("DELETE", f"/v1/games/{old.facts['followed']}/screens").ok
        assert "game" not in tv.get("/v1/screen").ok

    def test_kalooki_still_gives_up_a_joker_only_from_a_complete_set(self, old):
        kim, game = Client(old, old.facts["kalooki"]["token"]), old.facts["kalooki"]
        winning_the_joker = (swap(1, "8S"), meld("5C 6C JK"))
        assert kim.play(game, *winning_the_joker).code == "invalid_swap"
        assert kim.play(game, lay_off(1, "8H"), *winning_the_joker).ok["game"]["you"]["hand"] == ["KD", "KH"]

    def test_a_wish_and_a_purchase_are_kept(self, old):
        game = old.bob.view(old.games["contract"])
        assert (game["you"]["wishes"], game["seats"][1]["buys_left"]) == (["4D"], 2)

    def test_a_recovery_key_the_alerts_and_the_key_for_web_push_are_kept(self, old):
        rae = Client(old, old.sign_in(old.facts["recovery"]).ok["token"])
        me = rae.get("/v1/me").ok
        (address,) = find_player(old.store, me["id"]).player.push_addresses
        assert (me["alerts_format"], address.endpoint, address.browser.language) == (
            "ntfy",
            "http://127.0.0.1/push",
            "de",
        )
        assert encoded(find_signing_key(old.store).public) == old.facts["web_push_key"]

    def test_a_club_its_talk_and_its_tournament_are_kept_and_that_runs_on(self, old):
        facts = old.facts["club"]
        organiser = Client(old, facts["token"])
        assert [read(organiser, facts[name]) for name in ("club", "tournament")] == [facts["club"], facts["tournament"]]
        assert heard(organiser, facts["club"]) == ["No."]
        for _ in range(20):
            old.clock.advance(30 * DAY)
            old.sweep()
        assert read(organiser, facts["tournament"])["status"] == "finished"

    def test_a_ban_and_the_open_reports_outlast_their_player(self, old):
        banned = old.facts["banned_login"]
        again = Client(old, banned["app_token"]).post("/v1/app/players", {"external_id": "cheat", "name": "New"})
        reports = [(each.report.reason, each.report.name) for each in each_report(old.store, banned["player_id"])]
        assert (again.code, reports) == ("banned", [("cheating", None), ("name", None)])


def test_a_record_from_a_newer_release_is_unavailable_and_left_alone():
    stack = InMemory()
    game, (ada, _) = stack.table(2)
    item = stack.store.get(keys.game(game["id"]))
    newer = item._replace(data=bytes([FORMAT + 1]) + item.data[1:])
    stack.store.write(Put(newer))
    answers = [ada.get(f"/v1/games/{game['id']}"), ada.act(game, "leave")]
    assert [(each.status, each.code) for each in answers] == [(503, "unavailable")] * 2
    assert stack.store.get(item.key) == newer
