"""The bodies and answers of the routes for accounts, integrators and notices."""

import re
from typing import Annotated, Literal, NotRequired, Self

from pydantic import AfterValidator, Field, model_validator

from chalicelib.api.fields import Name
from chalicelib.api.parsing import Body
from chalicelib.api.responses import Player, Shape, Time
from chalicelib.api.values import Values
from chalicelib.common.ids import parse_code
from chalicelib.notify.notices import PushType
from chalicelib.service.accounts.devices import TRANSFER_CODE_LENGTH
from chalicelib.service.accounts.identities import Proof

Platform = Literal["apns", "apns_sandbox", "fcm"]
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


class LinkIdentityRequest(Body):
    provider: ProviderName
    id_token: IdToken
    nonce: Nonce | None = None

    def proof(self) -> Proof:
        return Proof(self.provider, self.id_token, self.nonce)


class SignInRequest(Body):
    """Either `provider` and `id_token`, or `transfer_code`."""

    provider: ProviderName | None = None
    id_token: IdToken | None = None
    nonce: Nonce | None = None
    transfer_code: TransferCodeText | None = None
    name: Name | None = Field(None, description="Used only if a player is created. By default `Player`.")
    device_name: Name | None = Field(None, description="Shown in the list of devices.")

    @model_validator(mode="after")
    def _has_one_credential(self) -> Self:
        given = self.model_fields_set - {"name", "device_name"}
        if given != {"transfer_code"} and given - {"nonce"} != {"provider", "id_token"}:
            raise ValueError("send either provider and id_token, or transfer_code")
        return self

    def proof(self) -> Proof:
        assert self.provider is not None
        assert self.id_token is not None
        return Proof(self.provider, self.id_token, self.nonce)


class SocketTicketRequest(Body):
    watch_token: str | None = Field(None, max_length=128, description="For a watcher, who needs no other token.")


class PushRequest(Body):
    platform: Platform
    token: str = Field(max_length=2048, pattern=r"^[!-~]+$", description="The device token. For APNs, in hexadecimal.")
    types: list[PushType] = Field([], max_length=16, description="The notices to send. By default, all four.")

    @model_validator(mode="after")
    def _apns_token_is_hexadecimal(self) -> Self:
        if self.platform != "fcm" and not re.fullmatch(r"([0-9A-Fa-f]{2})+", self.token):
            raise ValueError("an APNs token is written as pairs of hexadecimal digits")
        return self

    @property
    def normal_token(self) -> str:
        return self.token if self.platform == "fcm" else self.token.lower()


class WebhookRequest(Body):
    url: str = Field(max_length=1024, description="An `https` URL that leads to a public address.")


class Identity(Shape):
    provider: str
    linked_at: Time


class IdentityList(Shape):
    items: list[Identity]


class TransferCode(Shape):
    code: str
    expires_at: Time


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


class DeviceList(Shape):
    items: list[Device]


class SocketTicket(Shape):
    url: str
    """Open it as a WebSocket, once, before `expires_at`."""
    expires_at: Time


class Webhook(Shape):
    secret: str
    """Give it to a Standard Webhooks library to verify each request."""
