"""Basic Rummy: one deck, no opening, and whoever goes out scores the other hands."""

from chalicelib.rummy.rules import BASIC
from chalicelib.rummy.variants.base import Variant


class Basic(Variant):
    defaults = BASIC
