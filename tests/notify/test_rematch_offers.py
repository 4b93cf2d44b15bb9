"""Each person hears of a game's rematch once on each channel, however often it is offered."""

import pytest

from chalicelib.service.upkeep.stream import follow_change
from tests.support.moves import GO_OUT, about_to_end
from tests.support.stacks import Integrator, WithPhones, register_push


@pytest.fixture
def stack():
    return WithPhones()


@pytest.fixture
def finished(stack):
    """Ada and Bob have phones, and the third player an app with a webhook."""
    ada, bob, app = stack.guest(), stack.guest(), Integrator(stack)
    game = ada.create(seat_count=3, scenario=about_to_end(3), rules={"max_rounds": 1})
    for player in (bob, app.player("member")):
        player.join(game).ok
    game = ada.play(game, *GO_OUT).ok["game"]
    for player in (ada, bob):
        register_push(player, player.id).ok
        stack.listen(player)
    stack.listen(stack.anyone, watch_token=game["watch_token"])
    app.hook("https://receiver.example/never-called")
    return game, ada, bob


def offer_and_withdraw(stack, player, game, *, is_followed_at_once):
    rematch = player.act(game, "rematch").ok
    if is_followed_at_once:
        stack.follow()
    player.act(rematch, "leave").ok


def queued(stack, kind):
    """A repeat of the same notice to the same receiver counts once."""
    stack.follow()
    return {each for each in stack.queue.queued if each.kind == kind and each.notice.type == "rematch_created"}


def pushed_to(stack):
    return sorted(player_id for each in queued(stack, "push") for player_id in each.player_ids)


@pytest.mark.parametrize("is_followed_at_once", [True, False])
def test_offering_and_withdrawing_in_a_loop_is_heard_once(stack, finished, is_followed_at_once):
    game, ada, bob = finished
    for _ in range(20):
        offer_and_withdraw(stack, bob, game, is_followed_at_once=is_followed_at_once)
    assert pushed_to(stack) == [ada.id]
    assert (len(queued(stack, "socket")), len(queued(stack, "webhook"))) == (3, 1)


def test_whoever_offered_first_is_pushed_the_next_offer_by_another(stack, finished):
    game, ada, bob = finished
    for player in (bob, ada) * 3:
        offer_and_withdraw(stack, player, game, is_followed_at_once=True)
    assert pushed_to(stack) == sorted([ada.id, bob.id])


def test_records_that_come_backwards_and_twice_give_one_push_and_repeat_it(stack, finished):
    game, ada, bob = finished
    for _ in range(3):
        offer_and_withdraw(stack, bob, game, is_followed_at_once=False)
    for change in stack.store.changes[::-1] * 2:
        follow_change(stack.backend, change)
    stack.store.changes.clear()
    assert pushed_to(stack) == [ada.id]
    assert sum(each.kind == "push" for each in stack.queue.queued) == 2
