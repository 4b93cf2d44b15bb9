"""`rummy apps`. A token goes alone to standard output, so that a script can capture it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from botocore.exceptions import BotoCoreError, ClientError
from pydantic import TypeAdapter, ValidationError

from chalicelib.accounts.apps import App
from chalicelib.api.http.fields import Name
from chalicelib.common.refusals import Refusal
from chalicelib.common.settings import Settings
from chalicelib.common.timestamps import timestamp
from chalicelib.local.errors import CannotRun
from chalicelib.local.stores import describe_store, open_store
from chalicelib.service.accounts import apps
from chalicelib.service.backend import Backend
from chalicelib.storage.adapters.sqlite import SqliteStore
from chalicelib.storage.apps import all_apps
from chalicelib.storage.store import StoreUnavailable


def create(settings: Settings, name: str) -> None:
    try:
        name = TypeAdapter(Name).validate_python(name)
    except ValidationError as error:
        raise CannotRun(f"the name {error.errors()[0]['msg'].removeprefix('Value error, ')}") from None
    with _backend(settings) as backend:
        _show_token(settings, *apps.create_app(backend, name))


def rotate(settings: Settings, app_id: str) -> None:
    with _backend(settings) as backend:
        _show_token(settings, *apps.reissue_token(backend, app_id))


def revoke(settings: Settings, app_id: str) -> None:
    with _backend(settings) as backend:
        app = apps.revoke_app(backend, app_id)
    print(f"Revoked the token of {app.name} ({app.id}) and removed its webhook. Its players are kept.")


def show_all(settings: Settings) -> None:
    with _backend(settings) as backend:
        listed = sorted(all_apps(backend.store), key=lambda app: app.created_at)
    if not listed:
        print(f"There are no apps in {describe_store(settings)}.")
        return
    rows = [("ID", "CREATED", "TOKEN", "WEBHOOK", "NAME")]
    for app in listed:
        token, webhook = "active" if app.token_hash else "revoked", "yes" if app.webhook_url else "no"
        rows.append((app.id, timestamp(app.created_at), token, webhook, app.name))
    print("\n".join("{:24}  {:20}  {:7}  {:7}  {}".format(*row) for row in rows))


def _show_token(settings: Settings, app: App, token: str) -> None:
    print(f"App {app.id} ({app.name}) is in {describe_store(settings)}. Its token is shown only now:", file=sys.stderr)
    print(token)


@contextmanager
def _backend(settings: Settings) -> Iterator[Backend]:
    store = open_store(settings)
    try:
        yield Backend(settings, store)
    except Refusal:
        raise CannotRun(f"no app in {describe_store(settings)} has that id; `rummy apps list` shows them") from None
    except (BotoCoreError, ClientError, StoreUnavailable) as error:
        raise CannotRun(f"cannot use {describe_store(settings)}: {error}") from None
    finally:
        if isinstance(store, SqliteStore):
            store.close()
