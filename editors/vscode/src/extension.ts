import * as vscode from "vscode";

import { registerCommands } from "./commands";
import { createPanel } from "./panel";
import { Results } from "./results";
import { Server } from "./server";
import { SideBySide } from "./sideBySide";
import { createStatusBar } from "./statusBar";

let active: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("samewise", { log: true });
  const results = new Results();
  const server = new Server(context.asAbsolutePath("bin/samewise"), results, log);
  const sideBySide = new SideBySide(server, results);
  active = server;
  context.subscriptions.push(
    createStatusBar(server, results),
    createPanel(results),
    sideBySide.register(),
    registerCommands(server, sideBySide, log),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((event) => server.reconfigure(event)),
  );
  await server.restart();
}

/** The log is left for VS Code to close, since the server's last words arrive during this. */
export async function deactivate(): Promise<void> {
  await active?.stop();
}
