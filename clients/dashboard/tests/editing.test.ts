// The playground's editor, variables and claims.
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import {
  claim,
  command,
  drop,
  editor,
  expectReproduced,
  expectSize,
  frame,
  save,
  settled,
  type,
  verdict,
} from "./playgroundPage";
import type { Project } from "./project";
import { button } from "./reviewPage";
import { dot, mapOf, pngOf } from "./scenes";

const hud = (second: string) => `canvas { width: 64 height: 40 }
variables { key: "water" value: "1" }
layers { name: "ground" ops { fill: "#3D7799" } }
layers { name: "lives" space: ${second} ${dot(50, 30, "#FF0000")} }
layers { name: "score" space: SCREEN ops { text { text: "{water}" color: "#FFFFFF" } } }`;

async function copyCase(page: Page, project: Project) {
  await settled(page);
  await button(page, "Suite case…").click();
  const code = page.getByRole("group", { name: "Suite case" }).locator("code");
  project.write("suite.txtpb", (await code.textContent()) ?? "");
  await page.keyboard.press("Escape");
}

test.beforeEach(async ({ page, daemon }) => {
  await page.goto(`${daemon.url}#/playground`);
  await expect(frame(page)).toBeVisible();
});

test("only a claim that was made has a verdict, which its suite case shares", async ({
  page,
  project,
}) => {
  await type(page, hud("SCREEN"));
  await expect(page.getByRole("combobox", { name: "Layer" })).toHaveValue("score");
  await settled(page);
  await expect(page.getByRole("complementary")).not.toContainText(/Holds|Fails/);
  await claim(page, "Pan-invariance");
  await expect(page.getByText("Choose the layers")).toBeVisible();
  await expect(verdict(page)).toBeHidden();

  await page.getByRole("textbox", { name: "water" }).fill(`"é\\`);
  await page.getByLabel("Camera y").fill("-3");
  await claim(page, "Pan-invariance", "lives", "score");
  for (const [space, words, status] of [
    ["SCREEN", "Holds", 0],
    ["WORLD", "Fails", 1],
  ] as const) {
    await type(page, hud(space));
    await expect(verdict(page)).toContainText(words);
    await save(page, project, "Save valley.txtpb", "valley.txtpb");
    await copyCase(page, project);
    expect(project.run(["check"], status).toLowerCase()).toContain(
      `pan-invariance ${words}`.toLowerCase(),
    );
  }

  await drop(page.getByRole("main"), {
    "level.tmx": mapOf(2, 1, 1),
    "tiles.png": pngOf(1, [1, 2, 3, 255]),
  });
  await expectSize(page, "2 × 1");
  await settled(page);
  await expect(page.getByRole("complementary")).not.toContainText(/Holds|Fails/);
});

test("every kind of claim is checked, as the command line checks its case", async ({
  page,
  project,
}) => {
  await claim(page, "Pan-invariance", "readout");
  const verdicts: Record<string, boolean> = {};
  for (const kind of ["Pan-invariance", "Scroll", "Tick-delta", "Steady", "Legible", "Text fits"]) {
    await claim(page, kind);
    await expect(verdict(page)).toContainText(/Holds|Fails|Not judged/);
    verdicts[kind] = (await verdict(page).innerText()).includes("Holds");
    await copyCase(page, project);
    project.run(["check"], verdicts[kind] ? 0 : 1);
  }
  expect(verdicts).toMatchObject({
    "Pan-invariance": true,
    Scroll: false,
    "Tick-delta": false,
    Steady: true,
  });
});

test("with no claim, the suite case has the frame on show as its golden", async ({
  page,
  project,
}) => {
  const files = { "level.tmx": mapOf(2, 1, 1), "tiles.png": pngOf(1, [1, 2, 3, 255]) };
  for (const [name, content] of Object.entries(files)) project.write(name, content);
  for (const name of ["valley", "level"]) {
    if (name === "level") {
      await drop(page.getByRole("main"), files);
      await expectSize(page, "2 × 1");
    }
    await button(page, "One-bit").click();
    await page.getByLabel("Canvas width").fill("50");
    await page.getByLabel("Camera x").fill("-4");
    await page.getByLabel("Text", { exact: true }).fill(`a "b"`);
    await page.getByLabel("Text at y").fill("0");
    await expectSize(page, "50 × ");
    await expectReproduced(page, project);
    await copyCase(page, project);
    project.run(["approve"]);
    expect(project.paste(`frameproof hash approved/${name}/*.png`)).toContain(
      project.digestOf("frame.png"),
    );
  }
});

test("a variable can be renamed while it has a value, and errors mark their own line", async ({
  page,
}) => {
  await type(page, hud("SCREEN"));
  await page.getByRole("textbox", { name: "water" }).fill("7");
  await expect.poll(() => command(page)).toContain("--var=water=7");
  await type(page, hud("SCREEN").replaceAll("water", "rain"));
  await expect(page.getByRole("textbox", { name: "rain" })).toHaveValue("1");
  await settled(page);
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await command(page)).not.toContain("water");

  const faulty = editor(page).locator(".faulty");
  await type(page, `layers {\n  name: "a"\n  space: world\n\n  ops { fill: "#000000" }\n}`);
  await expect(page.getByRole("alert")).toContainText("valley.txtpb:3: ");
  await expect(faulty).toHaveText("space: world");
  await type(page, hud("SCREEN").replace("{water}", "{watr}"));
  await expect(page.getByRole("alert")).toContainText("valley.txtpb:5: {watr} has no value");
  await expect(faulty).toContainText("{watr}");
  await page.getByRole("textbox", { name: "watr" }).fill("2");
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(faulty).toBeHidden();
});

test("the editor keeps its keys to itself, indents, and undoes", async ({ page }) => {
  await type(page, "world {}");
  await editor(page).focus();
  await page.keyboard.type("\nlayers {\nops");
  await expect
    .poll(() => editor(page).locator(".cm-line").allTextContents())
    .toEqual(["world {}", "layers {", "  ops"]);
  await expect(button(page, "Colour")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page)).not.toContainText("ops");
});
