import pytest

from tests.support.receivers import receiving


@pytest.fixture
def receiver():
    with receiving() as receiver:
        yield receiver
