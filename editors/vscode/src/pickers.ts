import * as vscode from "vscode";

import type { Baseline, WorkspaceFunction } from "./protocol";
import { withoutIcons } from "./text";

interface Item extends vscode.QuickPickItem {
  value: string;
}

/** One of these, or whatever revision the user types. */
export function pickBaseline(baselines: Baseline[]): Promise<string | undefined> {
  const offered = baselines.map((it) => item(it.baseline, it.label, it.detail));
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = "What should edits be compared with?";
  picker.placeholder = "Pick a baseline, or type any git revision";
  picker.matchOnDescription = true;
  picker.items = offered;
  picker.onDidChangeValue((value) => {
    const typed = value.trim();
    const isNew = typed !== "" && !baselines.some((it) => it.label === typed);
    // As a label, the typed text would be the best match and outrank what the user is narrowing down to.
    picker.items = isNew ? [...offered, { ...item(typed, "Use this revision", typed), alwaysShow: true }] : offered;
  });
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      resolve(picker.selectedItems[0]?.value);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

/** Their qualified names. */
export async function pickTwoFunctions(functions: WorkspaceFunction[]): Promise<[string, string] | undefined> {
  if (functions.length < 2) {
    throw new Error("the workspace has no two top-level functions to compare.");
  }
  const items = functions.map((it) => item(it.qualified, it.name, vscode.workspace.asRelativePath(it.path)));
  const pick = (from: Item[], placeHolder: string): Thenable<Item | undefined> =>
    vscode.window.showQuickPick(from, { title: "Compare two functions", placeHolder, matchOnDescription: true });
  const first = await pick(items, "The first function");
  if (!first) {
    return undefined;
  }
  const others = items.filter((it) => it !== first);
  const second = await pick(others, `The function to compare ${first.label} with`);
  return second && [first.value, second.value];
}

function item(value: string, label: string, description: string): Item {
  return { value, label: withoutIcons(label), description: withoutIcons(description) };
}
