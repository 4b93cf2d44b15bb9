"""What `hard` weighs in the classic games: ways to draw, to lay down or hold back, and to discard."""

from collections.abc import Iterator
from functools import cached_property

from chalicelib.bots.classic.features import Outlook
from chalicelib.bots.classic.normal import lay_most, normal_move, wants_face_up_joker
from chalicelib.bots.classic.stance import Stance, stance_of
from chalicelib.bots.counting import is_last_turn, known_stock
from chalicelib.bots.masks import neighbours, wanted_by
from chalicelib.bots.planner import Plan, best_plan, position_of
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, PUT_BACK, Actions, discard
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.moves import is_legal, played_out
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.pieces import Piece
from chalicelib.rummy.solver.search import SPARING_JOKERS
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.classic import LaidEarlier

_MOST_REPLANS = 4
"""How many discards that break up the best plan are tried; each costs a search of its own."""
_LAYOUT_WORK = 5_000


class ClassicDeliberation(Deliberation):
    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.view, self.memory)

    @classmethod
    def weights_name(cls, rules: Rules) -> str:
        return "basic" if rules.variant == "basic" else "romme"

    def candidates(self) -> list[Candidate]:
        view = self.view
        if view.step == "draw_stock":
            return [Candidate((DRAW_STOCK,), 0)]
        found = self._after_any_draw()
        if not view.rules.has_house_rules:
            return found
        # It holds parts of a plan back, which a house rule may forbid. So the engine has the last word.
        legal = [each for each in found if each.move[-1] == DRAW_STOCK or is_legal(view, each.move)]
        return legal or [Candidate(normal_move(view), 0)]

    def describe(self, move: Actions) -> Candidate:
        view = self.view
        if move[-1] == DRAW_STOCK:
            return self._from_stock(move)
        end = played_out(view, move)
        if end.ending == "out":
            return self._going_out(move)
        card, kept = move[-1].cards[0], tuple(sorted(end.hands[view.seat]))
        after = view._replace(hand=kept, melds=end.melds, opened=end.opened, step="play")
        plan = _layout(after)[0]
        stance = stance_of(after, plan._replace(left=(*plan.left, card)), Plan((*kept, card)))
        return self.weigh(move, self.outlook.features(stance, card))

    def _after_any_draw(self) -> list[Candidate]:
        view = self.view
        if view.step == "play":
            return self._turns(view, ())
        if view.step == "open":
            taking = self._turns(view, ())
        else:
            taking = self._turns(view.after_taking(), (DRAW_DISCARD,)) if _is_tempting(view) else []
        if taking and taking[0].features is None:
            return taking
        from_stock = self._from_stock((PUT_BACK, DRAW_STOCK) if view.step == "open" else (DRAW_STOCK,))
        # Hardly anybody throws a joker away, so the network underrates one. Only going out beats it.
        return taking if wants_face_up_joker(view) and from_stock.features else [*taking, from_stock]

    def _from_stock(self, draw: Actions) -> Candidate:
        view = self.view
        if view.step == "open":
            assert view.taken is not None
            view = view._replace(hand=without(view.hand, (view.taken,)), step="draw_stock", taken=None, barred=None)
        if top := known_stock(view, self.memory)[:1]:
            drawn = view._replace(hand=tuple(sorted((*view.hand, *top))), step="play")
            return max(self._turns(drawn, ()), key=lambda turn: turn.worth)._replace(move=draw)
        return self._taking(stance_of(view, _layout(view)[0], Plan(view.hand)), draw, None)

    def _going_out(self, move: Actions) -> Candidate:
        view, others = self.view, self.outlook.opponents
        won = sum(map(others.points_held, others.seats))
        if view.rules.scoring == "penalty":
            won /= len(others.seats) ** 2
        if isinstance(view.variant_state, LaidEarlier) and not view.variant_state.by_seat[view.seat]:
            won *= view.rules.all_at_once_multiplier
        return Candidate(move, self.stakes.of_result(won, 0))

    def _turns(self, view: SeatView, draw: Actions) -> list[Candidate]:
        """Picks a discard while holding all it can, then what to lay down with that discard, then a discard again."""
        most = lay_most(view)
        if view.step == "open" and not most.lays_cards:
            return []
        if most.goes_out:
            return [self._going_out((*draw, *most.actions(), *map(discard, most.left)))]
        found = []
        lays_cards = len(most.left) < len(view.hand)
        must_lay = lays_cards and is_last_turn(view)
        if must_lay or (lays_cards and JOKER in view.hand):
            found += self._discards(view, stance_of(view, most, most), draw)
        if must_lay:
            return found
        plan, is_playable = (most, True) if lays_cards and JOKER not in view.hand else _layout(view)
        holding = [
            (self._taking(stance, draw, card), stance, card, may_lay)
            for stance, card, may_lay in _holdings(view, plan, is_playable)
        ]
        found += [candidate for candidate, *_ in holding]
        if holding:
            _, stance, card, may_lay = max(holding, key=lambda entry: entry[0].worth)
            if may_lay:
                found += self._lay_downs(view, stance, draw, card)
        return found or self._discards(view, stance_of(view, most, most), draw)

    def _lay_downs(self, view: SeatView, holding: Stance, draw: Actions, card: Card) -> list[Candidate]:
        plan = holding.plan
        stances = [
            stance_of(view, plan, laid, holding.own)
            for laid in dict.fromkeys(_part_of(plan, view.hand, pieces) for pieces in _selections(plan.pieces))
            if laid != holding.laid
        ]
        found = [self._taking(stance, draw, card) for stance in stances]
        if found:
            best = max(range(len(found)), key=lambda index: found[index].worth)
            found += self._discards(view, stances[best], draw, but=card)
        return found

    def _discards(self, view: SeatView, stance: Stance, draw: Actions, but: Card | None = None) -> list[Candidate]:
        return [self._taking(stance, draw, card) for card in _discardable(view, stance.plan.left) if card != but]

    def _taking(self, stance: Stance, draw: Actions, card: Card | None) -> Candidate:
        """Weighs taking this stance and discarding the card. With no card, the draw is from the stock."""
        move = draw if card is None else (*draw, *stance.actions, discard(card))
        return self.weigh(move, self.outlook.features(stance, card))


