"""Plays rounds and matches on the real engine. An illegal move raises its Refusal: there is no fallback here."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import count
from typing import TypeAlias

from benchmarks.arena.baseline import baseline_move
from benchmarks.arena.patient import patient_move
from benchmarks.arena.patient_500 import patient_500_move
from benchmarks.arena.patient_gin import patient_gin_move
from benchmarks.arena.patient_indian import patient_indian_move
from benchmarks.arena.simple_gin import simple_gin_move
from chalicelib.bots.memory import Memory, first_memory, remember
from chalicelib.bots.players import choose_move
from chalicelib.rummy.actions import DRAW_STOCK, Actions
from chalicelib.rummy.events import public
from chalicelib.rummy.moves import offer_discard, play
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variants.registry import variant_of

Player: TypeAlias = Callable[[SeatView, Memory | None, random.Random], Actions]

_PATIENT: dict[str, Player] = {
    "classic": patient_move,
    "gin": patient_gin_move,
    "rummy500": patient_500_move,
    "indian": patient_indian_move,
}
"""By family. They are held out: `hard` is never trained against them, and no weights are chosen by them."""


def _patient_move(view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
    return _PATIENT[variant_of(view.rules).family](view, memory, rng)


PLAYERS: dict[str, Player] = {
    "baseline": baseline_move,
    "simple": simple_gin_move,
    "patient": _patient_move,
    "easy": partial(choose_move, "easy"),
    "normal": partial(choose_move, "normal"),
    "hard": partial(choose_move, "hard"),
}


class UnfinishedRound(Exception):
    pass


def seed_of(*labels: object) -> bytes:
    return sha256(":".join(map(str, labels)).encode()).digest()


def dealt(rules: Rules, seats: int, dealer: int, seed: bytes, scores: Sequence[int] = (), number: int = 1) -> Round:
    """Deals a round, ready for its first turn."""
    variant = variant_of(rules)
    return variant.after_deal(variant.deal(rules, seats, dealer, seed, scores, number))[0]


def after_move(rules: Rules, state: Round, memory: Memory, move: Actions) -> tuple[Round, Memory]:
    state, events = play(rules, state, move)
    return state, remember(memory, [public(event) for event in events])


def after_offering(
    rules: Rules,
    state: Round,
    memory: Memory,
    move: Actions,
    players: Sequence[Player],
    scores: tuple[int, ...],
    rng: random.Random,
) -> tuple[Round, Memory]:
    """Plays the move, once the other players have said whether they would buy the discard."""
    if move == (DRAW_STOCK,):
        state = offer_discard(rules, state, scores, lambda view: players[view.seat](view, memory, rng))
    return after_move(rules, state, memory, move)


def positions(
    rules: Rules,
    state: Round,
    players: Sequence[Player],
    scores: tuple[int, ...],
    rng: random.Random,
    memory: Memory | None = None,
) -> Iterator[tuple[Round, Memory]]:
    """The round before each move, and at its end."""
    variant, memory = variant_of(rules), memory or first_memory(len(players), state.discard_top)
    # A turn takes three moves at most, and only a card leaving a hand for the table puts off a stalemate.
    for _ in range(3 * (rules.stalemate_turns + 1) * (sum(map(len, state.hands)) + 1)):
        yield state, memory
        if state.ending:
            return
        move = players[state.turn](variant.view_on_turn(rules, state, scores), memory, rng)
        state, memory = after_offering(rules, state, memory, move, players, scores, rng)
    raise UnfinishedRound(state)


def play_round(
    rules: Rules,
    state: Round,
    players: Sequence[Player],
    scores: tuple[int, ...],
    rng: random.Random,
    memory: Memory | None = None,
) -> Round:
    *_, (end, _memory) = positions(rules, state, players, scores, rng, memory)
    return end


def play_match(rules: Rules, players: Sequence[Player], label: str) -> tuple[int, ...]:
    """The final totals. The label fixes every deal, whoever sits where."""
    variant, seats = variant_of(rules), len(players)
    scores, dealer = (0,) * seats, 0
    rng = random.Random(seed_of(label, "players"))
    for number in count():
        start = dealt(rules, seats, dealer, seed_of(label, number), scores, number + 1)
        end = play_round(rules, start, players, scores, rng)
        settlement = variant.settle(rules, end)
        scores = tuple(score + gained for score, gained in zip(scores, settlement.gains, strict=True))
        if variant.limit_reached(rules, scores, number + 1):
            break
        out = [seat for seat, score in enumerate(scores) if variant.is_out(rules, score)]
        dealer = variant.next_dealer(rules, seats, dealer, settlement.winner, out)
    return scores
