import { classic } from "../classic/index.js";
import * as say from "./kalooki.en.json";

/** @type {import("../variant.js").Variant} */
export const kalooki = {
  ...classic,
  name: "kalooki",
  title: say.title,
  blurb: say.blurb,
  options: { ...classic.options, common: ["opening_points"] },
  guide: "kalooki",
};
