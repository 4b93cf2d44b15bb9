"""Untimed tables, holidays, and the pace of a quick match."""

import pytest

from chalicelib.accounts.holidays import MOST_CHANGES
from chalicelib.storage import keys
from tests.support.moves import ABOUT_TO_END, DRAW, GO_OUT, about_to_end, pass_turn
from tests.support.people import DAY, finished, go_away, guests, in_days, invitations, quick, seated
from tests.support.stacks import InMemory


@pytest.fixture
def pair(stack):
    return guests(stack, "Ada", "Bob")


def wait(stack, days):
    stack.clock.advance(days * DAY)
    stack.sweep()


def test_an_untimed_game_has_no_deadline_and_is_abandoned_after_90_days_without_a_move(stack, pair):
    ada, _ = pair
    game = seated(*pair, untimed=True, scenario=ABOUT_TO_END)
    socket = stack.listen(ada)
    wait(stack, 89)
    assert ("deadline" in game, ada.view(game), socket.types()) == (False, game, [])
    game = ada.move(game, DRAW).ok["game"]
    wait(stack, 89)
    assert ada.view(game) == game
    wait(stack, 1)
    over = ada.view(game)
    assert (over["result"]["reason"], over["last_round"]["reason"]) == ("abandoned", "abandoned")


def test_an_untimed_table_waits_as_long_for_a_decision(stack, pair):
    game = pair[0].move(seated(*pair, untimed=True, scenario=ABOUT_TO_END), *GO_OUT).ok["game"]
    wait(stack, 89)
    assert pair[0].view(game)["status"] == "between_rounds"
    wait(stack, 1)
    assert pair[0].view(game)["result"]["reason"] == "abandoned"


def test_a_leader_who_goes_silent_at_an_untimed_table_has_left(stack, pair):
    game = seated(*pair, untimed=True, scenario=ABOUT_TO_END | {"scores": [90, 0]})
    wait(stack, 90)
    over = pair[1].view(game)
    assert [(each["seat"], each["rank"]) for each in over["result"]["standings"]] == [(1, 1), (0, 2)]
    assert [seat.get("left_reason") for seat in over["seats"]] == ["missed_turns", None]


@pytest.mark.parametrize(("scores", "winner"), [([0, 0], 0), ([0, 90], 1)])
def test_those_who_are_silent_together_are_ranked_by_their_totals(stack, pair, scores, winner):
    game = seated(*pair, untimed=True, next_round="everyone", scenario=ABOUT_TO_END | {"scores": scores})
    pair[0].move(game, *GO_OUT).ok
    wait(stack, 90)
    assert pair[0].view(game)["result"]["standings"][0]["seat"] == winner


@pytest.mark.parametrize(("turn_seconds", "lifetime"), [(3599, 600), (3600, 14 * DAY)])
def test_the_rematch_of_a_live_game_lapses_in_ten_minutes(stack, pair, turn_seconds, lifetime):
    ada, bob = pair
    game = finished(ada, bob, turn_seconds=turn_seconds)
    offer = ada.act(game, "rematch").ok
    stack.clock.advance(lifetime - 1)
    assert invitations(bob) == [offer["id"]]
    stack.clock.advance(1)
    assert (bob.act(offer, "accept").status, bob.act(game, "rematch").ok["status"]) == (404, "lobby")


