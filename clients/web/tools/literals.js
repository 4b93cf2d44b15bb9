// Finds words for a user that stand in the source, and so in one language only.

import ts from "typescript";
import { LANGUAGES } from "./catalogues.js";
import { read, sources } from "./sources.js";

/** The API's reference is for programmers, and is in English. */
const ENGLISH_ONLY = /^src\/(reference\/|docs\.html)/;
const WORD = /\p{L}{2}/u;
/** Two words in a row, a word with a capital, or one that is to be joined to something by a space. */
const PROSE =
  /\p{Ll}{2}[.,:!?]? \p{L}{2}|(^|\s)\p{Lu}\p{Ll}+([\s.,:!?…’]|$)|^[.,:]? \p{Ll}{2,}\b(?![(-])|\b\p{Ll}{2,} $/u;
const TEXT_PROPS = ["aria-label", "aria-description", "title", "alt", "placeholder", "label", "textContent"];
/** By function: its first argument that is shown. */
const SHOWS_FROM = { h: 1, button: 1, actionButton: 1, control: 1, announce: 0, complain: 0, openSheet: 0, panel: 0 };
/** Their first argument is for the browser or for a programmer. */
const TAKES_CODE = /^(h|button|actionButton|form|RegExp|(Type)?Error|matchMedia|closest|matches|querySelector(All)?)$/;

/** @param {ts.CallExpression | ts.NewExpression} call */
const nameOf = ({ expression }) => (ts.isPropertyAccessExpression(expression) ? expression.name : expression).getText();

/** Returns the whole expression whose value the node is, or is a part of. @param {ts.Node} node @returns {ts.Node} */
function valueAround(node) {
  const { parent } = node;
  const passesOn =
    ts.isParenthesizedExpression(parent) ||
    ts.isArrayLiteralExpression(parent) ||
    ts.isTemplateSpan(parent) ||
    ts.isTemplateExpression(parent) ||
    (ts.isConditionalExpression(parent) && parent.condition !== node) ||
    (ts.isBinaryExpression(parent) && ["&&", "||", "??", "+"].includes(parent.operatorToken.getText()));
  return passesOn ? valueAround(parent) : node;
}

/** @param {ts.Node} value @returns {"shown" | "code" | "unknown"} */
function useOf(value) {
  const { parent } = value;
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) {
    const name = nameOf(parent);
    const place = parent.arguments?.indexOf(/** @type {ts.Expression} */ (value)) ?? -1;
    if (place === 0 && TAKES_CODE.test(name)) return "code";
    return Object.entries(SHOWS_FROM).some(([each, from]) => each === name && place >= from) ? "shown" : "unknown";
  }
  if (ts.isPropertyAssignment(parent) && parent.initializer === value) {
    return TEXT_PROPS.includes(parent.name.getText().replaceAll('"', "")) ? "shown" : "unknown";
  }
  if (ts.isBinaryExpression(parent)) {
    if (parent.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return "code";
    return TEXT_PROPS.some((name) => parent.left.getText().endsWith(`.${name}`)) ? "shown" : "unknown";
  }
  return ts.isCaseClause(parent) || ts.isImportDeclaration(parent) ? "code" : "unknown";
}

/** @param {string} text */
function inScript(text) {
  /** @type {string[]} */
  const found = [];
  /** @param {ts.Node} node */
  function visit(node) {
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) {
      const use = useOf(valueAround(node));
      if (use !== "code" && (use === "shown" ? WORD : PROSE).test(node.text)) found.push(node.text);
    }
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile("source.js", text, ts.ScriptTarget.Latest, true));
  return found;
}

/** @param {string} text */
function inStyles(text) {
  const values = [...text.matchAll(/(?<![\w-])content:([^;}]*)/g)].map((match) => match[1]);
  return values.flatMap((value) => value.match(/"[^"]*"|'[^']*'/g) ?? []).filter((string) => WORD.test(string));
}

/** The document is the same in every language, so it has each sentence once for each. @param {string} text */
function inDocument(text) {
  const body = text.slice(text.indexOf("<body")).replace(/<!--.*?-->|<\/?a\b[^>]*>/gs, "");
  const sentences = [...body.matchAll(/<([^<>]*)>([^<]*)/g)].filter(([, , words]) => WORD.test(words));
  const languages = sentences.map(([, tag]) => tag.match(/\blang="(\w+)"/)?.[1]);
  const countOf = (/** @type {string | undefined} */ code) => languages.filter((each) => each === code).length;
  const isEven = new Set(LANGUAGES.map(countOf)).size === 1;
  const attributes = [...body.matchAll(new RegExp(`\\s(?:${TEXT_PROPS.join("|")})="([^"]+)"`, "g"))];
  return [
    ...sentences.filter((_, index) => !isEven || !languages[index]).map(([, , words]) => words.trim()),
    ...attributes.map(([, words]) => words),
  ];
}

/** @param {string} path @param {string} text */
export function literalsIn(path, text) {
  if (path.endsWith(".css")) return inStyles(text);
  return path.endsWith(".html") ? inDocument(text) : inScript(text);
}

/** Returns each as "PATH: TEXT". */
export const allLiterals = () =>
  sources(/\.(js|css|html)$/)
    .filter((path) => !ENGLISH_ONLY.test(path))
    .flatMap((path) => literalsIn(path, read(path)).map((literal) => `${path}: ${literal}`));
