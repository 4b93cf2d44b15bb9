"""The routes for a hint and for the review of a round, and the words of their reasons."""

from typing import TYPE_CHECKING, Annotated, NotRequired

from chalicelib.api.games.event_shapes import ReplayQuery
from chalicelib.api.games.variants import WIRES
from chalicelib.api.http.call import Call
from chalicelib.api.http.routing import Router
from chalicelib.api.http.shapes import Points, Shape, Values
from chalicelib.api.play.actions import MoveAction
from chalicelib.games.game import Game
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.cards import NAMES, names
from chalicelib.rummy.melds import Kind
from chalicelib.service.play import reading

if TYPE_CHECKING:
    from chalicelib.bots.reasons import Reason

router = Router("Playing")

MOST_DECISIONS = 50
MERITS = {
    "goes_out": "This goes out.",
    "good_knock": "With {points} of deadwood, a knock is worth more than playing on.",
    "good_drop": "This hand is likely to cost more than a drop.",
    "only_draw": "The discard cannot be taken now.",
    "leaves_discard": "{card} does too little for this hand.",
    "stays_in": "Going out now would probably lose the game.",
    "waits_to_knock": "Playing on, for a better hand or an undercut, is worth more than a knock now.",
    "takes_wild": "{card} is wild, so it fits almost anywhere.",
    "takes_to_meld": "{card} has a place in a meld.",
    "takes_to_keep": "{card} helps more than a card from the stock is likely to.",
    "lays_down": "Cards on the table cannot be caught in the hand.",
    "holds_back": "Melds that stay in the hand give the others no lay-offs and no warning.",
    "sheds_points": "{card} counts much, and has no partner that could make a meld.",
    "sheds_loose_card": "{card} has no partner that could make a meld.",
    "least_needed": "{card} is the card that this hand can best spare.",
}
FAULTS = {
    "missed_going_out": "You could have gone out.",
    "went_out_too_soon": "Going out now would probably lose the game.",
    "scored_less": "Another way to go out scored more.",
    "missed_knock": "A knock with {points} of deadwood was worth more than playing on.",
    "early_knock": "Playing on was worth more than a knock with {points} of deadwood.",
    "weaker_knock": "Another knock, with {points} of deadwood, gave less away.",
    "missed_drop": "This hand was likely to cost more than a drop.",
    "early_drop": "This hand was likely to cost less than the drop.",
    "missed_discard": "{card} was worth taking from the pile.",
    "needless_take": "{card} was not worth taking from the pile.",
    "wrong_depth": "It was better to take the pile down to {card}.",
    "threw_wild": "{card} is wild, and too useful to discard.",
    "broke_meld": "Discarding {card} broke your {kind}.",
    "fed_joker": "{card} can be swapped for a joker on the table.",
    "fed_pile": "{card} goes with {cards} in the pile, so it made the pile better to take.",
    "fed_table": "{card} fits a meld on the table, so it can be laid off.",
    "fed_opponent": "{name} had taken {cards}, so {card} was likely to feed them.",
    "missed_swap": "{card} could have won a joker from the table.",
    "spent_joker": "It was better to keep the joker for a later meld.",
    "laid_too_soon": "Laying down warns the others and lets them lay off, so it was better to hold {count} back.",
    "held_too_long": "You held back {count} that it was safer to lay down.",
    "other_melds": "Other melds left a better hand, or gave the others less to lay off on.",
    "broke_pair": "{card} had a partner in your hand, and {count} that you had not seen would have made them a meld.",
    "kept_points": "Keeping {card} left its {points} at risk.",
    "risky_discard": "{name} was more likely to have a use for {card} than for {cards}.",
    "kept_less_useful": "{card} did more for this hand than {cards}.",
}
for _wire in WIRES.values():
    MERITS |= _wire.merits
    FAULTS |= _wire.faults
DETAILS = MERITS | FAULTS
_COUNTED_IN_POINTS = {code for code, detail in DETAILS.items() if "{points}" in detail}


