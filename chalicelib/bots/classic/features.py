"""The features of a position in the classic games."""

from functools import lru_cache

from chalicelib.bots.classic.distance import Distances
from chalicelib.bots.classic.stance import Stance
from chalicelib.bots.counting import NextPlayer, known_stock, supply_of, unseen
from chalicelib.bots.masks import Wanted, bridges, completers, neighbours, wanted_by
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features
from chalicelib.rummy.cards import JOKER, RANK, SUIT, Card, Cards, without
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.melds import MIN_MELD
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.new_melds import new_melds
from chalicelib.rummy.solver.search import MOST_VALUE, Search
from chalicelib.rummy.state import SeatView

_FEEDING_A_MELD = 4
_FEEDING_THE_LAST_MELD = 20
_KNOWN_TURNS = 3
"""How many turns of a known stock count as the cards to come; nobody can tell who will draw which."""
_LONG_ROUND = 12
_TELLING_SILENCE = 8
"""The turns after which a player who lays down at once has nearly always done so."""
_SHORT_HAND = 5
"""The most cards that make an opponent fear being caught."""
_TURNS_TO_OPEN = 4
"""Where an opening is needed, a hand that is still full before this many turns says nothing of its player."""
_MOST_CAUTION = 2.2
_LEAST_CAUTION = 0.3
_SMALL_LOSS = 15


def is_wary(view: SeatView, memory: Memory | None) -> bool:
    return faces_a_full_hand(view) and (not view.rules.opening_points or _turns_played(view, memory) >= _TURNS_TO_OPEN)


def faces_a_full_hand(view: SeatView) -> bool:
    return len(view.card_counts) == 2 and view.card_counts[1 - view.seat] >= view.rules.cards_dealt(2)


def caution_of(view: SeatView) -> float:
    """Returns what a point lost weighs against a point won.

    The favourite to reach a target has more to lose from a bad round than to gain from a good one. Once even a small
    loss would end the game, its size no longer matters.
    """
    rules = view.rules
    if rules.target_score is None:
        return 1.0
    at_risk = view.scores[1 - view.seat if rules.scoring == "bounty" else view.seat]
    return min(max((rules.target_score - at_risk) / _SMALL_LOSS, _LEAST_CAUTION), _MOST_CAUTION)


