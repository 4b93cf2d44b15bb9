"""Digests that tell a repeated request from a different one. They are stored, so they must never change."""

from chalicelib.games.lobby import Setup
from chalicelib.rummy.actions import Actions
from chalicelib.storage.codec.packing import fingerprint


def move_fingerprint(actions: Actions) -> bytes:
    return fingerprint(actions)


def create_fingerprint(setup: Setup) -> bytes:
    return fingerprint(("create", setup))


def quick_match_fingerprint(variant: str, seat_count: int) -> bytes:
    return fingerprint(("quick_match", variant, seat_count))
