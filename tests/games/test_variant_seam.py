"""Made-up variants change what the registry promises can be changed, with no other edit."""

from random import Random

import pytest

from chalicelib.accounts.ratings import Entrant, Rating, after_game
from chalicelib.api.games.views import player_view
from chalicelib.common.refusals import Refusal
from chalicelib.games import absence, lobby, play
from chalicelib.games.change import Moment
from chalicelib.games.game import Person, TableSettings
from chalicelib.games.setups import Setup
from chalicelib.games.verifying import verify
from chalicelib.rummy.actions import DRAW_STOCK
from chalicelib.rummy.cards import JOKER, RANK, parse_cards
from chalicelib.rummy.judge import Judge
from chalicelib.rummy.meld_faults import Fault
from chalicelib.rummy.melding import MeldingTurn
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.rules import BASIC
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.turn import Turn
from chalicelib.rummy.variant import Settlement
from chalicelib.rummy.variants.classic import Classic
from chalicelib.rummy.variants.registry import REGISTRY, choose_rules
from chalicelib.storage.codec.games import read_game, write_game
from chalicelib.storage.codec.packing import pack, unpack
from tests.support.players import seated
from tests.support.turns import discard, lay_off, meld


class _Turn(Turn):
    def next_seat(self):
        return (self.seat - 1) % len(self.before.hands)

    def ending(self):
        return "stalemate" if self.idle_turns == 3 else None


class Lowball(Classic):
    """Play goes to the right for three turns, the lightest hand takes a point, and the fewest points win."""

    defaults = BASIC._replace(variant="lowball3")
    options = ("jokers",)
    seat_counts = (3,)
    turn = _Turn

    def settle(self, rules, state):
        winner = min(range(3), key=lambda seat: rules.hand_points(state.hands[seat]))
        return Settlement(winner, tuple(int(seat == winner) for seat in range(3)))

    def lead(self, rules, score):
        return -score

    def limit_reached(self, rules, scores, rounds_played):
        return "max_rounds"


class _WildTwos(Judge):
    def is_wild(self, card):
        return card == JOKER or RANK[card] == 2

    def read_meld(self, cards, kind=None):
        ranks = {RANK[card] for card in cards if not self.is_wild(card)}
        if len(ranks) != 1:
            return Fault("mixed_ranks", "it needs one rank")
        return Meld("set", tuple(sorted(cards, key=self.is_wild)), *ranks)

    def extended(self, meld, cards, end="high"):
        return self.read_meld(meld.cards + cards)

    def wilds_in(self, meld):
        return [(index, ()) for index, card in enumerate(meld.cards) if self.is_wild(card)]

    def accepts(self, meld):
        return tuple(range(meld.rank - 1, JOKER, 13))

    def meld_points(self, meld):
        return 10 * len(meld.cards)


class _PairsTurn(MeldingTurn):
    JUDGE = _WildTwos


class Pairs(Classic):
    """Partners meld sets of any suits and size, twos are wild, and each round deals one more card."""

    defaults = BASIC._replace(variant="pairs", decks=2, opening_points=30, max_rounds=2, side_count=2)
    options = ()
    seat_counts = (4,)
    turn = _PairsTurn

    def cards_dealt(self, rules, seat_count, round_number=1):
        return 3 + min(round_number, 9)

    def settle(self, rules, state):
        return Settlement(state.turn, tuple(int(rules.side_of(seat) == rules.side_of(state.turn)) for seat in range(4)))


class _Table:
    """A game of Pairs, which is stored and read again after each step."""

    def __init__(self):
        hands = tuple(map(parse_cards, ("7H 7D 2C 9S", "4C 5C", "7H 2D", "4D 5D")))
        scenario = Scenario(hands, parse_cards("KC"), parse_cards("KD KH KS QC"), melds=((1, parse_cards("JC JC 2S")),))
        self.moment, self.history = Moment(0, Random(1)), []
        setup = Setup(Pairs.defaults, TableSettings(4, next_round="auto"), scenario=scenario)
        self._keep(lobby.open_table(setup, [Person(f"p{seat}", f"P{seat}") for seat in range(4)], self.moment))

    def turn(self, *actions):
        for move in ((DRAW_STOCK,), actions):
            self._keep(play.make_move(self.game, self.game.round.turn, move, self.moment))

    def leave(self, seat):
        self._keep(absence.leave(self.game, seat, self.moment))

    def _keep(self, change):
        self.game = read_game(unpack(pack(write_game(change.game))))
        self.history += change.events


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(REGISTRY, "lowball3", Lowball())
    monkeypatch.setitem(REGISTRY, "pairs", Pairs())


