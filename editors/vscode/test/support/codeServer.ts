// VS Code with the packaged extension installed, served on loopback from a temporary folder.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";

import { stagingFolder, vsixPath } from "../../scripts/layout";
import { kill, type Process, processesMarked } from "./processes";
import { requireProgram } from "./programs";
import { writeFiles } from "./project";
import { eventually } from "./wait";

const MARK = "SAMEWISE_TEST_FOLDER";

/** Typed text must arrive as it is, and nothing but the extension may speak. */
const quietEditor = {
  "chat.disableAIFeatures": true,
  "diffEditor.useInlineViewWhenSpaceIsLimited": false,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

/** A busy machine must not turn `proved` into `tested`. */
const userSettings = { ...quietEditor, "samewise.budget": 60 };

export class CodeServer {
  readonly folder = mkdtempSync(join(tmpdir(), "samewise-vscode-"));

  /** Returns its address. */
  async start(): Promise<string> {
    const program = requireProgram("code-server");
    const env = {
      SAMEWISE_HOME: join(this.folder, "cache"),
      ...process.env,
      // It needs the Node that is installed beside it.
      PATH: [dirname(program), process.env.PATH].join(delimiter),
      XDG_CONFIG_HOME: join(this.folder, "config"),
      XDG_DATA_HOME: join(this.folder, "data"),
      EXTENSIONS_GALLERY: "{}",
      [MARK]: this.folder,
    };
    const folders = ["--user-data-dir", join(this.folder, "user"), "--extensions-dir", join(this.folder, "extensions")];
    writeFiles(this.folder, { "user/User/settings.json": JSON.stringify(userSettings) });
    this.configure({});
    execFileSync(program, [...folders, "--install-extension", vsixPath], { env });
    // This builds the GHC worker. The server would do so at a low priority, which takes minutes on a busy machine.
    spawnSync(join(stagingFolder, "bin/samewise"), ["doctor"], { env, cwd: this.folder });

    const serving = ["--bind-addr", "127.0.0.1:0", "--auth", "none"];
    const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const child = spawn(program, [...folders, ...serving, ...quiet], { env });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk: Buffer) => (output += chunk.toString()));
    }
    return eventually(() => /http:\/\/127\.0\.0\.1:\d+\//.exec(output)?.[0] ?? assert.fail(output));
  }

  /** Replaces the machine's settings, which open windows notice. */
  configure(settings: Record<string, unknown>): void {
    writeFiles(this.folder, { "user/Machine/next.json": JSON.stringify(settings) });
    renameSync(join(this.folder, "user/Machine/next.json"), join(this.folder, "user/Machine/settings.json"));
  }

  /** It, and all that it started. */
  processes(): Process[] {
    return processesMarked(`${MARK}=${this.folder}`);
  }

  async stop(): Promise<void> {
    await eventually(() => {
      const left = this.processes();
      left.forEach((it) => kill(it.id));
      assert.deepEqual(left, []);
    });
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
