"""Records the document's examples from real calls, with a fixed seed and clock. Run by `make examples`."""

import json
import tempfile
from contextlib import closing, redirect_stdout
from io import StringIO
from pathlib import Path

from chalicelib.api.openapi.examples import FILE
from chalicelib.storage.adapters.sqlite import SqliteStore
from tests.contract import account_tour, club_tour, people_tour, tour
from tests.contract.recorder import Recorder
from tests.support.moves import ABOUT_TO_END
from tests.support.provider import identity_provider

CHANNELS = {
    "webhooks": True,
    "webhook_loopback": True,
    "push_apns": "arn:aws:sns:us-east-1:123456789012:app/APNS/rummy",
}


def record():
    # The tour causes failures on purpose, and their log lines would look like its own.
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(SqliteStore(Path(folder) / "rummy.db")) as store,
        redirect_stdout(StringIO()),
        identity_provider() as provider,
    ):
        api = Recorder(store, identity_providers=provider.settings, **CHANNELS)
        notices = account_tour.notices(api)
        account_tour.accounts(api, provider)
        ada, ben = tour.guests(api)
        tour.a_first_move(api, ada)
        tour.a_whole_game(api, ada, ben)
        tour.coming_and_going(api, ada, ben)
        tour.partners_and_wishes(api, ada, ben)
        people_tour.friends(api)
        people_tour.rivals(api)
        people_tour.app_games(api)
        club_tour.a_club(api)
        tour.other_refusals(api, ada)
        tour.refused_moves(api)

        plain = Recorder(store, seed=2, scenarios=False)
        plain.guest().keyed("/v1/games", {"variant": "basic", "scenario": ABOUT_TO_END})
    problems = dict(sorted((plain.problems | api.problems).items()))
    return {"operations": api.operations, "problems": problems, "notices": notices}


def as_text(examples):
    """One line for each example: short, and a diff still shows which changed."""
    sections = []
    for section, entries in examples.items():
        lines = (f'    "{name}": {json.dumps(value, ensure_ascii=False)}' for name, value in entries.items())
        sections.append(f'  "{section}": {{\n' + ",\n".join(lines) + "\n  }")
    return "{\n" + ",\n".join(sections) + "\n}\n"


if __name__ == "__main__":
    FILE.write_text(as_text(record()), encoding="utf-8")
