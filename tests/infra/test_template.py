"""The merged template. The emulator ignores much of what is checked here."""

import json
import re
from collections import defaultdict

import pytest

from chalicelib.api.routes import ROUTES
from chalicelib.common.settings import PREFIX, Settings
from chalicelib.notify.deliveries import MOST_ATTEMPTS
from chalicelib.storage.adapters.dynamodb_shape import SHAPE
from infra.examples import BAREST, FULLEST
from infra.resources.firewall import limited_paths
from infra.resources.gateways import METHODS
from infra.stage import Options, Stage
from infra.template import additions, build_template
from tests.support.contract import validator


def added(stage=FULLEST):
    return additions(stage, "python3.13", "arm64")["Resources"]


def swagger(resources):
    return resources["RestAPI"]["Properties"]["DefinitionBody"]


def test_chalices_template_is_completed_and_fits_cloudformations_limits():
    template = build_template(FULLEST, "python3.13", "arm64")

    resources, text = template["Resources"], json.dumps(template)
    assert all("Type" in resource for resource in resources.values()), "an addition found nothing to merge with"
    assert not re.search("set-by-the-template|use-make-deploy|: null", text)
    functions = {name: each["Properties"] for name, each in resources.items() if each["Type"].endswith("::Function")}
    assert sorted(function["Handler"].removeprefix("app.") for function in functions.values()) == [
        *("app", "deliver", "socket_connect", "socket_disconnect", "socket_message", "stream", "sweep")
    ]
    for name, function in functions.items():
        assert (function["Runtime"], function["Architectures"]) == ("python3.13", ["arm64"])
        assert function["Role"] == {"Fn::GetAtt": [f"{name}Role", "Arn"]}
        assert all("Type" in event for event in function.get("Events", {}).values())
    assert [event["Properties"] for event in functions["Sweep"]["Events"].values()] == [{"Schedule": "rate(1 minute)"}]
    assert len(text) < 1_000_000
    # A function's resource policy holds 20 KB, which a statement for each route would overrun.
    permissions = [each["Properties"] for each in resources.values() if each["Type"] == "AWS::Lambda::Permission"]
    assert [each["FunctionName"] for each in permissions].count({"Ref": "APIHandler"}) == 1
    assert "Events" not in functions["APIHandler"]


@pytest.mark.parametrize(
    ("stage", "is_kept"),
    [
        (Stage("prod", Options()), True),
        (Stage("production", Options()), True),
        (Stage("dev", Options()), False),
        (Stage("beta", Options(keep_data=True)), True),
    ],
)
def test_the_table_has_the_apps_shape_and_backups_and_outlives_prod(stage, is_kept):
    table = added(stage)["Table"]

    assert SHAPE.items() <= table["Properties"].items()
    assert table["Properties"]["PointInTimeRecoverySpecification"] == {"PointInTimeRecoveryEnabled": True}
    assert table["Properties"]["SSESpecification"] == {"SSEEnabled": True}
    assert table["Properties"]["DeletionProtectionEnabled"] is is_kept
    assert {table["DeletionPolicy"], table["UpdateReplacePolicy"]} == {"Retain" if is_kept else "Delete"}


def test_a_poison_record_is_isolated_given_up_and_dead_lettered():
    (source,) = (event["Properties"] for event in added()["Stream"]["Properties"]["Events"].values())

    assert source["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
    assert source["BisectBatchOnFunctionError"]
    assert 0 < source["MaximumRetryAttempts"] <= 10
    assert source["DestinationConfig"]["OnFailure"]["Destination"] == {"Fn::GetAtt": ["StreamDeadLetters", "Arn"]}


def test_a_delivery_is_hidden_while_it_runs_and_kept_until_its_last_attempt():
    resources = added()
    queue = resources["Deliveries"]["Properties"]

    assert queue["VisibilityTimeout"] >= 6 * resources["Deliver"]["Properties"]["Timeout"]
    assert queue["RedrivePolicy"]["maxReceiveCount"] == MOST_ATTEMPTS
    assert resources["DeliveryDeadLetters"]["Properties"]["MessageRetentionPeriod"] > queue["MessageRetentionPeriod"]


def test_without_channels_there_is_nothing_for_them():
    assert not re.search("Deliver|Websocket|WEBSOCKET|Firewall", json.dumps(added(BAREST)))


def test_every_variable_that_a_function_is_given_is_a_setting():
    variables = added()["APIHandler"]["Properties"]["Environment"]["Variables"]

    assert {name.removeprefix(PREFIX).lower() for name in variables} <= Settings.model_fields.keys()
    assert "RUMMY_WEBHOOK_LOOPBACK" not in variables


def test_every_method_of_every_path_reaches_the_app_within_the_gateways_rules():
    paths = swagger(added())["paths"]

    assert paths.keys() == {route.path for route in ROUTES} | {"/{proxy+}"}
    assert {route.method.lower() for route in ROUTES} <= set(METHODS)
    children = defaultdict(set)
    for path in paths:
        parts = path.split("/")[1:]
        for depth, part in enumerate(parts):
            assert re.fullmatch(r"[A-Za-z0-9._-]*|{\w+\+?}", part)
            children[tuple(parts[:depth])].add(part)
    assert sum(map(len, children.values())) < 300
    # The gateway refuses two differently named parameters in one place; the emulator does not.
    assert all(sum(part.startswith("{") for part in parts) <= 1 for parts in children.values())
    assert not {"ping", "sping"} & children[()]


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("MISSING_AUTHENTICATION_TOKEN", "not_found"),
        ("THROTTLED", "rate_limited"),
        ("INTEGRATION_TIMEOUT", "unavailable"),
        ("API_CONFIGURATION_ERROR", "unavailable"),
        ("DEFAULT_4XX", "invalid_request"),
        ("DEFAULT_5XX", "internal_error"),
    ],
)
def test_the_gateways_own_refusals_are_problem_documents(kind, code):
    response = swagger(added())["x-amazon-apigateway-gateway-responses"][kind]

    (body,) = response["responseTemplates"].values()
    problem = json.loads(body)
    validator("#/components/schemas/Problem").validate(problem)
    assert (problem["code"], str(problem["status"])) == (code, response["statusCode"])
    assert "$" not in body
    headers = {name.rpartition(".")[2]: value for name, value in response["responseParameters"].items()}
    assert headers["Content-Type"] == "'application/problem+json'"
    assert headers["Access-Control-Allow-Origin"] == "'*'"
    assert ("Retry-After" in headers) == (problem["status"] in (429, 503))


def test_the_firewall_counts_the_open_routes_that_write_and_no_others():
    (rule,) = added()["Firewall"]["Properties"]["Rules"]
    pattern = rule["Statement"]["RateBasedStatement"]["ScopeDownStatement"]["RegexMatchStatement"]["RegexString"]

    counted = {route.path for route in ROUTES if re.search(pattern, f"/prod{route.path}/")}

    assert counted == set(limited_paths(ROUTES)) == {"/v1/players", "/v1/screens", "/v1/sign-in", "/v1/socket-tickets"}
    assert len(pattern) <= 200


def test_nothing_records_paths_or_headers_which_hold_tokens():
    recorders = 'AccessLog|LoggingLevel|DataTrace|Tracing|LoggingConfiguration|"SampledRequestsEnabled": true'

    assert not re.search(recorders, json.dumps(added()))
