// Several reviewers at once, and a daemon that doesn't always answer.
import type { Page } from "@playwright/test";
import type { ListDecisionsResponseJson } from "../src/api/messages";
import type { Daemon } from "./daemon";
import { expect, test as base } from "./fixtures";
import {
  approveCommand,
  asksToStay,
  button,
  decide,
  loupe,
  marks,
  rows,
  title,
  toast,
} from "./reviewPage";
import { caseOf, dot, named } from "./scenes";

const rest = named("a", "b", "c");
const SUITES = [
  caseOf("town", { rest }),
  caseOf("town", { rest, world: dot(30, 20, "#FF0000") }),
] as const;
const [WRITER, OTHER, READER] = [
  "ann-0123456789abcdef",
  "bob-0123456789abcdef",
  "reader-0123456789abcdef",
];

const test = base.extend<{ url: string; other: Page; guarded: { url: string } }>({
  async url({ project, daemon }, use) {
    project.change(...SUITES);
    await use(project.publish(daemon));
  },
  async guarded({ project, start }, use) {
    project.write("tokens", `${WRITER} ann\n${OTHER} bob\n`);
    project.write("token", WRITER);
    project.write("readers", READER);
    const daemon = await start([
      "--data-dir",
      "./history",
      "--token-file",
      "./tokens",
      "--read-token-file",
      "./readers",
    ]);
    project.change(...SUITES);
    await use({ url: project.publish(daemon, { flags: ["--token-file", "token"] }) });
  },
  async other({ browser }, use) {
    const context = await browser.newContext();
    await use(await context.newPage());
    await context.close();
  },
});

/** A page that is out of sight doesn't ask what others have decided. */
async function lookAway(page: Page) {
  await expect(loupe(page)).toBeVisible();
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
}

async function decideOn(page: Page, frame: string, key: string, verb: string) {
  await rows(page)
    .filter({ hasText: `town${frame}` })
    .click();
  await expect(title(page)).toHaveText(`town / ${frame}`);
  await decide(page, key);
  await expect(toast(page)).toContainText(`${verb} ${frame}`);
}

async function logOf(page: Page, daemon: Daemon, frame: number) {
  const data = { run: 1, frame };
  const reply = await page.request.post(`${daemon.url}frameproof.v1.HistoryService/ListDecisions`, {
    data,
  });
  const { decisions = [] } = (await reply.json()) as ListDecisionsResponseJson;
  return decisions.map(({ decision = "CLEARED" }) => decision).reverse();
}

const unsaved = (page: Page) => page.getByRole("status", { name: "Unsaved decisions" });

test("another reviewer's decisions appear without a reload", async ({ page, other, url }) => {
  await page.goto(url);
  await other.goto(url);
  await decideOn(other, "a", "r", "Rejected");
  await decideOn(other, "c", "a", "Accepted");
  await expect.poll(() => marks(page)).toEqual(["Rejected", "", "Accepted"]);
  await expect(page.getByRole("region", { name: "Decisions" })).toContainText("Rejected in run 1");
  await other.keyboard.press("u");
  await expect.poll(() => marks(page)).toEqual(["Rejected", "", ""]);
});

test("Finish has the decisions as they are now", async ({ page, other, url, project }) => {
  await page.goto(url);
  await decideOn(page, "a", "r", "Rejected");
  await decideOn(page, "b", "a", "Accepted");
  await lookAway(page);
  await other.goto(url);
  await decideOn(other, "a", "a", "Accepted");
  const command = await approveCommand(page);
  await expect(page.locator(".tally")).toHaveText("2 accepted0 rejected1 undecided");
  project.paste(command);
  expect(project.failures()).toEqual(["town/c"]);
});

test("undoing leaves a frame that someone else accepted too", async ({
  page,
  other,
  url,
  daemon,
}) => {
  for (const each of [page, other]) {
    await each.goto(url);
    await lookAway(each);
  }
  await decideOn(page, "a", "a", "Accepted");
  await decideOn(other, "a", "a", "Accepted");
  for (const each of [page, other]) {
    await each.keyboard.press("u");
    await expect(each.getByRole("alert")).toContainText(
      "Undo skipped 1 frame: someone else accepted town / a",
    );
  }
  expect(await logOf(page, daemon, 1)).toEqual(["ACCEPTED", "ACCEPTED"]);
});

test("undoing names a frame that was overruled, and goes on past it", async ({
  page,
  other,
  guarded,
}) => {
  await page.setExtraHTTPHeaders({ Authorization: `Bearer ${WRITER}` });
  await other.setExtraHTTPHeaders({ Authorization: `Bearer ${OTHER}` });
  await page.goto(guarded.url);
  for (const frame of ["a", "b", "c"]) await decideOn(page, frame, "a", "Accepted");
  await lookAway(page);
  await other.goto(guarded.url);
  await decideOn(other, "b", "r", "Rejected");
  for (let times = 0; times < 3; times++) await page.keyboard.press("u");
  await expect(page.getByRole("alert")).toHaveText("Undo skipped 1 frame: bob rejected town / b.");
  await expect.poll(() => marks(page)).toEqual(["", "Rejected", ""]);
  await expect.poll(() => marks(other)).toEqual(["", "Rejected", ""]);
  await expect(button(page, "Undo").first()).toBeDisabled();
});

