"""The roles, and the recorder that holds the whole suite's calls against them."""

import json

import pytest

from chalicelib.common import aws
from chalicelib.storage import keys
from chalicelib.storage.store import ABSENT, Check, Delete
from chalicelib.workers import stream_batches
from infra.examples import BAREST, FULLEST
from infra.resources.roles import roles
from infra.stage import Options, Stage
from tests.infra import iam_recorder
from tests.infra.iam_recorder import granted, take_denied


def denied_actions():
    return [(permission.function, permission.action) for permission in take_denied()]


def test_a_call_that_the_role_lacks_is_caught(api, monkeypatch):
    monkeypatch.setattr(iam_recorder, "granted", lambda: {p for p in granted() if p.action != "dynamodb:PutItem"})

    api.guest()

    assert denied_actions() == [("api", "dynamodb:PutItem")]


def test_each_function_is_held_to_its_own_role_and_a_transaction_to_its_parts(api, dynamo, monkeypatch):
    def sweep_that_overreaches(*_):
        dynamo.client.describe_table(TableName=dynamo.table)
        dynamo.write(Check(keys.player("a"), ABSENT), Delete(keys.player("b")))
        aws.client("sqs").list_queues()

    monkeypatch.setattr("chalicelib.service.upkeep.sweep.sweep", sweep_that_overreaches)
    monkeypatch.setattr(iam_recorder, "granted", lambda: {p for p in granted() if "ConditionCheck" not in p.action})

    api.sweep()

    assert denied_actions() == [
        ("sweep", "dynamodb:ConditionCheckItem"),
        ("sweep", "dynamodb:DescribeTable"),
        ("sweep", "sqs:ListQueues"),
    ]


def test_only_the_sweep_may_read_the_index(api, dynamo, monkeypatch):
    api.sweep()
    assert denied_actions() == []
    api.table()
    monkeypatch.setattr(stream_batches, "follow_change", lambda *_: dynamo.due(0, 0, 1))

    api.deliver()

    assert denied_actions() == [("stream", "dynamodb:Query")]


def test_a_tests_own_calls_are_no_functions(dynamo):
    dynamo.client.scan(TableName=dynamo.table)

    assert denied_actions() == []


def test_no_action_is_a_wildcard_and_only_those_that_iam_cannot_narrow_lack_a_named_resource():
    assert not [permission for permission in granted() if "*" in permission.action]
    assert {permission.action for permission in granted() if permission.resource == '"*"'} == {
        "sns:CreatePlatformEndpoint",
        "sns:DeleteEndpoint",
        "sns:SetEndpointAttributes",
    }


@pytest.mark.parametrize(
    ("stage", "services"),
    [
        (BAREST, set()),
        (Stage("dev", Options(websocket=False)), {"sqs"}),
        (Stage("dev", Options(websocket=False, alerts=False, webhooks=True)), {"sqs"}),
        (Stage("dev", Options()), {"sqs", "execute-api"}),
        (FULLEST, {"sqs", "execute-api", "sns"}),
    ],
)
def test_a_channel_that_is_off_brings_no_permission(stage, services):
    text = json.dumps([role for name, role in roles(stage).items() if name != "StreamRole"])

    assert {service for service in ("sqs", "execute-api", "sns") if f'"{service}:' in text} == services
