"""Getting to a table, and away from it."""

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.devices import stacked
from tests.browser.layout import LONG_NAMES

HOSTILE = "<img src=x onerror=alert(1)>&lt;"


def test_a_newcomer_plays_the_computer_at_once(room):
    ada = room.phone("Ada")
    ada.page.get_by_label("Game", exact=True).select_option("Basic Rummy")
    ada.add_to_next_game(scenario=stacked("9S KH", "5H 6H 7H 2S QD", stock="2C JC 4D"))
    ada.press("Play the computer")
    expect(ada.heading("Basic Rummy")).to_be_visible()
    ada.draw()
    ada.discard("KH")
    expect(ada.meld("5H 6H 7H")).to_be_visible()
    expect(ada.prompt).to_contain_text("Your turn")


def test_a_player_joins_by_code_and_finds_the_game_in_the_inbox(room):
    host = room.guest("Bo")
    lobby = room.call("POST", "games", {"variant": "romme", "scenario": stacked("9S KH", "2S KD")}, host.token)
    host.join(lobby["join_code"])
    ada = room.phone("Ada")
    ada.page.get_by_label("Join code").fill("00000000")
    ada.press("Join")
    expect(ada.alert).to_have_text("No table that you can join has that code.")
    ada.follow("Back to your games")
    ada.page.get_by_label("Join code").fill(lobby["join_code"].lower())
    ada.press("Join")
    ada.press("Sit down")
    expect(ada.hand.first).to_be_visible()
    ada.page.get_by_role("link", name="Your games").click()
    entry = ada.page.get_by_role("link", name="Rommé with Bo")
    expect(entry).to_contain_text("Waiting for Bo")

    host.draw_and_discard("KH")
    expect(entry).to_contain_text("Your turn")
    expect(ada.page).to_have_title("Your turn · Rummy")
    entry.click()
    expect(ada.news).to_contain_text("Bo drew and discarded K♥")

    ada.press("Menu")
    ada.press("Leave the game")
    ada.press("Leave")
    expect(ada.page.get_by_role("region", name="Finished")).to_contain_text("Bo wins")


def test_two_strangers_meet_by_quick_match_one_under_a_new_name(room):
    ada, bo = room.phone("Ada"), room.phone("Bo")
    bo.press("Bo")
    bo.sheet.get_by_role("textbox", name="Your name").fill("Bodil")
    bo.press("Save")
    expect(bo.main).to_contain_text("Playing as Bodil")
    for phone in (ada, bo):
        phone.press("Quick match")
        phone.press("Find a table")
    expect(ada.hand.first).to_be_visible()
    expect(bo.hand.first).to_be_visible()
    expect(ada.main).to_contain_text("Bodil")


def test_the_first_at_a_quick_match_has_the_hosts_controls_only_while_alone(room):
    ada, bo = room.phone("Ada"), room.guest("Bo")
    wish = {"variant": "rummy500", "seat_count": 5, "pace": "daily"}
    bo.game_id = ada.elsewhere().call("POST", "quick-match", wish)["id"]
    ada.page.goto(f"{room.url}#game/{bo.game_id}")
    controls = ada.button("(Invite people|Fill up|Start now|Remove)")
    expect(controls).to_have_count(2)
    bo.call("POST", "quick-match", wish)
    expect(ada.heading("Waiting for 3 more players")).to_be_visible()
    expect(controls).to_have_count(0)
    expect(ada.page.locator(".roster")).not_to_contain_text("host")
    bo.post("leave")
    ada.press("Fill up")
    expect(ada.hand.first).to_be_visible()


def test_a_holiday_says_that_it_gives_up_a_waiting_quick_match_and_does(room):
    ada = room.phone("Ada")
    ada.elsewhere().call("POST", "quick-match", {"variant": "rummy500", "seat_count": 6, "pace": "daily"})
    expect(ada.main).to_contain_text("Waiting for players")
    ada.follow("Account")
    ada.press("Holiday")
    expect(ada.sheet).to_contain_text("You give up any quick match")
    ada.press("Start the holiday")
    ada.follow("Your games")
    expect(ada.main).to_contain_text("You are on holiday until")
    assert ada.elsewhere().call("GET", "games")["items"] == []
    expect(ada.main).not_to_contain_text("Waiting for players")


