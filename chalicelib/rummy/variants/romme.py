"""Rommé: two decks, an opening of 30 points, joker swaps, and penalties for the cards left in hand."""

from chalicelib.rummy.rules import ROMME
from chalicelib.rummy.variants.base import Variant


class Romme(Variant):
    defaults = ROMME
