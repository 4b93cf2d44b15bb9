import pytest

from chalicelib.clubs.club import MOST_MEMBERS
from chalicelib.service.clubs.membership import MOST_CLUBS
from chalicelib.service.operator import moderation
from chalicelib.storage import keys
from tests.support.clubs import announce, board, club_of, crowd, do, join, organise, path, read, remove, say
from tests.support.people import block, finished, guests, invitations, invite, pages, seated, win
from tests.support.stacks import InMemory, Integrator
from tests.support.stores import before_write


def roles(player, club):
    return [(each["name"], each["is_organiser"]) for each in read(player, club)["members"]]


def open_tables(player, club):
    return [each["id"] for page in pages(player, f"{path(club)}/tables?limit=2") for each in page["items"]]


@pytest.mark.either_store
def test_a_club_is_joined_by_its_code_as_people_type_it_and_only_organisers_see_that(api):
    ada, bob = guests(api, "Ada", "Bob")
    club = ada.post("/v1/clubs", {"name": "  Zoë's club\u200b "}).ok
    code = club["join_code"]
    joined = bob.post("/v1/clubs/join", {"code": f" {code[:4].lower()}-{code[4:]}\n"}).ok
    assert (joined["name"], joined["is_organiser"], "join_code" in joined) == ("Zoë's club", False, False)
    assert join(bob, club).ok == joined == read(bob, club)
    assert roles(ada, club) == [("Ada", True), ("Bob", False)]
    assert [(each["id"], each["member_count"]) for each in bob.get("/v1/clubs").ok["items"]] == [(club["id"], 2)]


def test_to_anyone_else_every_route_answers_as_for_a_club_that_does_not_exist(stack):
    ada, stranger = guests(stack, "Ada", "Stranger")
    club = club_of(ada)
    tournament = announce(ada, club).ok

    def answers(club, tournament):
        yield from (
            stranger.get(path(club) + end) for end in ("", "/leaderboard", "/tables", "/messages", "/tournaments")
        )
        yield from (do(stranger, club, verb) for verb in ("leave", "join-code"))
        yield from (organise(stranger, club, each, method) for method in ("PUT", "DELETE") for each in (ada, stranger))
        yield from (remove(stranger, club, ada), say(stranger, club, "Hi"), announce(stranger, club))
        yield stranger.call("PATCH", path(club), {"name": "Mine"})
        yield stranger.keyed("/v1/games", {"variant": "basic", "club_id": club["id"]})
        yield stranger.get(path(tournament))
        yield from (do(stranger, tournament, verb) for verb in ("enter", "withdraw", "start", "cancel"))
        yield from (
            do(stranger, tournament, "void", game_id="x"),
            do(stranger, tournament, "award", game_id="x", player_id="y"),
        )

    real = [each.json for each in answers(club, tournament)]
    assert {each["status"] for each in real} == {404}
    for unknown in ("a" * 24, "No%20id"):
        assert real == [each.json for each in answers(club | {"id": unknown}, tournament | {"id": unknown})]


def test_a_key_makes_one_club_however_often_it_is_sent(stack):
    ada = stack.guest()
    raced = before_write(stack.store, lambda: ada.keyed("/v1/clubs", {"name": "Ours"}, "key").ok)
    assert [ada.keyed("/v1/clubs", {"name": "Ours"}, "key").ok] == raced
    assert ada.keyed("/v1/clubs", {"name": "Other"}, "key").code == "idempotency_key_reused"
    assert len(ada.get("/v1/clubs").ok["items"]) == 1


def test_only_organisers_rename_replace_the_code_remove_and_appoint():
    stack = InMemory(forbidden_words=("rude",))
    ada, bob, cy = guests(stack, "Ada", "Bob", "Cy")
    club = club_of(ada, bob, cy)

    def deeds():
        yield bob.call("PATCH", path(club), {"name": "Renamed"})
        yield from (do(bob, club, "join-code"), organise(bob, club, cy), organise(bob, club, ada, "DELETE"))
        yield from (remove(bob, club, ada), announce(bob, club))

    assert {each.code for each in deeds()} == {"not_organiser"}
    organise(ada, club, bob).ok
    assert all(each.status < 300 for each in deeds())
    assert (read(cy, club)["name"], roles(cy, club)) == ("Renamed", [("Bob", True), ("Cy", True)])
    assert organise(bob, club, ada).json["reason"] == "not_a_member"
    rude = {"name": "R.u.d.e"}
    refused = [bob.call("PATCH", path(club), rude), bob.post("/v1/clubs", rude), announce(bob, club, **rude)]
    assert {each.json["reason"] for each in refused} == {"forbidden_word"}


