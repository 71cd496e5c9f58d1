import { expect, test } from "./fixtures";
import type { Project } from "./project";
import { approveCommand, button, decide, pane, rows, title, toast } from "./reviewPage";
import { caseOf, dot, named } from "./scenes";

const RED = dot(30, 20, "#FF0000");
const GREEN = dot(5, 5, "#00FF00", 3);
const rest = named("a", "b", "c");
const BASE = ["--base", "main"];

/** Commits `before` and its goldens on main, and `after` and its goldens on a branch. */
function commitOnBranch(project: Project, before: string, after: string) {
  project.git("init", "--initial-branch=main");
  project.write(".gitignore", "history\nout\n");
  project.change(before, before);
  project.commit();
  project.git("switch", "--create", "art");
  project.write("suite.txtpb", after);
  project.run(["approve", "--prune"]);
  project.commit();
}

test("decisions carry to the next push, which opens on what is new", async ({
  page,
  project,
  daemon,
}) => {
  const town = caseOf("town", { rest, world: RED });
  project.change(caseOf("town", { rest }) + caseOf("zoo"), town + caseOf("zoo"));
  await page.goto(project.publish(daemon));
  const since = page.getByRole("note", { name: "Since the last review" });
  await decide(page, "r");
  await expect(title(page)).toHaveText("town / b");
  await decide(page, "Shift+A");
  await expect(toast(page)).toContainText("Accepted 2 frames");
  await expect(since).toBeHidden();

  await page.goto(project.publish(daemon));
  await expect(since).toContainText("No new change since the last review.");
  await expect(page.getByText("3 of 3 decided")).toBeVisible();
  await expect(page.getByRole("main")).toContainText("these very pixels were rejected in run 1");

  project.write("suite.txtpb", town + caseOf("zoo", { world: GREEN }));
  await page.goto(project.publish(daemon));
  await expect(since).toHaveText(
    "1 new change since the last review. 3 decisions carried over from run 1, including 1 rejection.",
  );
  await expect(title(page)).toContainText("zoo");
  await expect(rows(page)).toHaveCount(1);
  await decide(page, "a");
  await expect(page.getByText("4 of 4 decided")).toBeVisible();

  await button(page, "Failed 4").click();
  await rows(page).last().click();
  await page.getByRole("main").getByRole("link", { name: "run 1" }).first().click();
  await expect(page.getByRole("heading", { name: "Run 1" })).toBeVisible();
});

test("a change's log has every decision, with who made it and where", async ({
  page,
  project,
  start,
}) => {
  const token = "writer-0123456789abcdef";
  project.write("tokens", `${token} artist\n`);
  project.write("token", token);
  const daemon = await start(["--data-dir", "./history", "--token-file", "./tokens"]);
  const publish = () => project.publish(daemon, { flags: ["--token-file", "token"] });
  await page.setExtraHTTPHeaders({ Authorization: `Bearer ${token}` });
  project.change(caseOf("town"), caseOf("town", { world: RED }));
  const log = page.getByRole("region", { name: "Decisions" }).getByRole("listitem");

  await page.goto(publish());
  await decide(page, "r");
  await expect(log).toHaveText(["Rejected by artist in run 1, just now"]);
  await page.goto(publish());
  await expect(page.getByText("Carried over:")).toBeVisible();
  await decide(page, "x");
  await decide(page, "a");
  await expect(log).toHaveText([/^Accepted .* run 2/, /^Cleared .* run 2/, /^Rejected .* run 1/]);
  await expect(page.getByText("Carried over:")).toBeHidden();
});

test("after a rebase, one key accepts what was already seen, and nothing else", async ({
  page,
  project,
  daemon,
}) => {
  project.change(caseOf("town", { rest }), caseOf("town", { rest, world: RED }));
  await page.goto(project.publish(daemon));
  await decide(page, "Shift+A");
  await expect(toast(page)).toContainText("Accepted 3 frames");

  const screen = dot(50, 2, "#000000");
  project.change(
    caseOf("town", { rest, screen }) + caseOf("zoo"),
    caseOf("town", { rest, screen, world: RED }) + caseOf("zoo", { world: GREEN }),
  );
  await page.goto(project.publish(daemon));
  await expect(page.getByRole("note")).toContainText("3 changes already seen");
  await expect(title(page)).toContainText("zoo");
  await decide(page, "s");
  await page.keyboard.press("j");
  await expect(page.getByRole("main")).toContainText("the same cause was accepted in run 1");
  await expect(page.getByText("0 of 4 decided")).toBeVisible();
  await decide(page, "s");
  await expect(page.getByText("3 of 4 decided")).toBeVisible();
  await expect(title(page)).toContainText("zoo");
});

