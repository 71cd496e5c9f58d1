import { cpSync } from "node:fs";
import { expect, test } from "./fixtures";
import { RELEASED, type Project } from "./project";
import { approveCommand, button, decide, group, headings, rows, title, toast } from "./reviewPage";
import { caseOf, dot, named } from "./scenes";

const RED = dot(30, 20, "#FF0000");
const FAULTY = [30, 63, 96, 129, 162, 195];

/** A pan of 200 frames over a row of tiles, whose HUD is missing from the `faulty` ones. */
function walk(tile: string, faulty: number[]) {
  const tiles = Array.from({ length: 12 }, (_, i) => dot(23 * i, 10 + i, tile, 4 + i)).join(" ");
  const frames = Array.from({ length: 200 }, (_, x) =>
    caseOf(`step${String(x).padStart(3, "0")}`, {
      world: tiles,
      screen: faulty.includes(x) ? "" : dot(13, 35, "#FFFFFF", 9),
      rest: `frames { views { name: "walk" camera { x: ${x} } } }`,
    }),
  );
  return frames.join("");
}

function recolourWithFault(project: Project) {
  project.change(walk("#D9A0C0", []), walk("#E3B2A5", FAULTY));
}

for (const place of ["a stored run", "the offline report"]) {
  test(`in ${place}, two keys settle a recoloured tile and a fault in six of 200 frames`, async ({
    page,
    project,
    daemon,
  }) => {
    recolourWithFault(project);
    const url = project.publish(daemon, { flags: ["--out", "out"] });
    await page.goto(place === "a stored run" ? url : project.url("out/report.html"));
    await expect(headings(page)).toHaveText([
      /^6 frames: D9A0C0 became E3B2A5, and 9x1 pixels changed at \(13, 35\)/,
      "194 frames: only D9A0C0 became E3B2A5",
    ]);
    await expect(group(page)).toContainText("Group 1 of 2 · 6 frames");

    await decide(page, "Shift+R");
    await expect(group(page)).toContainText("Group 2 of 2 · 194 frames");
    await decide(page, "Shift+A");
    await expect(page.getByText("200 of 200 decided")).toBeVisible();

    project.paste(await approveCommand(page));
    expect(project.failures()).toEqual(FAULTY.map((x) => `step${String(x).padStart(3, "0")}/walk`));
  });
}

test("a group's decision leaves a rejection, says so, and overrules it only if asked", async ({
  page,
  project,
  daemon,
}) => {
  const rest = named("a", "b", "c");
  project.change(caseOf("town", { rest }), caseOf("town", { rest, world: RED }));
  await page.goto(project.publish(daemon));
  await decide(page, "r");
  // Not even the rejection of the open frame is overruled.
  await page.keyboard.press("k");
  await expect(title(page)).toHaveText("town / a");
  await decide(page, "Shift+A");
  await expect(toast(page)).toContainText("Accepted 2 frames, and left 1 rejected");
  await page.keyboard.press("u");
  await expect(page.getByText("1 of 3 decided")).toBeVisible();

  await expect(title(page)).toHaveText("town / b");
  await expect(button(page, "Accept case…")).toBeEnabled();
  await button(page, "Accept case…").click();
  await expect(page.getByRole("dialog")).toContainText("It leaves 1 rejected.");
  await button(page, "Accept all 2").click();
  await expect(toast(page)).toContainText("Accepted 2 frames, and left 1 rejected");

  await decide(page, "Shift+A");
  await expect(page.getByRole("dialog", { name: "Overrule 1 rejection?" })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(rows(page).getByRole("img", { name: "Rejected" })).toHaveCount(1);
  await decide(page, "Shift+A");
  await button(page, "Overrule").click();
  await expect(rows(page).getByRole("img", { name: "Accepted" })).toHaveCount(3);
});

test("groups cross cases, follow failures that no decision mends, and can be skipped", async ({
  page,
  project,
  daemon,
}) => {
  const green = dot(5, 5, "#00FF00", 3);
  project.change(
    caseOf("a") + caseOf("b") + caseOf("c"),
    caseOf("a", { world: RED }) +
      caseOf("b", { world: green }) +
      caseOf("c", { world: RED }) +
      `cases { name: "d" scene: "lost.txtpb" }`,
  );
  await page.goto(project.publish(daemon, { status: 2 }));
  await expect(headings(page)).toHaveText([/^d/, /^1 frame: .*00FF00/, /^2 frames: .*FF0000/]);
  for (const name of ["b", "a"]) {
    await expect(title(page)).not.toHaveText(`${name} / tick0_x0_y0`);
    await page.keyboard.press("Shift+J");
    await expect(title(page)).toHaveText(`${name} / tick0_x0_y0`);
  }
  await page.keyboard.press("j");
  await expect(title(page)).toHaveText("c / tick0_x0_y0");

  await button(page, "All 4").click();
  await expect(headings(page)).toHaveText([/^a/, /^b/, /^c/, /^d/]);
});

test("a run that was stored before there were groups can be reviewed", async ({
  page,
  project,
  start,
}) => {
  cpSync(RELEASED, project.folder, { recursive: true, dereference: true });
  const daemon = await start(["--data-dir", "./data"]);
  await page.goto(`${daemon.url}#/runs/1`);
  await expect(headings(page)).toHaveText([/^1 frame: /, /^2 frames: /]);
  await expect(page.getByText("1 of 3 decided")).toBeVisible();
  await decide(page, "Shift+R");
  await expect(title(page)).toHaveText("pan / tick0_x1_y0");
  await decide(page, "Shift+A");
  project.paste(await approveCommand(page));
  expect(project.failures()).toEqual(["pan/tick0_x0_y0", "pan/tick0_x1_y0"]);
});
