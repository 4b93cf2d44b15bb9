import { guide as classic } from "../classic/guide.js";
import * as say from "./guide.en.json";

/** @type {import("../variant.js").Guide} */
export const guide = (rules) => ({ ...classic(rules), aim: say.aim });
