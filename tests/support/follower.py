"""Rebuilds a game from its events alone, as a client would, with none of the engine's code."""

from collections import Counter, defaultdict

from tests.support.scorers import SCORERS, melded_points
from tests.support.showdowns import rank


class Follower:
    """`hands` holds the seats whose private cards it is given."""

    def __init__(self, variant, rules):
        self.variant, self.rules = variant, rules
        self.seq, self.scores, self.hands, self.is_playing = 0, Counter(), {}, False
        self.last_result = None

    def follow(self, views):
        """`views` maps each seat to its own form of one event."""
        event = next(iter(views.values()))
        self.seq += 1
        assert event["seq"] == self.seq
        kind, seat = event["type"], event.get("seat")
        if kind in ("drew_stock", "drew_discard"):
            self.laid_earlier |= self.laying
            self.has_drawn.add(seat)
            self.earlier_melds, self.laid_in_turn = set(self.melds), set()
        if kind == "round_started":
            self._deal(event, views)
        elif kind == "drew_stock":
            self._draw(seat, views[seat].get("cards", [views[seat]["card"]]), event.get("count", 1))
        elif kind == "red_three":
            self._give(seat, [event["card"]])
            self._draw(seat, [views[seat]["replacement"]] if event["count"] else [], event["count"])
            self.red_threes[seat] += 1
        elif kind == "bought":
            assert self.discard.pop() == event["card"]
            assert seat not in (self.turn, self.thrower, *self.laying)
            self.hands[seat][event["card"]] += 1
            self._draw(seat, [views[seat]["penalty_card"]], 1)
            self.buys[seat] += 1
        elif kind == "drew_discard":
            cards = event.get("cards", [event["card"]])
            assert (self.discard[-len(cards) :], cards[0]) == (cards, event["card"])
            del self.discard[-len(cards) :]
            self.hands[seat].update(cards)
        elif kind in ("put_back", "discarded"):
            self._give(seat, [event["card"]])
            self.discard.append(event["card"])
            self.thrower = seat
        elif kind in ("melded", "laid_off", "joker_swapped"):
            self._table(seat, event)
        elif kind in ("knocked", "declared"):
            self.showing = views[seat]
            self._give(seat, [self.showing["card"]] if "card" in self.showing else [])
        elif kind == "dropped":
            self.drops[seat] = self.rules["middle_drop" if seat in self.has_drawn else "first_drop"]
            assert event["points"] == self.drops[seat]
        elif kind == "stock_rebuilt":
            kept = self.discard[-1:] if self.rules["empty_stock"] == "reshuffle" and self.discard[1:] else []
            self.stock, self.discard = len(self.discard) - len(kept), kept
            assert self.stock == event["stock_count"]
        elif kind == "round_ended":
            self._score(event["round_result"])
        if kind in ("discarded", "passed", "dropped"):
            self.turn = min(self.still_in(), key=lambda other: (other - seat - 1) % len(self.hands))
        if "discard_top" in event:
            assert self.discard[-1] == event["discard_top"]

    def still_in(self):
        return [seat for seat in self.dealt_to if seat not in self.drops]

    def assert_matches(self, view):
        seats = view["seats"]
        assert self.seq == view["event_seq"]
        assert [self.scores[seat["seat"]] for seat in seats] == [seat["score"] for seat in seats]
        assert [self._is_out(seat["seat"]) for seat in seats] == [seat.get("eliminated", False) for seat in seats]
        assert self.is_playing == ("round" in view)
        if not self.is_playing:
            return
        shown = view["round"]
        assert (self.turn, self.stock, len(self.discard)) == (
            shown["turn"],
            shown["stock_count"],
            shown["discard_count"],
        )
        assert (self.discard[-1:] or [None], self.discard) == (
            [shown.get("discard_top")],
            shown.get("discards", self.discard),
        )
        assert (self.wild_card, self.knock_limit) == (shown.get("wild_card"), shown.get("knock_limit"))
        assert [meld | self._scorers(meld) for meld in self.melds.values()] == shown["melds"]
        assert self.hands[view["you"]["seat"]] == Counter(view["you"]["hand"])
        for number, seat in enumerate(seats):
            assert (self.hands[number].total(), number in self.drops) == (
                seat["card_count"],
                seat.get("dropped", False),
            )
            assert "melded_points" not in seat or seat["melded_points"] == melded_points(self)[number]
            assert seat.get("red_threes", 0) == self.red_threes[number]
            assert not seat.get("buys_left") or seat["buys_left"] == self.rules["max_buys"] - self.buys[number]

    def _scorers(self, meld):
        return {"laid_by": [seat for seat, _ in self.laid[meld["id"]]]} if self.variant == "rummy500" else {}

    def _is_out(self, seat):
        return "pool" in self.rules and self.scores[seat] >= self.rules["pool"]

    def _deal(self, event, views):
        self.hands = {viewer: Counter(view["cards"]) for viewer, view in views.items()}
        self.dealt_to = [seat for seat, hand in self.hands.items() if hand]
        assert self.dealt_to == [seat for seat in self.hands if not self._is_out(seat)]
        assert self.last_result is None or event["dealer"] == self._next_dealer(self.last_result)
        self.stock, self.discard = event["stock_count"], [event["discard_top"]] if "discard_top" in event else []
        self.discard = list(event.get("discards", self.discard))
        self.red_threes, self.buys, self.thrower, self.first_melds = Counter(), Counter(), None, defaultdict(list)
        self.turn, self.is_playing, self.wild_card = event["turn"], True, event.get("wild_card")
        self.melds, self.laid = {}, defaultdict(list)
        self.laid_earlier, self.laying, self.has_drawn, self.drops, self.showing = set(), set(), set(), {}, None
        self.knock_limit = self.rules.get("knock_limit")
        if self.rules.get("oklahoma"):
            self.knock_limit = 0 if rank(self.discard[0]) == 1 else min(rank(self.discard[0]), 10)

    def _next_dealer(self, result):
        if self.variant == "gin" and "edition" in self.rules and "winner" not in result:
            return result["dealer"]
        return min(self.dealt_to, key=lambda seat: (seat - result["dealer"] - 1) % len(self.hands))

    def _draw(self, seat, cards, count):
        assert len(cards) == count <= self.stock
        self.hands[seat].update(cards)
        self.stock -= count

    def _give(self, seat, cards):
        assert Counter(cards) <= self.hands[seat]
        self.hands[seat] -= Counter(cards)

    def _table(self, seat, event):
        meld = event["meld"]
        given, taken = (event["cards"], []) if "cards" in event else ([event["card"]], ["JK"])
        before = self.melds.get(meld["id"], {"cards": []})["cards"]
        assert Counter(before + given) == Counter(meld["cards"] + taken)
        self._give(seat, given)
        self.laying.add(seat)
        self.laid_in_turn.add(meld["id"])
        self.first_melds[seat] += [] if before else [meld]
        self.hands[seat].update(taken)
        self.melds[meld["id"]] = meld
        self._note_who_laid(seat, meld, before)

    def _note_who_laid(self, seat, meld, before):
        """`laid` has a seat and a card for each place of each meld."""
        cards, earlier = meld["cards"], self.laid[meld["id"]]
        if meld["kind"] == "run":
            # A run has a real card, which shows how far the old places have moved up.
            real = next((place for place, card in enumerate(before) if card != "JK"), 0)
            shifts = [
                at for at in range(len(cards) - len(before) + 1) if not before or cards[at + real] == before[real]
            ]
            by_place = dict(enumerate(earlier, shifts[0]))
            laid = [
                by_place[at] if by_place.get(at, (0, ""))[1] == card else (seat, card) for at, card in enumerate(cards)
            ]
        else:
            if len(cards) == len(before):
                earlier.remove(next(each for each in earlier if each[1] == "JK"))
            laid = earlier + [
                (seat, card) for card in (Counter(cards) - Counter(card for _, card in earlier)).elements()
            ]
            laid.sort(key=lambda each: cards.index(each[1]))
        self.laid[meld["id"]] = laid

    def _score(self, result):
        if result["reason"] != "abandoned":
            winner, gains = SCORERS[self.variant](self, result)
            assert winner == result.get("winner")
            self.scores.update({seat: gains.get(seat, 0) for seat in self.hands})
        assert [(Counter(seat["cards"]), seat["score"]) for seat in result["seats"]] == [
            (self.hands[seat], self.scores[seat]) for seat in sorted(self.hands)
        ]
        self.is_playing, self.last_result = False, result
