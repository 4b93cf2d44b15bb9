"""Every record is a format number in one byte, then its fields as a MessagePack array.

Records are named tuples, stored by position. Adding a last field with a default keeps older records readable; any
other change to a stored tuple needs a new format number and a migration here.
"""

from hashlib import blake2b
from typing import Any

import msgpack

FORMAT = 1
_HEADER = bytes([FORMAT])


class UnknownFormat(Exception):
    pass


def pack(fields: tuple[Any, ...]) -> bytes:
    return _HEADER + msgpack.packb(fields)


def unpack(data: bytes) -> Any:
    if data[:1] != _HEADER:
        raise UnknownFormat(f"this release reads records of format {FORMAT} only")
    return msgpack.unpackb(data[1:], use_list=False)


def fingerprint(request: tuple[Any, ...]) -> bytes:
    """Tells a repeated request from a different one."""
    return blake2b(msgpack.packb(request), digest_size=8).digest()
