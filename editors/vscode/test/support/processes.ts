import { readdirSync, readFileSync } from "node:fs";

export interface Process {
  id: number;
  args: string[];
}

/** Those whose environment has this entry. Unlike a walk down from the parent, it finds orphans too. */
export function processesMarked(entry: string): Process[] {
  return readdirSync("/proc")
    .filter((it) => /^\d+$/.test(it) && fieldsOf(`/proc/${it}/environ`).includes(entry))
    .map((it) => ({ id: Number(it), args: fieldsOf(`/proc/${it}/cmdline`) }));
}

export function kill(id: number): void {
  try {
    process.kill(id, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") {
      throw error;
    }
  }
}

function fieldsOf(path: string): string[] {
  try {
    return readFileSync(path, "utf8").split("\0");
  } catch {
    // It has ended, or is another user's.
    return [];
  }
}
