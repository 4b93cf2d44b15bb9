import pytest

from tests.support.provider import identity_provider
from tests.support.stacks import InMemory, deploying


@pytest.fixture
def provider():
    with identity_provider() as provider:
        yield provider


@pytest.fixture
def stack(provider):
    return InMemory(identity_providers=provider.settings)


@pytest.fixture
def deployed(dynamo, provider):
    with deploying(dynamo, identity_providers=provider.settings) as stack:
        yield stack
