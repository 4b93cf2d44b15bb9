"""Rebuilds a game from its events alone, as a client would, with none of the engine's code."""

from collections import Counter

FACE_POINTS = {"J": 10, "Q": 10, "K": 10}


class Follower:
    """`hands` holds the seats whose private cards it is given."""

    def __init__(self, rules):
        self.rules = rules
        self.seq, self.scores, self.hands, self.is_playing = 0, Counter(), {}, False

    def follow(self, views):
        """`views` maps each seat to its own form of one event."""
        event = next(iter(views.values()))
        self.seq += 1
        assert event["seq"] == self.seq
        kind, seat = event["type"], event.get("seat")
        if kind in ("drew_stock", "drew_discard"):
            self.laid_earlier |= self.laying
        if kind == "round_started":
            self.hands = {viewer: Counter(view["cards"]) for viewer, view in views.items()}
            self.stock, self.discard = event["stock_count"], [event["discard_top"]] if "discard_top" in event else []
            self.melds, self.turn, self.is_playing = {}, event["turn"], True
            self.laid_earlier, self.laying = set(), set()
        elif kind == "drew_stock":
            self.hands[seat][views[seat]["card"]] += 1
            self.stock -= 1
        elif kind == "drew_discard":
            assert self.discard.pop() == event["card"]
            self.hands[seat][event["card"]] += 1
        elif kind in ("put_back", "discarded"):
            self._give(seat, [event["card"]])
            self.discard.append(event["card"])
            self.turn = (seat + (kind == "discarded")) % len(self.hands)
        elif kind in ("melded", "laid_off", "joker_swapped"):
            self._table(seat, event)
        elif kind == "stock_rebuilt":
            kept = self.discard[-1:] if self.rules["empty_stock"] == "reshuffle" else []
            self.stock, self.discard = len(self.discard) - len(kept), kept
            assert self.stock == event["stock_count"]
        elif kind == "round_ended":
            self._score(event["round_result"])
        if "discard_top" in event:
            assert self.discard[-1] == event["discard_top"]

    def assert_matches(self, view):
        assert self.seq == view["event_seq"]
        assert [self.scores[seat["seat"]] for seat in view["seats"]] == [seat["score"] for seat in view["seats"]]
        assert self.is_playing == ("round" in view)
        if self.is_playing:
            shown = view["round"]
            assert (self.turn, self.stock) == (shown["turn"], shown["stock_count"])
            assert (len(self.discard), self.discard[-1:] or [None]) == (
                shown["discard_count"],
                [shown.get("discard_top")],
            )
            assert list(self.melds.values()) == shown["melds"]
            assert [self.hands[seat["seat"]].total() for seat in view["seats"]] == [
                seat["card_count"] for seat in view["seats"]
            ]
            assert self.hands[view["you"]["seat"]] == Counter(view["you"]["hand"])

    def _give(self, seat, cards):
        assert Counter(cards) <= self.hands[seat]
        self.hands[seat] -= Counter(cards)

    def _table(self, seat, event):
        given, taken = (event["cards"], []) if "cards" in event else ([event["card"]], ["JK"])
        before = self.melds.get(event["meld"]["id"], {"cards": []})["cards"]
        assert Counter(before + given) == Counter(event["meld"]["cards"] + taken)
        self._give(seat, given)
        self.laying.add(seat)
        self.hands[seat].update(taken)
        self.melds[event["meld"]["id"]] = event["meld"]

    def _score(self, result):
        points = FACE_POINTS | {"A": self.rules["ace_points"]}
        worth = {
            seat: sum(
                self.rules["joker_points"] if card == "JK" else points.get(card[:-1]) or int(card[:-1])
                for card in hand.elements()
            )
            for seat, hand in self.hands.items()
        }
        winners = [seat for seat, hand in self.hands.items() if not hand.total()]
        assert winners == ([result["winner"]] if result["reason"] == "out" else [])
        factor = self.rules["all_at_once_multiplier"] if set(winners) - self.laid_earlier else 1
        assert result.get("all_at_once", False) == (factor > 1)
        if result["reason"] != "abandoned":
            worth = {seat: factor * points for seat, points in worth.items()}
            bounty = dict.fromkeys(winners, sum(worth.values()))
            self.scores.update(worth if self.rules["scoring"] == "penalty" else bounty)
        assert [(Counter(seat["cards"]), seat["score"]) for seat in result["seats"]] == [
            (self.hands[seat], self.scores[seat]) for seat in sorted(self.hands)
        ]
        self.is_playing = False
