"""A record's class can change while its bytes do not."""

import sys
from typing import NamedTuple, get_args

import pytest

from chalicelib.games.events import Event
from chalicelib.rummy.events import VariantEvent
from chalicelib.storage.codec.history import EVENT
from chalicelib.storage.codec.layout import Layout, OneOf


class Before(NamedTuple):
    name: str
    score: int


class After(NamedTuple):
    score: int
    name: str
    bonus: int = 0


BEFORE, AFTER = Layout(Before, "name score"), Layout(After, "name score", added=["bonus"])


def test_reordered_fields_and_an_unused_new_one_leave_the_bytes_as_they_were():
    data = BEFORE.pack(Before("Ada", 7))
    assert (AFTER.pack(After(7, "Ada")), AFTER.unpack(data)) == (data, After(7, "Ada"))


def test_a_new_field_is_kept_even_inside_another_record():
    class Outer(NamedTuple):
        inner: After

    outer, record = Layout(Outer, "inner", nested={"inner": AFTER}), Outer(After(7, "Ada", bonus=3))
    assert outer.unpack(outer.pack(record)) == record


def test_a_field_that_a_layout_forgets_stops_the_import():
    with pytest.raises(TypeError, match="must name each of its fields once"):
        Layout(After, "name score")


def test_a_field_that_was_renamed_keeps_its_stored_name():
    class Renamed(NamedTuple):
        name: str
        score: int
        extra: int = 0

    renamed = Layout(Renamed, "name score", added=["extra"], stored_as={"extra": "bonus"})
    data = AFTER.pack(After(7, "Ada", bonus=3))
    assert (renamed.unpack(data), renamed.pack(Renamed("Ada", 7, 3))) == (Renamed("Ada", 7, 3), data)


def test_a_tag_that_two_variants_claim_stops_the_import():
    with pytest.raises(TypeError, match="same tag"):
        OneOf({0: BEFORE}, {0: AFTER})


def test_every_type_of_event_has_a_tag():
    modules = [module for name, module in sys.modules.items() if name.startswith("chalicelib.rummy.variants.")]
    records = {each for module in modules for each in vars(module).values() if hasattr(each, "_fields")}
    of_variants = {each for each in records if isinstance(each, type) and hasattr(each, "ends_turn")}
    assert {layout.record for layout in EVENT.layouts.values()} == set(get_args(Event)) - {VariantEvent} | of_variants
