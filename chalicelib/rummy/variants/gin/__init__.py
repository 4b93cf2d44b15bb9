"""Gin Rummy: two players keep their melds in hand, until one knocks and both are shown."""

from collections.abc import Collection, Sequence
from typing import Annotated, NamedTuple

from chalicelib.common.refusals import invalid_field
from chalicelib.rummy.actions import PASS, Actions
from chalicelib.rummy.cards import ACE, RANK, Cards, without
from chalicelib.rummy.judge import Grouping, Showdown, as_grouping
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.rules import BASIC, About, Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.solver.arranging import arranged
from chalicelib.rummy.solver.lay_offs import lay_offs, slots_on
from chalicelib.rummy.solver.new_melds import new_melds
from chalicelib.rummy.solver.search import Search, fewest_points
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variant import Settlement, Variant
from chalicelib.rummy.variants.gin.turn import GinRound, GinTurn


class GinOptions(NamedTuple):
    knock_limit: Annotated[int, About("The most deadwood with which one may knock.", 0, 10)] = 10
    oklahoma: Annotated[bool, About("Whether the first discard's value is the limit; an ace means gin only.")] = False
    gin_bonus: Annotated[int, About("For knocking with no deadwood.", 0, 100)] = 25
    big_gin_bonus: Annotated[int, About("For melding all eleven cards.", 0, 100)] = 31
    undercut_bonus: Annotated[int, About("For a defender with no more deadwood than the knocker.", 0, 100)] = 25
    game_bonus: Annotated[int, About("For reaching the target; doubled if the other won no round.", 0, 1000)] = 100
    box_bonus: Annotated[int, About("For each round won, once the game is over.", 0, 100)] = 25


GIN = BASIC._replace(
    variant="gin", edition=2, jokers=0, joker_points=0, hand_size=10, target_score=100, variant_options=GinOptions()
)


def gin_options(rules: Rules) -> GinOptions:
    options: GinOptions = rules.variant_options
    return options


class Gin(Variant):
    title = "Gin Rummy"
    defaults = GIN
    options = (*GinOptions._fields, "target_score", "max_rounds", "stalemate_turns")
    family = "gin"
    turn = GinTurn
    refusal_codes = ("cannot_knock",)
    seat_counts = (2,)
    keeps_melds_in_hand = True
    counts_rounds_won = True

    def require_reachable(self, rules: Rules, scenario: Scenario) -> None:
        if not scenario.stock:
            raise invalid_field("scenario.stock", "needs at least one card, since it is never rebuilt")
        super().require_reachable(rules, scenario)

    def next_dealer(self, rules: Rules, seat_count: int, dealer: int, winner: int | None, out: Collection[int]) -> int:
        deals_again = winner is None and rules.edition > 1
        return dealer if deals_again else super().next_dealer(rules, seat_count, dealer, winner, out)

    def prepare(self, rules: Rules, state: Round, round_number: int, scores: Sequence[int] = ()) -> Round:
        options, first = gin_options(rules), state.discard[-1]
        by_first_discard = 0 if RANK[first] == ACE else rules.card_points[first]
        knock_limit = by_first_discard if options.oklahoma else options.knock_limit
        return state._replace(step="offer", variant_state=GinRound(knock_limit))

    def allowed(self, rules: Rules, state: Round) -> list[str]:
        assert isinstance(state.variant_state, GinRound)
        if state.step == "offer":
            return ["draw_discard", "pass"]
        if not state.has_drawn:
            return ["draw_stock", "draw_discard"] if state.step == "draw" else ["draw_stock"]
        from chalicelib.rummy.variants.gin.deadwood import can_knock  # The other games do without it.

        may_knock = can_knock(state.hands[state.turn], state.variant_state.knock_limit)
        return ["discard", "knock"] if may_knock else ["discard"]

    def passive_move(self, view: SeatView) -> Actions:
        return (PASS,) if view.step == "offer" else super().passive_move(view)

    def settle(self, rules: Rules, state: Round) -> Settlement:
        assert isinstance(state.variant_state, GinRound)
        shown, knocker, defender = state.variant_state.shown, state.turn, 1 - state.turn
        if shown is None:
            return self.unscored(rules, state)
        answer = defence(rules, state.hands[defender], [held.meld for held in shown.melds if shown.deadwood])
        lead = rules.hand_points(answer.deadwood) - rules.hand_points(shown.deadwood)
        options, reason = gin_options(rules), state.ending
        if reason == "knock" and lead <= 0:
            reason, winner, gain = "undercut", defender, options.undercut_bonus - lead
        else:
            bonus = options.gin_bonus if reason == "gin" else options.big_gin_bonus if reason == "big_gin" else 0
            winner, gain = knocker, lead + bonus
        hands = (shown, answer) if knocker == 0 else (answer, shown)
        return Settlement(winner, (gain, 0) if winner == 0 else (0, gain), Showdown(hands), reason)

    def bonuses(self, rules: Rules, scores: Sequence[int], rounds_won: Sequence[int]) -> tuple[int, ...]:
        options = gin_options(rules)

        def for_the_game(seat: int) -> int:
            has_reached_target = rules.target_score is not None and scores[seat] >= rules.target_score
            return options.game_bonus * (1 if rounds_won[1 - seat] else 2) if has_reached_target else 0

        return tuple(options.box_bonus * won + for_the_game(seat) for seat, won in enumerate(rounds_won))


def defence(rules: Rules, hand: Cards, laid: Sequence[Meld]) -> Grouping:
    """Finds the melds, and the lay-offs on `laid`, that leave the least deadwood."""
    cards, slots = tuple(sorted(hand)), slots_on(rules, laid)
    options = new_melds(rules, cards) + lay_offs(rules, cards, slots)
    pieces = Search(rules, fewest_points(rules), cards, options, slots).pieces()
    laid_off = tuple(sorted(card for piece in pieces if piece.meld is None for card in piece.cards))
    return as_grouping(arranged(rules, without(cards, laid_off), pieces))._replace(laid_off=laid_off)
