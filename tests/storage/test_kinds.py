"""Each kind of record is declared once, the declaration is whole, and what it claims is true."""

import ast

import pytest

from chalicelib.service.accounts.players import delete_account
from chalicelib.service.records.erasure import clear_remains, remove_game
from chalicelib.service.records.kind import UNRELATED, Afterwards, InPages, Kind, Skip, Via
from chalicelib.service.records.registry import KINDS, UNKNOWN, kind_of
from chalicelib.storage import keys
from chalicelib.storage.codec.packing import FORMAT
from chalicelib.storage.games import read_stored_game
from chalicelib.storage.store import Key
from tests.storage.templates import TEMPLATES, glob_of
from tests.support.contract import ROOT
from tests.support.restored import Restored

PARTS = ("erase", "remove", "export", "links", "restore")
MAY_BUILD_KEYS = ("storage/keys.py", "storage/adapters/", "backups/archive.py", "upkeep/retention.py", "directory.py")
"""All but the first only put together a key that they have read."""


@pytest.fixture(params=range(1, FORMAT + 1))
def old(request, tmp_path):
    return Restored(request.param, tmp_path, seed=2)


def declarations_of(template):
    return [kind for kind in KINDS if template in kind.keys]


def left_behind(stack, ids, part):
    """Returns the keys of the records that hold one of the ids, although their kind does not say that they may."""

    def may_stay(key):
        how = getattr(kind_of(key), part)
        return isinstance(how, Skip) and how is not UNRELATED

    holding = [item.key for item in stack.items() if any(each in f"{item.key}{item.data}" for each in ids)]
    return [key for key in holding if not may_stay(key)]


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_key_has_one_kind_and_is_taken_for_no_other(name):
    assert declarations_of(TEMPLATES[name]) == [kind_of(Key(*glob_of(TEMPLATES[name]).split("\n")))]


def test_no_key_is_spelt_without_a_template():
    building = [
        path.as_posix()
        for path in (ROOT / "chalicelib").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Key"
    ]
    assert [path for path in building if not any(allowed in path for allowed in MAY_BUILD_KEYS)] == []


@pytest.mark.parametrize("part", PARTS)
def test_a_declaration_cannot_leave_out_a_part(part):
    with pytest.raises(TypeError, match=part):
        Kind([keys.game], **{other: UNRELATED for other in PARTS if other != part})


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_kind_has_the_steps_that_its_partition_calls_for(name):
    """Erasure and export walk a player's partition, and removal a game's. A step elsewhere would never run."""
    template = TEMPLATES[name]
    (kind,) = declarations_of(template)
    is_under_player = "player" in template.partition and template is not keys.player and template is not keys.erased
    is_under_game = "game" in template.partition and template is not keys.game
    assert callable(kind.erase) == is_under_player
    assert template.partition == keys.club.partition or isinstance(kind.remove, Afterwards) == is_under_game
    assert is_under_player or not isinstance(kind.export, InPages)
    for part in PARTS:
        if isinstance(how := getattr(kind, part), Via) and how.key is not keys.player:
            assert not isinstance(getattr(*declarations_of(how.key), part), Skip | Via), part


def test_every_stored_record_has_a_kind(old):
    assert [item.key for item in old.items() if kind_of(item.key) is UNKNOWN] == []


def test_once_every_player_is_erased_their_ids_are_only_where_a_kind_says_so(old):
    player_ids = [keys.last_part(key.partition) for key, *_ in old.items() if key.sort == keys.PLAYER_SORT]
    assert left_behind(old, player_ids, "erase")
    for player_id in player_ids:
        delete_account(old.backend, player_id)
    for _ in range(3):
        old.sweep()
        old.follow()
    assert left_behind(old, player_ids, "erase") == []


def test_once_every_game_is_removed_their_ids_are_only_where_a_kind_says_so(old):
    old.sweep()  # This links the receipts of format 1 to their games.
    games = [(item, read_stored_game(item).game) for item in old.items() if keys.is_game(item.key)]
    game_ids = [game.id for _, game in games]
    assert left_behind(old, game_ids, "remove")
    for item, game in games:
        remove_game(old.backend, item, game)
        clear_remains(old.backend, keys.remains(game.id), lambda: True)
    assert left_behind(old, game_ids, "remove") == []
