"""What the docs name, and what is needed to call it, stays importable where the release had it."""

import os
import subprocess
import sys

from tests.support.contract import ROOT


def test_a_program_written_against_the_solver_still_runs():
    from chalicelib.bots.planner import Position, best_plan
    from chalicelib.bots.search import MOST_VALUE, SPARING_JOKERS, Goal, fewest_cards, fewest_points
    from chalicelib.bots.solver import Arrangement, least_deadwood, most_valuable
    from chalicelib.rummy.cards import names, parse_card, parse_cards
    from chalicelib.rummy.melds import Meld, meld_points, read_meld
    from chalicelib.rummy.rules import BASIC, ROMME, VARIANTS, Rules

    cards = parse_cards("7H 8H JK 10H QC QD QS 2C 5D")
    own_rules = Rules(2, 6, 13, 30, True, 11, 20, True, True, "reshuffle", "penalty", 100, None, None)
    assert (VARIANTS["basic"], VARIANTS["romme"]) == (BASIC, ROMME)
    for rules in (ROMME, ROMME._replace(decks=3), own_rules):
        melds, deadwood = least_deadwood(rules, cards)
        assert (Arrangement(melds, deadwood), names(deadwood)) == (most_valuable(rules, cards), ["2C", "5D"])
        assert sum(meld_points(rules, meld) for meld in melds) == 64
        table = (read_meld(rules, parse_cards("3C 4C 5C")), Meld("run", parse_cards("AS 2S 3S"), 1))
        position = Position(rules, cards, table=table, has_opened=False, must_open_with=parse_card("QS"))
        for goal in (fewest_cards(rules), fewest_points(rules), SPARING_JOKERS, Goal(1, 0, 1)):
            plan = best_plan(position, goal)
            assert (names(plan.left), plan.goes_out, plan.actions()[-1].type) == (["5D"], True, "lay_off")
        assert len(best_plan(position, MOST_VALUE).table_after(rules, table)) == 4


def test_lambda_finds_the_app_and_each_handler_by_name():
    handlers = "app sweep stream deliver socket_connect socket_message socket_disconnect"
    settings = {
        "TABLE": "rummy",
        "WEBSOCKET_URL": "wss://socket.invalid",
        "DELIVERY_QUEUE_URL": "https://queue.invalid",
    }
    program = f"import app; assert all(callable(getattr(app, name)) for name in {handlers.split()})"
    environment = os.environ | {f"RUMMY_{name}": value for name, value in settings.items()}
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, env=environment).returncode == 0
