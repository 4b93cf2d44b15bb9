"""`rummy players`."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator

from pydantic_core import to_jsonable_python

from chalicelib.accounts.players import Player
from chalicelib.api.people.export import export_view
from chalicelib.api.people.shapes import DataExport
from chalicelib.local import CannotRun
from chalicelib.local.commands.arguments import Commands, add_command, add_group, backend_of, checked_name, pasted_id
from chalicelib.local.commands.reports import report_facts
from chalicelib.local.commands.terminal import confirm, counted, fields, listing, report, time_or_none
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.service.accounts.players import delete_account
from chalicelib.service.accounts.signing_in import OPERATORS_CODE_LIFETIME, issue_transfer_code
from chalicelib.service.backend import Backend
from chalicelib.service.operator import moderation
from chalicelib.service.operator.games import require_known_formats, try_to_read
from chalicelib.service.people.boards import reset_rating
from chalicelib.storage import keys
from chalicelib.storage.careers import load_career
from chalicelib.storage.pointers import active_game_ids, done_positions
from chalicelib.storage.reports import each_report

FINISHED_GAMES_SHOWN = 10


def register(commands: Commands) -> None:
    actions = add_group(commands, "players", "look after players")
    for name, purpose, run, asks in (
        ("show", "show a player, their games and the reports about them", _show, False),
        ("export", "print all that is kept about a player, as JSON", _export, False),
        ("transfer-code", "print a code that signs a player in, for a day", _transfer_code, False),
        ("rename", "change a player's name, at every table too", _rename, True),
        ("reset-rating", "start a player's rating afresh, and take them off the leaderboard", _reset_rating, True),
        ("ban", "shut a player and their logins out, and take them out of every game", _ban, True),
        ("unban", "let a player back in; the games that they left stay left", _unban, False),
        ("delete", "delete a player, and erase their name everywhere", _delete, True),
    ):
        action = add_command(actions, name, purpose, run, asks=asks)
        action.add_argument("id", metavar="ID", type=pasted_id)
        if run is _rename:
            action.add_argument("name", metavar="NAME")
        elif run is _reset_rating:
            action.add_argument("--variant", type=str.lower, choices=list(REGISTRY), help="only in this one")


def _show(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        player = moderation.look_up(backend, arguments.id, even_if_deleted=True).player
        games = list(_games_of(backend, player))
        stats = [
            {"variant": each.variant, "played": each.played, "won": each.won, "abandoned": each.abandoned}
            | {"rating": each.rating.shown if each.rated_games else None}
            for each in load_career(backend.store, player.id).career.stats
        ]
        reports = [report_facts(each.report) for each in each_report(backend.store, about=player.id)]
    facts = _facts(player) | {"games": games, "stats": stats, "reports": reports}
    report(arguments, facts, *fields(_facts(player)), *listing(games), *listing(stats), *listing(reports))


def _export(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        player = moderation.look_up(backend, arguments.id).player
        _require_readable(backend, player)
        whole, *pages = counted(_pages(backend, player), "Pages read", every=5)
    for page in pages:
        whole["games"] += page["games"]
        whole["blocks"] += page["blocks"]
        whole["reports"] += page["reports"]
        whole["messages"] += page["messages"]
    print(json.dumps(to_jsonable_python(whole, exclude_none=True), indent=2))


def _transfer_code(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        player = moderation.look_up(backend, arguments.id).player
        if player.banned_at is not None:
            raise CannotRun(f"{_called(player)} is banned; run `rummy players unban` first")
        code, expires_at = issue_transfer_code(backend, player.id, None, OPERATORS_CODE_LIFETIME)
    facts = {"id": player.id, "name": player.name, "code": code, "expires_at": time_or_none(expires_at)}
    report(arguments, facts, *fields(facts), "It works once. Whoever has it gets the account.")


def _rename(arguments: Namespace) -> None:
    name = checked_name(arguments.name)
    with backend_of(arguments) as backend:
        before = moderation.look_up(backend, arguments.id).player
        _require_readable(backend, before)
        confirm(arguments, f"Rename {_called(before)} to {name}, at every table?")
        player = moderation.rename(backend, before.id, name)
        count = _visit_all(moderation.rename_at_tables(backend, player))
    report(arguments, _facts(player) | {"games": count}, f"{_called(before)} is now {name}. Games reached: {count}.")


def _reset_rating(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        player = moderation.look_up(backend, arguments.id).player
        confirm(arguments, f"Reset the rating of {_called(player)} in {arguments.variant or 'every variant'}?")
        variants = reset_rating(backend, player.id, arguments.variant)
    outcome = f"starts afresh in: {', '.join(variants)}" if variants else "had no rating to reset"
    report(arguments, {"id": player.id, "variants": variants}, f"{_called(player)} {outcome}.")


def _ban(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        accounts = moderation.with_successors(backend, arguments.id)
        _require_readable(backend, *accounts)
        confirm(arguments, f"Ban {_all_called(accounts)}? They forfeit every game.")
        player = moderation.set_banned(backend, arguments.id, True)
        # Looked up again, since only now can nobody else take up the player's logins.
        _, *successors = moderation.with_successors(backend, player.id)
        accounts = [player, *(moderation.set_banned(backend, each.id, True) for each in successors)]
        count = _visit_all(visit for each in accounts for visit in moderation.take_out_of_games(backend, each.id))
    facts = _facts(player) | {"games": count, "successors": [each.id for each in successors]}
    report(arguments, facts, f"Banned: {_all_called(accounts)}. Games reached: {count}.")


def _unban(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        player, *successors = moderation.with_successors(backend, arguments.id)
        successors = successors if player.banned_at is not None else []
        _require_readable(backend, player, *successors)
        # The player comes last, so that a command that is cut off still finds the successors when it is run again.
        for account in (*successors, player):
            unbanned = moderation.set_banned(backend, account.id, False)
            _visit_all(moderation.restore_name(backend, unbanned))
    facts = _facts(unbanned) | {"successors": [each.id for each in successors]}
    report(arguments, facts, f"Not banned: {_all_called([player, *successors])}.")


def _delete(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        player = moderation.look_up(backend, arguments.id, even_if_deleted=True).player
        _require_readable(backend, player)
        confirm(arguments, f"Delete {_called(player)} for good?")
        delete_account(backend, player.id)
        _visit_all(moderation.erase_from_games(backend, player.id))
        # Only the server has the settings with which to remove a push address from SNS.
        is_erased = not player.sns_addresses
        if is_erased:
            moderation.erase_the_rest(backend, player.id)
    outcome = "deleted and erased" if is_erased else "deleted and off every table. The server's sweep erases the rest"
    report(arguments, {"id": player.id, "erased": is_erased}, f"{_called(player)} is {outcome}.")


def _require_readable(backend: Backend, *accounts: Player) -> None:
    for player in accounts:
        require_known_formats(backend, player.id)


def _visit_all(visits: Iterable[moderation.Visit]) -> int:
    outcomes = dict(counted(visits, "Games reached", every=25))
    if broken := [game_id for game_id, was_changed in outcomes.items() if not was_changed]:
        remedy = "end each with `rummy games end ID`, and run this again"
        raise CannotRun(f"all is done but in these games, which are broken; {remedy}: {' '.join(broken)}")
    return len(outcomes)


def _pages(backend: Backend, player: Player) -> Iterator[DataExport]:
    position = None
    while True:
        page, position = export_view(backend, player, None, position)
        yield page
        if position is None:
            return


def _games_of(backend: Backend, player: Player) -> Iterator[dict[str, object]]:
    finished = map(keys.last_part, done_positions(backend.store, player.id, None, FINISHED_GAMES_SHOWN))
    wanted = [keys.game(game_id) for game_id in (*active_game_ids(backend.store, player.id), *finished)]
    items = backend.store.get_many(wanted)
    for key in filter(items.__contains__, wanted):
        game = stored.game if (stored := try_to_read(items[key])) else None
        yield {
            "game_id": keys.last_part(key.partition),
            "status": game.status if game else "unreadable",
            "variant": game and game.rules.variant,
            "updated_at": game and time_or_none(game.updated_at),
            "deadline": game and time_or_none(game.deadline),
        }


def _facts(player: Player) -> dict[str, object]:
    return {
        "id": player.id,
        "name": player.name,
        "created_at": time_or_none(player.created_at),
        "banned_at": time_or_none(player.banned_at),
        "deleted_at": time_or_none(player.deleted_at),
        "devices": len(player.devices),
        "signs_in_with": ", ".join(identity.provider for identity in player.identities) or None,
        "has_recovery_key": player.recovery_key is not None,
        "app_id": player.app_id,
        "external_id": player.external_id,
    }


def _called(player: Player) -> str:
    return f"{player.name} ({player.id})"


def _all_called(accounts: Iterable[Player]) -> str:
    return ", and under the same login ".join(map(_called, accounts))
