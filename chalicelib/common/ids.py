"""Random ids, and the codes that people type."""

import re
from base64 import b32encode
from random import Random

CODE_LENGTH = 8
ID_LENGTH = 24
ID_PATTERN = f"[a-z2-7]{{{ID_LENGTH}}}"

_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_ID = re.compile(ID_PATTERN)


def id_from(data: bytes) -> str:
    """Returns the id for the first 120 bits of `data`."""
    return b32encode(data[:15]).decode().lower()


def new_id(rng: Random) -> str:
    return id_from(rng.randbytes(15))


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_code(rng: Random, length: int = CODE_LENGTH) -> str:
    return "".join(rng.choice(_CROCKFORD) for _ in range(length))


def code_from(data: bytes, length: int) -> str:
    """Each character takes five bits of one byte."""
    return "".join(_CROCKFORD[byte % len(_CROCKFORD)] for byte in data[:length])


def parse_code(text: str, length: int = CODE_LENGTH) -> str:
    """Reads a code as people type it, or raises ValueError."""
    from chalicelib.common.text import (
        bare,  # Not on the move path.
        without_dashes,  # Not on the move path.
    )

    code = without_dashes(bare(text)).upper().translate(_LOOK_ALIKES)
    if len(code) != length or not set(code) <= set(_CROCKFORD):
        raise ValueError(f"a code is {length} letters and digits, without the letter U")
    return code
