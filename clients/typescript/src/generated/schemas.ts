// Generated from openapi.yaml by generate.js. Do not edit.

export interface Alerts {
  /** Values: `discord`, `slack`, `ntfy`. */
  format: "discord" | "slack" | "ntfy";
}

export interface AlertsRequest {
  /** A Discord or Slack webhook, or an ntfy topic. */
  url: string;
  /** By default, the one that the URL shows. */
  format?: "discord" | "slack" | "ntfy";
  /** Such as `de` or `de-AT`. English is the default, and stands in for one that the server lacks. */
  language?: string;
  /** An alert links to this, followed by `#game/ID`. By default, this server's own page. */
  page_url?: string;
}

export interface Analysis {
  /** The melds that leave the fewest points in the hand. In Indian Rummy, only those that count. */
  melds: Array<HandMeld>;
  deadwood: Array<string>;
  deadwood_points: number;
  /** The melds that are worth most together. In Indian Rummy, `melds` and those that do not count yet. In Contract Rummy, those that meet `rules.first_contract`, or none. */
  opening_melds: Array<HandMeld>;
  opening_value: number;
}

export interface AnalysisRequest {
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  rules?: RuleOptions;
  /** At most 20: 14 in Indian Rummy, 33 in Contract Rummy, and any number in Rummy 500 and Canasta. */
  cards: Array<string>;
  /** For Indian Rummy. Without it, only jokers are wild. */
  wild_card?: string;
}

export interface AppClubNotice {
  id: string;
  /** Values: `club_message`. */
  type: "club_message";
  club_id: string;
  message: Message;
  /** Those of the app's own players who may read the message. */
  external_ids: Array<string>;
}

/** A game in an app's list. It has no cards; `getAppGame` gives the table. */
export interface AppGame {
  id: string;
  /** Rises by one with each change that players can see. It falls only when the server is restored from a backup. */
  version: number;
  /** The `seq` of the latest event. */
  event_seq: number;
  /** Values: `lobby`, `playing`, `between_rounds`, `finished`, `cancelled`. */
  status: "lobby" | "playing" | "between_rounds" | "finished" | "cancelled";
  /** Values: `basic`, `romme`, `gin`, `rummy500`, `indian`, `kalooki`, `contract`, `canasta`. */
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  seats: Array<Seat>;
  /** The seats that must move or decide. */
  waiting_for: Array<number>;
  /** When the turn, the decision, the pause or the lobby ends. After an outage it is moved once it is reached. */
  deadline?: string;
  /** True while the game waits for its only person, who has missed three turns. Their move or `resume` takes it up. */
  paused?: boolean;
  updated_at: string;
  result?: GameResult;
  club_id?: string;
  tournament_id?: string;
  created_at: string;
  /** 0 before the deal. */
  round_number: number;
  /** For the app that set it. */
  external_ref?: string;
  /** In the lobby. */
  join_code?: string;
  rematch_id?: string;
}

export interface AppGameList {
  next_cursor?: string;
  items: Array<AppGame>;
}

/** A notice as an integrator gets it. */
export interface AppNotice {
  /** The same when a notice is repeated. */
  id: string;
  /** Values: `game_changed`, `your_turn`, `turn_reminder`, `game_ended`, `rematch_created`, `invited`, `game_started`, `seat_lost`, `message`, `reaction`, `invitation_changed`. */
  type: "game_changed" | "your_turn" | "turn_reminder" | "game_ended" | "rematch_created" | "invited" | "game_started" | "seat_lost" | "message" | "reaction" | "invitation_changed";
  game_id: string;
  /** A client that already has this `version` of the game need not fetch it. */
  version: number;
  event_seq: number;
  /** In `your_turn` and `turn_reminder`: who must act. In `invited`, `invitation_changed` and `seat_lost`: whom it is about. */
  player_id?: string;
  /** In `reaction`, as is `key`. */
  seat?: number;
  key?: string;
  /** In `your_turn` and `turn_reminder`: true if missing this turn would cost the seat. */
  last_chance?: boolean;
  /** In `message`, for which nothing need be fetched. */
  message?: Message;
  /** Those of the app's own players whom the notice concerns. */
  external_ids: Array<string>;
  /** If this app gave the game one. */
  external_ref?: string;
  /** In `game_ended`: the game's `result` at this `version`, which has no `rating_change` yet. */
  result?: GameResult;
  /** With `result`: where the app's own players sat, leavers included. A standing has the same `seat`. */
  players?: Array<AppSeat>;
}

export interface AppPlayer {
  id: string;
  external_id: string;
  name: string;
  created_at: string;
  /** True while the operator has banned the player. */
  banned?: boolean;
}

export interface AppPlayerList {
  next_cursor?: string;
  items: Array<AppPlayer>;
}

export interface AppPlayerRequest {
  /** 1 to 32 characters after trimming: any script and emoji, not all invisible, no controls. */
  name: string;
  /** The app's own id for the person: 1 to 128 ASCII characters without spaces. */
  external_id: string;
}

export interface AppSeat {
  seat: number;
  external_id: string;
}

export interface AppleDeletion {
  /** If false, the player is deleted all the same. Ask them to remove the app in their Apple Account's settings. */
  revoked: boolean;
}

export interface AppleDeletionRequest {
  /** From a Sign in with Apple of the last five minutes. */
  authorization_code: string;
  /** The bundle id or Services ID that asked for the code. By default, the first in the settings. */
  client_id?: string;
  /** Only if one was named in asking for the code. */
  redirect_uri?: string;
}

export interface AwardRequest {
  /** That of one of the tournament's tables, in any round. */
  game_id: string;
  /** The winner, or one of the winning pair. */
  player_id: string;
}

export interface AwayRequest {
  /** When the player will be back. */
  until: string;
}

export interface BlockList {
  next_cursor?: string;
  items: Array<Player>;
}

export interface Club {
  id: string;
  name: string;
  member_count: number;
  /** Whether the caller is one. */
  is_organiser: boolean;
  /** It counts up to 99. */
  unread_messages: number;
  created_at: string;
  /** In the order in which they joined. */
  members: Array<ClubMember>;
  /** For organisers. */
  join_code?: string;
}

export interface ClubLeaderboard {
  items: Array<ClubLeaderboardEntry>;
}

export interface ClubLeaderboardEntry {
  /** 1 for each opponent who finished behind the member, and a half for a tie. Computer players do not count. */
  points: number;
  played: number;
  won: number;
  /** By points, and then by wins. Equals share one. */
  rank: number;
  player_id: string;
  name: string;
}

export interface ClubList {
  items: Array<ClubOutline>;
}

export interface ClubMember {
  player_id: string;
  name: string;
  is_organiser: boolean;
}

/** A message in a club. It is the one notice that has no game. */
export interface ClubNotice {
  id: string;
  /** Values: `club_message`. */
  type: "club_message";
  club_id: string;
  message: Message;
}

export interface ClubOutline {
  id: string;
  name: string;
  member_count: number;
  /** Whether the caller is one. */
  is_organiser: boolean;
  /** It counts up to 99. */
  unread_messages: number;
  created_at: string;
}

/** The body of a webhook request for `club_message`. */
export interface ClubWebhookPayload {
  /** Values: `club_message`. */
  type: "club_message";
  timestamp: string;
  data: AppClubNotice;
}

export interface CodeRequest {
  /** 8 characters, in any case, with or without spaces and hyphens. */
  code: string;
}

export interface CreateAppGameRequest {
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  rules?: RuleOptions;
  /** People and computer players. By default 2, or as many as `invite` needs. */
  seat_count?: number;
  /** A level for each computer player. */
  bots?: Array<"easy" | "normal" | "hard">;
  /** Time for a turn. By default three days. */
  turn_seconds?: number;
  /** Who decides to play on. By default `host`. */
  next_round?: "host" | "everyone" | "auto";
  /** A `public` table is listed in the lobbies. By default `private`. */
  visibility?: "private" | "public";
  /** Whether hints and `sort=melds` work. By default true. Turning them off does not stop `/v1/analysis`, which belongs to no table. */
  hints?: boolean;
  scenario?: Scenario;
  /** Players for whom a seat is held. */
  invite?: Array<string>;
  /** Whether the seats are drawn by lot at the deal. By default false. */
  shuffle_seats?: boolean;
  /** No turn deadline; only after 90 days without a move is the game abandoned. By default false. */
  untimed?: boolean;
  /** Whether it changes ratings. A rated game has people only, the rules of a quick match, `next_round: auto` and no hints, and anything else is refused. By default false. */
  rated?: boolean;
  /** Makes it a table of that club: only members see it and sit there, and its leaderboard counts it. */
  club_id?: string;
  /** External ids. They sit down at once, and the first hosts. */
  players: Array<string>;
  /** The app's own name for the game. Its webhooks repeat it. */
  external_ref?: string;
}

