// What a user does and sees in a VS Code window. All knowledge of its markup is here.

import assert from "node:assert/strict";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

import { requireProgram } from "./programs";
import { eventually, PATIENCE_MS } from "./wait";

/** For a step that is tried again if it fails. */
const briefly = { timeout: 3000 };

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: requireProgram("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until some element has this text. */
export function sees(where: Locator, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match((await textsOf(where)).join("\n"), pattern));
}

/** Waits until there is one element for each pattern, in order, and no other. */
export function seesOnly(where: Locator, ...patterns: RegExp[]): Promise<void> {
  return eventually(async () => {
    const texts = await textsOf(where);
    assert.equal(texts.length, patterns.length, `Found ${JSON.stringify(texts)}, expected ${patterns.join(", ")}`);
    patterns.forEach((pattern, at) => assert.match(texts[at] ?? "", pattern));
  });
}

export async function textsOf(where: Locator): Promise<string[]> {
  const texts = await where.filter({ visible: true }).allTextContents();
  // The editor pads with characters of no width, and spaces that do not break.
  return texts.map((it) => it.replace(/[\u200b\u200c]/g, "").replace(/\s+/g, " ").trim());
}

export class Workbench {
  readonly status: Locator;
  readonly cursor: Locator;
  readonly lenses: Locator;
  readonly lines: Locator;
  readonly hover: Locator;
  readonly panel: Locator;
  readonly rows: Locator;
  readonly messages: Locator;
  readonly choices: Locator;
  readonly oldSide: Locator;
  readonly newSide: Locator;
  readonly log: Locator;

  private constructor(readonly page: Page) {
    this.status = page.locator('[id="samewise.samewise.status"]');
    this.cursor = page.locator('[id="status.editor.selection"]');
    this.lenses = page.locator(".codelens-decoration a");
    this.lines = page.locator(".part.editor .view-line");
    this.hover = page.locator(".monaco-hover");
    this.panel = page.locator(".part.sidebar");
    this.rows = this.panel.locator(".monaco-list-row");
    this.messages = page.locator(".notification-list-item-message");
    this.choices = page.locator(".quick-input-list .monaco-list-row");
    this.oldSide = page.locator(".monaco-diff-editor .editor.original");
    this.newSide = page.locator(".monaco-diff-editor .editor.modified");
    this.log = page.locator(".part.panel .view-lines");
  }

  static async open(browser: Browser, url: string): Promise<Workbench> {
    const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
    page.setDefaultTimeout(PATIENCE_MS);
    // The page can reach nothing but its own server.
    await page.route((it) => it.origin !== new URL(url).origin, (route) => route.abort());
    await page.goto(url);
    await eventually(async () => {
      await page.locator(".part.statusbar").waitFor();
      try {
        await page.locator(".explorer-item").first().waitFor(briefly);
      } catch (error) {
        // In a browser, VS Code often misses the folders of a workspace file that it opens for the first time.
        if (await page.getByText("You have not yet added a folder").isVisible()) {
          await page.reload();
        }
        throw error;
      }
    });
    return new Workbench(page);
  }

  async trust(): Promise<void> {
    await this.run("Workspaces: Manage Workspace Trust");
    await this.page.getByRole("button", { name: /^Trust($|,| Ctrl)/ }).first().click();
    await this.page.locator(".workspace-trust-editor.trusted").waitFor();
    await this.page.locator(".workspace-trust-editor").press("Escape");
  }

  run(command: string): Promise<void> {
    return this.quickOpen(`>${command}`, command);
  }

  async openFile(name: string): Promise<void> {
    await this.quickOpen(name, name);
    await this.page.locator(`.part.editor .monaco-editor[data-uri$="/${name}"].focused`).waitFor();
  }

  async pick(label: string, typed = label): Promise<void> {
    await this.page.locator(".quick-input-box input").fill(typed, briefly);
    // Rows are reused as the list narrows, so a click could land on another choice.
    await this.choices.and(this.page.locator(".focused")).filter({ hasText: label }).waitFor(briefly);
    await this.page.keyboard.press("Enter");
  }

  /** The placeholder tells a command's own quick pick from the palette that came before it. */
  async answer(placeholder: RegExp, label: string, typed = label): Promise<void> {
    await this.page.getByPlaceholder(placeholder).waitFor();
    await eventually(() => this.pick(label, typed));
  }

  async goToLine(line: number): Promise<void> {
    await this.quickOpen(`:${line}`, `line ${line}`);
    await sees(this.cursor, new RegExp(`Ln ${line}, Col 1`));
  }

  async replaceLine(line: number, text: string): Promise<void> {
    await this.goToLine(line);
    await this.page.keyboard.press("Shift+End");
    await this.page.keyboard.insertText(text);
  }

  async applyAction(line: number, title: string): Promise<void> {
    await this.goToLine(line);
    const action = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await action.waitFor(briefly);
    });
    // The menu ignores the pointer until that has moved.
    await action.hover({ force: true });
    await action.click();
  }

  async actOnRow(row: RegExp, action: string): Promise<void> {
    const found = this.rows.filter({ hasText: row });
    await eventually(async () => {
      await found.hover(briefly);
      await found.getByRole("button", { name: action }).click(briefly);
    });
  }

  /** Toasts fade, so messages are read in the notification centre, which keeps them. */
  async showMessages(): Promise<void> {
    await this.run("Notifications: Show Notifications");
    await this.page.locator(".notifications-center.visible").waitFor();
  }

  /** VS Code sometimes closes the centre without emptying it, so this looks again. */
  async clearMessages(): Promise<void> {
    await this.showMessages();
    while ((await textsOf(this.messages)).length > 0) {
      await this.page.locator(".notifications-center").getByRole("button", { name: /^Clear All/ }).click();
      await this.showMessages();
    }
  }

  /** The list is not rebuilt when a command or file turns up late, so it is opened again. */
  private quickOpen(typed: string, label: string): Promise<void> {
    return eventually(async () => {
      if (await this.page.locator(".quick-input-widget").isVisible()) {
        await this.page.keyboard.press("Escape");
      }
      await this.page.keyboard.press("F1");
      await this.pick(label, typed);
    });
  }
}
