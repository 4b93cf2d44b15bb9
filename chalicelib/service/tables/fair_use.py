"""The limits that keep one player from spoiling the public tables, or crowding out the invitations of others."""

from chalicelib.games.game import Game
from chalicelib.games.invitations import is_from
from chalicelib.games.lobby import is_open
from chalicelib.games.setups import LOBBY_SECONDS
from chalicelib.service.backend import Backend
from chalicelib.service.limits import HOUR, MINUTE, Limit, of_player
from chalicelib.storage.games import load_games
from chalicelib.storage.pointers import open_invitation_game_ids
from chalicelib.storage.store import Write
from chalicelib.storage.tallies import load_public_tables

# A table can fill at any moment, so the windows of these three are only how long to wait before asking again.
PUBLIC_TABLES = Limit("max_public_tables", 5 * MINUTE, "Too many of your public tables are still waiting for players.")
QUICK_MATCHES = Limit("max_waiting_quick_matches", 5 * MINUTE, "Too many of your quick matches are still waiting.")
OPEN_INVITATIONS = Limit(
    "max_invitations_to_one_player", 5 * MINUTE, "Too many of your invitations to that player are still unanswered."
)
WALKOUTS = Limit("max_quick_match_leaves_per_hour", HOUR, "You have left too many quick matches.")


def charge_public_table(backend: Backend, host_id: str, game: Game) -> list[Write]:
    """Counts a new public or club table against whoever made it until it closes, even if they leave it."""
    if not game.is_listed or game.status != "lobby":
        return []
    limit = QUICK_MATCHES if game.settings.quick_match else PUBLIC_TABLES
    tables, now = load_public_tables(backend.store, host_id, quick_match=game.settings.quick_match), backend.clock()
    game_ids = tables.game_ids
    if len(game_ids) >= limit.most(backend):
        game_ids = tuple(each.game.id for each in load_games(backend.store, game_ids) if is_open(each.game, now))
    if len(game_ids) >= limit.most(backend):
        raise limit.refusal(backend, now + limit.window)
    return [tables.replaced_by((*game_ids, game.id), expires_at=now // 1000 + LOBBY_SECONDS)]


def require_room_for_invitation(backend: Backend, sender_id: str, player_id: str, game_id: str) -> None:
    """Call it after reading the sender's tally for the same write, so that two requests cannot take one last place.

    Withheld invitations count too, or the sender could tell that they are blocked.
    """
    others = [each for each in open_invitation_game_ids(backend.store, player_id) if each != game_id]
    now, most = backend.clock(), OPEN_INVITATIONS.most(backend)
    games = [each.game for each in load_games(backend.store, others)] if len(others) >= most else []
    if sum(is_open(game, now) and is_from(game, player_id, sender_id) for game in games) >= most:
        raise OPEN_INVITATIONS.refusal(backend, now + OPEN_INVITATIONS.window)


def charge_walkout(backend: Backend, game: Game, seat: int) -> list[Write]:
    """Counts leaving a dealt game by choice, but only if that spoils a quick match for somebody."""
    people = [each for each in range(len(game.seats)) if game.is_person_in_play(each)]
    player_id = game.seats[seat].player_id
    if player_id is None or not game.settings.quick_match or seat not in people or len(people) < 2:
        return []
    return [WALKOUTS.tally(backend, of_player(player_id)).adding(1, backend.clock())]


def require_welcome_in_quick_match(backend: Backend, player_id: str) -> None:
    # The tally is as it stood at the last walkout.
    walkouts = WALKOUTS.tally(backend, of_player(player_id)).tally
    until = walkouts.latest + backend.settings.quick_match_pause_minutes * MINUTE
    if walkouts.total >= WALKOUTS.most(backend) and backend.clock() < until:
        raise WALKOUTS.refusal(backend, until)
