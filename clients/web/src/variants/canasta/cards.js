// Canasta's special cards.

import { JOKER, rankOf } from "../../cards/cards.js";

export const isWild = (/** @type {string} */ card) => card === JOKER || rankOf(card) === "2";

export const freezes = (/** @type {string} */ card) => isWild(card) || card === "3D" || card === "3H";

/** It is read from the pile, so that it is also right while moves are played back. @param {Api.Round} round */
export const isFrozen = ({ discards = [] }) => discards.some(freezes);
