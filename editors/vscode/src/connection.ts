// One server process, and the language client that speaks to it.

import { type ChildProcess, spawn } from "node:child_process";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { showError, showServerMessage } from "./messages";
import { checkedDocuments, type FileResults, resultsChanged } from "./protocol";
import { messageOf, withoutIcons } from "./text";

/** The server gives a cancelled check three seconds to end. */
const GRACE_MS = 5000;

export interface Listener {
  onResults(results: FileResults): void;
  /** It may be called more than once, and after `close`. */
  onLost(): void;
}

export class Connection {
  readonly client: lsp.LanguageClient;
  private readonly process: ChildProcess;
  private readonly ended: Promise<void>;

  constructor(binary: string, log: vscode.LogOutputChannel, listener: Listener) {
    const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    this.process = spawn(binary, ["lsp"], { cwd });
    this.ended = new Promise<string>((resolve) => {
      this.process.on("error", (error) => resolve(error.message));
      this.process.on("exit", (status, signal) => resolve(signal ?? `status ${String(status)}`));
    }).then((how) => {
      log.info(`The server ended: ${how}`);
      listener.onLost();
    });
    this.client = new Client("samewise", () => Promise.resolve(this.process), clientOptions(log, listener));
    this.client.onNotification(resultsChanged, (results) => listener.onResults(results));
    this.client.onNotification(lsp.ShowMessageNotification.type, showServerMessage);
  }

  sendSettings(): void {
    // The client logs a failure, and the next server is started with the settings as they are then.
    this.client
      .sendNotification(lsp.DidChangeConfigurationNotification.type, { settings: settings() })
      .catch(() => undefined);
  }

  async close(): Promise<void> {
    // A client that is still starting refuses to stop, and the signal ends its server anyway.
    await this.client.dispose().catch(() => undefined);
    this.process.kill("SIGTERM");
    const lastResort = setTimeout(() => this.process.kill("SIGKILL"), GRACE_MS);
    await this.ended;
    clearTimeout(lastResort);
  }
}

class Client extends lsp.LanguageClient {
  /** Only logs. The client would otherwise show several notifications for one failure. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { samewiseResults: true };
  }
}

function settings(): unknown {
  return vscode.workspace.getConfiguration().get("samewise");
}

function clientOptions(log: vscode.LogOutputChannel, listener: Listener): lsp.LanguageClientOptions {
  return {
    documentSelector: checkedDocuments,
    outputChannel: log,
    revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
    initializationOptions: settings,
    initializationFailedHandler: () => false,
    errorHandler: {
      error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
      closed: () => {
        listener.onLost();
        return { action: lsp.CloseAction.DoNotRestart, message: "The connection closed.", handled: true };
      },
    },
    middleware,
  };
}

const middleware: lsp.Middleware = {
  async provideCodeLenses(document, token, next) {
    const lenses = await next(document, token);
    for (const { command } of lenses ?? []) {
      if (command) {
        command.title = withoutIcons(command.title);
      }
    }
    return lenses;
  },

  async executeCommand(command, args: unknown[], next) {
    try {
      const isShown =
        command === "samewise.show" && (await vscode.commands.executeCommand("samewise.showVersions", ...args));
      if (!isShown) {
        await next(command, args);
      }
    } catch (error) {
      showError(messageOf(error));
    }
  },
};
