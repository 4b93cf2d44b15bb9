"""Loaded by Schemathesis, in its own environment: supplies credentials, and logs every answer for the test to read."""

import json
import os
import re
from itertools import count

import requests
import schemathesis
from hypothesis import strategies
from schemathesis.core.failures import AcceptedNegativeData

URL = os.environ["FUZZ_URL"]
CARDS = [rank + suit for suit in "CDHS" for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"]] + ["JK"]
ACTION_FIELDS = {
    "meld": ("cards", "kind"),
    "lay_off": ("meld_id", "cards", "end"),
    "swap_joker": ("meld_id", "card"),
    "discard": ("card",),
    "draw_discard": ("count",),
    "knock": ("card", "melds"),
    "declare": ("card", "melds"),
}
# No run is long enough to play a round out, so in some games the computer goes out at once.
BETWEEN_ROUNDS = {
    "variant": "basic",
    "bots": ["normal"],
    "scenario": {"hands": [["2C"], ["KC", "KD", "KH"]], "stock": ["KS"], "discard": ["4H"], "turn": 1},
}

schemathesis.openapi.format("card", strategies.sampled_from(CARDS))
_tokens = {}
_calls = count(1)


def _new_token(scheme):
    if scheme == "appToken":
        return os.environ["FUZZ_APP_TOKEN"]
    if scheme == "screenToken":
        return requests.post(f"{URL}/v1/screens", timeout=30).json()["screen_token"]
    return requests.post(f"{URL}/v1/players", json={"name": "Fuzzer"}, timeout=30).json()["token"]


@schemathesis.auth(refresh_interval=None)
class BearerToken:
    def get(self, case, context):
        operation = case.operation.definition.raw
        if not operation["security"]:
            return None
        scheme = next(iter(operation["security"][0]))
        # These can sign the one shared player out, which would leave nothing but 401s.
        if operation["operationId"] in ("deleteMe", "deleteMeAndRevokeApple", "signOutDevice", "createTransferCode"):
            return _new_token(scheme)
        if scheme not in _tokens:
            _tokens[scheme] = _new_token(scheme)
        return _tokens[scheme]

    def set(self, case, token, context):
        case.headers["Authorization"] = f"Bearer {token}"


@schemathesis.hook
def before_call(context, case, kwargs):
    """Mends what a schema cannot say, so that valid cases get past the parser. One in ten is left as it is."""
    number = next(_calls)
    if number % 10 == 0:
        return
    if re.fullmatch("[!-~]{1,200}", str((case.headers or {}).get("Idempotency-Key", ""))):
        case.headers["Idempotency-Key"] += f"-{number}"
    if not (case.meta and case.meta.generation.mode.is_positive and isinstance(case.body, dict)):
        return
    if case.path == "/v1/games" and number % 4 == 1:
        case.body = BETWEEN_ROUNDS
    if "actions" in case.body:
        case.body = case.body | {"actions": [_with_the_fields_of_its_type(each) for each in case.body["actions"]]}


def _with_the_fields_of_its_type(action):
    fields = {"cards": CARDS[:3], "card": CARDS[0], "meld_id": 1} | action
    return {name: fields[name] for name in ("type", *ACTION_FIELDS.get(action["type"], ())) if name in fields}


@schemathesis.hook
def filter_failure(context, failure, case, response):
    """The server reads null, [], `?name=` and a blank body as left out. Schemas that said so would break generators."""
    has_empty_parameter = any(value in ("", None, []) for value in (case.query or {}).values())
    return not (isinstance(failure, AcceptedNegativeData) and (has_empty_parameter or _has_unset_value(case.body)))


def _has_unset_value(value):
    if value is None or value == [] or (isinstance(value, bytes) and not value.strip()):
        return True
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(map(_has_unset_value, children))


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code == 409 and response.json()["code"] == "too_many_games":
        _tokens.pop("playerToken", None)
    answer = {
        "method": response.request.method,
        "path": case.path,
        "status": response.status_code,
        "content_type": response.headers.get("content-type", [""])[0],
        "text": response.content.decode(),
    }
    with open(os.environ["FUZZ_ANSWERS"], "a", encoding="utf-8") as log:
        log.write(json.dumps(answer) + "\n")
