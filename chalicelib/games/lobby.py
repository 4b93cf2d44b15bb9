"""A table before the deal. People sit in the order they joined, then the computer players, so the host is seat 0."""

from collections.abc import Sequence

from chalicelib.bots.players import Level
from chalicelib.common.ids import new_code, new_id
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.events import HostChanged, PlayerJoined, PlayerLeft, RematchCreated
from chalicelib.games.flow import advance
from chalicelib.games.game import Game, Invitation, LeaveReason, Person, Seat
from chalicelib.games.names import name_for_bot, name_for_person
from chalicelib.games.partners import with_partner_opposite
from chalicelib.games.rounds import start_round
from chalicelib.games.setups import Setup, require_workable

# Both lists are capped, or coming and going at a public table could grow its record without end.
KICKED_KEPT = 100
DEPARTED_KEPT = 8


def open_table(
    setup: Setup, people: Sequence[Person], moment: Moment, invitations: Sequence[Invitation] = ()
) -> Change:
    """Opens a table, which the first of the people hosts."""
    require_workable(setup, len(people))
    game = Game(
        id=new_id(moment.rng),
        rules=setup.rules,
        settings=setup.settings,
        seats=_with_bots((), setup.bots),
        join_code=new_code(moment.rng),
        watch_secret=new_id(moment.rng),
        created_at=moment.now,
        updated_at=moment.now,
        deadline=moment.now + setup.lobby_seconds * 1000,
        scenario=setup.scenario,
        invitations=tuple(invitations),
        rematch_of=setup.rematch_of,
        external_ref=setup.external_ref,
        partner=setup.partner,
        has_chat=setup.settings.visibility == "private" and not setup.is_among_strangers,
        club_id=setup.club_id,
    )
    draft = Draft(game, moment)
    for person in people:
        _seat(draft, person)
    return deal_if_ready(draft)


def join(game: Game, person: Person, moment: Moment) -> Change:
    """Seats the person, and accepts their invitation if they have one."""
    if game.find_seat(person.id) is not None:
        return Change(game)
    require_seat_for(game, person.id)
    if game.settings.quick_match and game.open_invitation_for(person.id) is None:
        # A held seat would keep this stranger waiting for as long as the first player liked.
        for held in game.open_invitations:
            game = game.with_invitation_closed(held.player_id)
    draft = Draft(game.with_invitation_closed(person.id), moment)
    _seat(draft, person)
    return deal_if_ready(draft)


def require_seat_for(game: Game, player_id: str) -> None:
    if player_id in game.kicked:
        raise no_such_table()
    if not game.free_seats and game.open_invitation_for(player_id) is None:
        raise no_free_seat(game)
    if game.status != "lobby":
        raise game.wrong_status()


def is_open(game: Game, now: int) -> bool:
    return game.status == "lobby" and game.deadline is not None and now < game.deadline


def has_lapsed(game: Game, now: int) -> bool:
    """Says whether a rematch will never be dealt, or has been called off."""
    return game.status == "cancelled" or (game.status == "lobby" and not is_open(game, now))


def start(game: Game, seat: int, fill_with_bots: Level | None, moment: Moment) -> Change:
    game.require_host_of_own_table(seat)
    if game.status == "cancelled":
        raise game.wrong_status()
    if game.status != "lobby":
        return Change(game)
    if fill_with_bots and game.settings.rated:
        raise invalid_field("fill_with_bots", "cannot be used here: a rated game has people only")
    draft = Draft(_filled(game, fill_with_bots) if fill_with_bots else game, moment)
    seated = len(draft.game.seats)
    needed = game.variant.seats_for(seated) if game.scenario is None else game.settings.seat_count
    if seated < needed:
        raise Refusal("not_enough_players", f"This game needs {needed} players to start.", required_players=needed)
    _deal(draft)
    return draft.commit()


