// How well the computer plays. The last level chosen, in any form, is the one that the next form begins with.

import { recall, remember } from "../net/storage.js";
import { select } from "../ui/widgets.js";
import * as say from "./lobby.en.json";

/** @returns {NonNullable<Api.StartRequest["fill_with_bots"]>} */
export const usualLevel = () => recall("level") ?? recall("computer")?.level ?? "normal";

/** @param {string} label @param {string} name */
export const levelSelect = (label, name) =>
  select(label, name, Object.entries(say.levels), usualLevel(), (level) => remember("level", level));