test("a group's decision skips a rejection that the page hadn't shown", async ({
  page,
  other,
  url,
}) => {
  await page.goto(url);
  await lookAway(page);
  await other.goto(url);
  await decideOn(other, "b", "r", "Rejected");
  await decide(page, "Shift+A");
  await expect(page.getByRole("alert")).toHaveText(
    "Your decision skipped 1 frame: someone else rejected town / b.",
  );
  for (const each of [page, other])
    await expect.poll(() => marks(each)).toEqual(["Accepted", "Rejected", "Accepted"]);
});

test("while the daemon hangs, decisions are marked as unsaved on every page, and then saved", async ({
  page,
  url,
  daemon,
}) => {
  await page.goto(url);
  await expect(loupe(page)).toBeVisible();
  daemon.signal("SIGSTOP");
  await decide(page, "r");
  await decide(page, "r");
  await expect.poll(() => marks(page)).toEqual(["Not saved yet", "Not saved yet", ""]);
  await page.keyboard.press("f");
  await expect(page.getByRole("dialog")).toContainText("still being saved");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Runs" })).toBeVisible();
  await expect(unsaved(page)).toHaveText("Run 1: 2 decisions still being saved");
  expect(await asksToStay(page)).toBe(true);

  daemon.signal("SIGCONT");
  await expect(unsaved(page)).toBeEmpty();
  expect(await asksToStay(page)).toBe(false);
  expect(await logOf(page, daemon, 2)).toEqual(["REJECTED"]);
});

test("while the daemon hangs, undoing goes back at once", async ({ page, url, daemon }) => {
  await page.goto(url);
  await expect(loupe(page)).toBeVisible();
  const first = await title(page).innerText();
  daemon.signal("SIGSTOP");
  await decide(page, "r");
  await page.keyboard.press("u");
  await expect(title(page)).toHaveText(first, { useInnerText: true });
  await decide(page, "r");
  daemon.signal("SIGCONT");
  await expect(unsaved(page)).toBeEmpty();
  await expect.poll(() => marks(page)).toEqual(["Rejected", "", ""]);
});

for (const lost of ["request", "reply"]) {
  test(`if its ${lost} is lost, a decision is stored once, and can be undone`, async ({
    page,
    url,
    daemon,
  }) => {
    await page.route(
      "**/ReviewFrames",
      async (route) => {
        if (lost === "reply") await route.fetch();
        await route.abort();
      },
      { times: 1 },
    );
    await page.goto(url);
    await decideOn(page, "a", "a", "Accepted");
    await expect(page.getByRole("alert")).toBeHidden();
    expect(await logOf(page, daemon, 1)).toEqual(["ACCEPTED"]);
    await page.keyboard.press("u");
    await expect(toast(page)).toContainText("Undid the decision on a");
    expect(await logOf(page, daemon, 1)).toEqual(["ACCEPTED", "CLEARED"]);
  });
}

test("a decision that the daemon refuses is taken back, and said to be on every page", async ({
  page,
  url,
}) => {
  const full = { status: 500, json: { code: "internal", message: "the disk failed" } };
  await page.route("**/ReviewFrames", (route) => route.fulfill(full));
  await page.goto(url);
  await decide(page, "a");
  await expect(page.getByRole("alert")).toHaveText(
    "The decision on a wasn't saved. The disk failed",
  );
  await expect(page.getByText("0 of 3 decided")).toBeVisible();
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await page.getByRole("link", { name: "Run 1: not all was saved" }).click();
  await button(page, "Dismiss").click();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("Finish gives no command while the daemon is away", async ({ page, url, daemon }) => {
  await page.goto(url);
  await decideOn(page, "a", "a", "Accepted");
  await daemon.stop();
  await page.keyboard.press("f");
  await expect(page.getByText("Others' decisions may be missing.")).toBeVisible();
  await expect(page.getByRole("group", { name: "Approve command" })).toBeHidden();
});

test("a read-only token is said to be at once, and a mistyped one doesn't replace it", async ({
  page,
  guarded,
}) => {
  const urls: string[] = [];
  page.on("request", (request) => urls.push(request.url()));
  const enter = async (token: string) => {
    await expect(page.getByLabel("Token", { exact: true })).toBeFocused();
    await page.keyboard.insertText(token);
    await page.keyboard.press("Enter");
  };
  await page.goto(guarded.url);
  await enter("wrong-0123456789abcdef");
  await expect(page.getByRole("alert")).toHaveText("The daemon refused that token.");
  await enter(READER);
  await expect(page.getByRole("note")).toContainText("This token is read-only.");
  await decide(page, "a");
  for (const name of ["Accept", "Reject", "Accept 3"])
    await expect(button(page, name)).toBeDisabled();
  await expect(page.getByText("0 of 3 decided")).toBeVisible();

  await button(page, "Use another token").click();
  await enter(`${WRITER}x`);
  await expect(page.getByRole("alert")).toHaveText("The daemon refused that token.");
  await page.reload();
  await button(page, "Use another token").click();
  await enter(WRITER);
  await expect(button(page, "Accept")).toBeEnabled();
  await decideOn(page, "a", "a", "Accepted");
  await page.reload();
  await expect(page.getByText("1 of 3 decided")).toBeVisible();
  expect([...urls, page.url()].filter((url) => url.includes("0123456789"))).toEqual([]);

  await button(page, "Forget token").click();
  await expect(page.getByRole("dialog", { name: "Enter an access token" })).toBeVisible();
});
