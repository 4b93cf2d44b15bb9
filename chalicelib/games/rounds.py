"""Dealing a round, scoring it, and ending the game."""

from chalicelib.bots.memory import first_memory
from chalicelib.games.change import Draft
from chalicelib.games.events import GameEnded, RoundEnded, RoundStarted
from chalicelib.games.game import Game, GameReason, GameResult, RoundResult
from chalicelib.rummy.deal import SEED_BYTES, commitment, deal
from chalicelib.rummy.rules import LAST_POSSIBLE_ROUND
from chalicelib.rummy.scenario import stack
from chalicelib.rummy.scoring import gains, lead


def start_round(draft: Draft) -> None:
    game, seat_count = draft.game, len(draft.game.seats)
    seed = draft.rng.randbytes(SEED_BYTES)
    if game.last_round is not None:
        state = deal(game.rules, seat_count, (game.last_round.dealer + 1) % seat_count, seed)
    elif game.scenario is not None:
        state = stack(game.rules, seat_count, game.scenario, seed)
        for number, score in enumerate(game.scenario.scores):
            game = game.with_seat(number, game.seats[number]._replace(score=score))
    else:
        state = deal(game.rules, seat_count, draft.rng.randrange(seat_count), seed)
    number, top = game.round_number + 1, state.discard[-1]
    draft.events.append(
        RoundStarted(number, state.dealer, state.turn, len(state.stock), top, commitment(seed), state.hands)
    )
    draft.game = game._replace(
        status="playing",
        round=state,
        round_number=number,
        round_first_seq=draft.last_seq,
        memory=first_memory(seat_count, top) if any(seat.bot == "hard" for seat in game.seats) else None,
    )
    draft.restart_clock()


def end_round(draft: Draft) -> None:
    """Scores the round, or cuts it short if it has no ending, and waits for a decision."""
    game = draft.game
    state = game.round_in_play()
    gained = gains(game.rules, state)
    seats = tuple(seat._replace(score=seat.score + gain) for seat, gain in zip(game.seats, gained, strict=True))
    result = RoundResult(
        number=game.round_number,
        reason=state.ending or "abandoned",
        winner=state.turn if state.ending == "out" else None,
        seed=state.seed,
        dealer=state.dealer,
        hands=state.hands,
        gains=gained,
        scores=tuple(seat.score for seat in seats),
    )
    draft.events.append(RoundEnded(result))
    draft.game = game._replace(status="between_rounds", seats=seats, round=None, memory=None, last_round=result)
    draft.restart_clock()


def limit_reached(game: Game) -> GameReason | None:
    target = game.rules.target_score
    if target is not None and any(seat.score >= target for seat in game.seats):
        return "target_score"
    return "max_rounds" if game.round_number >= (game.rules.max_rounds or LAST_POSSIBLE_ROUND) else None


def end_game(draft: Draft, reason: GameReason) -> None:
    game = draft.game
    merits = [(seat.left is None, seat.left_seq, lead(game.rules, seat.score)) for seat in game.seats]
    ranks = [1 + sum(other > merit for other in merits) for merit in merits]
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    result = GameResult(reason, tuple((seat, ranks[seat], game.seats[seat].score) for seat in order))
    draft.events.append(GameEnded(result))
    draft.game = game._replace(status="finished", result=result, deadline=None)
