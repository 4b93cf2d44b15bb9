"""Passing the host's part on."""

from chalicelib.games.change import Draft
from chalicelib.games.events import HostChanged
from chalicelib.rummy.deal import to_the_left


def make_host(draft: Draft, seat: int) -> None:
    draft.game = draft.game._replace(host=seat)
    draft.events.append(HostChanged(seat))


def replace_host(draft: Draft) -> None:
    """With the next person to the left who is still in the game, if there is one."""
    game = draft.game
    others = to_the_left(game.host, len(game.seats), skipped=[game.host])
    heir = next((seat for seat in others if game.is_person_in_play(seat)), None)
    if heir is not None:
        make_host(draft, heir)