@pytest.mark.parametrize("leaves_first", [False, True])
def test_one_who_is_removed_comes_back_only_with_a_new_code(stack, leaves_first):
    ada, bob = guests(stack, "Ada", "Bob")
    club = club_of(ada, bob)
    if leaves_first:
        do(bob, club, "leave").ok
    for _ in range(2):
        remove(ada, club, bob).ok
    assert (join(bob, club).code, bob.get("/v1/clubs").ok["items"]) == ("not_found", [])
    renewed = do(ada, club, "join-code").ok
    assert join(stack.guest(), club).code == join(bob, club).code == "not_found"
    assert join(bob, renewed).ok["member_count"] == 2


def ban(stack, player):
    moderation.set_banned(stack.backend, player.id, True)
    list(moderation.take_out_of_games(stack.backend, player.id))


@pytest.mark.parametrize("how", ["leaves", "is banned", "is deleted"])
def test_when_the_last_organiser_goes_the_member_of_longest_standing_takes_over(stack, how):
    ada, bob, cy = guests(stack, "Ada", "Bob", "Cy")
    club = club_of(ada, bob, cy)
    assert organise(ada, club, ada, "DELETE").code == "last_organiser"
    if how == "leaves":
        assert [do(ada, club, "leave").status for _ in range(2)] == [204, 204]
    elif how == "is banned":
        ban(stack, ada)
    else:
        ada.call("DELETE", "/v1/me").ok
        stack.sweep()
    assert roles(cy, club) == [("Bob", True), ("Cy", False)]


