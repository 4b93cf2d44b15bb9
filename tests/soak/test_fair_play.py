"""The spoilers try everything, and the referee's checks can fail."""

import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from chalicelib.games.calling_off import call_off
from tests.soak.fair_play import FairPlay
from tests.soak.referee import CHECKS, CLUB_CHECKS
from tests.soak.spoilers import BODIES, CALLABLE, Spoiler
from tests.support.releases import export
from tests.support.server import ROOT


def test_the_spoilers_know_what_to_send_to_every_route_that_a_player_may_call():
    assert {route.handler.__name__ for route in CALLABLE if route.body} == BODIES.keys()


@pytest.mark.slow
def test_over_weeks_they_call_every_route_and_gain_nothing():
    world = FairPlay(seed=2)
    world.run(bouts=30)
    assert world.routes_called == {route.handler.__name__ for route in CALLABLE}


@pytest.mark.slow
def test_every_check_fails_on_the_release_that_had_these_faults(tmp_path):
    export("632261c", tmp_path, "benchmarks", "chalicelib", "openapi.yaml", "tests")
    for name in ("choices", "fair_play", "referee", "service", "spoilers"):
        shutil.copy(ROOT / "tests" / "soak" / f"{name}.py", tmp_path / "tests" / "soak")
    command = [sys.executable, "-m", "tests.soak.fair_play", "1", "12"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert {line.partition(":")[0] for line in printed.splitlines()} == set(CHECKS)


CLUB_FAULTS = {
    "a table holds up a tournament": ("service.clubs.running._time_limits", lambda *_: {}),
    "a member rules a club": ("clubs.club.Club.require_organiser", lambda *_: None),
    "a game is called off without consent": (
        "games.calling_off.offer",
        lambda game, _, moment: call_off(game, "players", moment),
    ),
    "a club's table is hidden": ("service.tables.fair_use.PUBLIC_TABLES", SimpleNamespace(most=lambda _: 1000)),
    "a message is hidden from one who blocks the flood": ("storage.blocks.kept_apart_from", lambda *_: set()),
}


@pytest.mark.slow
@pytest.mark.parametrize("check", CLUB_CHECKS)
def test_each_check_of_clubs_fails_without_its_guard(check, monkeypatch):
    guard, without = CLUB_FAULTS[check]
    monkeypatch.setattr(f"chalicelib.{guard}", without)
    world = FairPlay(seed=1)
    world.next_trick = lambda: Spoiler.pester_a_club
    assert any(check in world.play(bouts=1) for _ in range(20))
