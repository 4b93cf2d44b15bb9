"""Actions as a client sends them, and ways to get a game from one point to another."""

import json
import re
from pathlib import Path

TURN_CASES = [
    case
    for name in ("turns.json", "house-rules.json", "variant-turns.json", "canasta-and-contract.json")
    for case in json.loads((Path(__file__).parents[1] / "cases" / name).read_text(encoding="utf-8"))
]

DRAW = {"type": "draw_stock"}
TAKE = {"type": "draw_discard"}
PUT_BACK = {"type": "put_back"}
PASS = {"type": "pass"}
DROP = {"type": "drop"}

# Seat 0 goes out with GO_OUT, leaving seat 1 with 21 points.
ABOUT_TO_END = {"hands": [["KC", "KD"], ["3S", "8S", "QD"]], "stock": ["4H", "6C"], "discard": ["KH"]}


def cards_in(value):
    return set(re.findall(r'"((?:10|[2-9AJQK])[CDHS]|JK)"', json.dumps(value)))


def meld(cards, **fields):
    return {"type": "meld", "cards": cards.split(), **fields}


def lay_off(meld_id, cards, **fields):
    return {"type": "lay_off", "meld_id": meld_id, "cards": cards.split(), **fields}


def swap(meld_id, card):
    return {"type": "swap_joker", "meld_id": meld_id, "card": card}


def discard(card):
    return {"type": "discard", "card": card}


def take(count):
    return TAKE | {"count": count}


def knock(card=None, *melds):
    return {"type": "knock", "card": card, "melds": [cards.split() for cards in melds]}


def declare(card, *melds):
    return knock(card, *melds) | {"type": "declare"}


def stacked(*hands, stock, discard, **more):
    """A scenario, with each pile as one string."""
    return {"hands": [hand.split() for hand in hands], "stock": stock.split(), "discard": discard.split(), **more}


GO_OUT = (TAKE, meld("KC KD KH"))


def about_to_end(seat_count):
    extra = [[card] for card in ("2D", "3D", "4D", "5D")]
    return ABOUT_TO_END | {"hands": (ABOUT_TO_END["hands"] + extra)[:seat_count]}


def on_turn(game, players):
    player_id = game["seats"][game["round"]["turn"]]["player_id"]
    return next(player for player in players if player and player.id == player_id)


def pass_turn(game, players):
    """The player on turn draws and discards. Returns their view afterwards."""
    player = on_turn(game, players)
    drawn = player.move(game, DRAW).ok["game"]
    return player.move(drawn, discard(drawn["you"]["hand"][0])).ok["game"]


def play_hint(game, players):
    player = on_turn(game, players)
    return player.move(game, *player.get(f"/v1/games/{game['id']}/hint").ok["actions"]).ok["game"]


def long_game(variant):
    """The rules of a game that ends by itself, but not within two rounds."""
    return {} if variant == "contract" else {"max_rounds": 9, "target_score": 9999}


def play_round(game, players):
    number = game["round"]["number"]
    while game.get("round", {}).get("number") == number:
        game = play_hint(game, players)
    return game
