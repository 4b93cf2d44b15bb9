"""Hints during a round, and the review of one that has ended."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from chalicelib.bots.coach import Advice, Judgement, advise, judge
from chalicelib.bots.memory import Memory, first_memory, remember
from chalicelib.games.events import Event, PlayerLeft, PlayerReturned, RoundEnded, RoundStarted, TurnTimedOut
from chalicelib.games.game import Game
from chalicelib.games.rounds import dealt_round
from chalicelib.rummy.actions import DRAW_STOCK, Actions
from chalicelib.rummy.events import RoundEvent, ends_turn, public
from chalicelib.rummy.replaying import replay_move
from chalicelib.rummy.state import SeatView


class Decision(NamedTuple):
    """A draw from the stock, or the rest of a turn, however many requests it was sent in."""

    seq: int
    view: SeatView
    memory: Memory
    move: Actions


class Reviewed(NamedTuple):
    seq: int
    played: Actions
    judgement: Judgement


def hint(game: Game, events: Iterable[Event]) -> Advice:
    """Advises the seat on turn. `events` are the round's, and are read only if the game keeps no memory."""
    memory = game.memory
    if memory is None:
        for event in events:
            if isinstance(event, RoundStarted):
                memory = first_memory(len(game.seats), event.discard_top)
            elif memory and isinstance(event, RoundEvent):
                memory = remember(memory, [public(event)])
    return advise(game.view_on_turn(), memory)


def review(
    game: Game, seat: int, events: Sequence[tuple[int, Event]], after: int, most: int
) -> tuple[list[Reviewed], bool]:
    """Judges a page of a seat's decisions, and says whether more follow. `events` are a round's, each with its seq."""
    page = list(islice((each for each in _decisions(game, seat, events) if each.seq > after), most + 1))
    return [Reviewed(seq, move, judge(view, memory, move)) for seq, view, memory, move in page[:most]], len(page) > most


def _decisions(game: Game, seat: int, events: Sequence[tuple[int, Event]]) -> Iterator[Decision]:
    """Replays the round, and yields the moves in which the seat's own player had a choice."""
    started, ended = events[0][1], events[-1][1]
    assert isinstance(started, RoundStarted)
    assert isinstance(ended, RoundEnded)
    result = ended.result
    scores = tuple([score - gain for score, gain in zip(result.scores, result.gains, strict=True)])
    state, by_dealer = game.variant.after_deal(dealt_round(game, result.number, result.dealer, result.seed, scores))
    memory = first_memory(len(game.seats), started.discard_top)
    plays = [(seq, event) for seq, event in events if isinstance(event, RoundEvent)]
    by_the_server = _played_by_the_server(game, seat, events)
    position = len(by_dealer)
    while position < len(plays):
        coming = (plays[index][1] for index in range(position, len(plays)))
        move, after, happened = replay_move(game.rules, state, coming)
        seqs = [seq for seq, _ in plays[position : position + len(happened)]]
        is_whole = move[-1] == DRAW_STOCK or ends_turn(happened[-1]) or after.ending
        if state.turn == seat and state.step != "draw_stock" and is_whole and by_the_server.isdisjoint(seqs):
            yield Decision(seqs[0], game.variant.view_on_turn(game.rules, state, scores), memory, move)
        state, memory, position = after, remember(memory, list(map(public, happened))), position + len(happened)


def _played_by_the_server(game: Game, seat: int, events: Sequence[tuple[int, Event]]) -> set[int]:
    """Returns the seq of each event that followed a time-out, or came while a stand-in had the seat."""
    own = [
        event
        for _, event in events
        if isinstance(event, PlayerLeft | PlayerReturned | TurnTimedOut) and event.seat == seat
    ]
    ended = events[-1][1]
    assert isinstance(ended, RoundEnded)
    is_away = isinstance(own[0], PlayerReturned) if own else seat in ended.result.stand_ins
    is_away |= 0 < game.seats[seat].left_seq < events[0][0]
    found = set()
    for seq, event in events:
        if isinstance(event, PlayerLeft | PlayerReturned) and event.seat == seat:
            is_away = isinstance(event, PlayerLeft)
        if is_away or getattr(event, "automatic", False):
            found.add(seq)
    return found
