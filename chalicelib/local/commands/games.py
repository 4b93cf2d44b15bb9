"""`rummy games`. None of these prints a card or a seed, since the operator may be playing too."""

from argparse import Namespace

from chalicelib.games.game import Game
from chalicelib.games.verifying import Mismatch, verify
from chalicelib.local import CannotRun
from chalicelib.local.commands.arguments import Commands, add_command, add_group, backend_of, pasted_id
from chalicelib.local.commands.terminal import confirm, counted, fields, listing, report, time_or_none
from chalicelib.service.operator import games
from chalicelib.service.people.counting import void_game
from chalicelib.storage import keys
from chalicelib.storage.games import StoredGame
from chalicelib.storage.store import Item


def register(commands: Commands) -> None:
    actions = add_group(commands, "games", "look after games")
    for name, purpose, run, asks in (
        ("show", "show a game, its seats and what it is waiting for", _show, False),
        ("verify", "replay a game from its seeds and events, and fail on a mismatch", _verify, False),
        ("end", "end a game now, or remove one that cannot be read", _end, True),
        ("void", "take a finished game out of its players' statistics and ratings", _void, True),
    ):
        action = add_command(actions, name, purpose, run, asks=asks)
        action.add_argument("id", metavar="ID", type=_pasted_game, help="its id, its join code, or a link with either")


def _show(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        stored, now = _readable(games.look_up(backend, arguments.id)), backend.clock()
    game = stored.game
    facts = _facts(game) | {
        "deadline": time_or_none(game.deadline),
        "overdue": game.deadline and game.deadline <= now,
        "paused": game.is_paused or None,
        "next_sweep": time_or_none(stored.wake_at),
    }
    seats = [_seat_facts(game, number) for number in range(len(game.seats))]
    invited = [{"invited": each.player_id, "name": each.name} for each in game.open_invitations]
    whole = facts | {"seats": seats, "invitations": invited}
    report(arguments, whole, *fields(facts), *listing(seats), *listing(invited))


def _verify(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        stored = _readable(games.look_up(backend, arguments.id))
        game, mismatch = stored.game, None
        try:
            verify(game, list(counted(games.whole_history(backend, stored), "Events read", every=2000)))
        except Mismatch as found:
            mismatch = str(found)
    facts = {
        "id": game.id,
        "rounds": game.round_number,
        "events": game.event_seq,
        "stacked_first_round": game.scenario is not None,
        "matches": mismatch is None,
        "mismatch": mismatch,
    }
    report(arguments, facts, *fields(facts))
    if mismatch:
        raise CannotRun("the game does not match its replay")


def _end(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        item = games.look_up(backend, arguments.id)
        game_id = keys.last_part(item.key.partition)
        if not games.can_be_ended(backend, item):
            confirm(arguments, f"Game {game_id} cannot be ended: its record is damaged. Remove it for good?")
            games.remove_broken(backend, game_id)
            report(arguments, {"id": game_id, "status": "removed"}, f"Game {game_id} was broken, and is removed.")
            return
        game = _readable(item).game
        if not game.is_over:
            confirm(arguments, f"End game {game_id} of {', '.join(seat.name for seat in game.seats)}?")
            game = games.end(backend, game_id)
    report(arguments, _facts(game), f"Game {game_id} is {game.status}.")


def _void(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        game = _readable(games.look_up(backend, arguments.id)).game
        if game.status != "finished":
            raise CannotRun(f"only a finished game can be voided, and this one's status is {game.status}")
        confirm(arguments, f"Void game {game.id} of {', '.join(seat.name for seat in game.seats)}, for good?")
        game = void_game(backend, game)
    report(arguments, _facts(game), f"Game {game.id} counts for nothing.")


def _readable(item: Item) -> StoredGame:
    stored = games.try_to_read(item)
    if stored is None:
        raise CannotRun("that game cannot be read: its record is damaged. `rummy games end` removes it")
    return stored


def _facts(game: Game) -> dict[str, object]:
    return {
        "id": game.id,
        "join_code": game.join_code,
        "variant": game.rules.variant,
        "visibility": game.settings.visibility,
        "rated": game.settings.rated,
        "status": game.status,
        "ended_by": game.result and game.result.reason,
        "void": (game.result and game.result.is_void) or None,
        "round": game.round_number,
        "version": game.version,
        "created_at": time_or_none(game.created_at),
        "updated_at": time_or_none(game.updated_at),
        "rematch_id": game.rematch_id,
        "club_id": game.club_id,
        "tournament_id": game.tournament_id,
    }


def _seat_facts(game: Game, number: int) -> dict[str, object]:
    seat = game.seats[number]
    return {
        "seat": number,
        "player_id": seat.player_id,
        "bot": seat.bot,
        "score": seat.score,
        "awaited": number in game.waiting_for,
        "missed_turns": seat.missed_turns,
        "left": seat.left,
        "name": seat.name,
    }


def _pasted_game(text: str) -> str:
    return pasted_id(text.rpartition("/")[2])
