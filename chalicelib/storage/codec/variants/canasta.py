"""The stored form of Canasta's state, its scores and its events."""

from chalicelib.rummy.variants.canasta.scoring import SideScore, SideScores
from chalicelib.rummy.variants.canasta.state import CanastaRound, DrewTwo, PassedLate, RedThree
from chalicelib.storage.codec.layout import Each, Layout
from chalicelib.storage.codec.variants.base import VariantCodec

_SIDE = Layout(SideScore, "melded_points natural_canastas mixed_canastas red_threes going_out_points hand_points")

CODEC = VariantCodec(
    records={
        7: Layout(CanastaRound, "minimums red_threes is_exposed earlier_melds"),
        8: Layout(SideScores, "sides", nested={"sides": Each(_SIDE)}),
    },
    events={
        23: Layout(RedThree, "seat set_aside drawn replacement"),
        24: Layout(DrewTwo, "seat cards drawn automatic"),
        25: Layout(PassedLate, "seat automatic"),
    },
)