export interface CreateGameRequest {
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  rules?: RuleOptions;
  /** People and computer players. By default 2, or as many as `invite` needs. */
  seat_count?: number;
  /** A level for each computer player. */
  bots?: Array<"easy" | "normal" | "hard">;
  /** Time for a turn. By default three days. */
  turn_seconds?: number;
  /** Who decides to play on. By default `host`. */
  next_round?: "host" | "everyone" | "auto";
  /** A `public` table is listed in the lobbies. By default `private`. */
  visibility?: "private" | "public";
  /** Whether hints and `sort=melds` work. By default true. Turning them off does not stop `/v1/analysis`, which belongs to no table. */
  hints?: boolean;
  scenario?: Scenario;
  /** Players for whom a seat is held. */
  invite?: Array<string>;
  /** Whether the seats are drawn by lot at the deal. By default false. */
  shuffle_seats?: boolean;
  /** No turn deadline; only after 90 days without a move is the game abandoned. By default false. */
  untimed?: boolean;
  /** Whether it changes ratings. A rated game has people only, the rules of a quick match, `next_round: auto` and no hints, and anything else is refused. By default false. */
  rated?: boolean;
  /** Makes it a table of that club: only members see it and sit there, and its leaderboard counts it. */
  club_id?: string;
}

export interface CreateTournamentRequest {
  /** 1 to 32 characters after trimming: any script and emoji, not all invisible, no controls. */
  name: string;
  /** `round_robin` is for two players or two pairs at a table. */
  format: "round_robin" | "swiss";
  /** The settings of each game, which must end by itself. The server seats the players and deals each round, so computer players, invitations, a scenario and `untimed` are refused. */
  table: CreateGameRequest;
  /** Only for `swiss`. By default as many as a knock-out of the entrants would take. */
  rounds?: number;
  /** After this long a table is ended as it stands. It must be at least 4 turns' time. By default 300 turns' time, and 90 days at most. */
  round_seconds?: number;
}

export interface DataExport {
  next_cursor?: string;
  /** On the first page. */
  account?: ExportedAccount;
  games: Array<ExportedGame>;
  blocks: Array<Player>;
  /** Those that the player has made. */
  reports: Array<Report>;
  /** Those that the player has sent. */
  messages: Array<ExportedMessage>;
}

export interface DecisionRequest {
  /** The round that has just ended. */
  round_number: number;
  choice: "play_on" | "finish";
}

/** One token. */
export interface Device {
  id: string;
  name?: string;
  created_at: string;
  /** True for the caller's own. */
  current: boolean;
  /** While the device is registered for push. Values: `apns`, `apns_sandbox`, `fcm`, `web`. */
  push_platform?: "apns" | "apns_sandbox" | "fcm" | "web";
  /** True if signing this device out from another would end the recovery key. */
  ends_recovery_key?: boolean;
  /** True if that would end the chat alerts. */
  ends_alerts?: boolean;
}

export interface DeviceList {
  items: Array<Device>;
}

export interface EnterRequest {
  /** In a game with partners. The pair is in once each names the other. */
  partner_id?: string;
}

export interface EventPage {
  items: Array<GameEvent>;
  has_more: boolean;
}

export interface ExportedAccount {
  player: Player;
  created_at: string;
  external_id?: string;
  devices: Array<Device>;
  identities: Array<Identity>;
  holidays: Array<Holiday>;
  stats: Array<VariantStats>;
  opponents: Array<Opponent>;
  invitations: Array<Invitation>;
  /** Their tournaments are under `listTournaments`. */
  clubs: Array<ExportedClub>;
}

export interface ExportedClub {
  /** 1 for each opponent who finished behind the member, and a half for a tie. Computer players do not count. */
  points: number;
  played: number;
  won: number;
  id: string;
  name: string;
  is_organiser: boolean;
  joined_at: string;
}

export interface ExportedGame {
  /** Its history is under `listEvents`. */
  game: Game;
  /** The player's own. */
  reactions: Array<Reaction>;
}

export interface ExportedMessage {
  id: string;
  game_id?: string;
  club_id?: string;
  text: string;
  at: string;
}

export interface FieldError {
  /** A path with dots, such as `actions.0.card`. */
  field: string;
  message: string;
}

/** A game as one viewer may see it. */
export interface Game {
  id: string;
  /** Rises by one with each change that players can see. It falls only when the server is restored from a backup. */
  version: number;
  /** The `seq` of the latest event. */
  event_seq: number;
  /** Values: `lobby`, `playing`, `between_rounds`, `finished`, `cancelled`. */
  status: "lobby" | "playing" | "between_rounds" | "finished" | "cancelled";
  /** Values: `basic`, `romme`, `gin`, `rummy500`, `indian`, `kalooki`, `contract`, `canasta`. */
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  seats: Array<Seat>;
  /** The seats that must move or decide. */
  waiting_for: Array<number>;
  /** When the turn, the decision, the pause or the lobby ends. After an outage it is moved once it is reached. */
  deadline?: string;
  /** True while the game waits for its only person, who has missed three turns. Their move or `resume` takes it up. */
  paused?: boolean;
  updated_at: string;
  result?: GameResult;
  club_id?: string;
  tournament_id?: string;
  rules: Rules;
  settings: TableSettings;
  host: number;
  watch_token: string;
  /** In the lobby. */
  join_code?: string;
  /** In the lobby. */
  invited?: Array<Invitee>;
  /** In the lobby: whom the host has chosen. It is a player's id, `bot` or `first`. */
  partner?: string;
  /** For the app that set it. */
  external_ref?: string;
  scenario?: boolean;
  /** True if the players can send each other messages, unless the server's config has `chat: false`. */
  chat?: boolean;
  /** While `playing`. */
  round?: Round;
  you?: You;
  last_round?: RoundResult;
  rematch_id?: string;
  /** Only if `after` was given: up to 200 events. More remain if the last `seq` is below `event_seq`. */
  events?: Array<GameEvent>;
}

/** Something that happened. Every event has `seq`, `version`, `type` and `at`. Its `type` says which other fields it has, and those marked ? may be absent. */
export type GameEvent =
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "player_joined";
    at: string;
    player_id: string;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "player_left";
    at: string;
    player_id: string;
    /** Why a player left. Values: `left`, `missed_turns`, `kicked`. */
    reason: "left" | "missed_turns" | "kicked";
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat?: number;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "player_returned";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    player_id: string;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "round_started";
    at: string;
    round_number: number;
    dealer: number;
    turn: number;
    hand_size: number;
    stock_count: number;
    deal_commitment: string;
    /** After the event. Absent if the pile is then empty. */
    discard_top?: string;
    /** The whole pile, oldest first, if the deal turned up more than one card. */
    discards?: Array<string>;
    /** In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards drawn, only for that seat, except in a replay. */
    cards?: Array<string>;
    wild_card?: string;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "drew_stock";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
    card?: string;
    /** In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards drawn, only for that seat, except in a replay. */
    cards?: Array<string>;
    /** True if the server played this after a time-out. */
    automatic?: boolean;
    /** In that event and in `red_three`: how many cards came from the stock. */
    count?: number;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "drew_discard";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
    card: string;
    /** After the event. Absent if the pile is then empty. */
    discard_top?: string;
    /** In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards drawn, only for that seat, except in a replay. */
    cards?: Array<string>;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "put_back";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** After the event. Absent if the pile is then empty. */
    discard_top: string;
    /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
    card: string;
    /** True if the server played this after a time-out. */
    automatic?: boolean;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "discarded";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** After the event. Absent if the pile is then empty. */
    discard_top: string;
    /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
    card: string;
    /** True if the server played this after a time-out. */
    automatic?: boolean;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "melded";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards drawn, only for that seat, except in a replay. */
    cards: Array<string>;
    /** As it is after the event. */
    meld: Meld;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "laid_off";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards drawn, only for that seat, except in a replay. */
    cards: Array<string>;
    /** As it is after the event. */
    meld: Meld;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "joker_swapped";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
    card: string;
    /** As it is after the event. */
    meld: Meld;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "stock_rebuilt";
    at: string;
    stock_count: number;
    /** After the event. Absent if the pile is then empty. */
    discard_top?: string;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "turn_timed_out";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "host_changed";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "decided";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** Values: `play_on`, `finish`. */
    choice: "play_on" | "finish";
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "round_ended";
    at: string;
    round_result: RoundResult;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "game_ended";
    at: string;
    result: GameResult;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "called_off";
    at: string;
    /** Who called the game off. Values: `players`, `app`, `organiser`. */
    by: "players" | "app" | "organiser";
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "rematch_created";
    at: string;
    rematch_id: string;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "passed";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** True if the server played this after a time-out. */
    automatic?: boolean;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "bought";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
    card: string;
    /** After the event. Absent if the pile is then empty. */
    discard_top?: string;
    /** The card from the stock that came with a purchase, only for that seat, except in a replay. */
    penalty_card?: string;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "knocked";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    melds: Array<HandMeld>;
    deadwood: Array<string>;
    deadwood_points: number;
    /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
    card?: string;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "declared";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
    card: string;
    melds: Array<HandMeld>;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "dropped";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** What a drop costs. It is added to the total when the round ends. */
    points: number;
  }
  | {
    /** Counts from 1 without gaps, the same for every viewer. */
    seq: number;
    version: number;
    type: "red_three";
    at: string;
    /** Absent when a player leaves a lobby, where seats are not final. */
    seat: number;
    /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
    card: string;
    /** In that event and in `red_three`: how many cards came from the stock. */
    count: number;
    /** In `red_three`: the card drawn in its place, only for that seat, except in a replay. */
    replacement?: string;
  };

