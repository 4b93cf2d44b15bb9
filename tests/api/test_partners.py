"""The lobby of a game with partners."""

import pytest

from tests.support.moves import pass_turn
from tests.support.stacks import InMemory


def choose(host, game, partner):
    return host.call("PUT", f"/v1/games/{game['id']}/partner", {"partner": partner})


def partner_of(player, game):
    seats = player.view(game)["seats"]
    own = next(seat for seat in seats if seat.get("player_id") == player.id)
    (other,) = (seat for seat in seats if seat["side"] == own["side"] and seat != own)
    return other.get("player_id", "bot")


@pytest.mark.parametrize("shuffle_seats", [False, True])
@pytest.mark.parametrize("chosen", range(3))
def test_the_host_chooses_among_those_seated_or_invited(shuffle_seats, chosen):
    api = InMemory()
    ada, *others = (api.guest() for _ in range(4))
    game = ada.create("canasta", invite=[others[2].id], seat_count=4, shuffle_seats=shuffle_seats)
    for other in others[:2]:
        other.join(game).ok
    lobby = choose(ada, game, others[chosen].id).ok
    assert (lobby["partner"], "side" in lobby["seats"][0]) == (others[chosen].id, False)
    assert choose(ada, game, others[chosen].id).ok == lobby
    dealt = others[2].join(game).ok
    assert (partner_of(ada, game), "partner" in dealt) == (others[chosen].id, False)
    assert dealt["seats"][dealt["host"]]["player_id"] == ada.id


def test_two_friends_can_play_two_computer_players_and_stay_partners_in_a_rematch():
    api = InMemory()
    ada, bob = api.guest(), api.guest()
    game = ada.create("canasta", seat_count=4, bots=["easy", "easy"], next_round="auto", turn_seconds=3600)
    choose(ada, game, "first").ok
    bob.join(game).ok
    assert partner_of(ada, game) == bob.id
    while ada.view(game)["status"] != "finished":
        api.clock.advance(91 * 24 * 3600)
        api.sweep()
    rematch = bob.act(game, "rematch").ok
    ada.act(game, "rematch").ok
    assert partner_of(bob, rematch) == ada.id


def test_a_choice_lapses_when_that_player_or_the_host_leaves():
    game, (ada, bob, cy) = InMemory().table(3, "canasta", seat_count=4)
    choose(ada, game, bob.id).ok
    bob.act(game, "leave").ok
    assert "partner" not in bob.join(game).ok
    choose(ada, game, "bot").ok
    ada.act(game, "leave").ok
    assert "partner" not in cy.view(game)


def test_three_players_cannot_start_but_two_can_and_a_computer_player_can_be_the_partner():
    game, (ada, *_) = InMemory().table(3, "canasta", seat_count=4)
    answer = ada.act(game, "start")
    assert (answer.code, answer.json["required_players"]) == ("not_enough_players", 4)
    choose(ada, game, "bot").ok
    ada.act(game, "start", {"fill_with_bots": "easy"}).ok
    assert partner_of(ada, game) == "bot"

    game, (ada, bob) = InMemory().table(2, "canasta", seat_count=4)
    choose(ada, game, bob.id).ok
    started = ada.act(game, "start").ok
    assert [(seat["side"], seat["card_count"]) for seat in started["seats"]] == [(0, 15), (1, 15)]


def test_two_invitations_make_a_table_for_four():
    api = InMemory()
    game = api.guest().create("canasta", invite=[api.guest().id, api.guest().id])
    assert game["settings"]["seat_count"] == 4


def test_only_the_host_of_an_own_lobby_with_partners_chooses_and_only_somebody_else_there():
    api = InMemory()
    game, (ada, bob) = api.table(2, "canasta", seat_count=4)
    quick = ada.keyed("/v1/quick-match", {"variant": "canasta", "seat_count": 4}).ok
    answers = [
        choose(bob, game, ada.id),
        choose(ada, game, ada.id),
        choose(ada, game, api.guest().id),
        choose(ada, quick, "first"),
        choose(ada, ada.create("canasta"), "first"),
        choose(ada, ada.create("canasta", seat_count=4, bots=["easy"] * 3), "bot"),
    ]
    codes = ["not_host", "invalid_request", "not_found", "not_host", "invalid_request", "wrong_status"]
    assert [answer.code for answer in answers] == codes
    assert ada.view(game) == game


def test_a_rated_quick_match_moves_the_ratings_of_partners_alike():
    api = InMemory()
    players = [api.guest() for _ in range(4)]
    *_, game = (
        each.keyed("/v1/quick-match", {"variant": "canasta", "seat_count": 4, "rated": True}).ok for each in players
    )
    seated = [next(each for each in players if each.id == seat["player_id"]) for seat in game["seats"]]
    for _ in players:
        game = pass_turn(game, players)
    for leaver in seated[1::2]:
        leaver.act(game, "leave").ok
    api.settle()
    changes = [each["rating_change"] for each in seated[0].view(game)["result"]["standings"]]
    assert changes[0] == changes[1] == -changes[2] == -changes[3] > 0
