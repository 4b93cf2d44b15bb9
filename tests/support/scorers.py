"""Each game's scoring, worked out from what a Follower has seen. They return the winner and the gains by seat."""

from collections import Counter

from tests.support import showdowns
from tests.support.showdowns import gin_points, indian_kind, indian_points, is_gin_meld, rank


def card_points(rules, card):
    return rules["joker_points"] if card == "JK" else rules["ace_points"] if rank(card) == 1 else min(rank(card), 10)


def classic(seen, result):
    worth, winner = _hand_points(seen), _who_went_out(seen, result)
    factor = 1 if winner is None or winner in seen.laid_earlier else seen.rules["all_at_once_multiplier"]
    assert result.get("all_at_once", False) == (factor > 1)
    if seen.rules["scoring"] == "penalty":
        return winner, {seat: factor * points for seat, points in worth.items()}
    return winner, {winner: factor * sum(worth.values())}


def rummy500(seen, result):
    melded = melded_points(seen)
    assert [seat["melded_points"] for seat in result["seats"]] == [melded[seat] for seat in sorted(seen.hands)]
    assert result["reason"] != "stock_out" or not seen.stock
    return _who_went_out(seen, result), {seat: melded[seat] - held for seat, held in _hand_points(seen).items()}


def melded_points(seen):
    totals = Counter()
    for meld_id, meld in seen.melds.items():
        for place, (seat, card) in enumerate(seen.laid[meld_id]):
            is_low_ace = (meld["kind"], place, rank(card)) == ("run", 0, 1)
            totals[seat] += 1 if is_low_ace else card_points(seen.rules, card)
    return totals


def gin(seen, result):
    rules, seats = seen.rules, _shown(seen, result, gin_points)
    assert all(is_gin_meld(meld["cards"]) for seat in seats for meld in seat["melds"])
    if seen.showing is None:
        assert result["reason"] == ("stock_out" if seen.stock <= 2 else "stalemate")
        return None, {}
    knocker, defender = seats[seen.showing["seat"]], seats[1 - seen.showing["seat"]]
    own, other = knocker["deadwood_points"], defender["deadwood_points"]
    assert (own <= seen.knock_limit, knocker["melds"]) == (True, seen.showing["melds"])
    assert other == showdowns.gin_deadwood(defender["cards"], [meld["cards"] for meld in knocker["melds"] if own])
    reason = ("knock" if own < other else "undercut") if own else "gin" if "card" in seen.showing else "big_gin"
    assert result["reason"] == reason
    winner = (defender if reason == "undercut" else knocker)["seat"]
    return winner, {winner: abs(other - own) + rules.get(f"{reason}_bonus", 0)}


def indian(seen, result):
    rules, wild_card = seen.rules, seen.wild_card
    seats = _shown(seen, result, lambda card: indian_points(card, wild_card))
    for seat in seats:
        kinds = [indian_kind(meld["cards"], wild_card) for meld in seat["melds"]]
        assert None not in kinds
        assert kinds in ([], ["pure"]) or ("pure" in kinds and len(kinds) - kinds.count("set") > 1)
    caught_out = set(seen.hands) - seen.has_drawn if seen.showing and "edition" in rules else ()
    caps = [rules["max_penalty"] // (2 if seat["seat"] in caught_out else 1) for seat in seats]
    gains = {seat["seat"]: min(caps[seat["seat"]], seat["deadwood_points"]) for seat in seats} | seen.drops
    if seen.showing is not None:
        winner = seen.showing["seat"]
        assert (result["reason"], seats[winner]["deadwood"], len(seats[winner]["melds"]) > 1) == ("declared", [], True)
    else:
        winner = seen.still_in()[0] if len(seen.still_in()) == 1 else None
        assert result["reason"] == ("stalemate" if winner is None else "dropped")
    return winner, gains | {winner: 0}


CONTRACTS = ["set set", "run set", "run run", "set set set", "run set set", "run run set", "run run run"]


def contract(seen, result):
    number = seen.rules["first_contract"] + result["number"] - 1
    for melds in filter(None, seen.first_melds.values()):
        assert " ".join(sorted(meld["kind"] for meld in melds)) == CONTRACTS[number - 1]
    for meld in seen.melds.values():
        real, size = [card for card in meld["cards"] if card != "JK"], len(meld["cards"])
        is_set = size >= 3 and len(set(map(rank, real))) == 1
        assert is_set if meld["kind"] == "set" else 4 <= size <= 13 and showdowns.is_run(real, size, ace_high=True)
    assert max(seen.buys.values(), default=0) <= (seen.rules["max_buys"] if number < 7 else 0)
    points = {
        seat: [15 if rank(card) < 2 else min(rank(card), 10) for card in hand.elements()]
        for seat, hand in seen.hands.items()
    }
    return _who_went_out(seen, result), {seat: sum(each) for seat, each in points.items()}


def canasta(seen, result):
    winner, totals = _who_went_out(seen, result), []
    assert result["reason"] == "out" or not seen.stock
    for side in (0, 1):
        seats = [seat for seat in seen.hands if seat % 2 == side]
        melds = [meld["cards"] for meld in seen.melds.values() if meld["owner"] in seats]
        wilds = [sum(rank(card) in (0, 2) for card in cards) for cards in melds]
        ranks = [{rank(card) for card in cards} - {0, 2} for cards in melds]
        assert all(len(each) == 1 for each in ranks)
        assert len(set().union(*ranks)) == len(melds)
        assert all(count <= min(3, len(cards) - 2) for cards, count in zip(melds, wilds, strict=True))
        canastas = [300 if count else 500 for cards, count in zip(melds, wilds, strict=True) if len(cards) > 6]
        threes = sum(seen.red_threes[seat] for seat in seats)
        total = sum(canastas) + (800 if threes == 4 else 100 * threes) * (1 if melds else -1)
        total += sum(_canasta_points(card) for cards in melds for card in cards)
        total -= sum(_canasta_points(card) for seat in seats for card in seen.hands[seat].elements())
        if winner in seats:
            assert len(canastas) >= (2 if len(seats) == 1 else 1)
            total += 200 if _went_out_concealed(seen, winner) else 100
        totals.append(total)
    return winner, {seat: totals[seat % 2] for seat in seen.hands}


SCORERS = dict.fromkeys(("basic", "romme", "kalooki"), classic) | {
    each.__name__: each for each in (gin, rummy500, indian, contract, canasta)
}


def _canasta_points(card):
    return {0: 50, 1: 20, 2: 20}.get(rank(card), 10 if rank(card) > 7 else 5)


def _went_out_concealed(seen, seat):
    has_canasta = any(len(seen.melds[each]["cards"]) > 6 for each in seen.laid_in_turn)
    return has_canasta and seat not in seen.laid_earlier and seen.laid_in_turn.isdisjoint(seen.earlier_melds)


def _hand_points(seen):
    return {seat: sum(card_points(seen.rules, card) for card in hand.elements()) for seat, hand in seen.hands.items()}


def _who_went_out(seen, result):
    winners = [seat for seat, hand in seen.hands.items() if not hand.total()]
    assert len(winners) == (result["reason"] == "out")
    return winners[0] if winners else None


def _shown(seen, result, points):
    for seat in result["seats"]:
        melded = [card for meld in seat["melds"] for card in meld["cards"]]
        assert Counter(melded + seat["laid_off"] + seat["deadwood"]) == seen.hands[seat["seat"]]
        assert seat["deadwood_points"] == sum(map(points, seat["deadwood"]))
    return result["seats"]
