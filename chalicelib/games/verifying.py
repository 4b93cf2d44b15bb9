"""Plays a game again from its seeds and its events, and compares each step with what was recorded."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random

from chalicelib.common.refusals import Refusal
from chalicelib.games.change import Draft, Moment
from chalicelib.games.events import Event, GameEnded, RoundEnded, RoundStarted
from chalicelib.games.game import Game
from chalicelib.games.rounds import deal_round, end_game, end_round
from chalicelib.rummy.events import RoundEvent, marked
from chalicelib.rummy.replaying import replay_move

_OF_PLAY = RoundEvent | RoundStarted | RoundEnded | GameEnded


class Mismatch(Exception):
    """Its message names no card, since the game may still be under way."""


def verify(game: Game, history: Sequence[Event]) -> None:
    """`history` is every event from the first. Who came and went is taken on trust. Raises Mismatch."""
    if len(history) != game.event_seq:
        raise Mismatch(f"the game counts {game.event_seq} events, but its history has {len(history)}")
    numbers = [*(seq for seq, event in enumerate(history, 1) if isinstance(event, _OF_PLAY)), len(history) + 1]
    recorded = list(map(_as_if_by_hand, _of_play(history)))
    seeds = [event.result.seed for event in recorded if isinstance(event, RoundEnded)]
    seeds += [game.round.seed] if game.round else []
    replay, position = _before_the_deal(game), 0
    while position < len(recorded):
        draft = Draft(replay, Moment(0, Random(0)))
        try:
            _take_a_step(draft, map(recorded.__getitem__, range(position, len(recorded))), seeds)
        except Refusal as refusal:
            raise Mismatch(
                f"the rules refuse the step that begins at event {numbers[position]}: {refusal.code}"
            ) from None
        for event in map(_as_if_by_hand, _of_play(draft.events)):
            if [event] != recorded[position : position + 1]:
                raise Mismatch(f"event {numbers[position]} is not the {type(event).__name__} that the replay gives")
            position += 1
        replay = draft.game
    for part, replayed in _outcome(replay).items():
        if replayed != _outcome(game)[part]:
            raise Mismatch(f"the game's {part} is not what its events lead to")


def _before_the_deal(game: Game) -> Game:
    seats = tuple(seat._replace(score=0) for seat in game.seats)
    return Game(game.id, game.rules, game.settings, seats, "", "", 0, 0, scenario=game.scenario)


def _take_a_step(draft: Draft, coming: Iterator[Event], seeds: Sequence[bytes]) -> None:
    """Replays a deal, a move, or the end of a round or of the game."""
    game, first = draft.game, next(coming)
    if game.is_over:
        raise game.wrong_status()
    if isinstance(first, RoundEnded):
        end_round(draft)
    elif isinstance(first, RoundEvent) and game.round is not None and not game.round.ending:
        _, state, events = replay_move(game.rules, game.round, chain([first], coming))
        draft.game = game._replace(round=state)
        draft.events += events
    elif isinstance(first, RoundStarted) and game.round is None and game.round_number < len(seeds):
        deal_round(draft, seeds[game.round_number], first.dealer)
    elif isinstance(first, GameEnded) and game.round is None:
        end_game(draft, first.result.reason)
    else:
        raise game.wrong_status()


def _of_play(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if isinstance(event, _OF_PLAY)]


def _as_if_by_hand(event: Event) -> Event:
    """Removes the marks of what the server played for an absent player."""
    if isinstance(event, RoundEnded):
        return RoundEnded(event.result._replace(stand_ins=()))
    return marked(event, automatic=False)


def _outcome(game: Game) -> dict[str, object]:
    return {
        "round in play": game.round and game.round._replace(wishes=()),
        "round number": game.round_number,
        "score": [seat.score for seat in game.seats],
        "last round": game.last_round and game.last_round._replace(stand_ins=()),
        "list of seats that are out": game.eliminated,
        "result": game.result and game.result._replace(rating_changes=(), is_void=False),
    }
