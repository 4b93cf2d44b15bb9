// The games that the server has, with their options.

import { asAnyone } from "../net/api.js";
import { Loading } from "../ui/loading.js";
import { select } from "../ui/widgets.js";
import { VARIANTS } from "../variants/registry.js";
import * as say from "./lobby.en.json";

export const GAME_CHOICES = VARIANTS.map(({ name, title }) => /** @type {const} */ ([name, title]));

/** @type {Loading<Api.VariantList>} */
const variants = new Loading(() => asAnyone.listVariants());

/** @param {string} name @param {(variant: Api.Variant) => import("../ui/dom.js").Content} view */
export const withVariant = (name, view) =>
  variants.view(({ items }) => items.filter((variant) => variant.name === name).map(view));

/** @param {string} name @param {string} chosen @param {(variant: string) => void} onChoice */
export const gameSelect = (name, chosen, onChoice) => select(say.game, name, GAME_CHOICES, chosen, onChoice);

/** @param {number} first @param {number} last */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** @param {Api.Variant} variant */
export const seatCounts = (variant) => variant.seat_counts ?? [];

/**
 * @param {string} label @param {string} name @param {number[]} numbers @param {number} chosen
 * @param {(number: number) => void} onChoice
 */
export function numberSelect(label, name, numbers, chosen, onChoice) {
  const choices = numbers.map((number) => /** @type {const} */ ([number, number || say.none]));
  return select(label, name, choices, chosen, onChoice);
}
