import pytest

from tests.support.stacks import InMemory, deploying


@pytest.fixture
def stack():
    return InMemory()


@pytest.fixture
def deployed(dynamo):
    with deploying(dynamo) as stack:
        yield stack
