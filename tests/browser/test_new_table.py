"""The forms that make a table."""

from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.modules import allow_imports

GAMES = {
    "romme": "Rommé",
    "kalooki": "Kalooki",
    "basic": "Basic Rummy",
    "gin": "Gin Rummy",
    "rummy500": "Rummy 500",
    "indian": "Indian Rummy",
    "canasta": "Canasta",
    "contract": "Contract Rummy",
}

# For each game and each size of table: hands and openings at the edge of what the form offers, and just beyond it.
EDGES = """async variants => {
  const { PLAIN_DRAFT, possibleValues, requestFor } = await import("./assets/lobby/table-draft.js");
  const edges = [];
  for (const variant of variants) for (const seats of variant.seat_counts) {
    for (const [name, rules] of [["hand_size", { decks: 1 }], ["opening_points", { hand_size: 4 }], ["decks", {}]]) {
      const option = variant.options.find((each) => each.name === name);
      if (!option) continue;
      const draft = { ...PLAIN_DRAFT, variant: variant.name, seats, rules };
      const offered = possibleValues(variant, draft, option);
      const edge = name === "decks" ? offered[0] : offered.at(-1);
      const beyond = name === "decks" ? edge - 1 : edge + 1;
      const request = (value) => requestFor({ ...draft, rules: { ...rules, [name]: value } }, "easy");
      edges.push([request(edge), request(beyond)]);
    }
  }
  return edges;
}"""


def new_table(room, **options):
    ada = room.phone("Ada", **options)
    ada.press("New table")
    ada.unfold("House rules")
    ada.unfold("More settings")
    return ada


def test_every_option_of_every_game_has_a_field_and_reaches_the_table(room):
    ada = room.phone("Ada")
    for variant in room.call("GET", "variants")["items"]:
        ada.press("New table")
        ada.sheet.get_by_label("Game", exact=True).select_option(GAMES[variant["name"]])
        ada.unfold("House rules")
        chosen = {}
        form = ada.sheet.inner_text()
        for option in variant["options"]:
            assert f"\n{option['name']}\n" not in form, "An option without a label shows its name."
            if option["type"] != "boolean":
                value = ada.sheet.locator(f"#{option['name']} option:not([value=other])").last.get_attribute("value")
                ada.sheet.locator(f"#{option['name']}").select_option(value)
                chosen[option["name"]] = int(value) if option["type"] == "integer" else value
        switches = ada.sheet.locator("details", has_text="House rules").get_by_role("checkbox")
        chosen |= {option["name"]: True for option in variant["options"] if option["type"] == "boolean"}
        for switch in switches.all():
            switch.check()
        ada.press("Create the table")
        rules = ada.game()["rules"]
        assert {name: rules[name] for name in chosen} == chosen
        ada.follow("Your games")


def test_a_pool_of_201_brings_its_own_drops_which_are_no_house_rules(room):
    ada = new_table(room)
    ada.sheet.get_by_label("Game", exact=True).select_option("Indian Rummy")
    ada.choose("Pool: out at", "201 points")
    expect(ada.field("Cost of a first drop")).to_have_value("25")
    expect(ada.field("Cost of a later drop")).to_have_value("50")
    ada.choose("Cost of a first drop", "20")
    expect(ada.sheet).to_contain_text("1 house rule.")
    ada.press("Create the table")
    expect(ada.page.locator(".rules-summary")).to_contain_text("Cost of a first drop: 20")
    expect(ada.page.locator(".rules-summary")).not_to_contain_text("later drop")
    assert ada.game()["rules"]["middle_drop"] == 50


def test_any_number_that_an_option_allows_can_be_typed_and_is_offered_next_time(room):
    ada = new_table(room, contrast="more")
    ada.choose("Cards dealt", "5")
    for label, number in (("Play to", "333"), ("Points to open", "51")):
        ada.choose(label, "Other…")
        ada.page.get_by_role("spinbutton", name=label).fill(number)
    assert_usable(ada)
    ada.press("Create the table")
    too_much = ada.page.get_by_role("spinbutton", name="Points to open (0 to 50)")
    expect(too_much).to_be_focused()
    too_much.fill("33")
    ada.press("Create the table")
    rules = ada.game()["rules"]
    assert (rules["target_score"], rules["opening_points"]) == (333, 33)
    ada.follow("Your games")
    ada.press("New table")
    expect(ada.field("Play to")).to_have_value("333")


