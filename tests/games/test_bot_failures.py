from random import Random

import pytest

from chalicelib.games import flow, play
from chalicelib.games.change import Moment
from chalicelib.games.deadlines import enforce_deadline
from chalicelib.rummy import judge
from chalicelib.rummy.actions import PUT_BACK
from chalicelib.rummy.rules import ROMME
from tests.support.players import passive_move, seated


def crash(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        ("choose_move", crash),
        ("choose_move", lambda *_: (PUT_BACK,)),
        ("choose_move", lambda *_: ()),
        ("remember", crash),
    ],
    ids=["crashes", "plays illegally", "never finishes", "cannot remember"],
)
def test_a_faulty_bot_is_reported_and_the_table_plays_on(monkeypatch, name, broken):
    moment = Moment(0, Random(1))
    game, _ = seated(ROMME, 1, moment, bots=["hard"])
    monkeypatch.setattr(flow, name, broken)
    failures = []
    for _ in ("draw", "discard"):
        game, _, failed = play.make_move(game, 0, passive_move(game.view_on_turn()), moment)
        failures += failed
    assert (game.waiting_for, game.round.step, len(failures)) == ([0], "draw", 1)


def test_a_late_turn_is_finished_even_if_the_solver_fails(monkeypatch):
    game, _ = seated(ROMME, 2, Moment(0, Random(1)))
    monkeypatch.setattr(judge, "least_deadwood", crash)
    after, _, failures = enforce_deadline(game, Moment(game.deadline, Random(1)))
    assert (after.round.turn, len(failures)) == (1 - game.round.turn, 1)
