import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { after, describe, it } from "node:test";

import { findBinary } from "../src/binary";
import { writeScript } from "./support/programs";

describe("finding the server", () => {
  const folder = mkdtempSync(join(tmpdir(), "samewise-binary-"));
  const program = (place: string): string => writeScript(join(folder, place, "samewise"), "true");
  const [chosen, bundled, onPath] = [program("chosen"), program("bundled"), program("path")];
  const [searchPath, absent] = [dirname(onPath), join(folder, "absent")];
  after(() => rmSync(folder, { recursive: true }));

  it("prefers the setting, then the bundled program, then PATH", () => {
    assert.deepEqual(findBinary(chosen, bundled, searchPath), { path: chosen, origin: "the samewise.path setting" });
    assert.deepEqual(findBinary("", bundled, searchPath), { path: bundled, origin: "the extension" });
    assert.deepEqual(findBinary("", absent, searchPath), { path: onPath, origin: "PATH" });
  });

  it("looks up a bare name on PATH", () => {
    assert.equal(findBinary("samewise", bundled, searchPath).path, onPath);
  });

  it("does not fall back from a setting that names no program", () => {
    const text = join(folder, "text");
    writeFileSync(text, "");
    for (const setting of [absent, folder, text]) {
      assert.throws(() => findBinary(setting, bundled, searchPath), /Set samewise\.path/);
    }
  });

  it("takes nothing from the current folder", () => {
    assert.throws(() => findBinary(relative(".", chosen), bundled, searchPath), /absolute path/);
    assert.throws(() => findBinary("", absent, relative(".", searchPath)), /neither in the extension nor on PATH/);
  });
});
