"""Tables whose round is about to end. The moves go through the API, and the phone only follows them."""

from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.support.moves import DRAW, TAKE

VARIANTS = ("basic", "romme", "gin", "rummy500", "indian", "canasta", "contract")
KINGS = stacked("KC KD KH", "2S 9C", turn=0)
DECLARABLE = "4H 5H 6H 9C JK JC KD KS KH 2C 2D 2S 2H"


def seated(room, phone, names=("Bo",), **body):
    """Deals a game, and opens it on the phone. Returns a Guest for each seat, the phone's first."""
    players = [phone.elsewhere(), *map(room.guest, names)]
    game = players[0].host(seat_count=len(players), **body)
    for player in players[1:]:
        player.join(game["join_code"])
    show(phone, players[0])
    return players


def show(phone, player):
    phone.page.goto(f"{phone.room.url}#game/{player.game_id}")
    catch_up(phone, player)
    expect(phone.page.locator(".connection[data-state=live]")).to_be_attached()


def catch_up(phone, player):
    expect(phone.page.locator(".game")).to_have_attribute("data-version", str(player.get()["version"]))
    phone.settle()


def go_out(player, cards="KC KD KH", last="2C"):
    player.move(DRAW)
    player.move({"type": "meld", "cards": cards.split()}, {"type": "discard", "card": last})


def finish_with(player, action, card=None):
    """Takes the discard, and knocks or declares."""
    player.move(TAKE, {"type": action} | ({"card": card} if card else {}))


def each_moves(players):
    """Everyone takes a turn, without which a seat is left out of the rating."""
    for _ in players:
        player = players[players[0].get()["round"]["turn"]]
        hand = player.move(DRAW)["game"]["you"]["hand"]
        player.move({"type": "discard", "card": hand[0]})


def decide(player, choice):
    player.post("decision", {"round_number": player.get()["last_round"]["number"], "choice": choice})


def after_ada_went_out(room, names=("Bo",), **body):
    ada = room.phone("Ada")
    scenario = stacked("KC KD KH", *["2S 9C", "3S 8C"][: len(names)], turn=0)
    players = seated(room, ada, names, scenario=scenario, **body)
    go_out(players[0])
    catch_up(ada, players[0])
    return ada, *players


GIN_MELDS = "4H 5H 6H 9C 9D 9S JS QS KS"
GIN_DEFENDER = "7H 8H 2C 2D 2S KD 5C 3D AH 4S"


def gin_deal(knocker=f"{GIN_MELDS} 3C", defender=GIN_DEFENDER, discard="KC", **rest):
    return stacked(knocker, defender, stock="QC QD QH 10C 10D", discard=discard, **rest)


INDIAN_HANDS = (
    DECLARABLE,
    "AS 3S 5S 7S 9S JS KC QD 10H 9D 6D 4C QH",
    "3C 4C 5C AH AD AC 7H 9H JH QS 10S 6S 4D",
    "3D 4D 5D 10C 8H QC 7C 7S 7H AS 3H 6C 6S",
    "2C 2D 2S 2H 3S 4H 4S 5H 5S 6H 9S 10D KH",
    "10D JD QD KD 10C 10H 10S 9C 9D 9H JC JH JS",
)


def indian_deal(hands=INDIAN_HANDS, **rest):
    return stacked(*hands, stock="QC QH QS KC", discard="7D", wild_card="8S", **rest)
