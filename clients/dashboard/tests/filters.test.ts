import { expect, test } from "./fixtures";
import { button, decide, group, rows, title, toast } from "./reviewPage";
import { caseOf, dot, named } from "./scenes";

const RED = dot(3, 3, "#FF0000");

test("2 rejections among 3,000 frames are found, by a filter that the URL holds", async ({
  page,
  project,
  daemon,
}) => {
  const rest = "frames { tick_range { to: 999 } }";
  project.write(
    "suite.txtpb",
    ["cave", "town", "zoo"]
      .map((name) => caseOf(name, { size: "width: 8 height: 8", rest }))
      .join(""),
  );
  await page.goto(project.publish(daemon));
  await expect(title(page)).toHaveText("cave / tick0_x0_y0");
  for (const [key, name] of [
    ["c", "town"],
    ["c", "zoo"],
    ["c", "cave"],
    ["Shift+C", "zoo"],
    ["Shift+C", "town"],
  ] as const) {
    await page.keyboard.press(key);
    await expect(title(page)).toHaveText(`${name} / tick0_x0_y0`);
  }
  await decide(page, "r");
  await page.keyboard.press("c");
  await expect(title(page)).toHaveText("zoo / tick0_x0_y0");
  await decide(page, "r");
  await decide(page, "Shift+A");
  await expect(toast(page)).toContainText("Accepted 2,998 frames");

  await page.getByRole("combobox", { name: "Decision" }).selectOption("Rejected");
  await expect(rows(page)).toHaveText([/^towntick0_/, /^zootick0_/]);
  await page.getByLabel("Find by name").fill("zoo");
  await button(page, "By case").click();
  await expect(page).toHaveURL(/decision=rejected&by=case&find=zoo/);
  await page.reload();
  await expect(page.getByLabel("Find by name")).toHaveValue("zoo");
  await expect(rows(page)).toHaveText([/^tick0_/]);
});

test("a decision on a group or a case leaves the frames that the search hides", async ({
  page,
  project,
  daemon,
}) => {
  const rest = named("day1", "day2", "dusk1", "dusk2", "night");
  project.change(caseOf("town", { rest }), caseOf("town", { rest, world: RED }));
  await page.goto(project.publish(daemon));
  async function find(words: string) {
    await page.getByLabel("Find by name").fill(words);
    await page.keyboard.press("Enter");
    await expect(title(page)).toContainText(words);
  }
  await find("day");
  await decide(page, "Shift+A");
  await expect(toast(page)).toContainText("Accepted 2 frames");
  await expect(group(page)).toContainText("3 not listed, and left alone");
  await find("dusk");
  await button(page, "Accept case…").click();
  await button(page, "Accept all 2").click();
  await expect(page.getByText("4 of 5 decided")).toBeVisible();
});
