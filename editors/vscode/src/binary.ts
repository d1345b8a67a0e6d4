// Finds the server: the setting, then the bundled program, then PATH.

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

export interface Binary {
  path: string;
  origin: "the samewise.path setting" | "the extension" | "PATH";
}

/** Throws an error that tells the user what to do. */
export function findBinary(setting: string, bundled: string, searchPath: string): Binary {
  if (setting !== "") {
    // Falling back would hide a typing mistake behind another version of the server.
    const path = resolveSetting(setting, searchPath);
    if (path === undefined) {
      throw new Error(`there is no program at "${setting}". Set samewise.path to an absolute path, or clear it.`);
    }
    return { path, origin: "the samewise.path setting" };
  }
  if (isProgram(bundled)) {
    return { path: bundled, origin: "the extension" };
  }
  const path = findOnPath("samewise", searchPath);
  if (path === undefined) {
    throw new Error(
      "the samewise program is neither in the extension nor on PATH. " +
        "Install the .vsix for this platform, or set samewise.path.",
    );
  }
  return { path, origin: "PATH" };
}

/** Relative entries are skipped, since they could name a program of the workspace's. */
export function findOnPath(name: string, searchPath: string): string | undefined {
  const folders = searchPath.split(delimiter).filter((it) => isAbsolute(it));
  return folders.map((it) => join(it, name)).find(isProgram);
}

function resolveSetting(setting: string, searchPath: string): string | undefined {
  if (!setting.includes("/")) {
    return findOnPath(setting, searchPath);
  }
  const path = setting.startsWith("~/") ? join(homedir(), setting.slice(2)) : setting;
  return isAbsolute(path) && isProgram(path) ? path : undefined;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
