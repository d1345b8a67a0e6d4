// One sitting at a real VS Code. Opening a window is slow, so each test goes on from the one before.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import type { Browser } from "playwright-core";

import { extensionFolder, stagingFolder } from "../scripts/layout";
import { CodeServer } from "./support/codeServer";
import { flag, lineOf, maths } from "./support/fixtures";
import { kill, type Process } from "./support/processes";
import { requireProgram, writeScript } from "./support/programs";
import { commit, writeFiles } from "./support/project";
import { eventually } from "./support/wait";
import { launchBrowser, sees, seesOnly, textsOf, Workbench } from "./support/workbench";

const code = new CodeServer();
const [shop, depot] = [join(code.folder, "shop"), join(code.folder, "depot")];
const workspaceProgramRan = join(code.folder, "workspace-program-ran");
let browser: Browser | undefined;
let ui: Workbench;
let hasFailed = false;

function servers(): Process[] {
  return code.processes().filter((it) => it.args[1] === "lsp");
}

/** A failure leaves a screenshot, and fails the later steps at once, since they would only time out. */
function step(name: string, body: () => Promise<void>): void {
  it(name, async () => {
    assert.ok(!hasFailed, "An earlier step failed.");
    try {
      await body();
    } catch (error) {
      hasFailed = true;
      const page = browser?.contexts().at(-1)?.pages()[0];
      await page?.screenshot({ path: join(extensionFolder, "build/failure.png") });
      throw error;
    }
  });
}

async function killServer(): Promise<void> {
  const { id } = await eventually(() => servers()[0] ?? assert.fail("No server is running."));
  kill(id);
  await eventually(() => assert.ok(servers().every((it) => it.id !== id)));
}

