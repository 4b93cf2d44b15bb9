"""A restore keeps the deletions, bans and ended tokens of the store that it replaces, and invents none."""

import pytest

from chalicelib.accounts.careers import Career, Stats
from chalicelib.storage import keys
from chalicelib.storage.apps import find_app
from chalicelib.storage.careers import load_career
from tests.backups.decisions import (
    ban,
    delete,
    holds_the_word,
    link,
    me,
    member,
    new_app,
    restored,
    sign_out,
    signed_in,
    transfer_code,
)
from tests.support import clubs
from tests.support.api import Api, Client
from tests.support.backups import back_up, contents
from tests.support.commands import rummy
from tests.support.people import DAY, block, guests, seated, win
from tests.support.provider import identity_provider


@pytest.fixture
def provider():
    with identity_provider() as provider:
        yield provider


@pytest.fixture
def api(store, provider):
    return Api(store, identity_providers=provider.settings, webhooks=True)


@pytest.mark.parametrize("is_erased_yet", [False, True])
def test_a_deleted_account_stays_deleted_and_its_name_does_not_come_back(api, file, provider, is_erased_yet):
    ada, bob = guests(api, "Ada Lovelace", "Bob")
    link(ada, provider.proof())
    game = seated(ada, bob)
    back_up(api, file)
    delete(ada)
    if is_erased_yet:
        api.sweep()

    assert "Accounts deleted:  1" in restored(api, file).ok

    assert (me(ada), bob.view(game)["status"], bob.inbox("finished")) == ("unauthenticated", "finished", [game["id"]])
    assert not holds_the_word(api.store, b"Lovelace")
    assert signed_in(api, provider.proof()).id != ada.id


def test_a_ban_stands_with_all_that_follows_from_it(api, file, provider):
    ada, bob = guests(api, "Ada", "Bob")
    link(ada, provider.proof())
    game = seated(ada, bob)
    back_up(api, file)
    ban(api, ada)
    latecomer = signed_in(api, provider.proof("latecomer"))
    ban(api, latecomer)
    delete(latecomer)
    api.sweep()

    assert restored(api, file, "--json").json["carried_over"] == {"bans": 2}

    assert (me(ada), bob.view(game)["status"]) == ("banned", "finished")
    assert "Ada" not in str(bob.view(game))
    assert api.sign_in(provider.proof("latecomer")).code == "banned"
    ban(api, latecomer, "unban")
    signed_in(api, provider.proof("latecomer"))


def test_a_ban_takes_the_player_off_the_leaderboard_and_costs_the_others_no_time(store, file):
    def entries():
        return {keys.last_part(key.sort) for key in contents(store) if key.sort.startswith("entry#")}

    api = Api(store, forgive_outages=True)
    ada, bob, cy = guests(api, "Ada", "Bob", "Cy")
    ranked = Career((Stats("basic", rated_games=100),))
    store.write(*load_career(store, cy.id).changed_to(ranked, api.clock(), is_banned=False))
    game = seated(ada, bob, cy, turn_seconds=600)
    back_up(api, file)
    assert entries() == {cy.id}
    ban(api, cy)
    api.clock.advance(7 * DAY)

    restored(api, file).ok

    api.sweep()
    assert entries() == set()
    assert [player.view(game)["you"]["missed_turns"] for player in (ada, bob)] == [0, 0]


def test_a_ban_that_was_lifted_stays_lifted(api, file, provider):
    ada, bob = guests(api, "Ada", "Bob")
    gone, game = signed_in(api, provider.proof()), win(ada, bob)
    for player in (ada, gone):
        ban(api, player)
    delete(gone)
    api.sweep()
    back_up(api, file)
    for player in (ada, gone):
        ban(api, player, "unban")
    api.sweep()

    assert restored(api, file, "--json").json["carried_over"] == {"bans_lifted": 2}

    assert (me(ada), bob.view(game)["seats"][0]["name"]) == ("ok", "Ada")
    signed_in(api, provider.proof())


def test_a_guest_who_moved_to_a_new_phone_keeps_that_one_alone(api, file):
    old_phone = api.guest()
    code = transfer_code(old_phone)
    back_up(api, file)
    new_phone = signed_in(api, code)
    sign_out(old_phone)

    counts = restored(api, file, "--json").json["carried_over"]

    assert (me(old_phone), me(new_phone), api.sign_in(code).code) == ("unauthenticated", "ok", "unauthenticated")
    assert counts == {"devices_signed_in": 1, "devices_signed_out": 1, "transfer_codes_ended": 1}


def test_an_identity_stays_with_whoever_had_it_last(api, file, provider):
    first, second = sorted(guests(api, "Ada", "Bob"), key=lambda player: player.id)
    link(second, provider.proof("moves"))
    link(lost := api.guest(), provider.proof("lost"))
    back_up(api, file)
    for player in (second, lost):
        player.call("DELETE", "/v1/me/identities/example").ok
    link(first, provider.proof("moves"))

    restored(api, file).ok

    assert signed_in(api, provider.proof("moves")).id == first.id
    assert signed_in(api, provider.proof("lost")).id != lost.id


