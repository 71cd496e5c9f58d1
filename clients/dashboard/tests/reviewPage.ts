import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";

export const rows = (page: Page) => page.getByRole("listbox").getByRole("option");
export const headings = (page: Page) => page.getByRole("listbox").locator("[role=presentation]");
export const group = (page: Page) => page.getByRole("group", { name: "Group", exact: true });
export const toast = (page: Page) => page.locator(".toast");
export const title = (page: Page) =>
  page.getByRole("main").getByRole("heading", { level: 2 }).first();
export const loupe = (page: Page) => page.getByRole("region", { name: "Pixel" });
export const pane = (page: Page, name: string) => page.getByRole("img", { name, exact: true });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** The mark of each row's decision. */
export const marks = (page: Page) =>
  rows(page).evaluateAll((all) =>
    all.map((row) => row.querySelector(".decision-mark")?.ariaLabel ?? ""),
  );

/** Whether the browser would ask before it closed the page. */
export const asksToStay = (page: Page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** Presses a key once the frame is on show, as a person would. */
export async function decide(page: Page, key: string) {
  await expect(loupe(page)).toBeVisible();
  await page.keyboard.press(key);
}

/** Finishes the review, and gives the command that it ends with. */
export async function approveCommand(page: Page) {
  await page.keyboard.press("f");
  const command = page.getByRole("group", { name: "Approve command" }).locator("code");
  await expect(command).toBeVisible();
  await expect(page.getByText("still being saved")).toBeHidden();
  return (await command.textContent()) ?? "";
}

/** The file that a button downloads. */
export async function downloaded(target: Locator) {
  // Chromium drops a page's eleventh download within a second.
  await target.page().waitForTimeout(120);
  const [download] = await Promise.all([target.page().waitForEvent("download"), target.click()]);
  return readFileSync(await download.path());
}

export const downloadZip = (page: Page) =>
  downloaded(page.getByRole("button", { name: /^Download/ }));

/** Where a canvas shows an opaque colour, and on how many of its pixels. */
export const painted = (canvas: Locator, hex: string) =>
  canvas.evaluate(
    (element: HTMLCanvasElement, wanted) => {
      const { width, height } = element;
      const data = element.getContext("2d")?.getImageData(0, 0, width, height).data;
      const samples = new DataView(data?.buffer ?? new ArrayBuffer(0));
      const found = { count: 0, x: -1, y: -1 };
      for (let i = 0; i < width * height; i++) {
        if (samples.getUint32(4 * i) !== wanted) continue;
        if (found.count++ === 0) Object.assign(found, { x: i % width, y: Math.floor(i / width) });
      }
      return found;
    },
    parseInt(`${hex.slice(1)}FF`, 16),
  );

export const countOf = async (canvas: Locator, hex: string) => (await painted(canvas, hex)).count;

export const HIGHLIGHT = "#FF2D78";
