"""What an operator does to a stage, with the real make targets."""

import pytest
from botocore.exceptions import ClientError

from infra.resources.table import DEFER_PROTECTION
from infra.resources.terms import resource
from tests.e2e.deployment import Deployment
from tests.support.moves import DRAW
from tests.support.releases import amended

BARE = "websocket = false\nalerts = false\n"


def stacks_of(emulator, stage):
    stacks = emulator.client("cloudformation").describe_stacks()["Stacks"]
    alive = [stack["StackName"] for stack in stacks if stack["StackStatus"] != "DELETE_COMPLETE"]
    return [name for name in alive if name.startswith(f"rummy-api-{stage}")]


def test_prod_keeps_its_games_through_an_upgrade_a_destroy_and_a_restore(emulator):
    dynamodb = emulator.client("dynamodb")
    prod = Deployment(emulator, "prod", BARE)
    assert prod.anyone.get("/v1/config").ok["features"] == []
    assert not {"Deliver", "Deliveries", "WebsocketAPI"} & prod.resources.keys()
    game, players = prod.table()
    ada = players[0]

    prod.deploy(BARE)
    assert "Nothing has changed" in prod.printed

    prod.deploy("websocket = true")
    assert prod.anyone.get("/v1/config").ok["features"] == ["websocket", "alerts"]
    assert ada.view(game) == game

    assert "The table rummy-api-prod is kept" in emulator.make("destroy", "prod")
    assert stacks_of(emulator, "prod") == []
    with pytest.raises(ClientError, match="protect"):
        dynamodb.delete_table(TableName="rummy-api-prod")

    prod.deploy(BARE)
    assert ada.view(game) == game

    dynamodb.restore_table_to_point_in_time(
        SourceTableName="rummy-api-prod", TargetTableName="restored", UseLatestRestorableTime=True
    )
    players[game["round"]["turn"]].play(game, DRAW).ok
    prod.deploy(BARE + 'table = "restored"')
    assert ada.view(game) == game
    restored = dynamodb.describe_table(TableName="restored")["Table"]
    assert restored["DeletionProtectionEnabled"]
    sources = emulator.client("lambda").list_event_source_mappings(FunctionName=prod.resources["Stream"])
    assert [source["EventSourceArn"] for source in sources["EventSourceMappings"]] == [restored["LatestStreamArn"]]

    assert 'set table = "restored"' in emulator.make("deploy", "prod", BARE, fails=True)
    emulator.make("destroy", "prod")


def test_a_first_deployment_that_fails_leaves_no_table_and_the_next_serves_its_domain(emulator, tmp_path):
    gateway, dynamodb, domain = emulator.client("apigateway"), emulator.client("dynamodb"), "play.rummy.test"
    certificate = emulator.client("acm").request_certificate(DomainName=domain)["CertificateArn"]
    options = f'{BARE}domain = "{domain}"\ndomain_certificate = "{certificate}"'
    mapping = resource("ApiGateway::BasePathMapping", DomainName="missing.test", RestApiId="none")
    fault = {"Fault": mapping | {"DependsOn": "Table"}}
    faulty = amended(tmp_path, "infra/resources/budget.py", f"budget = lambda stage: {fault}")

    assert "\n  Fault: " in emulator.make("deploy", "prod2", options, fails=True, project=faulty)

    assert "rummy-api-prod2" not in dynamodb.list_tables()["TableNames"]
    # Unlike AWS's, the emulator's rollback would have deleted a protected table too.
    (failed,) = emulator.client("cloudformation").describe_stacks(StackName="rummy-api-prod2")["Stacks"]
    assert {"ParameterKey": DEFER_PROTECTION, "ParameterValue": "true"} in failed["Parameters"]

    prod = Deployment(emulator, "prod2", options)

    assert dynamodb.describe_table(TableName=prod.resources["Table"])["Table"]["DeletionProtectionEnabled"]
    target = gateway.get_domain_name(domainName=domain)["regionalDomainName"]
    assert f"https://{domain} leads here once your DNS has a CNAME record for it to {target}" in prod.printed
    assert (
        prod.http.get(f"{emulator.url}/v1/config", headers={"Host": domain}).json() == prod.anyone.get("/v1/config").ok
    )
    emulator.make("destroy", "prod2")


def test_a_stage_switches_its_gateway_and_back_only_when_told_to_and_keeps_its_games_and_its_domain(emulator):
    domain = "switch.rummy.test"
    certificate = emulator.client("acm").request_certificate(DomainName=domain)["CertificateArn"]
    on_rest = f'{BARE}domain = "{domain}"\ndomain_certificate = "{certificate}"\n'
    stage = Deployment(emulator, "switch", on_rest)
    game, (ada, _) = stage.table()
    (dns_advice,) = (line for line in stage.printed.splitlines() if "CNAME" in line)

    for options in (on_rest + 'gateway = "http"', on_rest):
        old_url = stage.url
        assert f"{old_url} would be gone" in emulator.make("deploy", "switch", options, fails=True)
        assert ada.view(game) == game

        stage.deploy(options, flags=["--switch-gateway"])

        assert stage.http.get(f"{old_url}/v1/health").is_client_error
        assert ada.view(game) == game
        assert dns_advice in stage.printed
        by_domain = stage.http.get(f"{emulator.url}/v1/games/{game['id']}", headers=ada.headers | {"Host": domain})
        assert by_domain.json() == game
    emulator.make("destroy", "switch", "", "--yes")


def test_destroying_any_other_stage_must_be_confirmed_and_leaves_nothing(emulator):
    dev = Deployment(emulator, "dev", 'gateway = "http"')
    dev.guest()
    assert "not protected yet" in emulator.make("destroy", "dev", "keep_data = true", fails=True)
    assert "confirm with ARGS=--yes" in emulator.make("destroy", "dev", fails=True)
    dev.guest()

    assert "Removed, with its data" in emulator.make("destroy", "dev", "", "--yes")

    left = [
        *stacks_of(emulator, "dev"),
        *emulator.client("dynamodb").list_tables()["TableNames"],
        *emulator.client("sqs").list_queues().get("QueueUrls", ()),
        *(bucket["Name"] for bucket in emulator.client("s3").list_buckets()["Buckets"]),
        *(function["FunctionName"] for function in emulator.client("lambda").list_functions()["Functions"]),
        *(api["Name"] for api in emulator.client("apigatewayv2").get_apis()["Items"]),
    ]
    assert [name for name in left if "rummy-api-dev" in name] == []
    assert "There is no stack" in emulator.make("destroy", "dev")


def test_a_table_that_is_missing_or_not_ours_is_refused_before_anything_is_made(emulator):
    emulator.client("dynamodb").create_table(
        TableName="invoices",
        BillingMode="PAY_PER_REQUEST",
        AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
        KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
    )

    assert "has no such table" in emulator.make("deploy", "slip", 'table = "mistyped"', fails=True)
    assert "are not this app's" in emulator.make("deploy", "slip", 'table = "invoices"', fails=True)

    assert stacks_of(emulator, "slip") == []
