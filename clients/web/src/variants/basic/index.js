import { classic } from "../classic/index.js";
import * as say from "./basic.en.json";

/** @type {import("../variant.js").Variant} */
export const basic = {
  ...classic,
  name: "basic",
  title: say.title,
  blurb: say.blurb,
};
