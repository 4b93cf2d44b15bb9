"""Every setting. Each is read from the environment variable RUMMY_<NAME> and checked when the app starts."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from chalicelib.common.identity_providers import Provider, read_providers

Most = Annotated[int, Field(ge=1, le=1_000_000_000)]
PREFIX = "RUMMY_"
LOCAL_SOCKET_PATH = "/v1/socket"
Origin = Annotated[str, Field(pattern=r"^(\*|[a-z][a-z0-9+.-]*://[a-z0-9.:\[\]-]+)$")]
Word = Annotated[str, Field(pattern=r"^[!-~]{1,32}$")]
Url = Annotated[str, Field(pattern=r"^https?://[^\s/]+(/\S*)?$")]
SocketUrl = Annotated[str, Field(pattern=r"^wss?://[^\s/?#]+(/[^\s?#]*)?$")]
PlatformArn = Annotated[str, Field(pattern=r"^arn:[a-z-]+:sns:[a-z0-9-]+:\d{12}:app/[A-Z_]+/\S+$")]


def comma_separated(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _authority(text: str) -> str:
    """Returns the host with any port. It takes them as they are copied from a browser, too."""
    found = re.fullmatch(r"(?:https://)?([a-z0-9-]+(?:\.[a-z0-9-]+)+(?::[0-9]{1,5})?)/?", text.strip().lower())
    if found is None:
        raise ValueError("must be host names in ASCII, such as ntfy.example.com")
    return found[1].removesuffix(":443")


Hosts = Annotated[tuple[Annotated[str, AfterValidator(_authority)], ...], BeforeValidator(comma_separated)]


class Policy(BaseModel):
    """The settings by which an operator limits players. A stage's options have the same names."""

    model_config = ConfigDict(defer_build=True)  # Only its heirs are ever validated.

    max_public_tables: Most = 10
    max_waiting_quick_matches: Most = 5
    max_games_per_hour: Most = 120
    max_invitations_per_day: Most = 100
    max_invitations_to_one_player: Most = 3
    max_reports_per_day: Most = 20
    max_reactions_per_minute: Most = 10
    max_messages_per_minute: Most = 20
    max_club_entries_per_hour: Most = 60
    max_call_offs_per_hour: Most = 10
    max_reviews_per_minute: Most = 30
    max_quick_match_leaves_per_hour: Most = 3
    quick_match_pause_minutes: int = Field(15, ge=0, le=60)
    max_guests_per_hour: Most = 300
    max_screens_per_hour: Most = 300
    max_wrong_codes_per_hour: Most = 100
    max_chat_alerts_per_hour: Most = 60
    sign_ups: bool = True
    chat: bool = True
    forbidden_words: Annotated[tuple[str, ...], BeforeValidator(comma_separated)] = ()
    retention_days: int | None = Field(None, ge=1, le=36_500)


class InvalidSettings(Exception):
    pass


def _json(value: Any) -> Any:
    return json.loads(value) if isinstance(value, str) else value


