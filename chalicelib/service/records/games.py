"""The kinds of record that hold a game, and those that lead to one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from chalicelib.accounts.players import Player
from chalicelib.games.change import Change
from chalicelib.games.game import Game
from chalicelib.service.backend import Backend
from chalicelib.service.records.kind import (
    ALONE,
    AS_BACKED_UP,
    EXPIRES,
    UNRELATED,
    Afterwards,
    Decisions,
    InAccount,
    InPages,
    Kind,
    Link,
    Skip,
    Via,
    WithGame,
    present,
)
from chalicelib.service.tables.attendance import erase_from_game, uninvite
from chalicelib.service.tables.listing import inviting_tables, is_done_for
from chalicelib.storage import directory, keys, pointers
from chalicelib.storage.app_index import entries_of, with_apps
from chalicelib.storage.codec.packing import unpack
from chalicelib.storage.games import StoredGame, load_game, load_games, prepare_save, read_stored_game
from chalicelib.storage.history import each_event_after
from chalicelib.storage.pointers import pointer_removal
from chalicelib.storage.reactions import Reaction, load_reactions
from chalicelib.storage.store import PAGE, Delete, Item, Key, Put, Store, Write
from chalicelib.storage.tournaments import find_tournament

_POINTER = Via(keys.active_game)
_REQUEST_ONLY = Skip("It only says which game a request led to.")


def _game_links(copy: Store, item: Item) -> Iterator[Link]:
    stored = read_stored_game(item)
    game = stored.game
    for player_id in game.player_ids:
        yield Link(keys.player(player_id), bool(pointer_removal(copy, player_id, game)))
    yield from present(copy, (each.key for each in (*directory.listing(game), *pointers.pointer_changes((), game))))
    yield from present(copy, map(keys.game, filter(None, (game.rematch_id, game.rematch_of))))
    if game.tournament_id is not None:
        held = find_tournament(copy, game.tournament_id)
        yield Link(keys.tournament(game.tournament_id), bool(held and held.tournament.find_table(game.id)))
    for entry in entries_of(game):
        yield from (Link(key, len(copy.get_many(entry)) == 1) for key in entry)
    yield Link(item.key, sum(1 for _ in each_event_after(copy, stored, 0, PAGE)) == game.event_seq)


def _carry_over_watch_token(decisions: Decisions, item: Item) -> None:
    """After an earlier restore, a later game may have a lower revision, so its time counts too."""
    copy = decisions.copy
    backed_up = copy.store.get(item.key)
    if backed_up is None or backed_up.data == item.data:
        return
    old, new = read_stored_game(backed_up), read_stored_game(item).game
    is_later = item.revision > old.revision or new.updated_at > old.game.updated_at
    if is_later and new.watch_secret != old.game.watch_secret:
        _, write = prepare_save(copy.store, old, Change(old.game._replace(watch_secret=new.watch_secret)), copy.clock())
        assert isinstance(write, Put)
        decisions.records.append(
            backed_up._replace(data=write.item.data, revision=max(item.revision, old.revision + 1))
        )
        decisions.counts["watch_tokens_replaced"] += 1


def _reached(is_reached: Callable[[StoredGame, Key], bool]) -> Callable[[Store, Item], list[Link]]:
    """Links a record under a game to that game, which must have got far enough to have written it."""

    def links(copy: Store, item: Item) -> list[Link]:
        stored = load_game(copy, keys.last_part(item.key.partition))
        return [Link(keys.game(stored.game.id), is_reached(stored, item.key))]

    return links


def _has_filled_log(stored: StoredGame, key: Key) -> bool:
    return key < keys.log(stored.game.id, stored.tail[0].first_seq + stored.is_sealed)


def _has_ended_round(stored: StoredGame, key: Key) -> bool:
    return stored.game.last_round is not None and key <= keys.round_result(
        stored.game.id, stored.game.last_round.number
    )


def _game_agrees(agrees: Callable[[Game, str, Key], bool], copy: Store, item: Item) -> list[Link]:
    """Links a record under a player or an app to the game that it names."""
    key, holds = item.key, False
    is_receipt = key.sort.startswith(keys.receipt.prefix)
    game_id = directory.read_receipt(item).game_id if is_receipt else keys.last_part(key.sort)
    with suppress(Exception):  # The game is missing, or cannot be read.
        holds = agrees(load_game(copy, game_id).game, keys.last_part(key.partition), key)
    return [Link(keys.game(game_id), holds)]


def _has_seat(game: Game, player_id: str, pointer: Key) -> bool:
    seat = game.find_seat(player_id)
    return seat is not None and (pointer.sort.startswith(keys.active_game.prefix) or is_done_for(game, seat))


def _is_invited_unless_declined(game: Game, player_id: str, pointer: Key) -> bool:
    return (game.open_invitation_for(player_id) is None) == pointer.sort.startswith(keys.declined_invitation.prefix)


def _has_sat(game: Game, player_id: str, _: Key) -> bool:
    return player_id in (*game.player_ids, *game.departed, *game.kicked)


def _is_listed(game: Game, _: str, key: Key) -> bool:
    return any(key == entry.active or (key == entry.done and game.is_over) for entry in entries_of(game))


def _erase_seat(backend: Backend, player: Player, pointer: Key) -> list[Write]:
    erase_from_game(backend, player.id, keys.last_part(pointer.sort))
    return [Delete(pointer)]


def _erase_invitation(backend: Backend, player: Player, pointer: Key) -> list[Write]:
    uninvite(backend, player.id, keys.last_part(pointer.sort))
    return [Delete(pointer)]


def _erase_receipt(backend: Backend, _: Player, key: Key) -> list[Write]:
    receipt = directory.find_receipt(backend.store, key)
    return [Delete(key), *([Delete(keys.receipt_link(receipt.game_id, *key))] if receipt else [])]


def _remove_pointers(store: Store, game: Game) -> list[Write]:
    return [write for player_id in game.player_ids for write in pointer_removal(store, player_id, game)]


def _export_games(store: Store, player_id: str, pointers: list[Key]) -> list[tuple[Game, tuple[Reaction, ...]]]:
    """Returns each game with the player's own reactions."""
    found = load_games(store, [keys.last_part(key.sort) for key in pointers])
    games = [each.game for each in found if each.game.find_seat(player_id) is not None]
    reactions = load_reactions(store, [(game.id, game.seat_of(player_id)) for game in games])
    return [(game, own.reactions) for game, own in zip(games, reactions, strict=True)]


