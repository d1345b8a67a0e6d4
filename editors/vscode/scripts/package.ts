// Builds the .vsix for this platform, with the server in it.

import { chmodSync, cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

import manifest from "../package.json";
import { extensionFolder, repository, stagingFolder, target, vsixPath } from "./layout";

async function main(): Promise<void> {
  const binary = resolve(process.env.SAMEWISE_BINARY ?? join(repository, "target/release/samewise"));
  if (!existsSync(binary)) {
    throw new Error(`There is no server at ${binary}. Run \`cargo build --release\`, or set SAMEWISE_BINARY.`);
  }
  rmSync(stagingFolder, { recursive: true, force: true });
  copyFiles(binary);
  writeNotices(await bundle());
  await createVSIX({
    cwd: stagingFolder,
    packagePath: vsixPath,
    target,
    dependencies: false,
    allowMissingRepository: true,
  });
}

function copyFiles(binary: string): void {
  const sources = {
    "bin/samewise": binary,
    grammars: join(repository, "grammars/vscode"),
    LICENSE: join(repository, "LICENSE"),
    media: join(extensionFolder, "media"),
    "README.md": join(extensionFolder, "README.md"),
  };
  for (const [name, source] of Object.entries(sources)) {
    cpSync(source, join(stagingFolder, name), { recursive: true, dereference: true });
  }
  // An artifact that was downloaded has often lost this bit.
  chmodSync(join(stagingFolder, "bin/samewise"), 0o755);
  const shipped = { ...manifest, scripts: undefined, devDependencies: undefined };
  writeFileSync(join(stagingFolder, "package.json"), JSON.stringify(shipped, null, 2));
  // vsce warns unless there is one.
  writeFileSync(join(stagingFolder, ".vscodeignore"), "");
}

/** Returns the files that went into the bundle. */
async function bundle(): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: extensionFolder,
    entryPoints: ["src/extension.ts"],
    outfile: join(stagingFolder, manifest.main),
    bundle: true,
    external: ["vscode"],
    platform: "node",
    // The bundle runs in the Node of the oldest VS Code that it supports.
    target: "node20",
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/** The bundled libraries' licences ask to be passed on. */
function writeNotices(inputs: string[]): void {
  const libraries = new Set(inputs.flatMap((it) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(it) ?? []));
  const notices = [...libraries].sort().map((library) => {
    const folder = join(extensionFolder, library);
    const licence = readdirSync(folder).find((it) => /^licen[cs]e/i.test(it));
    if (licence === undefined) {
      throw new Error(`${library} has no licence file.`);
    }
    return `${library.replace(/^.*node_modules\//, "")}\n\n${readFileSync(join(folder, licence), "utf8")}`;
  });
  writeFileSync(join(stagingFolder, "NOTICES.txt"), notices.join("\n\n"));
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
