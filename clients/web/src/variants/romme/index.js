import { classic } from "../classic/index.js";
import * as say from "./romme.en.json";

/** @type {import("../variant.js").Variant} */
export const romme = {
  ...classic,
  name: "romme",
  title: say.title,
  blurb: say.blurb,
  options: { ...classic.options, common: ["opening_points"] },
};