class Outlook:
    """What one seat knows during one move."""

    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self._rules = rules = view.rules
        self._hidden = unseen(view, memory)
        seats = len(view.card_counts)
        coming = known_stock(view, memory)[: _KNOWN_TURNS * seats]
        self._draws = supply_of(coming) if len(coming) > seats else self._hidden
        self._next = after = NextPlayer(view, memory, self._hidden)
        others = [seat for seat in range(seats) if seat != view.seat]
        counts = [view.card_counts[seat] for seat in others]
        self._fewest = fewest = min(counts)
        self._next_has_opened = view.opened[after.seat]
        self._next_count = view.card_counts[after.seat]
        self._setting: Features = {
            "fewest_cards_is_1": fewest == 1,
            "fewest_cards_is_2": fewest == 2,
            "fewest_cards_is_3": fewest == 3,
            "fewest_cards_at_most_5": fewest <= 5,
            "fewest_cards": fewest / 10,
            "mean_cards": sum(counts) / len(counts) / 10,
            "nobody_has_laid": fewest >= view.rules.cards_dealt(seats),
            "others_opened": sum([view.opened[seat] for seat in others]) / len(others),
            "others_nearly_out": sum([count <= 2 for count in counts]) / 2,
            "several_opponents": seats > 2,
            "extra_seats": (seats - 2) / 4,
            "pile_per_seat": min(view.discard_count / seats, 15) / 10,
            "idle_turns": min(view.idle_turns / seats, 10) / 5 if view.idle_turns > 0 else 0,
            "joker_chance": self._draws.joker_share * 10,
            "next_known_cards": len(after.held) / 3,
            "stock_is_known": self._draws is not self._hidden,
        }
        taken = after.held
        self._passed_over = memory.shed[view.seat] if memory else b""
        self._thrown = memory.shed[after.seat] if memory else b""
        self._cards_before = len(view.hand) - (view.step in ("play", "open"))
        turns = _turns_played(view, memory)
        self._lateness = turns / _LONG_ROUND
        # A player who lays down at once never keeps a discard.
        self._suspicion = 1.0 if taken else min(turns / _TELLING_SILENCE, 1.0) ** 2
        self._taken = min(len(taken), 4)
        per_card = self._hidden.mean_points(rules)
        self._distances: dict[tuple[Cards, Wanted], Distances] = {}
        self._threat: Features = {
            "lateness": self._lateness * 2,
            "next_kept_a_discard": self._taken > 0,
            "next_kept_discards": self._taken / 2,
            "suspicion": self._suspicion,
            "next_points": (rules.hand_points(taken) + per_card * (self._next_count - len(taken))) / 50,
        }

    def features(self, stance: Stance, discard: Card | None) -> Features:
        """Describes the position after `discard` or, if that is None, just before a draw from the stock."""
        gone = () if discard is None else (discard,)
        hand = without(stance.laid.left, gone)
        dead = [card for card in without(stance.plan.left, gone) if card != JOKER]
        exposed = self._hidden.share(stance.table.fitting)
        swappable = self._hidden.share(stance.table.replacing) if self._rules.joker_swap else 0.0
        danger = exposed + swappable + self._hidden.joker_share
        points = self._rules.hand_points(hand) / 50
        return {
            **self._setting,
            "draws_next": discard is None,
            "cards": len(hand) / 10,
            "points": points,
            "jokers": hand.count(JOKER) / 2,
            "melds_held_back": stance.held_pieces / 3,
            "table_fits": exposed * 5,
            "table_jokers_swappable": swappable * 10,
            "danger": danger * 5 / self._fewest,
            "points_in_danger": danger * points * 5 if self._fewest == 1 else 0,
            "points_per_opponent_card": points / self._fewest,
            **self._progress(stance, dead),
            **self._opening(stance, hand),
            **({} if discard is None else self._gift(stance, discard)),
            **self._threat,
            **self._warning(len(hand)),
            **self._risk(stance, points, len(dead)),
            **self._race(stance, dead),
            **({} if discard is None else self._safety(stance, discard)),
            **self._distance(stance, discard),
        }

    def feeding_cost(self, discard: Card) -> float:
        """Points to charge for helping cards that the next player is known to hold.

        The network cannot be trusted with this: few of the players it practises against keep a card that they take.
        """
        cost = _FEEDING_THE_LAST_MELD if self._next_count <= MIN_MELD else _FEEDING_A_MELD
        return cost * min(self._next.known_pairs_for(discard), 1.0)

    def _progress(self, stance: Stance, dead: list[Card]) -> Features:
        """Describes how far the hand is from going out, and the chances that a draw sheds one to three cards."""
        ace_high, share, own = self._rules.ace_high, self._draws.share, stance.own
        mask = mask_of(dead)
        near = neighbours(mask, ace_high)
        three = completers(mask, mask, ace_high)
        two = three | completers(mask, stance.flexible, ace_high) | bridges(own, mask, ace_high)
        if stance.spare_jokers:
            two |= near
        one = two | own.fitting
        # A card that frees a joker is as good as a joker, which is as good as any card that the hand waits for.
        jokers = self._draws.joker_share
        by_three = share(three | own.replacing) + jokers if three else 0.0
        by_two = share(two | own.replacing) + jokers if two else 0.0
        by_one = 1.0 if stance.spare_jokers > 1 else share(one | own.replacing) + jokers
        count = len(dead)
        out = (1.0, by_one, by_two, by_three, 0.0)[min(count, 4)]
        return {
            "loose_cards": count / 5,
            "loose_at_most_1": count <= 1,
            "loose_is_2": count == 2,
            "loose_is_3": count == 3,
            "loose_is_4": count == 4,
            "loose_points": self._rules.hand_points(dead) / 30,
            "draw_goes_out": out * 4,
            "draw_sheds_1": by_one * 4,
            "draw_sheds_2": by_two * 4,
            "draw_sheds_3": by_three * 4,
            "draw_melds": share(three) * 5,
            "draw_pairs": share(near & ~one) * 2,
            "draw_wins_joker": (share(own.replacing) + jokers) * 5,
            "paired_cards": (mask & near).bit_count() / 4,
            "twin_cards": (count - mask.bit_count()) / 2,
            "spare_jokers": min(stance.spare_jokers, 2),
            "flexible_cards": stance.flexible.bit_count() / 3,
        }

    def _opening(self, stance: Stance, hand: Cards) -> Features:
        if stance.has_opened:
            return {}
        if stance.plan.opening:
            return {"unopened": 1}
        rules = self._rules
        search = Search(rules, MOST_VALUE, hand, new_melds(rules, hand))
        short = rules.opening_points - search.gain()
        if short <= 0:
            return {"unopened": 1}
        melds = [piece.meld for piece in search.pieces() if piece.meld]
        rest = mask_of(without(hand, [card for meld in melds for card in meld.cards]))
        wanted = wanted_by(rules, melds)
        enough = completers(rest, rest, rules.ace_high) & _worth(rules, -(-short // MIN_MELD))
        enough |= (wanted.fitting | wanted.replacing) & _worth(rules, short)
        return {
            "unopened": 1,
            "cannot_open": 1,
            "short_of_opening": short / 30,
            "draw_opens": self._draws.share(enough) * 5,
        }

    def _gift(self, stance: Stance, card: Card) -> Features:
        """Describes what the discard may do for the next player."""
        bit, after = BIT[card], self._next
        plays = card == JOKER or bool(bit & stance.table.fitting)
        wins_joker = card == JOKER or (self._rules.joker_swap and bool(bit & stance.table.replacing))
        pairs = min(after.pairs_for(card), 1.0)
        return {
            "discard_fits_table": plays and self._next_has_opened,
            "discard_wins_joker": wins_joker,
            "discard_shortens_hand": (plays or wins_joker) / self._next_count,
            "discard_melds": pairs * 3,
            "discard_melds_short_hand": pairs * 10 if self._next_count <= 3 else 0,
            "discard_opens": 0 if self._next_has_opened else pairs * self._rules.card_points[card] / 3,
            "discard_is_awaited": bool(bit & after.waits_for) + bool(bit & after.collects) / 2,
            "discard_is_spurned": bool(bit & after.spurns),
            "discard_nearly_fits": bool(bridges(stance.table, bit, self._rules.ace_high)),
        }

    def _warning(self, cards: int) -> Features:
        """A short hand warns the opponent to lay down, unless it has seen one as short and has not."""
        shortened = min(self._cards_before, _SHORT_HAND + 1) - min(cards, _SHORT_HAND + 1)
        return {
            "cards_at_most_1": cards <= 1,
            "cards_at_most_2": cards <= 2,
            "cards_at_most_3": cards <= 3,
            "cards_at_most_4": cards <= 4,
            "cards_at_most_5": cards <= 5,
            "warns": shortened / 3,
            "warns_a_holder": shortened * self._suspicion / 3,
        }

    def _risk(self, stance: Stance, points: float, dead: int) -> Features:
        """Points held may be caught, and cards laid give the opponent lay-offs."""
        exposed = self._hidden.share(stance.table.fitting) * 10
        return {
            "points_against_a_holder": points * self._suspicion,
            "points_late": points * self._lateness * 2,
            "points_against_a_collector": points * self._taken / 2,
            "loose_against_a_holder": dead * self._suspicion / 3,
            "table_fits_a_holder": exposed * self._suspicion,
            "table_fits_while_waiting": exposed if dead <= 1 else 0,
            "table_fits_a_collection": (stance.table.fitting & self._next.collects).bit_count() / 2,
        }

    def _race(self, stance: Stance, dead: list[Card]) -> Features:
        """Describes the cards that the hand waits for, and whether the opponent would throw or hold them."""
        mask, share, count = mask_of(dead), self._draws.share, len(dead)
        melding, fitting = completers(mask, mask, self._rules.ace_high), stance.own.fitting
        wanted = melding | fitting
        return {
            "lay_offs_for_1_loose": share(fitting) * 5 if count <= 1 else 0,
            "lay_offs_for_2_loose": share(fitting) * 5 if count == 2 else 0,
            "melds_for_2_loose": share(melding) * 10 if count == 2 else 0,
            "melds_for_3_loose": share(melding) * 10 if count == 3 else 0,
            "melds_for_4_loose": share(melding) * 5 if count == 4 else 0,
            "outs_against_a_holder": share(wanted) * self._suspicion * 5,
            "outs_spurned": share(wanted & self._next.spurns) * 8,
            "outs_collected": share(wanted & self._next.collects) * 10,
        }

    def _distance(self, stance: Stance, discard: Card | None) -> Features:
        key = stance.laid.left, stance.table
        if key not in self._distances:
            self._distances[key] = Distances(self._rules, *key)
        draws, nearer, filling = self._distances[key].without(discard)
        chance = self._draws.share(nearer) + self._draws.joker_share
        speed, reach = chance * 8 / draws**2, chance**0.5 * 4
        return {
            "draws_to_go": draws / 2,
            "one_draw_to_go": draws == 1,
            "two_draws_to_go": draws == 2,
            "three_draws_to_go": draws == 3,
            "reach_from_one_draw": (draws == 1) * reach,
            "reach_from_two_draws": (draws == 2) * reach,
            "reach_from_three_draws": (draws == 3) * reach,
            "reach_from_further": (draws > 3) * reach,
            "last_draw_comes": (draws == 1) * chance * 5,
            "draw_fills_a_gap": self._draws.share(filling) * 5 / draws,
            "nearer_cards_spurned": self._draws.share(nearer & self._next.spurns) * 10 / draws,
            "nearer_cards_collected": self._draws.share(nearer & self._next.collects) * 10 / draws,
            "speed_if_drawing": speed * (discard is None),
            "speed_against_a_holder": speed * self._suspicion,
        }

    def _safety(self, stance: Stance, card: Card) -> Features:
        """Describes how safe the discard is, from the cards that the opponent took, threw and passed over."""
        near = neighbours(BIT[card], self._rules.ace_high)
        passed, thrown = self._passed_over, self._thrown
        return {
            "discard_melds_for_a_holder": min(self._next.pairs_for(card), 1.0) * self._suspicion * 4,
            "discard_melds_with_known": min(self._next.known_pairs_for(card), 1.0) * 3,
            "discard_fits_for_a_holder": bool(BIT[card] & stance.table.fitting) * self._suspicion,
            "discard_is_collected": bool(BIT[card] & self._next.collects),
            "twin_was_passed_over": card in passed,
            "rank_was_passed_over": any(RANK[other] == RANK[card] for other in passed),
            "neighbour_was_passed_over": any(SUIT[other] == SUIT[card] and BIT[other] & near for other in passed),
            "twin_was_thrown": card in thrown,
            "rank_was_thrown": any(RANK[other] == RANK[card] for other in thrown),
            "neighbour_was_thrown": any(SUIT[other] == SUIT[card] and BIT[other] & near for other in thrown),
        }


def _turns_played(view: SeatView, memory: Memory | None) -> float:
    """Estimates how many turns each seat has had. A turn adds a card to the pile, unless it took one from there."""
    if memory and memory.stock:
        return _LONG_ROUND
    kept = sum(map(len, memory.held)) if memory else 0
    return min(max(view.discard_count + kept, view.idle_turns) / 2, _LONG_ROUND)


@lru_cache(maxsize=128)
def _worth(rules: Rules, points: int) -> int:
    """Returns the cards that count at least this much."""
    return mask_of(card for card in range(JOKER) if rules.card_points[card] >= points)
