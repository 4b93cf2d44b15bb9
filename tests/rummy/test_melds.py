import json
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings

from chalicelib.rummy.cards import JOKER, names, parse_card, parse_cards
from chalicelib.rummy.melds import accepts, extended, jokers_in, meld_points, read_meld, swapped
from chalicelib.rummy.rules import BASIC, ROMME, VARIANTS
from tests.support.contract import ROOT
from tests.support.strategies import laid_melds

CASES = json.loads((ROOT / "tests/cases/melds.json").read_text(encoding="utf-8"))
ACE_TO_ACE = "AD 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD AD"


def romme(text):
    return read_meld(ROMME, parse_cards(text))


def spelled(meld):
    return meld and " ".join(names(meld.cards))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['variant']} {' '.join(case['cards'])}")
def test_meld_case(case):
    rules = VARIANTS[case["variant"]]._replace(**case.get("rules", {}))
    meld = read_meld(rules, [parse_card(card) for card in case["cards"]], case.get("kind"))
    found = meld and {"kind": meld.kind, "points": meld_points(rules, meld), "cards": names(meld.cards)}
    assert (found and {field: found[field] for field in case["meld"] or found}) == case["meld"]


@pytest.fixture(scope="module")
def plain_melds():
    """Every meld of one deck with the ace low, as bit sets."""
    deck = range(JOKER)
    suits = [deck[start : start + 13] for start in range(0, JOKER, 13)]
    candidates = {*combinations(deck, 3), *(tuple(deck[rank::13]) for rank in range(13))}
    candidates |= {cards for suit in suits for size in range(4, 14) for cards in combinations(suit, size)}
    return [sum(1 << card for card in cards) for cards in candidates if read_meld(BASIC, cards)]


def test_one_deck_has_329_melds(plain_melds):
    assert len(plain_melds) == 329


@pytest.mark.parametrize(("size", "count"), [(7, 4_100), (10, 136_694)])
def test_the_number_of_hands_that_meld_completely(plain_melds, size, count):
    hands = {0: {0}}
    for cards in [*range(3, size - 2), size]:
        hands[cards] = {
            hand | meld for meld in plain_melds for hand in hands.get(cards - meld.bit_count(), ()) if not hand & meld
        }
    assert len(hands[size]) == count


@pytest.mark.parametrize(
    ("run", "cards", "end", "result"),
    [
        ("5H 6H 7H", "JK", "high", "5H 6H 7H JK"),
        ("5H 6H 7H", "JK", "low", "JK 5H 6H 7H"),
        ("5H 6H 7H", "JK 3H", "high", "3H JK 5H 6H 7H"),
        ("5H 6H 7H", "JK JK 9H", "low", "JK 5H 6H 7H JK 9H"),
        ("JH QH KH", "JK JK", "high", "JK JH QH KH JK"),
        ("2H 3H 4H", "JK JK", "low", "JK 2H 3H 4H JK"),
        (ACE_TO_ACE[3:-3], "AD", "high", ACE_TO_ACE[3:]),
        (ACE_TO_ACE[3:-3], "AD", "low", ACE_TO_ACE[:-3]),
        (ACE_TO_ACE[3:-3], "AD AD", "low", ACE_TO_ACE),
        (ACE_TO_ACE[3:-3], "JK AD", "high", "JK" + ACE_TO_ACE[2:]),
        (ACE_TO_ACE[3:-3], "JK AD", "low", ACE_TO_ACE[:-2] + "JK"),
        (ACE_TO_ACE, "JK", "high", None),
        ("QH KH AH", "2H", "high", None),
        ("5H JK 7H", "6H", "high", None),
        ("5H 6H 7H", "8H 8H", "high", None),
        ("5H 6H 7H", "8S", "high", None),
        ("5H 5C JK", "5S", "high", "5C 5H 5S JK"),
        ("5H 5C JK", "5S 5D", "high", None),
        ("5H 5C 5D", "5C", "high", None),
    ],
)
def test_laying_off(run, cards, end, result):
    for order in permutations(parse_cards(cards)):
        assert spelled(extended(ROMME, romme(run), order, end)) == result


@pytest.mark.parametrize(
    ("meld", "card", "result"),
    [
        ("4S JK 6S", "5S", "4S 5S 6S"),
        ("4S JK 6S", "7S", None),
        ("4S JK 6S", "JK", None),
        ("9H 9S JK", "9C", "9C 9H 9S"),
        ("9H 9S JK", "9H", None),
        ("JK" + ACE_TO_ACE[2:-2] + "JK", "AD", ACE_TO_ACE[:-2] + "JK"),
    ],
)
def test_swapping_a_joker(meld, card, result):
    assert spelled(swapped(romme(meld), parse_card(card))) == result


@settings(max_examples=400)
@given(laid_melds())
def test_what_a_meld_says_it_takes_is_exactly_what_it_takes(laid):
    rules, meld = laid
    assert set(accepts(rules, meld)) == {card for card in range(JOKER) if extended(rules, meld, [card])}
    stood_for = {card for _, cards in jokers_in(meld) for card in cards}
    assert stood_for == {card for card in range(JOKER + 1) if swapped(meld, card)}
    assert read_meld(rules, meld.cards, meld.kind) == meld


@pytest.mark.parametrize("text", ["10H", "10h", "TH", " th ", "10♥", "T♥️", "\u00a010H\t"])
def test_a_card_is_read_as_people_type_it(text):
    assert names([parse_card(text)]) == ["10H"]


@pytest.mark.parametrize("text", ["", "1H", "11H", "H10", "10", "10X", "J K", "10HH"])
def test_other_text_is_not_a_card(text):
    with pytest.raises(ValueError, match="not a card"):
        parse_card(text)