describe("the extension in VS Code", () => {
  before(async () => {
    const program = writeScript(join(code.folder, "workspace-program"), `touch '${workspaceProgramRan}'`);
    commit(shop, "Halve by quot", { "Maths.hs": maths.replace("`div`", "`quot`") });
    commit(shop, "Halve by div", {
      "Maths.hs": maths,
      "Flag.hs": flag("True"),
      ".vscode/settings.json": JSON.stringify({ "samewise.path": program }),
    });
    commit(depot, "Start", { "Stock.lhs": "> module Stock where\n\n> stock :: Int\n> stock = 1\n" });
    const address = await code.start();
    browser = await launchBrowser();
    ui = await Workbench.open(browser, `${address}?folder=${encodeURIComponent(shop)}`);
  });

  after(async () => {
    await browser?.close();
    await code.stop();
  });

  step("starts no server in an untrusted workspace, and says why", async () => {
    await ui.openFile("Maths.hs");
    await sees(ui.status, /workspace not trusted/);
    await ui.status.click();
    await sees(ui.panel, /waits until you trust the workspace/);
    assert.deepEqual(servers(), []);
  });

  step("starts the bundled server once trusted, whatever program the workspace names", async () => {
    await ui.trust();
    await ui.openFile("Maths.hs");
    await sees(ui.status, /no changes/);
    await sees(ui.panel, /Edit a Haskell function/);
    assert.match(servers()[0]?.args[0] ?? "", /\/extensions\/samewise[^/]*\/bin\/samewise$/);
    assert.ok(!existsSync(workspaceProgramRan));
    await ui.run("samewise: Show Log");
    await sees(ui.log, /Starting .*, from the extension/);
    await ui.run("View: Toggle Panel Visibility");
  });

  step("shows a breaking edit's counterexample, undoes it by an action, and proves a safe edit", async () => {
    await ui.openFile("Maths.hs");
    await ui.replaceLine(lineOf.half, "half n = n `quot` 2");
    await seesOnly(ui.lenses, /^samewise: differs$/);
    await sees(ui.lines, /half \(-1\): was -1, now 0/);
    await ui.applyAction(lineOf.half, "Restore the old version of half");
    await sees(ui.lines, /half n = n `div` 2/);
    await seesOnly(ui.lenses);
    await ui.replaceLine(lineOf.double, "double n = n + n");
    await seesOnly(ui.lenses, /^samewise: proved/);
  });

  step("counts verdicts in the status bar, and lists them in the panel", async () => {
    await ui.replaceLine(lineOf.half, "half n = n `quot` 2");
    await sees(ui.status, /^samewise: 1 differs, 1 proved$/);
    assert.match((await ui.status.getAttribute("aria-label")) ?? "", /Baseline: HEAD/);
    await seesOnly(ui.rows, /^differs/, /^half.*was -1, now 0.*Maths\.hs/, /^proved/, /^double/);
    await ui.rows.filter({ hasText: /^double/ }).click({ position: { x: 60, y: 10 } });
    await sees(ui.cursor, /Ln 6, Col 7 \(6 selected\)/);
  });

  step("explains a verdict in the hover", async () => {
    await ui.goToLine(lineOf.half - 1);
    await ui.run("Show or Focus Hover");
    await sees(ui.hover, /samewise: differs.*against HEAD.*half \(-1\)/);
    await ui.page.keyboard.press("Escape");
  });

  step("shows old and new side by side from the lens, and keeps them current", async () => {
    await ui.lenses.filter({ hasText: "differs" }).click();
    await sees(ui.oldSide, /half: differs.*`div`.*>>> half \(-1\)-1/);
    await sees(ui.newSide, /half: differs.*`quot`.*>>> half \(-1\)0/);
    await ui.newSide.locator(".char-insert").first().waitFor({ state: "attached" });
    await ui.run("View: Move Editor into Group Below");
    await ui.run("View: Focus First Editor Group");
    await ui.replaceLine(lineOf.half, "half n = n `quot` nonsense");
    await sees(ui.newSide.locator(".view-lines"), /^-- half: not checked$/m);
    // Had the two documents been sent to the server, they would be counted too.
    await sees(ui.status, /^samewise: 1 file not checked$/);
    await ui.replaceLine(lineOf.half, "half n = div n 2");
    await sees(ui.newSide, /half: (proved|not changed)/);
    await ui.run("View: Close Editors in Other Groups");
    await ui.replaceLine(lineOf.half, "half n = n `quot` 2");
    await sees(ui.status, /1 differs, 1 proved$/);
  });

  step("compares with a baseline that is typed or picked", async () => {
    await ui.run("samewise: Choose Baseline");
    await ui.answer(/Pick a baseline/, "Use this revision", "HEAD~1");
    await sees(ui.panel, /Against HEAD~1/);
    await seesOnly(ui.rows, /^proved/, /^double/);
    await ui.run("samewise: Choose Baseline");
    await ui.answer(/Pick a baseline/, "the last commit", "HE");
    await sees(ui.status, /1 differs, 1 proved$/);
  });

  step("compares two functions", async () => {
    await ui.clearMessages();
    await ui.run("samewise: Compare Two Functions");
    await ui.answer(/The first function/, "twice");
    await ui.answer(/to compare twice with/, "half");
    await ui.showMessages();
    await seesOnly(ui.messages, /`twice` and `half` differ/);
    await ui.clearMessages();
  });

  step("shows an outcome whole, and as text even if it looks like markup", async () => {
    await ui.replaceLine(lineOf.label, 'label _ = "$(bug) [x](command:y)"');
    await sees(ui.lines, /label False: was "a", now "\$\(bug\) \[x\]\(command:y\)"/);
    await sees(ui.rows, /now "\$\(bug\) \[x\]\(command:y\)"/);
    await ui.replaceLine(lineOf.label, 'label _ = "a"; other :: Bool -> String; other _ = "[x](command:y)"');
    await sees(ui.rows, /^other/m);
    await ui.run("samewise: Compare Two Functions");
    await ui.answer(/The first function/, "label");
    await ui.answer(/to compare label with/, "other");
    await ui.showMessages();
    await seesOnly(ui.messages, /gives "\[x\]\(command:y\)"/);
    await ui.clearMessages();
    await ui.replaceLine(lineOf.label, 'label _ = "a"');
  });

  step("checks files that are not open, and accepts a change from the panel", async () => {
    writeFiles(shop, { "Flag.hs": flag("False") });
    await ui.run("samewise: Check Workspace");
    await sees(ui.status, /2 differ, 1 proved$/);
    await ui.actOnRow(/^flag/, "Accept This Change");
    await sees(ui.status, /1 differs, 1 proved, 1 accepted$/);
    assert.match(readFileSync(join(shop, ".samewise-accepted"), "utf8"), /flag/);
    await ui.clearMessages();
  });

  step("follows its settings, and cancels a check", async () => {
    const before = servers();
    code.configure({ "samewise.codeLens": false, "samewise.debounceMs": 60_000 });
    await seesOnly(ui.lenses);
    await ui.replaceLine(lineOf.double, "double n = 2 * n");
    await sees(ui.status, /checking$/);
    await ui.run("samewise: Cancel Checks");
    await sees(ui.status, /paused$/);
    code.configure({});
    await sees(ui.lenses, /samewise/);
    await ui.replaceLine(lineOf.double, "double n = n + n");
    await seesOnly(ui.lenses, /differs/, /proved/);
    assert.deepEqual(servers(), before);
  });

  step("restarts a killed server without a word, and forgets its results", async () => {
    await sees(ui.rows, /^flag/m);
    await killServer();
    await seesOnly(ui.rows, /^differs/, /^half/, /^proved/, /^double/);
    await seesOnly(ui.lenses, /differs/, /proved/);
    await ui.showMessages();
    assert.deepEqual(await textsOf(ui.messages), []);
  });

  step("gives up on a server that keeps crashing, until it is restarted", async () => {
    await eventually(async () => {
      servers().forEach((it) => kill(it.id));
      assert.match((await textsOf(ui.status)).join(), /not running/);
    });
    await seesOnly(ui.messages, /crashed 5 times in 3 minutes/);
    await seesOnly(ui.rows);
    await ui.clearMessages();
    await ui.run("samewise: Restart Server");
    await sees(ui.status, /1 differs, 1 proved$/);
  });

  step("gives one message for a missing binary", async () => {
    await ui.showMessages();
    code.configure({ "samewise.path": join(code.folder, "nowhere") });
    await sees(ui.status, /not running/);
    await seesOnly(ui.messages, /no program at .*nowhere.*Set samewise\.path/);
    assert.deepEqual(servers(), []);
    await ui.clearMessages();
  });

  step("gives one message for a program that is no server", async () => {
    await ui.showMessages();
    code.configure({ "samewise.path": writeScript(join(code.folder, "broken"), "exit 1") });
    await seesOnly(ui.messages, /broken did not start/);
    await sees(ui.status, /not running/);
    await seesOnly(ui.messages, /broken did not start/);
    await ui.clearMessages();
  });

  step("gives one message for a missing GHC, and lists the file as not checked", async () => {
    const bare = join(code.folder, "bare");
    mkdirSync(bare);
    symlinkSync(requireProgram("git"), join(bare, "git"));
    const launch = `HOME='${bare}' PATH='${bare}' exec '${join(stagingFolder, "bin/samewise")}' "$@"`;
    code.configure({ "samewise.path": writeScript(join(code.folder, "without-ghc"), launch) });
    await sees(ui.rows, /^Maths\.hs.*ghc/im);
    await ui.replaceLine(lineOf.double, "double n = 2 * n");
    await sees(ui.status, /1 file not checked$/);
    await ui.showMessages();
    await seesOnly(ui.messages, /ghc/i);
  });

  step("serves several folders, and literate Haskell, with one server", async () => {
    const address = new URL(ui.page.url()).origin;
    await ui.page.close();
    code.configure({});
    const folders = [{ path: shop }, { path: depot }];
    writeFiles(code.folder, { "both.code-workspace": JSON.stringify({ folders }) });
    writeFiles(shop, { "Maths.hs": maths.replace("`div`", "`quot`") });
    const earlier = servers().map((it) => it.id);
    const workspace = encodeURIComponent(join(code.folder, "both.code-workspace"));
    assert.ok(browser);
    ui = await Workbench.open(browser, `${address}/?workspace=${workspace}`);
    await ui.trust();
    await ui.openFile("Stock.lhs");
    await ui.replaceLine(4, "> stock = 2");
    await ui.openFile("Maths.hs");
    await ui.status.click();
    await seesOnly(ui.rows, /^differs/, /^stock.*depot\/Stock\.lhs/, /^half.*shop\/Maths\.hs/);
    assert.equal(servers().filter((it) => !earlier.includes(it.id)).length, 1);
  });

  step("has a walkthrough", async () => {
    await ui.run("Welcome: Open Walkthrough");
    await ui.answer(/walkthrough/i, "Get Started with samewise");
    await sees(ui.page.locator(".getting-started-step"), /Edit a function[^]*Compare two functions/);
  });
});
