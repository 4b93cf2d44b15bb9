"""The tables that playback works out from events are those that the server shows, through whole seeded rounds."""

from contextlib import closing

from chalicelib.storage.adapters.sqlite import SqliteStore
from tests.browser.devices import Guest
from tests.browser.modules import allow_imports
from tests.browser.recorded_rounds import SeededServer
from tests.support.moves import DRAW, DROP, PASS, discard

SEED = 1
# Each table begins with moves that the hints would not make. None stands for discarding any card.
TABLES = [
    ({"variant": "basic", "seat_count": 5}, [DRAW, None] * 22),
    ({"variant": "romme", "seat_count": 3, "rules": {"extra_first_card": True}}, []),
    ({"variant": "kalooki", "seat_count": 4}, []),
    ({"variant": "gin", "seat_count": 2}, [PASS, PASS]),
    ({"variant": "rummy500", "seat_count": 3}, []),
    ({"variant": "indian", "seat_count": 3}, [DROP]),
    ({"variant": "canasta", "seat_count": 2}, []),
    ({"variant": "canasta", "seat_count": 4}, []),
    ({"variant": "contract", "seat_count": 4, "rules": {"first_contract": 5}}, []),
]
PLAY = """async ({ first, events }) => {
    const { undealt, gameAfter } = await import("./assets/playback/steps.js");
    let game = undealt(first);
    return events.map(event => game = gameAfter(game, event));
}"""


def record(folder, table, first_moves):
    """Plays a round, mostly as the hints say. Returns seat 0's game after each move, and its events."""
    with closing(SqliteStore(folder / f"{table['variant']}{table['seat_count']}.db")) as store:
        server = SeededServer(store, SEED)
        names = "ABCDE"[: table["seat_count"]]
        players = [Guest(server, server.call("POST", "players", {"name": name})["token"]) for name in names]
        code = players[0].host(**table)["join_code"]
        for player in players[1:]:
            player.join(code)
        for player in players[:2] if table["variant"] == "contract" else ():
            player.call("PUT", f"games/{player.game_id}/wishes", {"cards": player.get()["you"]["lacking"]})
        games = [players[0].get()]
        events = players[0].get("/events")["items"][games[0]["round"]["first_seq"] - 1 :]
        while "round" in games[-1]:
            player = players[games[-1]["round"]["turn"]]
            if len(games) > len(first_moves):
                player.move(*player.get("/hint")["actions"])
            else:
                player.move(first_moves[len(games) - 1] or discard(player.get()["you"]["hand"][0]))
            games.append(players[0].get(f"?after={events[-1]['seq']}"))
            events += games[-1].pop("events")
        return games, events


def cards_of(game):
    round_ = game["round"]
    return {
        "round": [round_.get(name) for name in ("stock_count", "discard_top", "discards", "melds")],
        "seats": [(seat["card_count"], bool(seat.get("dropped")), seat.get("red_threes")) for seat in game["seats"]],
        "laid": game["variant"] == "rummy500" and [seat["melded_points"] for seat in game["seats"]],
        "hand": sorted(game["you"]["hand"]),
    }


def test_every_step_of_a_round_of_each_game_matches_the_server(room, tmp_path):
    page, kinds = allow_imports(room.phone().page), set()
    for table, first_moves in TABLES:
        (*games, ended), events = record(tmp_path, table, first_moves)
        shown = {game["event_seq"]: game for game in page.evaluate(PLAY, {"first": games[0], "events": events})}
        for game in games:
            assert cards_of(shown[game["event_seq"]]) == cards_of(game), (table, game["event_seq"])
        last, hands = shown[events[-1]["seq"]], [seat["cards"] for seat in ended["last_round"]["seats"]]
        assert [seat["card_count"] for seat in last["seats"]] == list(map(len, hands)), table
        assert sorted(last["you"]["hand"]) == sorted(hands[0]), table
        kinds |= {event["type"] for event in events}
        kinds |= {"dug" for event in events if event["type"] == "drew_discard" and len(event.get("cards", "")) > 1}
    assert kinds >= {"dug", "laid_off", "joker_swapped", "stock_rebuilt", "passed", "knocked", "dropped", "declared"}
    assert kinds >= {"red_three", "bought"}
