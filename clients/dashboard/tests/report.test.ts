import { expect, test } from "./fixtures";
import { approveCommand, button, decide, loupe, rows } from "./reviewPage";
import { caseOf, dot, named } from "./scenes";

const RED = dot(30, 20, "#FF0000");

test("the report stands alone, and its command approves just what was accepted", async ({
  page,
  project,
}) => {
  // As a glob, the first name matches the next two.
  const rest = named("it's $(x) [a]*", "it's $(x) a", "it's $(x) ab", "z");
  project.change(caseOf("town", { rest }), caseOf("town", { rest, world: RED }));
  project.run(["check", "--out", "the 'out' folder"], 1);
  project.write("elsewhere/copy.html", project.read("the 'out' folder/report.html"));
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(project.url("elsewhere/copy.html"));

  await decide(page, "a");
  await decide(page, "r");
  await page.keyboard.press("j");
  await decide(page, "a");
  const command = await approveCommand(page);
  project.paste(command);
  expect(project.failures()).toEqual(["town/it's $(x) a", "town/it's $(x) ab"]);
  expect(requests).toEqual([project.url("elsewhere/copy.html")]);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(command);
});

test("a filter that would approve a second frame is left out", async ({ page, project }) => {
  const suite = (world: string) =>
    caseOf("a", { world, rest: named("b", "c") }) + caseOf("a/b", { world, rest: named("d") });
  project.change(suite(""), suite(RED));
  project.run(["check", "--out", "out"], 1);
  await page.goto(project.url("out/report.html"));
  await decide(page, "a");
  await decide(page, "a");
  project.paste(await approveCommand(page));
  await expect(page.getByRole("dialog")).toContainText("a/b is left out");
  expect(project.failures()).toEqual(["a/b", "a/b/d"]);
});

test("it prunes only once every frame is accepted", async ({ page, project }) => {
  project.change(
    caseOf("town", { rest: named("a", "gone") }),
    caseOf("town", { rest: named("a", "b"), world: RED }),
  );
  project.run(["check", "--out", "out"], 1);
  await page.goto(project.url("out/report.html"));
  await rows(page).filter({ hasText: "gone" }).click();
  await decide(page, "a");
  await decide(page, "a");
  expect(await approveCommand(page)).not.toContain("--prune");
  await expect(page.getByRole("dialog")).toContainText("leaves 1 accepted obsolete golden");

  await page.keyboard.press("Escape");
  await decide(page, "a");
  project.paste(await approveCommand(page));
  expect(project.run(["check"])).toContain("PASSED");
});

test("a picture that didn't fit is said to be in the folder", async ({ page, project }) => {
  project.change(caseOf("town"), caseOf("town", { world: RED }));
  project.run(["check", "--out", "out"], 1);
  const html = project.read("out/report.html").toString();
  project.write("out/report.html", html.replace(/<script type="text\/plain".*?<\/script>/, ""));
  await page.goto(project.url("out/report.html"));
  await expect(page.getByText("in the folder out, under images/")).toBeVisible();
  await expect(loupe(page)).toBeHidden();
  await expect(button(page, "Accept")).toBeDisabled();
});

test("a pass says so, and says if it was of only some cases", async ({ page, project }) => {
  const suite = caseOf("town") + caseOf("cave");
  project.change(suite, suite);
  project.run(["check", "--filter", "town", "--out", "out"]);
  await page.goto(project.url("out/report.html"));
  await expect(page.getByRole("banner")).toContainText("PassedFiltered1 passed");
});
