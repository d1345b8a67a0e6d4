// VS Code finds markup in places that look like plain text, and Haskell can look like that markup.

const ZERO_WIDTH_SPACE = "\u200b";

/** For lenses and quick picks, where a splice such as `$(check)` would be drawn as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", () => `$${ZERO_WIDTH_SPACE}(`);
}

/** For notifications, where `[text](command:…)` in an outcome would become a link that runs it. */
export function withoutLinks(text: string): string {
  return text.replace(/\]\((?=\w+:)/g, `]${ZERO_WIDTH_SPACE}(`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
