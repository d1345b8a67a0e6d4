// The server's extensions to the protocol, as docs/protocol.md gives them.

import { NotificationType, type Range, RequestType } from "vscode-languageclient/node";

export type Standing =
  | "differs" | "hangs" | "no longer hangs" | "unchecked" | "tested" | "proved"
  | "internal" | "accepted" | "added" | "removed" | "renamed" | "pending";

export interface FunctionResult {
  function: string;
  range?: Range;
  standing: Standing;
  title: string;
  hint?: string;
}

export interface FileResults {
  uri: string;
  file: string;
  baseline: string;
  state: "checking" | "done" | "blocked" | "paused" | "closed";
  problem?: string;
  functions: FunctionResult[];
}

export interface Subject {
  uri: string;
  function: string;
}

export interface Versions {
  old: string;
  new: string;
  baseline: string;
}

export interface Baseline {
  baseline: string;
  label: string;
  detail: string;
}

export interface WorkspaceFunction {
  name: string;
  qualified: string;
  path: string;
}

export const resultsChanged = new NotificationType<FileResults>("samewise/results");
export const versionsRequest = new RequestType<Subject, Versions, void>("samewise/versions");
export const baselinesRequest = new RequestType<{ uri?: string }, Baseline[], void>("samewise/baselines");
export const functionsRequest = new RequestType<{ uri?: string }, WorkspaceFunction[], void>("samewise/functions");

/** Documents of other schemes, such as git's old versions and our own, never reach the server. */
export const checkedDocuments = ["file", "untitled"].flatMap((scheme) =>
  ["haskell", "literate haskell"].map((language) => ({ scheme, language })),
);
