"""Dealing a round, scoring it, and ending the game."""

from collections.abc import Sequence

from chalicelib.bots.memory import first_memory
from chalicelib.games.change import Draft
from chalicelib.games.events import GameEnded, RoundEnded, RoundStarted
from chalicelib.games.game import Game, GameResult, RoundResult
from chalicelib.rummy.deal import SEED_BYTES, commitment
from chalicelib.rummy.moves import play
from chalicelib.rummy.state import Round


def start_round(draft: Draft) -> None:
    deal_round(draft, draft.rng.randbytes(SEED_BYTES))


def deal_round(draft: Draft, seed: bytes, first_dealer: int | None = None) -> None:
    game, variant, seat_count = draft.game, draft.game.variant, len(draft.game.seats)
    number, out = game.round_number + 1, dict(game.eliminated)
    if game.last_round is not None:
        dealer = variant.next_dealer(game.rules, seat_count, game.last_round.dealer, game.last_round.winner, out)
    elif game.scenario is not None:
        dealer = 0  # The scenario decides it.
        for seat, score in enumerate(game.scenario.scores):
            game = game.with_seat(seat, game.seats[seat]._replace(score=score))
    else:
        dealer = draft.rng.randrange(seat_count) if first_dealer is None else first_dealer
    state = dealt_round(game, number, dealer, seed, game.scores)
    top, covered = state.discard_top, () if game.scenario and number == 1 else state.discard[:-1]
    started = RoundStarted(number, state.dealer, state.turn, len(state.stock), top, commitment(seed), state.hands)
    draft.events.append(started._replace(wild_card=state.wild_card, covered=covered))
    first_seq = draft.last_seq
    state, by_dealer = variant.after_deal(state)
    state, by_first_player = play(game.rules, state, variant.first_actions(game.rules))
    draft.events += [*by_dealer, *by_first_player]
    draft.game = game._replace(
        status="playing",
        round=state,
        round_number=number,
        round_first_seq=first_seq,
        memory=first_memory(seat_count, top) if any(seat.bot == "hard" for seat in game.seats) else None,
    )
    draft.restart_clock()


def dealt_round(game: Game, number: int, dealer: int, seed: bytes, scores: Sequence[int]) -> Round:
    if game.scenario is not None and number == 1:
        return game.variant.stack(game.rules, len(game.seats), game.scenario, seed)
    return game.variant.deal(game.rules, len(game.seats), dealer, seed, scores, number)


def end_round(draft: Draft) -> None:
    """Scores the round, or cuts it short if it has no ending, and waits for a decision."""
    game = draft.game
    state = game.round_in_play()
    settle = game.variant.settle if state.ending else game.variant.unscored
    winner, gained, breakdown, reason = settle(game.rules, state)
    seats = tuple(seat._replace(score=seat.score + gain) for seat, gain in zip(game.seats, gained, strict=True))
    result = RoundResult(
        number=game.round_number,
        reason=reason or state.ending or "abandoned",
        winner=winner,
        seed=state.seed,
        dealer=state.dealer,
        hands=state.hands,
        gains=gained,
        scores=tuple(seat.score for seat in seats),
        breakdown=breakdown,
        wild_card=state.wild_card,
        stand_ins=tuple(number for number, seat in enumerate(seats) if seat.left),
    )
    draft.events.append(RoundEnded(result))
    draft.game = game._replace(
        status="between_rounds",
        seats=seats,
        round=None,
        memory=None,
        wish_changes=None,
        call_offs=(),
        last_round=result,
        rounds_won=_rounds_won(game, winner),
        eliminated=_eliminated(game, result),
    )
    if draft.game.eliminated and not draft.game.is_person_in_play(game.host):
        draft.replace_host()
    draft.restart_clock()


def end_game(draft: Draft, reason: str) -> None:
    game = draft.game
    scores = game.scores
    merits = [_merit(game, seat) for seat in range(len(scores))]
    ranks = [1 + sum(other > merit for other in merits) for merit in merits]
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    standings = tuple((seat, ranks[seat], scores[seat]) for seat in order)
    result = GameResult(reason, standings, game.variant.bonuses(game.rules, scores, game.rounds_won))
    draft.events.append(GameEnded(result))
    draft.game = game._replace(status="finished", result=result, deadline=None, away=(), call_offs=())


def _merit(game: Game, number: int) -> tuple[int, ...]:
    """Orders seats for the standings: by staying or leaving later, then by rounds lasted, and then by the total."""
    seat, lasted = game.seats[number], dict(game.eliminated).get(number, game.round_number + 1)
    return not seat.left_seq, seat.left_seq, lasted, game.variant.lead(game.rules, seat.score)


def _rounds_won(game: Game, winner: int | None) -> tuple[int, ...]:
    if not game.variant.counts_rounds_won:
        return ()
    return tuple(won + (seat == winner) for seat, won in enumerate(game.rounds_won or (0,) * len(game.seats)))


def _eliminated(game: Game, result: RoundResult) -> tuple[tuple[int, int], ...]:
    out = [seat for seat, score in enumerate(result.scores) if game.variant.is_out(game.rules, score)]
    return (*game.eliminated, *((seat, result.number) for seat in out if not game.is_eliminated(seat)))
