"""A plan for a whole hand, with the part of it that is laid now."""

from typing import NamedTuple

from chalicelib.bots.masks import Wanted, wanted_by
from chalicelib.bots.planner import Plan
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.cards import JOKER, Cards
from chalicelib.rummy.masks import mask_of
from chalicelib.rummy.melds import MIN_MELD
from chalicelib.rummy.solver.pieces import Piece
from chalicelib.rummy.state import SeatView


class Stance(NamedTuple):
    plan: Plan
    laid: Plan
    """The part of `plan` that goes on the table. The rest is held back."""
    actions: Actions
    """The actions that lay it."""
    has_opened: bool
    table: Wanted
    """What the table takes once `laid` is on it."""
    own: Wanted
    """What it would take once all of `plan` is. Its `replacing` cards are those that would free a joker."""
    held_pieces: int
    flexible: int
    """Held cards that have a place but could leave it."""
    spare_jokers: int


def stance_of(view: SeatView, plan: Plan, laid: Plan, own: Wanted | None = None) -> Stance:
    """Works out a stance. Pass `own` from another stance of the same plan, to save working it out again."""
    rules = view.rules
    held = list(plan.pieces if laid.opening else plan.opening + plan.pieces)
    for piece in laid.pieces:
        held.remove(piece)
    table = wanted_by(rules, laid.table_after(rules, view.melds))
    own = own or wanted_by(rules, plan.table_after(rules, view.melds))
    if not rules.joker_swap:
        own = own._replace(replacing=wanted_by(rules, [piece.meld for piece in held if piece.meld]).replacing)
    flexible, spare_jokers = 0, plan.left.count(JOKER)
    for piece in held:
        loose = _loose_ends(piece)
        flexible |= mask_of(loose)
        spare_jokers += loose.count(JOKER)
    has_opened = view.opened[view.seat] or bool(laid.opening)
    return Stance(plan, laid, laid.actions(), has_opened, table, own, len(held), flexible, spare_jokers)


def _loose_ends(piece: Piece) -> Cards:
    """Returns the cards that could be taken from a piece, one at a time, without spoiling it."""
    if piece.meld is None:
        return piece.cards if piece.jokers == len(piece.cards) else piece.cards[-1:]
    if len(piece.cards) == MIN_MELD:
        return ()
    return piece.cards if piece.meld.kind == "set" else (piece.cards[0], piece.cards[-1])
