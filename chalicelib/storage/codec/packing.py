"""Every record is a format number in one byte, then its fields as a MessagePack array.

A record is written in the oldest format that can hold it, so that the release before can still read it.
"""

from typing import Any

import msgpack

FIRST_FORMAT = 1
FORMAT = 2
"""The newest. It adds kinds of record, and `Added` fields."""


class UnknownFormat(Exception):
    pass


class Added:
    """Names and values of fields that format 1 lacks. It is no tuple, so that packing notices it at any depth."""

    def __init__(self, pairs: tuple[tuple[str, Any], ...]) -> None:
        self.pairs = pairs


def pack(fields: tuple[Any, ...], at_least: int = FIRST_FORMAT) -> bytes:
    try:
        return bytes([at_least]) + msgpack.Packer().pack(fields)
    except TypeError:
        return bytes([FORMAT]) + pack_bare(fields)


def pack_bare(fields: object) -> bytes:
    """Without a format number, for what lies inside a record."""
    return msgpack.Packer(default=_pairs).pack(fields)


def unpack(data: bytes) -> Any:
    if not (data and FIRST_FORMAT <= data[0] <= FORMAT):
        raise UnknownFormat(f"this release reads records of formats up to {FORMAT}")
    return unpack_bare(data[1:])


def unpack_bare(data: bytes) -> Any:
    return msgpack.unpackb(data, use_list=False)


def format_of(data: bytes) -> int:
    return data[0]


def _pairs(added: Added) -> object:
    return added.pairs


MARK = pack((), at_least=2)
"""A record, of a kind that format 1 lacks, whose key says everything."""
