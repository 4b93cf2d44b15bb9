"""All that can differ between two rummies. The answers here are Basic Rummy's, and a variant overrides what it must."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from chalicelib.common.refusals import invalid_field
from chalicelib.rummy import all_at_once
from chalicelib.rummy.actions import DRAW_STOCK, Actions, ActionType
from chalicelib.rummy.deal import deal
from chalicelib.rummy.late import late_move, passive_move
from chalicelib.rummy.options import OPTIONS
from chalicelib.rummy.rules import LAST_POSSIBLE_ROUND, MAX_SEATS, MIN_SEATS, Rules
from chalicelib.rummy.scenario import Scenario, stack
from chalicelib.rummy.scoring import METHODS, Settlement
from chalicelib.rummy.state import Round, SeatView, view_on_turn
from chalicelib.rummy.turn import Turn

MIN_STOCK = 8


class Variant:
    defaults: ClassVar[Rules]
    """They hold its name, its deck and what the cards count."""
    options: ClassVar[Sequence[str]] = tuple(OPTIONS)
    """Those that a table may change."""
    min_seats: ClassVar[int] = MIN_SEATS
    max_seats: ClassVar[int] = MAX_SEATS
    quick_match_options: ClassVar[Mapping[str, object]] = {"target_score": 100}
    turn: ClassVar[type[Turn]] = Turn
    """Its actions, who is next, and when a round ends."""
    family: ClassVar[str] = "laying"
    """Names the computer players that can play it."""

    def require_playable(self, rules: Rules, seat_count: int) -> None:
        """Refuses options that do not work for some number of players up to `seat_count`."""
        if not self.min_seats <= seat_count <= self.max_seats:
            seats = self.min_seats if self.min_seats == self.max_seats else f"{self.min_seats} to {self.max_seats}"
            raise invalid_field("seat_count", f"must be {seats} in {rules.variant}")
        deck_size = len(rules.deck())
        for players in range(self.min_seats, seat_count + 1):
            hand_size = rules.cards_dealt(players)
            if deck_size - players * hand_size - 1 < MIN_STOCK:
                raise invalid_field(
                    "rules.hand_size",
                    f"dealing {hand_size} of {deck_size} cards to each of {players} players leaves fewer than "
                    f"{MIN_STOCK} in the stock; deal fewer cards or add a deck",
                )
            if rules.opening_points > 10 * hand_size:
                raise invalid_field("rules.opening_points", f"at most {10 * hand_size} with hands of {hand_size} cards")

    def deal(self, rules: Rules, seat_count: int, dealer: int, seed: bytes) -> Round:
        return self.set_out(rules, deal(rules, seat_count, dealer, seed))

    def stack(self, rules: Rules, seat_count: int, scenario: Scenario, seed: bytes) -> Round:
        return self.set_out(rules, stack(rules, seat_count, scenario, seed))

    def set_out(self, rules: Rules, state: Round) -> Round:
        """What is still done to a dealt or a stacked round before anybody sees it."""
        if rules.extra_first_card:
            # It goes back on the stock, and `first_actions` draws it, so that the events tell only its owner.
            state = state._replace(
                stock=state.discard[-1:] + state.stock, discard=state.discard[:-1], step="draw_stock"
            )
        return all_at_once.keeping_track(rules, state)

    def first_actions(self, rules: Rules) -> Actions:
        """What the first player does as part of the deal, without being asked."""
        return (DRAW_STOCK,) if rules.extra_first_card else ()

    def allowed(self, rules: Rules, state: Round) -> list[ActionType]:
        """The action types that the player on turn may begin a move with."""
        if state.step == "draw":
            return ["draw_stock", "draw_discard"]
        if state.step == "draw_stock":
            return ["draw_stock"]
        laying: list[ActionType] = ["meld"]
        if state.opened[state.turn]:
            laying += ["lay_off", "swap_joker"] if rules.joker_swap else ["lay_off"]
        return ["put_back", *laying] if state.step == "open" else [*laying, "discard"]

    def view_on_turn(self, rules: Rules, state: Round, scores: tuple[int, ...]) -> SeatView:
        return view_on_turn(rules, state, scores)

    def late_move(self, view: SeatView) -> Actions:
        return late_move(view)

    def passive_move(self, view: SeatView) -> Actions:
        """Always legal, and too simple to fail. It finishes a turn when a computer player or `late_move` has."""
        return passive_move(view)

    def settle(self, rules: Rules, state: Round) -> Settlement:
        """For a round that has an ending."""
        winner = state.turn if state.ending == "out" else None
        gains = METHODS[rules.scoring].gains([rules.hand_points(hand) for hand in state.hands], winner)
        return all_at_once.multiplied(rules, state, Settlement(winner, gains))

    def lead(self, rules: Rules, score: int) -> int:
        """A total on a scale where more is better."""
        return score if METHODS[rules.scoring].most_wins else -score

    def has_limit(self, rules: Rules) -> bool:
        return rules.target_score is not None or rules.max_rounds is not None

    def limit_reached(
        self, rules: Rules, scores: Sequence[int], rounds_played: int
    ) -> Literal["target_score", "max_rounds"] | None:
        if rules.target_score is not None and max(scores) >= rules.target_score:
            return "target_score"
        return "max_rounds" if rounds_played >= (rules.max_rounds or LAST_POSSIBLE_ROUND) else None
