"""A table before the deal. People sit in the order they joined, then the computer players, so the host is seat 0."""

from typing import NamedTuple

from chalicelib.bots.strategy import Level
from chalicelib.common.ids import new_code, new_id
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.events import HostChanged, PlayerJoined, PlayerLeft, RematchCreated
from chalicelib.games.flow import advance
from chalicelib.games.game import Game, LeaveReason, Person, Seat, TableSettings
from chalicelib.games.names import name_for_bot, name_for_person
from chalicelib.games.rounds import start_round
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.variants.registry import REGISTRY, choose_rules, variant_of

LOBBY_LIFETIME = 14 * 24 * 3600 * 1000
# Both lists are capped, or coming and going at a public table could grow its record without end.
KICKED_KEPT = 100
DEPARTED_KEPT = 8


class Setup(NamedTuple):
    rules: Rules
    settings: TableSettings
    bots: tuple[Level, ...] = ()
    scenario: Scenario | None = None


def open_table(setup: Setup, host: Person, moment: Moment) -> Change:
    _require_workable(setup)
    game = Game(
        id=new_id(moment.rng),
        rules=setup.rules,
        settings=setup.settings,
        seats=_with_bots((), setup.bots),
        join_code=new_code(moment.rng),
        watch_secret=new_id(moment.rng),
        created_at=moment.now,
        updated_at=moment.now,
        deadline=moment.now + LOBBY_LIFETIME,
        scenario=setup.scenario,
    )
    return join(game, host, moment)


def join(game: Game, person: Person, moment: Moment) -> Change:
    if game.find_seat(person.id) is not None:
        return Change(game)
    if person.id in game.kicked:
        raise no_such_table()
    if game.is_full:
        raise Refusal("game_full", "Every seat at this table is taken.")
    if game.status != "lobby":
        raise game.wrong_status()
    people = sum(seat.is_person for seat in game.seats)
    draft = Draft(game, moment)
    draft.game = game._replace(
        seats=(*game.seats[:people], Seat(person.id, name_for_person(person.name, game.seats)), *game.seats[people:]),
        departed=tuple(player_id for player_id in game.departed if player_id != person.id),
    )
    draft.events.append(PlayerJoined(person.id))
    return _deal(draft) if draft.game.is_full else draft.commit()


def is_open(game: Game, now: int) -> bool:
    return game.status == "lobby" and game.deadline is not None and now < game.deadline


def has_lapsed(game: Game, now: int) -> bool:
    """Whether this table will never be dealt."""
    return game.round_number == 0 and not is_open(game, now)


def start(game: Game, seat: int, fill_with_bots: Level | None, moment: Moment) -> Change:
    game.require_host(seat)
    if game.status == "cancelled":
        raise game.wrong_status()
    if game.status != "lobby":
        return Change(game)
    free_seats = game.settings.seat_count - len(game.seats)
    seats = _with_bots(game.seats, (fill_with_bots,) * free_seats) if fill_with_bots else game.seats
    needed = game.variant.min_seats if game.scenario is None else game.settings.seat_count
    if len(seats) < needed:
        raise Refusal("not_enough_players", f"This game needs {needed} players to start.", required_players=needed)
    return _deal(Draft(game._replace(seats=seats), moment))


def kick(game: Game, seat: int, player_id: str, moment: Moment) -> Change:
    game.require_host(seat)
    if player_id in game.kicked:
        return Change(game)
    if game.status != "lobby":
        raise game.wrong_status()
    target = game.find_seat(player_id)
    if target is None:
        raise Refusal("not_found", "That player is not at this table.")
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
    )
    draft.events.append(PlayerLeft(player_id, None, reason))
    if not any(other.is_person for other in draft.game.seats):
        cancel(draft)
    elif seat == game.host:
        draft.events.append(HostChanged(game.host))
    return draft.commit()


def cancel(draft: Draft) -> None:
    draft.game = draft.game._replace(status="cancelled", deadline=None)


def quick_match_setup(variant: str, seat_count: int) -> Setup:
    rules = choose_rules(variant, REGISTRY[variant].quick_match_options, seat_count)
    return Setup(rules, TableSettings(seat_count, next_round="auto", visibility="public"))


def rematch_setup(game: Game) -> Setup:
    if game.status != "finished":
        raise game.wrong_status()
    bots = tuple(seat.bot for seat in game.seats if seat.bot and not seat.left)
    settings = game.settings._replace(seat_count=len(game.seats), visibility="private")
    return Setup(game.rules, settings, bots)


def announce_rematch(game: Game, rematch_id: str, moment: Moment) -> Change:
    draft = Draft(game._replace(rematch_id=rematch_id), moment)
    draft.events.append(RematchCreated(rematch_id))
    return draft.commit()


def no_such_table() -> Refusal:
    return Refusal("not_found", "No table that you can join has that code.")


def _deal(draft: Draft) -> Change:
    draft.game = draft.game._replace(departed=())
    start_round(draft)
    advance(draft)
    return draft.commit()


def _with_bots(seats: tuple[Seat, ...], levels: tuple[Level, ...]) -> tuple[Seat, ...]:
    for level in levels:
        seats += (Seat(None, name_for_bot(level, seats), level),)
    return seats


def _require_workable(setup: Setup) -> None:
    rules, seat_count = setup.rules, setup.settings.seat_count
    variant = variant_of(rules)
    variant.require_playable(rules, seat_count)
    if len(setup.bots) >= seat_count:
        raise invalid_field("bots", f"seat_count is {seat_count} and counts you, so at most {seat_count - 1} fit")
    if setup.settings.next_round == "auto" and not variant.has_limit(rules):
        pool = "rules.pool, " if "pool" in variant.options else ""
        raise invalid_field("next_round", f"auto needs {pool}rules.target_score or rules.max_rounds")
    if setup.scenario is not None:
        variant.stack(rules, seat_count, setup.scenario, seed=b"")
