import * as vscode from "vscode";
import { MessageType, type ShowMessageParams } from "vscode-languageclient/node";

import { withoutLinks } from "./text";

/** About this much fits in a notification, which VS Code unfolds only if it has a button. */
const ONE_LINE = 45;

export function showServerMessage({ type, message }: ShowMessageParams): void {
  const show =
    (type === MessageType.Error && vscode.window.showErrorMessage) ||
    (type === MessageType.Warning && vscode.window.showWarningMessage) ||
    vscode.window.showInformationMessage;
  const buttons = message.length > ONE_LINE ? ["Copy"] : [];
  void show(withoutLinks(message), ...buttons).then(async (chosen) => {
    if (chosen !== undefined) {
      await vscode.env.clipboard.writeText(message);
    }
  });
}

export interface Remedy {
  title: string;
  command: [id: string, ...args: string[]];
}

export const openSetting: Remedy = {
  title: "Open Setting",
  command: ["workbench.action.openSettings", "samewise.path"],
};
export const showLog: Remedy = { title: "Show Log", command: ["samewise.showLog"] };
export const restart: Remedy = { title: "Restart", command: ["samewise.restart"] };

/** Returns at once, since a notification may never be answered. */
export function showError(reason: string, ...remedies: Remedy[]): void {
  void vscode.window
    .showErrorMessage(withoutLinks(`samewise: ${reason}`), ...remedies)
    .then((chosen) => chosen && vscode.commands.executeCommand(...chosen.command));
}
