"""Counts each finished game into its players' statistics exactly once, and takes it out again if it is voided.

One transaction writes every career, the players' records in its club, and a mark under the game, which must be absent.
So the stream worker, the sweep and a reader can all try, in any order and any number of times.
"""

from chalicelib.accounts import ratings
from chalicelib.accounts.careers import Career
from chalicelib.accounts.ratings import Entrant, Rating
from chalicelib.games.change import Change
from chalicelib.games.events import TurnTimedOut
from chalicelib.games.game import Game
from chalicelib.service.backend import Backend, retried
from chalicelib.service.people.boards import update_board
from chalicelib.storage import keys, pointers
from chalicelib.storage.careers import StoredCareer, counted_at, counted_mark, load_careers, uncounted
from chalicelib.storage.clubs import load_memberships
from chalicelib.storage.games import StoredGame, load_game, prepare_save
from chalicelib.storage.history import each_event_after
from chalicelib.storage.players import load_living
from chalicelib.storage.score_sheet import LOG_PAGE
from chalicelib.storage.store import ABSENT, Write


def count_game(backend: Backend, game: Game) -> None:
    """Counts a finished game, unless that has been done, and updates its leaderboard."""
    _count_once(backend, game.id)
    if game.settings.rated:
        update_board(backend, game.rules.variant, game.player_ids)


def void_game(backend: Backend, game: Game) -> Game:
    """Takes a finished game out of the statistics. It is counted first, so that nothing can count it afterwards."""
    _count_once(backend, game.id)
    voided = _uncount_once(backend, game.id)
    if game.settings.rated:
        update_board(backend, game.rules.variant, game.player_ids)
    return voided


@retried
def _count_once(backend: Backend, game_id: str) -> None:
    if not uncounted(backend.store, [game_id]):
        return
    stored, now = load_game(backend.store, game_id), backend.clock()
    game = stored.game
    careers = load_careers(backend.store, game.player_ids)
    players = load_living(backend.store, game.player_ids, banned_too=True)
    entrants = {seat: _entrant(game, seat, careers) for seat in _rated_seats(backend, stored)}
    sides = [game.rules.side_of(seat) for seat in entrants]
    new = dict(zip(entrants, ratings.after_game(list(entrants.values()), sides), strict=True))
    writes: list[Write] = [counted_mark(game_id, now), *_club_records(backend, game, times=1)]
    for player_id, player in players.items():
        seat = game.seat_of(player_id)
        career = _with_game(_career_so_far(backend, careers[player_id], game_id), game, seat, new.get(seat))
        writes += [
            *careers[player_id].changed_to(career, now, is_banned=not player.player.is_active),
            player.unchanged(),
        ]
    if game.settings.rated:
        assert game.result is not None
        changes = tuple(new[n].shown - entrants[n].rating.shown if n in new else 0 for n in range(len(game.seats)))
        result = game.result._replace(rating_changes=changes)
        rated = game._replace(version=game.version + 1, result=result, erased_ratings=())
        writes.append(prepare_save(backend.store, stored, Change(rated), now)[1])
    backend.store.write(*writes)


@retried
def _uncount_once(backend: Backend, game_id: str) -> Game:
    stored, now = load_game(backend.store, game_id), backend.clock()
    game = stored.game
    assert game.result is not None
    if game.result.is_void:
        return game
    changes = {seat: game.result.rating_changes[seat] for seat in _rated_seats(backend, stored)}
    voided = game._replace(version=game.version + 1, result=game.result._replace(rating_changes=(), is_void=True))
    writes: list[Write] = [prepare_save(backend.store, stored, Change(voided), now)[1]]
    writes += _club_records(backend, game, times=-1)
    counted_ids = game.player_ids if game.scenario is None else []
    careers = load_careers(backend.store, counted_ids)
    for player_id, player in load_living(backend.store, counted_ids, banned_too=True).items():
        seat, career = game.seat_of(player_id), careers[player_id].career
        stats = career.stats_in(game.rules.variant).without_game(
            has_won=game.has_won(seat), has_left=game.seats[seat].left_seq > 0, rating_change=changes.get(seat)
        )
        writes += careers[player_id].changed_to(career.with_stats(stats), now, is_banned=not player.player.is_active)
        writes.append(player.unchanged())
    backend.store.write(*writes)
    return voided


def _club_records(backend: Backend, game: Game, times: int) -> list[Write]:
    """A member who has left and joined again since the game was counted has nothing of it to give back."""
    members = load_memberships(backend.store, game.club_id, game.player_ids) if game.club_id else {}
    return [
        stored.replaced_by(stored.membership.counting(game, game.seat_of(player_id), times))
        for player_id, stored in members.items()
        if times > 0 or stored.membership.joined_at <= counted_at(backend.store, game.id)
    ]


def _career_so_far(backend: Backend, stored: StoredCareer, game_id: str) -> Career:
    """A player's first game shows that they have none from an earlier release."""
    if stored.revision != ABSENT:
        return stored.career
    finished = pointers.done_positions(backend.store, stored.player_id, None, 2)
    return stored.career if any(keys.last_part(each) != game_id for each in finished) else Career()


def _rated_seats(backend: Backend, stored: StoredGame) -> list[int]:
    """Returns the seats whose ratings change. One that left or timed out without ever moving is left out."""
    game = stored.game
    movers = {number for number, seat in enumerate(game.seats) if seat.last_move_seq}
    if not (game.settings.rated and movers):
        return []
    stayed_unmoved = {number for number, seat in enumerate(game.seats) if seat.left is None} - movers
    if stayed_unmoved:  # Only the history tells who never had a turn from who timed out and then resumed.
        events = (logged.event for logged in each_event_after(backend.store, stored, 0, LOG_PAGE))
        stayed_unmoved -= {event.seat for event in events if isinstance(event, TurnTimedOut)}
    seats = sorted(movers | stayed_unmoved)
    return seats if game.count_sides(seats) > 1 else []


def _entrant(game: Game, seat: int, careers: dict[str, StoredCareer]) -> Entrant:
    rank = game.ranks[seat]
    for erased in game.erased_ratings:
        if erased.seat == seat:
            return Entrant(Rating(erased.mean, erased.doubt), erased.rated_games, rank)
    # A record of format 2 kept no rating for an erased player, who then counts as a newcomer.
    player_id = game.seats[seat].player_id
    stats = (careers[player_id].career if player_id else Career()).stats_in(game.rules.variant)
    return Entrant(stats.rating, stats.rated_games, rank)


def _with_game(career: Career, game: Game, seat: int, rating: Rating | None) -> Career:
    own = game.seats[seat]
    career = career.with_opponents((each for each in game.player_ids if each != own.player_id), game.updated_at)
    if game.scenario is not None:
        return career
    stats = career.stats_in(game.rules.variant)
    return career.with_stats(stats.after_game(has_won=game.has_won(seat), has_left=own.left_seq > 0, rating=rating))
