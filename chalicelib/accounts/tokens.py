"""Bearer tokens: `{kind}_{owner's id}_{secret}`. The id finds the record, which holds only the token's hash."""

import re
from hashlib import sha256
from random import Random

from chalicelib.common.ids import ID_PATTERN, new_id
from chalicelib.common.refusals import Refusal

_TOKEN = re.compile(f"([a-z]+)_({ID_PATTERN})_(?:{ID_PATTERN}){{2}}")


def new_token(kind: str, owner_id: str, rng: Random) -> str:
    return f"{kind}_{owner_id}_{new_id(rng)}{new_id(rng)}"


def token_hash(token: str) -> bytes:
    return sha256(token.encode()).digest()


def owner_of(kind: str, token: str) -> str:
    match = _TOKEN.fullmatch(token)
    if match is None or match[1] != kind:
        raise Refusal("unauthenticated", f"This route needs a {kind} token, and that is not one.")
    return match[2]


def unknown_token() -> Refusal:
    return Refusal("unauthenticated", "That token is unknown, has expired or was revoked.")
