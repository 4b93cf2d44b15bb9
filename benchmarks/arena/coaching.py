"""Checks the coach against play: what each level loses, and what its blunders really cost."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from benchmarks.arena.table import PLAYERS, after_move, dealt, play_round, seed_of
from chalicelib.bots.coach import Judgement, judge
from chalicelib.bots.memory import Memory, first_memory
from chalicelib.rummy.actions import DRAW_DISCARD, Actions
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.registry import variant_of

_SCORES = (0, 0)


class Judged(NamedTuple):
    state: Round
    memory: Memory
    played: Actions
    judgement: Judgement


def judged_round(rules: Rules, level: str, label: str) -> Iterator[Judged]:
    """Yields each move of this level in seat 0, in a round against `normal`."""
    variant, rng = variant_of(rules), random.Random(label)
    state = dealt(rules, 2, rng.randrange(2), seed_of(label))
    memory = first_memory(2, state.discard_top)
    while not state.ending:
        view = variant.view_on_turn(rules, state, _SCORES)
        player = PLAYERS["normal" if state.turn else level]
        move = player(view, memory, rng)
        if move == (DRAW_DISCARD,):  # The coach judges a taken card with the rest of the turn.
            move += player(view.after_taking(), memory, rng)
        if not state.turn:
            yield Judged(state, memory, move, judge(view, memory, move))
        state, memory = after_move(rules, state, memory, move)


def loss_in_a_round(rules: Rules, level: str, label: str) -> float:
    return sum(each.judgement.loss for each in judged_round(rules, level, label))


def blunder_played_out(rules: Rules, label: str) -> tuple[float, float]:
    """Finds a blunder of `easy` or `normal`. Returns its loss as judged, and as played out on the same cards."""
    rng = random.Random(label)
    rounds = (list(judged_round(rules, rng.choice(["easy", "normal"]), f"{label}:{number}")) for number in count())
    blunders = next(filter(None, ([each for each in moves if each.judgement.verdict == "blunder"] for moves in rounds)))
    state, memory, played, judgement = rng.choice(blunders)

    def lead_after(move: Actions) -> int:
        start, known = after_move(rules, state, memory, move)
        end = play_round(rules, start, [PLAYERS["hard"], PLAYERS["normal"]], _SCORES, rng, known)
        own, other = variant_of(rules).settle(rules, end).gains
        return variant_of(rules).lead(rules, own - other)

    return judgement.loss, lead_after(judgement.best) - lead_after(played)
