"""What a soak must have met for its passing to mean anything."""

from chalicelib.rummy.variants.registry import REGISTRY
from tests.soak.faults import FAULTS
from tests.soak.referee import CHECKS, CLUB_CHECKS

EXPECTED = {
    "Moves": (
        "moves",
        "replayed",
        "refused",
        "store calls",
        "lost races",
        "rounds",
        "time-outs",
        "leavers",
        "purchases",
    ),
    "Games dealt": (*REGISTRY, "with house rules", "with other options", "with computer players", "with partners"),
    "Lobbies": ("invitations", "invitations accepted", "invitations declined", "lobbies removed"),
    "Ratings": ("rated games", "rated games with a deleted player", "places on the boards"),
    "Clubs": ("clubs", "club games", "messages", "messages reported", "games called off"),
    "Tournaments": (
        "tournaments finished",
        "tables finished",
        "tables awarded",
        "tables void",
        "tables walkover",
        "withdrawals",
        "tables of pairs",
        "tables of three or more",
    ),
    "Deletions": (
        "deletions",
        "erased under faults",
        "seats left in mid-game",
        "external ids used again",
        "ranked players erased",
    ),
    "Spoilers": ("spoilers' calls",),
    "Times that the referee looked whether": (*CHECKS, *CLUB_CHECKS),
    "Faults": FAULTS,
}
RARE = (
    "tables void",
    "tables walkover",
    "tables awarded",
    "tables of pairs",
    "tables of three or more",
    "messages reported",
    "with partners",
    "places on the boards",
    "ranked players erased",
    "rated games with a deleted player",
)
MOVES_TO_MEET_THE_USUAL, MOVES_TO_MEET_THE_RARE = 20_000, 100_000


def never_met(counts, moves):
    """Of what a run of this many moves should meet."""
    unmet = [name for names in EXPECTED.values() for name in names if not counts[name]]
    return [name for name in unmet if moves >= (MOVES_TO_MEET_THE_RARE if name in RARE else MOVES_TO_MEET_THE_USUAL)]


def summary(counts):
    for heading, names in EXPECTED.items():
        yield f"{heading}:"
        yield from (f"{counts[name]:>12,}  {name}" for name in names)
