import { join, resolve } from "node:path";

import { version } from "../package.json";

export const extensionFolder = resolve(__dirname, "..");
export const repository = resolve(extensionFolder, "../..");
/** Holds exactly what goes into the .vsix. */
export const stagingFolder = join(extensionFolder, "build/extension");
export const target = `${process.platform}-${process.arch}`;
export const vsixPath = join(extensionFolder, `samewise-${target}-${version}.vsix`);
