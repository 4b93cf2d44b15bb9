"""A move: several actions by the player on turn, applied all or nothing."""

from collections.abc import Callable
from typing import NamedTuple

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions
from chalicelib.rummy.cards import Cards
from chalicelib.rummy.events import RoundEvent
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.turn import Turn
from chalicelib.rummy.variants.registry import variant_of


class Preview(NamedTuple):
    """Where some actions would lead. It holds nothing that the mover cannot already see."""

    is_valid: bool
    problem: Refusal | None
    """Why the actions are illegal, or are legal but not yet a move."""
    hand: Cards
    melds: tuple[Meld, ...]
    owners: tuple[int, ...]
    opening_value: int = 0
    jokers_owed: int = 0
    goes_out: bool = False


def play(rules: Rules, state: Round, actions: Actions) -> tuple[Round, list[RoundEvent]]:
    """Returns the next state and what happened, or raises a Refusal."""
    turn = _run(rules, state, actions)
    turn.require_complete()
    return turn.result(), turn.events


def preview(rules: Rules, state: Round, actions: Actions) -> Preview:
    problem = None
    try:
        turn = _run(rules, state, actions)
    except Refusal as refusal:
        at_fault = refusal.facts["action_index"]
        assert isinstance(at_fault, int)
        legal = () if refusal.code == "draw_must_end_move" else actions[:at_fault]
        return preview(rules, state, legal)._replace(is_valid=False, problem=refusal)
    try:
        turn.require_complete()
    except Refusal as refusal:
        problem = refusal
    if not actions:
        problem = Refusal("invalid_request", "A move needs at least one action.")
    if actions[-1:] == (DRAW_STOCK,):
        # Whatever the stock gives stays unseen until the move is made.
        turn = _run(rules, state, actions[:-1])
    hand = tuple(turn.hand)
    return Preview(True, problem, hand, turn.melds, turn.owners, turn.opening_value, turn.jokers_owed, turn.goes_out)


def offer_discard(
    rules: Rules, state: Round, scores: tuple[int, ...], ask: Callable[[SeatView], Actions | None]
) -> Round:
    """Before a draw from the stock, sets the wishes of computer players. `ask` returns None for a person's seat."""
    variant = variant_of(rules)
    for seat in variant.buyers(state):
        answer = ask(variant.view_on_turn(rules, state._replace(turn=seat, step="buy"), scores))
        if answer is not None:
            state = state.with_wishes(seat, state.discard[-1:] if answer == (DRAW_DISCARD,) else ())
        if state.discard[-1] in state.wishes[seat]:
            break
    return state


def played_out(view: SeatView, actions: Actions) -> Round:
    """Plays a move from the seat's view alone, or raises a Refusal. The move must not draw from the stock.

    Of the round that it returns, only the table and that seat's hand are real.
    """
    pile = view.discards or (() if view.discard_top is None else (view.discard_top,))
    hands = (view.hand,) * len(view.card_counts)
    state = Round(hands, (), pile, view.melds, view.owners, view.opened, b"", 0, view.seat, view.step, view.taken)
    state = state._replace(barred=view.barred, variant_state=view.variant_state, wild_card=view.wild_card)
    return play(view.rules, state, actions)[0]


def is_legal(view: SeatView, actions: Actions) -> bool:
    """Says whether the engine takes this move, which must not draw from the stock."""
    try:
        played_out(view, actions)
    except Refusal:
        return False
    return True


def _run(rules: Rules, state: Round, actions: Actions) -> Turn:
    # Checked before anything runs: a later action's refusal would give the top card away.
    if DRAW_STOCK in actions[:-1]:
        detail = "Drawing from the stock must be the last action of its move."
        raise Refusal("draw_must_end_move", detail).at_action(actions.index(DRAW_STOCK))
    turn = variant_of(rules).turn(rules, state)
    for index, action in enumerate(actions):
        try:
            turn.do(action)
        except Refusal as refusal:
            raise refusal.at_action(index) from None
    return turn
