import pytest

from chalicelib.games.invitations import INVITATIONS_KEPT
from chalicelib.storage.games import load_game
from tests.support.moves import ABOUT_TO_END
from tests.support.people import DAY, finished, guests, invitations, invite, invited, pages, quick, seated, withdraw
from tests.support.stacks import losing_replies


@pytest.fixture
def friends(stack):
    return guests(stack, "Ada", "Bob", "Cy")


def test_a_table_is_made_for_those_invited_and_starts_when_the_last_accepts(friends):
    ada, bob, cy = friends
    game = ada.create("gin", invite=[bob.id])
    (listed,) = bob.get("/v1/invitations").ok["items"]
    assert (listed["game_id"], listed["from"], listed["variant"]) == (game["id"], {"id": ada.id, "name": "Ada"}, "gin")
    assert (bob.get(f"/v1/games/{game['id']}").status, cy.act(game, "accept").status) == (404, 404)
    dealt = bob.act(game, "accept").ok
    assert (dealt["status"], "invited" in dealt, invitations(bob), bob.inbox()) == ("playing", False, [], [game["id"]])
    assert bob.act(game, "accept").ok == dealt
    assert ada.create(invite=[bob.id, cy.id, bob.id], bots=["easy"])["settings"]["seat_count"] == 4


def test_an_open_invitation_holds_a_seat_until_it_is_declined(stack, friends):
    ada, bob, cy = friends
    game = quick(ada).ok
    assert invited(invite(ada, game, bob).ok) == [("Bob", "open")]
    assert (cy.join(game).code, cy.get("/v1/lobbies").ok["items"]) == ("game_full", [])
    assert cy.get(f"/v1/join/{game['join_code']}").ok["free_seats"] == 0
    assert invite(ada, game, cy).code == "game_full"
    assert quick(cy).ok["id"] != game["id"]
    assert [bob.act(game, "decline").status for _ in range(2)] == [204, 204]
    assert (invited(ada.view(game)), bob.act(game, "accept").status) == ([("Bob", "declined")], 404)
    assert quick(stack.guest()).ok["id"] == game["id"]


def test_joining_by_code_accepts_ones_own_invitation(friends):
    ada, bob, cy = friends
    game = bob.join(ada.create(invite=[bob.id, cy.id])).ok
    assert (invited(game), invitations(bob), bob.act(game, "decline").code) == ([("Cy", "open")], [], "wrong_status")


@pytest.mark.parametrize("how", ["withdrawn", "started", "cancelled", "expired"])
def test_an_invitation_ends_with_its_lobby_and_leaves_nothing_behind(stack, friends, how):
    ada, bob, _ = friends
    game = ada.create(invite=[bob.id])
    if how == "withdrawn":
        assert [invited(withdraw(ada, game, bob).ok) for _ in range(2)] == [[], []]
    elif how == "started":
        assert ada.act(game, "start", {"fill_with_bots": "easy"}).ok["seats"][1]["bot"] == "easy"
    elif how == "cancelled":
        ada.act(game, "leave").ok
    else:
        stack.clock.advance(14 * DAY)
    assert (invitations(bob), bob.act(game, "accept").status, bob.act(game, "decline").status) == ([], 404, 404)
    assert [item.key.sort for item in stack.items() if b"Bob" in item.data or bob.id in item.key.partition] == [
        "player"
    ]


