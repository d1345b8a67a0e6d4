import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { withoutIcons, withoutLinks } from "../src/text";

describe("text that looks like markup", () => {
  it("has its icons broken, invisibly", () => {
    assert.equal(withoutIcons("f $ $(check) $(x)"), "f $ $\u200b(check) $\u200b(x)");
  });

  it("has its links broken, and other code left fit to paste", () => {
    assert.equal(withoutLinks("[a](command:b)"), "[a]\u200b(command:b)");
    assert.equal(withoutLinks("f [1](-1)"), "f [1](-1)");
  });
});