def test_apps_keep_their_latest_tokens_webhooks_and_players(api, file):
    revoked, rotated = new_app(api), new_app(api)
    revoked.call("PUT", "/v1/app/webhook", {"url": "https://thief.example.com/"}).ok
    banned, deleted, kept = (member(rotated, name) for name in ("banned", "deleted", "kept"))
    back_up(api, file)
    ban(api, banned)
    delete(deleted)
    rummy(api, "apps", "revoke", revoked.id).ok
    token = rummy(api, "apps", "rotate", rotated.id).ok.strip()

    counts = restored(api, file, "--json").json["carried_over"]

    assert {app.call("PUT", "/v1/app/players/x", {"name": "X"}).code for app in (revoked, rotated)} == {
        "unauthenticated"
    }
    assert find_app(api.store, revoked.id).app.webhook_url is None
    acting = [
        Client(api, token, None, player.headers | {"Authorization": f"Bearer {token}"})
        for player in (banned, deleted, kept)
    ]
    assert list(map(me, acting)) == ["banned", "unauthenticated", "ok"]
    assert counts == {"accounts_deleted": 1, "app_tokens_ended_or_replaced": 2, "bans": 1, "webhooks_changed": 1}


def test_watchers_and_tvs_that_were_shut_out_stay_out(api, file):
    game, (ada, bob) = api.table()
    kept, unpaired = api.paired_tv(ada, game), api.paired_tv(bob, game)
    back_up(api, file)
    token = ada.act(game, "watch-token").ok["watch_token"]
    bob.call("DELETE", f"/v1/games/{game['id']}/screens").ok

    counts = restored(api, file, "--json").json["carried_over"]

    assert [api.anyone.get(f"/v1/watch/{each}").status for each in (game["watch_token"], token)] == [404, 200]
    assert ["game" in tv.get("/v1/screen").ok for tv in (kept, unpaired)] == [True, False]
    assert counts == {"unpairings_of_tvs": 1, "watch_tokens_replaced": 1}
    rummy(api, "games", "verify", game["id"]).ok


def test_a_tv_that_ended_its_token_stays_out(api, file):
    game, (ada, _) = api.table()
    tv = api.paired_tv(ada, game)
    back_up(api, file)
    tv.call("DELETE", "/v1/screen").ok

    assert restored(api, file, "--json").json["carried_over"] == {"unpairings_of_tvs": 1}

    assert tv.get("/v1/screen").code == "unauthenticated"


def test_a_block_stands(api, file):
    ada, bob = guests(api, "Ada", "Bob")
    back_up(api, file)
    for other in (bob, api.guest("Latecomer")):
        block(ada, other).ok

    assert restored(api, file, "--json").json["carried_over"] == {"blocks": 1}

    assert [key.sort for key in contents(api.store) if keys.BLOCK in key.sort].count(
        keys.own_block.prefix + bob.id
    ) == 1
    assert bob.join(ada.create()).status >= 400


def test_who_was_removed_or_dismissed_from_a_club_stays_so_and_its_old_code_stays_ended(api, file):
    club, (ada, removed, dismissed) = clubs.crowd(api, 3)
    clubs.organise(ada, club, dismissed).ok
    back_up(api, file)
    clubs.remove(ada, club, removed).ok
    clubs.organise(ada, club, dismissed, "DELETE").ok
    code = clubs.do(ada, club, "join-code").ok["join_code"]
    clubs.join(newcomer := api.guest(), {"join_code": code}).ok

    assert restored(api, file, "--json").json["carried_over"] == {"club_memberships_ended": 1, "club_codes_replaced": 1}

    members = {each["player_id"]: each["is_organiser"] for each in clubs.read(ada, club)["members"]}
    assert (members, me(newcomer)) == ({ada.id: True, dismissed.id: False}, "unauthenticated")
    assert (removed.get("/v1/clubs").ok["items"], clubs.join(removed, club).status) == ([], 404)
    clubs.join(api.guest(), {"join_code": code}).ok


def test_a_club_that_has_lost_its_last_member_does_not_come_back(api, file):
    club, (ada, removed) = clubs.crowd(api, 2)
    clubs.say(ada, club, "Confidential").ok
    back_up(api, file)
    clubs.remove(ada, club, removed).ok
    clubs.do(ada, club, "leave").ok
    api.sweep()

    for _ in range(2):
        assert restored(api, file, "--json").json["carried_over"] == {"club_memberships_ended": 2}
        assert (removed.get("/v1/clubs").ok["items"], clubs.join(removed, club).status) == ([], 404)
    api.sweep()
    assert not holds_the_word(api.store, b"Confidential")
