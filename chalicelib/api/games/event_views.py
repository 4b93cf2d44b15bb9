"""Builds what one viewer may see of each event, by listing it."""

from collections.abc import Iterable
from typing import Any, cast

from chalicelib.api.games.event_shapes import GameEvent
from chalicelib.api.games.meld_views import meld_view
from chalicelib.api.games.variants.base import Fields
from chalicelib.api.games.views import game_result_view, round_result_view, wire_of
from chalicelib.common.timestamps import timestamp
from chalicelib.games import events as of_game
from chalicelib.games.events import Event
from chalicelib.games.game import Game
from chalicelib.rummy import events as of_round
from chalicelib.rummy.cards import NAMES, Card, names
from chalicelib.rummy.rules import Rules
from chalicelib.storage.history import LoggedEvent


def event_views(game: Game, viewer: int | None, events: Iterable[LoggedEvent]) -> list[GameEvent]:
    return _views(game.rules, viewer if game.sees_hand(viewer) else None, events)


def unveiled_event_views(rules: Rules, events: Iterable[LoggedEvent]) -> list[GameEvent]:
    """Shows each event as its own seat saw it, with every card. Use it only for a round that has ended."""
    return [view for each in events for view in _views(rules, getattr(each.event, "seat", None), [each])]


def _views(rules: Rules, owner: int | None, events: Iterable[LoggedEvent]) -> list[GameEvent]:
    views = []
    for seq, version, at, event in events:
        view: dict[str, Any] = {"seq": seq, "version": version, "at": timestamp(at)}
        for name, value in _fields(rules, owner, event).items():
            if value is not None:
                view[name] = value
        if getattr(event, "automatic", False):
            view["automatic"] = True
        views.append(cast(GameEvent, view))
    return views


def _fields(rules: Rules, owner: int | None, event: Event) -> Fields:
    """`owner` is the seat whose private cards may be shown."""
    match event:
        case of_round.DrewStock(seat, drawn):
            return {"type": "drew_stock", "seat": seat, "card": _name(drawn) if seat == owner else None}
        case of_round.Discarded(seat, card):
            return {"type": "discarded", "seat": seat, "card": NAMES[card], "discard_top": NAMES[card]}
        case of_round.DrewDiscard(seat, card, top):
            return {"type": "drew_discard", "seat": seat, "card": NAMES[card], "discard_top": _name(top)}
        case of_round.PutBack(seat, card):
            return {"type": "put_back", "seat": seat, "card": NAMES[card], "discard_top": NAMES[card]}
        case of_round.Melded(seat, cards, meld_id, laid_by, meld):
            return {
                "type": "melded",
                "seat": seat,
                "cards": names(cards),
                "meld": meld_view(rules, meld_id, laid_by, meld),
            }
        case of_round.LaidOff(seat, cards, meld_id, laid_by, meld):
            return {
                "type": "laid_off",
                "seat": seat,
                "cards": names(cards),
                "meld": meld_view(rules, meld_id, laid_by, meld),
            }
        case of_round.JokerSwapped(seat, card, meld_id, laid_by, meld):
            return {
                "type": "joker_swapped",
                "seat": seat,
                "card": NAMES[card],
                "meld": meld_view(rules, meld_id, laid_by, meld),
            }
        case of_round.StockRebuilt(stock_count, top):
            return {"type": "stock_rebuilt", "stock_count": stock_count, "discard_top": _name(top)}
        case of_round.DrewFromPile(seat, cards, top):
            taken = names(cards)
            return {"type": "drew_discard", "seat": seat, "card": taken[0], "cards": taken, "discard_top": _name(top)}
        case of_round.Passed(seat):
            return {"type": "passed", "seat": seat}
        case of_round.Bought(seat, card, penalty_card, top):
            extra = _name(penalty_card) if seat == owner else None
            return {
                "type": "bought",
                "seat": seat,
                "card": NAMES[card],
                "penalty_card": extra,
                "discard_top": _name(top),
            }
        case of_game.RoundStarted():
            return {
                "type": "round_started",
                "round_number": event.round_number,
                "dealer": event.dealer,
                "turn": event.turn,
                "hand_size": max(map(len, event.hands)),
                "stock_count": event.stock_count,
                "discard_top": _name(event.discard_top),
                "discards": [*names(event.covered), _name(event.discard_top)] if event.covered else None,
                "deal_commitment": event.deal_commitment.hex(),
                "cards": None if owner is None else names(event.hands[owner]),
                "wild_card": _name(event.wild_card),
            }
        case of_game.PlayerJoined(player_id):
            return {"type": "player_joined", "player_id": player_id}
        case of_game.PlayerLeft():
            return {"type": "player_left", "player_id": event.player_id, "seat": event.seat, "reason": event.reason}
        case of_game.PlayerReturned(player_id, seat):
            return {"type": "player_returned", "player_id": player_id, "seat": seat}
        case of_game.TurnTimedOut(seat):
            return {"type": "turn_timed_out", "seat": seat}
        case of_game.HostChanged(seat):
            return {"type": "host_changed", "seat": seat}
        case of_game.Decided(seat, choice):
            return {"type": "decided", "seat": seat, "choice": choice}
        case of_game.RoundEnded():
            return {"type": "round_ended", "round_result": round_result_view(rules, event.result)}
        case of_game.GameEnded():
            return {"type": "game_ended", "result": game_result_view(event.result)}
        case of_game.CalledOff(by):
            return {"type": "called_off", "by": by}
        case of_game.RematchCreated(rematch_id):
            return {"type": "rematch_created", "rematch_id": rematch_id}
        case _:
            return wire_of(rules).event(rules, event, shows_private_cards=event.seat == owner)


def _name(card: Card | None) -> str | None:
    return None if card is None else NAMES[card]