def test_the_host_removes_a_player_and_fills_the_table_with_computers_of_the_chosen_level(room):
    ada = room.phone("Ada")
    ada.create_table(seat_count=3, scenario=stacked("9S", "KH", "QD"))
    bo = room.phone("Bo", url=ada.page.get_by_label("Join link").input_value())
    bo.press("Sit down")
    expect(bo.heading("Waiting for 1 more player")).to_be_visible()
    ada.press("Remove Bo")
    ada.agree("Remove")
    expect(bo.main).to_contain_text("Ada removed you from their table of Rommé.")
    ada.choose("Level", "Hard")
    ada.press("Fill up with computer players")
    expect(ada.hand.first).to_be_visible()
    assert [seat.get("bot") for seat in ada.game()["seats"]] == [None, "hard", "hard"]


def test_a_hostile_name_stays_text_on_every_screen(room):
    tv, ada = room.tv(), room.phone("Ada")
    code = ada.create_table(seat_count=3)
    ada.pair(tv)
    room.guest(HOSTILE).join(code)

    def expect_text(*devices, text=HOSTILE):
        for device in devices:
            expect(device.main).to_contain_text(text)
            expect(device.page.locator("img[src=x]")).to_have_count(0)

    expect_text(ada, tv)
    ada.press("Start now")
    expect(tv.prompt).to_contain_text("to draw")
    expect_text(tv)
    expect_text(ada, text=HOSTILE.split(maxsplit=1)[0])
    ada.press("Scores")
    expect(ada.sheet).to_contain_text(HOSTILE)
    ada.press("Close")
    ada.page.get_by_role("link", name="Your games").click()
    expect(ada.heading("Your games")).to_be_visible()
    expect_text(ada)


def test_a_guest_whom_the_server_has_forgotten_is_asked_for_a_name_again(room):
    ada = room.phone("Ada")
    room.call("DELETE", "me", token=ada.token())
    ada.page.reload()
    ada.enter_name("Ada")
    expect(ada.button("Play the computer")).to_be_visible()


def test_a_link_works_pasted_in_a_sentence_or_opened_with_its_punctuation(room):
    game, ada = room.guest("Bo").host(seat_count=3), room.phone("Ada")
    link = f"{room.url}#join/{game['join_code']}"
    ada.field("Join code or link").fill("see you")
    ada.press("Join")
    expect(ada.alert).to_have_text("That is not a code. A code has 8 letters and digits.")
    ada.field("Join code or link").fill(f"Join us ({link}).")
    ada.press("Join")
    ada.press("Sit down")
    for address in (f"{link}).", f"{room.url}#game/{game['id']}."):
        ada.follow("Your games")
        expect(ada.heading("Your games")).to_be_visible()
        ada.page.goto(address)
        expect(ada.heading("Waiting for 1 more player")).to_be_visible()


def test_a_joiner_sees_the_rules_before_sitting_down_and_again_in_the_lobby(room):
    host = room.guest(LONG_NAMES[-1])
    rules = {"target_score": 250, "opening_points": 40, "meld_jokers": "one"}
    game = host.host(seat_count=3, turn_seconds=60, hints=False, rules=rules)
    ada = room.phone(LONG_NAMES[0], url=f"{room.url}#join/{game['join_code']}", contrast="more")

    def expect_rules():
        for line in ("1 minute for a turn", "Played to 250 points", "Opening takes 40", "No hints", "meld: Only one"):
            expect(ada.main).to_contain_text(line)
        expect(ada.main).not_to_contain_text("Decks")

    expect_rules()
    assert_usable(ada)
    assert len(host.get()["seats"]) == 1
    ada.press("Sit down")
    expect(ada.heading("Waiting for 1 more player")).to_be_visible()
    expect_rules()


def test_a_public_table_is_made_found_and_joined(room):
    ada, bo = room.phone(LONG_NAMES[3]), room.phone("Bo", url=f"{room.url}#tables", contrast="more")
    ada.follow("Public tables")
    ada.choose("Show", "Indian Rummy")
    ada.press("Make a public table")
    assert "No limit" not in ada.choices("Time for a turn")
    ada.press("Create the table")
    assert ada.game()["settings"]["visibility"] == "public"
    bo.page.reload()
    entry = bo.page.get_by_role("link", name=f"Indian Rummy with {LONG_NAMES[3]}")
    expect(entry).to_contain_text("3 days for a turn")
    assert_usable(bo)
    bo.choose("Show", "Gin Rummy")
    expect(bo.page.locator(".loading")).to_have_count(0)
    expect(entry).to_have_count(0)
    bo.choose("Show", "Indian Rummy")
    entry.click()
    bo.press("Sit down")
    assert bo.game()["status"] == "playing"
