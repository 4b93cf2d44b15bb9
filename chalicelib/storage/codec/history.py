"""The stored form of events, and of the commits that hold them."""

from collections.abc import Sequence
from typing import NamedTuple

from chalicelib.games import events as of_game
from chalicelib.games.events import Event
from chalicelib.rummy import events as of_round
from chalicelib.storage.codec.games import GAME_RESULT, ROUND_RESULT
from chalicelib.storage.codec.layout import Each, Layout, OneOf
from chalicelib.storage.codec.packing import pack_bare, unpack_bare
from chalicelib.storage.codec.variants import CODECS
from chalicelib.storage.codec.variants.base import MELD

# A new fact gets a new event, with a tag that neither this list nor a variant's has.
EVENT = OneOf(
    {
        0: Layout(of_round.DrewStock, "seat card automatic"),
        1: Layout(of_round.DrewDiscard, "seat card discard_top"),
        2: Layout(of_round.PutBack, "seat card automatic"),
        3: Layout(of_round.Discarded, "seat card automatic"),
        4: Layout(of_round.Melded, "seat cards meld_id owner meld", nested={"meld": MELD}),
        5: Layout(of_round.LaidOff, "seat cards meld_id owner meld", nested={"meld": MELD}),
        6: Layout(of_round.JokerSwapped, "seat card meld_id owner meld", nested={"meld": MELD}),
        7: Layout(of_round.StockRebuilt, "stock_count discard_top"),
        8: Layout(of_game.PlayerJoined, "player_id"),
        9: Layout(of_game.PlayerLeft, "player_id seat reason"),
        10: Layout(of_game.PlayerReturned, "player_id seat"),
        11: Layout(
            of_game.RoundStarted,
            "round_number dealer turn stock_count discard_top deal_commitment hands",
            added=["wild_card", "covered"],
        ),
        12: Layout(of_game.TurnTimedOut, "seat"),
        13: Layout(of_game.HostChanged, "seat"),
        14: Layout(of_game.Decided, "seat choice"),
        15: Layout(of_game.RoundEnded, "result", nested={"result": ROUND_RESULT}),
        16: Layout(of_game.GameEnded, "result", nested={"result": GAME_RESULT}),
        17: Layout(of_game.RematchCreated, "rematch_id"),
        18: Layout(of_round.DrewFromPile, "seat cards discard_top"),
        19: Layout(of_round.Passed, "seat automatic"),
        26: Layout(of_round.Bought, "seat card penalty_card discard_top"),
        27: Layout(of_game.CalledOff, "by"),
    },
    *(codec.events for codec in CODECS),
)


class Commit(NamedTuple):
    version: int
    first_seq: int
    at: int
    packed_events: bytes
    """Left packed until somebody reads the history; a move only carries it along."""
    mover: int | None
    fingerprint: bytes | None
    """Of the mover's actions, when the commit was a move."""

    def events(self) -> list[Event]:
        return list(map(EVENT.read, unpack_bare(self.packed_events)))


COMMITS = Each(Layout(Commit, "version first_seq at packed_events mover fingerprint"))


def pack_events(events: Sequence[Event]) -> bytes:
    return pack_bare(list(map(EVENT.write, events)))
