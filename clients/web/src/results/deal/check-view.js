// Tells what the check of a deal found, and what it could not check.

import { cardRow } from "../../cards/card-face.js";
import { sorted } from "../../cards/cards.js";
import { h } from "../../ui/dom.js";
import { checkDeal } from "./check.js";
import * as say from "./deal.en.json";

const MARKS = { yes: "✓", no: "✗", unchecked: "?" };

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 * @param {Api.RoundReplay} history
 */
export function dealCheckView(game, result, history) {
  const check = checkDeal(game, result, history);
  if (!check) return h("p", say.stacked);
  const { verdict, findings, unchecked, hand, commitments } = check;
  return [
    h("div", h("p.verdict", { "data-verdict": verdict }, say.verdicts[verdict]), h("p", say.meanings[verdict])),
    h(
      "ul.findings",
      findings.map(({ claim, holds }) => findingView(holds ? "yes" : "no", claim)),
      unchecked.map((gap) => findingView("unchecked", gap)),
    ),
    verdict === "differs" && commitments && h("p.note", say.restored),
    hand.length > 0 && h("div", h("h3", say.dealtAgain), cardRow(sorted(hand, "suit"))),
    h(
      "details.fine-print",
      h("summary", say.how),
      h("p", say.explanation),
      commitments?.map((seal) => digest(say.notedSeal, seal)) ?? digest(say.toldSeal, result.deal_commitment),
      digest(say.seed, result.seed),
    ),
  ];
}

/**
 * @param {keyof typeof MARKS} answer
 * @param {string} text
 */
const findingView = (answer, text) =>
  h(
    "li",
    { "data-answer": answer },
    h("b", { role: "img", "aria-label": say.answers[answer] }, MARKS[answer]),
    h("span", text),
  );

/**
 * @param {string} title
 * @param {string} hex
 */
export const digest = (title, hex) => h("div", h("h3", title), h("code.digest", hex));