test("committed goldens are reviewed, which opens the gate and needs no approving", async ({
  page,
  project,
  daemon,
}) => {
  commitOnBranch(
    project,
    caseOf("town", { rest: named("a", "b", "gone") }),
    caseOf("town", { rest: named("a", "b", "fresh"), world: RED }),
  );
  const url = project.publish(daemon, { status: 0, flags: [...BASE, "--out", "out"] });
  const gate = (status: number) =>
    project.run(["gate", "--server", daemon.address, "--run", "1"], status);
  const banner = page.getByRole("banner");

  for (const address of [project.url("out/report.html"), url]) {
    await page.goto(address);
    await expect(banner).toContainText("Passed4 committed changes3 passed");
    await expect(page.getByRole("main")).toContainText("Already committed");
    await expect(rows(page)).toHaveText([/fresh/, /gone/, "towna", "townb"]);
    await expect(rows(page).getByRole("img", { name: "Already committed" })).toHaveCount(4);
    for (const picture of ["Added golden", "Removed golden", "Merge base"]) {
      await expect(pane(page, picture)).toBeVisible();
      if (address === url) await expect(banner).toContainText("Gate pending");
      await decide(page, "Shift+A");
    }
    await page.keyboard.press("f");
    await expect(page.getByRole("dialog")).toContainText("4 changes are already committed");
    await expect(page.getByRole("dialog")).not.toContainText(/approv/i);
    page.once("dialog", (leaving) => void leaving.accept());
  }
  await expect(banner).toContainText("Gate open");
  gate(0);
  await page.keyboard.press("Escape");
  await decide(page, "r");
  await expect(banner).toContainText("Gate closed");
  gate(1);
});

test("Finish approves a frame, and not the committed change of the same name", async ({
  page,
  project,
}) => {
  commitOnBranch(
    project,
    caseOf("town") + caseOf("zoo"),
    caseOf("town", { world: RED }) + caseOf("zoo", { world: RED }),
  );
  const world = RED + GREEN;
  project.write("suite.txtpb", caseOf("town", { world }) + caseOf("zoo", { world }));
  project.run(["check", ...BASE, "--out", "out"], 1);
  await page.goto(project.url("out/report.html"));
  const committed = page.getByRole("img", { name: "Already committed" });
  for (const row of [
    { hasText: "town", hasNot: committed },
    { hasText: "zoo", has: committed },
  ]) {
    await rows(page).filter(row).click();
    await decide(page, "a");
  }
  project.paste(await approveCommand(page));
  expect(project.failures()).toEqual(["zoo/tick0_x0_y0"]);
});

test("runs are listed by project, each with its review and its gate", async ({
  page,
  project,
  daemon,
}) => {
  commitOnBranch(project, caseOf("town", { rest }), caseOf("town", { rest, world: RED }));
  const publish = (name: string, ...flags: string[]) =>
    project.publish(daemon, { status: 0, flags: ["--project", name, ...flags] });
  await page.goto(publish("valley", ...BASE));
  await decide(page, "Shift+A");
  await expect(page.getByRole("banner")).toContainText("Gate open");
  publish("valley", ...BASE);
  publish("caves", ...BASE);
  publish("caves");

  await page.goto(daemon.url);
  await expect(page.locator("tbody tr")).toHaveText([
    /^Run 4.*caves.*Gate needs --base/,
    /^Run 3.*caves.*3 committed changes.*0 of 3 decided.*Gate pending/,
    /^Run 2.*valley.*3 of 3 decided.*3 carried over.*Gate open/,
    /^Run 1.*valley.*3 of 3 decidedGate open/,
  ]);
  await page.getByLabel("Project").selectOption("valley");
  await expect(page).toHaveURL(/project=valley/);
  await page.reload();
  await expect(page.getByRole("rowheader")).toHaveText(["Run 2", "Run 1"]);
});

test("a case's history follows its run's branch and project", async ({ page, project, daemon }) => {
  project.change(caseOf("town"), caseOf("town"));
  function publish(name: string, branch: string, world: string) {
    project.write("suite.txtpb", caseOf("town", { world }));
    const flags = ["--project", name, "--branch", branch];
    return project.publish(daemon, { status: world ? 1 : 0, flags });
  }
  publish("valley", "art", "");
  publish("valley", "art", RED);
  publish("valley", "sound", "");
  publish("caves", "art", "");
  const url = publish("valley", "art", RED);
  publish("caves", "art", "");
  publish("valley", "art", RED);

  await page.goto(url);
  await page.getByRole("link", { name: "History of this case" }).click();
  await expect(page.getByRole("rowheader")).toHaveText(["Run 5", "Run 2", "Run 1"]);
  await expect(page.getByText("It has failed since run 2")).toBeVisible();
  await page.getByRole("link", { name: "Include later runs" }).click();
  await expect(page.getByRole("rowheader")).toHaveText(["Run 7", "Run 5", "Run 2", "Run 1"]);
});

test("with two branches in turn, a history names the run that broke its own", async ({
  page,
  project,
  daemon,
}) => {
  project.change(caseOf("town"), caseOf("town"));
  for (let run = 1; run <= 16; run++) {
    const broken = run % 2 === 0 && run >= 6;
    project.write("suite.txtpb", caseOf("town", { world: broken ? RED : "" }));
    project.publish(daemon, {
      status: broken ? 1 : 0,
      flags: ["--branch", run % 2 ? "main" : "art"],
    });
  }
  await page.goto(`${daemon.url}#/runs/16`);
  await page.getByRole("link", { name: "History of this case" }).click();
  await expect(page.getByText("It has failed since run 6")).toBeVisible();
});
