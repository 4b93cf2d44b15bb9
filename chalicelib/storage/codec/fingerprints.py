"""Digests that tell a repeated request from a different one. They are stored, so a request's must never change."""

from collections.abc import Sequence
from hashlib import blake2b

from chalicelib.games.setups import MatchSearch, Setup
from chalicelib.rummy.actions import Action, Actions
from chalicelib.rummy.variants.registry import variant_of
from chalicelib.storage.codec.games import EXTERNAL_REF, SETTINGS
from chalicelib.storage.codec.layout import Each, Layout
from chalicelib.storage.codec.packing import pack_bare
from chalicelib.storage.codec.rounds import SCENARIO, write_rules

_ACTIONS = Each(Layout(Action, "type cards meld_id kind end", added=["depth", "melds"]))
_SETUP = Layout(
    Setup,
    "rules settings bots scenario",
    added=["invited", "external_ref", "club_id"],
    elsewhere=["rematch_of", "lobby_seconds", "chosen_options", "partner", "is_among_strangers"],
    nested={"settings": SETTINGS, "scenario": SCENARIO, "external_ref": EXTERNAL_REF},
)


def move_fingerprint(actions: Actions) -> bytes:
    return _digest(_ACTIONS.write(actions))


def create_fingerprint(setup: Setup) -> bytes:
    """Leaves out the edition and the implied options, which the server chooses, so that a retry outlives an upgrade."""
    variant = variant_of(setup.rules)
    implied = variant.implied_options(setup.rules).keys() - setup.chosen_options
    rules = setup.rules.with_options({"edition": 1} | {name: variant.defaults.options()[name] for name in implied})
    return _digest(("create", (rules.variant, write_rules(rules), *_SETUP.write(setup)[1:])))


def app_create_fingerprint(external_ids: Sequence[str], setup: Setup) -> bytes:
    return _digest((create_fingerprint(setup), external_ids))


def quick_match_fingerprint(search: MatchSearch) -> bytes:
    return _digest(("quick_match", search.variant, search.seat_count, *search.extras))


def club_fingerprint(name: str) -> bytes:
    return _digest(("club", name))


def tournament_fingerprint(table: Setup, *choices: object) -> bytes:
    return _digest(("tournament", create_fingerprint(table), *choices))


def _digest(request: object) -> bytes:
    return blake2b(pack_bare(request), digest_size=8).digest()
