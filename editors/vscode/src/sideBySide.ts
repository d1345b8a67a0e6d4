// A function's old and new versions, as two read-only documents for VS Code's diff editor.

import * as vscode from "vscode";

import { type Subject, versionsRequest } from "./protocol";
import type { Results } from "./results";
import type { Server } from "./server";
import { standings } from "./standings";
import { messageOf } from "./text";

const SCHEME = "samewise";

type Side = "old" | "new";

export class SideBySide implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private generation = 0;

  constructor(
    private readonly server: Server,
    private readonly results: Results,
  ) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      this.results.onDidChange(() => this.refresh()),
      this.server.onDidChange(() => this.refresh()),
      this.changed,
    );
  }

  /** False if the function has no verdict, and so nothing to show. */
  async open(subject: Subject): Promise<boolean> {
    const result = this.results.find(subject);
    if (!result || standings[result.standing].lacksVerdict) {
      return false;
    }
    const title = `${subject.function}: old ↔ new`;
    await vscode.commands.executeCommand("vscode.diff", uriOf(subject, "old"), uriOf(subject, "new"), title);
    return true;
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const { side, ...subject } = JSON.parse(uri.query) as Subject & { side: Side };
    // A document that is still loading misses `refresh`, so a reply that was overtaken is asked for again.
    for (;;) {
      const generation = this.generation;
      const text = await this.textOf(subject, side);
      if (generation === this.generation) {
        return text;
      }
    }
  }

  /** Both sides begin with the same line, which the diff therefore leaves unmarked. */
  private async textOf(subject: Subject, side: Side): Promise<string> {
    const heading = (words: string): string => `-- ${subject.function}: ${words}\n`;
    const result = this.results.find(subject);
    if (!result) {
      const isUnchanged = this.results.file(subject.uri)?.state === "done";
      return heading(isUnchanged ? "not changed" : "not checked");
    }
    if (standings[result.standing].lacksVerdict) {
      return heading(result.title);
    }
    try {
      const versions = await this.server.client.sendRequest(versionsRequest, subject);
      return `${heading(result.title)}-- Baseline: ${versions.baseline}\n\n${versions[side]}`;
    } catch (error) {
      return heading(messageOf(error));
    }
  }

  private refresh(): void {
    this.generation += 1;
    for (const { uri } of vscode.workspace.textDocuments.filter((it) => it.uri.scheme === SCHEME)) {
      this.changed.fire(uri);
    }
  }
}

/** The path ends in `.hs` for the sake of highlighting. */
function uriOf(subject: Subject, side: Side): vscode.Uri {
  const query = JSON.stringify({ ...subject, side });
  return vscode.Uri.from({ scheme: SCHEME, path: `/${subject.function}.hs`, query });
}

/** The file that a document shows a function of, if it is one of these documents. */
export function sourceOf(uri: vscode.Uri): string | undefined {
  return uri.scheme === SCHEME ? (JSON.parse(uri.query) as Subject).uri : undefined;
}
