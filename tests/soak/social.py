"""What a soak's devices do around the table, and a recount from the games that holds the statistics to it."""

from collections import Counter, defaultdict

from chalicelib.accounts.ratings import GAMES_TO_BE_RANKED
from chalicelib.common.timestamps import timestamp
from chalicelib.games.events import PlayerLeft, TurnTimedOut
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.storage import keys
from chalicelib.storage.games import load_game
from chalicelib.storage.history import events_after
from tests.soak.ledger import require

DAY = 24 * 3600 * 1000


def socialise(device, home):
    """Answers an invitation, and now and then does something else."""
    rng, world, roll = device.rng, device.world, device.rng.random()
    other, game = world.members.any_id(), rng.choice(home["items"] or [{"id": "none", "status": "none"}])
    if home["invitations"]:
        verb = "accept" if len(home["items"]) < 5 and rng.random() < 0.8 else "decline"
        device.send("POST", f"/v1/games/{rng.choice(home['invitations'])['game_id']}/{verb}")
    if game["status"] == "lobby" and roll < 0.2:
        device.send("POST", f"/v1/games/{game['id']}/invitations", {"player_id": other})
    elif game["status"] == "lobby" and roll < 0.4:
        device.send("DELETE", f"/v1/games/{game['id']}/invitations/{other}")
    elif roll > 0.97:
        device.send(rng.choice(["PUT", *["DELETE"] * 5]), f"/v1/me/blocks/{other}")
    elif roll > 0.96:
        device.send("PUT", "/v1/me/away", {"until": timestamp(world.api.clock() + rng.randint(1, 3) * DAY)})
    elif roll > 0.94:
        device.send("DELETE", "/v1/me/away")
    elif roll > 0.91:
        device.send("POST", f"/v1/games/{game['id']}/reactions", {"key": "wow"})
    elif roll > 0.88:
        device.send("GET", f"/v1/players/{other}")
    elif roll > 0.86 and "seats" in game:
        reported = rng.choice(game["seats"]).get("player_id", other)
        device.send("POST", "/v1/reports", {"player_id": reported, "game_id": game["id"], "reason": "cheating"})


def check_careers(world, games, headers):
    """Before the first read of a profile could make anything good."""
    table = world.store.table
    counted = [game for game in games if game.status == "finished"]
    require(all(table.get(keys.counted(game.id)) for game in counted), "careers", "a game was never counted")
    open_pointers = [
        item
        for item in table.items()
        if item.key.sort.startswith((keys.invitation.prefix, keys.withheld_invitation.prefix))
    ]
    require(not open_pointers, "invitations", "one outlived its lobby")
    expected = _recount(table, counted)
    for player_id in [account.id for account in world.members.present]:
        shown = {
            each.pop("variant"): each
            for each in world.request("GET", f"/v1/players/{player_id}", None, headers).body["stats"]
        }
        require(shown == expected[player_id], player_id, "the statistics differ from a recount")
    for variant in REGISTRY:
        ranked = {
            player_id: own[variant]["rating"]
            for player_id, own in expected.items()
            if own.get(variant, Counter())["rated_games"] >= GAMES_TO_BE_RANKED
        }
        board = world.request("GET", f"/v1/leaderboards/{variant}", None, headers).body["items"]
        require({each["player_id"]: each["rating"] for each in board} == ranked, variant, "the board is wrong")
        world.counts["places on the boards"] += len(board)
    rated = [game for game in counted if game.settings.rated]
    world.counts["rated games"] = len(rated)
    world.counts["rated games with a deleted player"] = sum(len(game.player_ids) < len(game.seats) for game in rated)


def _recount(table, games):
    totals = defaultdict(dict)
    for game in games:
        ranks = [rank for _, rank, _ in sorted(game.result.standings)]
        require(bool(game.result.rating_changes) == game.settings.rated, game.id, "a rating change is missing or stray")
        rated = _rated_seats(table, game) if game.settings.rated else []
        for number, seat in enumerate(game.seats):
            if seat.player_id is None:
                continue
            own = totals[seat.player_id].setdefault(
                game.rules.variant, dict.fromkeys(("played", "won", "abandoned", "rated_games"), 0)
            )
            own["played"] += 1
            own["won"] += ranks[number] == 1 < max(ranks)
            own["abandoned"] += seat.left_seq > 0
            if number in rated:
                own["rated_games"] += 1
                own["rating"] = own.get("rating", 1500) + game.result.rating_changes[number]
    return totals


def _rated_seats(table, game):
    history = [each.event for each in events_after(table, load_game(table, game.id), 0, game.event_seq)]
    movers = {number for number, seat in enumerate(game.seats) if seat.last_move_seq}
    absent = {event.seat for event in history if isinstance(event, PlayerLeft | TurnTimedOut)}
    seats = set(range(len(game.seats))) - (absent - movers)
    return seats if movers and len({seat % (game.rules.side_count or 6) for seat in seats}) > 1 else ()
