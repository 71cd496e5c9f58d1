import { expect, test } from "./fixtures";
import { frame } from "./playgroundPage";
import { loupe } from "./reviewPage";
import { caseOf, dot } from "./scenes";

test("on a laptop the editor has room, and its width can be changed", async ({ page, daemon }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(`${daemon.url}#/playground`);
  await expect(frame(page)).toBeVisible();
  const width = () =>
    page
      .getByRole("region", { name: "Scene" })
      .evaluate((panel) => panel.getBoundingClientRect().width);
  expect(await width()).toBeGreaterThan(420);
  await page.getByRole("separator").hover();
  await page.mouse.down();
  await page.mouse.move(640, 400);
  await page.mouse.up();
  await expect.poll(width).toBe(640);
  await page.reload();
  await expect.poll(width).toBe(640);
});

test("on a phone, nothing on any page runs off the screen", async ({ page, project, daemon }) => {
  await page.setViewportSize({ width: 375, height: 720 });
  project.change(caseOf("town"), caseOf("town", { world: dot(3, 3, "#FF0000") }));
  project.publish(daemon, {
    flags: ["--branch", "feature/".repeat(8), "--commit", "0123456789", "--project", "valley"],
  });
  const pages = {
    "#/runs": page.getByRole("rowheader"),
    "#/runs/1": loupe(page),
    "#/history?suite=suite.txtpb&case=town": page.getByText("It has failed since"),
    "#/playground": frame(page),
  };
  for (const [path, sign] of Object.entries(pages)) {
    await page.goto(daemon.url + path);
    await expect(sign).toBeVisible();
    const overhanging = () =>
      page
        .locator(":is(button, a, select, input, time, td, .badge):visible")
        .evaluateAll((all) =>
          all
            .filter((each) => each.getBoundingClientRect().right > 375)
            .map((each) => each.outerHTML),
        );
    await expect.poll(overhanging, path).toEqual([]);
  }
});