class TestHolidays:
    def test_the_deadline_moves_to_a_turn_after_the_return_and_the_seat_says_so(self, stack, pair):
        ada, bob = pair
        game = seated(ada, bob, scenario=ABOUT_TO_END)
        back, deadline = in_days(stack, 10), in_days(stack, 13)
        assert (
            go_away(ada, 10).ok
            == ada.get("/v1/me").ok
            == {"id": ada.id, "name": "Ada", "away_until": back, "away_days_left": 20, "has_recovery_key": False}
        )
        assert (bob.view(game)["deadline"], bob.view(game)["seats"][0]["away_until"]) == (deadline, back)
        wait(stack, 10)
        assert (bob.view(game)["deadline"], "away_until" in bob.view(game)["seats"][0]) == (deadline, False)
        wait(stack, 3)
        assert ada.view(game)["you"]["missed_turns"] == 1

    def test_a_move_made_before_the_holiday_was_told_is_not_stale(self, pair):
        game = seated(*pair, scenario=ABOUT_TO_END)
        go_away(pair[1], 10).ok
        assert not pair[0].move(game, DRAW).ok["replayed"]

    def test_a_turn_that_begins_during_it_is_moved_at_once(self, stack, pair):
        game = seated(*pair, scenario=ABOUT_TO_END)
        go_away(pair[1], 10).ok
        assert pair[0].view(game)["deadline"] == game["deadline"]
        assert pass_turn(game, pair)["deadline"] == in_days(stack, 13)

    @pytest.mark.parametrize("dealt_by", ["a join", "the host", "the sweep", "its making"])
    def test_it_shows_from_the_deal_on(self, stack, pair, dealt_by):
        ada, bob = pair
        go_away(ada, 10).ok
        back = in_days(stack, 10)
        if dealt_by == "a join":
            game = seated(ada, bob, scenario=ABOUT_TO_END)
        elif dealt_by == "the host":
            game = ada.act(ada.create(), "start", {"fill_with_bots": "easy"}).ok
        elif dealt_by == "the sweep":
            game = quick(ada, fill_with_bots_after=DAY).ok
            wait(stack, 1)
        else:
            game = ada.create(bots=["easy"])
        game = ada.view(game)
        assert (game["seats"][game["you"]["seat"]]["away_until"], game["deadline"]) == (back, "2027-01-14T00:00:00Z")

    def test_one_that_is_ended_at_once_adds_nothing(self, stack, pair):
        ada, _ = pair
        game = seated(*pair, scenario=ABOUT_TO_END)
        wait(stack, 2.5)
        go_away(ada, 20).ok
        ada.call("DELETE", "/v1/me/away").ok
        assert ada.view(game)["deadline"] == game["deadline"]

    def test_several_in_one_turn_each_add_the_time_spent_away(self, stack, pair):
        ada, _ = pair
        game, deadline = seated(*pair, scenario=ABOUT_TO_END), in_days(stack, 3 + 2 * 1.5)
        for _ in range(2):
            wait(stack, 1)
            go_away(ada, 1).ok
            go_away(ada, 9).ok
            wait(stack, 1.5)
            ada.call("DELETE", "/v1/me/away").ok
        assert ada.view(game)["deadline"] == deadline

    def test_one_that_begins_after_the_time_is_up_saves_nothing(self, stack, pair):
        game = seated(*pair, scenario=ABOUT_TO_END)
        stack.clock.advance(3 * DAY)
        go_away(pair[0], 5).ok
        assert pair[0].view(game)["you"]["missed_turns"] == 1

    def test_the_sweep_tells_the_games_if_the_request_was_cut_off(self, stack, pair, monkeypatch):
        ada, _ = pair
        game = seated(*pair, scenario=ABOUT_TO_END)
        go_away(ada, 20).ok
        with monkeypatch.context() as patch:
            patch.setattr("chalicelib.service.people.holidays._tell_game", lambda *_: None)
            ada.call("DELETE", "/v1/me/away").ok
        wait(stack, 1 / 24)
        assert (ada.view(game)["deadline"], list(stack.store.timers)) == (game["deadline"], [keys.game(game["id"])])

    def test_an_outage_is_given_back_once_however_often_holidays_come_and_go(self):
        stack = InMemory(forgive_outages=True)
        game, (ada, _) = stack.table(scenario=ABOUT_TO_END)
        deadline = in_days(stack, 3 + 1.5)
        stack.sweep()
        stack.clock.advance(DAY)
        go_away(ada, 10).ok
        wait(stack, 0.5)  # The service is down again, during the holiday.
        for _ in range(3):
            ada.call("DELETE", "/v1/me/away").ok
            assert ada.view(game)["deadline"] == deadline
            go_away(ada, 10).ok

    @pytest.mark.parametrize("leaves", [False, True])
    def test_it_cannot_be_used_to_make_another_decider_late(self, stack, pair, leaves):
        ada, bob = pair
        game = seated(ada, bob, stack.guest(), scenario=about_to_end(3), next_round="everyone")
        ada.move(game, *GO_OUT).ok
        go_away(ada, 20).ok
        wait(stack, 10)
        ada.act(game, *(["leave"] if leaves else ["decision", {"round_number": 1, "choice": "play_on"}])).ok
        ada.call("DELETE", "/v1/me/away").ok
        wait(stack, 0)
        assert (bob.view(game)["status"], bob.view(game)["deadline"]) == ("between_rounds", in_days(stack, 3))

    def test_it_gives_up_a_waiting_quick_match_and_no_other_table(self, stack, pair):
        ada, bob = pair
        shared = [quick(player, seat_count=3).ok for player in pair][-1]
        alone, own = quick(ada).ok, ada.create(visibility="public")
        go_away(ada, 2).ok
        assert (ada.inbox(), [seat["name"] for seat in bob.view(shared)["seats"]]) == ([own["id"]], ["Bob"])
        assert quick(stack.guest()).ok["id"] != alone["id"]

    def test_a_short_holiday_adds_its_own_length_and_a_fast_table_is_left_alone(self, stack, pair):
        slow, fast = (seated(*pair, scenario=ABOUT_TO_END, turn_seconds=seconds) for seconds in (3 * DAY, DAY - 1))
        go_away(pair[0], 2).ok
        assert (pair[0].view(slow)["deadline"], pair[0].view(fast)) == (in_days(stack, 5), fast)
        wait(stack, 1)
        assert pair[0].view(fast)["you"]["missed_turns"] == 1

    def test_coming_back_early_brings_the_deadline_and_the_unused_days_back(self, stack, pair):
        ada, _ = pair
        game = seated(*pair, scenario=ABOUT_TO_END)
        go_away(ada, 20).ok
        wait(stack, 4.5)
        assert [ada.call("DELETE", "/v1/me/away").status for _ in range(2)] == [204, 204]
        assert ada.get("/v1/me").ok == {"id": ada.id, "name": "Ada", "away_days_left": 25, "has_recovery_key": False}
        assert (ada.view(game)["deadline"], "away_until" in ada.view(game)["seats"][0]) == (in_days(stack, 3), False)

    def test_there_are_30_days_in_any_year(self, stack, pair):
        ada, _ = pair
        assert [go_away(ada, days).ok["away_days_left"] for days in (10, 10, 25)] == [20, 20, 5]
        wait(stack, 25)
        refused = go_away(ada, 6)
        assert (refused.status, refused.code, refused.json["away_days_left"]) == (409, "no_away_days_left", 5)
        assert go_away(ada, 5).ok["away_days_left"] == 0
        wait(stack, 340)
        assert ada.get("/v1/me").ok["away_days_left"] == 25

    def test_starting_and_ending_in_a_loop_costs_a_day_each_time_and_changes_are_few(self, pair):
        ada, bob = pair
        while go_away(ada, 1).status == 200:
            ada.call("DELETE", "/v1/me/away").ok
        assert ada.get("/v1/me").ok["away_days_left"] == 0
        assert [go_away(bob, 1 + step % 2).status for step in range(MOST_CHANGES + 2)][-2:] == [200, 400]

    def test_a_lost_seat_is_not_given_back(self, stack, pair):
        players = [*pair, stack.guest()]
        game = seated(*players)
        while not game["seats"][0]["has_left"]:
            wait(stack, 3) if game["round"]["turn"] == 0 else pass_turn(game, players)
            game = pair[1].view(game)
        go_away(pair[0], 5).ok
        assert pair[1].view(game)["seats"][0]["has_left"]

    @pytest.mark.parametrize(
        "until", ["2027-01-05T00:00:00Z", " 2027-01-05t02:00:00.250+02:00 ", "2027-01-04 19:00-05:00"]
    )
    def test_the_time_is_read_however_it_is_written(self, pair, until):
        assert pair[0].call("PUT", "/v1/me/away", {"until": until}).ok["away_until"] == "2027-01-05T00:00:00Z"

    @pytest.mark.parametrize(
        ("until", "cause"),
        [
            ("2027-01-05", "with its offset"),
            ("soon", "with its offset"),
            ("0001-01-01T00:00:00+14:00", "in the future"),
        ],
    )
    def test_a_bad_time_is_refused_with_its_cause(self, pair, until, cause):
        assert cause in pair[0].call("PUT", "/v1/me/away", {"until": until}).json["detail"]


