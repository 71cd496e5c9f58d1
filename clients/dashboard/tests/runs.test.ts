import { expect, test } from "./fixtures";
import { button, loupe, title } from "./reviewPage";
import { caseOf, dot, named } from "./scenes";

const RED = dot(30, 20, "#FF0000");

test("runs are listed and filtered, and a case's history names the run that broke it", async ({
  page,
  project,
  daemon,
}) => {
  await page.goto(daemon.url);
  await expect(page.getByText("No runs yet")).toBeVisible();

  const origin = (branch: string, commit: string) => ["--branch", branch, "--commit", commit];
  project.change(caseOf("town"), caseOf("town"));
  project.publish(daemon, { status: 0, flags: origin("main", "aaa111") });
  project.write("suite.txtpb", caseOf("town", { world: RED }));
  project.publish(daemon, { flags: origin("main", "bbb222") });
  project.publish(daemon, { flags: [...origin("topic", "ccc333"), "--base-branch", "main"] });
  const runs = page.getByRole("rowheader");
  await button(page, "Refresh").click();
  await expect(runs).toHaveText(["Run 3", "Run 2", "Run 1"]);

  await page.getByLabel("Branch").selectOption("main");
  await button(page, "To review").click();
  await expect(page).toHaveURL(/branch=main&state=TO_REVIEW/);
  await page.reload();
  await expect(runs).toHaveText(["Run 2"]);
  await page.getByLabel("Commit").fill("ccc");
  await page.getByRole("link", { name: "Clear the filters" }).click();
  await expect(runs).toHaveCount(3);

  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "History of this case" }).click();
  await expect(page.getByText("It has failed since run 2")).toBeVisible();
  await expect(page.locator("tbody img")).toHaveCount(3);
  await page.getByRole("link", { name: "run 2", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Run 2" })).toBeVisible();
  await expect(title(page)).toContainText("town");
  await expect(page.getByRole("banner")).toContainText("Failed1 changed");
  await page.goto(`${daemon.url}#/runs/1`);
  await expect(page.getByRole("banner")).toContainText("Passed1 passed");
});

test("older runs come a page at a time", async ({ page, project, daemon }) => {
  project.write("suite.txtpb", caseOf("town"));
  for (let i = 0; i < 3; i++) project.publish(daemon);
  await page.route("**/ListRuns", (route) =>
    route.continue({ postData: { ...(route.request().postDataJSON() as object), pageSize: 2 } }),
  );
  await page.goto(daemon.url);
  await button(page, "Show older runs").click();
  await expect(page.getByRole("rowheader")).toHaveText(["Run 3", "Run 2", "Run 1"]);
  await expect(button(page, "Show older runs")).toBeHidden();
});

test("hostile names are shown as text, on every page", async ({ page, project, daemon }) => {
  const hostile = `</script><img src=x onerror=alert(1)><!--"'&amp;#?%`;
  const rest = named(hostile);
  project.change(caseOf(hostile, { rest }), caseOf(hostile, { rest, world: RED }));
  const url = project.publish(daemon, { flags: ["--branch", hostile, "--out", "<b>out"] });
  const injected = page.locator("img[src=x]");

  for (const address of [project.url("<b>out/report.html"), url]) {
    await page.goto(address);
    await expect(title(page)).toHaveText(`${hostile} / ${hostile}`);
    await expect(loupe(page)).toBeVisible();
    await expect(injected).toHaveCount(0);
  }
  await page.getByRole("link", { name: "History of this case" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`History of ${hostile}`);
  await expect(page.getByRole("cell", { name: hostile })).toBeVisible();
  await expect(injected).toHaveCount(0);
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await expect(page.getByRole("columnheader", { name: "Review" })).toBeVisible();
  await expect(page.getByRole("cell", { name: hostile })).toBeVisible();
  await expect(injected).toHaveCount(0);
});

test("a busy daemon is waited for, and what is missing is explained", async ({
  page,
  daemon,
  start,
}) => {
  const busy = { status: 429, json: { code: "resource_exhausted", message: "busy" } };
  await page.route("**/ListRuns", (route) => route.fulfill(busy), { times: 2 });
  await page.goto(daemon.url);
  await expect(page.getByText("No runs yet")).toBeVisible();

  await page.goto(`${daemon.url}#/runs/7`);
  await expect(page.getByText("Run 7 isn't here")).toBeVisible();
  await daemon.stop();
  await page.getByRole("link", { name: "See all runs" }).click();
  await expect(page.getByRole("alert")).toContainText("Check that it is running");

  await page.goto((await start([])).url);
  await expect(page.getByText("This daemon keeps no runs")).toBeVisible();
});
