"""Renaming, banning and erasing a player, and resolving reports. Each may be cut off, and is finished by a repeat."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from chalicelib.accounts.careers import Career
from chalicelib.accounts.players import Player
from chalicelib.common.ids import is_id
from chalicelib.common.refusals import Refusal
from chalicelib.games.change import Change, Moment
from chalicelib.games.game import Game, Person
from chalicelib.games.names import hide_name, replace_name, show_name
from chalicelib.service.accounts.players import save_player
from chalicelib.service.backend import Backend, retried
from chalicelib.service.clubs.membership import leave_every_club
from chalicelib.service.people.boards import update_boards
from chalicelib.service.play.saving import save_if_changed
from chalicelib.service.records.erasure import erase
from chalicelib.service.tables.attendance import erase_from_game, uninvite, unseat
from chalicelib.storage import keys
from chalicelib.storage.careers import entry_changes, load_career
from chalicelib.storage.codec.packing import UnknownFormat
from chalicelib.storage.games import find_game
from chalicelib.storage.players import StoredPlayer, find_player, holder_of
from chalicelib.storage.pointers import all_game_ids
from chalicelib.storage.reports import Report, each_report, read_stored_report
from chalicelib.storage.store import StoreUnavailable

Visit = tuple[str, bool]
"""A game's id, and whether it could be changed."""


def look_up(backend: Backend, player_id: str, *, even_if_deleted: bool = False) -> StoredPlayer:
    stored = find_player(backend.store, player_id) if is_id(player_id) else None
    if stored is None:
        raise Refusal("not_found", "no player has that id")
    if stored.player.deleted_at is not None and not even_if_deleted:
        raise Refusal("not_found", "that player has been deleted, and is being erased")
    return stored


@retried
def rename(backend: Backend, player_id: str, name: str) -> Player:
    stored = look_up(backend, player_id)
    return save_player(backend, stored, stored.player._replace(name=name))


def rename_at_tables(backend: Backend, player: Player) -> Iterator[Visit]:
    """A banned player's name stays hidden."""
    kinds = (*keys.INVITATIONS, *keys.POINTERS) if player.is_active else ()
    return _visit(backend, player.id, kinds, partial(_rename_at, name=player.name))


def with_successors(backend: Backend, player_id: str) -> list[Player]:
    """Returns the player, deleted or not, and then whoever holds a login of theirs or was last banned under one."""
    player = look_up(backend, player_id, even_if_deleted=True).player
    places = [place(login) for login in player.logins for place in (keys.identity, keys.ban)]
    others = sorted({holder_of(backend.store, key) or player_id for key in places} - {player_id})
    return [player, *(stored.player for each in others if (stored := find_player(backend.store, each)))]


@retried
def set_banned(backend: Backend, player_id: str, is_banned: bool) -> Player:
    """The ban on their logins, and their places on the leaderboards, change in the same write."""
    stored, record = look_up(backend, player_id, even_if_deleted=True), load_career(backend.store, player_id)
    player = stored.player.banned(backend.clock()) if is_banned else stored.player._replace(banned_at=None)
    before, after = (Career(), record.career) if player.is_active else (record.career, Career())
    if is_banned and player == stored.player:
        # Lifting another account's ban may have freed a login that the two have shared.
        backend.store.write(*stored.changed_to(player))
    save_player(backend, stored, player, record.unchanged(), *entry_changes(player_id, before, after))
    update_boards(backend, player_id, record.career)
    return player


def take_out_of_games(backend: Backend, player_id: str) -> Iterator[Visit]:
    """Finishes a ban. The player can take no new seat meanwhile."""
    leave_every_club(backend, player_id)
    yield from _visit(backend, player_id, keys.INVITATIONS, uninvite)
    yield from _visit(backend, player_id, keys.POINTERS, _unseat_and_hide)


def restore_name(backend: Backend, player: Player) -> Iterator[Visit]:
    """Finishes the lifting of a ban."""
    kinds = keys.POINTERS if player.is_active else ()
    return _visit(backend, player.id, kinds, partial(_show_name_at, name=player.name))


def erase_from_games(backend: Backend, player_id: str) -> Iterator[Visit]:
    """Takes a deleted player out of their games now, without waiting for the sweep."""
    yield from _visit(backend, player_id, keys.INVITATIONS, uninvite)
    yield from _visit(backend, player_id, keys.POINTERS, erase_from_game)


@retried
def erase_the_rest(backend: Backend, player_id: str) -> None:
    while (item := backend.store.get(keys.player(player_id))) and item.wake_at is not None:
        erase(backend, item, lambda: True)


def resolve(backend: Backend, report_or_player_id: str) -> list[Report]:
    """Resolves one report, or all about one player."""
    about = report_or_player_id if is_id(report_or_player_id) else None
    reports = (stored.report for stored in each_report(backend.store, about))
    resolved = [_resolve(backend, report) for report in reports if about or report.id == report_or_player_id]
    if not resolved:
        raise Refusal("not_found", "no report has that id, or is about a player who has; see `rummy reports list`")
    return resolved


def _visit(
    backend: Backend, player_id: str, kinds: Iterable[str], change: Callable[[Backend, str, str], None]
) -> Iterator[Visit]:
    for game_id in all_game_ids(backend.store, player_id, kinds):
        try:
            change(backend, player_id, game_id)
        except (StoreUnavailable, UnknownFormat):
            raise
        except Exception:  # One broken game must not keep the change from the others.
            yield game_id, False
        else:
            yield game_id, True


def _unseat_and_hide(backend: Backend, player_id: str, game_id: str) -> None:
    unseat(backend, player_id, game_id)
    _edit(backend, game_id, lambda game, moment: hide_name(game, player_id, moment))


def _rename_at(backend: Backend, player_id: str, game_id: str, name: str) -> None:
    _edit(backend, game_id, lambda game, moment: replace_name(game, Person(player_id, name), moment))


def _show_name_at(backend: Backend, player_id: str, game_id: str, name: str) -> None:
    _edit(backend, game_id, lambda game, moment: show_name(game, Person(player_id, name), moment))


@retried
def _edit(backend: Backend, game_id: str, edit: Callable[[Game, Moment], Change]) -> None:
    if stored := find_game(backend.store, game_id):
        save_if_changed(backend, stored, edit(stored.game, backend.moment()))


@retried
def _resolve(backend: Backend, report: Report) -> Report:
    """A resolved report is kept, so that it cannot be filed again, but only for as long as both its players."""
    item = backend.store.get(report.key)
    if item is None:
        return report._replace(resolved_at=backend.clock())
    stored = read_stored_report(item)
    if stored.report.resolved_at is not None:
        return stored.report
    resolved = stored.report._replace(resolved_at=backend.clock())
    reporter, reported = (find_player(backend.store, each) for each in (report.reporter_id, report.player_id))
    if reported and reported.player.deleted_at is not None:
        # Saving the record makes it due, so that the sweep looks again at whether it is still needed.
        backend.store.write(*stored.removal(), *reported.changed_to(reported.player))
    elif reported is None or reporter is None or reporter.player.deleted_at is not None:
        backend.store.write(*stored.removal())
    else:
        backend.store.write(stored.replaced_by(resolved))
    return resolved
