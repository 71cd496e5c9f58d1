import { expect, test } from "./fixtures";
import {
  claim,
  command,
  drop,
  editor,
  expectReproduced,
  expectSize,
  frame,
  listed,
  save,
  settled,
  type,
  verdict,
} from "./playgroundPage";
import { button, countOf } from "./reviewPage";
import { pngOf } from "./scenes";

test("the view is set by hand, held by the URL, and reproduced by the command", async ({
  page,
  project,
  daemon,
}) => {
  await page.setViewportSize({ width: 1920, height: 900 });
  await page.goto(`${daemon.url}#/playground`);
  await expect(page.getByRole("group", { name: "Zoom" })).toContainText("2×");
  await frame(page).hover();
  await page.mouse.down();
  const box = await frame(page).boundingBox();
  if (box)
    await page.mouse.move(box.x + box.width / 2 + 60, box.y + box.height / 2 - 20, { steps: 4 });
  await page.mouse.up();
  await expect(page.getByLabel("Camera x")).toHaveValue("-30");
  await page.keyboard.press("ArrowDown");
  await expect(page.getByLabel("Camera y")).toHaveValue("11");

  await page.getByLabel("Seed").fill("7");
  await page.getByLabel("Scrub the tick").fill("120");
  await page.getByLabel("Text", { exact: true }).fill(`it's "$HOME" \`id\` \\ {x} é, a:b & #?`);
  await page.getByLabel("Text at x").fill("-2");
  await expectReproduced(page, project);
  const colour = project.digestOf("frame.png");

  await button(page, "One-bit").click();
  await expect(page).toHaveURL(/target=one-bit/);
  const before = await command(page);
  expect(before).toContain("--seed=7 --tick=120 --camera=-30,11 --target=one-bit");
  await page.reload();
  await expect(frame(page)).toBeVisible();
  expect(await command(page)).toBe(before);
  await expectReproduced(page, project);
  expect(project.digestOf("frame.png")).not.toBe(colour);
  await save(page, project, "Raw", "frame.bin");
  expect(project.read("frame.bin")).toHaveLength(12480);
  expect(project.digestOf("frame.bin")).toBe(project.digestOf("frame.png"));
});

test("the stamp and the claims follow the scene", async ({ page, daemon }) => {
  await page.goto(`${daemon.url}#/playground`);
  await claim(page, "Pan-invariance", "readout");
  await expect(verdict(page)).toContainText("Holds");
  await expect(verdict(page)).toContainText("Under the stamp0");
  await claim(page, "Tick-delta");
  const excuse = (name: string) =>
    page.getByRole("group", { name: "May change too" }).getByRole("button", { name }).click();
  await excuse("water");
  await excuse("creatures");
  await expect(verdict(page)).toContainText("Holds");
  await excuse("creatures");
  await expect(verdict(page)).toContainText("Fails");

  await page.getByRole("combobox", { name: "Scene" }).selectOption("A readout with a bug");
  await expectSize(page, "256 × 144");
  await expect(page.getByLabel("Claim to check")).toHaveValue("pan-invariance");
  await settled(page);
  await expect(verdict(page)).toContainText("Fails");
  await button(page, "Go to the counterexample").first().click();
  await expect(page.getByLabel("Camera x")).toHaveValue("1");

  // The overlay lights the stamp's pixels, and dims all others.
  await button(page, "Show stamp").click();
  await settled(page);
  const written = /Written(\d+)/.exec(
    (await page.getByRole("region", { name: "Stamp" }).textContent()) ?? "",
  )?.[1];
  const scale = parseInt(await page.getByRole("group", { name: "Zoom" }).innerText());
  const lit = await frame(page).evaluate((canvas: HTMLCanvasElement) => {
    const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    const isLit = (red: number, i: number) =>
      i % 4 === 0 && red > 0 && red < 60 && (data?.[i + 2] ?? 0) > 200;
    return data?.filter(
      (red, i) => isLit(red, i) && data[i + 3] === 255 && (data[i + 1] ?? 0) > 170,
    ).length;
  });
  expect(lit).toBe(Number(written) * scale * scale);
});