def test_two_organisers_who_act_against_each_other_at_once_leave_one(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    club = club_of(ada, bob)
    organise(ada, club, bob).ok
    before_write(stack.store, lambda: organise(bob, club, bob, "DELETE").ok)
    assert organise(ada, club, ada, "DELETE").code == "last_organiser"
    assert organise(bob, club, bob, "DELETE").ok["is_organiser"] is False
    organise(ada, club, bob).ok
    before_write(stack.store, lambda: remove(bob, club, ada).ok)
    assert remove(ada, club, bob).code == "not_found"
    assert roles(bob, club) == [("Bob", True)]


def test_with_its_last_member_a_club_goes_with_all_that_it_holds(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    club = club_of(ada, bob)
    tournament = announce(ada, club).ok
    say(bob, club, "Goodbye").ok
    ada.get(f"{path(club)}/messages").ok
    for player in (bob, ada):
        do(player, club, "leave").ok
    stack.sweep()
    traces = (club["id"], club["join_code"], tournament["id"], "Goodbye")
    assert [item.key for item in stack.items() if any(each in f"{item}" for each in traces)] == [
        keys.ended_club(club["id"])
    ]


def test_a_late_copy_of_the_request_that_made_a_club_does_not_bring_it_back(stack):
    ada = stack.guest()
    do(ada, ada.keyed("/v1/clubs", {"name": "Club"}, "once").ok, "leave").ok
    stack.sweep()
    assert (ada.keyed("/v1/clubs", {"name": "Club"}, "once").status, ada.get("/v1/clubs").ok["items"]) == (404, [])


def test_the_last_place_in_a_club_goes_to_one_of_two_who_race_for_it(stack):
    club, _ = crowd(stack, MOST_MEMBERS - 1)
    quick, slow = guests(stack, "Quick", "Slow")
    before_write(stack.store, lambda: join(quick, club).ok)
    assert join(slow, club).code == "club_full"
    assert len(read(quick, club)["members"]) == MOST_MEMBERS


def test_a_player_has_at_most_20_clubs_and_cannot_come_and_go_without_end(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    clubs = [club_of(ada) for _ in range(MOST_CLUBS)]
    assert ada.post("/v1/clubs", {"name": "More"}).code == join(ada, club_of(bob)).code == "too_many_clubs"
    for _ in range(59):
        join(bob, clubs[0]).ok
        do(bob, clubs[0], "leave").ok
    assert join(bob, clubs[0]).json["limit_name"] == "max_club_entries_per_hour"


@pytest.mark.either_store
def test_only_members_see_a_clubs_tables_and_sit_there(api):
    ada, bob, cy, stranger = guests(api, "Ada", "Bob", "Cy", "Stranger")
    club = club_of(ada, bob, cy)
    lobbies = []
    for _ in range(3):
        api.clock.advance(1)
        lobbies.append(ada.create(club_id=club["id"]))
    first = lobbies[0]
    assert open_tables(bob, club) == [each["id"] for each in lobbies]
    assert stranger.get("/v1/lobbies").ok["items"] == bob.get("/v1/lobbies").ok["items"] == []
    assert stranger.join(first).code == stranger.get(f"/v1/join/{first['join_code']}").code == "not_found"
    assert invite(ada, first, stranger).json["reason"] == "not_a_member"
    refused = [{"invite": [stranger.id]}, {"visibility": "public"}]
    assert [ada.keyed("/v1/games", {"variant": "gin", "club_id": club["id"], **each}).status for each in refused] == [
        404,
        400,
    ]
    assert bob.join(first).ok["club_id"] == club["id"]
    block(cy, ada).ok
    assert (open_tables(bob, club), open_tables(cy, club)) == ([each["id"] for each in lobbies[1:]], [])


def test_one_who_has_just_been_removed_gets_no_seat_and_loses_the_invitations(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    club = club_of(ada, bob)
    lobby, inviting = ada.create(club_id=club["id"]), ada.create(club_id=club["id"], invite=[bob.id])
    assert invitations(bob) == [inviting["id"]]
    before_write(stack.store, lambda: remove(ada, club, bob).ok)
    assert bob.join(lobby).code == bob.act(inviting, "accept").code == "not_found"
    assert invitations(bob) == []


def test_a_clubs_open_tables_count_against_the_limit_on_public_ones():
    ada = InMemory(max_public_tables=1).guest()
    table = {"variant": "basic", "club_id": club_of(ada)["id"]}
    assert [ada.keyed("/v1/games", table).status for _ in range(2)] == [201, 429]


def test_a_rematch_stays_in_the_club_while_all_its_people_do(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    club = club_of(ada, bob)
    first, second = (finished(ada, bob, club_id=club["id"]) for _ in range(2))
    assert ada.act(first, "rematch").ok["club_id"] == club["id"]
    do(bob, club, "leave").ok
    assert "club_id" not in ada.act(second, "rematch").ok
    assert bob.act(second, "rematch").ok["status"] == "playing"


def test_the_leaderboard_counts_the_clubs_own_games_between_people_under_any_rules(stack):
    app = Integrator(stack)
    ada, bob, cy = stack.guest("Ada"), app.player("bob", "Bob"), stack.guest("Cy")
    club = club_of(ada, bob, cy)
    own = {"club_id": club["id"]}
    win(ada, bob, cy, rated=False, rules={"max_rounds": 7}, **own)
    ada.act(seated(cy, ada, variant="gin", **own), "leave").ok
    win(bob, ada)
    finished(bob, ada, **own)
    bob.act(bob.create(bots=["easy"], **own), "leave").ok
    stack.store.changes *= 2
    stack.follow()
    assert board(bob, club) == [(1, "Ada", 2, 2, 1), (2, "Cy", 1, 2, 1), (3, "Bob", 1, 1, 0)]
    (exported,) = ada.get("/v1/me/export").ok["account"]["clubs"]
    assert (exported["name"], exported["points"], exported["is_organiser"]) == (club["name"], 2, True)
    do(ada, club, "leave").ok
    assert [name for _, name, *_ in board(bob, club)] == ["Cy", "Bob"]
