"""The kinds of record that say who may get in: players, their logins and bans, apps, TVs and sockets."""

from collections.abc import Iterator
from functools import partial

from chalicelib.service.records.kind import (
    ALONE,
    AS_BACKED_UP,
    EXPIRES,
    NOT_RESTORED,
    UNRELATED,
    Afterwards,
    Decisions,
    Kind,
    Link,
    Skip,
    Via,
    just_delete,
    present,
)
from chalicelib.storage import keys
from chalicelib.storage.apps import APP
from chalicelib.storage.codec.packing import unpack
from chalicelib.storage.players import ban_marks, claims_of, find_player, is_deleted, read_stored_player
from chalicelib.storage.pointers import all_game_ids
from chalicelib.storage.screens import SCREEN, UNPAIRINGS, load_unpairings
from chalicelib.storage.store import Item, Store

_PLAYER = Via(keys.player)


def _player_links(copy: Store, item: Item) -> Iterator[Link]:
    stored = read_stored_player(item)
    player, claims = stored.player, claims_of(*stored)
    game_ids, found = list(all_game_ids(copy, player.id)), copy.get_many(list(claims))
    yield Link(item.key, len(set(game_ids)) == len(game_ids))
    yield from (Link(key, key in found and found[key].data == claim.data) for key, claim in claims.items())
    yield from present(copy, [mark.key for mark in ban_marks(player)])
    if player.deleted_at is not None and item.wake_at is None:  # It is what an erasure left, together with its mark.
        yield from present(copy, [keys.erased(player.id)])
    if player.app_id:
        yield from present(copy, [keys.app(player.app_id)])
    if player.transfer_code:  # Only a code that an app made has an issuer. Looking again for another's does no harm.
        yield from present(copy, [keys.transfer_code_issuer(player.transfer_code.digest)])


def _claim_links(copy: Store, item: Item) -> Iterator[Link]:
    stored = find_player(copy, holder_id := unpack(item.data)[0])
    yield Link(keys.player(holder_id), stored is not None and item.key in claims_of(*stored))


def _ban_links(copy: Store, item: Item) -> Iterator[Link]:
    stored = find_player(copy, banned_id := unpack(item.data)[0])
    yield Link(keys.player(banned_id), stored is not None and item in ban_marks(stored.player))


def _erasure_links(copy: Store, item: Item) -> Iterator[Link]:
    player_id = keys.last_part(item.key.partition)
    yield Link(keys.player(player_id), is_deleted(copy, player_id))


def _screen_links(copy: Store, item: Item) -> Iterator[Link]:
    """A TV would escape its next unpairing if the backup lacked those that came before it was paired."""
    screen = SCREEN.unpack(item.data)
    if screen.game_id:
        latest = load_unpairings(copy, screen.game_id).unpairings.latest
        yield Link(keys.unpairings(screen.game_id), latest >= screen.unpairings_before)
        yield from present(copy, [keys.game(screen.game_id)])


def _carry_over_player(decisions: Decisions, item: Item) -> None:
    stored, backed_up = read_stored_player(item), decisions.copy.store.get(item.key)
    if not stored.player.is_active or (backed_up and backed_up != item):
        decisions.players[stored.player.id] = stored


def _carry_over_erasure(decisions: Decisions, item: Item) -> None:
    decisions.records.append(item)
    decisions.erased_ids.add(keys.last_part(item.key.partition))


def _carry_over_app(decisions: Decisions, item: Item) -> None:
    new = APP.unpack(item.data)
    if earlier := decisions.keep_if_later(item):
        old = APP.unpack(earlier.data)
        decisions.counts["app_tokens_ended_or_replaced"] += old.token_hash != new.token_hash
        decisions.counts["webhooks_changed"] += old.webhook_secret != new.webhook_secret


def _carry_over_screen(decisions: Decisions, item: Item) -> None:
    new = SCREEN.unpack(item.data)
    if earlier := decisions.keep_if_later(item):
        decisions.counts["unpairings_of_tvs"] += bool(SCREEN.unpack(earlier.data).paired_by and not new.paired_by)


def _carry_over_unpairing(decisions: Decisions, item: Item) -> None:
    """The TVs that went on to a rematch come too, so that an unpairing in the game still reaches them."""
    backed_up, game = map(decisions.copy.store.get, (item.key, keys.game(keys.last_part(item.key.partition))))
    if game and (backed_up is None or backed_up.revision < item.revision):
        if item.key.sort == keys.unpairings.sort:
            before = UNPAIRINGS.unpack(backed_up.data).latest if backed_up else 0
            decisions.counts["unpairings_of_tvs"] += UNPAIRINGS.unpack(item.data).latest - before
        decisions.records.append(item)


_of_no_game = partial(Kind, remove=UNRELATED)
_of_nobody = partial(_of_no_game, erase=UNRELATED, export=UNRELATED)
_expiring = partial(Kind, erase=EXPIRES, remove=EXPIRES, export=EXPIRES)
_ID_ONLY = Skip("It has ids, never names.")
_of_tvs = partial(Kind, erase=_ID_ONLY, remove=Afterwards(), export=_ID_ONLY, restore=_carry_over_unpairing)

KINDS = (
    _of_no_game(
        [keys.player],
        erase=Skip("An erasure ends by deleting it, or by cutting it down to what a ban or an open report needs."),
        export=Skip("An export begins with it."),
        links=_player_links,
        restore=_carry_over_player,
        is_credential=True,
    ),
    _of_no_game(
        [keys.identity, keys.push_token, keys.transfer_code, keys.recovery_key],
        erase=_PLAYER,
        export=_PLAYER,
        links=_claim_links,
        restore=_PLAYER,
        is_credential=True,
    ),
    _of_no_game([keys.app_player], erase=_PLAYER, export=_PLAYER, links=_claim_links, restore=_PLAYER),
    _of_nobody([keys.transfer_code_issuer], links=_PLAYER, restore=AS_BACKED_UP),
    _of_no_game(
        [keys.ban], erase=Skip("A ban outlasts the account."), export=_ID_ONLY, links=_ban_links, restore=_PLAYER
    ),
    _of_no_game([keys.erased], erase=_ID_ONLY, export=_ID_ONLY, links=_erasure_links, restore=_carry_over_erasure),
    _expiring([keys.tally], erase=just_delete, links=ALONE, restore=AS_BACKED_UP),
    _of_nobody([keys.app], links=ALONE, restore=_carry_over_app, is_credential=True),
    _expiring([keys.screen], links=_screen_links, restore=_carry_over_screen, is_credential=True),
    _expiring([keys.screen_code], links=ALONE, restore=AS_BACKED_UP),
    _of_tvs([keys.unpairings], links=Via(keys.screen)),
    _of_tvs([keys.follower], links=Skip("If it is missed, the TV can still be unpaired at the rematch that it shows.")),
    _expiring([keys.ticket, keys.connection], links=ALONE, restore=NOT_RESTORED),
    _expiring([keys.listener], remove=Afterwards(), links=ALONE, restore=NOT_RESTORED),
)
