import type { Standing } from "./protocol";

export interface Look {
  icon: string;
  color?: string;
  plural?: string;
  /** It counts towards the panel's badge. */
  isAlarming?: true;
  /** The server has no two versions to show for it. */
  lacksVerdict?: true;
}

const warning = "problemsWarningIcon.foreground";
const passed = "testing.iconPassed";

/** In the order in which they are listed. */
export const standings: Record<Standing, Look> = {
  differs: { icon: "warning", color: warning, plural: "differ", isAlarming: true },
  hangs: { icon: "watch", color: warning, plural: "hang", isAlarming: true },
  "no longer hangs": { icon: "info", color: "problemsInfoIcon.foreground", plural: "no longer hang" },
  unchecked: { icon: "question" },
  tested: { icon: "beaker", color: "problemsInfoIcon.foreground" },
  proved: { icon: "pass", color: passed },
  internal: { icon: "shield", color: passed },
  accepted: { icon: "check" },
  added: { icon: "diff-added", lacksVerdict: true },
  removed: { icon: "diff-removed", lacksVerdict: true },
  renamed: { icon: "diff-renamed", lacksVerdict: true },
  pending: { icon: "circle-large-outline", lacksVerdict: true },
};

export function counted(standing: Standing, count: number): string {
  return `${count} ${count === 1 ? standing : (standings[standing].plural ?? standing)}`;
}
