"""Digests that tell a repeated request from a different one. They are stored, so a request's must never change."""

from hashlib import blake2b

from chalicelib.games.lobby import Setup
from chalicelib.rummy.actions import Action, Actions
from chalicelib.storage.codec.games import SETTINGS
from chalicelib.storage.codec.layout import Each, Layout
from chalicelib.storage.codec.packing import pack_bare
from chalicelib.storage.codec.rounds import RULES, SCENARIO

_ACTIONS = Each(Layout(Action, "type cards meld_id kind end", added=["depth", "melds"]))
_SETUP = Layout(
    Setup, "rules settings bots scenario", nested={"rules": RULES, "settings": SETTINGS, "scenario": SCENARIO}
)


def move_fingerprint(actions: Actions) -> bytes:
    return _digest(_ACTIONS.write(actions))


def create_fingerprint(setup: Setup) -> bytes:
    return _digest(("create", (setup.rules.variant, *_SETUP.write(setup))))


def quick_match_fingerprint(variant: str, seat_count: int) -> bytes:
    return _digest(("quick_match", variant, seat_count))


def _digest(request: object) -> bytes:
    return blake2b(pack_bare(request), digest_size=8).digest()