class Settings(Policy):
    model_config = ConfigDict(frozen=True, extra="forbid")

    stage: str = Field("local", pattern=r"^[A-Za-z0-9]{1,32}$", description="Names the deployment in metrics.")
    table: str | None = Field(
        None, pattern=r"^[A-Za-z0-9_.-]{3,255}$", description="The DynamoDB table. Without one, data is kept in SQLite."
    )
    dynamodb_endpoint: Url | None = Field(None, description="The address of a DynamoDB emulator.")
    data: Path | None = Field(None, description="The SQLite file. By default, `~/.local/share/rummy-api/rummy.db`.")
    scenarios: bool = Field(False, description="Whether a game may be created with a stacked first round.")
    forgive_outages: bool = Field(
        True, description="Whether a gap of two minutes or more between sweeps is added to the turns that it fell in."
    )
    cors_origins: Annotated[tuple[Origin, ...], BeforeValidator(comma_separated)] = Field(
        ("*",), description="The origins, separated by commas, whose pages may call the API. `*` allows all."
    )
    log: Literal["requests", "errors"] = Field(
        "requests", description="`requests` logs a line for each request and delivery; `errors` only for failures."
    )
    websocket_url: SocketUrl | None = Field(
        None, description="The WebSocket API's address, with its stage. `rummy serve` needs none."
    )
    delivery_queue_url: Url | None = Field(
        None, description="The SQS queue for notices that are not sent at once. `rummy serve` needs none."
    )
    webhook_queue_url: Url | None = Field(None, description="A queue for webhooks alone. Without one, they share that.")
    push_apns: PlatformArn | None = Field(None, description="The SNS platform application for APNs.")
    push_apns_sandbox: PlatformArn | None = Field(None, description="The one for the APNs sandbox.")
    push_fcm: PlatformArn | None = Field(None, description="The one for FCM.")
    webhooks: bool = Field(False, description="Whether apps may set a webhook. On by default under `rummy serve`.")
    alerts: bool = Field(True, description="Whether players may have alerts by Web Push and in a chat.")
    alert_hosts: Hosts = Field((), description="The hosts, separated by commas, that alerts may also be sent to.")
    webhook_loopback: bool = Field(
        False, description="Whether webhooks and alerts may go to this machine, over HTTP too. Refused on Lambda."
    )
    identity_providers: Annotated[dict[str, Provider], BeforeValidator(read_providers)] = Field(
        {}, description="The OpenID Connect providers that players may sign in with, as JSON."
    )
    min_client_versions: Annotated[dict[Word, Word], BeforeValidator(_json)] = Field(
        {}, description="By platform, the oldest version of your app that may still be used, as JSON."
    )
    support_url: Url | None = Field(None, description="Where players can get help.")
    announcement: str | None = Field(None, max_length=500, description="A message for apps to show to every player.")

    @property
    def push_applications(self) -> dict[str, str]:
        """Returns the SNS applications that are set, by platform."""
        every = {"apns": self.push_apns, "apns_sandbox": self.push_apns_sandbox, "fcm": self.push_fcm}
        return {platform: arn for platform, arn in every.items() if arn}

    @property
    def data_file(self) -> Path:
        return (self.data or _default_data_file()).expanduser().absolute()


def load_settings(environment: Mapping[str, str] = os.environ, **overrides: object) -> Settings:
    """An empty variable counts as unset, and so does an override that is None."""
    values: dict[str, object] = {
        name: text for name in Settings.model_fields if (text := environment.get(PREFIX + name.upper(), "").strip())
    }
    values |= {name: value for name, value in overrides.items() if value is not None}
    try:
        settings = Settings.model_validate(values)
    except ValidationError as error:
        faults = [f"{PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()]
        raise InvalidSettings("; ".join(faults).replace("Value error, ", "")) from None
    if "AWS_LAMBDA_FUNCTION_NAME" in environment:
        _require_fit_for_lambda(settings, is_emulated="AWS_ENDPOINT_URL" in environment)
    if settings.table is None and settings.dynamodb_endpoint is not None:
        return settings.model_copy(update={"table": "rummy"})
    return settings


def _default_data_file() -> Path:
    # Outside the project, since `chalice local` restarts whenever a file in it changes.
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "rummy-api" / "rummy.db"


def _require_fit_for_lambda(settings: Settings, *, is_emulated: bool) -> None:
    if settings.table is None:
        raise InvalidSettings(f"{PREFIX}TABLE: required on Lambda")
    if settings.delivery_queue_url is None and (
        settings.websocket_url or settings.push_applications or settings.webhooks
    ):
        raise InvalidSettings(f"{PREFIX}DELIVERY_QUEUE_URL: required on Lambda for WebSockets, push and webhooks")
    if settings.webhook_loopback and not is_emulated:
        # Lambda's own runtime interface listens there.
        raise InvalidSettings(f"{PREFIX}WEBHOOK_LOOPBACK: not allowed on Lambda")