def test_only_the_host_invites_and_only_a_player_who_exists(friends):
    ada, bob, cy = friends
    game = bob.join(ada.create(seat_count=4)).ok
    assert (invite(bob, game, cy).code, withdraw(bob, game, cy).code) == ("not_host", "not_host")
    assert (invite(ada, game, ada).code, invite(ada, game, bob).ok["version"]) == ("invalid_request", game["version"])
    assert ada.act(game, "invitations", {"player_id": "nobody"}).code == "not_found"
    assert withdraw(ada, game, bob).code == "wrong_status"


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({"invite": ["a" * 24]}, "invite.0: is no player's id"),
        ({"untimed": True, "visibility": "public"}, "untimed: is for private tables"),
        ({"untimed": True, "turn_seconds": 60}, "turn_seconds: cannot go with untimed"),
        ({"shuffle_seats": True, "scenario": ABOUT_TO_END}, "shuffle_seats: cannot go with a scenario"),
        ({"seat_count": 2, "bots": ["easy"], "invite": ["BOB"]}, "invite: seat_count is 2, which leaves 0 seats"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused_by_name(friends, body, detail):
    ada, bob, _ = friends
    body = body | {"invite": [each.replace("BOB", bob.id) for each in body.get("invite", ())]}
    assert detail in ada.keyed("/v1/games", {"variant": "basic", **body}).json["detail"]
    assert (ada.inbox(), invitations(bob)) == ([], [])


def test_a_key_tells_apart_tables_with_other_invitations(friends):
    ada, bob, cy = friends
    first, again, other = (
        ada.keyed("/v1/games", {"variant": "basic", "invite": [each.id]}, "key") for each in (bob, bob, cy)
    )
    assert (again.ok, other.code) == (first.ok, "idempotency_key_reused")


def test_inviting_and_withdrawing_in_a_loop_invites_once_and_cannot_grow_the_record(stack, friends):
    ada, bob, _ = friends
    game, socket = ada.create(), stack.listen(bob)
    for player in [bob] * 5 + [stack.guest() for _ in range(INVITATIONS_KEPT + 5)]:
        invite(ada, game, player).ok
        withdraw(ada, game, player).ok
    assert socket.types() == ["invitation_changed"] * 9 + ["invited"]
    assert len(load_game(stack.store, game["id"]).game.invitations) == INVITATIONS_KEPT


def test_a_host_can_invite_back_somebody_who_was_kicked(friends):
    ada, bob, _ = friends
    game = bob.join(ada.create(seat_count=3)).ok
    ada.act(game, "kick", {"player_id": bob.id}).ok
    invite(ada, game, bob).ok
    assert bob.act(game, "accept").ok["you"]["seat"] == 1


def test_invitations_are_paged_newest_first(stack, friends):
    ada, bob, cy = friends
    games = []
    for sender in (ada, cy, ada, cy, ada):
        stack.clock.advance(1)
        games.append(sender.create(invite=[bob.id])["id"])
    assert [each["game_id"] for page in pages(bob, "/v1/invitations?limit=2") for each in page["items"]] == games[::-1]


def test_every_step_is_safe_when_the_stores_reply_is_lost(stack, friends):
    ada, bob, cy = friends
    losing_replies(stack.store)
    game = ada.create(seat_count=3, invite=[bob.id])
    assert invited(invite(ada, game, cy).ok) == [("Bob", "open"), ("Cy", "open")]
    cy.act(game, "decline").ok
    bob.act(game, "accept").ok
    assert invited(withdraw(ada, game, cy).ok) == []


def test_a_table_can_be_looked_at_by_its_code_without_joining(friends):
    ada, bob, cy = friends
    game = ada.create("romme", rules={"jokers": 4})
    code = game["join_code"]
    preview = bob.get(f"/v1/join/{code[:4].lower()}-%20{code[4:]}").ok
    assert (preview["rules"], preview["free_seats"], bob.inbox()) == (game["rules"], 1, [])
    bob.join(game).ok
    assert [cy.get(f"/v1/join/{each}").code for each in (code, "00000000", "x")] == [
        "game_full",
        "not_found",
        "invalid_request",
    ]


def test_shuffled_seats_keep_the_host_and_reach_every_order(friends):
    ada, bob, _ = friends
    games = [seated(ada, bob, seat_count=3, bots=["easy"], shuffle_seats=True) for _ in range(30)]
    assert len({tuple(seat["name"] for seat in game["seats"]) for game in games}) == 6
    assert all(game["host"] == game["you"]["seat"] for game in games)


class TestRematches:
    def test_it_invites_everyone_and_the_home_screen_shows_it(self, friends):
        ada, bob, cy = friends
        game = finished(ada, bob, cy)
        rematch = bob.act(game, "rematch").ok
        home = ada.get("/v1/games?filter=finished").ok
        assert invited(rematch) == [("Ada", "open"), ("Cy", "open")]
        assert (home["counts"]["invitations"], home["items"][0]["rematch_id"]) == (1, rematch["id"])
        assert (home["invitations"][0]["rematch_of"], home["invitations"][0]["from"]["name"]) == (game["id"], "Bob")
        assert ada.act(game, "rematch").ok["status"] == "lobby"
        assert cy.act(rematch, "accept").ok["status"] == "playing"

    def test_it_starts_without_one_who_declines_and_that_decline_can_be_repeated(self, friends):
        ada, bob, cy = friends
        game = finished(ada, bob, cy)
        rematch = [player.act(game, "rematch").ok for player in (ada, bob)][-1]
        assert [cy.act(rematch, "decline").status for _ in range(2)] == [204, 204]
        assert (ada.view(rematch)["status"], len(ada.view(rematch)["seats"])) == ("playing", 2)

    def test_it_waits_while_only_one_seat_is_taken(self, friends):
        ada, bob, _ = friends
        game = finished(ada, bob)
        rematch = ada.act(game, "rematch").ok
        bob.act(rematch, "decline").ok
        assert ada.view(rematch)["status"] == "lobby"
        assert bob.act(game, "rematch").ok["status"] == "playing"

    def test_one_who_left_by_choice_or_is_deleted_is_not_invited(self, stack, friends):
        ada, bob, cy = friends
        dee = stack.guest("Dee")
        game = seated(ada, bob, cy, dee, rules={"max_rounds": 1, "stalemate_turns": 10}, turn_seconds=5)
        cy.act(game, "leave").ok
        while ada.view(game)["status"] != "finished":
            stack.clock.advance(5)
            stack.sweep()
        dee.call("DELETE", "/v1/me").ok
        assert invited(ada.act(game, "rematch").ok) == [("Bob", "open")]

    def test_its_invitation_is_not_announced_a_second_time(self, stack, friends):
        ada, bob, _ = friends
        game, socket = finished(ada, bob), stack.listen(bob)
        ada.act(game, "rematch").ok
        assert socket.types() == ["game_changed", "rematch_created"]