/** Any GameEvent, for code that reads a field without looking at `type`. */
export interface AnyGameEvent {
  /** Counts from 1 without gaps, the same for every viewer. */
  seq: number;
  version: number;
  /** Values: `player_joined`, `player_left`, `player_returned`, `round_started`, `drew_stock`, `drew_discard`, `put_back`, `discarded`, `melded`, `laid_off`, `joker_swapped`, `stock_rebuilt`, `turn_timed_out`, `host_changed`, `decided`, `round_ended`, `game_ended`, `called_off`, `rematch_created`, `passed`, `bought`, `knocked`, `declared`, `dropped`, `red_three`. */
  type: "player_joined" | "player_left" | "player_returned" | "round_started" | "drew_stock" | "drew_discard" | "put_back" | "discarded" | "melded" | "laid_off" | "joker_swapped" | "stock_rebuilt" | "turn_timed_out" | "host_changed" | "decided" | "round_ended" | "game_ended" | "called_off" | "rematch_created" | "passed" | "bought" | "knocked" | "declared" | "dropped" | "red_three";
  at: string;
  /** Absent when a player leaves a lobby, where seats are not final. */
  seat?: number;
  player_id?: string;
  /** Why a player left. Values: `left`, `missed_turns`, `kicked`. */
  reason?: "left" | "missed_turns" | "kicked";
  round_number?: number;
  dealer?: number;
  turn?: number;
  hand_size?: number;
  stock_count?: number;
  /** After the event. Absent if the pile is then empty. */
  discard_top?: string;
  /** The whole pile, oldest first, if the deal turned up more than one card. */
  discards?: Array<string>;
  deal_commitment?: string;
  /** In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In `knocked`, only for that seat, except in a replay. */
  card?: string;
  /** In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards drawn, only for that seat, except in a replay. */
  cards?: Array<string>;
  /** The card from the stock that came with a purchase, only for that seat, except in a replay. */
  penalty_card?: string;
  wild_card?: string;
  melds?: Array<HandMeld>;
  /** As it is after the event. */
  meld?: Meld;
  /** Values: `play_on`, `finish`. */
  choice?: "play_on" | "finish";
  round_result?: RoundResult;
  result?: GameResult;
  /** Who called the game off. Values: `players`, `app`, `organiser`. */
  by?: "players" | "app" | "organiser";
  rematch_id?: string;
  /** True if the server played this after a time-out. */
  automatic?: boolean;
  deadwood?: Array<string>;
  deadwood_points?: number;
  /** What a drop costs. It is added to the total when the round ends. */
  points?: number;
  /** In that event and in `red_three`: how many cards came from the stock. */
  count?: number;
  /** In `red_three`: the card drawn in its place, only for that seat, except in a replay. */
  replacement?: string;
}

export interface GameResult {
  /** Values: `decided`, `target_score`, `max_rounds`, `pool`, `last_contract`, `deadline`, `abandoned`, `time_limit`. */
  reason: "decided" | "target_score" | "max_rounds" | "pool" | "last_contract" | "deadline" | "abandoned" | "time_limit";
  /** Best first. */
  standings: Array<Standing>;
  /** True if the operator has taken the game out of the statistics and ratings. */
  void?: boolean;
}

export interface Guest {
  player: Player;
  /** Shown only now. Send it as `Authorization: Bearer TOKEN`. */
  token: string;
}

/** A meld that is not on a table. */
export interface HandMeld {
  /** Values: `set`, `run`. */
  kind: "set" | "run";
  /** A run from low to high; a set in the order C D H S, then jokers. */
  cards: Array<string>;
  points: number;
  /** The cards that stand for another. A run with none is pure. */
  jokers: Array<MeldJoker>;
  /** The single cards, jokers aside, that could be laid off. */
  accepts: Array<string>;
  /** In Canasta, on a meld of seven cards or more. A `natural` one has no wild card. Values: `natural`, `mixed`. */
  canasta?: "natural" | "mixed";
}

export interface Health {
  /** Values: `ok`. */
  status: "ok";
  version: string;
}

export interface Hint {
  /** Why the move is good or, in a review that finds a better one, what was wrong with it. Values: `goes_out`, `good_knock`, `good_drop`, `only_draw`, `leaves_discard`, `stays_in`, `waits_to_knock`, `takes_wild`, `takes_to_meld`, `takes_to_keep`, `lays_down`, `holds_back`, `sheds_points`, `sheds_loose_card`, `least_needed`, `takes_pile`, `leaves_pile`, `plays_for_more`, `makes_canasta`, `freezes_pile`, `blocks_pile`, `keeps_for_pile`, `lays_contract`, `takes_for_contract`, `spare_card`, `missed_going_out`, `went_out_too_soon`, `scored_less`, `missed_knock`, `early_knock`, `weaker_knock`, `missed_drop`, `early_drop`, `missed_discard`, `needless_take`, `wrong_depth`, `threw_wild`, `broke_meld`, `fed_joker`, `fed_pile`, `fed_table`, `fed_opponent`, `missed_swap`, `spent_joker`, `laid_too_soon`, `held_too_long`, `other_melds`, `broke_pair`, `kept_points`, `risky_discard`, `kept_less_useful`, `out_too_early`, `missed_pile`, `needless_pile`, `missed_canasta`, `spent_wild`, `laid_too_many`, `missed_freeze`, `missed_block`, `fed_their_meld`, `broke_natural_pair`, `missed_contract`, `set_contract_back`, `threw_lay_off`, `lost_chances`. */
  reason: "goes_out" | "good_knock" | "good_drop" | "only_draw" | "leaves_discard" | "stays_in" | "waits_to_knock" | "takes_wild" | "takes_to_meld" | "takes_to_keep" | "lays_down" | "holds_back" | "sheds_points" | "sheds_loose_card" | "least_needed" | "takes_pile" | "leaves_pile" | "plays_for_more" | "makes_canasta" | "freezes_pile" | "blocks_pile" | "keeps_for_pile" | "lays_contract" | "takes_for_contract" | "spare_card" | "missed_going_out" | "went_out_too_soon" | "scored_less" | "missed_knock" | "early_knock" | "weaker_knock" | "missed_drop" | "early_drop" | "missed_discard" | "needless_take" | "wrong_depth" | "threw_wild" | "broke_meld" | "fed_joker" | "fed_pile" | "fed_table" | "fed_opponent" | "missed_swap" | "spent_joker" | "laid_too_soon" | "held_too_long" | "other_melds" | "broke_pair" | "kept_points" | "risky_discard" | "kept_less_useful" | "out_too_early" | "missed_pile" | "needless_pile" | "missed_canasta" | "spent_wild" | "laid_too_many" | "missed_freeze" | "missed_block" | "fed_their_meld" | "broke_natural_pair" | "missed_contract" | "set_contract_back" | "threw_lay_off" | "lost_chances";
  /** A sentence that can be shown to a player. Its facts also come as fields, for translation. */
  detail: string;
  /** The card that the reason is about. */
  card?: string;
  /** In `fed_opponent`, the cards that `seat` had taken, and in `fed_pile`, cards in the pile. Otherwise, the better discard. */
  cards?: Array<string>;
  seat?: number;
  /** Values: `set`, `run`. */
  kind?: "set" | "run";
  /** A number of cards. */
  count?: number;
  points?: number;
  actions: Array<MoveAction>;
}

export interface Holiday {
  start: string;
  until: string;
}

export interface Identity {
  provider: string;
  linked_at: string;
}

export interface IdentityList {
  items: Array<Identity>;
}

export interface Inbox {
  next_cursor?: string;
  items: Array<InboxEntry>;
  counts?: InboxCounts;
  /** On the first page: the newest 10, so that a home screen is one call. */
  invitations?: Array<Invitation>;
}

/** Whatever the filter and the page. */
export interface InboxCounts {
  your_turn: number;
  active: number;
  invitations: number;
  /** In the active games, if there are any. */
  unread_messages?: number;
  /** If there are any. `listClubs` says in which. */
  unread_club_messages?: number;
}

export interface InboxEntry {
  id: string;
  /** Rises by one with each change that players can see. It falls only when the server is restored from a backup. */
  version: number;
  /** The `seq` of the latest event. */
  event_seq: number;
  /** Values: `lobby`, `playing`, `between_rounds`, `finished`, `cancelled`. */
  status: "lobby" | "playing" | "between_rounds" | "finished" | "cancelled";
  /** Values: `basic`, `romme`, `gin`, `rummy500`, `indian`, `kalooki`, `contract`, `canasta`. */
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  seats: Array<Seat>;
  /** The seats that must move or decide. */
  waiting_for: Array<number>;
  /** When the turn, the decision, the pause or the lobby ends. After an outage it is moved once it is reached. */
  deadline?: string;
  /** True while the game waits for its only person, who has missed three turns. Their move or `resume` takes it up. */
  paused?: boolean;
  updated_at: string;
  result?: GameResult;
  club_id?: string;
  tournament_id?: string;
  your_seat: number;
  /** 0 before the deal. */
  round_number?: number;
  /** With `penalty` the least total wins, and otherwise the most. Values: `bounty`, `penalty`. */
  scoring?: "bounty" | "penalty";
  last_event?: GameEvent;
  rematch_id?: string;
  /** In a lobby: those who have not answered yet, and those who have declined. */
  invited?: Array<Invitee>;
  /** If there are any. It counts up to 99. */
  unread_messages?: number;
}

/** A seat that is held for the caller. It is `from` the table's host. */
export interface Invitation {
  from: Player;
  game_id: string;
  /** Values: `basic`, `romme`, `gin`, `rummy500`, `indian`, `kalooki`, `contract`, `canasta`. */
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  rules: Rules;
  settings: TableSettings;
  seats: Array<Seat>;
  /** The id of the game that this one follows. */
  rematch_of?: string;
  /** True if the host has chosen the cards of the first deal. Say so before the player sits down. */
  scenario?: boolean;
  created_at: string;
}

