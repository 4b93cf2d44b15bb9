"""All that can differ between two rummies. A variant overrides what it must, and the rest has the usual answer."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from chalicelib.common.refusals import invalid_field
from chalicelib.rummy.actions import Actions, discard
from chalicelib.rummy.cards import Card
from chalicelib.rummy.deal import deal, to_the_left
from chalicelib.rummy.events import RoundEvent
from chalicelib.rummy.judge import Judge, Showdown
from chalicelib.rummy.late import late_discard, passive_move
from chalicelib.rummy.rules import LAST_POSSIBLE_ROUND, MAX_SEATS, MIN_SEATS, Rules
from chalicelib.rummy.scenario import Scenario, stack
from chalicelib.rummy.state import Ending, Round, SeatView
from chalicelib.rummy.turn import Turn

MIN_STOCK = 8


class Settlement(NamedTuple):
    """What a finished round adds to each total."""

    winner: int | None
    gains: tuple[int, ...]
    """By seat. Partners each get their side's gain."""
    breakdown: object = None
    """A named tuple of the variant's own that says how the gains came about."""
    reason: Ending | None = None
    """Replaces the round's ending, where only the hands can tell it."""


class Variant(ABC):
    title: ClassVar[str]
    """Its name for people, in alerts."""
    defaults: ClassVar[Rules]
    """They hold its name, its deck, what the cards count, its sides and its own options."""
    options: ClassVar[Sequence[str]]
    """The options that a table may change."""
    family: ClassVar[str]
    """Names its computer players in `bots/`, and its entries in the API's and the codec's registries."""
    turn: ClassVar[type[Turn]]
    """It has the game's actions and its judge, and says who is next and when a round ends."""
    refusal_codes: ClassVar[Sequence[str]] = ()
    """The codes that only this game refuses a move with."""
    limits: ClassVar[Sequence[str]] = ("target_score", "max_rounds")
    """The options that end a game."""
    quick_match_options: ClassVar[Mapping[str, object]] = {"target_score": 100}
    seat_counts: ClassVar[Sequence[int]] = range(MIN_SEATS, MAX_SEATS + 1)
    """The numbers of players that it is for, rising."""
    most_cards: ClassVar[int] = 20
    """The largest hand that a request may describe."""
    has_wild_card: ClassVar[bool] = False
    """Whether the deal sets a card aside to say what is wild."""
    keeps_melds_in_hand: ClassVar[bool] = False
    has_open_pile: ClassVar[bool] = False
    """Whether everybody sees all the discards."""
    plays_off_ties: ClassVar[bool] = False
    """Whether `target_score` ends the game only when one side leads alone."""
    counts_rounds_won: ClassVar[bool] = False
    """Whether `bonuses` needs them."""

    @abstractmethod
    def allowed(self, rules: Rules, state: Round) -> list[str]:
        """Lists the types of action that the player on turn may begin a move with."""

    @abstractmethod
    def settle(self, rules: Rules, state: Round) -> Settlement:
        """Scores a round that has an ending."""

    def judge(self, rules: Rules, wild_card: Card | None = None) -> Judge:
        return self.turn.JUDGE(rules, wild_card)

    def defaults_for(self, seat_count: int) -> Rules:
        """Returns the default rules of a table that is made with this many seats."""
        return self.defaults

    def implied_options(self, rules: Rules) -> Mapping[str, Any]:
        """Returns the defaults that follow from a table's other options. A table may still set them itself."""
        return {}

    def cards_dealt(self, rules: Rules, seat_count: int, round_number: int = 1) -> int:
        return rules.cards_dealt(seat_count)

    def require_playable(self, rules: Rules, seat_count: int) -> None:
        """Refuses options that do not work for some number of players up to `seat_count`."""
        counts = self.seat_counts
        if seat_count not in counts:
            seats = " or ".join(map(str, counts)) if len(counts) <= 2 else f"{counts[0]} to {counts[-1]}"
            raise invalid_field("seat_count", f"must be {seats} in {rules.variant}")
        deck_size = len(rules.deck())
        for players in counts[: counts.index(seat_count) + 1]:
            hand_size = self.cards_dealt(rules, players, LAST_POSSIBLE_ROUND)
            if deck_size - players * hand_size - 1 - self.has_wild_card < MIN_STOCK:
                option, remedy = ("hand_size", "deal fewer cards or ") if "hand_size" in self.options else ("decks", "")
                raise invalid_field(
                    f"rules.{option}",
                    f"dealing {hand_size} of {deck_size} cards to each of {players} players leaves fewer than "
                    f"{MIN_STOCK} in the stock; {remedy}add a deck",
                )
            if rules.opening_points > 10 * hand_size:
                raise invalid_field("rules.opening_points", f"at most {10 * hand_size} with hands of {hand_size} cards")

    def seats_for(self, players: int) -> int:
        """Returns the size of the smallest table with room for this many, or that number if no table has."""
        return next((count for count in self.seat_counts if count >= players), players)

    def next_dealer(self, rules: Rules, seat_count: int, dealer: int, winner: int | None, out: Collection[int]) -> int:
        """Says who deals after a round that had this dealer and this winner."""
        return to_the_left(dealer, seat_count, out)[0]

    def deal(
        self, rules: Rules, seat_count: int, dealer: int, seed: bytes, scores: Sequence[int] = (), round_number: int = 1
    ) -> Round:
        """Hands out the cards, for `after_deal` to go on from. A seat whose total has put it out gets none."""
        out = [seat for seat, score in enumerate(scores) if self.is_out(rules, score)]
        state = deal(rules, self.cards_dealt(rules, seat_count, round_number), seat_count, dealer, seed, out)
        if self.has_wild_card:
            state = state._replace(wild_card=state.stock[0], stock=state.stock[1:])
        return self.prepare(rules, state, round_number, scores)

    def stack(self, rules: Rules, seat_count: int, scenario: Scenario, seed: bytes) -> Round:
        if (scenario.wild_card is not None) != self.has_wild_card:
            need = "is required" if self.has_wild_card else "has no meaning"
            raise invalid_field("scenario.wild_card", f"{need} in {rules.variant}")
        if scenario.melds and self.keeps_melds_in_hand:
            raise invalid_field("scenario.melds", f"must be empty: in {rules.variant} melds stay in the hand")
        most_cards = self.cards_dealt(rules, seat_count) if self.keeps_melds_in_hand else self.most_cards
        for seat, hand in enumerate(scenario.hands):
            if len(hand) > most_cards:
                raise invalid_field(f"scenario.hands.{seat}", f"has at most {most_cards} cards in {rules.variant}")
        state = stack(self.judge(rules, scenario.wild_card), seat_count, scenario, seed)
        self.require_reachable(rules, scenario)
        return self.prepare(rules, state, 1, scenario.scores)

    def require_reachable(self, rules: Rules, scenario: Scenario) -> None:
        """Refuses a stock or totals that no round of this game could begin with."""
        if len(scenario.stock) + len(scenario.discard) < 2:
            raise invalid_field("scenario.stock", "stock and discard need at least two cards together")
        for seat, score in enumerate(scenario.scores):
            if score < 0 or self.is_out(rules, score):
                raise invalid_field(f"scenario.scores.{seat}", f"no seat at this table can begin a round with {score}")

    def prepare(self, rules: Rules, state: Round, round_number: int, scores: Sequence[int] = ()) -> Round:
        """Finishes setting up a dealt or a stacked round, before anybody sees it. No `scores` means that all are 0."""
        return state

    def after_deal(self, state: Round) -> tuple[Round, Sequence[RoundEvent]]:
        """Does what the dealer does in sight of the table, and returns the round with what happened."""
        return state, ()

    def first_actions(self, rules: Rules) -> Actions:
        """Returns what the first player does as part of the deal, without being asked."""
        return ()

    def view_on_turn(self, rules: Rules, state: Round, scores: tuple[int, ...]) -> SeatView:
        return SeatView(
            rules,
            state.turn,
            tuple(sorted(state.hands[state.turn])),
            tuple(map(len, state.hands)),
            state.opened,
            state.melds,
            len(state.stock),
            len(state.discard),
            state.discard_top,
            state.step,
            state.taken,
            state.barred,
            state.idle_turns,
            scores,
            state.variant_state,
            state.wild_card,
            state.discard if self.has_open_pile else (),
            state.owners,
        )

    def opponents(self, view: SeatView) -> list[int]:
        """Returns the other seats that are still in the round, the next to move first."""
        return to_the_left(view.seat, len(view.card_counts), [view.seat])

    def buyers(self, state: Round) -> list[int]:
        """Lists the seats that could buy the top discard if the seat on turn drew from the stock, the nearest first."""
        return []

    def buys_left(self, state: Round, seat: int) -> int:
        return 0

    def by_melds(self, rules: Rules, state: Round, seat: int) -> list[Card]:
        """Sorts a seat's hand with the cards of each meld together."""
        melds, deadwood, _ = self.judge(rules, state.wild_card).tidiest(state.hands[seat])
        return [card for held in melds for card in held.cards] + sorted(deadwood)

    def late_move(self, view: SeatView) -> Actions:
        """Returns what the server plays for a person who ran out of time. Nothing is laid down."""
        if view.step != "play":
            return self.passive_move(view)
        return (discard(late_discard(view, self.judge(view.rules, view.wild_card))),)

    def passive_move(self, view: SeatView) -> Actions:
        """Returns a move that is always legal. It finishes the turn if a computer player or `late_move` fails."""
        return passive_move(view, self.judge(view.rules, view.wild_card))

    def unscored(self, rules: Rules, state: Round) -> Settlement:
        """Settles a round that is cut short, or that ends with nobody scoring."""
        judge = self.judge(rules, state.wild_card)
        shown = Showdown(tuple(map(judge.best, state.hands))) if self.keeps_melds_in_hand else None
        return Settlement(None, (0,) * len(state.hands), shown)

    def knockout_score(self, rules: Rules) -> int | None:
        """Returns the total at which a seat has no further part in the game, if there is one."""
        return None

    def is_out(self, rules: Rules, score: int) -> bool:
        knockout = self.knockout_score(rules)
        return knockout is not None and score >= knockout

    def bonuses(self, rules: Rules, scores: Sequence[int], rounds_won: Sequence[int]) -> tuple[int, ...]:
        """Returns, by seat, what the standings show beside the totals, if anything."""
        return ()

    def lead(self, rules: Rules, score: int) -> int:
        """Puts a total on a scale where more is better."""
        return score if rules.scoring == "bounty" else -score

    def has_limit(self, rules: Rules) -> bool:
        return any(rules.options()[name] is not None for name in self.limits)

    def limit_reached(self, rules: Rules, scores: Sequence[int], rounds_played: int) -> str | None:
        """Names the one of `limits` that ends the game now, if any does."""
        if rules.target_score is not None and max(scores) >= rules.target_score:
            leaders = {rules.side_of(seat) for seat, score in enumerate(scores) if score == max(scores)}
            if len(leaders) == 1 or not self.plays_off_ties:
                return "target_score"
        return "max_rounds" if rounds_played >= (rules.max_rounds or LAST_POSSIBLE_ROUND) else None
