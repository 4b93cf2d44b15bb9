"""A private group of players, who has a say in it, and what its games add up to."""

from typing import NamedTuple

from chalicelib.common.refusals import Refusal
from chalicelib.games.game import Game

MOST_MEMBERS = 200
# Both lists are capped, or coming and going could grow the record without end.
REMOVED_KEPT = 200
DEPARTED_KEPT = 8


class Club(NamedTuple):
    id: str
    name: str
    join_code: str
    created_at: int
    fingerprint: bytes
    """It tells a repeat of the request that made the club from another with the same key."""
    members: tuple[str, ...] = ()
    """Player ids, in the order in which they joined."""
    organisers: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    """The present code no longer lets these players in."""
    departed: tuple[str, ...] = ()
    """The last few players to leave, so that a repeated leave is recognised."""

    def require_member(self, player_id: str) -> None:
        if player_id not in self.members:
            raise no_such_club()

    def require_organiser(self, player_id: str) -> None:
        self.require_member(player_id)
        if player_id not in self.organisers:
            raise Refusal("not_organiser", "Only an organiser of the club can do that.")

    def joined_by(self, player_id: str) -> "Club":
        """The first member organises it."""
        if player_id in self.members:
            return self
        if player_id in self.removed:
            raise no_club_with_code()
        if len(self.members) >= MOST_MEMBERS:
            raise Refusal("club_full", f"This club has {MOST_MEMBERS} members, which is the most.", limit=MOST_MEMBERS)
        return self._replace(
            members=(*self.members, player_id),
            organisers=self.organisers or (player_id,),
            departed=_without(self.departed, player_id),
        )

    def without(self, player_id: str) -> "Club":
        """If the last organiser goes, the member of longest standing takes over."""
        members = _without(self.members, player_id)
        return self._replace(members=members, organisers=_without(self.organisers, player_id) or members[:1])

    def left_by(self, player_id: str) -> "Club":
        return self.without(player_id)._replace(departed=(*self.departed, player_id)[-DEPARTED_KEPT:])

    def removing(self, player_id: str) -> "Club":
        """It also shuts out one who has just left, or they could dodge a removal and come back."""
        if player_id in self.removed:
            return self
        return self.without(player_id)._replace(removed=(*self.removed, player_id)[-REMOVED_KEPT:])

    def with_code(self, code: str) -> "Club":
        """Whoever is given the new code is welcome."""
        return self if code == self.join_code else self._replace(join_code=code, removed=())

    def with_organiser(self, player_id: str) -> "Club":
        if player_id not in self.members:
            raise no_such_member()
        return self if player_id in self.organisers else self._replace(organisers=(*self.organisers, player_id))

    def without_organiser(self, player_id: str) -> "Club":
        if self.organisers == (player_id,):
            raise Refusal("last_organiser", "A club needs an organiser. Appoint another first.")
        return self._replace(organisers=_without(self.organisers, player_id))


class Membership(NamedTuple):
    """One member's record in one club."""

    joined_at: int
    played: int = 0
    won: int = 0
    points: float = 0

    def counting(self, game: Game, seat: int, times: int) -> "Membership":
        """Adds a finished game of the club, or with -1 takes it out again. Only the sides with a person count."""
        rules, ranks = game.rules, game.ranks
        own_side, other_sides = rules.side_of(seat), dict[int, int]()
        for number, other in enumerate(game.seats):
            if (side := rules.side_of(number)) != own_side and (other.bot is None or other.left):
                other_sides[side] = min(ranks[number], other_sides.get(side, ranks[number]))
        if not other_sides or game.scenario is not None:
            return self
        points = sum(duel_points(ranks[seat], rank) for rank in other_sides.values())
        return self._replace(
            played=self.played + times, won=self.won + times * game.has_won(seat), points=self.points + times * points
        )


def duel_points(own_rank: int, other_rank: int) -> float:
    """A player gets 1 for each opponent who finishes behind them, and a half for a tie."""
    return 0.5 if own_rank == other_rank else float(own_rank < other_rank)


def no_such_club() -> Refusal:
    """Gives one answer both for a club that does not exist and for one that is not the caller's."""
    return Refusal("not_found", "You are in no club with that id.", reason="unknown_club")


def no_club_with_code() -> Refusal:
    return Refusal("not_found", "No club that you can join has that code.", reason="unknown_club_code")


def no_such_member() -> Refusal:
    return Refusal("not_found", "That player is not a member of the club.", reason="not_a_member")


def _without(player_ids: tuple[str, ...], player_id: str) -> tuple[str, ...]:
    return tuple(each for each in player_ids if each != player_id)
