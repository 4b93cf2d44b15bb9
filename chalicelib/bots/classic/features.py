"""The features of a position in the classic games."""

from functools import lru_cache

from chalicelib.bots.classic.distance import Distances
from chalicelib.bots.classic.stance import Stance
from chalicelib.bots.counting import known_stock, supply_of, unseen
from chalicelib.bots.features import LONG_ROUND, Opponents
from chalicelib.bots.masks import Wanted, bridges, completers, neighbours, wanted_by
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.masks import BIT, mask_of, mask_points
from chalicelib.rummy.melds import MIN_MELD
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.new_melds import new_melds
from chalicelib.rummy.solver.search import MOST_VALUE, Search
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.classic import LaidEarlier

_KNOWN_TURNS = 3
"""How many turns of a known stock count as the cards to come; nobody can tell who will draw which."""
_TELLING_SILENCE = 8
"""The turns after which a player who lays down at once has nearly always done so."""
_SHORT_HAND = 5
"""The most cards that make an opponent fear being caught."""


class Outlook:
    """What one seat knows during one move."""

    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self._rules = rules = view.rules
        self._hidden = unseen(view, memory)
        seats = len(view.card_counts)
        coming = known_stock(view, memory)[: _KNOWN_TURNS * seats]
        self._draws = supply_of(coming) if len(coming) > seats else self._hidden
        self.opponents = others = Opponents(view, memory, self._hidden)
        self._next_has_opened = view.opened[others.next_seat]
        self._cards_before = len(view.hand) - (view.step in ("play", "open"))
        self._lateness, self._taken = others.turns / LONG_ROUND, min(len(others.next_known), 4)
        has_full_hand = others.next_cards >= rules.cards_dealt(seats)
        # The suspicion is that the next player holds melds back. One who lays down at once never keeps a discard.
        self._suspicion = 1.0 if self._taken else has_full_hand * min(others.turns / _TELLING_SILENCE, 1.0) ** 2
        self._own_bonus, self._others_bonus = _all_at_once_bonuses(view)
        self._distances: dict[tuple[Cards, Wanted], Distances] = {}
        self._setting: Features = {
            **others.features(),
            **others.hand_size_features(),
            "nobody_has_laid": others.fewest_cards >= rules.cards_dealt(seats),
            "others_opened": sum([view.opened[seat] for seat in others.seats]) / (seats - 1),
            "suspicion": self._suspicion,
            "idle_turns": min(view.idle_turns / seats, 10) / 5 if view.idle_turns > 0 else 0,
            "stock_is_known": self._draws is not self._hidden,
            "draw_is_a_joker": min(self._draws.joker_share, 0.3) * 10,
            "penalties_among_several": seats > 2 and rules.scoring == "penalty",
            "must_discard": rules.must_discard,
            "others_bonus": self._others_bonus,
        }

    def features(self, stance: Stance, discard: Card | None) -> Features:
        """Describes the position after `discard` or, if that is None, just before a draw from the stock."""
        gone = () if discard is None else (discard,)
        hand = without(stance.laid.left, gone)
        loose = [card for card in without(stance.plan.left, gone) if card != JOKER]
        exposed = self._hidden.share(stance.table.fitting)
        swappable = self._hidden.share(stance.table.replacing) if self._rules.joker_swap else 0.0
        danger = exposed + swappable + self._hidden.joker_share
        points, fewest = self._rules.hand_points(hand) / 50, self.opponents.fewest_cards
        own_bonus = self._own_bonus if len(hand) >= self._cards_before else 0.0
        return {
            **self._setting,
            "draws_next": discard is None,
            "cards": len(hand) / 10,
            "points": points,
            "jokers": hand.count(JOKER) / 2,
            "melds_held_back": stance.held_pieces / 3,
            "table_fits": exposed * 5,
            "table_jokers_swappable": swappable * 10,
            "danger": danger * 5 / fewest,
            "points_in_danger": danger * points * 5 if fewest == 1 else 0,
            "points_per_opponent_card": points / fewest,
            **self._progress(stance, loose),
            **self._opening(stance, hand),
            "own_bonus": own_bonus,
            "points_under_others_bonus": points * self._others_bonus,
            **({} if discard is None else self._gift(stance, discard)),
            **self._warning(len(hand)),
            **self._risk(stance, points, len(loose)),
            **self._race(stance, loose),
            **self._distance(stance, discard, own_bonus),
        }

    def _progress(self, stance: Stance, loose: list[Card]) -> Features:
        """Describes how far the hand is from going out, and the chances that a draw sheds one to three cards."""
        past_king, share, own = self._rules.past_king, self._draws.share, stance.own
        mask = mask_of(loose)
        near = neighbours(mask, past_king)
        three = completers(mask, mask, past_king)
        two = three | completers(mask, stance.flexible, past_king) | bridges(own, mask, past_king)
        if stance.spare_jokers:
            two |= near
        one = two | own.fitting
        # A card that frees a joker is as good as a joker, which is as good as any card that the hand waits for.
        jokers = self._draws.joker_share
        by_three = share(three | own.replacing) + jokers if three else 0.0
        by_two = share(two | own.replacing) + jokers if two else 0.0
        by_one = 1.0 if stance.spare_jokers > 1 else share(one | own.replacing) + jokers
        count = len(loose)
        out = (1.0, by_one, by_two, by_three, 0.0)[min(count, 4)]
        return {
            "loose_cards": count / 5,
            "loose_at_most_1": count <= 1,
            "loose_is_2": count == 2,
            "loose_is_3": count == 3,
            "loose_is_4": count == 4,
            "loose_points": self._rules.hand_points(loose) / 30,
            "lone_points": mask_points(mask & ~near) / 20,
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
        enough = completers(rest, rest, rules.past_king) & _worth(rules, -(-short // MIN_MELD))
        enough |= (wanted.fitting | wanted.replacing) & _worth(rules, short)
        return {
            "unopened": 1,
            "cannot_open": 1,
            "short_of_opening": short / 30,
            "draw_opens": self._draws.share(enough) * 5,
        }

    def _gift(self, stance: Stance, card: Card) -> Features:
        """Describes what the discard may do for the next player."""
        bit, others = BIT[card], self.opponents
        plays = card == JOKER or bool(bit & stance.table.fitting)
        wins_joker = card == JOKER or (self._rules.joker_swap and bool(bit & stance.table.replacing))
        shared = others.discard_features(card)
        melds = shared["discard_melds"]
        return {
            **shared,
            "discard_fits_table": plays and self._next_has_opened,
            "discard_fits_for_a_holder": plays * self._suspicion,
            "discard_nearly_fits": bool(bridges(stance.table, bit, self._rules.past_king)),
            "discard_wins_joker": wins_joker,
            "discard_shortens_hand": (plays or wins_joker) / others.next_cards,
            "discard_melds_for_a_short_hand": melds * 3 if others.next_cards <= MIN_MELD else 0,
            "discard_melds_for_a_holder": melds * self._suspicion,
            "discard_opens": 0 if self._next_has_opened else melds * self._rules.card_points[card] / 10,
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

    def _risk(self, stance: Stance, points: float, loose: int) -> Features:
        """Points held may be caught, and cards laid give the opponent lay-offs."""
        exposed = self._hidden.share(stance.table.fitting) * 10
        return {
            "points_against_a_holder": points * self._suspicion,
            "points_late": points * self._lateness * 2,
            "points_against_a_collector": points * self._taken / 2,
            "loose_against_a_holder": loose * self._suspicion / 3,
            "table_fits_a_holder": exposed * self._suspicion,
            "table_fits_while_waiting": exposed if loose <= 1 else 0,
            "table_fits_a_collection": (stance.table.fitting & self.opponents.collects).bit_count() / 2,
        }

    def _race(self, stance: Stance, loose: list[Card]) -> Features:
        """Describes the cards that the hand waits for, and whether the opponent would throw or hold them."""
        mask, share, count = mask_of(loose), self._draws.share, len(loose)
        melding, fitting = completers(mask, mask, self._rules.past_king), stance.own.fitting
        wanted = melding | fitting
        return {
            "lay_offs_for_1_loose": share(fitting) * 5 if count <= 1 else 0,
            "lay_offs_for_2_loose": share(fitting) * 5 if count == 2 else 0,
            "melds_for_2_loose": share(melding) * 10 if count == 2 else 0,
            "melds_for_3_loose": share(melding) * 10 if count == 3 else 0,
            "melds_for_4_loose": share(melding) * 5 if count == 4 else 0,
            "outs_against_a_holder": share(wanted) * self._suspicion * 5,
            "outs_spurned": share(wanted & self.opponents.spurns) * 8,
            "outs_collected": share(wanted & self.opponents.collects) * 10,
        }

    def _distance(self, stance: Stance, discard: Card | None, own_bonus: float) -> Features:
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
            "nearer_cards_spurned": self._draws.share(nearer & self.opponents.spurns) * 10 / draws,
            "nearer_cards_collected": self._draws.share(nearer & self.opponents.collects) * 10 / draws,
            "speed_under_own_bonus": own_bonus / draws,
            "speed_if_drawing": speed * (discard is None),
            "speed_against_a_holder": speed * self._suspicion,
        }


def _all_at_once_bonuses(view: SeatView) -> tuple[float, float]:
    """Returns what going out all at once would add for this seat, and for another, as a share of the usual gain."""
    if not isinstance(view.variant_state, LaidEarlier):
        return 0, 0
    bonus, has_laid = view.rules.all_at_once_multiplier - 1, list(view.variant_state.by_seat)
    return bonus * (not has_laid.pop(view.seat) and view.idle_turns >= 0), bonus * (not all(has_laid))


@lru_cache(maxsize=128)
def _worth(rules: Rules, points: int) -> int:
    """Returns the cards that count at least this much."""
    return mask_of(card for card in range(JOKER) if rules.card_points[card] >= points)
