// The form that makes a tournament.

import { openDraft, seatFields, timeField } from "../lobby/new-table.js";
import { commonRuleFields, houseRuleFields } from "../lobby/rule-fields.js";
import { duration } from "../lobby/rule-words.js";
import { gameSelect, range } from "../lobby/variants.js";
import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { field, form, select } from "../ui/widgets.js";
import { variantOf } from "../variants/registry.js";
import * as say from "./tournaments.en.json";

const MOST_ROUNDS = 20;
const FEWEST_TURNS_IN_A_ROUND = 4;
const ROUND_SECONDS = [1800, 3600, 10_800, 86_400, 604_800, 1_209_600, 2_592_000];

/** @param {Api.Club} club */
export function openNewTournament(club) {
  /** @type {Api.Tournament["format"]} */
  let wished = "round_robin";
  openDraft(say.newTournament, { isTournament: true }, (setting) => {
    const { draft, change } = setting;
    const hasTwoSides = draft.seats === 2 || variantOf(draft).options.hasPartners?.(draft.seats);
    const format = hasTwoSides ? wished : "swiss";
    const formats = /** @type {[typeof wished, string][]} */ (Object.entries(say.formats));
    const roundTimes = ROUND_SECONDS.filter((seconds) => seconds >= FEWEST_TURNS_IN_A_ROUND * (draft.turnSeconds ?? 0));
    const create = async (/** @type {Record<string, string>} */ { name, rounds, round_seconds: seconds }) => {
      const table = {
        variant: draft.variant,
        rules: draft.rules,
        seat_count: draft.seats,
        turn_seconds: draft.turnSeconds,
      };
      const choices = {
        name,
        format,
        table,
        rounds: Number(rounds) || undefined,
        round_seconds: Number(seconds) || undefined,
      };
      const { id } = await asPlayer.createTournament(club.id, /** @type {Api.CreateTournamentRequest} */ (choices));
      location.hash = `tournament/${id}`;
    };
    return form(
      ".stack.table-form",
      create,
      h(
        "div.stack.questions",
        field(say.name, { name: "name", autocomplete: "off" }),
        h(
          "div.fields",
          gameSelect("table_variant", draft.variant, (variant) => change({ variant })),
          select(
            say.format,
            "format",
            formats.filter(([each]) => hasTwoSides || each === "swiss"),
            format,
            (chosen) => (wished = chosen),
          ),
        ),
        h("p.dim", say.aboutFormats[format]),
        h(
          "div.fields",
          seatFields(setting),
          timeField(setting),
          commonRuleFields(setting),
          orAutomatic(say.roundTime, "round_seconds", roundTimes, duration),
          format === "swiss" && orAutomatic(say.rounds, "rounds", range(1, MOST_ROUNDS), String),
        ),
        h("div.folds", houseRuleFields(setting)),
      ),
      h("button.primary", say.create),
    );
  });
}

/** Its key keeps the choice when another game brings other fields. @type {(label: string, name: string, numbers: number[], inWords: (number: number) => string) => import("../ui/dom.js").Content} */
function orAutomatic(label, name, numbers, inWords) {
  const choices = numbers.map((number) => /** @type {const} */ ([number, inWords(number)]));
  return h("div", { key: name }, select(label, name, [[0, say.automatic], ...choices]));
}
