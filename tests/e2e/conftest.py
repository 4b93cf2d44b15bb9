import json

import pytest

from tests.e2e.deployment import Deployment
from tests.e2e.emulator import running_emulator
from tests.support.provider import AUDIENCE, ISSUER, identity_provider


@pytest.fixture(scope="session")
def emulator(tmp_path_factory):
    with running_emulator(tmp_path_factory.mktemp("emulator")) as emulator:
        yield emulator


@pytest.fixture(scope="session")
def provider():
    with identity_provider() as provider:
        yield provider


@pytest.fixture(scope="session")
def live(emulator, provider):
    """A stage with every channel."""
    fcm = emulator.client("sns").create_platform_application(Name="rummy", Platform="GCM", Attributes={})
    options = f"""
        scenarios = true
        webhooks = true
        push_fcm = "{fcm["PlatformApplicationArn"]}"
        cors_origins = ["https://play.example.com"]
        alarm_email = "operator@example.com"
        identity_providers.example.issuer = "{ISSUER}"
        identity_providers.example.audiences = ["{AUDIENCE}"]
        identity_providers.example.jwks_url = "{provider.jwks_url}"
    """
    deployment = Deployment(emulator, "live", options)
    spell_policies_as_the_emulator_does(emulator.client("iam"), deployment.resources)
    return deployment


def spell_policies_as_the_emulator_does(iam, resources):
    """On AWS, sqs:SendMessage covers batches too, and a push endpoint's ARN has `endpoint/` where it has `app/`."""
    for role in [physical for logical, physical in resources.items() if logical.endswith("Role")]:
        (name,) = iam.list_role_policies(RoleName=role)["PolicyNames"]
        policy = iam.get_role_policy(RoleName=role, PolicyName=name)["PolicyDocument"]
        for statement in policy["Statement"]:
            if "sqs:SendMessage" in statement["Action"]:
                statement["Action"].append("sqs:SendMessageBatch")
        document = json.dumps(policy).replace(":endpoint/", ":app/")
        iam.put_role_policy(RoleName=role, PolicyName=name, PolicyDocument=document)
