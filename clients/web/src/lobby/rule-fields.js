// A field for each option that the server lists for a game.

import { h } from "../ui/dom.js";
import { button, checkbox, field, folded, select } from "../ui/widgets.js";
import { variantNamed } from "../variants/registry.js";
import * as say from "./forms.en.json";
import { endingsOf, optionLabel, optionValue, ruleValue, usualRules } from "./rule-words.js";
import { possibleValues, rulesOf, typeableRange, withRule } from "./table-draft.js";

/** @import { Content } from "../ui/dom.js" */
/** @import { OptionValue } from "./rule-words.js" */
/** @import { Draft } from "./table-draft.js" */
/** @typedef {{ variant: Api.Variant, draft: Draft, change: (changes: Partial<Draft>) => void }} Setting */

const OTHER = "other";

/** @param {Api.Variant} variant @param {Api.VariantOption} option */
const isCommon = (variant, { name }) =>
  endingsOf(variant).includes(name) || variantNamed(variant.name).options.common?.includes(name);

/** @param {Setting} setting */
export function commonRuleFields(setting) {
  const { options = [] } = setting.variant;
  return options.filter((option) => isCommon(setting.variant, option)).map((option) => ruleField(setting, option));
}

/** @param {Setting} setting */
export function houseRuleFields(setting) {
  const { variant, draft, change } = setting;
  const rare = (variant.options ?? []).filter((option) => !isCommon(variant, option));
  const fields = (/** @type {string} */ type) =>
    rare.filter((option) => option.type === type).map((option) => ruleField(setting, option));
  const standard = usualRules(variant, draft.seats, draft.rules);
  const changed = rare.filter(({ name }) => name in draft.rules && draft.rules[name] !== ruleValue(standard, name));
  const reset = button(".link", say.standardRules, () => change({ rules: {}, typed: [] }));
  return [
    folded(say.houseRules, h("div.fields", fields("integer")), fields("string"), h("div", fields("boolean"))),
    changed.length > 0 && h("p.dim", say.houseRuleCount({ count: changed.length }), " ", reset),
  ];
}

/** @param {Setting} setting @param {Api.VariantOption} option */
function ruleField({ variant, draft, change }, option) {
  const { name } = option;
  const label = optionLabel(variant, option);
  const value = ruleValue(rulesOf(variant, draft), name);
  const values = possibleValues(variant, draft, option);
  const choose = (/** @type {OptionValue} */ chosen) => change(withRule(draft, option, chosen));
  if (typeof value === "boolean") return checkbox(label, value, choose, { disabled: values.length < 2 });
  const choices = values.map((each) => /** @type {const} */ ([each, optionValue(variant, name, each)]));
  const limits = typeableRange(variant, draft, option);
  if (!limits) return select(label, name, choices, value, choose);
  const isTyped = draft.typed.includes(name);
  const typed = draft.typed.filter((other) => other !== name);
  const pick = (/** @type {OptionValue} */ chosen) =>
    change(chosen === OTHER ? { typed: [...typed, name] } : { ...withRule(draft, option, chosen), typed });
  return h(
    "div.typeable",
    { key: name },
    select(label, name, [...choices, [OTHER, say.other]], isTyped ? OTHER : value, pick),
    isTyped && numberField(label, limits, choose),
  );
}

/**
 * The browser keeps the form from being sent while the number is not within the limits.
 * @type {(label: string, limits: { min: number, max: number }, onNumber: (number: number) => void) => Content}
 */
function numberField(label, { min, max }, onNumber) {
  return field(say.range({ label, min, max }), {
    type: "number",
    inputmode: "numeric",
    min,
    max,
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      target.validity.valid && onNumber(target.valueAsNumber),
    // The browser cannot point at a field that is folded away.
    oninvalid: (/** @type {{ target: Element }} */ { target }) => target.closest("details")?.setAttribute("open", ""),
  });
}
