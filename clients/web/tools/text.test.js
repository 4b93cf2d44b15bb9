// Proves that messages come out right, and that each check of the page's text can fail.

import assert from "node:assert/strict";
import { test } from "node:test";
import { compiled, types, unusedKeys } from "./catalogues.js";
import { compile } from "./icu.js";
import { allLiterals, literalsIn } from "./literals.js";

/** Runs a message as the page would. */
async function format(language, text, values) {
  globalThis.LANGUAGE = language;
  const formats = await import(`../src/ui/formats.js?${language}`);
  const h = (tag, children) => ({ tag, children });
  return new Function("formats", "h", `return ${compile(text, language).code}`)(formats, h)(values);
}

test("plurals, selects, numbers and lists follow the language", async () => {
  const cards = "{n, plural, =0 {keine} one {# Karte} other {# Karten}}";
  const counted = await Promise.all([0, 1, 1200].map((n) => format("de", cards, { n })));
  assert.deepEqual(counted, ["keine", "1 Karte", "1.200 Karten"]);
  assert.equal(await format("en", "{n, selectordinal, two {#nd} other {#th}}", { n: 22 }), "22nd");
  assert.equal(await format("en", "{x, select, true {yes} other {no}}", { x: "constructor" }), "no");
  assert.equal(await format("en", "{all, list}", { all: ["a", "b", "c"] }), "a, b and c");
  assert.equal(await format("de", "{all, list, or}", { all: ["a", 0] }), "a oder 0");
});

test("an element stays an element, and a name stays text", async () => {
  const card = { selector: "span" };
  assert.deepEqual(await format("en", "<b>{name}</b> took {card}", { name: "<b>{card}", card }), [
    { tag: "b", children: ["<b>{card}"] },
    " took ",
    card,
  ]);
});

test("a faulty message is refused", () => {
  for (const text of ["{n", "{n, plural, one {a}}", "{n, plural, few {a} other {b}}", "{n, money}", "<b>a", "a</b>"]) {
    assert.throws(() => compile(text, "de"), Error, text);
  }
});

test("the languages must have the same keys and arguments", () => {
  const compare = (en, de) => () => types([compiled(en, "en", ""), compiled(de, "de", "")], "");
  assert.throws(compare({ a: "A" }, {}), /missing in "de"/);
  assert.throws(compare({ group: {} }, { group: { a: "A" } }), /missing in "en"/);
  assert.throws(compare({ a: "{name}" }, { a: "{Name}" }), /differ in its arguments/);
  assert.doesNotThrow(compare({ a: "{n} left" }, { a: "{n, plural, one {bleibt #} other {bleiben #}}" }));
});

test("a key that no module names is found", () => {
  const files = { "a/b.js": 'import * as say from "./c.en.json";\nsay.used;', "a/c.en.json": '{"used":"","use":""}' };
  assert.deepEqual(
    unusedKeys(Object.keys(files), (path) => files[path]),
    ["a/c.en.json, use"],
  );
});

test("words are found in a script, a style sheet and the document", () => {
  const scripts = [
    'h("p", isOut ? "out" : name)',
    'h("a", { "aria-label": "menu" })',
    'const WORDS = { won: "Winner" };',
    'const line = [name, " wins"];',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: It is source.
    "const line = `${count} cards`;",
    'const why = () => "it is not your turn";',
    'node.textContent = "ok";',
  ];
  for (const script of scripts) assert.equal(literalsIn("a.js", script).length, 1, script);
  assert.deepEqual(literalsIn("a.css", 'a::after { content: "new"; justify-content: end; }'), ['"new"']);
  assert.deepEqual(literalsIn("a.html", '<body><p title="Hi">Hello</p>'), ["Hello", "Hi"]);
  assert.deepEqual(literalsIn("a.html", '<body><p lang="en">Hello</p>'), ["Hello"]);
});

test("selectors, keys and signs are not taken for words", () => {
  const script = 'h("p.dim", { role: "img" }, key === "Escape" && " · ", say.won({ reason: "gin" }), find("a b"));';
  assert.deepEqual(literalsIn("a.js", script), []);
});

test("the source has no words for a user outside its catalogues", () => {
  assert.deepEqual(allLiterals(), []);
});
