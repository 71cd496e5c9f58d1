import { expect, type Locator, type Page } from "@playwright/test";
import type { Project } from "./project";
import { button, downloaded, pane } from "./reviewPage";

export const frame = (page: Page) => pane(page, "Rendered frame");
export const editor = (page: Page) => page.getByLabel("Scene text");
export const verdict = (page: Page) => page.getByRole("group", { name: "Verdict" });
export const listed = (page: Page, name: string) =>
  page.getByRole("list", { name }).locator(".name");
export const settled = (page: Page) => expect(page.locator("[aria-busy=true]")).toHaveCount(0);
export const command = async (page: Page) =>
  (await page.getByRole("group", { name: "Render command" }).locator("code").textContent()) ?? "";

export const expectSize = (page: Page, size: string, timeout?: number) =>
  expect(page.locator(".screen figcaption")).toContainText(size, { timeout });

export async function type(page: Page, text: string) {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await editor(page).blur();
}

export async function drop(target: Locator, files: Record<string, string | Uint8Array>) {
  const dataTransfer = await target.page().evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of all)
        transfer.items.add(
          new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name),
        );
      return transfer;
    },
    Object.entries(files).map(
      ([name, content]) => [name, Buffer.from(content).toString("base64")] as const,
    ),
  );
  await target.dispatchEvent("drop", { dataTransfer });
}

export async function claim(page: Page, kind: string, ...layers: string[]) {
  await page.getByLabel("Claim to check").selectOption(kind);
  for (const name of layers)
    await page
      .getByRole("group", { name: "Layers" })
      .getByRole("button", { name, exact: true })
      .click();
}

export async function save(page: Page, project: Project, label: string, name: string) {
  project.write(name, await downloaded(button(page, label)));
}

/** The command must draw what the page downloads. */
export async function expectReproduced(page: Page, project: Project) {
  await settled(page);
  await save(page, project, "PNG", "downloaded.png");
  project.paste(await command(page));
  expect(project.digestOf("frame.png")).toBe(project.digestOf("downloaded.png"));
}
