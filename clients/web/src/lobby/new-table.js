// The form that makes a table.

import { asPlayer, currentPlayer, openGame } from "../net/player.js";
import { recall, remember } from "../net/storage.js";
import { recentOpponents } from "../people/opponents.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import { openSheet, repaint } from "../ui/shell.js";
import { checkbox, folded, form, select } from "../ui/widgets.js";
import { variantOf } from "../variants/registry.js";
import * as say from "./forms.en.json";
import { levelSelect, usualLevel } from "./levels.js";
import { commonRuleFields, houseRuleFields } from "./rule-fields.js";
import { duration } from "./rule-words.js";
import { endsByItself, mayBeUntimed, PLAIN_DRAFT, possibleSeats, requestFor, settled } from "./table-draft.js";
import { gameSelect, numberSelect, range, seatCounts, withVariant } from "./variants.js";

/** @import { Setting } from "./rule-fields.js" */
/** @import { Draft } from "./table-draft.js" */
/** @typedef {Pick<Loading<Api.Player[]>, "value" | "view">} People */

const TURN_SECONDS = [30, 60, 120, 300, 900, 3600, 86400, 259200, 604800];
/** @type {[boolean, string][]} */
const AUDIENCES = [
  [false, say.audiences.private],
  [true, say.audiences.public],
];

/** @param {Partial<Draft>} [wishes] */
export function openNewTable(wishes = {}) {
  const { club } = wishes;
  const people = club ? new Loading(async () => otherMembers(club)) : recentOpponents();
  openDraft(say.newTable, wishes, (setting) => tableForm(setting, people));
}

/**
 * Opens a form that begins with the game, rules and time of the last table made here.
 * @param {string} title @param {Partial<Draft>} wishes @param {(setting: Setting) => import("../ui/dom.js").Content} formView
 */
export function openDraft(title, wishes, formView) {
  /** @type {Draft} */
  let chosen = changed({ ...PLAIN_DRAFT, ...recall("table") }, wishes);
  const view = (/** @type {Api.Variant} */ variant) => {
    const draft = settled(variant, chosen);
    const change = (/** @type {Partial<Draft>} */ changes) => {
      chosen = changed(draft, changes);
      repaint();
    };
    return formView({ variant, draft, change });
  };
  openSheet(title, () => withVariant(chosen.variant, view));
}

/** @param {Api.Club} club @returns {Api.Player[]} */
export const otherMembers = ({ members }) =>
  members.map(({ player_id: id, name }) => ({ id, name })).filter(({ id }) => id !== currentPlayer()?.id);

/** Another game has other options. @param {Draft} draft @param {Partial<Draft>} changes */
function changed(draft, changes) {
  const isSameGame = (changes.variant ?? draft.variant) === draft.variant;
  return { ...draft, ...(!isSameGame && { rules: {}, typed: [] }), ...changes };
}

/** @param {Setting} setting @param {People} opponents */
function tableForm(setting, opponents) {
  const { draft, change } = setting;
  const create = async () => {
    await openGame(asPlayer.createGame, requestFor(draft, usualLevel()));
    const { variant, rules, turnSeconds, nextRound, hasHints, shufflesSeats } = draft;
    remember("table", { variant, rules, turnSeconds, nextRound, hasHints, shufflesSeats });
  };
  const game = gameSelect("table_variant", draft.variant, (variant) => change({ variant }));
  const audience = select(say.audience, "audience", AUDIENCES, draft.isPublic, (isPublic) => change({ isPublic }));
  return form(
    ".stack.table-form",
    create,
    h(
      "div.stack.questions",
      h("div.fields", game, !draft.club && audience),
      h("p.dim", variantOf(draft).blurb),
      h("div.fields", seatFields(setting), timeField(setting), !draft.isRated && commonRuleFields(setting)),
      seatsNote(setting),
      h("div.folds", invitationFields(setting, opponents), !draft.isRated && houseRuleFields(setting), rest(setting)),
    ),
    h("button.primary", say.create),
  );
}

/** @param {Setting} setting */
export function seatFields({ variant, draft, change }) {
  const botCounts = range(0, draft.seats - 1 - draft.invited.length);
  return [
    numberSelect(say.seats, "seats", possibleSeats(variant, draft), draft.seats, (seats) => change({ seats })),
    !draft.isRated &&
      !draft.isTournament &&
      numberSelect(say.bots, "bots", botCounts, draft.bots, (bots) => change({ bots })),
    draft.bots > 0 && levelSelect(say.botLevel, "bot_level"),
  ];
}

/** @param {Setting} setting */
function seatsNote({ variant, draft }) {
  const isLimited = possibleSeats(variant, draft).length < seatCounts(variant).length;
  return isLimited && h("p.dim", say.fewerSeats);
}

/** @param {Setting} setting */
export function timeField({ draft, change }) {
  /** @type {[number | null, string][]} */
  const times = TURN_SECONDS.map((seconds) => [seconds, duration(seconds)]);
  if (mayBeUntimed(draft)) times.push([null, say.noLimit]);
  return select(say.turnTime, "turn_seconds", times, draft.turnSeconds, (turnSeconds) => change({ turnSeconds }));
}

/** The table grows to hold whoever is invited. @param {Setting} setting @param {People} opponents */
function invitationFields({ variant, draft, change }, opponents) {
  const isFull = draft.invited.length + 1 >= Math.max(...possibleSeats(variant, draft));
  const box = (/** @type {Api.Player} */ { id, name }) => {
    const isInvited = draft.invited.includes(id);
    const toggle = () => {
      const invited = isInvited ? draft.invited.filter((other) => other !== id) : [...draft.invited, id];
      change({ invited, seats: Math.max(draft.seats, 1 + invited.length + draft.bots) });
    };
    return checkbox(h("bdi", name), isInvited, toggle, { disabled: isFull && !isInvited });
  };
  const nobody = h("p.dim", say.nobodyToInvite);
  const list = opponents.view((people) => (people.length ? h("div", people.map(box)) : nobody));
  const names = opponents.value?.filter(({ id }) => draft.invited.includes(id)).map(({ name }) => h("bdi", name)) ?? [];
  return [folded(say.invitePeople, list), names.length > 0 && h("p.dim", say.invited({ names }))];
}

/** @param {Setting} setting */
function rest({ variant, draft, change }) {
  const deciders = Object.entries(say.deciders).filter(([who]) => who !== "auto" || endsByItself(variant, draft));
  return folded(
    say.more,
    h(
      "div",
      checkbox(say.rated, draft.isRated, (isRated) => change({ isRated })),
      checkbox(say.shuffleSeats, draft.shufflesSeats, (shufflesSeats) => change({ shufflesSeats })),
      !draft.isRated && checkbox(say.hints, draft.hasHints, (hasHints) => change({ hasHints })),
    ),
    !draft.isRated &&
      select(say.decider, "next_round", deciders, draft.nextRound, (nextRound) => change({ nextRound })),
  );
}
