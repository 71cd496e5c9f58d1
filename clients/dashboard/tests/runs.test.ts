import { expect, test } from "./fixtures";
import { button, decide, loupe, title } from "./reviewPage";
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

test("a token is asked for, kept out of URLs, and must allow reviewing", async ({
  page,
  project,
  start,
}) => {
  const [writer, reader] = ["writer-0123456789abcdef", "reader-0123456789abcdef"];
  project.write("writer", writer);
  project.write("reader", reader);
  const daemon = await start([
    "--data-dir",
    "./history",
    "--token-file",
    "./writer",
    "--read-token-file",
    "./reader",
  ]);
  project.write("suite.txtpb", caseOf("town"));
  const urls: string[] = [];
  page.on("request", (request) => urls.push(request.url()));
  const enter = async (token: string) => {
    await expect(page.getByLabel("Token", { exact: true })).toBeFocused();
    await page.keyboard.insertText(token);
    await page.keyboard.press("Enter");
  };

  await page.goto(project.publish(daemon, { flags: ["--token-file", "writer"] }));
  await enter("wrong-0123456789abcdef");
  await expect(page.getByRole("alert")).toHaveText("The daemon refused that token.");
  await enter(reader);
  await decide(page, "a");
  await expect(page.getByRole("alert")).toContainText("wasn't saved");
  await expect(page.getByText("0 of 1 decided")).toBeVisible();

  await button(page, "Use another token").click();
  await enter(writer);
  await decide(page, "a");
  await expect(page.getByText("Accepted tick0")).toBeVisible();
  await page.reload();
  await expect(page.getByText("1 of 1 decided")).toBeVisible();
  expect([...urls, page.url()].filter((url) => url.includes("0123456789"))).toEqual([]);

  await button(page, "Forget token").click();
  await expect(page.getByRole("dialog", { name: "Enter an access token" })).toBeVisible();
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

test("it works under a proxy's sub-path", async ({ page, project, daemon }) => {
  project.write("suite.txtpb", caseOf("town"));
  project.publish(daemon);
  await page.route("**", (route) => {
    const url = route.request().url();
    return url.includes("/tools/")
      ? route.continue({ url: url.replace("/tools/", "/") })
      : route.abort();
  });
  await page.goto(`${daemon.url}tools/#/runs/1`);
  await expect(loupe(page)).toContainText("#3D7799");
});
