"""Builds what one viewer may see of a game, by listing it. `viewer` is a seat, or None for a watcher."""

from functools import lru_cache
from typing import Literal, cast

from chalicelib.api.games import shapes as wire
from chalicelib.api.games.rule_options import rules_view
from chalicelib.common.timestamps import timestamp
from chalicelib.games.game import Game, GameResult, RoundResult, Seat
from chalicelib.games.watching import watch_token
from chalicelib.rummy.all_at_once import AllAtOnce
from chalicelib.rummy.cards import JOKER, NAMES, RANK, Cards, names
from chalicelib.rummy.deal import commitment
from chalicelib.rummy.melds import Meld, accepts, jokers_in, meld_points
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.arranging import least_deadwood
from chalicelib.rummy.state import Round

Sort = Literal["suit", "rank", "melds"]


def player_view(game: Game, player_id: str, sort: Sort = "suit") -> wire.Game:
    view = screen_view(game)
    view["you"] = _you(game, game.seat_of(player_id), sort)
    return view


def screen_view(game: Game) -> wire.Game:
    view = watcher_view(game)
    if game.status == "lobby":
        view["join_code"] = game.join_code
    return view


def watcher_view(game: Game) -> wire.Game:
    view = cast(wire.Game, outline_view(game))
    view["rules"] = rules_view(game.rules)
    view["settings"] = settings_view(game)
    view["host"] = game.host
    view["watch_token"] = watch_token(game)
    if game.scenario is not None:
        view["scenario"] = True
    if game.round is not None:
        view["round"] = _round(game, game.round)
    if game.last_round is not None:
        view["last_round"] = round_result_view(game.rules, game.last_round)
    if game.rematch_id is not None:
        view["rematch_id"] = game.rematch_id
    return view


@lru_cache(maxsize=4096)
def hand_meld_view(rules: Rules, meld: Meld) -> wire.HandMeld:
    """Cached, since every answer repeats the whole table. Callers must not change the result."""
    return {
        "kind": meld.kind,
        "cards": names(meld.cards),
        "points": meld_points(rules, meld),
        "jokers": [{"index": index, "stands_for": names(cards)} for index, cards in jokers_in(meld)],
        "accepts": names(accepts(rules, meld)),
    }


def meld_view(rules: Rules, meld_id: int, owner: int, meld: Meld) -> wire.Meld:
    return {**hand_meld_view(rules, meld), "id": meld_id, "owner": owner}


def round_result_view(rules: Rules, result: RoundResult) -> wire.RoundResult:
    view: wire.RoundResult = {
        "number": result.number,
        "reason": result.reason,
        "seed": result.seed.hex(),
        "deal_commitment": commitment(result.seed).hex(),
        "dealer": result.dealer,
        "seats": [
            {
                "seat": seat,
                "cards": names(sorted(hand)),
                "hand_points": rules.hand_points(hand),
                "gained": result.gains[seat],
                "score": result.scores[seat],
            }
            for seat, hand in enumerate(result.hands)
        ],
    }
    if result.winner is not None:
        view["winner"] = result.winner
    if isinstance(result.breakdown, AllAtOnce):
        view["all_at_once"] = True
    return view


def game_result_view(result: GameResult) -> wire.GameResult:
    return {
        "reason": result.reason,
        "standings": [{"seat": seat, "rank": rank, "score": score} for seat, rank, score in result.standings],
    }


def outline_view(game: Game) -> wire.GameOutline:
    view: wire.GameOutline = {
        "id": game.id,
        "version": game.version,
        "event_seq": game.event_seq,
        "status": game.status,
        "variant": game.rules.variant,
        "seats": [_seat(number, seat, game.round) for number, seat in enumerate(game.seats)],
        "waiting_for": game.waiting_for,
        "updated_at": timestamp(game.updated_at),
    }
    if game.deadline is not None:
        view["deadline"] = timestamp(game.deadline)
    if game.is_paused:
        view["paused"] = True
    if game.result is not None:
        view["result"] = game_result_view(game.result)
    return view


def settings_view(game: Game) -> wire.TableSettings:
    settings = game.settings
    return {
        "seat_count": settings.seat_count,
        "turn_seconds": settings.turn_seconds,
        "next_round": settings.next_round,
        "visibility": settings.visibility,
        "hints": settings.hints,
    }


def _seat(number: int, seat: Seat, state: Round | None) -> wire.Seat:
    view: wire.Seat = {
        "seat": number,
        "name": seat.name,
        "has_left": seat.left is not None,
        "card_count": len(state.hands[number]) if state else 0,
        "opened": state.opened[number] if state else False,
        "score": seat.score,
    }
    if seat.player_id is not None:
        view["player_id"] = seat.player_id
    if seat.bot is not None:
        view["bot"] = seat.bot
    if seat.left is not None:
        view["left_reason"] = seat.left
    return view


def _round(game: Game, state: Round) -> wire.Round:
    view: wire.Round = {
        "number": game.round_number,
        "first_seq": game.round_first_seq,
        "dealer": state.dealer,
        "turn": state.turn,
        "phase": "play" if state.has_drawn else "draw",
        "deal_commitment": commitment(state.seed).hex(),
        "stock_count": len(state.stock),
        "discard_count": len(state.discard),
        "melds": melds_view(game.rules, state.owners, state.melds),
    }
    if state.discard:
        view["discard_top"] = NAMES[state.discard[-1]]
    if state.taken is not None:
        view["taken_card"] = NAMES[state.taken]
    return view


def melds_view(rules: Rules, owners: tuple[int, ...], melds: tuple[Meld, ...]) -> list[wire.Meld]:
    return [meld_view(rules, meld_id, owners[meld_id - 1], meld) for meld_id, meld in enumerate(melds, 1)]


def _you(game: Game, number: int, sort: Sort) -> wire.You:
    seat, state = game.seats[number], game.round
    view: wire.You = {
        "seat": number,
        "allowed": list(game.variant.allowed(game.rules, state)) if state and state.turn == number else [],
        "last_move_seq": seat.last_move_seq,
        "missed_turns": seat.missed_turns,
    }
    if game.sees_hand(number):
        hand = state.hands[number] if state else ()
        view["hand"] = names(_sorted(game.rules, hand, sort))
        view["hand_points"] = game.rules.hand_points(hand)
    return view


def _sorted(rules: Rules, hand: Cards, sort: Sort) -> list[int]:
    if sort == "melds":
        melds, deadwood = least_deadwood(rules, tuple(sorted(hand)))
        return [card for meld in melds for card in meld.cards] + sorted(deadwood)
    return sorted(hand, key=lambda card: (card == JOKER, RANK[card], card)) if sort == "rank" else sorted(hand)