export interface InvitationList {
  next_cursor?: string;
  items: Array<Invitation>;
}

export interface InviteRequest {
  player_id: string;
}

export interface Invitee {
  player_id: string;
  name: string;
  /** Values: `open`, `declined`. */
  state: "open" | "declined";
}

export interface KickRequest {
  player_id: string;
}

export interface Leaderboard {
  items: Array<LeaderboardEntry>;
  /** If the caller has five rated games or more. */
  you?: LeaderboardEntry;
}

export interface LeaderboardEntry {
  /** Equal ratings share one. It is absent only in `you`, for a player who is not among the best 100. */
  rank?: number;
  player_id: string;
  name: string;
  rating: number;
}

export interface LinkIdentityRequest {
  /** One of the `identity_providers` in `/v1/config`. */
  provider: string;
  /** The provider's ID token, a JWT. */
  id_token: string;
  /** The nonce of this sign-in. For Apple, as it was before hashing. */
  nonce?: string;
}

/** A table that has not started. */
export interface Lobby {
  id: string;
  /** Rises by one with each change that players can see. It falls only when the server is restored from a backup. */
  version: number;
  /** The `seq` of the latest event. */
  event_seq: number;
  /** Values: `lobby`, `playing`, `between_rounds`, `finished`, `cancelled`. */
  status: "lobby" | "playing" | "between_rounds" | "finished" | "cancelled";
  /** Values: `basic`, `romme`, `gin`, `rummy500`, `indian`, `kalooki`, `contract`, `canasta`. */
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  seats: Array<Seat>;
  /** The seats that must move or decide. */
  waiting_for: Array<number>;
  /** When the turn, the decision, the pause or the lobby ends. After an outage it is moved once it is reached. */
  deadline?: string;
  /** True while the game waits for its only person, who has missed three turns. Their move or `resume` takes it up. */
  paused?: boolean;
  updated_at: string;
  result?: GameResult;
  club_id?: string;
  tournament_id?: string;
  join_code: string;
  rules: Rules;
  settings: TableSettings;
  /** Those that are neither taken nor held for somebody who is invited. */
  free_seats?: number;
  /** True if the host has chosen the cards of the first deal. Say so before the player sits down. */
  scenario?: boolean;
}

export interface LobbyList {
  next_cursor?: string;
  items: Array<Lobby>;
}

/** A meld on the table. */
export interface Meld {
  /** Values: `set`, `run`. */
  kind: "set" | "run";
  /** A run from low to high; a set in the order C D H S, then jokers. */
  cards: Array<string>;
  points: number;
  /** The cards that stand for another. A run with none is pure. */
  jokers: Array<MeldJoker>;
  /** The single cards, jokers aside, that could be laid off. */
  accepts: Array<string>;
  /** Counts from 1 in each round. */
  id: number;
  owner: number;
  /** In Rummy 500's `round.melds`: for each card, the seat that put it there and scores it. */
  laid_by?: Array<number>;
  /** In Canasta, on a meld of seven cards or more. A `natural` one has no wild card. Values: `natural`, `mixed`. */
  canasta?: "natural" | "mixed";
}

export interface MeldJoker {
  index: number;
  /** The cards that can be swapped for it, where `joker_swap` and `swap_from_sets` allow a swap. */
  stands_for: Array<string>;
}

export interface Message {
  /** Unique in its game or club. A later message has one that sorts later. */
  id: string;
  player_id: string;
  /** The sender's present name. */
  name: string;
  /** Show it as plain text. */
  text: string;
  at: string;
}

export interface MessageList {
  next_cursor?: string;
  items: Array<Message>;
  /** On the first page, with `mark_read=false`. It counts up to 99. */
  unread_messages?: number;
}

export interface MessageRequest {
  /** 1 to 500 characters after trimming. It may have line breaks, but no other controls. */
  text: string;
}

/** One step of a move. Its `type` says which other fields it has, and those marked ? may be left out. */
export type MoveAction =
  | {
    type: "draw_stock";
  }
  | {
    type: "draw_discard";
    /** For `draw_discard`. How many cards, in a game where several can be drawn. By default 1. */
    count?: number;
  }
  | {
    type: "put_back";
  }
  | {
    type: "meld";
    /** For `meld`, `lay_off`. In a meld, their order can place a joker. */
    cards: Array<string>;
    /** For a `meld` that could be either. By default, the one worth more. */
    kind?: "set" | "run";
  }
  | {
    type: "lay_off";
    /** For `meld`, `lay_off`. In a meld, their order can place a joker. */
    cards: Array<string>;
    /** For `lay_off`, `swap_joker`. */
    meld_id: number;
    /** For a `lay_off` that could go to either end. By default `high`. */
    end?: "low" | "high";
  }
  | {
    type: "swap_joker";
    /** For `swap_joker`, `discard`, `knock`, `declare`. A `knock` with none is big gin. */
    card: string;
    /** For `lay_off`, `swap_joker`. */
    meld_id: number;
  }
  | {
    type: "discard";
    /** For `swap_joker`, `discard`, `knock`, `declare`. A `knock` with none is big gin. */
    card: string;
  }
  | {
    type: "pass";
  }
  | {
    type: "knock";
    /** For `swap_joker`, `discard`, `knock`, `declare`. A `knock` with none is big gin. */
    card?: string;
    /** For `knock`, `declare`. The cards of each meld shown. By default the server finds the best. */
    melds?: Array<Array<string>>;
  }
  | {
    type: "declare";
    /** For `swap_joker`, `discard`, `knock`, `declare`. A `knock` with none is big gin. */
    card: string;
    /** For `knock`, `declare`. The cards of each meld shown. By default the server finds the best. */
    melds?: Array<Array<string>>;
  }
  | {
    type: "drop";
  };

/** Any MoveAction, for code that reads a field without looking at `type`. */
export interface AnyMoveAction {
  type: "draw_stock" | "draw_discard" | "put_back" | "meld" | "lay_off" | "swap_joker" | "discard" | "pass" | "knock" | "declare" | "drop";
  /** For `meld`, `lay_off`. In a meld, their order can place a joker. */
  cards?: Array<string>;
  /** For `swap_joker`, `discard`, `knock`, `declare`. A `knock` with none is big gin. */
  card?: string;
  /** For `lay_off`, `swap_joker`. */
  meld_id?: number;
  /** For a `meld` that could be either. By default, the one worth more. */
  kind?: "set" | "run";
  /** For a `lay_off` that could go to either end. By default `high`. */
  end?: "low" | "high";
  /** For `draw_discard`. How many cards, in a game where several can be drawn. By default 1. */
  count?: number;
  /** For `knock`, `declare`. The cards of each meld shown. By default the server finds the best. */
  melds?: Array<Array<string>>;
}

export interface MoveCheck {
  /** False if an action is illegal; the other fields then show the state before it. */
  valid: boolean;
  /** Whether these actions can be sent as a move. */
  complete: boolean;
  problem?: Problem;
  hand: Array<string>;
  /** The whole table. */
  melds: Array<Meld>;
  /** The worth of the opening melds among these actions. */
  opening_value: number;
  jokers_owed: number;
  /** Whether they empty the hand, knock or declare. Who would score is not told. */
  goes_out: boolean;
}

export interface MoveCheckRequest {
  /** If given, it is checked as a move's is. */
  expected_version?: number;
  /** The actions staged so far. */
  actions: Array<MoveAction>;
}

export interface MoveOutcome {
  game: Game;
  /** The move's events, with the computer players' replies. */
  events: Array<GameEvent>;
  /** True if this move had already been applied. */
  replayed: boolean;
}

export interface MoveRequest {
  /** The `version` of the game that this move answers. It is stale once a later version has an event. */
  expected_version: number;
  /** In order, all or nothing. */
  actions: Array<MoveAction>;
}

export interface NameRequest {
  /** 1 to 32 characters after trimming: any script and emoji, not all invisible, no controls. */
  name: string;
}

export interface NewScreen {
  code: string;
  screen_token: string;
  /** Unless it is paired by then, the code and the token stop working. */
  expires_at: string;
}

/** A prompt to fetch the game. It may repeat or arrive out of order, and it never holds a card. */
export interface Notice {
  /** The same when a notice is repeated. */
  id: string;
  /** Values: `game_changed`, `your_turn`, `turn_reminder`, `game_ended`, `rematch_created`, `invited`, `game_started`, `seat_lost`, `message`, `reaction`, `invitation_changed`. */
  type: "game_changed" | "your_turn" | "turn_reminder" | "game_ended" | "rematch_created" | "invited" | "game_started" | "seat_lost" | "message" | "reaction" | "invitation_changed";
  game_id: string;
  /** A client that already has this `version` of the game need not fetch it. */
  version: number;
  event_seq: number;
  /** In `your_turn` and `turn_reminder`: who must act. In `invited`, `invitation_changed` and `seat_lost`: whom it is about. */
  player_id?: string;
  /** In `reaction`, as is `key`. */
  seat?: number;
  key?: string;
  /** In `your_turn` and `turn_reminder`: true if missing this turn would cost the seat. */
  last_chance?: boolean;
  /** In `message`, for which nothing need be fetched. */
  message?: Message;
}

