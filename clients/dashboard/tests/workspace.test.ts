// The playground's files: none is lost, and it draws what the command line would.
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import {
  command,
  drop,
  editor,
  expectReproduced,
  expectSize,
  frame,
  listed,
  save,
  type,
} from "./playgroundPage";
import { asksToStay, button, countOf } from "./reviewPage";
import { mapOf, noise, pngOf } from "./scenes";

const TILE = pngOf(1, [18, 52, 86, 255]);
const SCENE = `# mine
maps { name: "level" file: "level.tmx" }
layers { map: "level" }`;

const expectTile = (page: Page) =>
  expect.poll(() => countOf(frame(page), "#123456")).toBeGreaterThan(0);

async function reload(page: Page) {
  await expect.poll(() => asksToStay(page)).toBe(false);
  await page.reload();
}

test.beforeEach(async ({ page, daemon }) => {
  await page.goto(`${daemon.url}#/playground`);
  await expect(frame(page)).toBeVisible();
});

test("a scene and its files outlast a drop, a visit to Runs, a reload while playing, and the tab", async ({
  page,
  context,
  daemon,
}) => {
  await type(page, SCENE);
  await drop(editor(page), { "level.tmx": mapOf(2, 1, 1), "tiles.png": TILE });
  async function expectAll(where: Page) {
    await expect(editor(where)).toHaveText(SCENE.replaceAll("\n", ""));
    await expectTile(where);
  }
  await expectAll(page);

  await page.getByRole("link", { name: "Runs" }).click();
  await expect(page.getByText("No runs yet")).toBeVisible();
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await expectAll(page);

  await button(page, "Play").click();
  await editor(page).focus();
  await page.keyboard.insertText("# later\n");
  await page.getByLabel("Seed").fill("9");
  await reload(page);
  await expect(editor(page)).toContainText("# later");
  await expect(page.getByLabel("Seed")).toHaveValue("9");
  await expectTile(page);

  await type(page, SCENE);
  const later = await context.newPage();
  await later.goto(`${daemon.url}#/playground`);
  await expectAll(later);
});

test("no example, link or file takes the place of what was typed", async ({ page, daemon }) => {
  const mine = (name: string) => `# ${name}\nworld {}`;
  await type(page, mine("first"));
  await page.getByRole("combobox", { name: "Scene" }).selectOption("The seeded valley");
  await type(page, mine("second"));
  await page.goto(
    `${daemon.url}#/playground?scene=valley&source=${encodeURIComponent(mine("linked"))}`,
  );
  await expect(editor(page)).toContainText("# linked");
  await type(page, mine("third"));
  await drop(page.getByRole("main"), { "valley.txtpb": mine("dropped") });
  await expect(editor(page)).toContainText("# dropped");

  for (const [file, text] of [
    ["valley-4", "first"],
    ["valley-2", "second"],
    ["valley-3", "third"],
  ] as const) {
    await button(page, `Open ${file}.txtpb`).click();
    await expect(editor(page)).toContainText(`# ${text}`);
  }
  await button(page, "Remove all…").click();
  await button(page, "Remove").click();
  await expect(listed(page, "Your files")).toHaveCount(0);
});

test("a scene that is too long for a link outlasts a reload", async ({ page }) => {
  await drop(page.getByRole("main"), {
    "long.txtpb": `# long\nworld {}\n${"# filler\n".repeat(7000)}`,
  });
  await expect(page).toHaveURL(/too\+long/);
  await reload(page);
  await expect(editor(page)).toContainText("# long");
});

