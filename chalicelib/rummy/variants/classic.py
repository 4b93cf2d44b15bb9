"""The classic games: melds go on the table, and a round is scored by the cards left in the hands."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from chalicelib.common.records import compared_by_type
from chalicelib.rummy.actions import DRAW_STOCK, Action, Actions
from chalicelib.rummy.melding import MeldingTurn
from chalicelib.rummy.rules import BASE_OPTIONS, BASIC, HOUSE_RULES, ROMME, Rules
from chalicelib.rummy.state import Round
from chalicelib.rummy.variant import Settlement, Variant


@compared_by_type
class LaidEarlier(NamedTuple):
    """Who put a card on the table in an earlier turn. A round keeps it only under `all_at_once_multiplier`."""

    by_seat: tuple[bool, ...]


@compared_by_type
class AllAtOnce(NamedTuple):
    """A result's `breakdown`, when the winner had put no card on the table before going out."""

    multiplier: int


class ClassicTurn(MeldingTurn):
    variant_state: LaidEarlier | None

    def do_discard(self, action: Action) -> None:
        has_laid = self.idle_turns < 0
        super().do_discard(action)
        if self.variant_state and has_laid and self.hand:
            earlier = self.variant_state.by_seat
            self.variant_state = LaidEarlier((*earlier[: self.seat], True, *earlier[self.seat + 1 :]))


class Classic(Variant):
    options = (*BASE_OPTIONS, *HOUSE_RULES)
    family = "classic"
    turn = ClassicTurn

    def prepare(self, rules: Rules, state: Round, round_number: int, scores: Sequence[int] = ()) -> Round:
        if rules.extra_first_card:
            # It goes back on the stock, and `first_actions` draws it, so that the events tell only its owner.
            state = state._replace(
                stock=state.discard[-1:] + state.stock, discard=state.discard[:-1], step="draw_stock"
            )
        if rules.all_at_once_multiplier == 1:
            return state
        # In a scenario, a seat that owns a meld or has had to open has laid earlier.
        had_to_open = rules.opening_points > 0
        by_seat = tuple(seat in state.owners or (had_to_open and opened) for seat, opened in enumerate(state.opened))
        return state._replace(variant_state=LaidEarlier(by_seat))

    def first_actions(self, rules: Rules) -> Actions:
        return (DRAW_STOCK,) if rules.extra_first_card else ()

    def allowed(self, rules: Rules, state: Round) -> list[str]:
        if not state.has_drawn:
            return ["draw_stock", "draw_discard"] if state.step == "draw" else ["draw_stock"]
        on_the_table = ["meld"]
        if state.opened[state.turn]:
            on_the_table += ["lay_off", "swap_joker"] if rules.joker_swap else ["lay_off"]
        return ["put_back", *on_the_table] if state.step == "open" else [*on_the_table, "discard"]

    def settle(self, rules: Rules, state: Round) -> Settlement:
        winner, laid = state.turn if state.ending == "out" else None, state.variant_state
        gains = tuple(map(rules.hand_points, state.hands))
        if rules.scoring == "bounty":
            gains = tuple(sum(gains) if seat == winner else 0 for seat in range(len(gains)))
        if winner is None or not isinstance(laid, LaidEarlier) or laid.by_seat[winner]:
            return Settlement(winner, gains)
        factor = rules.all_at_once_multiplier
        return Settlement(winner, tuple(factor * gain for gain in gains), AllAtOnce(factor))


class Basic(Classic):
    """One deck and no opening. Whoever goes out scores the other hands."""

    title = "Basic Rummy"
    defaults = BASIC


class Romme(Classic):
    """Two decks, an opening of 30 points, joker swaps, and penalties for the cards left in hand."""

    title = "Rommé"
    defaults = ROMME


class Kalooki(Classic):
    """Kalooki 40 is Rommé with other defaults."""

    title = "Kalooki"
    defaults = ROMME._replace(
        variant="kalooki", jokers=2, joker_points=15, opening_points=40, must_discard=True, swap_from_sets="complete"
    )
    quick_match_options: ClassVar[Mapping[str, object]] = {"target_score": 150}
