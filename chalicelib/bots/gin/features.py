"""The features of a position in Gin. Cards are masks of one bit."""

from functools import cache, lru_cache

from chalicelib.bots import counting
from chalicelib.bots.features import Opponents
from chalicelib.bots.gin.moves import POINTS, knock_limit, melding
from chalicelib.bots.gin.opponent import Opponent, partners
from chalicelib.bots.masks import completers, neighbours
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features
from chalicelib.rummy.cards import Card
from chalicelib.rummy.masks import BIT, bits_of, mask_of, mask_points
from chalicelib.rummy.melds import MIN_MELD
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.gin import GinOptions, gin_options
from chalicelib.rummy.variants.gin.deadwood import after_best_discard, loose_cards
from chalicelib.rummy.variants.gin.turn import UNPLAYED_STOCK

_LOW_CARDS = sum(card for card, points in POINTS.items() if points <= 3)
_LARGEST_BONUS = 50
"""The network has seen none larger."""


def turns_left(view: SeatView) -> int:
    """Counts the turns that both seats have left after this one, if all draw from the stock."""
    stock = view.stock_count if view.step == "play" else view.stock_count - 1
    return max(0, min(stock - UNPLAYED_STOCK, view.rules.stalemate_turns - view.idle_turns - 1))


class Outlook:
    """What all the choices of one decision share is worked out once."""

    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self._limit = knock_limit(view)
        self._opponent = opponent = Opponent(view, memory)
        self._shown = mask_of(memory.held[view.seat]) if memory else 0
        in_stock = {card: 1 - chance for card, chance in opponent.holds.items() if card & opponent.unseen}
        stock_size = sum(in_stock.values()) or 1.0
        self._draws = {card: chance / stock_size for card, chance in in_stock.items()}
        self._draws_by_points = [0.0] * 11
        for card, chance in self._draws.items():
            self._draws_by_points[POINTS[card]] += chance
        self._risk, self._promise = cache(self._risk_of), cache(self._promise_of)
        self.opponent_deadwood = sum(
            [POINTS[card] * (opponent.holds[card] - each) for card, each in opponent.melded.items()]
        )
        self._shared = Opponents(view, memory, counting.unseen(view, memory))
        self._setting = {**self._shared.features(), **self._table(view), **self._other_hand(view.seat, memory)}

    def playing_on(self, view: SeatView, thrown: Card | None = None) -> Features:
        """Describes the hand after this discard or, with none, just before a draw from the stock."""
        kept = mask_of(view.hand) ^ (0 if thrown is None else BIT[thrown])
        loose = loose_cards(kept)
        cards = sorted(bits_of(loose), key=POINTS.__getitem__, reverse=True)
        shown = self._shown | mask_of(() if view.taken is None else (view.taken,))
        left = turns_left(view)
        return {
            **self._setting,
            "stock_is_low": max(0, 10 - left) / 10,
            "last_turn": left < 2,
            "cards_shown": (shown & kept).bit_count() / 3,
            "draws_next": thrown is None,
            **({} if thrown is None else self._discard(thrown)),
            **self._deadwood(loose, cards),
            **self._next_draw(kept, loose, POINTS[cards[0]] if cards else 0),
            **self._later_draws(kept, loose),
            **self._exposure(kept ^ loose, cards),
        }

    def knocking(self, melded: int, loose: int) -> Features:
        """Describes a knock that shows these melded and loose cards."""
        total, conceded = mask_points(loose), self._conceded(melded)
        late = self._setting["turns"]
        return {
            **self._setting,
            "knocks": 1,
            "knock_deadwood": total / 5,
            "knock_deadwood_up_to_4": min(total, 4) / 2,
            "knock_deadwood_late": total * late / 5,
            "knock_deadwood_against_melds": total * self._setting["opponent_melded"] / 5,
            "knock_deadwood_against_gin": total * self._setting["early_throws_are_low"] / 5,
            "knock_concedes": conceded / 3,
            "knock_fits": (melding(melded) & (self._opponent.unseen | self._opponent.taken)).bit_count() / 4,
        }

    def _table(self, view: SeatView) -> Features:
        options, usual = gin_options(view.rules), GinOptions()
        return {
            "lower_knock_limit": (usual.knock_limit - self._limit) / 10,
            "gin_bonus": (min(options.gin_bonus, _LARGEST_BONUS) - usual.gin_bonus) / 25,
            "undercut_bonus": (min(options.undercut_bonus, _LARGEST_BONUS) - usual.undercut_bonus) / 25,
        }

    def _other_hand(self, seat: int, memory: Memory | None) -> Features:
        opponent = self._opponent
        latest, before, *earlier = [*(POINTS[card] for card in reversed(opponent.shed)), 10, 10, 10, 10][:4]
        # Only one who plays for gin throws a low card early, and the bottom of the pile still shows that.
        pile, own = (memory.pile[1:], memory.shed[seat]) if memory else (b"", b"")
        early = sum([max(0, 8 - place / 4 - POINTS[BIT[card]]) for place, card in enumerate(pile) if card not in own])
        return {
            "early_throws_are_low": min(early, 6) / 4,
            "latest_throw_is_low": (10 - latest) / 10,
            "throw_before_is_low": (10 - before) / 10,
            "earlier_throws_are_low": (20 - sum(earlier)) / 20,
            "lowest_throw": (10 - min(latest, before, *earlier)) / 10,
            "opponent_melded": sum(opponent.melded.values()) / 8,
            "opponent_deadwood": self.opponent_deadwood / 50,
            "unseen_low_cards": (opponent.unseen & _LOW_CARDS).bit_count() / 8 - 1,
        }

    def _discard(self, card: Card) -> Features:
        lengthens, completes = self._risk(BIT[card])
        points = POINTS[BIT[card]]
        return {
            **self._shared.discard_features(card),
            "discard_lengthens": 2 * lengthens,
            "discard_lengthens_late": 2 * lengthens * self._setting["turns"],
            "discard_completes": 4 * completes,
            "discard_completes_high": 0.4 * completes * points,
            "discard_points": points / 10,
            "discard_at_most_3": points <= 3,
        }

    def _deadwood(self, loose: int, cards: list[int]) -> Features:
        total, count = mask_points(loose), len(cards)
        highest, second, third = [*(POINTS[card] for card in cards), 0, 0, 0][:3]
        return {
            "deadwood": total / 40,
            "deadwood_up_to_20": min(total, 20) / 20,
            "deadwood_up_to_10": min(total, 10) / 10,
            "deadwood_up_to_5": min(total, 5) / 5,
            "may_knock": total <= self._limit,
            "loose_cards": count / 6,
            "loose_at_most_1": count <= 1,
            "loose_at_most_2": count <= 2,
            "loose_at_most_3": count <= 3,
            "loose_at_most_4": count <= 4,
            "highest_loose": highest / 10,
            "second_loose": second / 10,
            "third_loose": third / 10,
        }

    def _next_draw(self, kept: int, loose: int, highest: int) -> Features:
        """Describes what a draw and the best discard would do."""
        total, count, limit = mask_points(loose), loose.bit_count(), self._limit
        gin = knock = low = last_card = points_saved = cards_saved = new_meld = high = offered = gin_offered = 0.0
        others, gin_in_two = self._draws_by_points[:], 0.0
        holds, melded = self._opponent.holds, self._opponent.melded
        for card in bits_of(melding(kept) & self._opponent.unseen):
            chance, worth = self._draws[card], POINTS[card]
            others[worth] -= chance
            left, cards_left = after_best_discard(kept | card)
            saved = max(0, count - cards_left)
            # The other player soon throws the high cards that it has no use for.
            thrown = (holds[card] - melded[card] + 3 * chance) * worth
            offered += thrown * saved
            points_saved += chance * (total - left)
            cards_saved += chance * saved
            high += chance * saved * worth
            new_meld += chance * (saved > 1)
            last_card += chance * (cards_left <= 2)
            knock += chance * (left <= limit)
            low += chance * (left <= 4)
            if not left:
                gin += chance
                gin_offered += thrown
            elif cards_left <= MIN_MELD:
                gin_in_two += chance * self._chance_of(_last_cards(kept | card) & self._opponent.unseen)
        swapped = 0.0
        for worth, chance in enumerate(others):
            left = total - highest + worth if worth < highest else total
            swapped += chance * (total - left)
            knock += chance * (left <= limit)
            low += chance * (left <= 4)
        return {
            "draw_gives_gin": 8 * gin,
            "two_draws_give_gin": 5 * gin_in_two**0.5,
            "gin_is_possible": gin > 0,
            "gin_may_be_thrown": gin_offered / 5,
            "draw_gives_knock": 2 * min(knock, 0.5),
            "draw_gives_low_knock": 2 * min(low, 0.5),
            "draw_leaves_2_loose": 4 * last_card,
            "draw_melds_points": points_saved / 4,
            "draw_melds_cards": 2 * cards_saved,
            "draw_melds_high": high / 4,
            "draw_gives_new_meld": 5 * new_meld,
            "outs_may_be_thrown": offered / 25,
            "draw_is_lower": swapped / 3,
        }

    def _later_draws(self, kept: int, loose: int) -> Features:
        """Describes how well placed the cards are for melds that are further off."""
        unseen = self._opponent.unseen
        cards = bits_of(loose)
        lone = [card for card in cards if not completers(card, loose ^ card, False) & unseen]
        lengthening = melding(kept ^ loose) & unseen
        return {
            "lone_cards": len(lone) / 4,
            "lone_points": mask_points(sum(lone)) / 25,
            "promise": 15 * sum(map(self._promise, cards)),
            "promise_of_lone_cards": 25 * sum(map(self._promise, lone)),
            "promise_of_last_cards": 30 * sum(map(self._promise, cards)) if len(cards) <= MIN_MELD else 0,
            "draw_lengthens": 6 * self._chance_of(lengthening),
            "draw_nearly_lengthens": 6
            * self._chance_of(completers(lengthening, kept, False) & unseen & ~melding(kept)),
            "draw_pairs": 2 * self._chance_of(neighbours(loose, False) & unseen),
        }

    def _exposure(self, melded: int, cards: list[int]) -> Features:
        """Describes what each player could lay off after a knock, and how risky the loose cards will be to throw."""
        laid_off = feeds = 0.0
        for card in cards:
            lengthens, completes = self._risk(card)
            laid_off += lengthens * POINTS[card]
            feeds += completes
        return {
            "own_lay_offs": laid_off / 5,
            "loose_would_feed": 2 * feeds,
            "lay_offs_conceded": self._conceded(melded) / 5,
            "safest_would_feed": 3 * min([sum(self._risk(card)) for card in cards], default=0),
            "highest_would_feed": 2 * sum(self._risk(cards[0])) if cards else 0.0,
        }

    def _conceded(self, melded: int) -> float:
        """Estimates the points that the opponent could lay off on these melds."""
        opponent = self._opponent
        fitting = bits_of(melding(melded) & (opponent.unseen | opponent.taken))
        return sum([POINTS[card] * (opponent.holds[card] - opponent.melded[card]) for card in fitting])

    def _chance_of(self, mask: int) -> float:
        return sum([self._draws[card] for card in bits_of(mask)])

    def _risk_of(self, card: int) -> tuple[float, float]:
        return self._opponent.lengthens(card), self._opponent.completes(card)

    def _promise_of(self, card: int) -> float:
        """Returns the chance that the next two draws make a meld with this card alone."""
        return 2 * sum([self._draws.get(a, 0) * self._draws.get(b, 0) for a, b in partners(card)])


@lru_cache(maxsize=512)
def _last_cards(hand: int) -> int:
    """Returns the cards that would give gin to a hand of eleven, after the right discard."""
    return sum([card for card in bits_of(melding(hand)) if loose_cards(hand | card).bit_count() <= 2])
