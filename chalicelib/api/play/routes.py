"""Seeing a game and playing it."""

from chalicelib.api.games import shapes as wire
from chalicelib.api.games import views
from chalicelib.api.games.event_shapes import EventPage, EventsQuery, ReplayQuery, RoundReplay, ScoreSheet
from chalicelib.api.games.event_views import event_views
from chalicelib.api.games.history_views import caught_up_view, replay_view, score_sheet_view
from chalicelib.api.games.meld_views import melds_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.fields import to_cards
from chalicelib.api.http.problems import RULE_CODES, problem
from chalicelib.api.http.routing import Router
from chalicelib.api.play import shapes
from chalicelib.api.play.actions import to_actions
from chalicelib.games.play import require_hints
from chalicelib.rummy.cards import names
from chalicelib.rummy.moves import Preview
from chalicelib.rummy.rules import Rules
from chalicelib.service.play import moves, reading

router = Router("Playing")


@router.route("GET", "/v1/games/{id}", has_etag=True, errors=("hints_disabled",))
def get_game(call: Call, query: shapes.GameQuery) -> wire.Game:
    """Get a game

    As the caller may see it. If another seat's deadline has passed, this read enforces it."""
    stored = reading.look_as_player(call.backend, call.player.id, call.game_id)
    if query.sort == "melds":
        require_hints(stored.game)
    view = views.player_view(stored.game, call.player.id, query.sort)
    return caught_up_view(call, stored, view, query)


@router.route("POST", "/v1/games/{id}/moves", is_move=True, errors=("stale_version", "wrong_status", *RULE_CODES))
def submit_move(call: Call, body: shapes.MoveRequest) -> shapes.MoveOutcome:
    """Make a move

    One or more actions, applied in order, all or nothing. `draw_stock` must be the last action of its move.
    Sending the same move again is safe at any time: the answer then has `replayed: true`."""
    player_id, actions = call.player.id, to_actions(body.actions)
    game, events, replayed = moves.submit_move(call.backend, player_id, call.game_id, body.expected_version, actions)
    return {
        "game": views.player_view(game, player_id),
        "events": event_views(game, game.seat_of(player_id), events),
        "replayed": replayed,
    }


@router.route("POST", "/v1/games/{id}/moves/check", errors=("stale_version", "wrong_status"))
def check_move(call: Call, body: shapes.MoveCheckRequest) -> shapes.MoveCheck:
    """Try actions without playing them

    For staging a turn: undo by dropping actions. A check never shows a card from the stock."""
    actions = to_actions(body.actions)
    game, preview = moves.check_move(call.backend, call.player.id, call.game_id, body.expected_version, actions)
    return check_view(game.rules, preview)


@router.route(
    "PUT", "/v1/games/{id}/wishes", errors=("wrong_status", "stale_version", "not_your_turn", "action_not_allowed")
)
def set_wishes(call: Call, body: shapes.WishesRequest) -> wire.Game:
    """Say which discards you would buy

    In Contract Rummy, on or off turn. It replaces your wishes for this round, which show only as `you.wishes`. It
    changes no `version` and sends no notice. After 12 changes in a minute with no move, it is `rate_limited`."""
    cards = to_cards(body.cards)
    game = moves.set_wishes(call.backend, call.player.id, call.game_id, cards, body.round_number, body.buys_left)
    return views.player_view(game, call.player.id)


@router.route("POST", "/v1/games/{id}/decision", errors=("not_host", "wrong_status", "not_your_turn"))
def decide(call: Call, body: shapes.DecisionRequest) -> wire.Game:
    """Play on or tally up

    Between rounds. The table's `next_round` setting says who decides. Repeating a recorded choice changes nothing."""
    game = moves.decide(call.backend, call.player.id, call.game_id, body.round_number, body.choice)
    return views.player_view(game, call.player.id)


@router.route("GET", "/v1/games/{id}/events")
def list_events(call: Call, query: EventsQuery) -> EventPage:
    """Read a game's events

    Oldest first, with only the private cards that belong to the caller."""
    stored = reading.look_as_player(call.backend, call.player.id, call.game_id)
    events, has_more = reading.read_events(call.backend, stored, query.after, query.limit)
    return {"items": event_views(stored.game, stored.game.seat_of(call.player.id), events), "has_more": has_more}


@router.route("GET", "/v1/games/{id}/rounds", has_etag=True)
def list_rounds(call: Call) -> ScoreSheet:
    """Read the score sheet

    Every round that has ended, first to last, each with the seed that proves its deal."""
    return score_sheet_view(call, reading.look_as_player(call.backend, call.player.id, call.game_id))


@router.route("GET", "/v1/games/{id}/rounds/{number}")
def get_round(call: Call, query: ReplayQuery) -> RoundReplay:
    """Replay a round

    With the cards dealt to each seat, and every card shown. A round that has not ended is `not_found`."""
    return replay_view(call, reading.look_as_player(call.backend, call.player.id, call.game_id), query)


def check_view(rules: Rules, preview: Preview) -> shapes.MoveCheck:
    view: shapes.MoveCheck = {
        "valid": preview.is_valid,
        "complete": preview.problem is None,
        "hand": names(sorted(preview.hand)),
        "melds": melds_view(rules, preview.owners, preview.melds),
        "opening_value": preview.opening_value,
        "jokers_owed": preview.jokers_owed,
        "goes_out": preview.goes_out,
    }
    if preview.problem is not None:
        view["problem"] = problem(preview.problem)
    return view
