# Generated from openapi.yaml by `make openapi`. Do not edit.
"""A method for each operation of the API, and an iterator for each that has pages."""

from collections.abc import Iterator
from typing import Literal, Unpack, cast

from rummy_client import types
from rummy_client.calls import Call, Caller, items_after, new_key, pages


class Operations(Caller):
    def get_health(self) -> types.Health:
        """Check that the server is up.

        Does not touch the database."""
        return cast(types.Health, self._send(Call("GET", "/v1/health")))

    def get_config(self) -> types.ServerConfig:
        """See what this server has.

        Channels and identity providers are optional, so a client should look here before offering them."""
        return cast(types.ServerConfig, self._send(Call("GET", "/v1/config")))

    def list_variants(self) -> types.VariantList:
        """List the variants.

        Each with its default rules, and the options that a new game may change, from which a client can build
        its form."""
        return cast(types.VariantList, self._send(Call("GET", "/v1/variants")))

    def create_player(self, **body: Unpack[types.NameRequest]) -> types.Guest:
        """Create a guest.

        Keep the token: it is the guest's only credential, and is not shown again."""
        return cast(types.Guest, self._send(Call("POST", "/v1/players", body=body)))

    def get_me(self) -> types.Player:
        """Get the calling player.

        With their holiday, and whether they have a recovery key and chat alerts. It also shows whether a stored
        token still works."""
        return cast(types.Player, self._send(Call("GET", "/v1/me")))

    def rename_me(self, **body: Unpack[types.NameRequest]) -> types.Player:
        """Change the calling player's name.

        Tables at which the player already sits keep the old name."""
        return cast(types.Player, self._send(Call("PATCH", "/v1/me", body=body)))

    def delete_me(self) -> None:
        """Delete the calling player.

        Every token ends at once, so sending this again is `unauthenticated`. The player then leaves every game
        and their name is erased everywhere, normally within a minute or two."""
        self._send(Call("DELETE", "/v1/me"))

    def create_game(self, *, idempotency_key: str | None = None, **body: Unpack[types.CreateGameRequest]) -> types.Game:
        """Create a game.

        The caller hosts it. It starts by itself when the last seat is taken, which is at once if the rest are
        bots."""
        return cast(
            types.Game, self._send(Call("POST", "/v1/games", idempotency_key=idempotency_key or new_key(), body=body))
        )

    def list_games(
        self,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        filter: Literal["active", "your_turn", "finished"] | None = None,
    ) -> types.Inbox:
        """Read the inbox.

        The caller's games, latest change first. `finished` also holds cancelled games, and those left by
        choice."""
        return cast(
            types.Inbox,
            self._send(Call("GET", "/v1/games", query={"limit": limit, "cursor": cursor, "filter": filter})),
        )

    def all_games(
        self, *, limit: int | None = None, filter: Literal["active", "your_turn", "finished"] | None = None
    ) -> Iterator[types.InboxEntry]:
        """Yields every item of `list_games`, fetching each page as it is needed."""
        return (
            item
            for page in pages(lambda cursor: self.list_games(limit=limit, cursor=cursor, filter=filter))
            for item in page["items"]
        )

    def join_game(self, **body: Unpack[types.CodeRequest]) -> types.Game:
        """Join a game by its code.

        A player who is already seated gets the game too. One who is invited takes the seat that is held for
        them."""
        return cast(types.Game, self._send(Call("POST", "/v1/join", body=body)))

    def preview_table(self, code: str) -> types.Lobby:
        """Look at a table before joining it.

        As the list of lobbies would show it. Once it has started, this is refused as joining is."""
        return cast(types.Lobby, self._send(Call("GET", "/v1/join/{code}", path={"code": code})))

    def list_lobbies(
        self,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"] | None = None,
        all: bool | None = None,
    ) -> types.LobbyList:
        """List open public tables.

        By variant, then the longest waiting first. A page may be short and still have a `next_cursor`."""
        return cast(
            types.LobbyList,
            self._send(
                Call("GET", "/v1/lobbies", query={"limit": limit, "cursor": cursor, "variant": variant, "all": all})
            ),
        )

    def all_lobbies(
        self,
        *,
        limit: int | None = None,
        variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"] | None = None,
        all: bool | None = None,
    ) -> Iterator[types.Lobby]:
        """Yields every item of `list_lobbies`, fetching each page as it is needed."""
        return (
            item
            for page in pages(lambda cursor: self.list_lobbies(limit=limit, cursor=cursor, variant=variant, all=all))
            for item in page["items"]
        )

    def quick_match(self, *, idempotency_key: str | None = None, **body: Unpack[types.QuickMatchRequest]) -> types.Game:
        """Play with whoever is waiting.

        Joins the public table that has waited longest for just such a request, or opens one: default rules,
        shuffled seats and `next_round: auto`. Each variant has its own ending, which the game's `rules` show."""
        return cast(
            types.Game,
            self._send(Call("POST", "/v1/quick-match", idempotency_key=idempotency_key or new_key(), body=body)),
        )

    def start_game(self, id: str, **body: Unpack[types.StartRequest]) -> types.Game:
        """Start before every seat is taken.

        For the host, with a number of players that the variant is for. Open invitations are withdrawn. A game
        that has already started is returned as it is."""
        return cast(types.Game, self._send(Call("POST", "/v1/games/{id}/start", path={"id": id}, body=body)))

    def choose_partner(self, id: str, **body: Unpack[types.PartnerRequest]) -> types.Game:
        """Choose your partner.

        For the host, in the lobby of a game with partners. At the deal that player is seated opposite, also
        with `shuffle_seats`. If nobody fits the choice by then, the seats stay as they are. Not in a quick
        match."""
        return cast(types.Game, self._send(Call("PUT", "/v1/games/{id}/partner", path={"id": id}, body=body)))

    def leave_game(self, id: str, *, lobby_only: bool | None = None) -> None:
        """Leave a game.

        In a lobby this frees the seat. After the deal it is final, and a computer player takes the seat."""
        self._send(Call("POST", "/v1/games/{id}/leave", path={"id": id}, query={"lobby_only": lobby_only}))

    def resume_game(self, id: str) -> types.Game:
        """Take a seat back.

        For a player who lost it by missing three turns in a row, while the game lasts. It also takes up a
        `paused` game."""
        return cast(types.Game, self._send(Call("POST", "/v1/games/{id}/resume", path={"id": id})))

    def offer_call_off(self, id: str) -> types.Game:
        """Offer to call a game off, or agree to it.

        From the deal on. Once every person who is still playing has an offer standing, the game is `cancelled`
        and counts for nothing. An offer lapses after `turn_seconds`, five minutes at least, or when a round
        ends. It makes no move stale."""
        return cast(types.Game, self._send(Call("POST", "/v1/games/{id}/call-off", path={"id": id})))

    def withdraw_call_off(self, id: str) -> types.Game:
        """Withdraw your offer to call a game off.

        It is `wrong_status` if the game has ended meanwhile."""
        return cast(types.Game, self._send(Call("DELETE", "/v1/games/{id}/call-off", path={"id": id})))

    def kick_player(self, id: str, **body: Unpack[types.KickRequest]) -> types.Game:
        """Remove a player from the lobby.

        For the host. That player cannot join again, unless the host invites them."""
        return cast(types.Game, self._send(Call("POST", "/v1/games/{id}/kick", path={"id": id}, body=body)))

    def rematch(self, id: str) -> types.Game:
        """Play a finished game again.

        The first caller hosts a private lobby with the same rules, settings and bots, and as many seats as were
        played. Everyone who did not leave by choice is invited, and accepts by calling this too. It starts once
        no invitation is open and two seats are taken. With turns of under an hour, it is cancelled after ten
        minutes."""
        return cast(types.Game, self._send(Call("POST", "/v1/games/{id}/rematch", path={"id": id})))

    def invite_player(self, id: str, **body: Unpack[types.InviteRequest]) -> types.Game:
        """Invite a player.

        For the host, in the lobby. The invitation holds a seat until it is answered or withdrawn, or the game
        starts."""
        return cast(types.Game, self._send(Call("POST", "/v1/games/{id}/invitations", path={"id": id}, body=body)))

    def withdraw_invitation(self, id: str, player_id: str) -> types.Game:
        """Withdraw an invitation.

        For the host. It also clears away one that was declined. If the player has sat down, it is
        `wrong_status`."""
        return cast(
            types.Game,
            self._send(
                Call("DELETE", "/v1/games/{id}/invitations/{player_id}", path={"id": id, "player_id": player_id})
            ),
        )

    def list_invitations(self, *, limit: int | None = None, cursor: str | None = None) -> types.InvitationList:
        """List the caller's invitations.

        Those that can be accepted now, rematches included, newest first."""
        return cast(
            types.InvitationList, self._send(Call("GET", "/v1/invitations", query={"limit": limit, "cursor": cursor}))
        )

    def all_invitations(self, *, limit: int | None = None) -> Iterator[types.Invitation]:
        """Yields every item of `list_invitations`, fetching each page as it is needed."""
        return (
            item
            for page in pages(lambda cursor: self.list_invitations(limit=limit, cursor=cursor))
            for item in page["items"]
        )

    def accept_invitation(self, id: str) -> types.Game:
        """Accept an invitation.

        A player who is already seated gets the game too. An invitation that is no longer open is `not_found`."""
        return cast(types.Game, self._send(Call("POST", "/v1/games/{id}/accept", path={"id": id})))

    def decline_invitation(self, id: str) -> None:
        """Decline an invitation.

        It frees the seat, and the table sees the answer."""
        self._send(Call("POST", "/v1/games/{id}/decline", path={"id": id}))

    def get_game(
        self, id: str, *, after: int | None = None, sort: Literal["suit", "rank", "melds"] | None = None
    ) -> types.Game:
        """Get a game.

        As the caller may see it. If another seat's deadline has passed, this read enforces it."""
        return cast(
            types.Game, self._send(Call("GET", "/v1/games/{id}", path={"id": id}, query={"after": after, "sort": sort}))
        )

    def submit_move(self, id: str, **body: Unpack[types.MoveRequest]) -> types.MoveOutcome:
        """Make a move.

        One or more actions, applied in order, all or nothing. `draw_stock` must be the last action of its move.
        Sending the same move again is safe at any time: the answer then has `replayed: true`."""
        return cast(types.MoveOutcome, self._send(Call("POST", "/v1/games/{id}/moves", path={"id": id}, body=body)))

    def check_move(self, id: str, **body: Unpack[types.MoveCheckRequest]) -> types.MoveCheck:
        """Try actions without playing them.

        For staging a turn: undo by dropping actions. A check never shows a card from the stock."""
        return cast(types.MoveCheck, self._send(Call("POST", "/v1/games/{id}/moves/check", path={"id": id}, body=body)))

    def set_wishes(self, id: str, **body: Unpack[types.WishesRequest]) -> types.Game:
        """Say which discards you would buy.

        In Contract Rummy, on or off turn. It replaces your wishes for this round, which show only as
        `you.wishes`. It changes no `version` and sends no notice. After 12 changes in a minute with no move, it
        is `rate_limited`."""
        return cast(types.Game, self._send(Call("PUT", "/v1/games/{id}/wishes", path={"id": id}, body=body)))

    def decide(self, id: str, **body: Unpack[types.DecisionRequest]) -> types.Game:
        """Play on or tally up.

        Between rounds. The table's `next_round` setting says who decides. Repeating a recorded choice changes
        nothing."""
        return cast(types.Game, self._send(Call("POST", "/v1/games/{id}/decision", path={"id": id}, body=body)))

    def list_events(self, id: str, *, after: int | None = None, limit: int | None = None) -> types.EventPage:
        """Read a game's events.

        Oldest first, with only the private cards that belong to the caller."""
        return cast(
            types.EventPage,
            self._send(Call("GET", "/v1/games/{id}/events", path={"id": id}, query={"after": after, "limit": limit})),
        )

    def all_events(self, id: str, *, after: int | None = None, limit: int | None = None) -> Iterator[types.GameEvent]:
        """Yields every item of `list_events`, fetching each page as it is needed."""
        return items_after(after, lambda after: self.list_events(id, after=after, limit=limit))

    def list_rounds(self, id: str) -> types.ScoreSheet:
        """Read the score sheet.

        Every round that has ended, first to last, each with the seed that proves its deal."""
        return cast(types.ScoreSheet, self._send(Call("GET", "/v1/games/{id}/rounds", path={"id": id})))

    def get_round(self, id: str, number: int, *, after: int | None = None) -> types.RoundReplay:
        """Replay a round.

        With the cards dealt to each seat, and every card shown. A round that has not ended is `not_found`."""
        return cast(
            types.RoundReplay,
            self._send(
                Call("GET", "/v1/games/{id}/rounds/{number}", path={"id": id, "number": number}, query={"after": after})
            ),
        )

    def get_hint(self, id: str) -> types.Hint:
        """Get a suggested move.

        The move that a `hard` computer player would make, ready to send, with its reason. It is worked out from
        what the caller can see and has seen. If the hand can go out, it does, unless melds score and playing on
        is worth more."""
        return cast(types.Hint, self._send(Call("GET", "/v1/games/{id}/hint", path={"id": id})))

    def get_review(self, id: str, number: int, *, after: int | None = None) -> types.Review:
        """Review your play in a round.

        Judges each of the caller's decisions from what they could see at the time, also at a table without
        hints. Moves that the server made for them are left out. A round that has not ended is `not_found`."""
        return cast(
            types.Review,
            self._send(
                Call(
                    "GET",
                    "/v1/games/{id}/rounds/{number}/review",
                    path={"id": id, "number": number},
                    query={"after": after},
                )
            ),
        )

    def all_review(self, id: str, number: int, *, after: int | None = None) -> Iterator[types.ReviewItem]:
        """Yields every item of `get_review`, fetching each page as it is needed."""
        return items_after(after, lambda after: self.get_review(id, number, after=after))

    def analyse_hand(self, **body: Unpack[types.AnalysisRequest]) -> types.Analysis:
        """Find the best melds in a hand.

        The cards must fit the deck of the given rules. The answer is exact, except for some very large hands.
        It belongs to no table, so `hints: false` does not stop it."""
        return cast(types.Analysis, self._send(Call("POST", "/v1/analysis", body=body)))

    def block_player(self, player_id: str) -> None:
        """Block a player.

        The two are no longer matched, and do not see each other's tables, invitations, reactions or messages.
        Games under way go on. The other player is never told."""
        self._send(Call("PUT", "/v1/me/blocks/{player_id}", path={"player_id": player_id}))

    def unblock_player(self, player_id: str) -> None:
        """Unblock a player.

        A block that the other player has made stays."""
        self._send(Call("DELETE", "/v1/me/blocks/{player_id}", path={"player_id": player_id}))

    def list_blocks(self, *, limit: int | None = None, cursor: str | None = None) -> types.BlockList:
        """List the players whom the caller has blocked.

        With their present names."""
        return cast(types.BlockList, self._send(Call("GET", "/v1/me/blocks", query={"limit": limit, "cursor": cursor})))

    def all_blocks(self, *, limit: int | None = None) -> Iterator[types.Player]:
        """Yields every item of `list_blocks`, fetching each page as it is needed."""
        return (
            item
            for page in pages(lambda cursor: self.list_blocks(limit=limit, cursor=cursor))
            for item in page["items"]
        )

    def report_player(self, **body: Unpack[types.ReportRequest]) -> None:
        """Report a player to the operator.

        The player must have sat at that table, which the caller sat at, was invited to, or could see in the
        public list. A message can be reported at its table or in its club. A report with the same reason, note
        and message as an earlier one counts once."""
        self._send(Call("POST", "/v1/reports", body=body))

    def start_holiday(self, **body: Unpack[types.AwayRequest]) -> types.Player:
        """Start a holiday, or move its end.

        At tables with turns of a day or more, the player's clock stands still while they are away. Any quick
        match that they are waiting for is given up. A player has 30 days a year, and each day that is begun
        counts."""
        return cast(types.Player, self._send(Call("PUT", "/v1/me/away", body=body)))

    def end_holiday(self) -> None:
        """End a holiday now.

        The days that were not begun are given back."""
        self._send(Call("DELETE", "/v1/me/away"))

    def react(self, id: str, **body: Unpack[types.ReactionRequest]) -> None:
        """Send a reaction to the table.

        From the deal on. It raises no `version`, and reaches the players' sockets as a `reaction` notice. The
        same one again within ten seconds counts once."""
        self._send(Call("POST", "/v1/games/{id}/reactions", path={"id": id}, body=body))

    def list_reactions(self, id: str) -> types.ReactionList:
        """Read a game's reactions.

        The last 20, oldest first."""
        return cast(types.ReactionList, self._send(Call("GET", "/v1/games/{id}/reactions", path={"id": id})))

    def list_opponents(self) -> types.OpponentList:
        """List the people whom the caller has played with.

        The last 50, latest first."""
        return cast(types.OpponentList, self._send(Call("GET", "/v1/me/opponents")))

    def get_profile(self, id: str) -> types.Profile:
        """Get a player's name and statistics.

        A game is counted shortly after its end. Games with a scenario do not count."""
        return cast(types.Profile, self._send(Call("GET", "/v1/players/{id}", path={"id": id})))

    def get_leaderboard(self, variant: str) -> types.Leaderboard:
        """Read a leaderboard.

        The best 100 of those with five rated games or more."""
        return cast(types.Leaderboard, self._send(Call("GET", "/v1/leaderboards/{variant}", path={"variant": variant})))

    def hide_game(self, id: str) -> None:
        """Take a finished game off the caller's list.

        The game itself stays, and so does its part in the statistics."""
        self._send(Call("DELETE", "/v1/me/games/{id}", path={"id": id}))

    def create_club(self, *, idempotency_key: str | None = None, **body: Unpack[types.NameRequest]) -> types.Club:
        """Create a club.

        The caller organises it. It is private: to anyone who has not joined with its `join_code`, it is
        `not_found`."""
        return cast(
            types.Club, self._send(Call("POST", "/v1/clubs", idempotency_key=idempotency_key or new_key(), body=body))
        )

    def list_clubs(self) -> types.ClubList:
        """List the caller's clubs.

        In the order in which they were joined."""
        return cast(types.ClubList, self._send(Call("GET", "/v1/clubs")))

    def join_club(self, **body: Unpack[types.CodeRequest]) -> types.Club:
        """Join a club by its code.

        A member gets the club too. A club has 200 members at most, and a player 20 clubs."""
        return cast(types.Club, self._send(Call("POST", "/v1/clubs/join", body=body)))

    def get_club(self, id: str) -> types.Club:
        """Get a club.

        With its members' present names."""
        return cast(types.Club, self._send(Call("GET", "/v1/clubs/{id}", path={"id": id})))

    def rename_club(self, id: str, **body: Unpack[types.NameRequest]) -> types.Club:
        """Rename a club.

        For organisers."""
        return cast(types.Club, self._send(Call("PATCH", "/v1/clubs/{id}", path={"id": id}, body=body)))

    def replace_club_code(self, id: str) -> types.Club:
        """Replace a club's code.

        For organisers. The old code ends at once. The new one also lets in those who were removed."""
        return cast(types.Club, self._send(Call("POST", "/v1/clubs/{id}/join-code", path={"id": id})))

    def appoint_organiser(self, id: str, player_id: str) -> types.Club:
        """Make a member an organiser.

        For organisers, who all have the same rights."""
        return cast(
            types.Club,
            self._send(Call("PUT", "/v1/clubs/{id}/organisers/{player_id}", path={"id": id, "player_id": player_id})),
        )

    def dismiss_organiser(self, id: str, player_id: str) -> types.Club:
        """Make an organiser an ordinary member.

        For organisers, who can also step down themselves. The last one cannot."""
        return cast(
            types.Club,
            self._send(
                Call("DELETE", "/v1/clubs/{id}/organisers/{player_id}", path={"id": id, "player_id": player_id})
            ),
        )

    def remove_club_member(self, id: str, player_id: str) -> None:
        """Remove a member.

        For organisers. The present code no longer lets that player in. Games at which they sit go on."""
        self._send(Call("DELETE", "/v1/clubs/{id}/members/{player_id}", path={"id": id, "player_id": player_id}))

    def get_club_leaderboard(self, id: str) -> types.ClubLeaderboard:
        """Read a club's leaderboard.

        The members who have finished one of the club's games against a person, in any variant and under any
        rules."""
        return cast(types.ClubLeaderboard, self._send(Call("GET", "/v1/clubs/{id}/leaderboard", path={"id": id})))

    def list_club_tables(self, id: str, *, limit: int | None = None, cursor: str | None = None) -> types.LobbyList:
        """List a club's open tables.

        Those that were made with its `club_id` and have a free seat, the longest waiting first. Join one by its
        code."""
        return cast(
            types.LobbyList,
            self._send(Call("GET", "/v1/clubs/{id}/tables", path={"id": id}, query={"limit": limit, "cursor": cursor})),
        )

    def all_club_tables(self, id: str, *, limit: int | None = None) -> Iterator[types.Lobby]:
        """Yields every item of `list_club_tables`, fetching each page as it is needed."""
        return (
            item
            for page in pages(lambda cursor: self.list_club_tables(id, limit=limit, cursor=cursor))
            for item in page["items"]
        )

    def leave_club(self, id: str) -> None:
        """Leave a club.

        If the last organiser leaves, the member of longest standing takes over. With its last member a club is
        deleted."""
        self._send(Call("POST", "/v1/clubs/{id}/leave", path={"id": id}))

    def create_tournament(
        self, id: str, *, idempotency_key: str | None = None, **body: Unpack[types.CreateTournamentRequest]
    ) -> types.Tournament:
        """Create a tournament.

        For an organiser of the club. It is `open` for the members to enter, and the organiser is not entered by
        this."""
        return cast(
            types.Tournament,
            self._send(
                Call(
                    "POST",
                    "/v1/clubs/{id}/tournaments",
                    path={"id": id},
                    idempotency_key=idempotency_key or new_key(),
                    body=body,
                )
            ),
        )

    def list_tournaments(self, id: str, *, limit: int | None = None, cursor: str | None = None) -> types.TournamentList:
        """List a club's tournaments.

        Newest first."""
        return cast(
            types.TournamentList,
            self._send(
                Call("GET", "/v1/clubs/{id}/tournaments", path={"id": id}, query={"limit": limit, "cursor": cursor})
            ),
        )

    def all_tournaments(self, id: str, *, limit: int | None = None) -> Iterator[types.TournamentOutline]:
        """Yields every item of `list_tournaments`, fetching each page as it is needed."""
        return (
            item
            for page in pages(lambda cursor: self.list_tournaments(id, limit=limit, cursor=cursor))
            for item in page["items"]
        )

    def get_tournament(self, id: str) -> types.Tournament:
        """Get a tournament.

        For the members of its club, with each round's tables and the standings."""
        return cast(types.Tournament, self._send(Call("GET", "/v1/tournaments/{id}", path={"id": id})))

    def enter_tournament(self, id: str, **body: Unpack[types.EnterRequest]) -> types.Tournament:
        """Enter a tournament.

        While it is `open`. The server may then seat the caller with any other entrant, even one who is blocked."""
        return cast(
            types.Tournament, self._send(Call("POST", "/v1/tournaments/{id}/enter", path={"id": id}, body=body))
        )

    def start_tournament(self, id: str) -> types.Tournament:
        """Start a tournament.

        For organisers. The server deals the first round now, and each later one when the one before has ended.
        A tournament that has already started is returned as it is."""
        return cast(types.Tournament, self._send(Call("POST", "/v1/tournaments/{id}/start", path={"id": id})))

    def award_table(self, id: str, **body: Unpack[types.AwardRequest]) -> types.Tournament:
        """Award a table.

        For organisers. The player wins it, and the others tie behind. A game in play is called off, unless it
        is rated."""
        return cast(
            types.Tournament, self._send(Call("POST", "/v1/tournaments/{id}/award", path={"id": id}, body=body))
        )

    def void_table(self, id: str, **body: Unpack[types.VoidRequest]) -> types.Tournament:
        """Void a table.

        For organisers. Nobody gets points for it. A game in play is called off, unless it is rated."""
        return cast(types.Tournament, self._send(Call("POST", "/v1/tournaments/{id}/void", path={"id": id}, body=body)))

    def withdraw_from_tournament(self, id: str, **body: Unpack[types.WithdrawRequest]) -> types.Tournament:
        """Withdraw from a tournament.

        After the start it is final: the results so far stand, and the caller also leaves their game in play. A
        pair withdraws together. An organiser can withdraw anybody, whose game in play then goes on."""
        return cast(
            types.Tournament, self._send(Call("POST", "/v1/tournaments/{id}/withdraw", path={"id": id}, body=body))
        )

    def cancel_tournament(self, id: str) -> types.Tournament:
        """Cancel a tournament.

        For organisers. Nothing more is dealt, and the games in play go on as games of the club."""
        return cast(types.Tournament, self._send(Call("POST", "/v1/tournaments/{id}/cancel", path={"id": id})))

    def send_message(
        self, id: str, *, idempotency_key: str | None = None, **body: Unpack[types.MessageRequest]
    ) -> types.Message:
        """Say something at the table.

        For the players of a game that has `chat`, from the lobby on and after the end. It raises no `version`,
        and reaches sockets and webhooks as a `message` notice. Watchers and TVs get none."""
        return cast(
            types.Message,
            self._send(
                Call(
                    "POST",
                    "/v1/games/{id}/messages",
                    path={"id": id},
                    idempotency_key=idempotency_key or new_key(),
                    body=body,
                )
            ),
        )

    def list_messages(
        self, id: str, *, limit: int | None = None, cursor: str | None = None, mark_read: bool | None = None
    ) -> types.MessageList:
        """Read a game's messages.

        Newest first, without those of blocked, banned and deleted players. A page may be short and still have a
        `next_cursor`."""
        return cast(
            types.MessageList,
            self._send(
                Call(
                    "GET",
                    "/v1/games/{id}/messages",
                    path={"id": id},
                    query={"limit": limit, "cursor": cursor, "mark_read": mark_read},
                )
            ),
        )

    def all_messages(
        self, id: str, *, limit: int | None = None, mark_read: bool | None = None
    ) -> Iterator[types.Message]:
        """Yields every item of `list_messages`, fetching each page as it is needed."""
        return (
            item
            for page in pages(lambda cursor: self.list_messages(id, limit=limit, cursor=cursor, mark_read=mark_read))
            for item in page["items"]
        )

    def send_club_message(
        self, id: str, *, idempotency_key: str | None = None, **body: Unpack[types.MessageRequest]
    ) -> types.Message:
        """Say something in a club.

        It reaches the members' sockets and webhooks as a `club_message` notice."""
        return cast(
            types.Message,
            self._send(
                Call(
                    "POST",
                    "/v1/clubs/{id}/messages",
                    path={"id": id},
                    idempotency_key=idempotency_key or new_key(),
                    body=body,
                )
            ),
        )

    def list_club_messages(
        self, id: str, *, limit: int | None = None, cursor: str | None = None, mark_read: bool | None = None
    ) -> types.MessageList:
        """Read a club's messages.

        As for a game. A new member can read what was said before they joined."""
        return cast(
            types.MessageList,
            self._send(
                Call(
                    "GET",
                    "/v1/clubs/{id}/messages",
                    path={"id": id},
                    query={"limit": limit, "cursor": cursor, "mark_read": mark_read},
                )
            ),
        )

    def all_club_messages(
        self, id: str, *, limit: int | None = None, mark_read: bool | None = None
    ) -> Iterator[types.Message]:
        """Yields every item of `list_club_messages`, fetching each page as it is needed."""
        return (
            item
            for page in pages(
                lambda cursor: self.list_club_messages(id, limit=limit, cursor=cursor, mark_read=mark_read)
            )
            for item in page["items"]
        )

    def watch_game(self, watch_token: str, *, after: int | None = None) -> types.Game:
        """Watch a game.

        The game without `you` and `join_code`. If a deadline has passed, this read enforces it."""
        return cast(
            types.Game,
            self._send(
                Call("GET", "/v1/watch/{watch_token}", path={"watch_token": watch_token}, query={"after": after})
            ),
        )

    def watch_events(self, watch_token: str, *, after: int | None = None, limit: int | None = None) -> types.EventPage:
        """Read a watched game's events.

        Oldest first, without any private card."""
        return cast(
            types.EventPage,
            self._send(
                Call(
                    "GET",
                    "/v1/watch/{watch_token}/events",
                    path={"watch_token": watch_token},
                    query={"after": after, "limit": limit},
                )
            ),
        )

    def all_watch_events(
        self, watch_token: str, *, after: int | None = None, limit: int | None = None
    ) -> Iterator[types.GameEvent]:
        """Yields every item of `watch_events`, fetching each page as it is needed."""
        return items_after(after, lambda after: self.watch_events(watch_token, after=after, limit=limit))

    def watch_rounds(self, watch_token: str) -> types.ScoreSheet:
        """Read a watched game's score sheet.

        The same as the players see."""
        return cast(
            types.ScoreSheet,
            self._send(Call("GET", "/v1/watch/{watch_token}/rounds", path={"watch_token": watch_token})),
        )

    def watch_round(self, watch_token: str, number: int, *, after: int | None = None) -> types.RoundReplay:
        """Replay a round of a watched game.

        The same as the players see. A round that has not ended is `not_found`."""
        return cast(
            types.RoundReplay,
            self._send(
                Call(
                    "GET",
                    "/v1/watch/{watch_token}/rounds/{number}",
                    path={"watch_token": watch_token, "number": number},
                    query={"after": after},
                )
            ),
        )

    def replace_watch_token(self, id: str) -> types.Game:
        """Replace the watch token.

        For the host. The old token stops working; paired TVs stay paired. After 20 in a row with no event
        between them, it takes one a second."""
        return cast(types.Game, self._send(Call("POST", "/v1/games/{id}/watch-token", path={"id": id})))

    def create_screen(self) -> types.NewScreen:
        """Register a TV.

        The TV shows the code and keeps the token. The code lasts ten minutes."""
        return cast(types.NewScreen, self._send(Call("POST", "/v1/screens")))

    def pair_screen(self, id: str, **body: Unpack[types.CodeRequest]) -> None:
        """Pair a TV with a game.

        For any seated player. A code pairs its TV with one game only. The TV shows the game for as long as that
        player belongs there: until they leave by choice, are kicked or delete their account."""
        self._send(Call("POST", "/v1/games/{id}/screens", path={"id": id}, body=body))

    def unpair_screens(self, id: str) -> None:
        """Unpair TVs from a game.

        The host unpairs every TV, and another player those that they paired. That includes the TVs that have
        followed this game to a rematch, except other players' TVs at a rematch without the host. A TV has seen
        the watch token, so to shut it out for good, replace that afterwards."""
        self._send(Call("DELETE", "/v1/games/{id}/screens", path={"id": id}))

    def get_screen(self) -> types.ScreenView:
        """Get what a TV should show.

        The watcher's view with the join code. It follows the rematches in which whoever paired it belongs."""
        return cast(types.ScreenView, self._send(Call("GET", "/v1/screen")))

    def end_screen(self) -> None:
        """End a TV's token.

        Its code, pairing and sockets end too, so sending this again is `unauthenticated`."""
        self._send(Call("DELETE", "/v1/screen"))

    def link_identity(self, **body: Unpack[types.LinkIdentityRequest]) -> types.Identity:
        """Link an identity to the calling player.

        One for each provider. Players are never merged: an identity that another player has is
        `identity_in_use`."""
        return cast(types.Identity, self._send(Call("POST", "/v1/me/identities", body=body)))

    def list_identities(self) -> types.IdentityList:
        """List the linked identities.

        The server keeps no name or e-mail address from a provider."""
        return cast(types.IdentityList, self._send(Call("GET", "/v1/me/identities")))

    def unlink_identity(self, provider: str) -> None:
        """Unlink an identity.

        The player's devices stay signed in."""
        self._send(Call("DELETE", "/v1/me/identities/{provider}", path={"provider": provider}))

    def create_transfer_code(self) -> types.TransferCode:
        """Get a code with which another phone can sign in.

        It works once, within 15 minutes, and replaces any earlier code. Whoever has it gets the account."""
        return cast(types.TransferCode, self._send(Call("POST", "/v1/me/transfer-codes")))

    def create_recovery_key(self, *, idempotency_key: str | None = None) -> types.RecoveryKey:
        """Get a key that signs in again after every device is lost.

        It works any number of times, and replaces any earlier key. It ends when another device signs this one
        out. Whoever has it gets the account. A repeat with the same `Idempotency-Key` gives the same key."""
        return cast(
            types.RecoveryKey,
            self._send(Call("POST", "/v1/me/recovery-key", idempotency_key=idempotency_key or new_key())),
        )

    def sign_in(self, **body: Unpack[types.SignInRequest]) -> types.SignedIn:
        """Sign in with an identity, a transfer code or a recovery key.

        An identity that nobody has linked gets a new player. A player has at most ten devices, and a further
        one signs the oldest out. A transfer code works once, so if the answer is lost, a repeat is
        `unauthenticated` and the old phone must make a new code."""
        return cast(types.SignedIn, self._send(Call("POST", "/v1/sign-in", body=body)))

    def list_devices(self) -> types.DeviceList:
        """List the devices that are signed in.

        Oldest first."""
        return cast(types.DeviceList, self._send(Call("GET", "/v1/me/devices")))

    def sign_out_device(self, id: str) -> None:
        """Sign a device out.

        Its token, push address and sockets end. The id `current` names the caller's own. Signing out any other
        also ends the transfer code, and the recovery key and chat alerts unless a device that stays signed in
        made them."""
        self._send(Call("DELETE", "/v1/me/devices/{id}", path={"id": id}))

    def delete_me_and_revoke_apple(self, **body: Unpack[types.AppleDeletionRequest]) -> types.AppleDeletion:
        """Delete the calling player, and revoke their Sign in with Apple.

        The player is deleted as by `deleteMe`, whatever Apple then answers, so sending this again is
        `unauthenticated`. The code must be for the Apple account that the player has linked."""
        return cast(types.AppleDeletion, self._send(Call("POST", "/v1/me/apple-deletion", body=body)))

    def put_app_player(self, external_id: str, **body: Unpack[types.NameRequest]) -> types.Player:
        """Add or rename one of the app's players.

        Prefer `addAppPlayer`, which takes the external id in its body. Here it is percent-encoded in the path,
        and nothing may follow it. An HTTP API alters paths, so behind one this route is refused."""
        return cast(
            types.Player,
            self._send(Call("PUT", "/v1/app/players/{external_id}", path={"external_id": external_id}, body=body)),
        )

    def export_me(self, *, cursor: str | None = None) -> types.DataExport:
        """Export all that is kept about the caller.

        Follow `next_cursor` to the end. Other players' blocks and reports are left out, since they are never
        disclosed."""
        return cast(types.DataExport, self._send(Call("GET", "/v1/me/export", query={"cursor": cursor})))

    def all_export_me(self) -> Iterator[types.DataExport]:
        """Yields every page of `export_me`, fetching each page as it is needed."""
        return pages(lambda cursor: self.export_me(cursor=cursor))

    def add_app_player(self, **body: Unpack[types.AppPlayerRequest]) -> types.Player:
        """Add one of the app's players, or rename them.

        With `external_id` in the header `Acting-Player`, the app can then call the player routes as that
        player. Sending it again gives the same player, unless they have been deleted since."""
        return cast(types.Player, self._send(Call("POST", "/v1/app/players", body=body)))

    def list_app_players(self, *, limit: int | None = None, cursor: str | None = None) -> types.AppPlayerList:
        """List the app's players.

        Newest first, without those who have been deleted."""
        return cast(
            types.AppPlayerList, self._send(Call("GET", "/v1/app/players", query={"limit": limit, "cursor": cursor}))
        )

    def all_app_players(self, *, limit: int | None = None) -> Iterator[types.AppPlayer]:
        """Yields every item of `list_app_players`, fetching each page as it is needed."""
        return (
            item
            for page in pages(lambda cursor: self.list_app_players(limit=limit, cursor=cursor))
            for item in page["items"]
        )

    def create_app_game(
        self, *, idempotency_key: str | None = None, **body: Unpack[types.CreateAppGameRequest]
    ) -> types.Game:
        """Create a game for the app's players.

        It starts at once if it is full. The answer is what `getAppGame` gives."""
        return cast(
            types.Game,
            self._send(Call("POST", "/v1/app/games", idempotency_key=idempotency_key or new_key(), body=body)),
        )

    def list_app_games(
        self,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        filter: Literal["all", "active", "finished"] | None = None,
        external_ref: str | None = None,
    ) -> types.AppGameList:
        """List the games of the app's players.

        Every game that `getAppGame` would give, whoever made it, newest first. A page may be short and still
        have a `next_cursor`."""
        return cast(
            types.AppGameList,
            self._send(
                Call(
                    "GET",
                    "/v1/app/games",
                    query={"limit": limit, "cursor": cursor, "filter": filter, "external_ref": external_ref},
                )
            ),
        )

    def all_app_games(
        self,
        *,
        limit: int | None = None,
        filter: Literal["all", "active", "finished"] | None = None,
        external_ref: str | None = None,
    ) -> Iterator[types.AppGame]:
        """Yields every item of `list_app_games`, fetching each page as it is needed."""
        return (
            item
            for page in pages(
                lambda cursor: self.list_app_games(limit=limit, cursor=cursor, filter=filter, external_ref=external_ref)
            )
            for item in page["items"]
        )

    def get_app_game(self, id: str) -> types.Game:
        """Get a game of one of the app's players.

        The watcher's view, with the lobby's join code, and an `external_id` on the seats of the app's own
        players."""
        return cast(types.Game, self._send(Call("GET", "/v1/app/games/{id}", path={"id": id})))

    def list_app_game_events(self, id: str, *, after: int | None = None, limit: int | None = None) -> types.EventPage:
        """Read the events of a game of one of the app's players.

        Oldest first, without any private card."""
        return cast(
            types.EventPage,
            self._send(
                Call("GET", "/v1/app/games/{id}/events", path={"id": id}, query={"after": after, "limit": limit})
            ),
        )

    def all_app_game_events(
        self, id: str, *, after: int | None = None, limit: int | None = None
    ) -> Iterator[types.GameEvent]:
        """Yields every item of `list_app_game_events`, fetching each page as it is needed."""
        return items_after(after, lambda after: self.list_app_game_events(id, after=after, limit=limit))

    def call_off_app_game(self, id: str) -> types.Game:
        """Call off a game of the app's players.

        It is `cancelled` at once, and counts for nothing. Every person who is still playing must be the app's
        own."""
        return cast(types.Game, self._send(Call("POST", "/v1/app/games/{id}/call-off", path={"id": id})))

    def create_socket_ticket(self, **body: Unpack[types.SocketTicketRequest]) -> types.SocketTicket:
        """Get a ticket for the WebSocket.

        For a player, a TV or, with `watch_token`, a watcher. The ticket works once, within a minute. The socket
        sends `{"type":"ready"}`, then a Notice for each change, and answers `ping` with `{"type":"pong"}`.
        Fetch on `ready`. With `with_game`, each notice is a SocketNotice."""
        return cast(types.SocketTicket, self._send(Call("POST", "/v1/socket-tickets", body=body)))

    def set_webhook(self, **body: Unpack[types.WebhookRequest]) -> types.Webhook:
        """Set the app's webhook.

        It gets a WebhookPayload for each notice about the app's players. The secret stays the same while the
        URL does."""
        return cast(types.Webhook, self._send(Call("PUT", "/v1/app/webhook", body=body)))

    def remove_webhook(self) -> None:
        """Remove the app's webhook.

        Notices that were waiting to be sent again are dropped."""
        self._send(Call("DELETE", "/v1/app/webhook"))

    def register_push(self, **body: Unpack[types.PushRequest]) -> None:
        """Send push notifications to this device.

        Call it at every launch. It replaces the device's earlier address, and takes the token from any other
        device. A browser subscribes with the `web_push_key` of `/v1/config`, and sends `keys` and its
        `language` too."""
        self._send(Call("PUT", "/v1/me/push", body=body))

    def unregister_push(self) -> None:
        """Stop push notifications to this device.

        Signing the device out does this too."""
        self._send(Call("DELETE", "/v1/me/push"))

    def set_alerts(self, **body: Unpack[types.AlertsRequest]) -> types.Alerts:
        """Send the player's alerts to a chat.

        It replaces any earlier address, and sends nothing yet. The URL is never shown again."""
        return cast(types.Alerts, self._send(Call("PUT", "/v1/me/alerts", body=body)))

    def remove_alerts(self) -> None:
        """Stop the alerts to the player's chat.

        Those that were waiting to be sent are dropped."""
        self._send(Call("DELETE", "/v1/me/alerts"))

    def send_test_alert(self) -> None:
        """Send a test message to the player's chat.

        It is answered once the chat has taken the message. It counts towards the player's limit of alerts."""
        self._send(Call("POST", "/v1/me/alerts/test"))