test("missing files are listed by name, and taken one at a time", async ({ page, project }) => {
  const files = {
    "art/hero.png": TILE,
    "maps/level.tmx": mapOf(2, 1, 1, "../art/tiles.png"),
    "art/tiles.png": pngOf(1, [255, 0, 0, 255]),
    "tiny.fnt": "A\t2\n",
    "tiny-table-2-1.png": pngOf(2, [0, 0, 0, 255, 0, 0, 0, 0]),
  };
  await type(
    page,
    `sheets { name: "hero" file: "art/hero.png" } maps { name: "m" file: "maps/level.tmx" }
    fonts { name: "f" file: "tiny.fnt" } canvas { width: 8 height: 8 }
    layers { map: "m" } layers { name: "a" ops { blit { sheet: "hero" y: 2 } } ops { text { text: "A" font: "f" y: 4 } } }`,
  );
  const missing = listed(page, "Missing files");
  const main = page.getByRole("main");
  await expect(missing).toHaveText(["art/hero.png", "maps/level.tmx", "tiny.fnt"]);
  await drop(main, {
    "level.tmx": files["maps/level.tmx"],
    "tiny.fnt": files["tiny.fnt"],
    "notes.txt": "",
  });
  await expect(missing).toHaveText(["art/hero.png", "art/tiles.png", "tiny-table-*.png"]);
  await drop(main, { "tiny-table-2-1.png": files["tiny-table-2-1.png"], "tiles.png": "" });
  await expect(missing).toHaveText(["art/hero.png"]);

  project.write("other name.png", TILE);
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose art/hero.png").click();
  await (await chooser).setFiles(project.path("other name.png"));
  await expect(page.getByRole("alert")).toContainText("art/tiles.png is empty");
  await drop(main, { "tiles.png": files["art/tiles.png"] });
  await expectTile(page);
  await expect(listed(page, "Your files").filter({ hasText: /^tiles/ })).toHaveText(
    "tiles.png as art/tiles.png",
  );

  for (const [name, content] of Object.entries(files)) project.write(name, content);
  await save(page, project, "Save valley.txtpb", "valley.txtpb");
  await expectReproduced(page, project);
});

test("a picture that has several possible names is missing once, and found by any", async ({
  page,
}) => {
  const frames = [{ frame: { x: 0, y: 0, w: 1, h: 1 }, duration: 100 }];
  const sheet = JSON.stringify({ frames, meta: { image: "exports/old.png" } });
  await type(
    page,
    `sheets { name: "s" file: "hero.json" } layers { name: "l" ops { blit { sheet: "s" } } }`,
  );
  await drop(page.getByRole("main"), { "hero.json": sheet });
  await expect(listed(page, "Missing files")).toHaveText(["exports/old.png"]);
  await drop(page.getByRole("main"), { "hero.png": TILE });
  await expectTile(page);
  await expect(listed(page, "Missing files")).toHaveCount(0);
});

test("a file in one folder never stands for its namesake in another", async ({ page }) => {
  await type(
    page,
    `sheets { name: "a" file: "day/sky.png" } sheets { name: "b" file: "night/sky.png" } layers { name: "l" }`,
  );
  await drop(page.getByRole("main"), { "sky.png": TILE });
  await expect(listed(page, "Missing files")).toHaveText(["night/sky.png"]);
});

test("a map of 200x200 tiles is drawn whole, and at a chosen size", async ({ page, project }) => {
  const files = { "level.tmx": mapOf(200, 200, 8), "tiles.png": noise(1600, 1600) };
  for (const [name, content] of Object.entries(files)) project.write(name, content);
  await page.locator("input[type=file]").setInputFiles(Object.keys(files).map(project.path));
  await expectSize(page, "1600 × 1600", 90_000);
  await expectReproduced(page, project);
  expect(project.read("downloaded.png").length).toBeGreaterThan(4 * 2 ** 20);

  await page.getByLabel("Canvas width").fill("320");
  await page.getByLabel("Canvas height").fill("180");
  await page.getByLabel("Camera x").fill("700");
  await expectSize(page, "320 × 180");
  expect(await command(page)).toContain("--size=320x180");
  await expectReproduced(page, project);
});

test("a reload that goes back to an older URL keeps the last keys", async ({ page }) => {
  const older = page.url();
  await type(page, "# the last keys");
  await expect(page).toHaveURL(/keys/);
  await page.evaluate((url) => history.replaceState(null, "", url), older);
  await reload(page);
  await expect(editor(page)).toContainText("# the last keys");
});
