"""The host's choice of a partner, which at a table of four settles both sides."""

from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.game import Game

A_BOT = "bot"
FIRST_TO_JOIN = "first"
"""A table deals as its last person sits down, so the host must be able to choose one who is not there yet."""


def choose_partner(game: Game, seat: int, partner: str, moment: Moment) -> Change:
    """`partner` is a player's id, `A_BOT` or `FIRST_TO_JOIN`."""
    game.require_host(seat)
    if game.status != "lobby":
        raise game.wrong_status()
    if not game.rules.has_partners(game.settings.seat_count):
        raise invalid_field("partner", "this table has no partners")
    if game.settings.quick_match:
        raise Refusal("not_host", "In a quick match the partners are drawn by lot.")
    if partner not in (A_BOT, FIRST_TO_JOIN) and not _is_expected(game, partner):
        raise Refusal("not_found", "That player is not at this table.", reason="not_at_table")
    if game.find_seat(partner) == seat:
        raise invalid_field("partner", "you cannot be your own partner")
    return Change(game) if partner == game.partner else Draft(game._replace(partner=partner), moment).commit()


def chosen_partner(game: Game) -> str | None:
    """Returns the host's choice, unless that person has left the lobby or declined."""
    partner = game.partner
    return partner if partner in (A_BOT, FIRST_TO_JOIN) or (partner and _is_expected(game, partner)) else None


def present_partner(game: Game, player_id: str) -> str | None:
    """Returns the choice that would give a player the same partner again."""
    seat, rules = game.seat_of(player_id), game.rules
    partners = [each for n, each in enumerate(game.seats) if n != seat and rules.side_of(n) == rules.side_of(seat)]
    return next((each.player_id or A_BOT for each in partners), None)


def with_partner_opposite(game: Game, order: list[int]) -> list[int]:
    """Returns this order of the lobby's seats, with the chosen partner moved to the host's side."""
    fitting = [
        number
        for number, seat in enumerate(game.seats)
        if number != game.host and game.partner in (seat.player_id, A_BOT if seat.bot else FIRST_TO_JOIN)
    ]
    if game.partner is None or not fitting or not game.rules.has_partners(len(order)):
        return order
    opposite = order[(order.index(game.host) + len(order) // 2) % len(order)]
    swap = {opposite: fitting[0], fitting[0]: opposite}
    return [swap.get(seat, seat) for seat in order]


def _is_expected(game: Game, player_id: str) -> bool:
    return game.find_seat(player_id) is not None or game.open_invitation_for(player_id) is not None
