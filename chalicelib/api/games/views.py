"""Builds what one viewer may see of a game, by listing it. `viewer` is a seat, or None for a watcher."""

from collections.abc import Sequence
from typing import Any, Literal, cast

from chalicelib.api.games import result_shapes
from chalicelib.api.games import shapes as wire
from chalicelib.api.games.meld_views import melds_view
from chalicelib.api.games.rule_options import rules_view
from chalicelib.api.games.variants import WIRES
from chalicelib.api.games.variants.base import Fields, Wire
from chalicelib.common.timestamps import timestamp
from chalicelib.games.game import Game, GameResult, RoundResult, Seat, TableSettings
from chalicelib.games.partners import chosen_partner
from chalicelib.games.watching import watch_token
from chalicelib.rummy.cards import NAMES, names
from chalicelib.rummy.deal import commitment
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.registry import judge_of, variant_of

Sort = Literal["suit", "rank", "melds"]


def wire_of(rules: Rules) -> Wire:
    return WIRES[variant_of(rules).family]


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
    view["settings"] = settings_view(game.settings)
    view["host"] = game.host
    view["watch_token"] = watch_token(game)
    if game.status == "lobby":
        view["invited"] = invited_view(game)
        if partner := chosen_partner(game):
            view["partner"] = partner
    if game.has_chat:
        view["chat"] = True
    if game.scenario is not None:
        view["scenario"] = True
    if game.round is not None:
        view["round"] = _round(game, game.round)
    if game.last_round is not None:
        view["last_round"] = round_result_view(game.rules, game.last_round)
    if game.rematch_id is not None:
        view["rematch_id"] = game.rematch_id
    return view


def round_result_view(rules: Rules, result: RoundResult) -> result_shapes.RoundResult:
    judge = judge_of(rules, result.wild_card)
    view: result_shapes.RoundResult = {
        "number": result.number,
        "reason": result.reason,
        "seed": result.seed.hex(),
        "deal_commitment": commitment(result.seed).hex(),
        "dealer": result.dealer,
        "seats": [
            {
                "seat": seat,
                "cards": names(sorted(hand)),
                "hand_points": judge.points(hand),
                "gained": result.gains[seat],
                "score": result.scores[seat],
            }
            for seat, hand in enumerate(result.hands)
        ],
    }
    for seat in result.stand_ins:
        view["seats"][seat]["stand_in"] = True
    if result.winner is not None:
        view["winner"] = result.winner
    if result.wild_card is not None:
        view["wild_card"] = NAMES[result.wild_card]
    if result.breakdown is not None:
        _add([view], [wire_of(rules).result(result.breakdown)])
        _add(view["seats"], wire_of(rules).result_seats(judge, result.breakdown))
    return view


def game_result_view(result: GameResult) -> result_shapes.GameResult:
    standings: list[result_shapes.Standing] = [
        {"seat": seat, "rank": rank, "score": score} for seat, rank, score in result.standings
    ]
    for standing in standings:
        if result.bonuses:
            standing["bonus"] = result.bonuses[standing["seat"]]
        if result.rating_changes:
            standing["rating_change"] = result.rating_changes[standing["seat"]]
    view: result_shapes.GameResult = {"reason": result.reason, "standings": standings}
    if result.is_void:
        view["void"] = True
    return view


def outline_view(game: Game) -> wire.GameOutline:
    view: wire.GameOutline = {
        "id": game.id,
        "version": game.version,
        "event_seq": game.event_seq,
        "status": game.status,
        "variant": game.rules.variant,
        "seats": _seats(game),
        "waiting_for": game.waiting_for,
        "updated_at": timestamp(game.updated_at),
    }
    if game.deadline is not None and not (game.settings.untimed and game.round_number):
        view["deadline"] = timestamp(game.deadline)
    if game.is_paused:
        view["paused"] = True
    if game.result is not None:
        view["result"] = game_result_view(game.result)
    if game.club_id is not None:
        view["club_id"] = game.club_id
    if game.tournament_id is not None:
        view["tournament_id"] = game.tournament_id
    return view


def invited_view(game: Game) -> list[wire.Invitee]:
    return [
        {"player_id": each.player_id, "name": each.name, "state": each.state}
        for each in game.invitations
        if each.state != "closed"
    ]


def settings_view(settings: TableSettings) -> wire.TableSettings:
    view: wire.TableSettings = {
        "seat_count": settings.seat_count,
        "turn_seconds": settings.turn_seconds,
        "next_round": settings.next_round,
        "visibility": settings.visibility,
        "hints": settings.hints,
        "shuffle_seats": settings.shuffle_seats,
        "untimed": settings.untimed,
        "rated": settings.rated,
    }
    if settings.quick_match:
        view["quick_match"] = True
    if settings.fill_with_bots_after is not None:
        view["fill_with_bots_after"] = settings.fill_with_bots_after
    return view


def _seats(game: Game) -> list[wire.Seat]:
    state, rules = game.round, game.rules
    views = [_seat(number, seat, state) for number, seat in enumerate(game.seats)]
    if state is not None and state.variant_state is not None:
        _add(views, wire_of(rules).seats(rules, state))
    for number, seat in enumerate(game.seats):
        if seat.missed_turns and game.is_last_chance(number):
            views[number]["last_chance"] = True
    for number, until in game.away:
        views[number]["away_until"] = timestamp(until)
    for number, until in game.call_offs:
        if game.seats[number].is_person:
            views[number]["call_off_until"] = timestamp(until)
    if rules.side_count and game.round_number:
        _add(views, [{"side": rules.side_of(seat)} for seat in range(len(views))])
    if game.variant.knockout_score(rules) is not None:
        _add(views, [{"eliminated": game.is_eliminated(seat)} for seat in range(len(views))])
    return views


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
    if game.variant.has_open_pile:
        view["discards"] = names(state.discard)
    if state.taken is not None:
        view["taken_card"] = NAMES[state.taken]
    if state.wild_card is not None:
        view["wild_card"] = NAMES[state.wild_card]
    if state.variant_state is not None:
        _add([view], [wire_of(game.rules).round(game.rules, state)])
        _add(view["melds"], wire_of(game.rules).melds(state))
    return view


def _you(game: Game, number: int, sort: Sort) -> wire.You:
    seat, state, variant = game.seats[number], game.round, game.variant
    view: wire.You = {
        "seat": number,
        "allowed": variant.allowed(game.rules, state) if state and state.turn == number else [],
        "last_move_seq": seat.last_move_seq,
        "missed_turns": seat.missed_turns,
    }
    if game.sees_hand(number):
        hand, judge = state.hands[number] if state else (), judge_of(game.rules, state and state.wild_card)
        view["hand"] = names(judge.by_rank(hand) if sort == "rank" else sorted(hand))
        if state is not None and sort == "melds":
            view["hand"] = names(variant.by_melds(game.rules, state, number))
        view["hand_points"] = judge.points(hand)
        if variant.keeps_melds_in_hand:
            view["deadwood_points"] = judge.points(judge.best(hand).deadwood)
        if state is not None and state.wishes:
            view["wishes"] = names(state.wishes[number])
        if state is not None and state.variant_state is not None:
            _add([view], [wire_of(game.rules).you(game.rules, state, number)])
    return view


def _add(views: Sequence[Any], additions: Sequence[Fields]) -> None:
    for view, fields in zip(views, additions, strict=False):
        view.update(fields)
