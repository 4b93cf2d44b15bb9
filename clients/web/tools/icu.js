// Compiles one message in ICU MessageFormat to JavaScript, which calls the functions of src/ui/formats.js.

import { parse } from "@messageformat/parser";

/** @import { Token } from "@messageformat/parser" */
/** @typedef {"content" | "choice" | "number" | "moment" | "list" | "tag"} Kind What a message needs of an argument. */
/** @typedef {{ code: string, parameters: Map<string, Kind>, hasMarkup: boolean }} Message */

/** Any other tag is an argument, which wraps the text between the tags. */
const ELEMENTS = ["b", "strong", "em", "small", "code"];
/** @type {Record<string, [Kind, string]>} */
const FORMATS = {
  number: ["number", "number"],
  list: ["list", "allOf"],
  "list or": ["list", "oneOf"],
  "list unit": ["list", "series"],
  date: ["moment", "day"],
  time: ["moment", "time"],
};

/** @param {string} text @param {string} language @returns {Message} */
export function compile(text, language) {
  /** @type {Message} */
  const message = { code: "", parameters: new Map(), hasMarkup: false };

  /** @param {string} name @param {Kind} kind */
  function argument(name, kind) {
    if (!/^[a-z]\w*$/i.test(name)) throw new Error(`"${name}" is no name for an argument.`);
    message.parameters.set(name, stricter(kind, message.parameters.get(name)));
    return `values.${name}`;
  }

  /** @param {Exclude<Token, { type: "content" }>} token @param {string} counted What `#` stands for. */
  function placeholder(token, counted) {
    if (token.type === "octothorpe") return `formats.number(${counted})`;
    if (token.type === "argument") return argument(token.arg, "content");
    if (token.type === "function") {
      const format = [token.key, ...(token.param ?? []).map(({ ctx }) => ctx.text.trim())].join(" ");
      if (!FORMATS[format]) throw new Error(`There is no format "${format}".`);
      return `formats.${FORMATS[format][1]}(${argument(token.arg, FORMATS[format][0])})`;
    }
    if (token.pluralOffset) throw new Error("A plural cannot have an offset.");
    if (!token.cases.some(({ key }) => key === "other")) throw new Error(`"${token.arg}" has no case "other".`);
    const isSelect = token.type === "select";
    const value = argument(token.arg, isSelect ? "choice" : "number");
    const cases = token.cases.map(
      ({ key, tokens }) => `${JSON.stringify(key.replace("=", ""))}: ${sequence(tokens, isSelect ? counted : value)}`,
    );
    return `formats.${token.type}(${value}, {${cases}})`;
  }

  /** @param {Token[]} tokens @param {string} counted @returns {string} */
  function sequence(tokens, counted) {
    /** @type {{ tag: string, parts: string[] }[]} Innermost first. */
    const open = [{ tag: "", parts: [] }];
    for (const token of tokens) {
      if (token.type !== "content") open[0].parts.push(placeholder(token, counted));
      else for (const piece of token.value.split(/(<\/?\w+>)/).filter(Boolean)) addText(open, piece);
    }
    if (open.length > 1) throw new Error(`<${open[0].tag}> is not closed.`);
    return open[0].parts.length === 1 ? open[0].parts[0] : `[${open[0].parts}]`;
  }

  /** @param {{ tag: string, parts: string[] }[]} open @param {string} piece */
  function addText(open, piece) {
    const [, closes, tag] = piece.match(/^<(\/?)(\w+)>$/) ?? [];
    if (!tag) return open[0].parts.push(JSON.stringify(piece));
    if (!closes) return open.unshift({ tag, parts: [] });
    const closed = open.shift();
    if (closed?.tag !== tag) throw new Error(`</${tag}> closes nothing.`);
    message.hasMarkup = true;
    const content = `[${closed.parts}]`;
    const isElement = ELEMENTS.includes(tag);
    return open[0].parts.push(isElement ? `h("${tag}", ${content})` : `${argument(tag, "tag")}(${content})`);
  }

  const categories = (/** @type {Intl.PluralRuleType} */ type) =>
    new Intl.PluralRules(language, { type }).resolvedOptions().pluralCategories;
  const body = sequence(parse(text, { cardinal: categories("cardinal"), ordinal: categories("ordinal") }), "");
  if (message.parameters.size) message.code = `(values) => formats.whole(${body})`;
  else if (message.hasMarkup) message.code = `/* @__PURE__ */ (() => ${body})()`;
  else message.code = JSON.stringify([JSON.parse(body)].flat().join(""));
  return message;
}

/** An argument may be shown in one place and chosen by in another. @param {Kind} one @param {Kind} [other] */
export function stricter(one, other = one) {
  const order = ["content", "choice"];
  const rank = (/** @type {Kind} */ kind) => (order.includes(kind) ? order.indexOf(kind) : order.length);
  if (one !== other && rank(one) === rank(other)) throw new Error(`An argument is both a ${one} and a ${other}.`);
  return rank(one) > rank(other) ? one : other;
}
