"""What a restore does with the key for Web Push, and with recovery keys."""

import pytest

from tests.backups.decisions import restored
from tests.support.api import Api
from tests.support.backups import back_up


def with_alerts(store, seed):
    return Api(store, seed, delivery_queue_url="https://queue.invalid/never-called")


def web_push_key(store, seed):
    """Asks a server that has just started, and that would make another key if it found none."""
    return with_alerts(store, seed).anyone.get("/v1/config").ok["web_push_key"]


@pytest.mark.parametrize("is_made_before_the_backup", [True, False])
def test_browsers_stay_subscribed_through_a_restore(store, file, is_made_before_the_backup):
    api = Api(store)
    api.guest()
    if not is_made_before_the_backup:
        back_up(api, file)
    key = web_push_key(store, 2)
    if is_made_before_the_backup:
        back_up(api, file)

    restored(api, file, *["--exact"] * is_made_before_the_backup).ok

    assert web_push_key(store, 3) == key


def test_a_restore_brings_back_no_recovery_key_that_was_replaced(store, file):
    api = Api(store)
    kept, changed = api.guest(), api.guest()
    unchanged, old = (each.post("/v1/me/recovery-key").ok for each in (kept, changed))
    back_up(api, file)
    new = changed.post("/v1/me/recovery-key").ok

    assert restored(api, file, "--json").json["carried_over"] == {"recovery_keys_changed": 1}

    assert [api.sign_in(each).status for each in (unchanged, old, new)] == [200, 401, 200]
