// Generated from openapi.yaml by generate.js. Do not edit.

import { itemsOf } from "../paging.js";
import { type CallOptions, Transport } from "../transport.js";
import type * as Api from "./schemas.js";

/** A method for each route, named by its `operationId`. */
export class Routes extends Transport {
  /**
   * Check that the server is up: `GET /v1/health`.
   *
   * Does not touch the database.
   */
  getHealth(options?: CallOptions): Promise<Api.Health> {
    return this.request("GET", ["health"], options, undefined, "public");
  }

  /**
   * See what this server has: `GET /v1/config`.
   *
   * Channels and identity providers are optional, so a client should look here before offering them.
   */
  getConfig(options?: CallOptions): Promise<Api.ServerConfig> {
    return this.request("GET", ["config"], options, undefined, "public");
  }

  /**
   * List the variants: `GET /v1/variants`.
   *
   * Each with its default rules, and the options that a new game may change, from which a client can build its form.
   */
  listVariants(options?: CallOptions): Promise<Api.VariantList> {
    return this.request("GET", ["variants"], options, undefined, "public");
  }

  /**
   * Create a guest: `POST /v1/players`.
   *
   * Keep the token: it is the guest's only credential, and is not shown again.
   */
  createPlayer(body: Api.NameRequest, options?: CallOptions): Promise<Api.Guest> {
    return this.request("POST", ["players"], options, body, "public");
  }

  /**
   * Get the calling player: `GET /v1/me`.
   *
   * With their holiday, and whether they have a recovery key and chat alerts. It also shows whether a stored token still works.
   */
  getMe(options?: CallOptions): Promise<Api.Player> {
    return this.request("GET", ["me"], options);
  }

  /**
   * Change the calling player's name: `PATCH /v1/me`.
   *
   * Tables at which the player already sits keep the old name.
   */
  renameMe(body: Api.NameRequest, options?: CallOptions): Promise<Api.Player> {
    return this.request("PATCH", ["me"], options, body);
  }

