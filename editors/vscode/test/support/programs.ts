import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { findOnPath } from "../../src/binary";

export function requireProgram(name: string): string {
  const path = findOnPath(name, process.env.PATH ?? "");
  if (path === undefined) {
    throw new Error(`These tests need ${name} on PATH.`);
  }
  return path;
}

export function writeScript(path: string, body: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}
