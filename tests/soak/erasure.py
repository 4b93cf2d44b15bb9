"""What must be gone once a deleted player has been erased."""

import re

from chalicelib.storage import keys
from chalicelib.storage.reports import each_report
from tests.soak.ledger import require

MAY_KEEP_AN_ID = (keys.GAME_SORT, "log#", keys.CAREER_SORT, "club", "tournament", "latest-messages")
"""Old events, others' lists of opponents and the like do, with no record behind it."""


def check_erasures(table, members, games):
    deleted = [account for account in members.by_name.values() if account.is_deleted]
    gone = [account.id for account in deleted]
    names, ids, kept = _any_of(account.name for account in deleted), _any_of(gone), _kept_on_purpose(table, gone)
    require(len(table.get_many(list(kept))) == len(kept), "erasures", "a mark, or a part of an open report, is missing")
    for item in table.items():
        require(not names.search(item.data), item.key, "holds a deleted player's name")
        if item.key not in kept and not _is_read_mark_in_a_game(item.key):
            require(not ids.search(" ".join(item.key).encode()), item.key, "is a deleted player's record")
            may_keep = item.key.sort.startswith(MAY_KEEP_AN_ID)
            require(may_keep or not ids.search(item.data), item.key, "holds a deleted player's id")
    for game in games:
        require(set(gone).isdisjoint(game.player_ids), game.id, "seats a deleted player")


def _kept_on_purpose(table, gone):
    """The marks of the erasures, and the open reports with what a ban on their account would need."""
    kept = set(map(keys.erased, gone))
    for report, _ in each_report(table):
        pointers = [key for key in report.pointers if keys.last_part(key.partition) not in gone]
        kept.update([report.key, keys.player(report.player_id), *pointers])
    return kept


def _is_read_mark_in_a_game(key):
    return key.partition.startswith("game#") and key.sort.startswith(keys.last_read.prefix)


def _any_of(texts):
    return re.compile("|".join(map(re.escape, texts)).encode() or b"(?!)")