  /**
   * Delete the calling player: `DELETE /v1/me`.
   *
   * Every token ends at once, so sending this again is `unauthenticated`. The player then leaves every game and their name is erased everywhere, normally within a minute or two.
   */
  deleteMe(options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["me"], options);
  }

  /**
   * Create a game: `POST /v1/games`.
   *
   * The caller hosts it. It starts by itself when the last seat is taken, which is at once if the rest are bots.
   */
  createGame(body: Api.CreateGameRequest, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games"], options, body, "keyed");
  }

  /**
   * Read the inbox: `GET /v1/games`.
   *
   * The caller's games, latest change first. `finished` also holds cancelled games, and those left by choice.
   */
  listGames(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** By default `active`. A pending decision counts as `your_turn`. */
    filter?: "active" | "your_turn" | "finished";
  }): Promise<Api.Inbox> {
    return this.request("GET", ["games"], options);
  }

  /** Yields the items of every page of `listGames`. */
  allGames(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** By default `active`. A pending decision counts as `your_turn`. */
    filter?: "active" | "your_turn" | "finished";
  }): AsyncGenerator<Api.InboxEntry, void> {
    return itemsOf((cursor = options?.cursor) => this.listGames({ ...options, cursor }));
  }

  /**
   * Join a game by its code: `POST /v1/join`.
   *
   * A player who is already seated gets the game too. One who is invited takes the seat that is held for them.
   */
  joinGame(body: Api.CodeRequest, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["join"], options, body);
  }

  /**
   * Look at a table before joining it: `GET /v1/join/{code}`.
   *
   * As the list of lobbies would show it. Once it has started, this is refused as joining is.
   */
  previewTable(code: string, options?: CallOptions): Promise<Api.Lobby> {
    return this.request("GET", ["join", code], options);
  }

  /**
   * List open public tables: `GET /v1/lobbies`.
   *
   * By variant, then the longest waiting first. A page may be short and still have a `next_cursor`.
   */
  listLobbies(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** Only this variant, with or without house rules. */
    variant?: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
    /** Changes nothing: every public table is listed. */
    all?: boolean;
  }): Promise<Api.LobbyList> {
    return this.request("GET", ["lobbies"], options);
  }

  /** Yields the items of every page of `listLobbies`. */
  allLobbies(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** Only this variant, with or without house rules. */
    variant?: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
    /** Changes nothing: every public table is listed. */
    all?: boolean;
  }): AsyncGenerator<Api.Lobby, void> {
    return itemsOf((cursor = options?.cursor) => this.listLobbies({ ...options, cursor }));
  }

  /**
   * Play with whoever is waiting: `POST /v1/quick-match`.
   *
   * Joins the public table that has waited longest for just such a request, or opens one: default rules, shuffled seats and `next_round: auto`. Each variant has its own ending, which the game's `rules` show.
   */
  quickMatch(body: Api.QuickMatchRequest, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["quick-match"], options, body, "keyed");
  }

  /**
   * Start before every seat is taken: `POST /v1/games/{id}/start`.
   *
   * For the host, with a number of players that the variant is for. Open invitations are withdrawn. A game that has already started is returned as it is.
   */
  startGame(id: string, body: Api.StartRequest = {}, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games", id, "start"], options, body);
  }

  /**
   * Choose your partner: `PUT /v1/games/{id}/partner`.
   *
   * For the host, in the lobby of a game with partners. At the deal that player is seated opposite, also with `shuffle_seats`. If nobody fits the choice by then, the seats stay as they are. Not in a quick match.
   */
  choosePartner(id: string, body: Api.PartnerRequest, options?: CallOptions): Promise<Api.Game> {
    return this.request("PUT", ["games", id, "partner"], options, body);
  }

  /**
   * Leave a game: `POST /v1/games/{id}/leave`.
   *
   * In a lobby this frees the seat. After the deal it is final, and a computer player takes the seat.
   */
  leaveGame(id: string, options?: CallOptions & {
    /** If the cards have been dealt meanwhile, answer `wrong_status` rather than forfeit. */
    lobby_only?: boolean;
  }): Promise<void> {
    return this.request("POST", ["games", id, "leave"], options);
  }

  /**
   * Take a seat back: `POST /v1/games/{id}/resume`.
   *
   * For a player who lost it by missing three turns in a row, while the game lasts. It also takes up a `paused` game.
   */
  resumeGame(id: string, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games", id, "resume"], options);
  }

  /**
   * Offer to call a game off, or agree to it: `POST /v1/games/{id}/call-off`.
   *
   * From the deal on. Once every person who is still playing has an offer standing, the game is `cancelled` and counts for nothing. An offer lapses after `turn_seconds`, five minutes at least, or when a round ends. It makes no move stale.
   */
  offerCallOff(id: string, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games", id, "call-off"], options);
  }

  /**
   * Withdraw your offer to call a game off: `DELETE /v1/games/{id}/call-off`.
   *
   * It is `wrong_status` if the game has ended meanwhile.
   */
  withdrawCallOff(id: string, options?: CallOptions): Promise<Api.Game> {
    return this.request("DELETE", ["games", id, "call-off"], options);
  }

  /**
   * Remove a player from the lobby: `POST /v1/games/{id}/kick`.
   *
   * For the host. That player cannot join again, unless the host invites them.
   */
  kickPlayer(id: string, body: Api.KickRequest, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games", id, "kick"], options, body);
  }

  /**
   * Play a finished game again: `POST /v1/games/{id}/rematch`.
   *
   * The first caller hosts a private lobby with the same rules, settings and bots, and as many seats as were played. Everyone who did not leave by choice is invited, and accepts by calling this too. It starts once no invitation is open and two seats are taken. With turns of under an hour, it is cancelled after ten minutes.
   */
  rematch(id: string, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games", id, "rematch"], options);
  }

  /**
   * Invite a player: `POST /v1/games/{id}/invitations`.
   *
   * For the host, in the lobby. The invitation holds a seat until it is answered or withdrawn, or the game starts.
   */
  invitePlayer(id: string, body: Api.InviteRequest, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games", id, "invitations"], options, body);
  }

  /**
   * Withdraw an invitation: `DELETE /v1/games/{id}/invitations/{player_id}`.
   *
   * For the host. It also clears away one that was declined. If the player has sat down, it is `wrong_status`.
   */
  withdrawInvitation(id: string, player_id: string, options?: CallOptions): Promise<Api.Game> {
    return this.request("DELETE", ["games", id, "invitations", player_id], options);
  }

  /**
   * List the caller's invitations: `GET /v1/invitations`.
   *
   * Those that can be accepted now, rematches included, newest first.
   */
  listInvitations(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): Promise<Api.InvitationList> {
    return this.request("GET", ["invitations"], options);
  }

  /** Yields the items of every page of `listInvitations`. */
  allInvitations(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): AsyncGenerator<Api.Invitation, void> {
    return itemsOf((cursor = options?.cursor) => this.listInvitations({ ...options, cursor }));
  }

  /**
   * Accept an invitation: `POST /v1/games/{id}/accept`.
   *
   * A player who is already seated gets the game too. An invitation that is no longer open is `not_found`.
   */
  acceptInvitation(id: string, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games", id, "accept"], options);
  }

  /**
   * Decline an invitation: `POST /v1/games/{id}/decline`.
   *
   * It frees the seat, and the table sees the answer.
   */
  declineInvitation(id: string, options?: CallOptions): Promise<void> {
    return this.request("POST", ["games", id, "decline"], options);
  }

  /**
   * Get a game: `GET /v1/games/{id}`.
   *
   * As the caller may see it. If another seat's deadline has passed, this read enforces it.
   */
  getGame(id: string, options?: CallOptions & {
    /** The last `seq` already seen. If given, the game has `events`. */
    after?: number;
    /** The order of `you.hand`. By default `suit`. */
    sort?: "suit" | "rank" | "melds";
  }): Promise<Api.Game> {
    return this.request("GET", ["games", id], options);
  }

  /**
   * Make a move: `POST /v1/games/{id}/moves`.
   *
   * One or more actions, applied in order, all or nothing. `draw_stock` must be the last action of its move. Sending the same move again is safe at any time: the answer then has `replayed: true`.
   */
  submitMove(id: string, body: Api.MoveRequest, options?: CallOptions): Promise<Api.MoveOutcome> {
    return this.request("POST", ["games", id, "moves"], options, body);
  }

  /**
   * Try actions without playing them: `POST /v1/games/{id}/moves/check`.
   *
   * For staging a turn: undo by dropping actions. A check never shows a card from the stock.
   */
  checkMove(id: string, body: Api.MoveCheckRequest, options?: CallOptions): Promise<Api.MoveCheck> {
    return this.request("POST", ["games", id, "moves", "check"], options, body);
  }

  /**
   * Say which discards you would buy: `PUT /v1/games/{id}/wishes`.
   *
   * In Contract Rummy, on or off turn. It replaces your wishes for this round, which show only as `you.wishes`. It changes no `version` and sends no notice. After 12 changes in a minute with no move, it is `rate_limited`.
   */
  setWishes(id: string, body: Api.WishesRequest, options?: CallOptions): Promise<Api.Game> {
    return this.request("PUT", ["games", id, "wishes"], options, body);
  }

  /**
   * Play on or tally up: `POST /v1/games/{id}/decision`.
   *
   * Between rounds. The table's `next_round` setting says who decides. Repeating a recorded choice changes nothing.
   */
  decide(id: string, body: Api.DecisionRequest, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games", id, "decision"], options, body);
  }

  /**
   * Read a game's events: `GET /v1/games/{id}/events`.
   *
   * Oldest first, with only the private cards that belong to the caller.
   */
  listEvents(id: string, options?: CallOptions & {
    /** The last `seq` already seen. By default 0. */
    after?: number;
    /** By default 200. */
    limit?: number;
  }): Promise<Api.EventPage> {
    return this.request("GET", ["games", id, "events"], options);
  }

  /**
   * Read the score sheet: `GET /v1/games/{id}/rounds`.
   *
   * Every round that has ended, first to last, each with the seed that proves its deal.
   */
  listRounds(id: string, options?: CallOptions): Promise<Api.ScoreSheet> {
    return this.request("GET", ["games", id, "rounds"], options);
  }

  /**
   * Replay a round: `GET /v1/games/{id}/rounds/{number}`.
   *
   * With the cards dealt to each seat, and every card shown. A round that has not ended is `not_found`.
   */
  getRound(id: string, number: number, options?: CallOptions & {
    /** The last `seq` already seen. By default 0. */
    after?: number;
  }): Promise<Api.RoundReplay> {
    return this.request("GET", ["games", id, "rounds", number], options);
  }

  /**
   * Get a suggested move: `GET /v1/games/{id}/hint`.
   *
   * The move that a `hard` computer player would make, ready to send, with its reason. It is worked out from what the caller can see and has seen. If the hand can go out, it does, unless melds score and playing on is worth more.
   */
  getHint(id: string, options?: CallOptions): Promise<Api.Hint> {
    return this.request("GET", ["games", id, "hint"], options);
  }

  /**
   * Review your play in a round: `GET /v1/games/{id}/rounds/{number}/review`.
   *
   * Judges each of the caller's decisions from what they could see at the time, also at a table without hints. Moves that the server made for them are left out. A round that has not ended is `not_found`.
   */
  getReview(id: string, number: number, options?: CallOptions & {
    /** The last `seq` already seen. By default 0. */
    after?: number;
  }): Promise<Api.Review> {
    return this.request("GET", ["games", id, "rounds", number, "review"], options);
  }

  /**
   * Find the best melds in a hand: `POST /v1/analysis`.
   *
   * The cards must fit the deck of the given rules. The answer is exact, except for some very large hands. It belongs to no table, so `hints: false` does not stop it.
   */
  analyseHand(body: Api.AnalysisRequest, options?: CallOptions): Promise<Api.Analysis> {
    return this.request("POST", ["analysis"], options, body);
  }

  /**
   * Block a player: `PUT /v1/me/blocks/{player_id}`.
   *
   * The two are no longer matched, and do not see each other's tables, invitations, reactions or messages. Games under way go on. The other player is never told.
   */
  blockPlayer(player_id: string, options?: CallOptions): Promise<void> {
    return this.request("PUT", ["me", "blocks", player_id], options);
  }

  /**
   * Unblock a player: `DELETE /v1/me/blocks/{player_id}`.
   *
   * A block that the other player has made stays.
   */
  unblockPlayer(player_id: string, options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["me", "blocks", player_id], options);
  }

  /**
   * List the players whom the caller has blocked: `GET /v1/me/blocks`.
   *
   * With their present names.
   */
  listBlocks(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): Promise<Api.BlockList> {
    return this.request("GET", ["me", "blocks"], options);
  }

  /** Yields the items of every page of `listBlocks`. */
  allBlocks(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): AsyncGenerator<Api.Player, void> {
    return itemsOf((cursor = options?.cursor) => this.listBlocks({ ...options, cursor }));
  }

  /**
   * Report a player to the operator: `POST /v1/reports`.
   *
   * The player must have sat at that table, which the caller sat at, was invited to, or could see in the public list. A message can be reported at its table or in its club. A report with the same reason, note and message as an earlier one counts once.
   */
  reportPlayer(body: Api.ReportRequest, options?: CallOptions): Promise<void> {
    return this.request("POST", ["reports"], options, body);
  }

  /**
   * Start a holiday, or move its end: `PUT /v1/me/away`.
   *
   * At tables with turns of a day or more, the player's clock stands still while they are away. Any quick match that they are waiting for is given up. A player has 30 days a year, and each day that is begun counts.
   */
  startHoliday(body: Api.AwayRequest, options?: CallOptions): Promise<Api.Player> {
    return this.request("PUT", ["me", "away"], options, body);
  }

  /**
   * End a holiday now: `DELETE /v1/me/away`.
   *
   * The days that were not begun are given back.
   */
  endHoliday(options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["me", "away"], options);
  }

  /**
   * Send a reaction to the table: `POST /v1/games/{id}/reactions`.
   *
   * From the deal on. It raises no `version`, and reaches the players' sockets as a `reaction` notice. The same one again within ten seconds counts once.
   */
  react(id: string, body: Api.ReactionRequest, options?: CallOptions): Promise<void> {
    return this.request("POST", ["games", id, "reactions"], options, body);
  }

  /**
   * Read a game's reactions: `GET /v1/games/{id}/reactions`.
   *
   * The last 20, oldest first.
   */
  listReactions(id: string, options?: CallOptions): Promise<Api.ReactionList> {
    return this.request("GET", ["games", id, "reactions"], options);
  }

  /**
   * List the people whom the caller has played with: `GET /v1/me/opponents`.
   *
   * The last 50, latest first.
   */
  listOpponents(options?: CallOptions): Promise<Api.OpponentList> {
    return this.request("GET", ["me", "opponents"], options);
  }

  /**
   * Get a player's name and statistics: `GET /v1/players/{id}`.
   *
   * A game is counted shortly after its end. Games with a scenario do not count.
   */
  getProfile(id: string, options?: CallOptions): Promise<Api.Profile> {
    return this.request("GET", ["players", id], options);
  }

  /**
   * Read a leaderboard: `GET /v1/leaderboards/{variant}`.
   *
   * The best 100 of those with five rated games or more.
   */
  getLeaderboard(variant: string, options?: CallOptions): Promise<Api.Leaderboard> {
    return this.request("GET", ["leaderboards", variant], options);
  }

  /**
   * Take a finished game off the caller's list: `DELETE /v1/me/games/{id}`.
   *
   * The game itself stays, and so does its part in the statistics.
   */
  hideGame(id: string, options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["me", "games", id], options);
  }

  /**
   * Create a club: `POST /v1/clubs`.
   *
   * The caller organises it. It is private: to anyone who has not joined with its `join_code`, it is `not_found`.
   */
  createClub(body: Api.NameRequest, options?: CallOptions): Promise<Api.Club> {
    return this.request("POST", ["clubs"], options, body, "keyed");
  }

  /**
   * List the caller's clubs: `GET /v1/clubs`.
   *
   * In the order in which they were joined.
   */
  listClubs(options?: CallOptions): Promise<Api.ClubList> {
    return this.request("GET", ["clubs"], options);
  }

  /**
   * Join a club by its code: `POST /v1/clubs/join`.
   *
   * A member gets the club too. A club has 200 members at most, and a player 20 clubs.
   */
  joinClub(body: Api.CodeRequest, options?: CallOptions): Promise<Api.Club> {
    return this.request("POST", ["clubs", "join"], options, body);
  }

  /**
   * Get a club: `GET /v1/clubs/{id}`.
   *
   * With its members' present names.
   */
  getClub(id: string, options?: CallOptions): Promise<Api.Club> {
    return this.request("GET", ["clubs", id], options);
  }

  /**
   * Rename a club: `PATCH /v1/clubs/{id}`.
   *
   * For organisers.
   */
  renameClub(id: string, body: Api.NameRequest, options?: CallOptions): Promise<Api.Club> {
    return this.request("PATCH", ["clubs", id], options, body);
  }

  /**
   * Replace a club's code: `POST /v1/clubs/{id}/join-code`.
   *
   * For organisers. The old code ends at once. The new one also lets in those who were removed.
   */
  replaceClubCode(id: string, options?: CallOptions): Promise<Api.Club> {
    return this.request("POST", ["clubs", id, "join-code"], options);
  }

  /**
   * Make a member an organiser: `PUT /v1/clubs/{id}/organisers/{player_id}`.
   *
   * For organisers, who all have the same rights.
   */
  appointOrganiser(id: string, player_id: string, options?: CallOptions): Promise<Api.Club> {
    return this.request("PUT", ["clubs", id, "organisers", player_id], options);
  }

  /**
   * Make an organiser an ordinary member: `DELETE /v1/clubs/{id}/organisers/{player_id}`.
   *
   * For organisers, who can also step down themselves. The last one cannot.
   */
  dismissOrganiser(id: string, player_id: string, options?: CallOptions): Promise<Api.Club> {
    return this.request("DELETE", ["clubs", id, "organisers", player_id], options);
  }

  /**
   * Remove a member: `DELETE /v1/clubs/{id}/members/{player_id}`.
   *
   * For organisers. The present code no longer lets that player in. Games at which they sit go on.
   */
  removeClubMember(id: string, player_id: string, options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["clubs", id, "members", player_id], options);
  }

  /**
   * Read a club's leaderboard: `GET /v1/clubs/{id}/leaderboard`.
   *
   * The members who have finished one of the club's games against a person, in any variant and under any rules.
   */
  getClubLeaderboard(id: string, options?: CallOptions): Promise<Api.ClubLeaderboard> {
    return this.request("GET", ["clubs", id, "leaderboard"], options);
  }

  /**
   * List a club's open tables: `GET /v1/clubs/{id}/tables`.
   *
   * Those that were made with its `club_id` and have a free seat, the longest waiting first. Join one by its code.
   */
  listClubTables(id: string, options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): Promise<Api.LobbyList> {
    return this.request("GET", ["clubs", id, "tables"], options);
  }

  /** Yields the items of every page of `listClubTables`. */
  allClubTables(id: string, options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): AsyncGenerator<Api.Lobby, void> {
    return itemsOf((cursor = options?.cursor) => this.listClubTables(id, { ...options, cursor }));
  }

  /**
   * Leave a club: `POST /v1/clubs/{id}/leave`.
   *
   * If the last organiser leaves, the member of longest standing takes over. With its last member a club is deleted.
   */
  leaveClub(id: string, options?: CallOptions): Promise<void> {
    return this.request("POST", ["clubs", id, "leave"], options);
  }

  /**
   * Create a tournament: `POST /v1/clubs/{id}/tournaments`.
   *
   * For an organiser of the club. It is `open` for the members to enter, and the organiser is not entered by this.
   */
  createTournament(id: string, body: Api.CreateTournamentRequest, options?: CallOptions): Promise<Api.Tournament> {
    return this.request("POST", ["clubs", id, "tournaments"], options, body, "keyed");
  }

  /**
   * List a club's tournaments: `GET /v1/clubs/{id}/tournaments`.
   *
   * Newest first.
   */
  listTournaments(id: string, options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): Promise<Api.TournamentList> {
    return this.request("GET", ["clubs", id, "tournaments"], options);
  }

  /** Yields the items of every page of `listTournaments`. */
  allTournaments(id: string, options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): AsyncGenerator<Api.TournamentOutline, void> {
    return itemsOf((cursor = options?.cursor) => this.listTournaments(id, { ...options, cursor }));
  }

  /**
   * Get a tournament: `GET /v1/tournaments/{id}`.
   *
   * For the members of its club, with each round's tables and the standings.
   */
  getTournament(id: string, options?: CallOptions): Promise<Api.Tournament> {
    return this.request("GET", ["tournaments", id], options);
  }

  /**
   * Enter a tournament: `POST /v1/tournaments/{id}/enter`.
   *
   * While it is `open`. The server may then seat the caller with any other entrant, even one who is blocked.
   */
  enterTournament(id: string, body: Api.EnterRequest = {}, options?: CallOptions): Promise<Api.Tournament> {
    return this.request("POST", ["tournaments", id, "enter"], options, body);
  }

  /**
   * Start a tournament: `POST /v1/tournaments/{id}/start`.
   *
   * For organisers. The server deals the first round now, and each later one when the one before has ended. A tournament that has already started is returned as it is.
   */
  startTournament(id: string, options?: CallOptions): Promise<Api.Tournament> {
    return this.request("POST", ["tournaments", id, "start"], options);
  }

  /**
   * Award a table: `POST /v1/tournaments/{id}/award`.
   *
   * For organisers. The player wins it, and the others tie behind. A game in play is called off, unless it is rated.
   */
  awardTable(id: string, body: Api.AwardRequest, options?: CallOptions): Promise<Api.Tournament> {
    return this.request("POST", ["tournaments", id, "award"], options, body);
  }

  /**
   * Void a table: `POST /v1/tournaments/{id}/void`.
   *
   * For organisers. Nobody gets points for it. A game in play is called off, unless it is rated.
   */
  voidTable(id: string, body: Api.VoidRequest, options?: CallOptions): Promise<Api.Tournament> {
    return this.request("POST", ["tournaments", id, "void"], options, body);
  }

  /**
   * Withdraw from a tournament: `POST /v1/tournaments/{id}/withdraw`.
   *
   * After the start it is final: the results so far stand, and the caller also leaves their game in play. A pair withdraws together. An organiser can withdraw anybody, whose game in play then goes on.
   */
  withdrawFromTournament(id: string, body: Api.WithdrawRequest = {}, options?: CallOptions): Promise<Api.Tournament> {
    return this.request("POST", ["tournaments", id, "withdraw"], options, body);
  }

  /**
   * Cancel a tournament: `POST /v1/tournaments/{id}/cancel`.
   *
   * For organisers. Nothing more is dealt, and the games in play go on as games of the club.
   */
  cancelTournament(id: string, options?: CallOptions): Promise<Api.Tournament> {
    return this.request("POST", ["tournaments", id, "cancel"], options);
  }

  /**
   * Say something at the table: `POST /v1/games/{id}/messages`.
   *
   * For the players of a game that has `chat`, from the lobby on and after the end. It raises no `version`, and reaches sockets and webhooks as a `message` notice. Watchers and TVs get none.
   */
  sendMessage(id: string, body: Api.MessageRequest, options?: CallOptions): Promise<Api.Message> {
    return this.request("POST", ["games", id, "messages"], options, body, "keyed");
  }

  /**
   * Read a game's messages: `GET /v1/games/{id}/messages`.
   *
   * Newest first, without those of blocked, banned and deleted players. A page may be short and still have a `next_cursor`.
   */
  listMessages(id: string, options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** Whether the first page sets the unread count to 0. By default true. */
    mark_read?: boolean;
  }): Promise<Api.MessageList> {
    return this.request("GET", ["games", id, "messages"], options);
  }

  /** Yields the items of every page of `listMessages`. */
  allMessages(id: string, options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** Whether the first page sets the unread count to 0. By default true. */
    mark_read?: boolean;
  }): AsyncGenerator<Api.Message, void> {
    return itemsOf((cursor = options?.cursor) => this.listMessages(id, { ...options, cursor }));
  }

  /**
   * Say something in a club: `POST /v1/clubs/{id}/messages`.
   *
   * It reaches the members' sockets and webhooks as a `club_message` notice.
   */
  sendClubMessage(id: string, body: Api.MessageRequest, options?: CallOptions): Promise<Api.Message> {
    return this.request("POST", ["clubs", id, "messages"], options, body, "keyed");
  }

  /**
   * Read a club's messages: `GET /v1/clubs/{id}/messages`.
   *
   * As for a game. A new member can read what was said before they joined.
   */
  listClubMessages(id: string, options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** Whether the first page sets the unread count to 0. By default true. */
    mark_read?: boolean;
  }): Promise<Api.MessageList> {
    return this.request("GET", ["clubs", id, "messages"], options);
  }

  /** Yields the items of every page of `listClubMessages`. */
  allClubMessages(id: string, options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** Whether the first page sets the unread count to 0. By default true. */
    mark_read?: boolean;
  }): AsyncGenerator<Api.Message, void> {
    return itemsOf((cursor = options?.cursor) => this.listClubMessages(id, { ...options, cursor }));
  }

  /**
   * Watch a game: `GET /v1/watch/{watch_token}`.
   *
   * The game without `you` and `join_code`. If a deadline has passed, this read enforces it.
   */
  watchGame(watch_token: string, options?: CallOptions & {
    /** The last `seq` already seen. If given, the game has `events`. */
    after?: number;
  }): Promise<Api.Game> {
    return this.request("GET", ["watch", watch_token], options, undefined, "public");
  }

  /**
   * Read a watched game's events: `GET /v1/watch/{watch_token}/events`.
   *
   * Oldest first, without any private card.
   */
  watchEvents(watch_token: string, options?: CallOptions & {
    /** The last `seq` already seen. By default 0. */
    after?: number;
    /** By default 200. */
    limit?: number;
  }): Promise<Api.EventPage> {
    return this.request("GET", ["watch", watch_token, "events"], options, undefined, "public");
  }

  /**
   * Read a watched game's score sheet: `GET /v1/watch/{watch_token}/rounds`.
   *
   * The same as the players see.
   */
  watchRounds(watch_token: string, options?: CallOptions): Promise<Api.ScoreSheet> {
    return this.request("GET", ["watch", watch_token, "rounds"], options, undefined, "public");
  }

  /**
   * Replay a round of a watched game: `GET /v1/watch/{watch_token}/rounds/{number}`.
   *
   * The same as the players see. A round that has not ended is `not_found`.
   */
  watchRound(watch_token: string, number: number, options?: CallOptions & {
    /** The last `seq` already seen. By default 0. */
    after?: number;
  }): Promise<Api.RoundReplay> {
    return this.request("GET", ["watch", watch_token, "rounds", number], options, undefined, "public");
  }

  /**
   * Replace the watch token: `POST /v1/games/{id}/watch-token`.
   *
   * For the host. The old token stops working; paired TVs stay paired. After 20 in a row with no event between them, it takes one a second.
   */
  replaceWatchToken(id: string, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["games", id, "watch-token"], options);
  }

  /**
   * Register a TV: `POST /v1/screens`.
   *
   * The TV shows the code and keeps the token. The code lasts ten minutes.
   */
  createScreen(options?: CallOptions): Promise<Api.NewScreen> {
    return this.request("POST", ["screens"], options, undefined, "public");
  }

  /**
   * Pair a TV with a game: `POST /v1/games/{id}/screens`.
   *
   * For any seated player. A code pairs its TV with one game only. The TV shows the game for as long as that player belongs there: until they leave by choice, are kicked or delete their account.
   */
  pairScreen(id: string, body: Api.CodeRequest, options?: CallOptions): Promise<void> {
    return this.request("POST", ["games", id, "screens"], options, body);
  }

  /**
   * Unpair TVs from a game: `DELETE /v1/games/{id}/screens`.
   *
   * The host unpairs every TV, and another player those that they paired. That includes the TVs that have followed this game to a rematch, except other players' TVs at a rematch without the host. A TV has seen the watch token, so to shut it out for good, replace that afterwards.
   */
  unpairScreens(id: string, options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["games", id, "screens"], options);
  }

  /**
   * Get what a TV should show: `GET /v1/screen`.
   *
   * The watcher's view with the join code. It follows the rematches in which whoever paired it belongs.
   */
  getScreen(options?: CallOptions): Promise<Api.ScreenView> {
    return this.request("GET", ["screen"], options);
  }

  /**
   * End a TV's token: `DELETE /v1/screen`.
   *
   * Its code, pairing and sockets end too, so sending this again is `unauthenticated`.
   */
  endScreen(options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["screen"], options);
  }

  /**
   * Link an identity to the calling player: `POST /v1/me/identities`.
   *
   * One for each provider. Players are never merged: an identity that another player has is `identity_in_use`.
   */
  linkIdentity(body: Api.LinkIdentityRequest, options?: CallOptions): Promise<Api.Identity> {
    return this.request("POST", ["me", "identities"], options, body);
  }

  /**
   * List the linked identities: `GET /v1/me/identities`.
   *
   * The server keeps no name or e-mail address from a provider.
   */
  listIdentities(options?: CallOptions): Promise<Api.IdentityList> {
    return this.request("GET", ["me", "identities"], options);
  }

  /**
   * Unlink an identity: `DELETE /v1/me/identities/{provider}`.
   *
   * The player's devices stay signed in.
   */
  unlinkIdentity(provider: string, options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["me", "identities", provider], options);
  }

  /**
   * Get a code with which another phone can sign in: `POST /v1/me/transfer-codes`.
   *
   * It works once, within 15 minutes, and replaces any earlier code. Whoever has it gets the account.
   */
  createTransferCode(options?: CallOptions): Promise<Api.TransferCode> {
    return this.request("POST", ["me", "transfer-codes"], options);
  }

  /**
   * Get a key that signs in again after every device is lost: `POST /v1/me/recovery-key`.
   *
   * It works any number of times, and replaces any earlier key. It ends when another device signs this one out. Whoever has it gets the account. A repeat with the same `Idempotency-Key` gives the same key.
   */
  createRecoveryKey(options?: CallOptions): Promise<Api.RecoveryKey> {
    return this.request("POST", ["me", "recovery-key"], options, undefined, "keyed");
  }

  /**
   * Sign in with an identity, a transfer code or a recovery key: `POST /v1/sign-in`.
   *
   * An identity that nobody has linked gets a new player. A player has at most ten devices, and a further one signs the oldest out. A transfer code works once, so if the answer is lost, a repeat is `unauthenticated` and the old phone must make a new code.
   */
  signIn(body: Api.SignInRequest = {}, options?: CallOptions): Promise<Api.SignedIn> {
    return this.request("POST", ["sign-in"], options, body, "public");
  }

  /**
   * List the devices that are signed in: `GET /v1/me/devices`.
   *
   * Oldest first.
   */
  listDevices(options?: CallOptions): Promise<Api.DeviceList> {
    return this.request("GET", ["me", "devices"], options);
  }

  /**
   * Sign a device out: `DELETE /v1/me/devices/{id}`.
   *
   * Its token, push address and sockets end. The id `current` names the caller's own. Signing out any other also ends the transfer code, and the recovery key and chat alerts unless a device that stays signed in made them.
   */
  signOutDevice(id: string, options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["me", "devices", id], options);
  }

  /**
   * Delete the calling player, and revoke their Sign in with Apple: `POST /v1/me/apple-deletion`.
   *
   * The player is deleted as by `deleteMe`, whatever Apple then answers, so sending this again is `unauthenticated`. The code must be for the Apple account that the player has linked.
   */
  deleteMeAndRevokeApple(body: Api.AppleDeletionRequest, options?: CallOptions): Promise<Api.AppleDeletion> {
    return this.request("POST", ["me", "apple-deletion"], options, body);
  }

  /**
   * Add or rename one of the app's players: `PUT /v1/app/players/{external_id}`.
   *
   * Prefer `addAppPlayer`, which takes the external id in its body. Here it is percent-encoded in the path, and nothing may follow it. An HTTP API alters paths, so behind one this route is refused.
   */
  putAppPlayer(external_id: string, body: Api.NameRequest, options?: CallOptions): Promise<Api.Player> {
    return this.request("PUT", ["app", "players", external_id], options, body);
  }

  /**
   * Export all that is kept about the caller: `GET /v1/me/export`.
   *
   * Follow `next_cursor` to the end. Other players' blocks and reports are left out, since they are never disclosed.
   */
  exportMe(options?: CallOptions & {
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): Promise<Api.DataExport> {
    return this.request("GET", ["me", "export"], options);
  }

  /**
   * Add one of the app's players, or rename them: `POST /v1/app/players`.
   *
   * With `external_id` in the header `Acting-Player`, the app can then call the player routes as that player. Sending it again gives the same player, unless they have been deleted since.
   */
  addAppPlayer(body: Api.AppPlayerRequest, options?: CallOptions): Promise<Api.Player> {
    return this.request("POST", ["app", "players"], options, body);
  }

  /**
   * List the app's players: `GET /v1/app/players`.
   *
   * Newest first, without those who have been deleted.
   */
  listAppPlayers(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): Promise<Api.AppPlayerList> {
    return this.request("GET", ["app", "players"], options);
  }

  /** Yields the items of every page of `listAppPlayers`. */
  allAppPlayers(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
  }): AsyncGenerator<Api.AppPlayer, void> {
    return itemsOf((cursor = options?.cursor) => this.listAppPlayers({ ...options, cursor }));
  }

  /**
   * Create a game for the app's players: `POST /v1/app/games`.
   *
   * It starts at once if it is full. The answer is what `getAppGame` gives.
   */
  createAppGame(body: Api.CreateAppGameRequest, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["app", "games"], options, body, "keyed");
  }

  /**
   * List the games of the app's players: `GET /v1/app/games`.
   *
   * Every game that `getAppGame` would give, whoever made it, newest first. A page may be short and still have a `next_cursor`.
   */
  listAppGames(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** By default `all`. `active` includes lobbies, and `finished` includes cancelled games. */
    filter?: "all" | "active" | "finished";
    /** Only the games to which the app gave exactly this name. */
    external_ref?: string;
  }): Promise<Api.AppGameList> {
    return this.request("GET", ["app", "games"], options);
  }

  /** Yields the items of every page of `listAppGames`. */
  allAppGames(options?: CallOptions & {
    /** By default 50. */
    limit?: number;
    /** The `next_cursor` of the page before. */
    cursor?: string;
    /** By default `all`. `active` includes lobbies, and `finished` includes cancelled games. */
    filter?: "all" | "active" | "finished";
    /** Only the games to which the app gave exactly this name. */
    external_ref?: string;
  }): AsyncGenerator<Api.AppGame, void> {
    return itemsOf((cursor = options?.cursor) => this.listAppGames({ ...options, cursor }));
  }

  /**
   * Get a game of one of the app's players: `GET /v1/app/games/{id}`.
   *
   * The watcher's view, with the lobby's join code, and an `external_id` on the seats of the app's own players.
   */
  getAppGame(id: string, options?: CallOptions): Promise<Api.Game> {
    return this.request("GET", ["app", "games", id], options);
  }

  /**
   * Read the events of a game of one of the app's players: `GET /v1/app/games/{id}/events`.
   *
   * Oldest first, without any private card.
   */
  listAppGameEvents(id: string, options?: CallOptions & {
    /** The last `seq` already seen. By default 0. */
    after?: number;
    /** By default 200. */
    limit?: number;
  }): Promise<Api.EventPage> {
    return this.request("GET", ["app", "games", id, "events"], options);
  }

  /**
   * Call off a game of the app's players: `POST /v1/app/games/{id}/call-off`.
   *
   * It is `cancelled` at once, and counts for nothing. Every person who is still playing must be the app's own.
   */
  callOffAppGame(id: string, options?: CallOptions): Promise<Api.Game> {
    return this.request("POST", ["app", "games", id, "call-off"], options);
  }

  /**
   * Get a ticket for the WebSocket: `POST /v1/socket-tickets`.
   *
   * For a player, a TV or, with `watch_token`, a watcher. The ticket works once, within a minute. The socket sends `{"type":"ready"}`, then a Notice for each change, and answers `ping` with `{"type":"pong"}`. Fetch on `ready`. With `with_game`, each notice is a SocketNotice.
   */
  createSocketTicket(body: Api.SocketTicketRequest = {}, options?: CallOptions): Promise<Api.SocketTicket> {
    return this.request("POST", ["socket-tickets"], options, body);
  }

  /**
   * Set the app's webhook: `PUT /v1/app/webhook`.
   *
   * It gets a WebhookPayload for each notice about the app's players. The secret stays the same while the URL does.
   */
  setWebhook(body: Api.WebhookRequest, options?: CallOptions): Promise<Api.Webhook> {
    return this.request("PUT", ["app", "webhook"], options, body);
  }

  /**
   * Remove the app's webhook: `DELETE /v1/app/webhook`.
   *
   * Notices that were waiting to be sent again are dropped.
   */
  removeWebhook(options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["app", "webhook"], options);
  }

  /**
   * Send push notifications to this device: `PUT /v1/me/push`.
   *
   * Call it at every launch. It replaces the device's earlier address, and takes the token from any other device. A browser subscribes with the `web_push_key` of `/v1/config`, and sends `keys` and its `language` too.
   */
  registerPush(body: Api.PushRequest, options?: CallOptions): Promise<void> {
    return this.request("PUT", ["me", "push"], options, body);
  }

  /**
   * Stop push notifications to this device: `DELETE /v1/me/push`.
   *
   * Signing the device out does this too.
   */
  unregisterPush(options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["me", "push"], options);
  }

  /**
   * Send the player's alerts to a chat: `PUT /v1/me/alerts`.
   *
   * It replaces any earlier address, and sends nothing yet. The URL is never shown again.
   */
  setAlerts(body: Api.AlertsRequest, options?: CallOptions): Promise<Api.Alerts> {
    return this.request("PUT", ["me", "alerts"], options, body);
  }

  /**
   * Stop the alerts to the player's chat: `DELETE /v1/me/alerts`.
   *
   * Those that were waiting to be sent are dropped.
   */
  removeAlerts(options?: CallOptions): Promise<void> {
    return this.request("DELETE", ["me", "alerts"], options);
  }

  /**
   * Send a test message to the player's chat: `POST /v1/me/alerts/test`.
   *
   * It is answered once the chat has taken the message. It counts towards the player's limit of alerts.
   */
  sendTestAlert(options?: CallOptions): Promise<void> {
    return this.request("POST", ["me", "alerts", "test"], options);
  }
}
