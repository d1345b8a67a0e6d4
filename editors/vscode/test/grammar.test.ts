// Runs the packaged grammars in VS Code's own tokenizer, injected into a small Haskell grammar.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { type IGrammar, INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

import manifest from "../package.json";
import { stagingFolder } from "../scripts/layout";

/** It has the scopes by which the Haskell extension's grammar marks comments and strings. */
const host = {
  scopeName: "source.haskell",
  patterns: [
    { name: "comment.block.documentation.haskell", begin: "^\\s*-- \\|", end: "^(?!--)" },
    { name: "comment.line.double-dash.haskell", begin: "(^\\s+)?--", end: "$" },
    { name: "comment.block.haskell", begin: "\\{-", end: "-\\}" },
    { name: "string.quoted.double.haskell", begin: '"', end: '"' },
  ],
};

let grammar: IGrammar;

/** The innermost scope of each token, by its text. */
function scopes(text: string): Record<string, string | undefined> {
  let stack = INITIAL;
  const tokens = text.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, stack);
    stack = result.ruleStack;
    return result.tokens.map((it) => [line.slice(it.startIndex, it.endIndex).trim(), it.scopes.at(-1)] as const);
  });
  return Object.fromEntries(tokens);
}

describe("the injection grammars", () => {
  before(async () => {
    await loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
    const { grammars } = manifest.contributes;
    const registry = new Registry({
      onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
      getInjections: (scope) => grammars.filter((it) => it.injectTo.includes(scope)).map((it) => it.scopeName),
      loadGrammar: (scope) => {
        const path = grammars.find((it) => it.scopeName === scope)?.path;
        const text = path === undefined ? JSON.stringify(host) : readFileSync(join(stagingFolder, path), "utf8");
        return Promise.resolve(parseRawGrammar(text, "grammar.json"));
      },
    });
    grammar = (await registry.loadGrammar(host.scopeName)) ?? assert.fail("The grammar did not load.");
  });

  it("highlights an assumption, and ends with its line", () => {
    const found = scopes('-- samewise: assume n >= 0 && s /= "a -- why\\"" -- a remark\nnext');
    assert.equal(found.assume, "keyword.control.assume.haskell");
    assert.equal(found.n, "variable.other.haskell");
    assert.equal(found[">="], "keyword.operator.haskell");
    assert.equal(found["0"], "constant.numeric.haskell");
    assert.equal(found['"a -- why\\""'], "string.quoted.double.haskell");
    assert.equal(found["-- a remark"], "comment.line.double-dash.haskell");
    assert.equal(found.next, "source.haskell");
  });

  it("finds an assumption that is indented, or in documentation", () => {
    for (const start of ["  -- ", "-- | Halves.\n-- ", "-- | ", "--"]) {
      assert.equal(scopes(`${start}samewise: assume True`).assume, "keyword.control.assume.haskell", start);
    }
  });

  it("leaves alone what the server would not read as an assumption", () => {
    const line = "-- samewise: assume x";
    for (const text of [`x = 1 ${line}`, `"${line}"`, `{-\n${line}\n-}`, `{-${line}-}`, "-- samewise: assumes x"]) {
      assert.ok(!Object.values(scopes(text)).includes("keyword.control.assume.haskell"), text);
    }
  });

  it("highlights a Liquid Haskell annotation over several lines", () => {
    const found = scopes("{-@ type Pos =\n  {v:Int | v > 0} @-}\nnext");
    assert.equal(found.type, "keyword.other.liquid.haskell");
    assert.equal(found.Int, "entity.name.type.haskell");
    assert.equal(found[">"], "keyword.operator.haskell");
    assert.equal(found.next, "source.haskell");
  });

  it("ends an annotation where GHC does", () => {
    for (const end of ["@-}", "-}", "*@-}"]) {
      assert.equal(scopes(`{-@ measure size ${end} next`).next, "source.haskell", end);
    }
  });

  it("starts no annotation in a string or a comment", () => {
    for (const text of ['"{-@"', "-- {-@", "-- | {-@"]) {
      assert.equal(scopes(`${text}\nnext`).next, "source.haskell", text);
    }
  });
});