export interface Opponent {
  id: string;
  name: string;
  last_played_at: string;
}

export interface OpponentList {
  items: Array<Opponent>;
}

export interface PartnerRequest {
  /** The id of a player who is seated or invited, `bot` for a computer player, or `first` for the person who is first to join. */
  partner: string;
}

export interface PartnerRequestEntry {
  player_id: string;
  partner_id: string;
}

export interface Player {
  id: string;
  name: string;
  /** From `getMe` and `startHoliday`, while the caller is on holiday. */
  away_until?: string;
  /** From those two. */
  away_days_left?: number;
  /** From those two, and in an export. */
  has_recovery_key?: boolean;
  /** Likewise, while chat alerts are set. Their URL is never shown. Values: `discord`, `slack`, `ntfy`. */
  alerts_format?: "discord" | "slack" | "ntfy";
}

/** An RFC 9457 problem document. The facts in `detail` also come as fields, for translation. */
export interface Problem {
  type: string;
  title: string;
  status: number;
  /** What a program should act on. Values: `invalid_request`, `unauthenticated`, `not_host`, `not_organiser`, `chat_disabled`, `hints_disabled`, `scenarios_disabled`, `banned`, `sign_ups_closed`, `not_found`, `method_not_allowed`, `stale_version`, `wrong_status`, `game_full`, `not_enough_players`, `idempotency_key_reused`, `too_many_games`, `identity_in_use`, `no_away_days_left`, `alert_failed`, `club_full`, `too_many_clubs`, `last_organiser`, `tournament_full`, `body_too_large`, `unsupported_media_type`, `not_your_turn`, `must_draw_first`, `already_drew`, `must_draw_stock`, `cannot_put_back`, `card_not_in_hand`, `invalid_meld`, `unknown_meld`, `invalid_lay_off`, `invalid_swap`, `not_opened`, `opening_too_low`, `taken_card_unused`, `joker_not_replayed`, `cannot_discard_taken_card`, `cannot_discard_joker`, `must_discard_last`, `draw_must_end_move`, `turn_already_over`, `action_not_allowed`, `invalid_draw`, `cannot_knock`, `cannot_take_wild`, `invalid_declaration`, `contract_not_met`, `cannot_take_pile`, `must_take_pile`, `cannot_go_out`, `rate_limited`, `internal_error`, `unavailable`. */
  code: "invalid_request" | "unauthenticated" | "not_host" | "not_organiser" | "chat_disabled" | "hints_disabled" | "scenarios_disabled" | "banned" | "sign_ups_closed" | "not_found" | "method_not_allowed" | "stale_version" | "wrong_status" | "game_full" | "not_enough_players" | "idempotency_key_reused" | "too_many_games" | "identity_in_use" | "no_away_days_left" | "alert_failed" | "club_full" | "too_many_clubs" | "last_organiser" | "tournament_full" | "body_too_large" | "unsupported_media_type" | "not_your_turn" | "must_draw_first" | "already_drew" | "must_draw_stock" | "cannot_put_back" | "card_not_in_hand" | "invalid_meld" | "unknown_meld" | "invalid_lay_off" | "invalid_swap" | "not_opened" | "opening_too_low" | "taken_card_unused" | "joker_not_replayed" | "cannot_discard_taken_card" | "cannot_discard_joker" | "must_discard_last" | "draw_must_end_move" | "turn_already_over" | "action_not_allowed" | "invalid_draw" | "cannot_knock" | "cannot_take_wild" | "invalid_declaration" | "contract_not_met" | "cannot_take_pile" | "must_take_pile" | "cannot_go_out" | "rate_limited" | "internal_error" | "unavailable";
  /** A sentence that can be shown to a player. */
  detail: string;
  errors?: Array<FieldError>;
  /** The action that was refused, counted from 0. */
  action_index?: number;
  current_version?: number;
  /** In `invalid_meld` and `invalid_lay_off`: what is wrong with the cards. In `unauthenticated`: that the app's token is good, but `Acting-Player` names none of its players. In `alert_failed`: that the chat does not know the address, which has been removed. The other values tell apart the cases of one code, as `detail` does. In `invalid_declaration`: what the hand lacks. In `cannot_take_pile`: what stands in the way. Values: `too_few_cards`, `no_real_card`, `mixed_ranks`, `set_too_large`, `duplicate_suit`, `mixed_suits`, `run_too_long`, `duplicate_card`, `ace_is_low`, `turns_the_corner`, `gap`, `too_many_jokers`, `adjacent_jokers`, `unknown_acting_player`, `address_removed`, `swaps_disabled`, `no_such_joker`, `set_incomplete`, `must_open_with_it`, `must_play_it`, `must_play_deepest`, `left_game`, `eliminated`, `already_seated`, `other_round`, `unknown_game`, `unknown_join_code`, `unknown_screen_code`, `unknown_transfer_code`, `unknown_recovery_key`, `not_at_table`, `unknown_club`, `unknown_club_code`, `unknown_tournament`, `unknown_message`, `not_a_member`, `has_partner`, `tournament_open`, `tournament_started`, `tournament_over`, `forbidden_word`, `moved_too_often`, `no_pure_run`, `one_run`, `unmelded_cards`, `blocked`, `frozen`, `one_card`, `no_runs`, `too_few_naturals`, `too_many_wilds`, `red_three`, `black_threes`, `rank_on_table`, `other_side`, `must_play_top`, `must_play_pair`, `other_melds`, `runs_join`, `cards_left`, `already_opened`, `just_opened`, `contract_first`, `joker_in_set`, `run_too_short`. */
  reason?: "too_few_cards" | "no_real_card" | "mixed_ranks" | "set_too_large" | "duplicate_suit" | "mixed_suits" | "run_too_long" | "duplicate_card" | "ace_is_low" | "turns_the_corner" | "gap" | "too_many_jokers" | "adjacent_jokers" | "unknown_acting_player" | "address_removed" | "swaps_disabled" | "no_such_joker" | "set_incomplete" | "must_open_with_it" | "must_play_it" | "must_play_deepest" | "left_game" | "eliminated" | "already_seated" | "other_round" | "unknown_game" | "unknown_join_code" | "unknown_screen_code" | "unknown_transfer_code" | "unknown_recovery_key" | "not_at_table" | "unknown_club" | "unknown_club_code" | "unknown_tournament" | "unknown_message" | "not_a_member" | "has_partner" | "tournament_open" | "tournament_started" | "tournament_over" | "forbidden_word" | "moved_too_often" | "no_pure_run" | "one_run" | "unmelded_cards" | "blocked" | "frozen" | "one_card" | "no_runs" | "too_few_naturals" | "too_many_wilds" | "red_three" | "black_threes" | "rank_on_table" | "other_side" | "must_play_top" | "must_play_pair" | "other_melds" | "runs_join" | "cards_left" | "already_opened" | "just_opened" | "contract_first" | "joker_in_set" | "run_too_short";
  /** Values: `lobby`, `playing`, `between_rounds`, `finished`, `cancelled`. */
  game_status?: "lobby" | "playing" | "between_rounds" | "finished" | "cancelled";
  round_number?: number;
  points?: number;
  required_points?: number;
  required_players?: number;
  card?: string;
  cards?: Array<string>;
  meld_id?: number;
  jokers_owed?: number;
  limit?: number;
  /** In `rate_limited`: the operator's limit that was reached, such as `max_public_tables`. `limit` is its value. */
  limit_name?: string;
  /** With a `limit` in `rate_limited`: the seconds in `Retry-After`. */
  retry_after?: number;
  away_days_left?: number;
  /** In `action_not_allowed`: its type. */
  action?: string;
  knock_limit?: number;
  canastas_needed?: number;
  /** In `contract_not_met`, with `runs`: the contract. */
  sets?: number;
  runs?: number;
}

export interface Profile {
  id: string;
  name: string;
  stats: Array<VariantStats>;
  /** True while games from before there were statistics are still being counted. */
  counting?: boolean;
}

/** The `keys` of the browser's `PushSubscription.toJSON()`. */
export interface PushKeys {
  p256dh: string;
  auth: string;
}

export interface PushRequest {
  platform: "apns" | "apns_sandbox" | "fcm" | "web";
  /** The device token. For APNs, in hexadecimal. For `web`, the subscription's endpoint. */
  token: string;
  /** The notices to send. By default `your_turn`, `turn_reminder`, `game_ended` and `rematch_created`. */
  types?: Array<"your_turn" | "turn_reminder" | "game_ended" | "rematch_created" | "invited" | "game_started" | "seat_lost">;
  keys?: PushKeys;
  /** Such as `de` or `de-AT`. English is the default, and stands in for one that the server lacks. */
  language?: string;
}

export interface QuickMatchRequest {
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  /** By default 2. */
  seat_count?: number;
  /** The time for a turn: `live` 60 seconds, `daily` a day, `relaxed` three days, which is the default. A `live` table that has not filled in ten minutes is cancelled. */
  pace?: "live" | "daily" | "relaxed";
  /** By default false. */
  rated?: boolean;
  /** Seconds after which computer players take the free seats. Not with `rated`. */
  fill_with_bots_after?: number;
}

export interface Reaction {
  seat: number;
  /** Values: `hello`, `good_luck`, `well_played`, `thanks`, `wow`, `oops`, `thinking`, `good_game`. */
  key: "hello" | "good_luck" | "well_played" | "thanks" | "wow" | "oops" | "thinking" | "good_game";
  at: string;
}

