// Keeps one server running for the window, once the workspace is trusted.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { type Binary, findBinary } from "./binary";
import { Connection } from "./connection";
import { openSetting, type Remedy, restart, showError, showLog } from "./messages";
import type { Results } from "./results";
import { messageOf } from "./text";

const MOST_CRASHES = 5;
const CRASH_WINDOW_MINUTES = 3;

export type ServerState = { kind: "untrusted" | "starting" | "running" } | { kind: "failed"; reason: string };

export class Server {
  state: ServerState = { kind: "starting" };
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private connection: Connection | undefined;
  private crashTimes: number[] = [];
  /** A program that has never answered is the wrong one, and is not worth another try. */
  private hasRun = false;
  /** Two clients cannot overlap, since each registers the server's commands. */
  private lastTransition = Promise.resolve();

  constructor(
    private readonly bundledBinary: string,
    private readonly results: Results,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Throws an error for the user if the server is not running. */
  get client(): LanguageClient {
    if (this.state.kind !== "running" || !this.connection) {
      throw new Error("the server is not running.");
    }
    return this.connection.client;
  }

  restart(): Promise<void> {
    [this.crashTimes, this.hasRun] = [[], false];
    return this.disconnectThen(() => this.connect());
  }

  reconfigure(event: vscode.ConfigurationChangeEvent): void {
    if (event.affectsConfiguration("samewise.path")) {
      void this.restart();
    } else if (event.affectsConfiguration("samewise")) {
      this.connection?.sendSettings();
    }
  }

  stop(): Promise<void> {
    return this.disconnectThen(() => this.changed.dispose());
  }

  /** If another transition is asked for meanwhile, only the later `next` runs. */
  private disconnectThen(next: () => void): Promise<void> {
    const old = this.connection;
    this.connection = undefined;
    this.enter({ kind: "starting" });
    this.results.clear();
    const transition: Promise<void> = this.lastTransition
      .then(() => old?.close())
      .then(() => (this.lastTransition === transition ? next() : undefined))
      .catch((error: unknown) => this.fail(messageOf(error), showLog));
    this.lastTransition = transition;
    return transition;
  }

  private connect(): void {
    if (!vscode.workspace.isTrusted) {
      this.log.info("The workspace is not trusted, so no server is started.");
      this.enter({ kind: "untrusted" });
      return;
    }
    const binary = this.chooseBinary();
    if (!binary) {
      return;
    }
    const onLost = (): void => this.recover(connection, binary);
    const connection: Connection = new Connection(binary.path, this.log, {
      onLost,
      onResults: (results) => {
        if (this.connection === connection) {
          this.results.update(results);
        }
      },
    });
    this.connection = connection;
    // Not awaited, so that a program that never answers cannot hold up a restart.
    connection.client.start().then(() => {
      if (this.connection === connection && connection.client.isRunning()) {
        this.hasRun = true;
        this.enter({ kind: "running" });
      }
    }, onLost);
  }

  private chooseBinary(): Binary | undefined {
    const setting = vscode.workspace.getConfiguration("samewise").get<string | null>("path") ?? "";
    try {
      const binary = findBinary(setting.trim(), this.bundledBinary, process.env.PATH ?? "");
      this.log.info(`Starting ${binary.path}, from ${binary.origin}.`);
      return binary;
    } catch (error) {
      this.fail(messageOf(error), openSetting);
      return undefined;
    }
  }

  private recover(lost: Connection, binary: Binary): void {
    if (this.connection !== lost) {
      return;
    }
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((it) => now - it < CRASH_WINDOW_MINUTES * 60_000), now];
    void this.disconnectThen(() => {
      if (!this.hasRun) {
        this.fail(`${binary.path} did not start. See the log, or set samewise.path.`, showLog, openSetting);
      } else if (this.crashTimes.length >= MOST_CRASHES) {
        const often = `${MOST_CRASHES} times in ${CRASH_WINDOW_MINUTES} minutes`;
        this.fail(`the server crashed ${often}, and was not started again.`, showLog, restart);
      } else {
        this.connect();
      }
    });
  }

  private fail(reason: string, ...remedies: Remedy[]): void {
    this.log.info(`Not running: ${reason}`);
    this.enter({ kind: "failed", reason });
    showError(reason, ...remedies);
  }

  private enter(state: ServerState): void {
    this.state = state;
    void vscode.commands.executeCommand("setContext", "samewise.server", state.kind);
    this.changed.fire();
  }
}
