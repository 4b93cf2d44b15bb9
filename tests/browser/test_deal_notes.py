"""The deal check's own modules, given a whole recorded round: as it was, and with one card changed at a time."""

import pytest

from tests.browser.modules import allow_imports
from tests.browser.recorded_rounds import recorded_round

TABLES = {
    "basic": {"rules": {"hand_size": 15, "jokers": 2, "joker_swap": True}, "bots": ["easy", "easy"]},
    "romme": {"rules": {"extra_first_card": True}, "bots": ["easy"]},
    "kalooki": {"bots": ["normal"]},
    "gin": {"bots": ["easy"]},
    "rummy500": {"bots": ["normal", "easy"]},
    "indian": {"rules": {"decks": 1, "stalemate_turns": 60}, "bots": ["easy", "easy"]},
    "canasta": {"bots": ["normal"]},
    "contract": {"rules": {"first_contract": 5}, "bots": ["normal"] * 3},
}
# The seeded rounds must reach these. If a change to the computer players loses one, choose other seeds.
RAREST_FIELDS = {
    "basic": "laid_off.cards",
    "romme": "laid_off.cards",
    "kalooki": "laid_off.cards",
    "gin": "knocked.melds.cards",
    "rummy500": "drew_discard.card beside cards",
    "indian": "declared.melds.cards",
    "canasta": "red_three.replacement",
    "contract": "bought.penalty_card",
}
SEEDS = (1, 2)

VERDICTS = """async ({ views, ended, history }) => {
  const { noteRound, noteResult } = await import("./assets/results/deal/shown.js");
  const { checkDeal } = await import("./assets/results/deal/check.js");
  const verdict = () => checkDeal(ended, ended.last_round, history).verdict;
  views.forEach(({ game, news }) => noteRound(game, news));
  noteResult(ended, ended.last_round);
  const [honest, notes] = [verdict(), { ...localStorage }];

  const isCard = (value) => typeof value === "string" && /^(JK|(10|[2-9AJQK])[CDHS])$/.test(value);
  // These hold cards that the page does not draw, or that follow from the others.
  const isSkipped = (holder, key) =>
    ["accepts", "stands_for", "taken_card", "round_result", "lacking"].includes(key) ||
    (key === "card" && holder.cards && holder.type === "drew_stock") ||
    (key === "discard_top" && (holder.type || holder.discards)) ||
    (key === "wild_card" && holder.type) ||
    (key === "cards" && holder.type === "round_started");
  // A field is a path without its positions, with the type of any event on the way: "history.events:melded.cards".
  const places = (holder, field, view) =>
    Object.entries(holder).flatMap(([key, value]) => {
      if (isSkipped(holder, key)) return [];
      const inner = `${field}${Array.isArray(holder) ? "" : `.${key}`}${value?.type ? `:${value.type}` : ""}`;
      if (isCard(value)) return { holder, key, view, field: inner };
      return value && typeof value === "object" ? places(value, inner, view) : [];
    });
  const byField = Map.groupBy(
    [
      ...views.flatMap((view) => places(view, "view", view)),
      ...places(ended.last_round, "result"),
      ...places({ hands: history.hands, events: history.events }, "history"),
    ],
    ({ field, holder }) => (holder.card && holder.cards ? `${field} beside cards` : field),
  );
  const isCaught = ({ holder, key, view }) => {
    const card = holder[key];
    holder[key] = card === "AS" ? "2C" : "AS";
    if (view) noteRound(view.game, view.news);
    const found = verdict();
    holder[key] = card;
    Object.assign(localStorage, notes);
    return found === "differs";
  };
  const firstMiddleAndLast = (all) => [...new Set([all[0], all[all.length >> 1], all.at(-1)])];
  const uncaught = [...byField].filter(([, all]) => !firstMiddleAndLast(all).every(isCaught)).map(([field]) => field);
  const afterwards = verdict();
  localStorage.clear();
  return { honest, fields: [...byField.keys()], uncaught, afterwards };
}"""


@pytest.mark.parametrize("variant", TABLES)
def test_a_whole_honest_round_matches_and_a_changed_card_in_any_field_is_caught(room, tmp_path, variant):
    page, fields = allow_imports(room.phone().page), set()
    for seed in SEEDS:
        found = page.evaluate(VERDICTS, recorded_round(tmp_path, seed, variant=variant, **TABLES[variant]))
        assert (found["honest"], found["uncaught"], found["afterwards"]) == ("matches", [], "matches")
        fields.update(found["fields"])
    assert fields >= {"view.game.you.hand", "result.seats.cards", f"history.events:{RAREST_FIELDS[variant]}"}


@pytest.mark.parametrize(("characters", "kept"), [(0, 200), (100_000, 10)])
def test_the_oldest_notes_make_way_so_that_the_storage_never_fills(room, characters, kept):
    game = room.guest("Ada").host(bots=["easy"])
    game["round"]["deal_commitment"] += "0" * characters
    names = allow_imports(room.phone().page).evaluate(
        """async ([game, rounds]) => {
          const { noteRound } = await import("./assets/results/deal/shown.js");
          for (let number = 1; number <= rounds; number++) noteRound({ ...game, round: { ...game.round, number } }, []);
          return Object.keys(localStorage).filter((name) => name.includes(":shown:"));
        }""",
        [game, kept + 5],
    )
    assert sorted(int(name.rpartition("/")[2]) for name in names) == list(range(6, kept + 6))