def test_the_form_offers_exactly_the_deals_that_the_server_takes(room):
    page, variants = allow_imports(room.phone().page), room.call("GET", "variants")["items"]
    edges, host = page.evaluate(EDGES, variants), room.guest("Bo")

    assert len(edges) > 40
    for edge, beyond in edges:
        host.host(**edge)
        with pytest.raises(HTTPError, match="400"):
            host.host(**beyond)


def test_choices_that_cannot_go_together_are_not_offered(room):
    ada = new_table(room, contrast="more")
    assert_usable(ada)
    assert ada.choices("Computer players") == ["None", "1"]
    assert ada.choices("Who says play on") == ["The host", "Everyone"]
    ada.choose("Seats", "6")
    ada.choose("Computer players", "5")
    assert ada.choices("Decks") == ["2", "3"]
    ada.choose("Seats", "3")
    expect(ada.field("Computer players")).to_have_value("2")
    ada.choose("Decks", "1")
    assert ada.choices("Seats") == ["2", "3"]

    # Each of these takes away what an earlier choice rested on.
    ada.field("K-A-2 is a run").check()
    ada.field("Q-K-A is a run").uncheck()
    expect(ada.field("K-A-2 is a run")).to_be_disabled()
    ada.choose("Rounds", "3")
    ada.choose("Who says play on", "Nobody: deal at once")
    ada.choose("Rounds", "No limit")
    ada.choose("Time for a turn", "No limit")
    ada.choose("Who can join", "Anyone")
    ada.choose("Their level", "Easy")
    ada.press("Create the table")
    game = ada.game()
    assert [seat.get("bot") for seat in game["seats"]] == [None, "easy", "easy"]
    assert (game["rules"]["wrap_around"], game["settings"]["next_round"]) == (False, "host")


def test_the_next_table_begins_with_the_last_ones_rules(room):
    ada = new_table(room)
    ada.choose("Jokers", "4")
    ada.choose("Time for a turn", "No limit")
    ada.press("Create the table")
    expect(ada.main).to_contain_text("No time limit")
    ada.follow("Your games")
    ada.press("Choose the rules")
    expect(ada.field("Jokers")).to_have_value("4")
    expect(ada.field("Computer players")).to_have_value("1")
    ada.press("Back to the standard rules")
    expect(ada.field("Jokers")).to_have_value("6")


def test_a_rated_table_has_no_computers_and_no_house_rules(room):
    ada = new_table(room)
    ada.choose("Computer players", "1")
    ada.choose("Jokers", "4")
    ada.page.get_by_label("Rated").check()
    expect(ada.field("Computer players")).to_have_count(0)
    ada.press("Create the table")
    expect(ada.main).to_contain_text("Rated")
    expect(ada.button("Fill up")).to_have_count(0)


def test_the_computer_plays_each_game(room):
    ada = room.phone("Ada")
    ada.choose("Level", "Easy")
    for variant, name in GAMES.items():
        ada.choose("Game", name)
        ada.press("Play the computer")
        game = ada.game()
        assert (game["variant"], game["seats"][1]["bot"]) == (variant, "easy")
        ada.follow("Your games")


def test_quick_match_sends_its_pace_and_either_a_rating_or_computers(room):
    ada = room.phone("Ada", contrast="more")
    ada.press("Quick match")
    assert_usable(ada)
    ada.choose("Seats", "4")
    ada.sheet.get_by_label("Game", exact=True).select_option("Gin Rummy")
    assert ada.choices("Seats") == ["2"]
    ada.choose("Pace", "Live: 1 minute for a turn")
    ada.page.get_by_label("Fill up with computer players").check()
    ada.press("Find a table")
    expect(ada.main).to_contain_text("left until computer players fill the table")
    settings = ada.game()["settings"]
    assert (settings["turn_seconds"], settings["fill_with_bots_after"]) == (60, 60)

    ada.follow("Your games")
    ada.press("Quick match")
    ada.page.get_by_label("Rated").check()
    expect(ada.page.get_by_label("Fill up with computer players")).to_be_disabled()
    ada.press("Find a table")
    assert ada.game()["settings"]["rated"]
