"""The examples of /docs, tried through Swagger UI as a newcomer would."""

import json

import pytest
from playwright.sync_api import expect

NOTE = "To try this, you need"


class Reference:
    def __init__(self, room):
        self.page = room.page()
        self.page.goto(f"{room.url}docs")
        self.blocks = self.page.locator(".opblock")
        expect(self.blocks.first).to_be_visible()

    def reload(self):
        """Drops the hash first, since the viewer would open the call that it names."""
        self.page.evaluate("history.replaceState(null, '', location.pathname)")
        self.page.reload()
        expect(self.blocks.first).to_be_visible()

    def open(self, block_id):
        block = self.page.locator(f"[id='{block_id}']")
        block.locator(".opblock-summary-control").dispatch_event("click")
        # The viewer shows Execute before it has read the operation, and its answers only afterwards.
        block.locator(".responses-wrapper").wait_for()
        return block

    def execute(self, block):
        with self.page.expect_response("**/v1/**") as call:
            block.locator(".execute").dispatch_event("click")
        expect(block.locator(".live-responses-table tbody .response-col_status")).to_contain_text(
            str(call.value.status)
        )
        return call.value

    def close(self, block):
        block.locator(".opblock-summary-control").dispatch_event("click")

    def call(self, name, body=None):
        block = self.open(f"operations-Start_here-{name}")
        if body:
            block.locator("textarea").fill(json.dumps(body))
        answer = self.execute(block)
        self.close(block)
        return answer


@pytest.fixture
def reference(room):
    return Reference(room)


def test_from_top_to_bottom_each_example_works_or_says_what_it_needs(reference):
    worked, refused = [], []
    for block_id in reference.blocks.evaluate_all("blocks => blocks.map(block => block.id)"):
        block = reference.open(block_id)
        if NOTE not in block.text_content():
            answer = reference.execute(block)
            worked.append(block_id) if answer.ok else refused.append(f"{block_id}: {answer.text()}")
        reference.close(block)
    assert refused == []
    assert worked[:2] == ["operations-Start_here-createPlayer", "operations-Start_here-createGame"]
    assert len(worked) >= 50


def test_hints_and_moves_play_on_and_what_the_reader_types_is_sent_as_typed(reference):
    reference.call("createPlayer")
    first = reference.call("createGame").json()
    second = reference.call("createGame", {"variant": "gin", "bots": ["easy"]}).json()
    assert (first["variant"], second["variant"]) == ("romme", "gin")
    for _ in range(2):
        hint = reference.call("getHint").json()
        move = reference.call("submitMove")
        assert (move.json()["game"]["id"], move.request.post_data_json["actions"]) == (second["id"], hint["actions"])
    typed = {"expected_version": 99, "actions": [{"type": "discard", "card": "AS"}]}
    assert reference.call("submitMove", typed).request.post_data_json == typed


def test_a_reload_keeps_the_token_and_the_game_but_a_new_tab_and_a_logout_do_not(reference, room):
    def is_authorized(page):
        expect(page.locator(".opblock").first).to_be_visible()
        return "unlocked" not in page.locator(".auth-wrapper .authorize").get_attribute("class")

    page = reference.page
    reference.call("createPlayer")
    game = reference.call("createGame").json()
    for _ in range(2):
        reference.reload()
    assert reference.call("getGame").json()["id"] == game["id"]

    other = room.tab(page.context)
    other.goto(f"{room.url}docs")
    assert (is_authorized(page), is_authorized(other)) == (True, False)

    page.locator(".auth-wrapper .authorize").click()
    page.get_by_role("button", name="Remove authorization").click()
    reference.reload()
    assert not is_authorized(page)
