import { linkSync, renameSync } from "node:fs";
import { decode, encode } from "fast-png";
import { expect, test } from "./fixtures";
import {
  approveCommand,
  button,
  decide,
  downloadZip,
  loupe,
  pane,
  rows,
  title,
} from "./reviewPage";
import { caseOf, dot, named, noise, pngOf } from "./scenes";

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
  await button(page, "Copy").first().click();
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

for (const args of [["check"], ["diff", "approved/town", "new"]]) {
  test(`the command of a report from ${args[0] ?? ""} works wherever its folder has moved`, async ({
    page,
    project,
  }) => {
    project.change(caseOf("town"), caseOf("town", { world: RED }));
    project.write("new/tick0_x0_y0.png", pngOf(1, [1, 2, 3, 255]));
    project.run([...args, "--out", "out"], 1);
    renameSync(project.path("out"), project.path("it's #1, 100% é"));
    await page.goto(project.url("it's #1, 100% é/report.html"));
    await decide(page, "a");
    project.paste(await approveCommand(page));
    project.run(args);
  });
}

test("all of 16 changed 1080p pairs are shown, and once the folder is chosen, measured and zipped", async ({
  page,
  project,
}) => {
  project.write("golden.png", noise(1920, 1080));
  project.write("old/.keep", "");
  for (let i = 10; i < 26; i++) {
    linkSync(project.path("golden.png"), project.path(`old/${i}.png`));
    project.write(`new/${i}.png`, noise(1920, 1080, [i, 0, 0]));
  }
  project.run(["diff", "old", "new", "--out", "out"], 1);
  renameSync(project.path("out"), project.path("moved"));
  await page.goto(`${project.url("moved/report.html")}#/?show=all&item=15`);
  await expect(title(page)).toContainText("25.png");
  await expect(pane(page, "Actual")).toBeVisible();
  expect(project.read("moved/report.html").length).toBeLessThan(2 ** 20);

  // The page can't read such a canvas, so the screen is looked at.
  const shown = decode(await pane(page, "Actual, enlarged").screenshot());
  const middle = ((shown.height >> 1) * shown.width + (shown.width >> 1)) * shown.channels;
  expect([...shown.data.slice(middle, middle + 3)]).toEqual([25, 0, 0]);
  await page.keyboard.press("4");
  await expect(pane(page, "Changed pixels")).toBeVisible();

  await decide(page, "a");
  await page.keyboard.press("f");
  await button(page, "Download 1 golden").click();
  const picker = page.getByRole("dialog").locator("input[type=file]");
  await picker.setInputFiles(project.path("new"));
  await expect(page.getByText("That folder has none")).toBeVisible();
  await picker.setInputFiles(project.path("moved"));
  await expect(loupe(page)).toContainText("Actual #0A0000");
  expect(project.unzip(await downloadZip(page))).toEqual(["old/25.png"]);
  expect(project.digestOf("old/25.png")).toBe(project.digestOf("new/25.png"));
});

test("a picture that is out of reach, or was replaced, can't be accepted", async ({
  page,
  project,
}) => {
  project.change(caseOf("town"), caseOf("town", { world: RED }));
  project.run(["check", "--out", "out"], 1);
  const html = project.read("out/report.html").toString();
  project.write("alone/report.html", html.replace(/<script type="text\/plain".*?<\/script>/, ""));
  await page.goto(project.url("alone/report.html"));
  const actual = "images/suite.txtpb/town/tick0_x0_y0.actual.png";
  await expect(page.getByText(`It is ${actual} in the report's folder`)).toBeVisible();
  await expect(button(page, "Accept")).toBeDisabled();

  project.write(`out/${actual}`, project.read("approved/town/tick0_x0_y0.png"));
  await page.locator("input[type=file]").setInputFiles(project.path("out"));
  await expect(page.getByRole("alert")).toContainText("is not the picture that was judged");
  await expect(loupe(page)).toBeHidden();
  await expect(button(page, "Accept")).toBeDisabled();
});

test("the report shows a claim, a passing frame, and PNGs of 16 bits or interlaced", async ({
  page,
  project,
}) => {
  const rest = `frames { pan { to { x: 40 } step: 40 } } claims { pan_invariance { layers: "world" may_cover: "hud" } }`;
  project.change(caseOf("pan", { rest }), caseOf("pan", { rest, world: RED }));
  project.run(["check", "--out", "out"], 1);
  await page.goto(project.url("out/report.html"));
  await expect(loupe(page)).toContainText("wrongEarlier frame #FF0000Counterexample #3D7799");
  await page.keyboard.press("j");
  await expect(title(page)).toHaveText("pan / tick0_x0_y0");
  await page.keyboard.press("ArrowRight");
  await expect(pane(page, "Frame, equal to its golden")).toBeVisible();

  project.write(
    "old/a.png",
    encode({ width: 1, height: 1, depth: 16, data: Uint16Array.of(0x101, 0x202, 0x303, 0x8080) }),
  );
  // One bit deep and interlaced: 8x1 pixels, of which only the last is white.
  project.write(
    "new/a.png",
    Buffer.from(
      "iVBORw0KGgoAAAANSUhEUgAAAAgAAAABAQAAAAG8fOJ4AAAADElEQVR4nGNgAAMBAAAYABFfdVdDAAAAAElFTkSuQmCC",
      "base64",
    ),
  );
  project.run(["diff", "old", "new", "--out", "out"], 1);
  await page.goto("about:blank");
  await page.goto(project.url("out/report.html"));
  await expect(loupe(page)).toContainText("Golden #01020380Actual #000000");
  await expect(button(page, "Accept")).toBeEnabled();
});

test("a pass says so, and says if it was of only some cases", async ({ page, project }) => {
  const suite = caseOf("town") + caseOf("cave");
  project.change(suite, suite);
  project.run(["check", "--filter", "town", "--out", "out"]);
  await page.goto(project.url("out/report.html"));
  await expect(page.getByRole("banner")).toContainText("PassedFiltered1 passed");
});