def close(draft: Draft) -> None:
    """Ends a lobby whose time is up."""
    if draft.game.settings.fill_with_bots_after is None:
        cancel(draft)
    else:
        draft.game = _filled(draft.game, "normal")
        _deal(draft)


def cancel(draft: Draft) -> None:
    draft.game = draft.game._replace(
        status="cancelled", deadline=None, invitations=(), rematch_of=None, partner=None, away=(), call_offs=()
    )


def deal_if_ready(draft: Draft) -> Change:
    """A table is ready when it is full. A rematch does not wait for those who are not coming."""
    game = draft.game
    has_all_answers = game.rematch_of is not None and not game.open_invitations
    if game.is_full or (has_all_answers and len(game.seats) in game.variant.seat_counts):
        _deal(draft)
    return draft.commit()


def kick(game: Game, seat: int, player_id: str, moment: Moment) -> Change:
    game.require_host_of_own_table(seat)
    if player_id in game.kicked:
        return Change(game)
    if game.status != "lobby":
        raise game.wrong_status()
    target = game.find_seat(player_id)
    if target is None:
        raise Refusal("not_found", "That player is not at this table.", reason="not_at_table")
    if target == seat:
        raise invalid_field("player_id", "the host cannot kick themselves; leave the game instead")
    return free_seat(game._replace(kicked=(*game.kicked, player_id)[-KICKED_KEPT:]), target, "kicked", moment)


def free_seat(game: Game, seat: int, reason: LeaveReason, moment: Moment) -> Change:
    player_id = game.seats[seat].player_id
    assert player_id is not None
    draft = Draft(game, moment)
    draft.game = game._replace(
        seats=(*game.seats[:seat], *game.seats[seat + 1 :]),
        departed=(*game.departed, player_id)[-DEPARTED_KEPT:] if reason == "left" else game.departed,
        partner=None if seat == game.host or player_id == game.partner else game.partner,
    )
    draft.events.append(PlayerLeft(player_id, None, reason))
    if not any(other.is_person for other in draft.game.seats):
        cancel(draft)
    elif seat == game.host:
        draft.events.append(HostChanged(game.host))
    return draft.commit()


def announce_rematch(game: Game, rematch_id: str, moment: Moment) -> Change:
    draft = Draft(game._replace(rematch_id=rematch_id), moment)
    draft.events.append(RematchCreated(rematch_id))
    return draft.commit()


def no_such_table() -> Refusal:
    return Refusal("not_found", "No table that you can join has that code.", reason="unknown_join_code")


def no_free_seat(game: Game) -> Refusal:
    held = ", or held for somebody who is invited" if game.open_invitations else ""
    return Refusal("game_full", f"Every seat at this table is taken{held}.")


def _seat(draft: Draft, person: Person) -> None:
    game = draft.game
    people = sum(seat.is_person for seat in game.seats)
    draft.game = game._replace(
        seats=(*game.seats[:people], Seat(person.id, name_for_person(person.name, game.seats)), *game.seats[people:]),
        departed=tuple(player_id for player_id in game.departed if player_id != person.id),
    )
    draft.events.append(PlayerJoined(person.id))


def _deal(draft: Draft) -> None:
    game, order = draft.game, list(range(len(draft.game.seats)))
    order = with_partner_opposite(game, draft.rng.sample(order, len(order)) if game.settings.shuffle_seats else order)
    game = game._replace(seats=tuple(game.seats[seat] for seat in order), host=order.index(game.host))
    draft.game = game._replace(departed=(), invitations=(), rematch_of=None, partner=None)
    start_round(draft)
    advance(draft)


def _filled(game: Game, level: Level) -> Game:
    return game._replace(seats=_with_bots(game.seats, (level,) * (game.settings.seat_count - len(game.seats))))


def _with_bots(seats: tuple[Seat, ...], levels: tuple[Level, ...]) -> tuple[Seat, ...]:
    for level in levels:
        seats += (Seat(None, name_for_bot(level, seats), level),)
    return seats
