// Asking for a rematch, and answering one. The finished game names its rematch, but not what has become of it.

import { RummyError } from "rummy-client";
import { invitationTo } from "../lobby/inviting.js";
import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { actionButton } from "../ui/widgets.js";
import { every, Followed } from "./followed.js";
import * as say from "./results.en.json";

const LOOK_AGAIN_MS = 5000;
const GONE_AHEAD = ["game_full", "wrong_status"];

/** @typedef {{ id: string, state: "invited" | "waiting" | "dealt" | "closed", host?: string }} Offer */

export class Rematch {
  #table;
  #offer = new Followed(() => lookUp(this.#table.game.rematch_id ?? ""));
  #answers = 0;
  /** @type {{ id?: string, words?: string, isFinal?: boolean }} */
  #outcome = {};

  /** @param {{ game: Api.Game }} table */
  constructor(table) {
    this.#table = table;
  }

  view() {
    const id = this.#table.game.rematch_id;
    if (!id) return this.#button(".primary", say.rematch);
    // Nothing in the finished game changes when its rematch starts or lapses.
    const beat = ["invited", "waiting"].includes(this.#offer.value?.state ?? "") && every(LOOK_AGAIN_MS);
    return this.#offer.follow(id, this.#answers, beat).view((offer) => this.#offerView(offer));
  }

  /** @param {Offer} offer */
  #offerView(offer) {
    const { id } = offer;
    if (offer.state === "waiting" || offer.state === "dealt")
      return h("a.button.primary", { href: `#game/${id}` }, say.goToRematch);
    if (offer.state === "invited") {
      return [
        h("p.centred", say.asksForRematch({ name: h("bdi", offer.host) })),
        h(
          "div.pair",
          actionButton(".primary", say.joinRematch, () => this.#answer(() => sitDown(asPlayer.acceptInvitation(id)))),
          actionButton("", say.declineRematch, () => this.#answer(() => this.#decline(id))),
        ),
      ];
    }
    const { words = say.rematchClosed, isFinal } = this.#outcome.id === id ? this.#outcome : {};
    return [h("p.centred", words), !isFinal && this.#button("", say.askForRematch)];
  }

  /**
   * @param {string} selector
   * @param {string} label
   */
  #button(selector, label) {
    return actionButton(selector, label, () => this.#answer(() => sitDown(asPlayer.rematch(this.#table.game.id))));
  }

  /** @param {string} id */
  async #decline(id) {
    await asPlayer.declineInvitation(id);
    this.#outcome = { id, words: say.rematchDeclined };
  }

  /** @param {() => Promise<void>} send */
  async #answer(send) {
    const id = this.#table.game.rematch_id;
    try {
      await send();
    } catch (error) {
      if (!id || !(error instanceof RummyError)) throw error;
      const hasGoneAhead = this.#offer.value?.state === "closed" && GONE_AHEAD.includes(error.code ?? "");
      if (hasGoneAhead) this.#outcome = { id, words: say.rematchGoneAhead, isFinal: true };
      else if (this.#offer.value?.state !== "invited" || error.code !== "not_found") throw error;
    } finally {
      this.#answers++;
    }
  }
}

/** @param {Promise<Api.Game>} seating */
async function sitDown(seating) {
  location.hash = `game/${(await seating).id}`;
}

/**
 * @param {string} id
 * @returns {Promise<Offer>}
 */
async function lookUp(id) {
  const invitation = await invitationTo(id);
  if (invitation) return { id, state: "invited", host: invitation.from.name };
  try {
    const { status } = await asPlayer.getGame(id);
    return { id, state: status === "cancelled" ? "closed" : status === "lobby" ? "waiting" : "dealt" };
  } catch (error) {
    if (error instanceof RummyError && error.code === "not_found") return { id, state: "closed" };
    throw error;
  }
}
