"""The features of a position in Canasta."""

from collections.abc import Sequence

from chalicelib.bots.canasta.plans import RANKS, Plan
from chalicelib.bots.canasta.rivals import KIND, WILD, Rivals
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features
from chalicelib.rummy.cards import JOKER, KING, RANK, Card
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.canasta.judge import CANASTA, CARD_POINTS, MOST_WILDS, THREE, WILDS, is_frozen
from chalicelib.rummy.variants.canasta.state import SIDES, canastas_needed, cards_drawn


class Outlook:
    """What stays the same through one move is worked out once."""

    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self.rivals = rivals = Rivals(view, memory)
        counts, seats = view.card_counts, len(view.card_counts)
        partner = (view.seat + SIDES) % seats
        self._needed, self._partner_holds = canastas_needed(seats), _by_kind(rivals.known[partner])
        self._next_holds = _by_kind(rivals.known[rivals.next_seat])
        self._next_threw = _by_kind(memory.shed[rivals.next_seat] if memory else b"")
        self._their_sizes = sizes = [len(rivals.melds[rank].cards) if rank in rivals.melds else 0 for rank in range(14)]
        self._turns = turns = view.stock_count / (seats * cards_drawn(seats))
        canastas = rivals.score.natural_canastas + rivals.score.mixed_canastas
        fewest = min(counts[rivals.next_seat], counts[view.seat - 1])
        self._threat = (canastas >= self._needed) * 3 / (2 + fewest)
        self._setting = {
            "four_seats": seats > SIDES,
            "turns_left": turns / 10,
            "stock_is_low": 1 / (1 + turns),
            "last_turn": turns < 1,
            "unseen_wilds": rivals.unseen[WILD] / 6,
            "they_opened": rivals.has_opened,
            "their_shortfall": (not rivals.has_opened) * rivals.minimum / 90,
            "their_red_threes_at_risk": (not rivals.has_opened) * rivals.score.red_threes / 2,
            "they_may_go_out": canastas >= self._needed,
            "their_threat": self._threat * 2,
            "their_canastas": canastas / 2,
            "their_wilds_laid": rivals.wilds_laid() / 4,
            **_of_melds("their", sizes, rivals.unseen),
            "next_cards": min(counts[rivals.next_seat], 30) / 12,
            "previous_cards": min(counts[view.seat - 1], 30) / 12,
            "their_fewest_cards": 3 / (2 + fewest),
            "their_known_cards": min(sum(map(len, rivals.known[rivals.next_seat % SIDES :: SIDES])), 24) / 10,
            "partner_cards": (seats > SIDES) * min(counts[partner], 30) / 12,
            "partner_is_short": (seats > SIDES) * 3 / (2 + counts[partner]),
        }

    def features(self, plan: Plan, card: Card | None) -> Features:
        """Describes the position after the plan and this discard or, with none, before a draw from the stock."""
        held = list(map(len, plan.held))
        held[WILD] = len(plan.wilds)
        if card is not None:
            held[KIND[card]] -= 1
        pile = plan.pile if card is None else (*plan.pile, card)
        points = sum([CARD_POINTS[each] for each in plan.hand]) - (0 if card is None else CARD_POINTS[card])
        return {
            **self._setting,
            "draws_next": card is None,
            "points": min(points, 500) / 150,
            "points_at_risk": min(points, 500) / 100 * max(self._threat, 1 / (1 + self._turns)),
            "jokers": (plan.wilds.count(JOKER) - (card == JOKER)) / 2,
            **self._of_the_side(plan, held),
            **self._of_the_hand(plan, held),
            **self._of_the_pile(plan, held, pile),
            **({} if card is None else self._of_the_discard(card, pile)),
        }

    def _of_the_side(self, plan: Plan, held: Sequence[int]) -> Features:
        sizes, wilds, canastas = plan.sizes, held[WILD], plan.canastas
        unfinished = [rank for rank in RANKS if sizes[rank] < CANASTA and sizes[rank] + held[rank] > 2]
        gaps = sorted((max(0, CANASTA - sizes[rank] - held[rank]), plan.wilds_laid[rank]) for rank in unfinished)
        in_reach = 0
        for gap, laid in gaps:
            if gap <= min(wilds, MOST_WILDS - laid):
                in_reach, wilds = in_reach + 1, wilds - gap
        pure = [rank for rank in unfinished if not plan.wilds_laid[rank]]
        live = [sizes[rank] + held[rank] for rank in pure if sizes[rank] + held[rank] + self._to_come(rank) >= CANASTA]
        return {
            "opened": not plan.shortfall,
            "shortfall": plan.shortfall / 90,
            "red_threes_at_risk": bool(plan.shortfall) * plan.score.red_threes / 2,
            "canastas": canastas / 2,
            "may_go_out": canastas >= self._needed,
            "could_qualify": canastas + in_reach >= self._needed,
            "canastas_in_reach": min(in_reach, 4) / 2,
            "natural_canastas_in_hand": sum([size >= CANASTA for size in live]),
            "natural_sixes": live.count(6),
            "natural_fives": live.count(5) / 2,
            "lacking_one": sum([gap == 1 for gap, _ in gaps]) / 2,
            "lacking_two": sum([gap == 2 for gap, _ in gaps]) / 2,
            "lacking_three": sum([gap == 3 for gap, _ in gaps]) / 3,
            "wilds_on_short_melds": sum([plan.wilds_laid[rank] for rank in unfinished]) / 3,
            "partner_fits": sum([self._partner_holds[rank] for rank in RANKS if sizes[rank]]) / 4,
            **_of_melds("own", sizes, self.rivals.unseen),
        }

    def _of_the_hand(self, plan: Plan, held: Sequence[int]) -> Features:
        cards, new = sum(held), [held[rank] for rank in RANKS if not plan.sizes[rank]]
        pairs, wilds = new.count(2), held[WILD]
        loose = new.count(1) + 2 * max(0, pairs - wilds) + (held[THREE] if held[THREE] < THREE else 0)
        melding = [rank for rank in RANKS if held[rank] > 2 or (held[rank] == 2 and wilds)]
        worth = sum([held[rank] * CARD_POINTS[rank - 1] for rank in melding]) + (25 * wilds if melding else 0)
        return {
            "cards": min(cards, 36) / 12,
            "is_short": 3 / (2 + cards),
            "wilds": wilds / 3,
            "has_wild": wilds > 0,
            "black_threes": held[THREE] / 2,
            "singles": new.count(1) / 4,
            "pairs": pairs / 3,
            "unmelded_sets": sum([count > 2 for count in new]) / 2,
            "cards_that_fit": sum([held[rank] for rank in RANKS if plan.sizes[rank]]) / 5,
            "nearly_out": 1 / (1 + loose),
            "nearly_out_and_may": (plan.canastas >= self._needed) / (1 + loose),
            "opening_in_hand": min(worth / plan.shortfall, 1.3) if plan.shortfall else 0,
            "cards_that_feed": sum([held[rank] for rank in RANKS if self._their_sizes[rank]]) / 5,
            "safe_cards": min(sum([held[rank] for rank in RANKS if self.rivals.unseen[rank] < 2]), 8) / 4,
        }

    def _of_the_pile(self, plan: Plan, held: Sequence[int], pile: Sequence[Card]) -> Features:
        rivals, frozen, size = self.rivals, is_frozen(pile), min(len(pile), 30) / 10
        is_free = not frozen and not plan.shortfall
        taking = [
            rank for rank in RANKS if held[rank] > 1 or (is_free and (plan.sizes[rank] or (held[rank] and held[WILD])))
        ]
        chance = sum([rivals.unseen[rank] for rank in taking]) / rivals.unseen_count
        piled = _by_kind(pile)
        return {
            "pile_cards": size,
            "frozen": frozen,
            "frozen_pile_cards": frozen * size,
            "pile_wilds": piled[WILD] / 2,
            "pile_fits_own": sum([piled[rank] for rank in RANKS if plan.sizes[rank]]) / 6,
            "pile_fits_theirs": sum([piled[rank] for rank in RANKS if self._their_sizes[rank]]) / 6,
            "natural_pairs": sum([held[rank] > 1 for rank in RANKS]) / 4,
            "chance_of_the_pile": chance * 1.5,
            "pile_cards_expected": chance * size * 2,
            "pairs_of_thrown_ranks": sum([held[rank] > 1 and piled[rank] > 0 for rank in RANKS]) / 3,
        }

    def _of_the_discard(self, card: Card, pile: Sequence[Card]) -> Features:
        rivals, kind, frozen = self.rivals, KIND[card], is_frozen(pile)
        chance, size = rivals.chance_of_losing_the_pile(card, is_frozen=frozen), min(len(pile), 30) / 10
        # A side that has not opened often lacks the points, and one with a meld has usually laid its pair.
        discount = (0.6 if not rivals.has_opened else 1) * (0.5 if frozen and kind in rivals.melds else 1)
        return {
            "discard_is_wild": card in WILDS,
            "discard_blocks": RANK[card] == THREE,
            "discard_fits_theirs": kind in rivals.melds,
            "discard_feeds_a_canasta": chance * (4 <= self._their_sizes[kind] < CANASTA),
            "discard_copies_unseen": rivals.unseen[kind] / 5 if chance else 0,
            "next_holds_discard": min(self._next_holds[kind], 2) / 2 if chance else 0,
            "next_threw_discard": self._next_threw[kind] > 0 and chance > 0,
            "chance_of_losing_the_pile": chance * discount,
            "pile_cards_at_risk": chance * discount * size * 2,
            "pile_cards_kept_safe": (1 - chance * discount) * size,
        }

    def _to_come(self, rank: int) -> int:
        return self.rivals.unseen[rank] + self._partner_holds[rank]


def _by_kind(cards: Sequence[Card]) -> list[int]:
    counts = [0] * (KING + 1)
    for card in cards:
        counts[KIND[card]] += 1
    return counts


def _of_melds(side: str, sizes: Sequence[int], unseen: Sequence[int]) -> Features:
    return {
        f"{side}_melds": sum(map(bool, sizes)) / 5,
        f"{side}_fours": sizes.count(4) / 2,
        f"{side}_fives": sizes.count(5) / 2,
        f"{side}_sixes": sizes.count(6),
        f"{side}_cards_to_come": sum([unseen[rank] for rank in RANKS if 0 < sizes[rank] < CANASTA]) / 12,
    }