class Explained(Shape):
    reason: Annotated[str, Values(tuple(DETAILS))]
    """Why the move is good or, in a review that finds a better one, what was wrong with it."""
    detail: str
    """A sentence that can be shown to a player. Its facts also come as fields, for translation."""
    card: NotRequired[str]
    """The card that the reason is about."""
    cards: NotRequired[list[str]]
    """In `fed_opponent`, the cards that `seat` had taken, and in `fed_pile`, cards in the pile.
    Otherwise, the better discard."""
    seat: NotRequired[int]
    kind: NotRequired[Annotated[str, Values(Kind)]]
    count: NotRequired[int]
    """A number of cards."""
    points: NotRequired[int]


class Hint(Explained):
    actions: list[MoveAction]


class ReviewItem(Explained):
    """A draw from the stock, or the rest of a turn, however many moves it was sent in."""

    seq: int
    """The number of its first event."""
    played: list[MoveAction]
    best: list[MoveAction]
    loss: Points
    """In expected points. Near the end of a game, a point counts by how much it changes the chance of winning."""
    verdict: Annotated[str, Values(("best", "fine", "mistake", "blunder"))]
    """A `mistake` loses at least 2 points, and a `blunder` at least 5, or 20 times that in a game to thousands."""


class Review(Shape):
    items: list[ReviewItem]
    total_loss: Points
    """The sum over `items`."""
    has_more: bool
    """True if there are more than 50 decisions. Ask again with `after`."""


@router.route("GET", "/v1/games/{id}/hint", errors=("hints_disabled", "wrong_status", "not_your_turn"))
def get_hint(call: Call) -> Hint:
    """Get a suggested move

    The move that a `hard` computer player would make, ready to send, with its reason. It is worked out from what the
    caller can see and has seen. If the hand can go out, it does, unless melds score and playing on is worth more."""
    from chalicelib.service.play.coaching import suggest_move

    game, (move, reason) = suggest_move(call.backend, call.player.id, call.game_id)
    return {"actions": _actions_view(move), **reason_view(game, reason)}


@router.route("GET", "/v1/games/{id}/rounds/{number}/review")
def get_review(call: Call, query: ReplayQuery) -> Review:
    """Review your play in a round

    Judges each of the caller's decisions from what they could see at the time, also at a table without hints. Moves
    that the server made for them are left out. A round that has not ended is `not_found`."""
    from chalicelib.service.play.coaching import review_round

    stored = reading.look_as_player(call.backend, call.player.id, call.game_id)
    page, has_more = review_round(call.backend, call.player.id, stored, call.round_number, query.after, MOST_DECISIONS)
    items: list[ReviewItem] = [
        {
            "seq": seq,
            "played": _actions_view(played),
            "best": _actions_view(best),
            "loss": loss,
            "verdict": verdict,
            **reason_view(stored.game, reason),
        }
        for seq, played, (best, loss, verdict, reason) in page
    ]
    return {"items": items, "total_loss": round(sum(item["loss"] for item in items), 1), "has_more": has_more}


def reason_view(game: Game, reason: "Reason") -> Explained:
    code, card, cards, seat, kind, number = reason
    view: Explained = {"reason": code, "detail": ""}
    if card is not None:
        view["card"] = NAMES[card]
    if cards:
        view["cards"] = names(cards)
    if seat is not None:
        view["seat"] = seat
    if kind is not None:
        view["kind"] = kind
    if number is not None:
        view["points" if code in _COUNTED_IN_POINTS else "count"] = number
    plural = "" if number == 1 else "s"
    view["detail"] = DETAILS[code].format(
        card=view.get("card"),
        cards=" and ".join(names(cards)).replace(" and ", ", ", len(cards) - 2),
        name=None if seat is None else game.seats[seat].name,
        kind=kind,
        count=f"{number} card{plural}",
        points=f"{number} point{plural}",
    )
    return view


def _actions_view(actions: Actions) -> list[MoveAction]:
    return [MoveAction.from_domain(action) for action in actions]
