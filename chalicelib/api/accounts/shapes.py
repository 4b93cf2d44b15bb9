"""The requests and answers of the routes for accounts."""

from typing import Annotated, NotRequired, Self

from pydantic import AfterValidator, Field, model_validator

from chalicelib.api.alerts import Platform
from chalicelib.api.http.fields import Name
from chalicelib.api.http.parsing import Body
from chalicelib.api.http.shapes import Shape, Time, Values
from chalicelib.common.ids import parse_code
from chalicelib.notify.alerts.addresses import ChatFormat
from chalicelib.service.accounts.signing_in import RECOVERY_KEY_LENGTH, TRANSFER_CODE_LENGTH, Proof

ProviderName = Annotated[
    str, Field(min_length=1, max_length=32, description="One of the `identity_providers` in `/v1/config`.")
]
IdToken = Annotated[str, Field(min_length=1, max_length=12_000, description="The provider's ID token, a JWT.")]
Nonce = Annotated[
    str,
    Field(min_length=1, max_length=512, description="The nonce of this sign-in. For Apple, as it was before hashing."),
]
TransferCodeText = Annotated[
    str,
    AfterValidator(lambda text: parse_code(text, TRANSFER_CODE_LENGTH)),
    Field(description="12 characters, in any case, with or without spaces and hyphens."),
]
RecoveryKeyText = Annotated[
    str,
    AfterValidator(lambda text: parse_code(text, RECOVERY_KEY_LENGTH)),
    Field(description="24 characters, in any case, with or without spaces and hyphens."),
]


class NameRequest(Body):
    name: Name


class Player(Shape):
    id: str
    name: str
    away_until: NotRequired[Time]
    """From `getMe` and `startHoliday`, while the caller is on holiday."""
    away_days_left: NotRequired[int]
    """From those two."""
    has_recovery_key: NotRequired[bool]
    """From those two, and in an export."""
    alerts_format: NotRequired[Annotated[str, Values(ChatFormat)]]
    """Likewise, while chat alerts are set. Their URL is never shown."""


class Guest(Shape):
    player: Player
    token: str
    """Shown only now. Send it as `Authorization: Bearer TOKEN`."""


class LinkIdentityRequest(Body):
    provider: ProviderName
    id_token: IdToken
    nonce: Nonce | None = None

    def proof(self) -> Proof:
        return Proof(self.provider, self.id_token, self.nonce)


class SignInRequest(Body):
    """Either `provider` and `id_token`, or `transfer_code`, or `recovery_key`."""

    provider: ProviderName | None = None
    id_token: IdToken | None = None
    nonce: Nonce | None = None
    transfer_code: TransferCodeText | None = None
    recovery_key: RecoveryKeyText | None = None
    name: Name | None = Field(None, description="Used only if a player is created. By default `Player`.")
    device_name: Name | None = Field(None, description="Shown in the list of devices.")

    @model_validator(mode="after")
    def _has_one_credential(self) -> Self:
        given = self.model_fields_set - {"name", "device_name"}
        if given not in ({"transfer_code"}, {"recovery_key"}) and given - {"nonce"} != {"provider", "id_token"}:
            raise ValueError("send either provider and id_token, or transfer_code, or recovery_key")
        return self

    def proof(self) -> Proof:
        assert self.provider is not None
        assert self.id_token is not None
        return Proof(self.provider, self.id_token, self.nonce)


class AppleDeletionRequest(Body):
    authorization_code: str = Field(
        min_length=1, max_length=2048, description="From a Sign in with Apple of the last five minutes."
    )
    client_id: str | None = Field(
        None,
        min_length=1,
        max_length=255,
        description="The bundle id or Services ID that asked for the code. By default, the first in the settings.",
    )
    redirect_uri: str | None = Field(
        None, min_length=1, max_length=2048, description="Only if one was named in asking for the code."
    )


class AppleDeletion(Shape):
    revoked: bool
    """If false, the player is deleted all the same. Ask them to remove the app in their Apple Account's settings."""


class Identity(Shape):
    provider: str
    linked_at: Time


class IdentityList(Shape):
    items: list[Identity]


class TransferCode(Shape):
    code: str
    expires_at: Time


class RecoveryKey(Shape):
    recovery_key: str
    """Shown only now."""


class SignedIn(Shape):
    player: Player
    token: str
    """This device's own, shown only now."""
    created: bool
    """True if the identity was new here, and so is the player."""


class Device(Shape):
    """One token."""

    id: str
    name: NotRequired[str]
    created_at: Time
    current: bool
    """True for the caller's own."""
    push_platform: NotRequired[Annotated[str, Values(Platform)]]
    """While the device is registered for push."""
    ends_recovery_key: NotRequired[bool]
    """True if signing this device out from another would end the recovery key."""
    ends_alerts: NotRequired[bool]
    """True if that would end the chat alerts."""


class DeviceList(Shape):
    items: list[Device]
