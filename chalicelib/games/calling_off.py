"""Calling a game off, so that it counts for nothing. An offer makes no event, and so makes no move stale."""

from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.events import CalledOff, Canceller
from chalicelib.games.game import MIN_DECISION_SECONDS, Game
from chalicelib.games.lobby import cancel
from chalicelib.games.rounds import end_round


def offer(game: Game, seat: int, moment: Moment) -> Change:
    """Makes the seat's offer, and calls the game off if every person's stands. Repeating one does not lengthen it."""
    if game.status == "cancelled":
        return Change(game)
    if game.status in ("lobby", "finished"):
        raise game.wrong_status()
    if not game.seats[seat].is_person:
        raise game.left_already()
    offers = _standing_offers(game, moment.now)
    offers.setdefault(seat, moment.now + max(game.settings.turn_seconds, MIN_DECISION_SECONDS) * 1000)
    if all(number in offers for number, each in enumerate(game.seats) if each.is_person):
        return call_off(game, "players", moment)
    return _with_offers(game, offers, moment)


def withdraw_offer(game: Game, seat: int, moment: Moment) -> Change:
    if game.is_over:
        raise game.wrong_status()
    return _with_offers(game, {each: until for each, until in game.call_offs if each != seat}, moment)


def drop_lapsed_offers(game: Game, moment: Moment) -> Change:
    return _with_offers(game, _standing_offers(game, moment.now), moment)


def call_off(game: Game, by: Canceller, moment: Moment) -> Change:
    """A round in play ends unscored, which shows its seed, so that the deal can still be checked."""
    if game.status == "cancelled":
        return Change(game)
    if game.status == "finished":
        raise game.wrong_status()
    draft = Draft(game, moment)
    if game.round is not None:
        end_round(draft)
    draft.events.append(CalledOff(by))
    cancel(draft)
    draft.game = draft.game._replace(erased_ratings=())
    return draft.commit()


def _standing_offers(game: Game, now: int) -> dict[int, int]:
    return {seat: until for seat, until in game.call_offs if now < until}


def _with_offers(game: Game, offers: dict[int, int], moment: Moment) -> Change:
    call_offs = tuple(sorted(offers.items()))
    return Change(game) if call_offs == game.call_offs else Draft(game._replace(call_offs=call_offs), moment).commit()
