import pytest

from tests.soak.fair_play import FairPlay
from tests.soak.ledger import Violation
from tests.soak.simulation import World
from tests.soak.summary import MOVES_TO_MEET_THE_USUAL, never_met
from tests.support.clubs import ONE_ROUND


def with_a_tournament(world):
    """Left to themselves, the devices need more moves than a short soak has before they start one."""

    def post(account, path, body=None):
        return world.request("POST", f"/v1/{path}", body, account.credentials[0]).body

    organiser, *_ = players = world.members.present[:8]
    club = post(organiser, "clubs", {"name": "Club"})
    choices = {"name": "Cup", "format": "swiss", "table": ONE_ROUND | {"turn_seconds": 5}}
    tournament = post(organiser, f"clubs/{club['id']}/tournaments", choices)
    path = f"tournaments/{tournament['id']}"
    for player in players:
        post(player, "clubs/join", {"code": club["join_code"]})
        post(player, f"{path}/enter")
    post(organiser, f"{path}/start")
    post(players[-1], f"{path}/withdraw")
    return world


def test_a_short_soak_meets_every_kind_of_fault_and_loses_nothing():
    """What one seed meets changes whenever the computer players are trained again, so another may be needed."""
    met = FairPlay(seed=1).run(bouts=8)
    for seed in (2, 3, 4):
        met = sum(with_a_tournament(World(seed=seed, moves=2000, deletion_rate=0.1)).run(), met)
        if not never_met(met, MOVES_TO_MEET_THE_USUAL):
            break
    assert never_met(met, MOVES_TO_MEET_THE_USUAL) == []


def test_a_seed_repeats_its_run():
    assert World(seed=2, moves=100).run() == World(seed=2, moves=100).run()


def test_the_checks_fail_when_writes_lose_their_condition():
    with pytest.raises(Violation, match=r"acknowledged moves|told|changed hands"):
        World(seed=1, moves=300, conditional=False).run()
