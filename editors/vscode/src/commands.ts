// The language client registers the server's commands under their own ids, so these have others.

import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";

import { showError } from "./messages";
import type { Row } from "./panel";
import { pickBaseline, pickTwoFunctions } from "./pickers";
import { baselinesRequest, functionsRequest } from "./protocol";
import type { Server } from "./server";
import { type SideBySide, sourceOf } from "./sideBySide";
import { messageOf } from "./text";

export function registerCommands(server: Server, sideBySide: SideBySide, log: vscode.OutputChannel): vscode.Disposable {
  const execute = (command: string, ...args: string[]): Promise<unknown> =>
    server.client.sendRequest(ExecuteCommandRequest.type, { command: `samewise.${command}`, arguments: args });
  const onRow = (command: string) => (row: Row) =>
    row.subject && execute(command, row.subject.uri, row.subject.function);

  return vscode.Disposable.from(
    register("chooseBaseline", async () => {
      const uri = activeFile();
      const baseline = await pickBaseline(await server.client.sendRequest(baselinesRequest, { uri }));
      if (baseline !== undefined) {
        // The revisions on offer are one repository's, and would mean nothing in another.
        await execute("setBaseline", baseline, ...(uri === undefined ? [] : [uri]));
      }
    }),
    register("compareFunctions", async () => {
      const names = await pickTwoFunctions(await server.client.sendRequest(functionsRequest, { uri: activeFile() }));
      if (names) {
        await execute("compare", ...names);
      }
    }),
    register("checkAllFiles", () => execute("checkWorkspace")),
    register("cancelChecks", () => execute("cancel")),
    register("restart", () => server.restart()),
    register("showLog", () => log.show()),
    // For a lens, which falls back on the server's message if this returns false.
    register("showVersions", (uri: string, name?: string) => {
      return name !== undefined && sideBySide.open({ uri, function: name });
    }),
    register("panel.showVersions", (row: Row) => row.subject && sideBySide.open(row.subject)),
    register("panel.accept", onRow("accept")),
    register("panel.searchLonger", onRow("searchLonger")),
    register("panel.nextCounterexample", onRow("nextCounterexample")),
  );
}

function register(name: string, run: (...args: never[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`samewise.${name}`, async (...args: never[]) => {
    try {
      return await run(...args);
    } catch (error) {
      showError(messageOf(error));
      return undefined;
    }
  });
}

/** A file from outside the workspace, such as the user's settings, says nothing of which repository is meant. */
function activeFile(): string | undefined {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.uri.scheme !== "file") {
    return document && sourceOf(document.uri);
  }
  const isRelevant = document.languageId.includes("haskell") || vscode.workspace.getWorkspaceFolder(document.uri);
  return isRelevant ? document.uri.toString() : undefined;
}
