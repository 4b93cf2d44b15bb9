"""The SDK as its users get it: installed outside the checkout, with its README and its types."""

import base64
import re
import shutil
import sys
from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks import Webhook

from rummy_client import InvalidWebhook, RummyClient, verify_webhook
from tests.clients.commands import DOCUMENTED_URL, run
from tests.clients.python.tables import PATIENCE, SDK, command
from tests.support.receivers import receiving
from tests.support.server import ROOT, SEEDED_RUMMY, serving

README_CODE = "\n".join(re.findall(r"```python\n(.*?)```", (SDK / "README.md").read_text(encoding="utf-8"), re.S))
MISTAKES = """
from rummy_client import Refused, RummyClient
from rummy_client.types import Game, GameEvent

def play(ada: RummyClient, game: Game, event: GameEvent, refused: Refused) -> None:
    ada.move(game, [{"type": "discard", "card": "AS"}, {"type": "knock"}])
    ada.move(game, [{"type": "discard"}])  # wrong
    ada.move(game, [{"type": "discrad", "card": "AS"}])  # wrong
    ada.move(game, [{"type": "draw_stock", "card": "AS"}])  # wrong
    ada.create_game(variant="poker")  # wrong
    ada.create_game(bots=["easy"])  # wrong
    print(refused.code == "stale_versoin")  # wrong
    print(event["type"] == "discraded")  # wrong
    if event["type"] == "knocked":
        print(event["deadwood_points"] + 1)
        print(event["meld"])  # wrong
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The interpreter of a new environment that has only the SDK and what it requires."""
    folder = tmp_path_factory.mktemp("installed")
    shutil.copytree(SDK, folder / "source", ignore=shutil.ignore_patterns("build", "*.egg-info"))
    pins = [(ROOT / "requirements" / name).read_text() for name in ("dev.txt", "serve.txt")]
    (folder / "pins.txt").write_text(re.sub("(?m)^-r .*", "", "".join(pins)))
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    python = folder / "venv/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "-c", "pins.txt", "./source", cwd=folder)
    shutil.rmtree(folder / "source")
    return python


def test_the_readme_plays_a_game_and_stages_a_move(python, server, tmp_path):
    (tmp_path / "readme.py").write_text(README_CODE.replace(DOCUMENTED_URL, server.url))
    *discards, first, second, listed, said, replayed = run(python, "-I", "readme.py", cwd=tmp_path).splitlines()
    assert {line.rpartition(" ")[0] for line in discards} == {"Seat 0 discards", "Seat 1 discards"}
    assert re.fullmatch(r"1\. (Ada|Easy bot): \d{3}", first)
    assert second.startswith("2. ")
    assert int(listed.split()[1]) > len(discards)
    assert (said, replayed) == ("Ada: Who plays tonight?", "Replayed: True")


def test_the_manuals_league_is_dealt(python, server, tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/clubs.md").read_text(encoding="utf-8"), re.S)
    assert "'status': 'playing'" in run(python, "-I", "-c", code.replace(DOCUMENTED_URL, server.url), cwd=tmp_path)


def test_strict_mypy_passes_the_readme_and_finds_each_mistake(python, tmp_path):
    (tmp_path / "readme.py").write_text(README_CODE)
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    check = "import sys; from mypy.api import run; print(run(sys.argv[1:])[0])"
    report = run(sys.executable, "-c", check, "--strict", "--python-executable", python, ".", cwd=tmp_path)
    wrong = {("mistakes", str(number)) for number, line in enumerate(MISTAKES.split("\n"), 1) if "# wrong" in line}
    assert set(re.findall(r"(?m)^(\w+)\.py:(\d+): error", report)) == wrong, report


def test_the_readmes_app_verifies_a_real_webhook_and_refuses_a_forged_or_old_one(tmp_path, capsys):
    readme = {}
    exec(README_CODE[README_CODE.index("from collections.abc import Mapping") :], readme)
    with serving(tmp_path, "--webhook-loopback", command=SEEDED_RUMMY) as server, receiving() as receiver:
        token = command(tmp_path, "apps", "create", "Bot").split()[-1]
        with RummyClient(server.url, token, timeout=PATIENCE) as app:
            secret = readme["start"](app, receiver.url)
            _, _, headers, body = receiver.arrivals.get(timeout=PATIENCE)
            readme["on_request"](app, f"{secret}\n", body, headers)
            assert len(list(app.all_app_games(external_ref="#cards"))) == len(list(app.all_app_players())) == 1
    assert capsys.readouterr().out == "#cards: your turn, with 10 cards\n"

    def signed(key, minutes_ago):
        at = datetime.now(UTC) - timedelta(minutes=minutes_ago)
        signature = Webhook(key).sign(headers["webhook-id"], at, body.decode())
        return headers | {"webhook-timestamp": str(int(at.timestamp())), "webhook-signature": signature}

    assert verify_webhook(secret, body, signed(secret, 0))["type"] == "your_turn"
    for forged_body, forged_headers, complaint in [
        (body.replace(b"slack:U1", b"slack:U2"), headers, "No matching signature"),
        (body, signed(base64.b64encode(b"another secret").decode(), 0), "No matching signature"),
        (body, headers | {"webhook-signature": "é"}, "No matching signature"),
        (body, signed(secret, 6), "too old"),
        (body, {}, "Missing"),
    ]:
        with pytest.raises(InvalidWebhook, match=complaint):
            verify_webhook(secret, forged_body, forged_headers)