export interface ReactionList {
  items: Array<Reaction>;
}

export interface ReactionRequest {
  key: "hello" | "good_luck" | "well_played" | "thanks" | "wow" | "oops" | "thinking" | "good_game";
}

export interface RecoveryKey {
  /** Shown only now. */
  recovery_key: string;
}

export interface Report {
  player_id: string;
  /** It is empty if the report has a `club_id`. */
  game_id: string;
  club_id?: string;
  message_id?: string;
  /** Values: `name`, `cheating`, `stalling`, `abuse`, `other`. */
  reason: "name" | "cheating" | "stalling" | "abuse" | "other";
  note?: string;
  created_at: string;
}

export interface ReportRequest {
  player_id: string;
  /** The table at which it happened. Send this or `club_id`. */
  game_id?: string;
  /** For a message in a club. */
  club_id?: string;
  /** One of that player's messages there, which the report then keeps. */
  message_id?: string;
  reason: "name" | "cheating" | "stalling" | "abuse" | "other";
  note?: string;
}

export interface Review {
  items: Array<ReviewItem>;
  /** The sum over `items`. */
  total_loss: number;
  /** True if there are more than 50 decisions. Ask again with `after`. */
  has_more: boolean;
}

/** A draw from the stock, or the rest of a turn, however many moves it was sent in. */
export interface ReviewItem {
  /** Why the move is good or, in a review that finds a better one, what was wrong with it. Values: `goes_out`, `good_knock`, `good_drop`, `only_draw`, `leaves_discard`, `stays_in`, `waits_to_knock`, `takes_wild`, `takes_to_meld`, `takes_to_keep`, `lays_down`, `holds_back`, `sheds_points`, `sheds_loose_card`, `least_needed`, `takes_pile`, `leaves_pile`, `plays_for_more`, `makes_canasta`, `freezes_pile`, `blocks_pile`, `keeps_for_pile`, `lays_contract`, `takes_for_contract`, `spare_card`, `missed_going_out`, `went_out_too_soon`, `scored_less`, `missed_knock`, `early_knock`, `weaker_knock`, `missed_drop`, `early_drop`, `missed_discard`, `needless_take`, `wrong_depth`, `threw_wild`, `broke_meld`, `fed_joker`, `fed_pile`, `fed_table`, `fed_opponent`, `missed_swap`, `spent_joker`, `laid_too_soon`, `held_too_long`, `other_melds`, `broke_pair`, `kept_points`, `risky_discard`, `kept_less_useful`, `out_too_early`, `missed_pile`, `needless_pile`, `missed_canasta`, `spent_wild`, `laid_too_many`, `missed_freeze`, `missed_block`, `fed_their_meld`, `broke_natural_pair`, `missed_contract`, `set_contract_back`, `threw_lay_off`, `lost_chances`. */
  reason: "goes_out" | "good_knock" | "good_drop" | "only_draw" | "leaves_discard" | "stays_in" | "waits_to_knock" | "takes_wild" | "takes_to_meld" | "takes_to_keep" | "lays_down" | "holds_back" | "sheds_points" | "sheds_loose_card" | "least_needed" | "takes_pile" | "leaves_pile" | "plays_for_more" | "makes_canasta" | "freezes_pile" | "blocks_pile" | "keeps_for_pile" | "lays_contract" | "takes_for_contract" | "spare_card" | "missed_going_out" | "went_out_too_soon" | "scored_less" | "missed_knock" | "early_knock" | "weaker_knock" | "missed_drop" | "early_drop" | "missed_discard" | "needless_take" | "wrong_depth" | "threw_wild" | "broke_meld" | "fed_joker" | "fed_pile" | "fed_table" | "fed_opponent" | "missed_swap" | "spent_joker" | "laid_too_soon" | "held_too_long" | "other_melds" | "broke_pair" | "kept_points" | "risky_discard" | "kept_less_useful" | "out_too_early" | "missed_pile" | "needless_pile" | "missed_canasta" | "spent_wild" | "laid_too_many" | "missed_freeze" | "missed_block" | "fed_their_meld" | "broke_natural_pair" | "missed_contract" | "set_contract_back" | "threw_lay_off" | "lost_chances";
  /** A sentence that can be shown to a player. Its facts also come as fields, for translation. */
  detail: string;
  /** The card that the reason is about. */
  card?: string;
  /** In `fed_opponent`, the cards that `seat` had taken, and in `fed_pile`, cards in the pile. Otherwise, the better discard. */
  cards?: Array<string>;
  seat?: number;
  /** Values: `set`, `run`. */
  kind?: "set" | "run";
  /** A number of cards. */
  count?: number;
  points?: number;
  /** The number of its first event. */
  seq: number;
  played: Array<MoveAction>;
  best: Array<MoveAction>;
  /** In expected points. Near the end of a game, a point counts by how much it changes the chance of winning. */
  loss: number;
  /** A `mistake` loses at least 2 points, and a `blunder` at least 5, or 20 times that in a game to thousands. Values: `best`, `fine`, `mistake`, `blunder`. */
  verdict: "best" | "fine" | "mistake" | "blunder";
}

export interface Round {
  number: number;
  /** The `seq` of this round's `round_started` event. */
  first_seq: number;
  dealer: number;
  turn: number;
  /** `offer` begins a round of Gin: the first discard is taken or passed. Values: `draw`, `play`, `offer`. */
  phase: "draw" | "play" | "offer";
  /** The SHA-256 of the seed, which is shown once the round is over. */
  deal_commitment: string;
  stock_count: number;
  discard_count: number;
  discard_top?: string;
  /** The whole pile, oldest first, in a game where it lies open. */
  discards?: Array<string>;
  /** The discard that this turn began with; of several, the one that had to be played. */
  taken_card?: string;
  /** Always empty in a game where melds stay in the hand. */
  melds: Array<Meld>;
  /** The card that was set aside at the deal, in a game that has one. In Indian Rummy its rank is wild; if it is a joker, the aces are. */
  wild_card?: string;
  /** In Gin: the most deadwood with which one may knock in this round. */
  knock_limit?: number;
  /** In Canasta: whether the pile holds a wild card or a red three. For a side that has not opened, it is frozen in any case. */
  frozen?: boolean;
  contract?: RoundContract;
}

/** The melds that each player must lay, all in one move. */
export interface RoundContract {
  /** From 1 to 7. The seventh takes the whole hand. */
  number: number;
  sets: number;
  runs: number;
}

/** A round that has ended, with every card shown. */
export interface RoundReplay {
  result: RoundResult;
  /** By seat, as they were dealt. */
  hands: Array<Array<string>>;
  /** From `round_started` to `round_ended`. */
  events: Array<GameEvent>;
  /** True if there are more than 5,000 events. Ask again with `after`. */
  has_more: boolean;
}

export interface RoundResult {
  number: number;
  /** Values: `out`, `stalemate`, `stock_out`, `abandoned`, `knock`, `undercut`, `gin`, `big_gin`, `declared`, `dropped`. */
  reason: "out" | "stalemate" | "stock_out" | "abandoned" | "knock" | "undercut" | "gin" | "big_gin" | "declared" | "dropped";
  /** Who went out. In Gin: who scored. In Indian Rummy: who declared, or was left in. */
  winner?: number;
  seed: string;
  deal_commitment: string;
  dealer: number;
  seats: Array<RoundSeat>;
  wild_card?: string;
  /** True if the gains were multiplied by `rules.all_at_once_multiplier`. */
  all_at_once?: boolean;
  /** In Canasta, unless the round was abandoned. */
  sides?: Array<RoundSide>;
  /** In Canasta: whether the winner went out concealed. */
  concealed?: boolean;
}

export interface RoundSeat {
  seat: number;
  cards: Array<string>;
  hand_points: number;
  gained: number;
  score: number;
  /** True if the seat's player had left when the round ended, so that a computer player had the hand. */
  stand_in?: boolean;
  /** In a game where melds stay in the hand. With `laid_off` and `deadwood`, they make up `cards`. */
  melds?: Array<HandMeld>;
  /** What this seat added to another's melds in the showdown. */
  laid_off?: Array<string>;
  deadwood?: Array<string>;
  /** Before any `max_penalty`. */
  deadwood_points?: number;
  /** In a round of Rummy 500: the worth of the cards that this seat has put on the table. */
  melded_points?: number;
  /** In a round of Indian Rummy: whether this seat is sitting it out. */
  dropped?: boolean;
}

/** How a side's gain in a round of Canasta came about. */
export interface RoundSide {
  side: number;
  melded_points: number;
  natural_canastas: number;
  mixed_canastas: number;
  canasta_points: number;
  red_threes: number;
  /** Negative if the side has no meld. */
  red_three_points: number;
  going_out_points: number;
  /** Of all the side's hands. They are taken off. */
  hand_points: number;
  gained: number;
}

