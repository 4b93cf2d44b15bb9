"""Plays rounds and matches on the real engine. An illegal move raises its Refusal: there is no fallback here."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from typing import TypeAlias

from benchmarks.arena.baseline import baseline_move
from chalicelib.bots.memory import Memory, first_memory, remember
from chalicelib.bots.players import choose_move
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.events import public
from chalicelib.rummy.moves import play
from chalicelib.rummy.rules import LAST_POSSIBLE_ROUND, Rules
from chalicelib.rummy.state import Round, SeatView, view_on_turn
from chalicelib.rummy.variants.registry import variant_of

Player: TypeAlias = Callable[[SeatView, Memory | None, random.Random], Actions]

PLAYERS: dict[str, Player] = {
    "baseline": baseline_move,
    "easy": partial(choose_move, "easy"),
    "normal": partial(choose_move, "normal"),
    "hard": partial(choose_move, "hard"),
}


class UnfinishedRound(Exception):
    pass


def seed_of(*labels: object) -> bytes:
    return sha256(":".join(map(str, labels)).encode()).digest()


def positions(
    rules: Rules, state: Round, players: Sequence[Player], scores: tuple[int, ...], rng: random.Random
) -> Iterator[tuple[Round, Memory]]:
    """The round before each move, and at its end."""
    memory = first_memory(len(players), state.discard_top)
    # A turn takes three moves at most, and only a card leaving a hand for the table puts off a stalemate.
    for _ in range(3 * (rules.stalemate_turns + 1) * (sum(map(len, state.hands)) + 1)):
        yield state, memory
        if state.ending:
            return
        state, events = play(rules, state, players[state.turn](view_on_turn(rules, state, scores), memory, rng))
        memory = remember(memory, [public(event) for event in events])
    raise UnfinishedRound(state)


def play_round(
    rules: Rules, state: Round, players: Sequence[Player], scores: tuple[int, ...], rng: random.Random
) -> Round:
    *_, (end, _memory) = positions(rules, state, players, scores, rng)
    return end


def play_match(rules: Rules, players: Sequence[Player], label: str) -> tuple[int, ...]:
    """The final totals. The label fixes every deal, whoever sits where."""
    seats = len(players)
    scores = (0,) * seats
    rng = random.Random(seed_of(label, "players"))
    for number in range(rules.max_rounds or LAST_POSSIBLE_ROUND):
        end = play_round(
            rules, variant_of(rules).deal(rules, seats, number % seats, seed_of(label, number)), players, scores, rng
        )
        scores = tuple(
            score + gained for score, gained in zip(scores, variant_of(rules).settle(rules, end).gains, strict=True)
        )
        if rules.target_score and max(scores) >= rules.target_score:
            break
    return scores
