"""The TypeScript SDK's README, examples and types, on the installed package."""

import re

import httpx
import pytest

from tests.clients.bad_network import FAULTS, bad_network
from tests.clients.commands import DOCUMENTED_URL, run
from tests.clients.typescript import SDK, TSC, app, copy_of_the_sdk, node
from tests.support.server import RUMMY, SEEDED_RUMMY, serving

README = (SDK / "README.md").read_text(encoding="utf-8")
# The README's shorter passages use these names.
GIVEN = """
import { Chat, RummyClient, type Table, verifyWebhook } from "rummy-client";
declare const client: RummyClient, table: Table, request: Request;
declare const url: string, token: string, appToken: string, id: string, friendId: string;
"""


def passages(language):
    return re.findall(f"^```{language}\n(.*?)^```", README, re.DOTALL | re.MULTILINE)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), "--webhook-loopback", command=SEEDED_RUMMY) as server:
        yield server


@pytest.fixture(scope="module")
def examples():
    run(TSC, "--project", "examples", "--skipLibCheck", cwd=app())
    return app() / "build"


@pytest.fixture
def app_token(server):
    return run(*RUMMY, "apps", "create", "Bot", "--data", server.log.with_name("rummy.db")).split()[-1]


def test_the_readme_plays_a_game_in_plain_node(server):
    (code,) = passages("js")
    assert len(code.splitlines()) <= 15
    (app() / "play.mjs").write_text(code.replace(DOCUMENTED_URL, server.url), encoding="utf-8")
    *discards, scores = run("node", "play.mjs", cwd=app()).splitlines()
    assert {line.partition(":")[0] for line in discards} == {"Seat 0", "Seat 1"}
    assert max(map(int, re.fullmatch(r"Final scores: Ada (\d+), Normal bot (\d+)", scores).groups())) >= 100


def test_the_readme_compiles_and_wrong_actions_and_events_do_not():
    (app() / "first.ts").write_text(passages("js")[0], encoding="utf-8")
    (app() / "rest.ts").write_text(GIVEN + "".join(f"{{\n{code}}}\n" for code in passages("ts")), encoding="utf-8")
    options = ("--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--typeRoots", "none")
    run(TSC, *options, "first.ts", "rest.ts", "programs/types.ts", cwd=app())


def test_a_new_action_in_the_contract_fails_the_drift_check_and_needs_only_the_generator(tmp_path):
    sdk, contract = copy_of_the_sdk(tmp_path), tmp_path / "openapi.yaml"
    run("node", "generate.js", "--check", cwd=sdk)
    known = "\n        draw_stock:\n          required:"
    added = "\n        juggle: {required: [cards], optional: [count]}"
    contract.write_text(contract.read_text(encoding="utf-8").replace(known, added + known), encoding="utf-8")
    assert "differs from openapi.yaml" in run("sh", "-c", "! node generate.js --check", cwd=sdk)
    run("node", "generate.js", cwd=sdk)
    schemas = re.sub(r"/\*\*.*?\*/|\s", "", (sdk / "src/generated/schemas.ts").read_text("utf-8"), flags=re.DOTALL)
    assert '|{type:"juggle";cards:Array<string>;count?:number;}' in schemas


def test_the_starter_plays_a_whole_game_over_a_bad_network(server, examples):
    with bad_network(server.url) as network:
        output = node(examples / "play.js", f" {network.url}/ ")
    assert sorted(network.faults) == sorted(FAULTS.values())
    assert output.count("the move counted once") == 2
    assert network.as_the_player("GET", "/v1/games?filter=active")["items"] == []
    (game,) = network.as_the_player("GET", "/v1/games?filter=finished")["items"]
    assert len(network.as_the_player("GET", f"/v1/games/{game['id']}/rounds")["items"]) == 2
    assert output.splitlines()[-2:] == [
        f"{standing['rank']}. {game['seats'][standing['seat']]['name']}: {standing['score']}"
        for standing in game["result"]["standings"]
    ]


def test_the_starter_shows_a_rate_limit_and_does_not_wait_for_it(examples, tmp_path):
    away = {"X-Forwarded-For": "192.0.2.1"}  # Loopback itself is never limited.
    with serving(tmp_path, env={"RUMMY_MAX_GUESTS_PER_HOUR": "1"}) as server, bad_network(server.url, {}) as network:
        httpx.post(f"{server.url}/v1/players", json={"name": "Ada"}, headers=away, timeout=60).raise_for_status()
        forward = network.forward
        network.forward = lambda method, path, body, headers: forward(method, path, body, headers | away)
        output = run("sh", "-c", f"! node play.js {network.url}", cwd=examples)
    assert network.requests == ["POST /v1/players"]
    assert re.fullmatch(r".*Try again in .*\n", output)


def test_one_player_invites_another_and_both_see_it_on_their_home_screens(server, examples):
    lines = node(examples / "friends.js", server.url).splitlines()
    assert lines[:2] == ["Guest: 0 to play, 1 to answer", "  Host invites you to gin"]
    assert re.fullmatch("  gin, round 1, after round_started: (your turn|waiting)", lines[3])
    assert lines[-2:] == ["Guest: 0 to play, 1 to answer", "  Host invites you to a rematch"]


def test_the_chat_bot_plays_a_match_of_several_rounds_from_its_webhooks(server, examples, app_token):
    *prompts, result = node(examples / "chat-bot.js", server.url, env={"RUMMY_APP_TOKEN": app_token}).splitlines()
    asked = {re.fullmatch("#cards: @(?:one|two), (.*)", prompt)[1] for prompt in prompts}
    assert asked == {"it is your turn.", "another round?"}
    assert int(re.fullmatch(r"#cards: 1\. @(?:one|two): (\d+), 2\. @(?:one|two): \d+", result)[1]) >= 100


def test_a_real_webhook_is_verified_and_a_forged_or_old_one_is_refused(server, app_token):
    node("programs/webhook.js", server.url, app_token)
