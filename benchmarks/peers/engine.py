"""Random legal play, two players, 52 cards: our engine beside gin rummy in RLCard and OpenSpiel.

Each side deals, lists the legal actions, picks one and applies it, until the round ends.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from random import Random
from statistics import median
from typing import Any

from benchmarks.peers.legal_actions import RULES, legal_actions
from benchmarks.peers.measuring import Side, cpu_per_operation, interleave, median_ratio
from benchmarks.peers.report import Comparison, Target
from chalicelib.rummy.deal import SEED_BYTES
from chalicelib.rummy.moves import play
from chalicelib.rummy.state import view_on_turn
from chalicelib.rummy.variants.registry import variant_of

BATCHES = 21
ACTIONS_IN_A_BATCH = 2000


def beside_rlcard_and_openspiel() -> list[Comparison]:
    # By name, since the peers are installed only in the benchmarks' own environment.
    environment = import_module("rlcard").make("gin-rummy", config={"seed": 1})
    openspiel_game = import_module("pyspiel").load_game("gin_rummy")
    ours, rlcard, bare_rlcard, openspiel = interleave(
        BATCHES,
        _side(_our_round),
        _side(partial(_rlcard_round, environment)),
        _side(partial(_bare_rlcard_round, environment.game)),
        _side(partial(_openspiel_round, openspiel_game)),
    )
    row = partial(Comparison, "Engine actions a second", _rate(ours))
    return [
        row("RLCard's gin rummy", _rate(rlcard), median_ratio(rlcard, ours), Target("at least", 3)),
        row("RLCard's inner game, without observations", _rate(bare_rlcard), median_ratio(bare_rlcard, ours)),
        row("OpenSpiel's gin rummy, from Python", _rate(openspiel), median_ratio(openspiel, ours), Target("above", 1)),
    ]


def _side(play_round: Callable[[Random], int]) -> Side:
    def play_rounds(rng: Random) -> int:
        actions = 0
        while actions < ACTIONS_IN_A_BATCH:
            actions += play_round(rng)
        return actions

    return lambda batch: cpu_per_operation(partial(play_rounds, Random(batch)))


def _our_round(rng: Random) -> int:
    state, actions = variant_of(RULES).deal(RULES, 2, 0, rng.randbytes(SEED_BYTES)), 0
    while not state.ending:
        action = rng.choice(legal_actions(view_on_turn(RULES, state, (0, 0))))
        state, _ = play(RULES, state, (action,))
        actions += 1
    return actions


def _rlcard_round(environment: Any, rng: Random) -> int:
    state, _ = environment.reset()
    while not environment.is_over():
        state, _ = environment.step(rng.choice(state["raw_legal_actions"]))
    return len(environment.game.actions)


def _bare_rlcard_round(game: Any, rng: Random) -> int:
    """Beneath RLCard's public interface, which also encodes each state for a neural network."""
    game.init_game()
    while not game.is_over():
        game.step(rng.choice(game.judge.get_legal_actions()))
    return len(game.actions)


def _openspiel_round(game: Any, rng: Random) -> int:
    """Each card dealt or drawn is a chance action. They are counted, which is in OpenSpiel's favour."""
    state, actions = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        actions += 1
    return actions


def _rate(samples: list[float]) -> str:
    return f"{round(1 / median(samples), -2):,.0f}"
