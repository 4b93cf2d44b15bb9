export { Chat, type ChatOptions, type Room } from "./chat.js";
export { type ClientOptions, RummyClient } from "./client.js";
export {
  type ErrorCode,
  IllegalMove,
  LimitReached,
  NoAnswer,
  NotFound,
  type PartialProblem,
  RummyError,
  StaleVersion,
  Unauthenticated,
} from "./errors.js";
export type * from "./generated/schemas.js";
export { type ConnectionState, Live, type LiveOptions } from "./live.js";
export { type NotPlayed, type Outbox, positionOf, type SavedMove } from "./outbox.js";
export { collect, pagesOf } from "./paging.js";
export type { WebSocketClass } from "./socket.js";
export type { KeyValueStorage } from "./storage.js";
export type { Listeners, SubscribeOptions, Subscription } from "./subscription.js";
export { isOver, isYourTurn, type Table } from "./table.js";
export type { CallOptions, RouteKind } from "./transport.js";
export type { Staging, Turn } from "./turn.js";
export { InvalidWebhook, verifyWebhook, type WebhookHeaders } from "./webhook.js";
