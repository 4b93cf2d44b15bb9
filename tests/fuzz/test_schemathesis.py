"""Schemathesis against `rummy serve`. Its inputs and the server's deals are seeded."""

import json
import shutil
from collections import Counter
from http.client import HTTPConnection
from urllib.parse import urlsplit

from chalicelib.api.openapi.links import BODY_FIELDS
from tests.clients.commands import require, run
from tests.contract.reading import operations
from tests.support.contract import ROOT, check_answer, document, resolved
from tests.support.server import RUMMY, SEEDED_RUMMY, serving

HERE = ROOT / "tests/fuzz"
MOVES = "/v1/games/{id}/moves"
ENOUGH_MOVES = 10
MOST_SEEDS = 12


def get(server, path):
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return json.load(response)


def with_standard_links(served):
    for link in served["components"]["links"].values():
        if fields := link.pop(BODY_FIELDS, None):
            body = operations()[link["operationId"]]["requestBody"]["content"]["application/json"]["schema"]
            is_whole = set(resolved(body).get("required", ())) <= set(fields)
            link |= {"requestBody": fields, "x-schemathesis": {"merge_body": not is_whole}}
    return served


def fuzz(phases, seed=1):
    """Fails if Schemathesis finds anything. Returns how often each (method, path, status) was seen."""
    require()
    folder = ROOT / "build/fuzz" / f"{phases.partition(',')[0]}-{seed}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    switched_off = {"RUMMY_WEBHOOKS": "false", "RUMMY_ALERTS": "false"}
    with serving(folder, "--scenarios", command=SEEDED_RUMMY, env=switched_off) as server:
        app_token = run(*RUMMY, "apps", "create", "fuzzer", "--data", folder / "rummy.db")
        config = get(server, "/v1/config")
        # With these off, no generated URL or token can make the server call out.
        assert (set(config["features"]), config["identity_providers"]) == ({"scenarios", "websocket"}, [])
        (folder / "openapi.json").write_text(json.dumps(with_standard_links(get(server, "/openapi.json"))))
        environment = {
            "SCHEMATHESIS_HOOKS": str(HERE / "hooks.py"),
            "PYTHONHASHSEED": "0",
            "FUZZ_URL": server.url,
            "FUZZ_APP_TOKEN": next(word for word in app_token.split() if word.startswith("app_")),
            "FUZZ_ANSWERS": "answers.jsonl",
        }
        command = ("run", "openapi.json", "--url", server.url, "--phases", phases, "--seed", str(seed))
        print(run("schemathesis", "--config-file", HERE / "schemathesis.toml", *command, cwd=folder, env=environment))
    assert '"Errors"' not in server.log.read_text(), f"a worker failed: see {server.log}"

    answers = [json.loads(line) for line in (folder / "answers.jsonl").read_text().splitlines()]
    for answer in answers:
        # Stricter than Schemathesis: no undocumented field, and no error code that the operation does not list.
        headers = {"Content-Type": answer["content_type"]}
        check_answer(answer["method"], answer["path"], answer["status"], headers, answer["text"])
    seen = Counter((answer["method"], answer["path"], answer["status"]) for answer in answers)
    print(f"{len(answers)} answers; moves: { {key[2]: count for key, count in seen.items() if key[1] == MOVES} }")
    assert not [key for key in seen if key[2] >= 500]
    return seen


def test_no_single_request_gets_an_answer_outside_the_contract():
    seen = fuzz("examples,coverage,fuzzing")
    let_in = {(method.lower(), path) for method, path, status in seen if status != 401}
    assert let_in >= {(method, path) for path, item in document()["paths"].items() for method in item}


def test_following_the_links_reaches_games_in_play_and_stays_within_the_contract():
    # Schemathesis ends a run early, and quietly, once the server's state makes a replay differ. Hence several seeds.
    seen = Counter()
    for seed in range(1, MOST_SEEDS + 1):
        seen += fuzz("stateful", seed)
        if min(seen["POST", MOVES, 200], seen["POST", MOVES, 422]) >= ENOUGH_MOVES:
            break
    assert seen["POST", MOVES, 200] >= ENOUGH_MOVES
    assert seen["POST", MOVES, 422] >= ENOUGH_MOVES
