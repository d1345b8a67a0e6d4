import { setTimeout as sleep } from "node:timers/promises";

/** Only a failing test waits this long. */
export const PATIENCE_MS = 90_000;

/** Tries until it does not throw. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(100);
    }
  }
}