_under_game = partial(Kind, remove=Afterwards(), restore=AS_BACKED_UP)
_history = partial(_under_game, erase=Skip("It has ids, never names."), export=Skip("The game's own routes have it."))
_bookkeeping = partial(_under_game, erase=UNRELATED, export=UNRELATED)
_way_in = partial(Kind, erase=UNRELATED, export=UNRELATED, restore=AS_BACKED_UP)

KINDS = (
    Kind(
        [keys.game],
        erase=Skip("The player's id stays. Their pointer's step leaves the game and erases their name."),
        remove=Skip("A removal begins by deleting it."),
        export=_POINTER,
        links=_game_links,
        restore=_carry_over_watch_token,
    ),
    _history([keys.log], links=_reached(_has_filled_log)),
    _history([keys.round_result], links=_reached(_has_ended_round)),
    _bookkeeping([keys.counted], links=_reached(lambda stored, _: stored.game.status == "finished")),
    _bookkeeping([keys.rematch_push, keys.remains, keys.format_2_outage_credit], links=ALONE),
    _under_game([keys.reactions], erase=_POINTER, export=_POINTER, links=ALONE),
    Kind(
        [keys.active_game, keys.done_game, keys.hidden_game],
        erase=_erase_seat,
        remove=WithGame(_remove_pointers),
        export=InPages("games", _export_games),
        links=partial(_game_agrees, _has_seat),
        restore=AS_BACKED_UP,
    ),
    Kind(
        [keys.invitation, keys.withheld_invitation],
        erase=_erase_invitation,
        remove=WithGame(lambda _, game: pointers.pointer_changes(game.invitations, game._replace(invitations=()))),
        export=InAccount(lambda backend, player_id: {"invitations": inviting_tables(backend, player_id)}),
        links=partial(_game_agrees, _is_invited_unless_declined),
        restore=AS_BACKED_UP,
    ),
    Kind(
        [keys.declined_invitation],
        erase=_erase_invitation,
        remove=EXPIRES,
        export=EXPIRES,
        links=partial(_game_agrees, _is_invited_unless_declined),
        restore=AS_BACKED_UP,
    ),
    Kind(
        [keys.receipt],
        erase=_erase_receipt,
        remove=Via(keys.receipt_link),
        export=_REQUEST_ONLY,
        links=partial(_game_agrees, _has_sat),
        restore=AS_BACKED_UP,
    ),
    _way_in(
        [keys.app_receipt],
        remove=Via(keys.receipt_link),
        links=lambda copy, item: present(copy, [keys.game(directory.read_receipt(item).game_id)]),
    ),
    Kind(
        [keys.receipt_link],
        erase=Via(keys.receipt),
        remove=Afterwards(lambda link: [keys.linked_receipt(link)]),
        export=_REQUEST_ONLY,
        links=lambda copy, item: present(copy, [keys.linked_receipt(item.key)]),
        restore=AS_BACKED_UP,
    ),
    _way_in(
        [keys.join_code],
        remove=WithGame(lambda _, game: [Delete(keys.join_code(game.join_code))]),
        links=lambda copy, item: present(copy, [keys.game(unpack(item.data)[0])]),
    ),
    _way_in(
        [keys.lobby, keys.club_lobby],
        remove=WithGame(lambda _, game: [Delete(directory.lobby_key(game))]),
        links=lambda copy, item: present(copy, [keys.game(keys.last_part(item.key.sort))]),
    ),
    _way_in(
        [keys.app_active_game, keys.app_done_game],
        remove=WithGame(lambda _, game: with_apps(game, ())[1]),
        links=partial(_game_agrees, _is_listed),
    ),
    _way_in([keys.format_2_lobby], remove=Skip("Its migration drops it if the game is gone."), links=ALONE),
    _way_in([keys.quick_match], remove=Skip("A queue drops its closed tables when it is next written."), links=ALONE),
)
