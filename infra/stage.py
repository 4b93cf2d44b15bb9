"""A stage: one deployment, and the choices that its operator makes in stages.toml."""

import json
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError

from chalicelib.common.identity_providers import APPLE
from chalicelib.common.settings import PREFIX, InvalidSettings, Policy, comma_separated, load_settings
from infra import CannotProceed

APP = "rummy-api"
STAGES_FILE = Path(__file__).with_name("stages.toml")
# Lambda allows 4 KB, and the rest is for the addresses that CloudFormation fills in.
LONGEST_SETTINGS = 3500

Text = Annotated[str, Field(pattern=r"^[^\s,]+$")]
LogDays = Literal[
    1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653
]
_NEEDS = {"monthly_budget": "alarm_email", "domain": "domain_certificate", "domain_certificate": "domain"}


def _host_name(text: str) -> str:
    """Takes it as it is copied from a browser or a DNS record too."""
    name = text.strip().lower().removeprefix("https://").rstrip("/.")
    if not re.fullmatch(r"([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{1,62}", name):
        raise ValueError("must be a host name in ASCII, such as api.example.com")
    return name


class Options(Policy):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    gateway: Literal["rest", "http"] = "rest"
    keep_data: bool | None = None
    table: Text | None = None
    alarm_email: Annotated[str, Field(pattern=r"^[^@\s]+@[^@\s]+$")] | None = None
    monthly_budget: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    domain: Annotated[str, AfterValidator(_host_name)] | None = None
    domain_certificate: Annotated[str, Field(pattern=r"^arn:[a-z-]+:acm:[a-z0-9-]+:\d{12}:certificate/\S+$")] | None = (
        None
    )
    log_days: LogDays = 30
    memory_mb: int = Field(default=1024, ge=256, le=10240)
    requests_per_second: int = Field(default=200, ge=1)
    open_requests_per_address: Annotated[int, Field(ge=10, le=2_000_000_000)] | None = None
    websocket: bool = True
    # The rest become the settings of the same names, and are checked as those are.
    webhooks: bool = False
    alerts: bool = True
    alert_hosts: list[Text] = Field(default=[])
    push_apns: Text | None = None
    push_apns_sandbox: Text | None = None
    push_fcm: Text | None = None
    identity_providers: dict[str, dict[str, Any]] = Field(default={})
    cors_origins: list[Text] = Field(default=["*"], min_length=1)
    scenarios: bool = False
    min_client_versions: dict[str, str] = Field(default={})
    support_url: Text | None = None
    announcement: str | None = None
    forbidden_words: Annotated[tuple[str, ...], Field(strict=False), BeforeValidator(comma_separated)] = ()


class Stage:
    def __init__(self, name: str, options: Options, emulator: str | None = None) -> None:
        self.name, self.options = name, options
        self.emulator = emulator
        """The address of the emulator that stands in for AWS."""
        self.stack = f"{APP}-{name}"
        self.table = options.table or self.stack
        self.keeps_data = name.startswith("prod") if options.keep_data is None else options.keep_data
        self.push_applications = [
            arn for arn in (options.push_apns, options.push_apns_sandbox, options.push_fcm) if arn
        ]
        self.apple_key: str | None = options.identity_providers.get(APPLE, {}).get("key")
        """The ARN of the secret that holds it."""
        self.has_deliveries = options.websocket or options.webhooks or options.alerts or bool(self.push_applications)
        self.delivery_queues = (
            ["Deliveries", *(["Webhooks"] if options.webhooks else [])] if self.has_deliveries else []
        )

    @property
    def settings(self) -> dict[str, str]:
        """The functions' environment, but for the addresses that are known only once the stack exists."""
        options = self.options
        values = {
            "stage": self.name,
            "table": self.table,
            "cors_origins": ",".join(options.cors_origins),
            "scenarios": options.scenarios and "true",
            "webhooks": options.webhooks and "true",
            "alerts": not options.alerts and "false",
            "alert_hosts": ",".join(options.alert_hosts),
            "webhook_loopback": (options.webhooks or options.alerts) and self.emulator and "true",
            "push_apns": options.push_apns,
            "push_apns_sandbox": options.push_apns_sandbox,
            "push_fcm": options.push_fcm,
            "identity_providers": options.identity_providers and json.dumps(options.identity_providers, default=str),
            "min_client_versions": options.min_client_versions and json.dumps(options.min_client_versions),
            "support_url": options.support_url,
            "announcement": options.announcement,
        }
        for name in sorted(Policy.model_fields.keys() & options.model_fields_set):
            value = getattr(options, name)
            values[name] = ",".join(value) if isinstance(value, tuple) else json.dumps(value)
        return {PREFIX + name.upper(): value for name, value in values.items() if value and isinstance(value, str)}


def load_stage(name: str, file: Path = STAGES_FILE, emulator: str | None = None) -> Stage:
    if not re.fullmatch(r"[a-z][a-z0-9]{0,19}", name):
        raise CannotProceed(f"the stage {name!r} must be 1 to 20 lower-case letters and digits, a letter first")
    try:
        stages = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CannotProceed(f"cannot read {file}: {error}") from None
    if strays := [key for key, value in stages.items() if not isinstance(value, dict)]:
        raise CannotProceed(f"{file}: {strays[0]} must stand under a stage's heading, such as [{name}]")
    if name not in stages:
        # Otherwise a slip of the finger would deploy a second service.
        raise CannotProceed(f"{file} has no stage {name}: add the line [{name}], or choose from {', '.join(stages)}")
    try:
        stage = Stage(name, Options.model_validate(stages[name]), emulator)
        if stage.apple_key is not None and not str(stage.apple_key).startswith("arn:"):
            raise InvalidSettings("identity_providers: apple.key must be the ARN of a secret in Secrets Manager")
        load_settings(stage.settings)
    except ValidationError as error:
        faults = [f"{fault['loc'][0]}: {_plain(fault['type'], fault['msg'])}" for fault in error.errors()]
        raise CannotProceed(f"{file}, [{name}]: {'; '.join(faults)}") from None
    except InvalidSettings as error:
        as_options = re.sub(rf"{PREFIX}(\w+)", lambda match: match[1].lower(), str(error))
        raise CannotProceed(f"{file}, [{name}]: {as_options}") from None
    for option, needed in _NEEDS.items():
        if getattr(stage.options, option) and not getattr(stage.options, needed):
            raise CannotProceed(f"{file}, [{name}]: {option} needs {needed} too")
    if stage.options.gateway == "http" and stage.options.open_requests_per_address:
        raise CannotProceed(
            f'{file}, [{name}]: open_requests_per_address needs gateway = "rest": WAF cannot guard an HTTP API'
        )
    if len(json.dumps(stage.settings, ensure_ascii=False).encode()) > LONGEST_SETTINGS:
        longest = max(stage.settings, key=lambda each: len(stage.settings[each].encode())).removeprefix(PREFIX).lower()
        raise CannotProceed(
            f"{file}, [{name}]: the settings do not fit in Lambda's 4 KB of environment: shorten {longest}"
        )
    return stage


def _plain(kind: str, message: str) -> str:
    return "is not an option" if kind == "extra_forbidden" else message.removeprefix("Value error, ")
