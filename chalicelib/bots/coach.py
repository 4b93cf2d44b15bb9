"""Hints and verdicts, from `hard`'s ranking. Like any player, the coach sees one seat's view and the public events."""

from typing import Literal, NamedTuple, TypeAlias

from chalicelib.bots.memory import Memory
from chalicelib.bots.players import family_of
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.bots.reasons import Explainer, Reason
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.moves import is_legal
from chalicelib.rummy.state import SeatView

Verdict: TypeAlias = Literal["best", "fine", "mistake", "blunder"]

MISTAKE = 2.0
BLUNDER = 5.0
"""The least loss of each, in the units of a `Deliberation`."""


class Advice(NamedTuple):
    move: Actions
    reason: Reason


class Judgement(NamedTuple):
    best: Actions
    loss: float
    verdict: Verdict
    reason: Reason
    """Why the move was best, or what was wrong with it."""


def advise(view: SeatView, memory: Memory | None) -> Advice:
    """Returns the move that `hard` would make."""
    moves = [candidate.move for candidate in family_of(view.rules).hard(view, memory).rank()]
    return Advice(moves[0], _explainer(view, memory).merit(moves[0], moves))


def judge(view: SeatView, memory: Memory | None, move: Actions) -> Judgement:
    """Judges any legal move that ends the turn or draws from the stock."""
    deliberation, explainer = family_of(view.rules).hard(view, memory), _explainer(view, memory)
    ranked, effect = deliberation.rank(), explainer.effect(move)
    best = ranked[0]
    # A person may make the same move in other actions, which must not change its worth.
    played = next((each for each in ranked if explainer.effect(each.move) == effect), None)
    played = played or deliberation.describe(move)
    loss = round(max(0.0, best.worth - played.worth), 1)
    if played is best or (not loss and (played.features is None) == (best.features is None)):
        return Judgement(move, 0.0, "best", explainer.merit(move, [each.move for each in ranked]))
    verdict: Verdict = "blunder" if loss >= BLUNDER else "mistake" if loss >= MISTAKE else "fine"
    lays_otherwise = effect.table != explainer.effect(best.move).table
    blames_discard = not lays_otherwise or _loss_by_discard(deliberation, best, move) > loss / 2
    reason = explainer.fault(move, best.move, blames_discard=blames_discard)
    return Judgement(best.move, round(loss * deliberation.unit, 1), verdict, reason)


def _explainer(view: SeatView, memory: Memory | None) -> Explainer:
    return (family_of(view.rules).explainer or Explainer)(view, memory)


def _loss_by_discard(deliberation: Deliberation, best: Candidate, move: Actions) -> float:
    """Returns what the best move would lose by ending with this move's discard, or 0 if it could not."""
    blend = (*best.move[:-1], move[-1])
    is_possible = move[-1].type == best.move[-1].type == "discard" and is_legal(deliberation.view, blend)
    return best.worth - deliberation.describe(blend).worth if is_possible else 0
