"""What the fixture of format 3 holds beyond that of format 2."""

from chalicelib.games.deadlines import enforce_deadline
from chalicelib.service.operator.moderation import set_banned
from chalicelib.service.people.counting import void_game
from chalicelib.service.play.saving import save
from chalicelib.storage.clubs import load_club
from chalicelib.storage.games import load_game
from tests.support.clubs import (
    ONE_ROUND,
    club_of,
    crowd,
    do,
    game_of,
    heard,
    read,
    remove,
    say,
    seated_at,
    started,
    table_of,
    tables,
)
from tests.support.moves import ABOUT_TO_END, DRAW, discard, stacked
from tests.support.people import DAY, finished, go_away, played, quick, report, seated, win
from tests.support.stacks import Integrator
from tests.support.web_push import Subscription


def fair_play(stack, players, games, facts):
    """It has players of its own, so that the facts of the earlier formats stay as they are."""
    dee, eve, fay, gone = (stack.guest(name) for name in ("Dee", "Eve", "Fay", "Gone"))
    facts["fair_play_tokens"] = [each.token for each in (dee, eve, fay)]
    win(gone, fay)
    stack.follow()
    facts["erased_rating"] = played(dee, eve, gone, rated=True)["id"]
    gone.call("DELETE", "/v1/me").ok
    stack.sweep()

    facts["stopped_clock"] = seated(fay, dee, scenario=ABOUT_TO_END)["id"]
    go_away(fay, 9).ok
    facts["quick_match"] = [quick(each, "indian", seat_count=3).ok for each in (dee, eve)][-1]["id"]

    over = finished(dee, eve)
    tv = stack.paired_tv(dee, over)
    for each in (dee, eve):
        each.act(over, "rematch").ok
    tv.get("/v1/screen").ok
    facts["followed"], facts["following_screen_token"] = over["id"], tv.token


def lasting_bans(stack, players, games, facts):
    app, witness = Integrator(stack), stack.guest("Witness")
    cheat = app.player("cheat")
    game = finished(witness, cheat)
    for reason in ("cheating", "name"):
        report(witness, cheat, game, reason).ok
    set_banned(stack.backend, cheat.id, True)
    cheat.call("DELETE", "/v1/me").ok
    stack.sweep()
    facts["banned_login"] = {"app_token": app.token, "player_id": cheat.id}


def kalooki(stack, players, games, facts):
    kim = stack.guest("Kim")
    scenario = stacked("8H 8S 5C 6C KD", "2C 3D", stock="KH 4H 2D", discard="9D")
    scenario |= {"opened": [True, True], "melds": [{"owner": 1, "cards": ["8C", "8D", "JK"]}]}
    game = kim.create("kalooki", scenario=scenario, bots=["normal"])
    kim.play(game, DRAW).ok
    facts["kalooki"] = {"token": kim.token, "id": game["id"]}


def app_lists(stack, players, games, facts):
    app = Integrator(stack)
    members = [app.player(each) for each in ("kai", "lou")]
    table = {"variant": "basic", "players": ["kai", "lou"], "external_ref": "channel"}
    over, active = (app.keyed("/v1/app/games", table).ok for _ in range(2))
    members[0].act(over, "leave").ok
    app.get("/v1/app/games?filter=active").ok
    facts["app_lists"] = {"token": app.token, "finished": over["id"], "active": active["id"]}


def alerts_and_recovery(stack, players, games, facts):
    """The player has no game, so nothing is ever sent to these addresses."""
    rae = stack.guest("Rae")
    rae.call("PUT", "/v1/me/push", Subscription("http://127.0.0.1/push").registration | {"language": "de"}).ok
    rae.call("PUT", "/v1/me/alerts", {"url": "http://127.0.0.1/topic"}).ok
    facts["recovery"] = rae.post("/v1/me/recovery-key").ok
    facts["web_push_key"] = stack.anyone.get("/v1/config").ok["web_push_key"]


def canasta_and_contract(stack, players, games, facts):
    """Bob buys a card and keeps another wish, and in a lobby Ada chooses a partner."""
    ada, bob = players[:2]
    scenario = stacked(
        "QH 3H 5D", "4C 8S 9S", stock="7S 9D KC", discard="JD", melds=[{"owner": 1, "cards": ["5C", "5H", "5S"]}]
    )
    games["canasta"] = game = seated(ada, bob, variant="canasta", scenario=scenario, next_round="auto")
    ada.play(game, DRAW).ok
    ada.play(game, discard("5D")).ok
    late = load_game(stack.store, game["id"])
    save(stack.backend, late, enforce_deadline(late.game, stack.backend.moment()))

    scenario = stacked("7H 7S 2C", "4C 8S", stock="KC KD KH", discard="JD")
    games["contract"] = game = seated(ada, bob, variant="contract", scenario=scenario)
    bob.call("PUT", f"/v1/games/{game['id']}/wishes", {"cards": ["JD", "4D"]}).ok
    ada.play(game, DRAW).ok

    games["partner"] = game = ada.create("canasta", seat_count=4)
    ada.call("PUT", f"/v1/games/{game['id']}/partner", {"partner": "first"}).ok


def a_club(stack, players, games, facts):
    """It has a tournament in its second round, with a table that was awarded, and talk in the club and at a table."""
    club, members = crowd(stack, 4)
    organiser, *others = members
    remove(organiser, club, stack.guest()).ok
    tournament = started(club, members, "round_robin", ONE_ROUND | {"turn_seconds": 14 * DAY})
    first, second = tables(tournament)
    do(organiser, tournament, "award", game_id=first["game_id"], player_id=first["seats"][0]["player_id"]).ok
    seated_at(second, members)[0].act(game_of(second), "leave").ok
    stack.follow()
    void_game(stack.backend, load_game(stack.store, second["game_id"]).game)
    game = game_of(table_of(organiser, read(organiser, tournament)))
    organiser.act(game, "call-off").ok
    say(organiser, game, "Shall we stop?").ok
    rude = say(others[0], club, "No.").ok
    heard(organiser, club)
    about = {"player_id": others[0].id, "club_id": club["id"], "message_id": rude["id"], "reason": "abuse"}
    organiser.post("/v1/reports", about).ok
    organiser.create(club_id=club["id"])
    games["called_off"] = players[0].act(players[0].create(bots=["easy"]), "call-off").ok
    # Dated ahead, so that the sweeps which follow leave its remains.
    emptied = load_club(stack.store, club_of(organiser)["id"])
    stack.store.write(*emptied.changed_to(emptied.club.without(organiser.id), stack.clock() + 365 * DAY * 1000))
    facts["club"] = {"token": organiser.token, "club": read(organiser, club), "tournament": read(organiser, tournament)}


ADDITIONS = (fair_play, lasting_bans, kalooki, app_lists, alerts_and_recovery, a_club, canasta_and_contract)
