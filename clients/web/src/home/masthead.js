// What the first screens and Account share: their top and bottom, the operator's words, the name and the holiday.

import { openHoliday } from "../later.js";
import { asAnyone, ROOT } from "../net/api.js";
import { awayUntil } from "../net/player.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import * as common from "../ui/ui.en.json";
import { button, field, heading, logo } from "../ui/widgets.js";
import { dayAndTime } from "../ui/words.js";
import * as say from "./home.en.json";

const SAFE_LINK = /^(https?|mailto):/i;

/** @type {Loading<Api.ServerConfig>} */
export const config = new Loading(() => asAnyone.getConfig());

export const masthead = () => h("div.masthead", logo(), heading(common.appName));

export function announcement() {
  const text = config.value?.announcement;
  return text && h("section.announcement", { "aria-label": say.announcement }, text);
}

/** @param {string} [value] */
export const nameField = (value) => field(say.yourName, { name: "name", autocomplete: "nickname", value });

export function holidayNote() {
  const until = awayUntil();
  return (
    until && h("p.note", say.onHoliday({ moment: dayAndTime(until) }), " ", button(".link", say.change, openHoliday))
  );
}

export function supportLink() {
  const href = config.value?.support_url ?? "";
  return SAFE_LINK.test(href) && h("a", { href, target: "_blank", rel: "noreferrer" }, say.support);
}

export const footer = () =>
  h(
    "nav.links",
    { "aria-label": say.more },
    h("a", { href: "#tv" }, say.useAsTv),
    h("a", { href: `${ROOT.href}docs` }, say.apiReference),
    supportLink(),
  );