/** Changes to a variant's rules. An option that is left out keeps the variant's value, and one that the variant lacks is refused. */
export interface RuleOptions {
  /** 52-card decks. */
  decks?: number;
  /** Jokers in all. */
  jokers?: number;
  /** Cards dealt to each player. If unset, it depends on how many play. */
  hand_size?: number;
  /** Least value of the first lay-down. */
  opening_points?: number;
  /** Whether an ace may also follow the king. */
  ace_high?: boolean;
  /** An ace's value, except below the two. */
  ace_points?: number;
  /** The value of a joker in the hand, and on a table whose melds score. */
  joker_points?: number;
  /** Whether a joker on the table can be swapped for its card. */
  joker_swap?: boolean;
  /** Whether the discard just taken may be discarded. */
  rediscard?: boolean;
  /** How the stock is rebuilt. */
  empty_stock?: "turn_over" | "reshuffle";
  /** Who scores the cards left in hands. */
  scoring?: "bounty" | "penalty";
  /** Idle turns in a row that end a round. */
  stalemate_turns?: number;
  /** The total that ends the game. */
  target_score?: number;
  /** The round after which the game ends. */
  max_rounds?: number;
  /** Multiplies a round's gains if its winner had put no card on the table before that turn. */
  all_at_once_multiplier?: number;
  /** Whether K-A-2 is a run. Needs `ace_high`. */
  wrap_around?: boolean;
  /** Whether the last card must be discarded. */
  must_discard?: boolean;
  /** How many jokers a meld may hold, and where. */
  meld_jokers?: "any" | "not_adjacent" | "half" | "one";
  /** When a discard that is taken must be played at once. */
  taken_discard?: "opening" | "free" | "always";
  /** Whether a joker may be discarded while another card can be. */
  joker_discard?: boolean;
  /** Whether the first player is dealt the card that would be turned up, and begins without drawing. */
  extra_first_card?: boolean;
  /** With `complete`, a joker can be swapped out of a set only if it has four cards. */
  swap_from_sets?: "any" | "complete";
  /** The most deadwood with which one may knock. */
  knock_limit?: number;
  /** Whether the first discard's value is the limit; an ace means gin only. */
  oklahoma?: boolean;
  /** For knocking with no deadwood. */
  gin_bonus?: number;
  /** For melding all eleven cards. */
  big_gin_bonus?: number;
  /** For a defender with no more deadwood than the knocker. */
  undercut_bonus?: number;
  /** For reaching the target; doubled if the other won no round. */
  game_bonus?: number;
  /** For each round won, once the game is over. */
  box_bonus?: number;
  /** The cost of dropping before one's first draw. 25 by default in a pool of 201. */
  first_drop?: number;
  /** The cost of dropping later. 50 by default in a pool of 201. */
  middle_drop?: number;
  /** The most that a losing hand costs; half as much for a seat that had no turn. */
  max_penalty?: number;
  /** A seat whose total reaches this is out of the game. */
  pool?: number;
  /** The contract of the first round. */
  first_contract?: number;
  /** The contract after which the game ends. */
  last_contract?: number;
  /** How often a seat may buy in a round. 0 turns buying off. */
  max_buys?: number;
}

/** The variant's options as they are in force. RuleOptions says what each means. The required fields are sent for every variant, also where they are fixed; `GET /v1/variants` lists those that a request may hold. `edition` is no option: it rises when a variant's fixed rules are corrected, and is 1 if absent. */
export interface Rules {
  decks: number;
  jokers: number;
  hand_size?: number;
  opening_points: number;
  ace_high: boolean;
  ace_points: number;
  joker_points: number;
  joker_swap: boolean;
  rediscard: boolean;
  /** Values: `turn_over`, `reshuffle`. */
  empty_stock: "turn_over" | "reshuffle";
  /** Values: `bounty`, `penalty`. */
  scoring: "bounty" | "penalty";
  stalemate_turns: number;
  target_score?: number;
  max_rounds?: number;
  all_at_once_multiplier?: number;
  wrap_around?: boolean;
  must_discard?: boolean;
  /** Values: `any`, `not_adjacent`, `half`, `one`. */
  meld_jokers?: "any" | "not_adjacent" | "half" | "one";
  /** Values: `opening`, `free`, `always`. */
  taken_discard?: "opening" | "free" | "always";
  joker_discard?: boolean;
  extra_first_card?: boolean;
  /** Values: `any`, `complete`. */
  swap_from_sets?: "any" | "complete";
  knock_limit?: number;
  oklahoma?: boolean;
  gin_bonus?: number;
  big_gin_bonus?: number;
  undercut_bonus?: number;
  game_bonus?: number;
  box_bonus?: number;
  first_drop?: number;
  middle_drop?: number;
  max_penalty?: number;
  pool?: number;
  first_contract?: number;
  last_contract?: number;
  max_buys?: number;
  edition?: number;
}

/** A stacked first round. Only the listed cards are in play. Needs a server with scenarios switched on. */
export interface Scenario {
  /** One for each seat, of at most 20 cards: 10 in Gin, 13 in Indian Rummy, 33 in Contract Rummy, and any number in Rummy 500 and Canasta. */
  hands: Array<Array<string>>;
  /** Oldest first. */
  discard: Array<string>;
  /** Top first. */
  stock?: Array<string>;
  /** Already on the table. */
  melds?: Array<ScenarioMeld>;
  /** By seat. By default, as after a deal. */
  opened?: Array<boolean>;
  /** By seat. By default 0. Negative only in a game whose rounds can lose points. */
  scores?: Array<number>;
  /** The seat that starts. By default 0. */
  turn?: number;
  /** The card set aside. Indian Rummy needs it, and no other has it. */
  wild_card?: string;
}

export interface ScenarioMeld {
  /** The seat that laid it. */
  owner: number;
  cards: Array<string>;
}

export interface ScoreSheet {
  items: Array<RoundResult>;
}

export interface ScreenView {
  /** Absent until the TV is paired, and once it has lost its game. A TV that has lost it should register again. */
  game?: Game;
}

export interface Seat {
  /** Final once the cards are dealt. */
  seat: number;
  player_id?: string;
  /** The level of the computer player here, who may be standing in for someone who left. Values: `easy`, `normal`, `hard`. */
  bot?: "easy" | "normal" | "hard";
  /** With a number added if it would be mistaken for another seat's, or for a computer player's. */
  name: string;
  has_left: boolean;
  /** After `missed_turns` the player can resume. Values: `left`, `missed_turns`. */
  left_reason?: "left" | "missed_turns";
  /** True if this player has missed two turns in a row, and a third would cost them the seat. */
  last_chance?: boolean;
  card_count: number;
  opened: boolean;
  score: number;
  /** In a game with sides, once the cards are dealt. Partners have the same number. */
  side?: number;
  /** At a table with a `pool`: whether this seat's total has put it out of the game. */
  eliminated?: boolean;
  /** While the player is on holiday, at a table with turns of a day or more. */
  away_until?: string;
  /** While the player offers to call the game off: when the offer lapses, unless the round ends first. */
  call_off_until?: string;
  /** On the routes for apps, for the app's own players. */
  external_id?: string;
  /** In a round of Rummy 500: the worth of the cards that this seat has put on the table. */
  melded_points?: number;
  /** In a round of Indian Rummy: whether this seat is sitting it out. */
  dropped?: boolean;
  /** In a round of Canasta: how many this seat has laid down. */
  red_threes?: number;
  /** In a round of Contract Rummy. It is 0 throughout the seventh contract. */
  buys_left?: number;
}

export interface ServerConfig {
  /** The optional parts that this server has. */
  features: Array<"websocket" | "push" | "webhooks" | "alerts" | "scenarios">;
  websocket_url?: string;
  /** With `alerts`: the `applicationServerKey` that a browser subscribes with, in base64url. */
  web_push_key?: string;
  identity_providers: Array<string>;
  /** The keys that a player can send to a table. */
  reactions?: Array<string>;
  /** False if the operator has turned off all messages. */
  chat?: boolean;
  /** From the operator, by platform. An older app should ask to be updated. */
  min_client_versions?: Record<string, string>;
  support_url?: string;
  /** From the operator, to be shown as plain text. */
  announcement?: string;
}

/** Either `provider` and `id_token`, or `transfer_code`, or `recovery_key`. */
export interface SignInRequest {
  /** One of the `identity_providers` in `/v1/config`. */
  provider?: string;
  /** The provider's ID token, a JWT. */
  id_token?: string;
  /** The nonce of this sign-in. For Apple, as it was before hashing. */
  nonce?: string;
  /** 12 characters, in any case, with or without spaces and hyphens. */
  transfer_code?: string;
  /** 24 characters, in any case, with or without spaces and hyphens. */
  recovery_key?: string;
  /** Used only if a player is created. By default `Player`. */
  name?: string;
  /** Shown in the list of devices. */
  device_name?: string;
}

export interface SignedIn {
  player: Player;
  /** This device's own, shown only now. */
  token: string;
  /** True if the identity was new here, and so is the player. */
  created: boolean;
}

/** A notice on a socket whose ticket had `with_game`. */
export interface SocketNotice {
  /** The same when a notice is repeated. */
  id: string;
  /** Values: `game_changed`, `your_turn`, `turn_reminder`, `game_ended`, `rematch_created`, `invited`, `game_started`, `seat_lost`, `message`, `reaction`, `invitation_changed`. */
  type: "game_changed" | "your_turn" | "turn_reminder" | "game_ended" | "rematch_created" | "invited" | "game_started" | "seat_lost" | "message" | "reaction" | "invitation_changed";
  game_id: string;
  /** A client that already has this `version` of the game need not fetch it. */
  version: number;
  event_seq: number;
  /** In `your_turn` and `turn_reminder`: who must act. In `invited`, `invitation_changed` and `seat_lost`: whom it is about. */
  player_id?: string;
  /** In `reaction`, as is `key`. */
  seat?: number;
  key?: string;
  /** In `your_turn` and `turn_reminder`: true if missing this turn would cost the seat. */
  last_chance?: boolean;
  /** In `message`, for which nothing need be fetched. */
  message?: Message;
  /** In `game_changed`: the game at this `version`. If it is absent, fetch the game. */
  game?: Game;
  /** With `game`: the events of this change. */
  events?: Array<GameEvent>;
}

