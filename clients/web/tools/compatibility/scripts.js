// Finds the library features that a script uses, by their types, and names them as MDN's data does.

import { join, relative } from "node:path";
import ts from "typescript";
import { HERE, read } from "../sources.js";
import { feature } from "./browsers.js";

/** A comment with this tag excuses the code under it, or the whole file if it is the file's first. */
const EXCUSE = "@newerBrowsers";
const GROUPS = ["api", "javascript.builtins", "javascript.builtins.Intl"];

/** Lists each use in the page, the SDK and these further files. @param {string[]} extraPaths */
export function featuresOfScripts(extraPaths) {
  const { fileNames, options } = ts.parseJsonConfigFileContent(JSON.parse(read("tsconfig.json")), ts.sys, HERE);
  const program = ts.createProgram([...fileNames, ...extraPaths.map((path) => join(HERE, path))], options);
  const checker = program.getTypeChecker();
  /** @type {{ path: string, line: number, name: string }[]} */
  const uses = [];
  for (const file of program.getSourceFiles().filter((each) => !each.isDeclarationFile)) {
    const visit = (/** @type {ts.Node} */ node) => {
      if (file.text.slice(node.pos, node.getStart()).includes(EXCUSE) || ts.isTypeNode(node)) return;
      const name = featureAt(node, checker);
      const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      if (name) uses.push({ path: relative(HERE, file.fileName), line, name });
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return uses;
}

/** @param {ts.Node} node @param {ts.TypeChecker} checker */
function featureAt(node, checker) {
  // esbuild turns a pattern that its target cannot parse into a call of RegExp, which throws just the same.
  if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) {
    if (/\(\?<[=!]/.test(node.text)) return "javascript.regular_expressions.lookbehind_assertion";
    const flag = ts.isRegularExpressionLiteral(node) && node.text.match(/\/[a-z]*([dv])[a-z]*$/)?.[1];
    return flag && `javascript.builtins.RegExp.${flag === "d" ? "hasIndices" : "unicodeSets"}`;
  }
  if (!ts.isIdentifier(node)) return;
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent) && parent.name === node) {
    const isOptionalCall = ts.isCallExpression(parent.parent) && parent.parent.questionDotToken;
    return !isOptionalCall && member(checker.getTypeAtLocation(parent.expression), node.text, checker);
  }
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent)) {
    return member(checker.getTypeAtLocation(parent.parent), node.text, checker);
  }
  return (
    libraryDeclarations(checker.getSymbolAtLocation(node)).some(isGlobal) && known([node.text, `Window.${node.text}`])
  );
}

/** @param {ts.Type} holder @param {string} name @param {ts.TypeChecker} checker */
function member(holder, name, checker) {
  const type = checker.getApparentType(holder.getNonNullableType());
  const [declaration] = libraryDeclarations(type.getProperty(name));
  if (!declaration) return;
  // The static members of a DOM class are declared in an unnamed type, and a mixin's members are listed under its users.
  const declarer = ts.findAncestor(declaration.parent, (each) => "name" in each);
  const owners = [/** @type {ts.NamedDeclaration} */ (declarer)?.name?.getText() ?? "", ...lineage(type)];
  const names = owners.map((owner) => owner.replace(/^Readonly|Constructor$/, "").replace(/.+\dArray$/, "TypedArray"));
  return known([...names.flatMap((owner) => [`${owner}.${name}`, `${owner}.${name}_static`]), name]);
}

/** Names a type and all that it extends. @param {ts.Type} type @returns {string[]} */
function lineage(type) {
  const parts = type.isUnionOrIntersection() ? type.types : (type.getBaseTypes() ?? []);
  return [type.getSymbol()?.name ?? "", ...parts.flatMap(lineage)];
}

/** @param {ts.Symbol | undefined} symbol */
const libraryDeclarations = (symbol) =>
  symbol?.declarations?.filter((each) => each.getSourceFile().fileName.includes("/typescript/lib/")) ?? [];

/** @param {ts.Declaration} declaration */
const isGlobal = (declaration) => ts.isVariableDeclaration(declaration) || ts.isFunctionDeclaration(declaration);

/** @param {string[]} names */
const known = (names) => names.flatMap((name) => GROUPS.map((group) => `${group}.${name}`)).find(feature);
