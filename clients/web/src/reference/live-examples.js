// The document's examples were recorded on another server, so their ids and codes mean nothing here. Where the reader
// leaves one as it is, this puts in the value that their own earlier calls returned.

import { DAY_MS } from "../ui/durations.js";

/** @typedef {Partial<Api.Guest & Api.NewScreen & Api.Hint & Api.MoveOutcome & Api.SignedIn & Api.Game>} Answer */
/**
 * @typedef {object} Learned What the answers so far have told.
 * @property {string[]} players The ids of the players made here, newest first.
 * @property {Api.Game[]} games The games that the reader sits at, newest first.
 * @property {string} [clubId]
 * @property {string} [tournamentId]
 * @property {string} [joinCode]
 * @property {string} [screenCode]
 * @property {string} [transferCode]
 * @property {Api.MoveAction[]} [hint]
 */

export class LiveExamples {
  #routes;
  #authorize;
  /** @type {Learned} */
  learned = { players: [], games: [] };
  /** An answer does not say which method it answers. @type {Map<string, string>} */
  #operationAt = new Map();

  /** @param {Viewer.Spec} spec @param {string} server @param {(scheme: string, token?: string) => void} authorize */
  constructor(spec, server, authorize) {
    this.#authorize = authorize;
    this.#routes = Object.entries(spec.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ method, parts: (server + path).split("/"), operation })),
    );
  }

  /** @param {Viewer.Request} request */
  fillIn(request) {
    const url = new URL(request.url, location.href);
    const sent = (url.origin + url.pathname).split("/");
    const route = this.#routes.find(
      ({ method, parts }) =>
        method === request.method?.toLowerCase() &&
        parts.length === sent.length &&
        parts.every((part, index) => part.startsWith("{") || part === sent[index]),
    );
    if (!route) return request;

    const { operationId, parameters = [], requestBody } = route.operation;
    const live = this.#valuesFor(operationId);
    if (route.parts.includes("clubs")) live.id = this.learned.clubId;
    else if (route.parts.includes("tournaments")) live.id = this.learned.tournamentId;
    for (const { name, example } of parameters) {
      const index = route.parts.indexOf(`{${name}}`);
      if (live[name] && sent[index] === example) sent[index] = String(live[name]);
      if (live[name] && example && request.headers[name] === example) request.headers[name] = String(live[name]);
    }
    request.url = sent.join("/") + url.search;
    if (request.body) request.body = withValues(request.body, requestBody?.content["application/json"].example, live);
    this.#operationAt.set(request.url, operationId);
    return request;
  }

  /** @param {Viewer.Response} response */
  learnFrom(response) {
    const operation = this.#operationAt.get(response.url);
    /** @type {Answer} */
    const answer = response.body ?? {};
    if (!response.ok) return response;

    if (answer.token && answer.player) this.#becomePlayer(answer.player.id, answer.token);
    if (operation === "createScreen" || operation === "endScreen") this.#authorize("screenToken", answer.screen_token);
    if (operation === "createScreen") this.learned.screenCode = answer.code;
    if (operation === "createClub" || operation === "joinClub") this.learned.clubId = answer.id;
    if (operation === "createTournament") this.learned.tournamentId = answer.id;
    if (operation === "createTransferCode") this.learned.transferCode = answer.code;
    if (operation === "getHint" || operation === "submitMove") this.learned.hint = answer.actions;
    const game = answer.game ?? /** @type {Api.Game} */ (answer);
    if (operation === "leaveGame")
      this.learned.games = this.learned.games.filter(({ id }) => !response.url.includes(id));
    else if (game.you && operation !== "checkMove") this.#seeGame(game);
    return response;
  }

  /** @param {string} id @param {string} token */
  #becomePlayer(id, token) {
    this.#authorize("playerToken", token);
    if (id === this.learned.players[0]) return;
    this.learned.players.unshift(id);
    this.learned.games = [];
  }

  /** @param {Api.Game} game */
  #seeGame(game) {
    if (game.id !== this.learned.games[0]?.id || game.version !== this.learned.games[0].version)
      this.learned.hint = undefined;
    this.learned.games = [game, ...this.learned.games.filter(({ id }) => id !== game.id)];
    this.learned.joinCode = game.join_code ?? this.learned.joinCode;
  }

  /** By the name of the parameter or field. @param {string} operation @returns {Record<string, unknown>} */
  #valuesFor(operation) {
    const [game] = this.learned.games;
    const [player, earlierPlayer] = this.learned.players;
    /** @type {Record<string, string>} */
    const otherIds = { getProfile: player, signOutDevice: "current" };
    return {
      "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-"),
      id: otherIds[operation] ?? game?.id,
      game_id: game?.id,
      watch_token: game?.watch_token,
      expected_version: game?.version,
      actions: this.learned.hint,
      number: game?.last_round?.number,
      round_number: game?.last_round?.number,
      player_id: earlierPlayer,
      code: operation === "pairScreen" ? this.learned.screenCode : this.learned.joinCode,
      transfer_code: this.learned.transferCode,
      until: new Date(Date.now() + DAY_MS).toISOString(),
    };
  }
}

/**
 * A body that the reader has mistyped goes as it is, so that the server can say what is wrong with it.
 * @param {string} text @param {Record<string, unknown> | undefined} example @param {Record<string, unknown>} live
 */
function withValues(text, example = {}, live) {
  try {
    const body = JSON.parse(text);
    for (const [name, value] of Object.entries(example)) {
      if (JSON.stringify(body[name]) === JSON.stringify(value)) body[name] = live[name] ?? value;
    }
    return JSON.stringify(body, null, 2);
  } catch {
    return text;
  }
}
