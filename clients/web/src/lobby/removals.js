// Notes the code of each lobby that the page shows, which serves two ends.
// A lobby's address is its join link, since that is what a host shares, and the note leads back from it to the game.
// And a player is told that a host has removed them, also if the page was closed at the time. The server then says
// only that there is no such game, as it does after leaving. But the table's code still works for one who left.

import { RummyError } from "rummy-client";
import { asPlayer } from "../net/player.js";
import { recall, remember } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import { placeIn } from "../ui/pasted.js";
import { repaint } from "../ui/shell.js";
import { variantTitle } from "../variants/registry.js";
import * as say from "./lobby.en.json";

/**
 * @typedef {{ code: string, host?: string, variant: string, deadline?: string, isRemoved?: boolean }} Note
 * It has no host if the player is the host, whom nobody can remove.
 */

/** By game id. @returns {Record<string, Note>} */
const notes = () => recall("lobbies") ?? {};
/** @type {Map<string, Loading<Note | null>>} */
const verdicts = new Map();

/** @param {string} id @param {Note | undefined} note Without one, the lobby is forgotten. */
function keep(id, note) {
  if (JSON.stringify(notes()[id]) !== JSON.stringify(note)) remember("lobbies", { ...notes(), [id]: note });
}

/** A dealt game that vanishes is not the host's doing, so its note goes. @param {Api.Game} game */
export function noteTable({ id, join_code: code = "", status, variant, seats, host, you, deadline }) {
  verdicts.delete(id);
  const isLobby = status === "lobby";
  const address = isLobby ? `#join/${code}` : `#game/${id}`;
  // The player may be on their way to another screen.
  const isShown = [id, notes()[id]?.code].includes(placeIn(location.hash).argument);
  if (isShown && location.hash !== address) history.replaceState(history.state, "", address);
  keep(id, isLobby ? { code, host: you?.seat === host ? undefined : seats[host].name, variant, deadline } : undefined);
}

/** Returns the id of the lobby with this code, if the player sat there when it was last shown. @param {string} code */
export const notedLobby = (code) => Object.entries(notes()).find(([, note]) => note.code === code)?.[0];

/** @param {Api.InboxEntry[]} activeGames */
export async function findRemovals(activeGames) {
  for (const [id, note] of Object.entries(notes())) {
    const status = activeGames.find((game) => game.id === id)?.status;
    if (status) keep(id, status === "lobby" ? { ...note, isRemoved: undefined } : undefined);
    else if (!note.isRemoved) keep(id, (await wasRemoved(id, note)) ? { ...note, isRemoved: true } : undefined);
  }
}

/** Shows the removals on the home screen. Each stays until it is dismissed. */
export function removalNotes() {
  const removals = Object.entries(notes()).filter(([, note]) => note.isRemoved);
  return removals.map(([id, note]) => {
    const onclick = () => {
      keep(id, undefined);
      repaint();
    };
    return h("div.panel.inline", { key: id }, h("p", inWords(note)), h("button", { onclick }, say.ok));
  });
}

/** Explains why the server does not show a game to this player. @param {string} id */
export function noSeatView(id) {
  const verdict = verdicts.get(id) ?? new Loading(() => takeRemoval(id));
  verdicts.set(id, verdict);
  const line = (/** @type {Note | null} */ note) =>
    h("p", { tabindex: -1, "data-focus-home": true }, note ? inWords(note) : say.noSeat);
  return h("main.page", h("section.panel", verdict.view(line), h("a.button", { href: "#" }, say.backHome)));
}

/** @param {string} id */
async function takeRemoval(id) {
  const note = notes()[id];
  const removal = note && (await wasRemoved(id, note)) ? note : null;
  keep(id, undefined);
  // The player left on another device. Without the note, the same address offers them a seat again.
  if (note && !removal && placeIn(location.hash).place === "join")
    dispatchEvent(new HashChangeEvent("hashchange", { newURL: location.href }));
  return removal;
}

/** A lobby whose time is up may have been cleared away by the server. @param {string} id @param {Note} note */
const wasRemoved = async (id, { code, host, deadline = "" }) =>
  host !== undefined &&
  Date.now() < Date.parse(deadline) &&
  (await isNotFound(asPlayer.getGame(id))) &&
  isNotFound(asPlayer.previewTable(code));

/** @param {Promise<unknown>} read */
async function isNotFound(read) {
  try {
    await read;
    return false;
  } catch (error) {
    if (!(error instanceof RummyError) || error.isUnsettled) throw error;
    return error.status === 404;
  }
}

/** @param {Note} note */
const inWords = ({ host, variant }) => say.removed({ host: h("bdi", host), game: variantTitle(variant) });
