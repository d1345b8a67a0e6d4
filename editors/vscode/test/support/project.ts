import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Makes the repository if there is none. */
export function commit(folder: string, subject: string, files: Record<string, string>): void {
  writeFiles(folder, files);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [["init", "-b", "main"], ["add", "."], [...identity, "commit", "-m", subject]]) {
    execFileSync("git", args, { cwd: folder, env, stdio: "pipe" });
  }
}
