"""A club and its tournament, run from the page alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.german import in_german
from tests.browser.layout import LONG_NAMES
from tests.browser.test_languages import assert_german

ONE_ROUND = {"variant": "basic", "rules": {"max_rounds": 1}}


def club_with(room, phone, names):
    """Returns the club that the phone's player organises, and its other members."""
    club, members = phone.elsewhere().call("POST", "clubs", {"name": "Club"}), list(map(room.guest, names))
    for member in members:
        member.call("POST", "clubs/join", {"code": club["join_code"]})
    return club, members


def visit(phone, address):
    phone.page.goto(f"{phone.room.url}#{address}")
    phone.settle()


def rows(phone):
    return phone.page.locator("table tbody tr")


def test_an_organiser_founds_a_club_invites_by_link_and_runs_a_league_to_its_end(room):
    ada = room.phone("Ada")
    ada.follow("Clubs")
    ada.field("Name of the club").fill("<b>Tuesdays</b>")
    ada.press("Create")
    expect(ada.heading("<b>Tuesdays</b>")).to_be_visible()
    ada.press("Invite and settings")
    link = ada.field("Link to join the club").input_value()
    ada.press("Close")

    bo = room.phone(url=link)
    expect(bo.main).to_contain_text("You are invited to a club.")
    bo.enter_name("Bo")
    bo.press("Join the club")
    expect(bo.button("2 members")).to_be_visible()
    assert bo.button("New tournament").count() == bo.button("Invite and settings").count() == 0

    ada.press("New tournament")
    ada.field("Name of the tournament").fill("Winter")
    ada.press("Create the tournament")
    ada.press("Enter")
    bo.page.reload()
    bo.follow("Winter")
    bo.press("Enter")
    ada.press("Start the tournament")
    ada.agree("Start the tournament")
    ada.follow("Go to your table")
    expect(ada.hand.first).to_be_visible()

    bo.page.reload()
    bo.press("Withdraw")
    bo.agree("Withdraw")
    expect(ada.heading("You win")).to_be_visible()
    ada.follow("To the tournament")
    expect(ada.main).to_contain_text("Round robin · 2 players · Finished")
    expect(rows(ada)).to_have_text(["1. Ada111", "2. Bo withdrawn100"])
    ada.follow("To the club")
    expect(rows(ada)).to_have_text(["1. Ada111", "2. Bo100"])


def test_a_table_of_the_club_is_listed_for_its_members(room):
    ada, bo = room.phone("Ada"), room.phone("Bo")
    club, _ = club_with(room, ada, [])
    visit(bo, "clubs")
    bo.field("Club code or link").fill(f"Join us: {club['join_code'].lower()}.")
    bo.press("Join")
    visit(ada, f"club/{club['id']}")
    ada.press("New table")
    assert ada.field("Who can join").count() == 0
    ada.press("Create the table")
    bo.page.reload()
    bo.page.get_by_role("region", name="Open tables").get_by_role("link").click()
    bo.press("Sit down")
    assert bo.game()["club_id"] == club["id"]


def test_an_organiser_appoints_removes_renames_replaces_the_code_and_leaves(room):
    ada = room.phone("Ada")
    club, (bo, _) = club_with(room, ada, ["Bo", "Cy"])
    visit(ada, f"club/{club['id']}")
    ada.press("3 members")
    ada.press("Manage Ada")
    ada.press("Make an ordinary member")
    expect(ada.alert).to_contain_text("Appoint another organiser first.")
    ada.press("Close")
    ada.press("3 members")
    ada.press("Manage Bo")
    ada.press("Make an organiser")
    ada.press("Manage Cy")
    ada.press("Remove from the club")
    ada.agree("Remove from the club")
    expect(ada.sheet.get_by_role("listitem")).to_contain_text(["Ada Organiser", "Bo Organiser"])
    ada.press("Close")
    ada.press("Invite and settings")
    ada.press("Replace the code")
    ada.agree("Replace the code")
    code = ada.code().replace(" ", "")
    ada.field("Name of the club").fill("Renamed")
    ada.press("Rename")
    ada.press("Leave the club")
    ada.agree("Leave the club")
    expect(ada.main).to_contain_text("A club is a private group")
    left = bo.call("GET", f"clubs/{club['id']}")
    assert (left["name"], left["join_code"], left["member_count"]) == ("Renamed", code, 1)
    assert code != club["join_code"]
    visit(ada, f"club/{club['id']}")
    expect(ada.main).to_have_text("You are not in that club.")


def test_canasta_is_entered_with_a_partner_and_an_organiser_awards_the_table(room):
    ada = room.phone("Ada")
    club, (bo, cy, dee) = club_with(room, ada, ["Bo", "Cy", "Dee"])
    visit(ada, f"club/{club['id']}")
    ada.press("New tournament")
    ada.field("Name of the tournament").fill("Pairs")
    ada.choose("Game", "Rommé")
    ada.choose("Seats", "4")
    assert ada.choices("Format") == ["Swiss"]
    ada.choose("Tournament rounds", "1")
    ada.choose("Game", "Canasta")
    ada.choose("Format", "Swiss")
    ada.choose("Tournament rounds", "1")
    ada.press("Create the tournament")
    ada.choose("Your partner", "Bo")
    ada.press("Enter")
    expect(ada.main).to_contain_text("You have asked Bo.")
    path = ada.page.evaluate("location.hash").replace("#tournament", "tournaments")
    for player, partner in ((bo, ada.elsewhere()), (cy, dee), (dee, cy)):
        player.call("POST", f"{path}/enter", {"partner_id": partner.player_id()})
    ada.press("Start the tournament")
    ada.agree("Start the tournament")
    ada.press("Decide")
    ada.press("Award it to Cy")
    expect(ada.main).to_contain_text("Awarded by an organiser · Decided by Ada")
    expect(rows(ada)).to_have_text(["1. Cy111", "1. Dee111", "2. Ada100", "2. Bo100"])


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_screens_can_be_read_with_long_names(room, language):
    ada = room.phone(LONG_NAMES[0], contrast="more")
    club, members = club_with(room, ada, LONG_NAMES[1:])
    me, path = ada.elsewhere(), f"clubs/{club['id']}"
    me.call("PATCH", path, {"name": "Ada Bo"})
    choices = {"name": "Ada", "format": "swiss", "table": ONE_ROUND | {"seat_count": 3}}
    tournaments = [me.call("POST", f"{path}/tournaments", choices)["id"] for _ in range(2)]
    for player in (me, *members):
        for each in tournaments:
            player.call("POST", f"tournaments/{each}/enter")
    first = me.call("POST", f"tournaments/{tournaments[0]}/start")["rounds"][0]["tables"][0]
    for player in members:
        if player.player_id() in [seat["player_id"] for seat in first["seats"]]:
            player.call("POST", f"games/{first['game_id']}/leave")
    members[0].host(club_id=club["id"])
    members[-1].call("POST", f"{path}/messages", {"text": f"{'W' * 32} " * 9})
    if language == "de":
        ada = in_german(ada)
    check = assert_usable if language == "en" else assert_german
    for address in ("", "clubs", *(f"tournament/{each}" for each in tournaments), f"club/{club['id']}"):
        visit(ada, address)
        check(ada)
    for sheet in ("Chat", "Invite and settings", "New tournament"):
        ada.press(sheet)
        check(ada)
        ada.press("Close")
