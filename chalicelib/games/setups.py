"""What a new table is made from: a player's own choices, a quick match's, or the game that it is a rematch of."""

from typing import Literal, NamedTuple, TypeAlias

from chalicelib.bots.players import Level
from chalicelib.common.refusals import invalid_field
from chalicelib.games.game import ExternalRef, Game, TableSettings
from chalicelib.games.partners import present_partner
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.variants.registry import REGISTRY, choose_rules, in_latest_edition, variant_of

Pace: TypeAlias = Literal["live", "daily", "relaxed"]

LOBBY_SECONDS = 14 * 24 * 3600
LIVE_LOBBY_SECONDS = 600
_TURN_SECONDS: dict[Pace, int] = {"live": 60, "daily": 24 * 3600, "relaxed": 3 * 24 * 3600}


class Setup(NamedTuple):
    rules: Rules
    settings: TableSettings
    bots: tuple[Level, ...] = ()
    scenario: Scenario | None = None
    invited: tuple[str, ...] = ()
    """Player ids."""
    external_ref: ExternalRef | None = None
    rematch_of: str | None = None
    lobby_seconds: int = LOBBY_SECONDS
    chosen_options: tuple[str, ...] = ()
    """The names of the options that the request set."""
    partner: str | None = None
    club_id: str | None = None
    is_among_strangers: bool = False
    """It is the rematch of a game without chat."""


class MatchSearch(NamedTuple):
    """What somebody asks of quick match. Only equal searches are matched."""

    variant: str
    seat_count: int
    pace: Pace = "relaxed"
    rated: bool = False
    fill_with_bots_after: int | None = None

    @property
    def extras(self) -> tuple[object, ...]:
        """The later fields, or nothing if all have their defaults. Stored keys and fingerprints depend on that."""
        return () if self == MatchSearch(self.variant, self.seat_count) else self[2:]


def standard_rules(variant: str, seat_count: int) -> Rules:
    """Returns the rules of a quick match, which every rated game has too."""
    return choose_rules(variant, REGISTRY[variant].quick_match_options, seat_count)


def quick_match_setup(search: MatchSearch) -> Setup:
    if search.rated and search.fill_with_bots_after:
        raise invalid_field("fill_with_bots_after", "cannot go with rated: a rated game has people only")
    lifetime = LIVE_LOBBY_SECONDS if search.pace == "live" else LOBBY_SECONDS
    fill_after = search.fill_with_bots_after if (search.fill_with_bots_after or 0) <= lifetime else None
    settings = TableSettings(
        search.seat_count,
        _TURN_SECONDS[search.pace],
        next_round="auto",
        visibility="public",
        hints=not search.rated,
        shuffle_seats=True,
        rated=search.rated,
        fill_with_bots_after=fill_after,
        quick_match=True,
    )
    return Setup(standard_rules(search.variant, search.seat_count), settings, lobby_seconds=fill_after or lifetime)


def rematch_setup(game: Game, host_id: str) -> Setup:
    if game.status != "finished":
        raise game.wrong_status()
    bots = tuple(seat.bot for seat in game.seats if seat.bot and not seat.left)
    others = (seat.player_id for seat in game.seats if seat.player_id != host_id and seat.left != "left")
    settings = game.settings._replace(
        seat_count=len(game.seats), visibility="private", fill_with_bots_after=None, quick_match=False
    )
    # Whoever offers a live game waits at the table, and must not be dealt in long after they have gone.
    lifetime = LIVE_LOBBY_SECONDS if settings.is_live else LOBBY_SECONDS
    rules = in_latest_edition(game.rules)
    setup = Setup(rules, settings, bots, None, tuple(filter(None, others)), game.external_ref, game.id, lifetime)
    setup = setup._replace(club_id=game.club_id, is_among_strangers=not game.has_chat)
    return setup if settings.shuffle_seats else setup._replace(partner=present_partner(game, host_id))


def require_workable(setup: Setup, people: int) -> None:
    """Refuses a setup that cannot be played. `people` is how many sit down as the table opens."""
    rules, settings, variant = setup.rules, setup.settings, variant_of(setup.rules)
    seat_count = settings.seat_count
    variant.require_playable(rules, seat_count)
    if people > seat_count:
        raise invalid_field("players", f"seat_count is {seat_count}, so at most {seat_count} fit")
    room, seated = seat_count - people, "you" if people == 1 else "the players"
    if len(setup.bots) > room:
        raise invalid_field("bots", f"seat_count is {seat_count} and counts {seated}, so at most {room} fit")
    if len(setup.invited) > room - len(setup.bots):
        raise invalid_field(
            "invite", f"seat_count is {seat_count}, which leaves {room - len(setup.bots)} seats to hold"
        )
    if settings.next_round == "auto" and not variant.has_limit(rules):
        *first, last = (f"rules.{name}" for name in variant.limits)
        raise invalid_field("next_round", f"auto needs {', '.join(first)} or {last}")
    if settings.untimed and settings.visibility == "public":
        raise invalid_field("untimed", "is for private tables, since strangers could keep each other waiting")
    if setup.club_id is not None and settings.visibility == "public":
        raise invalid_field("visibility", "cannot be public at a club's table, which only its members see")
    if setup.scenario is not None:
        if settings.shuffle_seats:
            raise invalid_field("shuffle_seats", "cannot go with a scenario, which deals by seat")
        variant.stack(rules, seat_count, setup.scenario, seed=b"")