export interface SocketTicket {
  /** Open it as a WebSocket, once, before `expires_at`. */
  url: string;
  expires_at: string;
}

export interface SocketTicketRequest {
  /** For a watcher, who needs no other token. */
  watch_token?: string;
  /** Whether `game_changed` has `game` and `events`. By default false. */
  with_game?: boolean;
}

export interface Standing {
  seat: number;
  rank: number;
  score: number;
  /** It is not in `score`, and changes no rank. In Gin: the box and game bonuses. */
  bonus?: number;
  /** In a rated game, shortly after its end. It is 0 for a seat that left or timed out before its first move. */
  rating_change?: number;
}

export interface StartRequest {
  /** Seats computer players of this level in the free seats. */
  fill_with_bots?: "easy" | "normal" | "hard";
}

export interface TableSettings {
  seat_count: number;
  turn_seconds: number;
  /** Values: `host`, `everyone`, `auto`. */
  next_round: "host" | "everyone" | "auto";
  /** Values: `private`, `public`. */
  visibility: "private" | "public";
  hints: boolean;
  shuffle_seats?: boolean;
  /** If so, `turn_seconds` means nothing, and the game has no `deadline` once it is dealt. */
  untimed?: boolean;
  rated?: boolean;
  /** Only in a quick match, where nobody can invite, kick or start once a second person has sat down. */
  quick_match?: boolean;
  /** In a quick match: the seconds after which computer players take the free seats. */
  fill_with_bots_after?: number;
}

export interface Tournament {
  id: string;
  club_id: string;
  name: string;
  /** Values: `round_robin`, `swiss`. */
  format: "round_robin" | "swiss";
  /** Values: `open`, `playing`, `finished`, `cancelled`. */
  status: "open" | "playing" | "finished" | "cancelled";
  /** Values: `basic`, `romme`, `gin`, `rummy500`, `indian`, `kalooki`, `contract`, `canasta`. */
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  player_count: number;
  /** Whether the caller is in it, and has not withdrawn. */
  has_entered: boolean;
  /** 0 before the start. */
  round_number: number;
  /** From the start on, or if the organiser chose it. */
  round_count?: number;
  created_at: string;
  ended_at?: string;
  rules: Rules;
  settings: TableSettings;
  round_seconds: number;
  /** Whether it is entered with a `partner_id`. */
  has_pairs: boolean;
  /** Those that have been paired so far. */
  rounds: Array<TournamentRound>;
  /** Best first. Before the start, these are the entrants. */
  standings: Array<TournamentStanding>;
  /** Before the start: who has named a partner that has not named them yet. */
  partner_requests: Array<PartnerRequestEntry>;
}

export interface TournamentList {
  next_cursor?: string;
  items: Array<TournamentOutline>;
}

export interface TournamentOutline {
  id: string;
  club_id: string;
  name: string;
  /** Values: `round_robin`, `swiss`. */
  format: "round_robin" | "swiss";
  /** Values: `open`, `playing`, `finished`, `cancelled`. */
  status: "open" | "playing" | "finished" | "cancelled";
  /** Values: `basic`, `romme`, `gin`, `rummy500`, `indian`, `kalooki`, `contract`, `canasta`. */
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  player_count: number;
  /** Whether the caller is in it, and has not withdrawn. */
  has_entered: boolean;
  /** 0 before the start. */
  round_number: number;
  /** From the start on, or if the organiser chose it. */
  round_count?: number;
  created_at: string;
  ended_at?: string;
}

export interface TournamentRound {
  number: number;
  tables: Array<TournamentTable>;
  /** The players who sit this round out. */
  byes: Array<string>;
}

export interface TournamentSeat {
  player_id: string;
  /** At this table, once it has a result. Partners share one. */
  rank?: number;
  /** If the game was played to its end. */
  score?: number;
  /** What the result adds to the standings. */
  points?: number;
}

export interface TournamentStanding {
  player_id: string;
  name: string;
  /** Partners have a standing each, with the same figures. */
  partner_id?: string;
  /** By `points`, `buchholz`, `sonneborn_berger` and `won`. Equals share one. */
  rank: number;
  /** 1 for each opponent who finished behind, and a half for a tie. Byes and walkovers are in it too. */
  points: number;
  /** The tables that were finished or awarded. */
  played: number;
  won: number;
  byes: number;
  /** The points of all the opponents. */
  buchholz: number;
  /** The points of the opponents who were beaten, and half of those who were tied with. */
  sonneborn_berger: number;
  withdrawn: boolean;
}

export interface TournamentTable {
  /** Its players read it like any game. A table that was decided before its deal has no game. */
  game_id: string;
  /** It is `waiting` for its deal, and a `walkover` if the opponents had withdrawn by then. Values: `waiting`, `playing`, `finished`, `walkover`, `awarded`, `void`. */
  status: "waiting" | "playing" | "finished" | "walkover" | "awarded" | "void";
  seats: Array<TournamentSeat>;
  /** The organiser who awarded or voided it. */
  ruled_by?: string;
}

export interface TransferCode {
  code: string;
  expires_at: string;
}

export interface Variant {
  /** Values: `basic`, `romme`, `gin`, `rummy500`, `indian`, `kalooki`, `contract`, `canasta`. */
  name: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  rules: Rules;
  options?: Array<VariantOption>;
  min_seats?: number;
  max_seats?: number;
  /** The numbers of players that it is for. Some between `min_seats` and `max_seats` may be missing. */
  seat_counts?: Array<number>;
}

export interface VariantList {
  items: Array<Variant>;
}

/** One of the `rules` that a table may change. */
export interface VariantOption {
  name: string;
  /** Values: `integer`, `boolean`, `string`. */
  type: "integer" | "boolean" | "string";
  description: string;
  min?: number;
  max?: number;
  /** For a string. */
  choices?: Array<string>;
  /** Of that type. Absent if the option is unset by default. The variant's `rules` have the same value. For kotlinx.serialization, generate with `AnyType` mapped to `JsonElement`. */
  default?: unknown;
}

export interface VariantStats {
  /** Values: `basic`, `romme`, `gin`, `rummy500`, `indian`, `kalooki`, `contract`, `canasta`. */
  variant: "basic" | "romme" | "gin" | "rummy500" | "indian" | "kalooki" | "contract" | "canasta";
  /** Games that were finished, against people or computer players. */
  played: number;
  won: number;
  /** Those that the player left, or lost the seat in by missing turns. */
  abandoned: number;
  /** After the first rated game. */
  rating?: number;
  rated_games: number;
}

export interface VoidRequest {
  /** That of one of the tournament's tables, in any round. */
  game_id: string;
}

export interface Webhook {
  /** Give it to a Standard Webhooks library to verify each request. */
  secret: string;
}

/** The body of a webhook request, which is signed as Standard Webhooks lays down. */
export interface WebhookPayload {
  /** The notice's `type`. Values: `game_changed`, `your_turn`, `turn_reminder`, `game_ended`, `rematch_created`, `invited`, `game_started`, `seat_lost`, `message`. */
  type: "game_changed" | "your_turn" | "turn_reminder" | "game_ended" | "rematch_created" | "invited" | "game_started" | "seat_lost" | "message";
  /** When the game changed, or the reminder fell due. */
  timestamp: string;
  data: AppNotice;
}

export interface WebhookRequest {
  /** An `https` URL that leads to a public address. */
  url: string;
  /** The notices to send. By default, all. */
  types?: Array<"game_changed" | "your_turn" | "turn_reminder" | "game_ended" | "rematch_created" | "invited" | "game_started" | "seat_lost" | "message" | "club_message">;
}

export interface WishesRequest {
  /** All that you would buy. A card that is named twice counts once. */
  cards: Array<string>;
  /** If given, the call is refused in any other round, so that a late copy does no harm. */
  round_number?: number;
  /** If given, a change is refused once you have bought since, so that a copy renews no wish. */
  buys_left?: number;
}

export interface WithdrawRequest {
  /** For an organiser, who withdraws somebody else. By default the caller. */
  player_id?: string;
}

/** The caller's own seat. A player who has left is not shown the hand. */
export interface You {
  seat: number;
  hand?: Array<string>;
  hand_points?: number;
  /** In a game where melds stay in the hand: the least that it now holds outside melds that count. */
  deadwood_points?: number;
  /** In a round where discards can be bought: those that you would buy. */
  wishes?: Array<string>;
  /** The action types that a move may begin with. Empty off turn. */
  allowed: Array<"draw_stock" | "draw_discard" | "discard" | "put_back" | "meld" | "lay_off" | "swap_joker" | "pass" | "knock" | "drop" | "declare">;
  /** The last event of the caller's own last move; later events are news. */
  last_move_seq: number;
  missed_turns: number;
  /** In a round of Canasta: what your side's first melds must be worth. It takes the place of the one in `rules`. */
  opening_points?: number;
  /** In a round of Contract Rummy: the cards that would each bring your hand nearer to the contract. */
  lacking?: Array<string>;
}
