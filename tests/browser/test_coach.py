"""The coach on the page: the costliest moves after a round, verdicts in the replay, and a hint's reason."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.endings import KINGS, catch_up, go_out, seated
from tests.browser.german import in_german
from tests.browser.layout import assert_readable, resize

SCENARIO = stacked("5S 6S 7S KD 2H JK", "3C 3D 3H", stock="9C JD 4D 8D QC 10H AD AC 2D", discard="QH", turn=0)


def play_badly(room, phone, discards=("6S", "JK", "5S", "2H")):
    me, bo = seated(room, phone, variant="basic", scenario=SCENARIO)
    for card, reply in zip(discards, ("JD", "8D", "10H", None), strict=True):
        me.draw_and_discard(card)
        if reply:
            bo.draw_and_discard(reply)
    go_out(bo, "3C 3D 3H", "AC")
    catch_up(phone, me)
    return me


def test_the_three_costliest_moves_are_listed_and_each_opens_its_turn_in_the_replay(room):
    ada = room.phone("Ada")
    items = play_badly(room, ada).get("/rounds/1/review")["items"]
    expect(ada.heading("Your three costliest moves")).to_be_visible()
    rows = ada.page.locator(".costliest li")
    losses = sorted((item["loss"] for item in items), reverse=True)[:3]
    expect(rows).to_contain_text([f"about {int(loss + 0.5)} point" for loss in losses])
    rows.filter(has_text="is wild").get_by_role("button").click()
    expect(ada.sheet).to_contain_text("Turn 3 of 8")
    verdicts = ada.sheet.locator(".judgement")
    expect(verdicts).to_have_count(2)
    expect(verdicts.last).to_contain_text("Blunder")
    expect(verdicts.last).to_contain_text("Better: ")
    ada.press("Next turn")
    expect(verdicts).to_have_count(0)


def test_a_round_without_a_mistake_says_so(room):
    ada = room.phone("Ada")
    me, _ = seated(room, ada, variant="basic", scenario=KINGS)
    go_out(me)
    expect(ada.page.locator(".costliest")).to_contain_text("no move that cost you a point")
    ada.press("Replay the round")
    ada.press("Next turn")
    expect(ada.sheet.locator(".judgement").last).to_contain_text("Best move")


def test_the_result_and_its_replay_work_when_the_review_is_refused(room):
    ada = room.phone("Ada")
    me, _ = seated(room, ada, variant="basic", scenario=KINGS)
    asked = []

    def refuse(route):
        asked.append(route.request.url)
        route.fulfill(status=404, json={"status": 404, "code": "not_found", "detail": "No."})

    ada.page.route("**/review*", refuse)
    go_out(me)
    ada.press("Replay the round")
    ada.press("Next turn")
    expect(ada.sheet.get_by_role("status")).to_contain_text("You drew")
    expect(ada.page.locator(".judgement, .costliest")).to_have_count(0)
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("is_german", "why", "fault"),
    [
        (False, "does too little for this hand", "broke your run"),
        (True, "bringt diesem Blatt zu wenig", "Folge zerrissen"),
    ],
)
def test_reasons_come_in_the_pages_language_and_fit_a_small_phone(room, is_german, why, fault):
    ada = in_german(room.phone("Ada")) if is_german else room.phone("Ada")
    scenario = stacked("5S 6S 7S KD 2H", "3C 3D 3H", stock="9C JD", discard="10H", turn=0)
    me, bo = seated(room, ada, variant="basic", scenario=scenario)
    resize(ada.page, 360, 640)
    ada.press("Hint")
    expect(ada.prompt).to_contain_text(why)
    assert_readable(ada.page)
    me.draw_and_discard("6S")
    go_out(bo, "3C 3D 3H", "JD")
    expect(ada.page.locator(".costliest")).to_contain_text(fault)
    assert_readable(ada.page)
    ada.page.locator(".costliest button").first.click()
    expect(ada.sheet).to_contain_text(fault)
    assert_readable(ada.page)
