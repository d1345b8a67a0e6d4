import * as vscode from "vscode";
import { MessageType, type ShowMessageParams } from "vscode-languageclient/node";

import { withoutLinks } from "./text";

export function showServerMessage({ type, message }: ShowMessageParams): void {
  const text = withoutLinks(message);
  if (type === MessageType.Error) {
    void vscode.window.showErrorMessage(text);
  } else if (type === MessageType.Warning) {
    void vscode.window.showWarningMessage(text);
  } else {
    void vscode.window.showInformationMessage(text);
  }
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
