// The guest who uses this browser, and calls made in their name.

import { RummyError, Unauthenticated } from "rummy-client";
import { asAnyone, PageClient } from "./api.js";
import * as say from "./player.en.json";
import { OwnRefusal } from "./refusals.js";
import { forgetAllBut, recall, remember, storage } from "./storage.js";

const REFUSED_TOKENS_KEPT = 3;
/** The requests for a seat that are under way. @type {Map<string, Promise<Api.Game>>} */
const openings = new Map();
let ownChanges = 0;

/** @returns {Api.Guest | null} */
const guest = () => recall("guest");

export const currentPlayer = () => guest()?.player;

/** Returns the end of the player's holiday, while it lasts. */
export function awayUntil() {
  const until = Date.parse(currentPlayer()?.away_until ?? "");
  return until > Date.now() ? until : null;
}

/** Every tab shares the one token, so a player whom another tab has made meanwhile is kept. @param {string} name */
export async function signUp(name) {
  await recoverPlayer();
  if (guest()) return;
  const newcomer = await asAnyone.createPlayer({ name });
  if (!guest()) remember("guest", newcomer);
}

/**
 * @param {Api.SignInRequest} credential
 * @param {string | undefined} replacedId The player whom the user has agreed to give up.
 */
export async function signIn(credential, replacedId) {
  requirePlayer(replacedId);
  const { player, token } = await asAnyone.signIn(credential);
  if (guest()) requirePlayer(replacedId);
  if (player.id !== replacedId) forgetPlayer();
  remember("guest", { player: { ...player, has_recovery_key: Boolean(credential.recovery_key) }, token });
}

/** @param {string | undefined} id The player whom the user has agreed to delete. */
export async function deletePlayer(id) {
  requirePlayer(id);
  const token = guest()?.token;
  try {
    await new PageClient({ token }).deleteMe();
  } catch (error) {
    // A 401 means that an earlier try has done it.
    if (!(error instanceof Unauthenticated)) throw error;
  }
  if (guest()?.token === token) forgetPlayer();
  forgetRefused(token);
}

/** @param {string | undefined} id */
function requirePlayer(id) {
  if (currentPlayer()?.id !== id) throw new OwnRefusal(say.playerChanged);
}

/** Forgets the player with all that is stored for them. A browser that is also a TV stays paired, and a silent one silent. */
function forgetPlayer() {
  forgetAllBut("screen", "silent", "refused-tokens");
}

/**
 * A refused token is kept, since it may be the only one that its player has, and a server that was started on the
 * wrong database refuses every token.
 * @returns {string[]} Newest first.
 */
const refusedTokens = () => recall("refused-tokens") ?? [];

export const wasSignedOut = () => refusedTokens().length > 0;

/** @param {string | undefined} token */
function forgetRefused(token) {
  const others = refusedTokens().filter((each) => each !== token);
  remember("refused-tokens", others.length ? others : null);
}

/** Signs a browser that has no player back in, if the server knows one of the refused tokens again. */
export async function recoverPlayer() {
  for (const token of refusedTokens()) {
    const player = await new PageClient({ token }).getMe().catch(() => null);
    if (guest()) return;
    if (!player) continue;
    remember("guest", { player, token });
    forgetRefused(token);
    dispatchEvent(new Event("playerchanged"));
    return;
  }
}

/** Waits for a call that changes the player, and keeps the result. @param {Promise<unknown>} change */
export async function changePlayer(change) {
  await change;
  ownChanges++;
  await refreshPlayer();
}

/** Also learns what another phone has changed. An answer that a change here has overtaken is not kept. */
export async function refreshPlayer() {
  const changesBefore = ownChanges;
  const player = await asPlayer.getMe();
  if (changesBefore === ownChanges && player.id === currentPlayer()?.id) remember("guest", { ...guest(), player });
  return player;
}

class PlayerClient extends PageClient {
  /**
   * Signs the browser out when the server refuses its token.
   * @template T @param {Parameters<PageClient["request"]>} call @returns {Promise<T>}
   */
  async request(...call) {
    const { token } = this;
    try {
      return await super.request(...call);
    } catch (error) {
      if (error instanceof RummyError && error.code === "unauthenticated") {
        // The refusal may come late, when a new guest has already taken the old one's place.
        if (token && this.token === token) {
          remember("refused-tokens", [token, ...refusedTokens()].slice(0, REFUSED_TOKENS_KEPT));
          forgetPlayer();
        }
        dispatchEvent(new Event("playerchanged"));
      }
      throw error;
    }
  }
}

export const asPlayer = new PlayerClient({
  token: () => guest()?.token,
  storage,
  storagePrefix: "",
  onNotPlayed: (detail) => dispatchEvent(new CustomEvent("notplayed", { detail })),
});

/**
 * Asks for a seat at a new game, and goes there. The same request while that is under way makes no second game.
 * @template {object} Body
 * @param {(this: typeof asPlayer, body: Body) => Promise<Api.Game>} route
 * @param {Body} body
 */
export async function openGame(route, body) {
  const request = JSON.stringify([route.name, body, asPlayer.token]);
  const opening = openings.get(request) ?? route.call(asPlayer, body).finally(() => openings.delete(request));
  openings.set(request, opening);
  location.hash = `game/${(await opening).id}`;
}
