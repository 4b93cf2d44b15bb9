"""The tables that a soak's players open, and the moves that they make."""

from benchmarks.arena.options import random_table_of
from chalicelib.api.play.actions import MoveAction
from chalicelib.bots.players import choose_move
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.storage.games import load_game
from tests.support.moves import DRAW, DROP, PASS, TAKE, declare, discard, knock, take


def any_table(world):
    rng, variant = world.rng, world.next_variant()
    rules, most_seats = random_table_of(variant, rng)
    length = {"stalemate_turns": rng.choice([10, 30]), "target_score": None, "max_rounds": rng.randint(1, 4)}
    options = rules.options() | {"pool": rng.choice([None, 21, 61])} | length
    options["last_contract"] = min(options.get("first_contract", 1) + 1, 7)
    return {
        "variant": variant,
        "rules": {name: options[name] for name in REGISTRY[variant].options},
        "seat_count": rng.choice([2, 4, 4, 4] if variant == "canasta" else [2, most_seats]),
        "bots": rng.choices(["easy", "normal", "hard"], k=int(rng.random() < 0.3)),
        "turn_seconds": rng.choice([5, 20, 60, 3600, 86_400]),
        "next_round": rng.choice(["host", "everyone", "auto"]),
        "visibility": "public",
        "shuffle_seats": rng.random() < 0.3,
    }


def rated_table(world):
    """Most are of one variant, so that players reach its board before they delete their accounts."""
    rng = world.rng
    return {
        "variant": world.favourite_variant if rng.random() < 0.7 else world.next_variant(),
        "rated": True,
        "turn_seconds": rng.choice([5, 20]),
        "invite": [world.members.any_id() for _ in range(rng.choice([1, 1, 2]))],
    }


def good_move(world, view):
    """Often none, to save the solver's time. It is worked out here, since a rated table gives no hints."""
    rng, phase = world.rng, view["round"]["phase"]
    if rng.random() < 0.1:
        return None
    if phase == "draw" and rng.random() < 0.3:
        return [DRAW]
    if phase == "play" and rng.random() < 0.5 and (hand := view["you"].get("hand")):
        return [discard(rng.choice(hand))]
    return sound_move(world, view)


def sound_move(world, view):
    game = load_game(world.store.table, view["id"]).game
    if game.round is None or game.round.turn != view["you"]["seat"]:
        return None
    return [
        MoveAction.from_domain(action).model_dump(exclude_none=True)
        for action in choose_move("normal", game.view_on_turn(), None, world.rng)
    ]


def any_wishes(rng, view):
    """Most often they hold the discard that is on offer."""
    cards = [*view["you"].get("lacking", []), view.get("round", {}).get("discard_top", "JK")]
    return {"cards": [card for card in cards if rng.random() < 0.8]}


def any_move(rng, view):
    card = rng.choice(view["you"].get("hand") or ["JK"])
    return [rng.choice([DRAW, TAKE, discard(card)] * 3 + [PASS, DROP, take(2), knock(card), declare(card)])]
