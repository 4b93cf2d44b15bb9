"""Named tuples compare by their values alone. Where several kinds meet, as events do, the kind must count too."""

from typing import Any, TypeVar

T = TypeVar("T")


def compared_by_type(record: type[T]) -> type[T]:
    def is_equal(one: Any, other: Any) -> bool:
        return type(one) is type(other) and one[:] == other[:]

    changed: Any = record
    changed.__eq__ = is_equal
    changed.__ne__ = lambda one, other: not is_equal(one, other)
    changed.__hash__ = lambda one: hash((record, *one))
    return record
