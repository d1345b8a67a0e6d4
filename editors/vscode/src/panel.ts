// The tree of changed functions, by verdict.

import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";

import type { FileResults, Subject } from "./protocol";
import type { Change, Group, Results } from "./results";
import { counted, type Look, standings } from "./standings";

export class Row extends vscode.TreeItem {
  children?: Row[];
  subject?: Subject;
}

export function createPanel(results: Results): vscode.Disposable {
  const view = vscode.window.createTreeView<Row>("samewise.changes", {
    treeDataProvider: {
      onDidChangeTreeData: results.onDidChange,
      getTreeItem: (it) => it,
      getChildren: (parent) => (parent ? parent.children : topRows(results)),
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
  return row(name, {
    id: name,
    description: String(children.length),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children,
  });
}

function changeRow({ file, result }: Change): Row {
  const { function: name, standing, title, hint, range } = result;
  // The row already shows the name, and its heading the standing.
  const evidence = hint === undefined ? withoutFirstWord(standing, title) : withoutFirstWord(name, hint);
  return row(name, {
    id: JSON.stringify([standing, file.uri, name]),
    description: [evidence, pathOf(file)].filter(Boolean).join(" · "),
    tooltip: [`${name}: ${title}`, hint, pathOf(file)].filter(Boolean).join("\n"),
    iconPath: iconOf(standings[standing]),
    contextValue: standing,
    command: open(file, range),
    subject: { uri: file.uri, function: name },
  });
}

function problemRow(file: FileResults): Row {
  return row(pathOf(file), {
    id: file.uri,
    description: file.problem?.replace(/\s+/g, " "),
    tooltip: file.problem,
    iconPath: iconOf({ icon: "error", color: "problemsErrorIcon.foreground" }),
    command: open(file),
  });
}

function row(label: string, fields: Partial<Row>): Row {
  return Object.assign(new Row(label), fields);
}

/** With several folders, this names the folder too. */
function pathOf(file: FileResults): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(file.uri));
}

function iconOf({ icon, color }: Look): vscode.ThemeIcon {
  return new vscode.ThemeIcon(icon, color === undefined ? undefined : new vscode.ThemeColor(color));
}

function withoutFirstWord(word: string, text: string): string {
  const rest = text.slice(word.length);
  return text.startsWith(word) && /^($|[ :])/.test(rest) ? rest.replace(/^[ :·]+/, "") : text;
}

function open(file: FileResults, at?: Range): vscode.Command {
  const selection = at && new vscode.Range(at.start.line, at.start.character, at.end.line, at.end.character);
  return { title: "Open", command: "vscode.open", arguments: [vscode.Uri.parse(file.uri), { selection }] };
}