test("every example draws, and its command reproduces it", async ({ page, project, daemon }) => {
  await page.goto(`${daemon.url}#/playground`);
  await expect(frame(page)).toBeVisible();
  const menu = page.getByRole("combobox", { name: "Scene" });
  const ids = await menu
    .locator("option")
    .evaluateAll((options: HTMLOptionElement[]) => options.map(({ value }) => value));
  const digests = new Set<string>();
  for (const id of ids) {
    await menu.selectOption(id);
    await save(page, project, `Save ${id}.txtpb`, `${id}.txtpb`);
    if (id === "readout") await page.getByLabel("water").fill("-1 = 'x'");
    await expectReproduced(page, project);
    digests.add(project.digestOf("frame.png"));
  }
  expect(digests.size).toBe(7);
});

test("an edited scene says where it is wrong, and takes dropped assets", async ({
  page,
  project,
  daemon,
}) => {
  await page.goto(`${daemon.url}#/playground`);
  await claim(page, "Pan-invariance", "readout");
  await type(page, "canvas { width: 8 height: 8 }\nlayerz {}");
  await expect(page.getByRole("alert")).toContainText("valley.txtpb:2");
  await expect(button(page, "PNG")).toBeDisabled();
  await expect(verdict(page)).toBeHidden();

  await type(
    page,
    `canvas { width: 8 height: 8 }
    sheets { name: "hero" file: "hero.png" }
    layers { name: "hero" ops { blit { sheet: "hero" x: 4 y: 4 } } }`,
  );
  await expect(listed(page, "Missing files")).toHaveText(["hero.png"]);
  const hero = pngOf(1, [18, 52, 86, 255]);
  await drop(page.getByRole("main"), { "hero.png": hero });
  await expect(listed(page, "Missing files")).toBeHidden();
  await expect.poll(() => countOf(frame(page), "#123456")).toBeGreaterThan(0);
  await frame(page).hover({
    position: await frame(page).evaluate((canvas) => ({
      x: canvas.clientWidth / 2 + 9,
      y: canvas.clientHeight / 2 + 9,
    })),
  });
  await expect(page.getByRole("status", { name: "Pixel" })).toHaveText(
    "hero, ops[0] (blit) 4, 4 #123456",
  );

  // The bytes went once. They go again if the daemon has lost them.
  await settled(page);
  const withData: boolean[] = [];
  await page.mouse.move(0, 0);
  await page.route("**/Render", (route) => {
    withData.push(!!route.request().postData()?.includes('"data"'));
    const lost = { status: 400, json: { code: "failed_precondition", message: "missing" } };
    return withData.length === 1 ? route.fulfill(lost) : route.continue();
  });
  await page.getByLabel("Camera x").fill("2");
  await expect.poll(() => withData).toEqual([false, true]);

  project.write("hero.png", hero);
  await save(page, project, "Save valley.txtpb", "valley.txtpb");
  await expectReproduced(page, project);

  // Choosing an example doesn't lose the edit.
  await page.getByRole("combobox", { name: "Scene" }).selectOption("A fixed readout");
  await page.goBack();
  await expect(editor(page)).toContainText("hero.png");
});

test("a dropped folder keeps its paths", async ({ page, project, daemon }) => {
  project.write("game/art/hero.png", pngOf(1, [18, 52, 86, 255]));
  project.write(
    "game/title.txtpb",
    `sheets { name: "hero" file: "art/hero.png" } layers { name: "a" ops { blit { sheet: "hero" } } }`,
  );
  await page.goto(`${daemon.url}#/playground`);
  await expect(frame(page)).toBeVisible();
  // Only the browser itself can make a drop that holds a folder.
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [project.path("game")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
  }
  await expect.poll(() => countOf(frame(page), "#123456")).toBeGreaterThan(0);
  await expectReproduced(page, project);
});

test("a Tiled map opens with its tileset", async ({ page, project, daemon }) => {
  project.write("tiles.png", pngOf(2, [255, 0, 0, 255, 0, 0, 255, 255]));
  project.write(
    "level.tmx",
    `<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
      <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="2" columns="2">
        <image source="tiles.png" width="2" height="1"/>
      </tileset>
      <layer name="ground" width="2" height="1"><data encoding="csv">2,1</data></layer>
    </map>`,
  );
  await page.goto(`${daemon.url}#/playground`);
  await page
    .locator("input[type=file]")
    .setInputFiles(["level.tmx", "tiles.png"].map(project.path));
  await expect(page.getByRole("combobox", { name: "Layer" })).toHaveValue("ground");
  await expectReproduced(page, project);
});
