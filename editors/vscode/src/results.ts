// What the server last said of each file.

import * as vscode from "vscode";

import type { FileResults, FunctionResult, Standing, Subject } from "./protocol";
import { standings } from "./standings";

export interface Change {
  file: FileResults;
  result: FunctionResult;
}

export interface Group {
  standing: Standing;
  changes: Change[];
}

export class Results {
  private readonly byUri = new Map<string, FileResults>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  update(results: FileResults): void {
    if (results.state === "closed") {
      this.byUri.delete(keyOf(results.uri));
    } else {
      this.byUri.set(keyOf(results.uri), results);
    }
    this.changed.fire();
  }

  clear(): void {
    this.byUri.clear();
    this.changed.fire();
  }

  file(uri: string): FileResults | undefined {
    return this.byUri.get(keyOf(uri));
  }

  find(subject: Subject): FunctionResult | undefined {
    return this.file(subject.uri)?.functions.find((it) => it.function === subject.function);
  }

  files(): FileResults[] {
    return [...this.byUri.values()].sort((a, b) => a.uri.localeCompare(b.uri));
  }

  filesWithProblems(): FileResults[] {
    return this.files().filter((it) => it.problem !== undefined);
  }

  /** The most urgent first. None is empty. */
  groups(): Group[] {
    const all = this.files().flatMap((file) => file.functions.map((result) => ({ file, result })));
    return (Object.keys(standings) as Standing[])
      .map((standing) => ({ standing, changes: all.filter((it) => it.result.standing === standing) }))
      .filter((it) => it.changes.length > 0);
  }

  /** Each repository has its own. */
  baselines(): string[] {
    return [...new Set(this.files().map((it) => it.baseline))].filter((it) => it !== "");
  }
}

/** The server and VS Code escape different characters. */
function keyOf(uri: string): string {
  return vscode.Uri.parse(uri).toString();
}