def test_it_decides_who_is_next_when_a_round_ends_who_wins_it_and_how_totals_rank():
    moment, movers = Moment(0, Random(1)), []
    game, _ = seated(choose_rules("lowball3", {"jokers": 0}), 3, moment)
    assert read_game(unpack(pack(write_game(game)))) == game
    while not game.is_over:
        movers.append(game.round.turn)
        game = play.make_move(game, game.round.turn, game.variant.passive_move(game.view_on_turn()), moment).game
    assert movers[::2] == [(movers[0] - turn) % 3 for turn in range(3)]
    points = [game.rules.hand_points(hand) for hand in game.last_round.hands]
    assert game.last_round.winner == points.index(min(points))
    assert game.result.standings[-1] == (game.last_round.winner, 3, 1)


def test_an_option_that_it_lacks_is_refused_with_the_variants_that_have_it():
    with pytest.raises(Refusal) as refused:
        choose_rules("lowball3", {"decks": 2})
    assert (
        refused.value.detail
        == "rules.decks: is an option of basic, romme, rummy500, indian, kalooki and contract, not of lowball3"
    )


def test_it_has_its_own_range_of_seats():
    with pytest.raises(Refusal) as refused:
        seated(Lowball.defaults, 2, Moment(0, Random(1)))
    assert refused.value.detail == "seat_count: must be 3 in lowball3"


def test_it_reads_its_own_melds_and_wild_cards_in_play_in_views_and_in_a_replay():
    table = _Table()
    table.turn(meld("2C 7H 7D"), discard("KD"))
    table.turn(discard("KH"))
    table.turn(lay_off(2, "7H 2D"), discard("KS"))
    laid = [event.meld for event in table.history if hasattr(event, "meld")]
    assert [each.cards for each in laid] == [parse_cards("7H 7D 2C"), parse_cards("7H 7D 7H 2C 2D")]
    verify(table.game, table.history)
    (shown,) = player_view(_Table().game, "p0")["round"]["melds"]
    assert (shown["points"], shown["jokers"], shown["accepts"]) == (
        30,
        [{"index": 2, "stands_for": []}],
        ["JC", "JD", "JH", "JS"],
    )


def test_its_own_reason_is_given_for_a_bad_meld():
    with pytest.raises(Refusal) as refused:
        _Table().turn(meld("7H 9S 2C"))
    assert refused.value.detail == "7H 9S 2C is not a set or a run: it needs one rank."


def test_partners_open_together_and_the_deal_follows_the_number_of_the_round():
    table = _Table()
    table.turn(meld("2C 7H 7D"), discard("KD"))
    seats = player_view(table.game, "p1")["seats"]
    assert [(seat["side"], seat["opened"]) for seat in seats] == [(0, True), (1, False), (0, True), (1, False)]
    table.turn(discard("KH"))
    table.turn(lay_off(2, "7H 2D"), discard("KS"))
    assert [len(hand) for hand in table.game.round.hands] == [5] * 4
    assert [seat.score for seat in table.game.seats] == [1, 0, 1, 0]


def test_a_game_goes_on_until_a_whole_side_has_left_and_partners_share_a_rank():
    table = _Table()
    table.leave(1)
    assert table.game.status == "playing"
    table.leave(3)
    assert (table.game.result.reason, [rank for _, rank, _ in table.game.result.standings]) == (
        "abandoned",
        [1, 1, 3, 4],
    )


def test_partners_are_rated_as_a_team_and_one_who_left_loses_alone():
    def steps(ratings, ranks):
        after = after_game(
            [Entrant(Rating(mean), 9, rank) for mean, rank in zip(ratings, ranks, strict=True)], (0, 1, 0, 1)
        )
        return [new.shown - mean for new, mean in zip(after, ratings, strict=True)]

    gain, *others = steps([1500] * 4, [1, 3, 1, 3])
    assert (gain > 0, others) == (True, [-gain, gain, -gain])
    assert steps([1300, 1500, 1700, 1500], [1, 3, 1, 3]) == [gain, -gain, gain, -gain]
    assert 0 < steps([1500, 1500, 1900, 1500], [1, 3, 1, 3])[0] < gain
    assert steps([1500] * 4, [1, 2, 4, 2])[::2] == [gain, -gain]
