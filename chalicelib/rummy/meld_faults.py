"""Why some cards are not a meld, or do not fit one. It is asked only once they have been refused."""

from collections import Counter
from typing import Literal, NamedTuple, TypeAlias

from chalicelib.rummy.cards import ACE, JOKER, KING, NAMES, RANK, SUIT, Card, Cards, card_of
from chalicelib.rummy.melds import FULL_SET, MIN_MELD, Kind, Meld, extended, read_meld
from chalicelib.rummy.rules import Rules

Reason: TypeAlias = Literal[
    "too_few_cards",
    "no_real_card",
    "mixed_ranks",
    "set_too_large",
    "duplicate_suit",
    "mixed_suits",
    "run_too_long",
    "duplicate_card",
    "ace_is_low",
    "turns_the_corner",
    "gap",
    "too_many_jokers",
    "adjacent_jokers",
]


class Fault(NamedTuple):
    reason: str
    """A `Reason`, or one of the variant's own."""
    words: str
    """They complete a sentence that names the cards."""
    limit: int | None = None
    """The most cards, or jokers, that the table allows."""

    @property
    def facts(self) -> dict[str, object]:
        return {"reason": self.reason} if self.limit is None else {"reason": self.reason, "limit": self.limit}


def meld_fault(rules: Rules, cards: Cards, kind: Kind | None = None) -> Fault:
    naturals = _naturals(cards)
    if len(cards) < MIN_MELD:
        return Fault("too_few_cards", "a meld needs at least three cards")
    if not naturals:
        return Fault("no_real_card", "a meld needs at least one card that is not a joker")
    if unlimited := read_meld(rules._replace(meld_jokers="any"), cards, kind):
        return _joker_fault(rules, unlimited)
    if (kind or _likelier_kind(naturals)) == "set":
        return _set_fault(cards)
    fits_with_ace_high = read_meld(rules._replace(ace_high=True, meld_jokers="any"), cards, "run") is not None
    return _run_fault(rules, cards, fits_with_ace_high)


def lay_off_fault(rules: Rules, meld: Meld, cards: Cards) -> Fault:
    if unlimited := extended(rules._replace(meld_jokers="any"), meld, cards):
        return _joker_fault(rules, unlimited)
    if meld.kind == "set":
        return _set_fault((*meld.cards, *cards))
    # A joker keeps its place in a run, so here it counts as the card that it stands for.
    placed = tuple(card_of(meld.rank + index, meld.suit) for index in range(len(meld.cards)))
    fault = _run_fault(
        rules, placed + cards, extended(rules._replace(ace_high=True, meld_jokers="any"), meld, cards) is not None
    )
    if fault.reason == "duplicate_card":
        for card, stands_for in zip(meld.cards, placed, strict=True):
            if card == JOKER and stands_for in cards:
                return fault._replace(words=f"a joker already stands for {NAMES[stands_for]}")
    return fault


def _likelier_kind(naturals: Cards) -> Kind:
    of_a_rank, of_a_suit = (max(Counter(part[card] for card in naturals).values()) for part in (RANK, SUIT))
    return "set" if of_a_rank == len(naturals) or of_a_rank > of_a_suit else "run"


def _joker_fault(rules: Rules, meld: Meld) -> Fault:
    if rules.meld_jokers == "one":
        return Fault("too_many_jokers", "a meld may hold only one joker at this table", 1)
    if rules.meld_jokers == "not_adjacent" and meld.kind == "run":
        return Fault("adjacent_jokers", "two jokers may not lie side by side at this table")
    return Fault("too_many_jokers", f"a {meld.kind} may not hold more jokers than real cards at this table")


def _set_fault(cards: Cards) -> Fault:
    naturals = _naturals(cards)
    if len({RANK[card] for card in naturals}) > 1:
        return Fault("mixed_ranks", "the cards of a set must all have the same rank")
    if len(cards) > FULL_SET:
        return Fault("set_too_large", "a set has at most four cards")
    return Fault("duplicate_suit", f"a set cannot have the same suit twice, as with {NAMES[_twins(naturals)[0]]}")


def _run_fault(rules: Rules, cards: Cards, fits_with_ace_high: bool) -> Fault:
    naturals = _naturals(cards)
    if len({SUIT[card] for card in naturals}) > 1:
        return Fault("mixed_suits", "the cards of a run must all have the same suit")
    if fits_with_ace_high:
        return Fault("ace_is_low", "the ace is low at this table, so nothing can follow the king")
    if len(cards) > rules.longest_run:
        return Fault("run_too_long", f"a run has at most {rules.longest_run} cards", rules.longest_run)
    if twins := _twins(naturals):
        return Fault("duplicate_card", f"a run cannot have {NAMES[twins[0]]} twice")
    ranks = {RANK[card] for card in naturals}
    if any(all((rank - low) % KING < len(cards) for rank in ranks) for low in range(ACE, KING + 1)):
        return Fault("turns_the_corner", "a run cannot turn the corner from king to ace to two")
    return Fault("gap", "a run cannot have a gap")


def _naturals(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != JOKER)


def _twins(naturals: Cards) -> list[Card]:
    return [card for card, copies in Counter(naturals).items() if copies > 1]
