"""What the summary of a table's rules says, and leaves unsaid."""

from playwright.sync_api import expect

from tests.browser.endings import seated, show


def summary(phone):
    phone.settle()
    if not phone.page.locator(".rules-summary").count():
        phone.press("Menu")
    expect(phone.page.locator(".rules-summary")).to_contain_text("total wins")
    phone.settle()
    return phone.page.locator(".rules-summary").inner_text()


def test_no_table_with_the_default_rules_lists_a_house_rule(room):
    ada = room.phone("Ada")
    me = ada.elsewhere()
    for variant in room.call("GET", "variants")["items"]:
        for seats in variant["seat_counts"]:
            me.host(variant=variant["name"], seat_count=seats)
            ada.page.goto(f"{room.url}#game/{me.game_id}")
            assert "House rules" not in summary(ada), (variant["name"], seats)


def test_a_large_tables_decks_are_no_house_rule_once_it_has_started_with_fewer_nor_in_its_rematch(room):
    ada, bo = room.phone("Ada"), room.guest("Bo")
    me = ada.elsewhere()
    bo.join(me.host(variant="rummy500", seat_count=6)["join_code"])
    me.post("start")
    show(ada, me)
    assert "House rules" not in summary(ada)
    bo.post("leave")
    me.game_id = me.post("rematch")["id"]
    show(ada, me)
    text = summary(ada)
    assert "House rules" not in text
    assert "Decks: 2" in text

    me.host(variant="rummy500", seat_count=6, rules={"jokers": 2})
    show(ada, me)
    assert summary(ada).split("House rules")[1].strip() == "Jokers: 2"


def test_the_summary_says_what_missed_turns_cost_at_this_table(room):
    ada = room.phone("Ada")
    me = ada.elsewhere()
    for table, cost in (
        ({}, "you lose the game"),
        ({"seat_count": 3, "bots": ["easy"]}, "the computer takes your seat. Take it back, or you lose"),
        ({"seat_count": 3, "bots": ["easy", "easy"]}, "the game waits for you for up to 90 days"),
        ({"untimed": True}, "After 90 days without a move the game ends"),
    ):
        me.host(**table)
        show(ada, me)
        assert cost in summary(ada)

    players = seated(room, ada, ("Bo", "Cy"))
    assert "the computer takes your seat" in summary(ada)
    players[2].post("leave")
    expect(ada.sheet).to_contain_text("you lose the game")
