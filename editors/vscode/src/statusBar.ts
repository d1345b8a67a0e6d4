import * as vscode from "vscode";

import type { FileResults } from "./protocol";
import type { Results } from "./results";
import type { Server, ServerState } from "./server";
import { counted, standings } from "./standings";

/** The bar is shared, so the tooltip has the rest. */
const MOST_COUNTS = 3;

interface Status {
  icon: string;
  /** Only our own words, since the bar draws icons in it. */
  summary: string;
  details: string[];
  background?: "warning" | "error";
}

export function createStatusBar(server: Server, results: Results): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "samewise";
  item.command = "samewise.changes.focus";
  const refresh = (): void => {
    const { icon, summary, details, background } = statusOf(server.state, results);
    item.text = `$(${icon}) samewise: ${summary}`;
    item.tooltip = details.join("\n");
    item.backgroundColor = background && new vscode.ThemeColor(`statusBarItem.${background}Background`);
  };
  refresh();
  item.show();
  return vscode.Disposable.from(item, server.onDidChange(refresh), results.onDidChange(refresh));
}

function statusOf(state: ServerState, results: Results): Status {
  switch (state.kind) {
    case "untrusted":
      return {
        icon: "workspace-untrusted",
        summary: "workspace not trusted",
        details: ["samewise compiles and runs this workspace's code, so it waits until you trust the workspace."],
      };
    case "starting":
      return { icon: "loading~spin", summary: "starting", details: [] };
    case "failed":
      return { icon: "error", summary: "not running", details: [`samewise: ${state.reason}`], background: "error" };
    case "running":
      return statusOfChecks(results);
  }
}

function statusOfChecks(results: Results): Status {
  const [files, problems, groups] = [results.files(), results.filesWithProblems(), results.groups()];
  const inState = (state: FileResults["state"]): FileResults[] => files.filter((it) => it.state === state);
  const settled = groups.filter((it) => it.standing !== "pending");
  const counts = settled.map((it) => counted(it.standing, it.changes.length));
  const notChecked = [...new Set([...problems, ...inState("blocked")])];
  const [isChecking, isPaused] = [inState("checking").length > 0, inState("paused").length > 0];

  const parts = [
    ...counts.slice(0, MOST_COUNTS),
    counts.length > MOST_COUNTS && "…",
    notChecked.length > 0 && `${notChecked.length} ${notChecked.length === 1 ? "file" : "files"} not checked`,
    isChecking ? "checking" : isPaused && "paused",
  ].filter((it) => it !== false);
  const worst = settled[0] && standings[settled[0].standing];
  const icon =
    (isChecking && "loading~spin") ||
    (notChecked.length > 0 && !worst?.isAlarming && "circle-slash") ||
    (worst?.icon ?? (isPaused ? "debug-pause" : "check"));
  const details = [
    counts.length > MOST_COUNTS ? counts.join(", ") : "",
    ...results.baselines().map((it) => `Baseline: ${it}`),
    ...notChecked.map((it) => `${it.file}: ${it.problem ?? "it does not compile"}`),
    "Click to list the changed functions.",
  ];
  return {
    icon,
    summary: parts.join(", ") || (files.length > 0 ? "no changes" : "ready"),
    details: details.filter((it) => it !== ""),
    background: problems.length > 0 ? "warning" : undefined,
  };
}
