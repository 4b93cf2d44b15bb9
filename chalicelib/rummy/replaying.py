"""From a move's events back to the actions that made them."""

from collections.abc import Iterable, Iterator
from itertools import chain

from chalicelib.rummy import actions, events
from chalicelib.rummy.actions import Action, Actions
from chalicelib.rummy.events import RoundEvent, ends_turn
from chalicelib.rummy.judge import Judge
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.moves import play
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.registry import judge_of

_PLAIN_ACTIONS: dict[type, Action] = {
    events.DrewStock: actions.DRAW_STOCK,
    events.StockRebuilt: actions.DRAW_STOCK,
    events.Bought: actions.DRAW_STOCK,
    events.DrewDiscard: actions.DRAW_DISCARD,
    events.PutBack: actions.PUT_BACK,
    events.Passed: actions.PASS,
}


def replay_move(rules: Rules, state: Round, recorded: Iterator[object]) -> tuple[Actions, Round, list[RoundEvent]]:
    """Plays the move behind the next of these events, up to a draw from the stock or the end of the turn."""
    first = next(recorded)
    if isinstance(first, events.Bought):
        # Wishes make no event, so a purchase is all that tells of one.
        state = state.with_wishes(first.seat, (first.card,))
    move = _recorded_move(rules, state, chain([first], recorded))
    return move, *play(rules, state, move)


def _recorded_move(rules: Rules, state: Round, recorded: Iterable[object]) -> Actions:
    judge, melds, move = judge_of(rules, state.wild_card), dict(enumerate(state.melds, 1)), []
    for event in recorded:
        if not isinstance(event, RoundEvent):
            break
        action = _action_behind(judge, event, melds)
        if action is None:
            continue
        move.append(action)
        if isinstance(event, events.Melded | events.LaidOff | events.JokerSwapped):
            melds[event.meld_id] = event.meld
        if move[-1].melds:
            # If the server found these melds itself, it may have read them otherwise than it reads a player's.
            unshown = (*move[:-1], move[-1]._replace(melds=()))
            if play(rules, state, unshown)[1][-1] == event:
                return unshown
        if move[-1] == actions.DRAW_STOCK or ends_turn(event):
            break
    return tuple(move)


def _action_behind(judge: Judge, event: RoundEvent, melds: dict[int, Meld]) -> Action | None:
    match event:
        case events.DrewFromPile():
            return actions.draw_discards(len(event.cards))
        case events.Discarded():
            return actions.discard(event.card)
        case events.Melded():
            return actions.meld(event.cards, event.meld.kind)
        case events.LaidOff():
            target = melds.get(event.meld_id)
            went_high = target is not None and judge.extended(target, event.cards, "high") == event.meld
            return actions.lay_off(event.meld_id, event.cards, "high" if went_high else "low")
        case events.JokerSwapped():
            return actions.swap_joker(event.meld_id, event.card)
        case events.VariantEvent():
            return event.action()
    return _PLAIN_ACTIONS[type(event)]
