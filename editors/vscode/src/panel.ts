// The tree of changed functions, by verdict.

import * as vscode from "vscode";

import type { FileResults, Subject } from "./protocol";
import type { Change, Group, Results } from "./results";
import { counted, type Look, standings } from "./standings";

export interface Row extends vscode.TreeItem {
  children?: Row[];
  subject?: Subject;
}

export function createPanel(results: Results): vscode.Disposable {
  const view = vscode.window.createTreeView<Row>("samewise.changes", {
    treeDataProvider: {
      onDidChangeTreeData: results.onDidChange,
      getTreeItem: (row) => row,
      getChildren: (row) => (row ? row.children : topRows(results)),
    },
  });
  const decorate = (): void => {
    const [groups, baselines] = [results.groups(), results.baselines()];
    const alarming = groups.filter((it) => standings[it.standing].isAlarming);
    const value = alarming.flatMap((it) => it.changes).length;
    view.badge = { value, tooltip: alarming.map((it) => counted(it.standing, it.changes.length)).join(", ") };
    view.message = groups.length > 0 && baselines.length > 0 ? `Against ${baselines.join("; ")}` : undefined;
    void vscode.commands.executeCommand("setContext", "samewise.hasChanges", groups.length > 0);
  };
  return vscode.Disposable.from(view, results.onDidChange(decorate));
}

function topRows(results: Results): Row[] {
  const problems = results.filesWithProblems().map(problemRow);
  const rows = results.groups().map(groupRow);
  return problems.length > 0 ? [heading("files not checked", problems), ...rows] : rows;
}

function groupRow({ standing, changes }: Group): Row {
  return heading(standing, changes.map(changeRow));
}

function heading(name: string, children: Row[]): Row {
  return {
    id: name,
    label: name,
    description: String(children.length),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children,
  };
}

function changeRow({ file, result }: Change): Row {
  const { function: name, standing, title, hint, range } = result;
  const selection = range && new vscode.Range(range.start.line, range.start.character, range.end.line, range.end.character);
  const evidence = hint ?? (title === standing ? undefined : title);
  return {
    id: JSON.stringify([standing, file.uri, name]),
    label: name,
    description: [evidence, pathOf(file)].filter(Boolean).join(" · "),
    tooltip: [`${name}: ${title}`, hint, pathOf(file)].filter(Boolean).join("\n"),
    iconPath: iconOf(standings[standing]),
    contextValue: standing,
    command: open(file, selection),
    subject: { uri: file.uri, function: name },
  };
}

function problemRow(file: FileResults): Row {
  return {
    id: file.uri,
    label: pathOf(file),
    description: file.problem?.replace(/\s+/g, " "),
    tooltip: file.problem,
    iconPath: iconOf({ icon: "error", color: "problemsErrorIcon.foreground" }),
    command: open(file),
  };
}

/** With several folders, this names the folder too. */
function pathOf(file: FileResults): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(file.uri));
}

function iconOf({ icon, color }: Look): vscode.ThemeIcon {
  return new vscode.ThemeIcon(icon, color === undefined ? undefined : new vscode.ThemeColor(color));
}

function open(file: FileResults, selection?: vscode.Range): vscode.Command {
  return { title: "Open", command: "vscode.open", arguments: [vscode.Uri.parse(file.uri), { selection }] };
}
