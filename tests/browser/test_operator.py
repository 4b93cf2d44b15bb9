"""What players see when the server's operator sets it up, commands it or restores it."""

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.devices import stacked

DEAL = stacked("KC KD KH 4S 9D", "3H 5D 8C", stock="QS 3C 4C 5C")


def test_a_ban_at_the_table_leads_to_the_players_data_and_home_notices_its_end(own_server):
    ada, _ = own_server.start().table(DEAL)
    player_id = ada.elsewhere().player_id()
    # A socket that opened later would have the page fetch the game, and so leave the table before the draw.
    expect(ada.connection).to_have_text("Live")
    ada.settle()
    own_server.rummy("players", "ban", player_id)
    ada.draw()
    expect(ada.main).to_contain_text("Playing as Ada")
    expect(ada.page.get_by_text("This account has been banned.")).to_have_count(1)
    ada.follow("Account")
    with ada.page.expect_download():
        ada.press("Download my data")
    expect(ada.button("Delete my account")).to_be_visible()
    ada.follow("Your games")
    expect(ada.main).to_contain_text("This account has been banned.")
    own_server.rummy("players", "unban", player_id)
    expect(ada.button("Play the computer")).to_be_visible()


def test_a_forbidden_name_an_ended_game_a_limit_and_closed_sign_ups_are_each_explained(own_server):
    room = own_server.start(forbidden_words="scoundrel", max_games_per_hour=1)
    newcomer = room.phone()
    newcomer.field("Your name").fill("Old Scoundrel")
    newcomer.press("Let\u2019s play")
    expect(newcomer.alert).to_have_text("That holds a word that is not allowed here.")

    ada, bo = room.table(DEAL)
    own_server.rummy("games", "end", bo.game_id)
    expect(ada.main).to_contain_text("The game was cut short.")
    ada.press("Rematch")
    expect(ada.alert).to_contain_text("Try again in")

    own_server.start(sign_ups="false")
    newcomer.field("Your name").fill("Cy")
    newcomer.press("Let\u2019s play")
    expect(newcomer.alert).to_contain_text("not taking new players")


def test_a_move_that_waits_through_a_restore_is_named_and_the_turn_is_played_again(own_server, tmp_path):
    ada, bo = own_server.start().table(DEAL)
    ada.page.emulate_media(contrast="more")
    own_server.rummy("backup", tmp_path / "copy")
    ada.draw()
    own_server.stop()
    ada.discard("9D")
    own_server.rummy("restore", tmp_path / "copy")
    own_server.start()
    expect(ada.alert).to_contain_text("discard 9 of diamonds. The server has gone back to an earlier point")
    expect(ada.prompt).to_contain_text("Your turn")
    expect(ada.prompt).to_have_css("opacity", "1")
    assert_usable(ada)
    ada.draw()
    ada.discard("4S")
    assert bo.get()["round"]["discard_top"] == "4S"


def test_a_dealt_game_that_the_server_no_longer_has_is_not_blamed_on_its_host(own_server, tmp_path):
    room = own_server.start()
    ada, bo = room.phone("Ada"), room.guest("Bo")
    own_server.rummy("backup", tmp_path / "copy")
    ada.page.goto(f"{room.url}#join/{bo.host(seat_count=3)['join_code']}")
    ada.press("Sit down")
    expect(ada.heading("Join code")).to_be_visible()
    bo.post("start", {})
    expect(ada.hand.first).to_be_visible()
    own_server.stop()
    own_server.rummy("restore", tmp_path / "copy")
    own_server.start()
    expect(ada.main).to_contain_text("the server no longer has it")
