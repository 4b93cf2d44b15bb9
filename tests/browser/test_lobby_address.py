"""A lobby's address bar holds its join link."""

from playwright.sync_api import expect


def test_a_lobbys_own_address_leads_a_friend_to_the_table_and_its_host_back_to_it(room):
    ada = room.phone("Ada")
    code = ada.create_table().replace(" ", "")
    address = f"{room.url}#join/{code}"
    expect(ada.page).to_have_url(address)
    asked = []
    ada.page.on("request", lambda request: asked.append(request.url))
    ada.page.reload()
    expect(ada.heading("Waiting for 1 more player")).to_be_visible()
    assert f"{room.url}v1/join/{code}" not in asked

    bo = room.phone("Bo", url=address)
    bo.press("Sit down")
    expect(ada.hand.first).to_be_visible()
    expect(ada.page).to_have_url(f"{room.url}#game/{bo.game()['id']}")


def test_a_games_id_alone_gives_neither_a_seat_nor_the_code(room):
    game = room.guest("Bo").host()
    ada = room.phone("Ada", url=f"{room.url}#game/{game['id']}")
    expect(ada.main).to_contain_text("To join, ask for the table")
    expect(ada.page).to_have_url(f"{room.url}#game/{game['id']}")


def test_the_address_offers_a_seat_again_to_one_who_has_left_on_another_device(room):
    game, ada = room.guest("Bo").host(seat_count=3), room.phone("Ada")
    address = f"{room.url}#join/{game['join_code']}"
    ada.page.goto(address)
    ada.press("Sit down")
    expect(ada.heading("Waiting for 1 more player")).to_be_visible()
    me = ada.elsewhere()
    ada.page.goto("about:blank")
    me.call("POST", f"games/{game['id']}/leave")
    ada.page.goto(address)
    expect(ada.button("Sit down")).to_be_visible()
