"""Events in the shapes that AWS documents, where the local gateway and the emulator are tidier."""

import json
from base64 import b64encode

import pytest

from chalicelib.storage import keys
from chalicelib.storage.adapters.dynamodb import read_stream_record
from chalicelib.storage.store import Item
from tests.support.api import Api


def proxy_event(method, resource, **fields):
    """What a request lacks is null, not empty."""
    absent = ("headers", "multiValueQueryStringParameters", "pathParameters", "stageVariables", "body")
    context = {"httpMethod": method, "resourcePath": resource, "path": f"/prod{resource}", "requestId": "from-aws"}
    return dict.fromkeys(absent) | {"requestContext": context, "isBase64Encoded": False} | fields


@pytest.fixture
def api(sqlite):
    return Api(sqlite)


def test_an_event_full_of_nulls_is_answered_under_the_gateways_request_id(api):
    answer = api.app(proxy_event("GET", "/v1/health"), None)

    assert (answer["statusCode"], answer["headers"]["X-Request-Id"]) == (200, "from-aws")
    assert all(isinstance(value, str) for value in (answer["body"], *answer["headers"].values()))


@pytest.mark.parametrize("spell", [str.lower, str.upper, str.title])
def test_header_names_come_in_the_case_that_the_client_used(api, spell):
    headers = {
        "Authorization": f"Bearer {api.guest().token}",
        "Idempotency-Key": "1",
        "Content-Type": "application/json",
    }
    spelt = {spell(name): value for name, value in headers.items()}

    answer = api.app(proxy_event("POST", "/v1/games", headers=spelt, body='{"variant": "basic"}'), None)

    assert answer["statusCode"] == 201


@pytest.mark.parametrize("is_encoded", [False, True])
def test_a_body_comes_as_text_or_in_base_64(api, is_encoded):
    text = '{"name": "Zoë"}'
    body = b64encode(text.encode()).decode() if is_encoded else text

    answer = api.app(proxy_event("POST", "/v1/players", body=body, isBase64Encoded=is_encoded), None)

    assert json.loads(answer["body"])["player"]["name"] == "Zoë"


def test_a_stream_record_has_its_bytes_in_base_64_and_may_lack_either_image():
    key = {"pk": {"S": "game#a"}, "sk": {"S": "game"}}
    image = key | {"data": {"B": "AP8="}, "revision": {"N": "7"}}
    item = Item(keys.game("a"), b"\x00\xff", 7)

    assert read_stream_record({"dynamodb": {"Keys": key, "NewImage": image}}) == (item.key, None, item)
    assert read_stream_record({"dynamodb": {"Keys": key, "OldImage": image}}) == (item.key, item, None)
