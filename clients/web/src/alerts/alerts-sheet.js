// Choosing how to be told of a turn: in this browser, or in a chat.

import { openTransferCode } from "../account/phones.js";
import { config } from "../home/masthead.js";
import { ROOT } from "../net/api.js";
import { asPlayer, changePlayer, currentPlayer, refreshPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { language } from "../ui/language.js";
import { Loading } from "../ui/loading.js";
import { announce, complain, openSheet } from "../ui/shell.js";
import { actionButton, button, field, folded, form } from "../ui/widgets.js";
import * as say from "./alerts.en.json";
import { hasBrowserAlerts } from "./installed.js";
import { obstacle, turnOff, turnOn } from "./subscribing.js";

/** @type {Record<string, string>} */
const SERVICES = say.services;
let wasTestSent = false;

export function openAlerts() {
  const fresh = new Loading(() => Promise.all([config.reload(), refreshPlayer()]));
  wasTestSent = false;
  const view = () =>
    config.value?.features.includes("alerts") === false
      ? h("p", say.notOnThisServer)
      : [h("h3", h("b", say.inThisBrowser)), inThisBrowser(), h("h3", h("b", say.inAChat)), inAChat()];
  openSheet(say.title, () => fresh.view(view));
}

function inThisBrowser() {
  const reason = obstacle();
  if (reason === "notOnHomeScreen") return homeScreenSteps();
  if (reason) return h("p.note", say.obstacles[reason]);
  if (hasBrowserAlerts()) return [h("p", say.browserIsOn), actionButton("", say.turnOff, turnOff)];
  const ask = async () => (await turnOn()) || obstacle() || complain(say.notTurnedOn);
  return [h("p", say.whatIsTold), actionButton(".primary", say.turnOn, ask)];
}

/** An app on the Home Screen has storage of its own, so the player must sign in there. */
const homeScreenSteps = () => [
  h("p", say.homeScreen.why),
  h("ol.steps", h("li", say.homeScreen.add), h("li", say.homeScreen.signIn), h("li", say.homeScreen.turnOn)),
  button("", say.homeScreen.getCode, openTransferCode),
];

function inAChat() {
  const format = currentPlayer()?.alerts_format;
  if (!format) return chatForm();
  const remove = () => changePlayer(asPlayer.removeAlerts());
  return [
    h("p", say.chatIsOn({ service: SERVICES[format] ?? format }), wasTestSent && [" ", h("b", say.testSent)]),
    h("div.pair", actionButton("", say.sendTest, sendTest), actionButton("", say.remove, remove)),
  ];
}

function chatForm() {
  const save = async (/** @type {Record<string, string>} */ { url }) => {
    await asPlayer.setAlerts({ url, language, page_url: ROOT.href });
    await sendTest();
  };
  const address = { name: "url", inputmode: "url", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  return form(
    ".stack",
    save,
    field(say.chatAddress, address),
    folded(say.whereToFind, h("p", say.findNtfy), h("p", say.findDiscord), h("p", say.findSlack)),
    h("button", say.saveAndTest),
  );
}

/** The player is read again either way, since a test that fails can remove the address. */
async function sendTest() {
  wasTestSent = false;
  await asPlayer.sendTestAlert().finally(() => changePlayer(Promise.resolve()));
  wasTestSent = true;
  announce(say.testSent);
}