def _is_tempting(view: SeatView) -> bool:
    card = view.discard_top
    assert card is not None
    wanted = wanted_by(view.rules, view.melds)
    hand = mask_of(view.hand)
    useful = neighbours(hand, view.rules.past_king) | wanted.fitting | wanted.replacing
    can_bridge = JOKER in view.hand or hand & (wanted.fitting | wanted.replacing)
    return bool(card == JOKER or can_bridge or BIT[card] & useful)


def _layout(view: SeatView) -> tuple[Plan, bool]:
    """Plans a hand, and says whether the plan may be played now. A hand that cannot open plans as if it had."""
    position = position_of(view)
    plan = best_plan(position, SPARING_JOKERS, _LAYOUT_WORK)
    if position.has_opened or plan.opening:
        return plan, True
    return best_plan(position._replace(has_opened=True), SPARING_JOKERS, _LAYOUT_WORK), False


def _holdings(view: SeatView, plan: Plan, is_playable: bool) -> Iterator[tuple[Stance, Card, bool]]:
    """Yields each discard worth a look, with the stance that lays least and whether more may be laid."""

    def holding(plan: Plan) -> Stance:
        return stance_of(view, plan, _part_of(plan, view.hand, ()) if view.step == "open" else Plan(view.hand))

    stance = holding(plan)
    for card in _discardable(view, plan.left):
        yield stance, card, is_playable
    for card in _rivals(view, plan, is_playable):
        other, may_lay = _layout(view._replace(hand=without(view.hand, (card,))))
        if may_lay or view.step != "open":
            yield holding(other._replace(left=(*other.left, card))), card, may_lay


def _rivals(view: SeatView, plan: Plan, is_playable: bool) -> list[Card]:
    """Cards that the plan uses, but that a loose card might stand in for."""
    loose = mask_of(plan.left)
    near = neighbours(loose, view.rules.past_king)
    is_stuck = not is_playable and loose.bit_count() <= 2
    cards = dict.fromkeys(
        card
        for piece in plan.opening + plan.pieces
        for card in piece.cards
        if is_stuck or (piece.jokers and loose & near) or (BIT[card] & near and loose & near)
    )
    return [card for card in cards if card not in (JOKER, view.barred, *plan.left)][:_MOST_REPLANS]


def _discardable(view: SeatView, cards: Cards) -> list[Card]:
    """Lists the cards that may be discarded, with a joker only if there is nothing else."""
    allowed = [card for card in dict.fromkeys(cards) if card != view.barred]
    return [card for card in allowed if card != JOKER] or allowed


def _selections(pieces: tuple[Piece, ...]) -> Iterator[tuple[Piece, ...]]:
    yield ()
    yield pieces
    yield tuple(piece for piece in pieces if not piece.jokers)
    yield tuple(piece for piece in pieces if not piece.meld)
    for index, piece in enumerate(pieces):
        yield (piece,)
        yield pieces[:index] + pieces[index + 1 :]


def _part_of(plan: Plan, hand: Cards, pieces: tuple[Piece, ...]) -> Plan:
    """Returns the plan's opening and some of its pieces, with only as many swaps as those replay jokers."""
    swaps = plan.swaps[: sum([piece.jokers for piece in pieces])]
    played = [card for piece in plan.opening + pieces for card in piece.cards] + [
        card for swap in swaps for card in swap.cards
    ]
    return Plan(without(hand + (JOKER,) * len(swaps), played), plan.opening, swaps, pieces, plan.house_rules)
