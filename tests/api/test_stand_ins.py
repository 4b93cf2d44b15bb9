"""A round's result says whose hands a computer player had."""

from chalicelib.games.verifying import verify
from chalicelib.service.operator.games import whole_history
from chalicelib.storage.games import load_game
from tests.support.moves import GO_OUT, about_to_end, pass_turn, play_round


def stand_ins(result):
    return [seat["seat"] for seat in result["seats"] if seat.get("stand_in")]


def test_only_rounds_that_ended_after_the_leaving_have_a_stand_in_and_all_still_verify(api):
    game, (ada, bo, cy) = api.table(3, scenario=about_to_end(3), next_round="auto", rules={"max_rounds": 2})
    ada.move(game, *GO_OUT).ok
    ada.act(game, "leave").ok
    game = play_round(bo.view(game), [bo, cy])

    rounds = ada.get(f"/v1/games/{game['id']}/rounds").ok["items"]
    assert [stand_ins(result) for result in rounds] == [[], [0]]
    stored = load_game(api.store, game["id"])
    verify(stored.game, list(whole_history(api.backend, stored)))


def test_a_round_keeps_its_stand_in_once_the_player_is_back(api):
    game, (ada, bo, cy) = api.table(3, "romme", turn_seconds=60)
    while not game["seats"][0]["has_left"]:
        if game["round"]["turn"]:
            pass_turn(game, [bo, cy])
        else:
            api.clock.advance(60)
        game = bo.view(game)
    game = ada.act(play_round(game, [bo, cy]), "resume").ok

    assert (game["seats"][0]["has_left"], stand_ins(game["last_round"])) == (False, [0])
