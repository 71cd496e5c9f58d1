import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import type { Project } from "./project";
import { button, countOf, HIGHLIGHT, loupe, painted, pane } from "./reviewPage";
import { caseOf, dot, pngOf } from "./scenes";

async function openDiff(page: Page, project: Project, golden: Uint8Array, actual: Uint8Array) {
  project.write("golden.png", golden);
  project.write("actual.png", actual);
  project.run(["diff", "golden.png", "actual.png", "--out", "out"], 1);
  await page.goto(project.url("out/report.html"));
  await expect(loupe(page)).toBeVisible();
}

async function openChange(
  page: Page,
  project: Project,
  size: string,
  before: string,
  after: string,
) {
  project.change(caseOf("a", { size, world: before }), caseOf("a", { size, world: after }));
  project.run(["check", "--out", "out"], 1);
  await page.goto(project.url("out/report.html"));
  await expect(loupe(page)).toBeVisible();
}

const FULL_HD = "width: 1920 height: 1080";

test("one changed pixel in a 1080p frame is on show at once, and at every zoom", async ({
  page,
  project,
}) => {
  await openChange(page, project, FULL_HD, "", dot(1501, 817, "#3D779A"));
  await expect(loupe(page)).toContainText("Pixel 1501, 817changed");
  await expect(loupe(page)).toContainText("Golden #3D7799");
  await expect(loupe(page)).toContainText("Actual #3D779A");
  expect(await countOf(pane(page, "Actual"), "#3D779A")).toBeGreaterThan(100);
  expect(await countOf(pane(page, "Golden"), "#3D779A")).toBe(0);

  await page.keyboard.press("0");
  await expect(page.getByText("Reduced")).toBeVisible();
  expect(await countOf(pane(page, "Actual"), HIGHLIGHT)).toBeGreaterThan(100);

  // With no box around it, the highlight alone must keep it from fading.
  for (const key of ["m", "4", "-", "-"]) await page.keyboard.press(key);
  await expect(page.getByRole("group", { name: "Zoom" })).toContainText("1/6×");
  const brightest = await pane(page, "Changed pixels").evaluate((canvas: HTMLCanvasElement) => {
    const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    return data?.reduce((most, red, i) =>
      i % 4 ? most : Math.max(most, red - (data[i + 1] ?? 0)),
    );
  });
  expect(brightest).toBeGreaterThan(100);
});

test("N visits each change, and the page says when others are out of view", async ({
  page,
  project,
}) => {
  await openChange(page, project, FULL_HD, "", dot(5, 3, "#FF0000") + dot(1919, 1079, "#00FF00"));
  const caution = page.getByRole("button", { name: "1 changed area not fully in view" });
  await expect(caution).toBeHidden();

  await page.keyboard.press("n");
  await expect(loupe(page)).toContainText("Pixel 5, 3");
  await expect(caution).toBeVisible();
  await page.keyboard.press("n");
  await expect(loupe(page)).toContainText("Pixel 1919, 1079");
  expect(await countOf(pane(page, "Actual"), "#00FF00")).toBeGreaterThan(100);

  await caution.click();
  await expect(caution).toBeHidden();
});

test("colours are exact, alpha included, and invisible colour is no change", async ({
  page,
  project,
}) => {
  // A canvas would turn both of the first pair into one colour.
  const golden = pngOf(3, [10, 20, 30, 1, 255, 0, 255, 0, 200, 100, 50, 128]);
  const actual = pngOf(3, [11, 20, 30, 1, 0, 0, 0, 0, 200, 100, 50, 129]);
  await openDiff(page, project, golden, actual);
  await expect(loupe(page)).toHaveText("Pixel 0, 0changedGolden #0A141E01Actual #0B141E01");

  await page.keyboard.press("i");
  await page.keyboard.press("ArrowRight");
  await expect(loupe(page)).toHaveText("Pixel 1, 0sameGolden #00000000Actual #00000000");
  await page.keyboard.press("ArrowRight");
  await expect(loupe(page)).toHaveText("Pixel 2, 0changedGolden #C8643280Actual #C8643281");

  for (const key of ["m", "g", "4"]) await page.keyboard.press(key);
  await expect(page.getByRole("group", { name: "Zoom" })).toContainText("96×");
  expect(await countOf(pane(page, "Changed pixels"), HIGHLIGHT)).toBe(2 * 96 * 96);
});

test("pictures of different sizes give both, and what only one has", async ({ page, project }) => {
  const white = Array<number>(24).fill(255);
  await openDiff(page, project, pngOf(2, white), pngOf(3, white));
  await expect(page.getByText("Golden 2 × 3")).toBeVisible();
  await expect(page.getByText("Actual 3 × 2")).toBeVisible();
  await expect(loupe(page)).toHaveText("Pixel 2, 0changedGolden outsideActual #FFFFFF");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("blink and swipe show the picture that they name", async ({ page, project }) => {
  const both = (color: string) => dot(8, 20, color) + dot(56, 20, color);
  await openChange(page, project, "width: 64 height: 40", both("#FF0000"), both("#00FF00"));

  await page.keyboard.press("b");
  expect(await countOf(pane(page, "Golden"), "#FF0000")).toBeGreaterThan(0);
  expect(await countOf(pane(page, "Golden"), "#00FF00")).toBe(0);
  await page.keyboard.press("b");
  expect(await countOf(pane(page, "Actual"), "#FF0000")).toBe(0);
  await button(page, "Start blinking").click();
  await expect(pane(page, "Golden")).toBeVisible();

  await page.keyboard.press("3");
  const swiped = pane(page, "Golden on the left, Actual on the right");
  const [golden, actual] = [await painted(swiped, "#FF0000"), await painted(swiped, "#00FF00")];
  expect(golden.count).toBe(actual.count);
  expect(golden.x).toBeLessThan(actual.x);
  await page.getByRole("slider", { name: "Divider" }).hover();
  await page.mouse.down();
  await page.mouse.move(0, 500);
  await expect.poll(() => countOf(swiped, "#FF0000")).toBe(0);
});

test.describe("on a screen of fractional density", () => {
  test.use({ deviceScaleFactor: 1.25 });

  test("a pixel is a crisp square, and the pointer finds it", async ({ page, project }) => {
    await openChange(page, project, "width: 64 height: 40", "", dot(40, 9, "#00FF00"));
    await page.keyboard.press("g");
    const scale = parseInt(await page.getByRole("group", { name: "Zoom" }).innerText());
    const { count, x, y } = await painted(pane(page, "Actual"), "#00FF00");
    expect(count).toBe(scale * scale);

    const position = { x: (x + 2.5 * scale) / 1.25, y: (y + 1.5 * scale) / 1.25 };
    await pane(page, "Actual").hover({ position });
    await expect(loupe(page)).toContainText("Pixel 42, 10same");
  });
});