class TestQuickMatch:
    def test_only_like_requests_are_matched(self, stack):
        wishes = [{}, {"pace": "live"}, {"pace": "daily"}, {"rated": True}, {"fill_with_bots_after": 30}]
        first, second = ([quick(stack.guest(), **wish).ok for wish in wishes] for _ in range(2))
        assert [game["id"] for game in first] == [game["id"] for game in second]
        assert len({game["id"] for game in first}) == len(wishes)
        assert [game["settings"]["turn_seconds"] for game in first[:3]] == [3 * DAY, 60, DAY]
        assert (first[3]["settings"]["rated"], first[3]["settings"]["hints"]) == (True, False)

    def test_spelling_out_the_defaults_is_the_same_request(self, pair):
        plain, spelled = ({"variant": "basic"} | more for more in ({}, {"pace": "relaxed", "rated": False}))
        assert pair[0].keyed("/v1/quick-match", plain, "key").ok == pair[0].keyed("/v1/quick-match", spelled, "key").ok
        assert pair[0].keyed("/v1/quick-match", plain | {"pace": "live"}, "key").code == "idempotency_key_reused"

    @pytest.mark.parametrize("wish", [{}, {"pace": "daily"}])
    def test_the_seats_are_shuffled(self, pair, wish):
        assert {[quick(player, **wish).ok for player in pair][-1]["you"]["seat"] for _ in range(12)} == {0, 1}

    @pytest.mark.parametrize("wish", [{}, {"fill_with_bots_after": 601}])
    def test_a_live_table_is_cancelled_after_ten_minutes(self, stack, pair, wish):
        game = quick(pair[0], pace="live", **wish).ok
        stack.clock.advance(599)
        assert pair[0].view(game)["status"] == "lobby"
        stack.clock.advance(1)
        assert pair[0].view(game)["status"] == "cancelled"

    def test_computer_players_fill_the_table_when_the_time_is_up(self, stack, pair):
        game = [quick(player, "romme", seat_count=4, fill_with_bots_after=30).ok for player in pair][-1]
        stack.clock.advance(30)
        assert pair[0].get("/v1/games").ok["items"][0]["status"] == "playing"
        assert sorted(seat.get("bot", "") for seat in pair[1].view(game)["seats"]) == ["", "", "normal", "normal"]

    def test_a_rated_match_takes_no_computer_players(self, pair):
        assert quick(pair[0], rated=True, fill_with_bots_after=30).json["errors"][0]["field"] == "fill_with_bots_after"
        game = quick(pair[0], rated=True).ok
        assert pair[0].act(game, "start", {"fill_with_bots": "easy"}).json["errors"][0]["field"] == "fill_with_bots"
