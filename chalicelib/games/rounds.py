"""Dealing a round, scoring it, and ending the game."""

from chalicelib.bots.memory import first_memory
from chalicelib.games.change import Draft
from chalicelib.games.events import GameEnded, RoundEnded, RoundStarted
from chalicelib.games.game import GameReason, GameResult, RoundResult
from chalicelib.rummy.deal import SEED_BYTES, commitment
from chalicelib.rummy.moves import play
from chalicelib.rummy.scoring import Settlement


def start_round(draft: Draft) -> None:
    game, variant, seat_count = draft.game, draft.game.variant, len(draft.game.seats)
    seed = draft.rng.randbytes(SEED_BYTES)
    if game.last_round is not None:
        state = variant.deal(game.rules, seat_count, (game.last_round.dealer + 1) % seat_count, seed)
    elif game.scenario is not None:
        state = variant.stack(game.rules, seat_count, game.scenario, seed)
        for number, score in enumerate(game.scenario.scores):
            game = game.with_seat(number, game.seats[number]._replace(score=score))
    else:
        state = variant.deal(game.rules, seat_count, draft.rng.randrange(seat_count), seed)
    number, top = game.round_number + 1, state.discard_top
    draft.events.append(
        RoundStarted(number, state.dealer, state.turn, len(state.stock), top, commitment(seed), state.hands)
    )
    first_seq = draft.last_seq
    state, events = play(game.rules, state, variant.first_actions(game.rules))
    draft.events += events
    draft.game = game._replace(
        status="playing",
        round=state,
        round_number=number,
        round_first_seq=first_seq,
        memory=first_memory(seat_count, top) if any(seat.bot == "hard" for seat in game.seats) else None,
    )
    draft.restart_clock()


def end_round(draft: Draft) -> None:
    """Scores the round, or cuts it short if it has no ending, and waits for a decision."""
    game = draft.game
    state = game.round_in_play()
    unscored = Settlement(None, (0,) * len(game.seats))
    winner, gained, breakdown = game.variant.settle(game.rules, state) if state.ending else unscored
    seats = tuple(seat._replace(score=seat.score + gain) for seat, gain in zip(game.seats, gained, strict=True))
    result = RoundResult(
        number=game.round_number,
        reason=state.ending or "abandoned",
        winner=winner,
        seed=state.seed,
        dealer=state.dealer,
        hands=state.hands,
        gains=gained,
        scores=tuple(seat.score for seat in seats),
        breakdown=breakdown,
    )
    draft.events.append(RoundEnded(result))
    draft.game = game._replace(status="between_rounds", seats=seats, round=None, memory=None, last_round=result)
    draft.restart_clock()


def end_game(draft: Draft, reason: GameReason) -> None:
    game = draft.game
    merits = [(seat.left is None, seat.left_seq, game.variant.lead(game.rules, seat.score)) for seat in game.seats]
    ranks = [1 + sum(other > merit for other in merits) for merit in merits]
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    result = GameResult(reason, tuple((seat, ranks[seat], game.seats[seat].score) for seat in order))
    draft.events.append(GameEnded(result))
    draft.game = game._replace(status="finished", result=result, deadline=None)
