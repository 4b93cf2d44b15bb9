import pytest

from tests.soak.fair_play import FairPlay
from tests.soak.ledger import Violation
from tests.soak.simulation import World
from tests.soak.summary import MOVES_TO_MEET_THE_USUAL, never_met


def test_a_short_soak_meets_every_kind_of_fault_and_loses_nothing():
    """What one seed meets changes whenever the computer players are trained again, so another may be needed."""
    met = FairPlay(seed=1).run(bouts=8)
    for seed in (2, 3, 4):
        met = sum(World(seed=seed, moves=2000, deletion_rate=0.1).run(), met)
        if not never_met(met, MOVES_TO_MEET_THE_USUAL):
            break
    assert never_met(met, MOVES_TO_MEET_THE_USUAL) == []


def test_a_seed_repeats_its_run():
    assert World(seed=2, moves=100).run() == World(seed=2, moves=100).run()


def test_the_checks_fail_when_writes_lose_their_condition():
    with pytest.raises(Violation, match=r"acknowledged moves|told|changed hands"):
        World(seed=1, moves=300, conditional=False).run()
