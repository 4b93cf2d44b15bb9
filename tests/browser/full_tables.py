"""For each game, the table that is hardest to fit on a phone, with a lap of turns to tell and the phone to move."""

from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.layout import CONTRACT_MELDS, RANKS, TWENTY_STACKS, crowded_scenario, crowded_table

TWO_DECKS = [rank + suit for _ in range(2) for suit in "CDHS" for rank in RANKS]
THIRTEEN = "4S 8C 8D 8H 9C 10D JH QS KS QD JK JK KH"
INDIAN_HAND = "4H 5H 6H 9C JK JC KD KS KH 2C 7D 8S QS"
OTHERS = ("2S 9D 8S", "3S 10C JC", "5S QC", "6S KC KD", "7S 9H")


def laying(**changes):
    return crowded_scenario((THIRTEEN, *OTHERS), stock="AS 9S 10S JS QH 10H", turn=1, **changes)


def indian():
    first = INDIAN_HAND.split()
    rest = list(TWO_DECKS)
    for card in [*first, "8D"]:
        if card != "JK":
            rest.remove(card)
    others = [" ".join(rest[seat:65:5]) for seat in range(5)]
    return stacked(
        " ".join(first), *others, stock=" ".join(rest[66:]), discard=rest[65], wild_card="8D", turn=1, scores=[100] * 6
    )


def gin():
    hands = ("4H 5H 6H 9C 9D 9S JS QS 2C 7D", "AC 3C 5C 7C AD 3D 5D KD AH 3H")
    return stacked(*hands, stock="8C 8D 8H KS 10C 10D", discard="JD", turn=1)


def canasta():
    """Twenty melds, and forty cards after the draw. That leaves no cards for a lap of turns."""
    naturals = [card for card in TWO_DECKS[26:52] if card[0] not in "234"]
    hand = [*naturals, "4C", "4C", "4D", "4D", "4H", "4H", "AS", "3H", "2S"]
    hand += ["2C", "2D", "2H", "JK", "JK"] * 2
    return stacked(
        " ".join(hand), "3C", "3C", "3S", stock="3S 4S", discard="4S", melds=TWENTY_STACKS, scores=[-1250, 4995] * 2
    )


FULL_TABLES = {
    "basic": {"scenario": laying(opened=[]), "rules": {"decks": 2}},
    "romme": {"scenario": laying()},
    "rummy500": {
        "scenario": laying(opened=[], scores=[-125, 480, 100, 0, -5, 333], discard=" ".join(TWO_DECKS[:30])),
        "rules": {"decks": 3},
    },
    "indian": {"scenario": indian(), "rules": {"pool": 201}},
    "gin": {"scenario": gin(), "seat_count": 2},
    "canasta": {"scenario": canasta(), "seat_count": 4},
    "contract": {"scenario": laying(melds=CONTRACT_MELDS, opened=[]), "rules": {"first_contract": 5}},
}


def full_table(room, variant, **phone_options):
    phone, guests = crowded_table(room, phone_options, variant=variant, turn_seconds=3000, **FULL_TABLES[variant])
    for guest in guests if FULL_TABLES[variant]["scenario"].get("turn") else ():
        hand = guest.get()["you"]["hand"]
        guest.move({"type": "draw_discard"})
        if "8S" in hand and len(guest.get()["round"]["melds"]) == 19:
            guest.move({"type": "lay_off", "meld_id": 11, "cards": ["8S"]})
        guest.move({"type": "discard", "card": hand[0]})
    expect(phone.prompt).to_contain_text("Your turn")
    phone.settle()
    return phone
