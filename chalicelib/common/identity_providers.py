"""The operator's list of OpenID Connect providers, and what is known about the usual ones."""

import json
import re
from typing import Any, NamedTuple

MOST_PROVIDERS = 10

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,31}")
# Keys that came over plain HTTP could be anybody's, unless they never left the machine.
_KEYS_URL = re.compile(r"https://[^\s/]+/\S*|http://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?/\S*")
_OPTIONS = {"audiences": list, "issuer": str, "jwks_url": str, "hashed_nonce": bool, "require_nonce": bool}
_KNOWN: dict[str, dict[str, Any]] = {
    "apple": {
        "issuer": "https://appleid.apple.com",
        "jwks_url": "https://appleid.apple.com/auth/keys",
        "hashed_nonce": True,
    },
    "google": {"issuer": "https://accounts.google.com", "jwks_url": "https://www.googleapis.com/oauth2/v3/certs"},
    "firebase": {
        "jwks_url": "https://www.googleapis.com/service_accounts/v1/jwk/securetoken@system.gserviceaccount.com"
    },
}


class Provider(NamedTuple):
    issuer: str
    audiences: tuple[str, ...]
    jwks_url: str
    hashed_nonce: bool = False
    """The token holds the SHA-256 of the nonce that the client sends us."""
    require_nonce: bool = False

    @property
    def issuer_spellings(self) -> tuple[str, ...]:
        is_google = self.issuer == _KNOWN["google"]["issuer"]
        return (self.issuer, self.issuer.removeprefix("https://")) if is_google else (self.issuer,)


def read_providers(listed: Any) -> dict[str, Provider]:
    """Reads `{name: options}`, as JSON text or already parsed. Raises ValueError."""
    if isinstance(listed, str):
        try:
            listed = json.loads(listed)
        except ValueError as error:
            raise ValueError(f"is not valid JSON: {error}") from None
    if not isinstance(listed, dict) or len(listed) > MOST_PROVIDERS:
        example = '{"apple": {"audiences": ["com.example.rummy"]}}'
        raise ValueError(f"must be an object with at most {MOST_PROVIDERS} providers, such as {example}")
    return {name: _provider(name, options) for name, options in listed.items()}


def _provider(name: str, options: Any) -> Provider:
    if isinstance(options, Provider):
        return options
    if not _NAME.fullmatch(name) or not isinstance(options, dict):
        raise ValueError(f"{name}: a provider has a short name in lower case, and an object of options")
    for option, value in options.items():
        if option not in _OPTIONS:
            raise ValueError(f"{name}.{option} is not an option; they are {', '.join(_OPTIONS)}")
        if not isinstance(value, _OPTIONS[option]):
            raise ValueError(f"{name}.{option} must be a {_OPTIONS[option].__name__}")
    audiences = tuple(options.get("audiences", ()))
    if not audiences or not all(isinstance(audience, str) and audience for audience in audiences):
        raise ValueError(f"{name}.audiences must list the ids that the provider knows your apps by")
    values: dict[str, Any] = _KNOWN.get(name, {}) | options | {"audiences": audiences}
    if name == "firebase":
        values.setdefault("issuer", f"https://securetoken.google.com/{audiences[0]}")
    if not values.get("issuer"):
        raise ValueError(f"{name}.issuer is required")
    values.setdefault("jwks_url", values["issuer"].rstrip("/") + "/.well-known/jwks.json")
    if not _KEYS_URL.fullmatch(values["jwks_url"]):
        raise ValueError(f"{name}.jwks_url must be an https address")
    return Provider(**values)
