import { expect, test } from "./fixtures";
import {
  approveCommand,
  button,
  countOf,
  decide,
  HIGHLIGHT,
  loupe,
  pane,
  rows,
  title,
} from "./reviewPage";
import { caseOf, dot, named } from "./scenes";

const RED = dot(30, 20, "#FF0000");
const ABC = named("a", "b", "c");
const threeChanged = [
  caseOf("town", { rest: ABC }),
  caseOf("town", { world: RED, rest: ABC }),
] as const;

test("a review from the keyboard ends in the accepted goldens, and no others", async ({
  page,
  project,
  daemon,
}) => {
  project.change(
    caseOf("town", { rest: named("a", "b", "c", "gone") }),
    caseOf("town", { world: RED, rest: named("a", "b", "c", "fresh") }),
  );
  await page.goto(project.publish(daemon));
  await expect(rows(page)).toHaveText([/^townfresh/, /^towngone/, /^towna/, /^townb/, /^townc/]);

  await decide(page, "a");
  await expect(title(page)).toContainText("town / gone");
  await decide(page, "a");
  await expect(title(page)).toContainText("town / a");
  await decide(page, "a");
  await expect(title(page)).toContainText("town / b");
  await decide(page, "a");
  await page.keyboard.press("u");
  await expect(page.getByText("Undid the decision")).toBeVisible();
  await expect(title(page)).toContainText("town / b");
  await decide(page, "r");

  const command = await approveCommand(page);
  expect(command).toBe(`frameproof approve --server ${daemon.address} --run 1 --prune`);
  project.paste(command);
  expect(project.failures()).toEqual([
    expect.stringMatching(/^town\/b/),
    expect.stringMatching(/^town\/c/),
  ]);

  await page.reload();
  await expect(page.getByText("4 of 5 decided")).toBeVisible();
  await expect(rows(page).nth(3).getByRole("img", { name: "Rejected" })).toBeVisible();
});

test("a frame can't be accepted unseen, nor by a held key or a double click", async ({
  page,
  project,
  daemon,
}) => {
  project.change(...threeChanged);
  await page.route("**/frames/*", (route) => route.abort());
  await page.goto(project.publish(daemon));
  await expect(page.getByRole("alert")).toContainText("The pictures didn't load");
  await page.keyboard.press("a");
  await page.keyboard.press("Shift+A");
  await expect(button(page, "Accept")).toBeDisabled();
  await expect(page.getByText("0 of 3 decided")).toBeVisible();

  await page.unrouteAll();
  await button(page, "Try again").click();
  for (let repeats = 0; repeats < 3; repeats++) {
    await expect(loupe(page)).toBeVisible();
    await page.keyboard.down("a");
  }
  await expect(page.getByText("1 of 3 decided")).toBeVisible();

  for (const clickCount of [1, 2]) {
    await button(page, "Accept").hover();
    await expect(loupe(page)).toBeVisible();
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  }
  await expect(page.getByText("2 of 3 decided")).toBeVisible();
});

test("pictures that aren't those that were judged are called out", async ({
  page,
  project,
  daemon,
}) => {
  project.change(...threeChanged);
  await page.route("**/frames/*", (route) =>
    route.fulfill({ path: project.path("approved/town/a.png") }),
  );
  await page.goto(project.publish(daemon));
  await expect(page.getByRole("alert")).toContainText("differ in 0 pixels, but the report says 1");
  await expect(button(page, "Accept")).toBeDisabled();
});

test("the scrubber charts a sequence, passed frames included, and the URL holds the frame", async ({
  page,
  project,
  daemon,
}) => {
  const rest = "frames { pan { to { x: 30 } step: 10 } }";
  project.change(caseOf("pan", { rest }), caseOf("pan", { rest, world: dot(5, 20, "#FF0000", 8) }));
  await page.goto(project.publish(daemon));
  const scrubber = page.getByRole("slider", { name: "Frame of the sequence" });
  await expect(scrubber.getByTitle("x0_y0: 8 changed pixels")).toBeVisible();
  await scrubber.getByTitle("x10_y0: 3 changed pixels").click();
  await expect(title(page)).toHaveText("pan / tick0_x10_y0");
  await page.keyboard.press("ArrowRight");
  await expect(pane(page, "Frame, equal to its golden")).toBeVisible();
  await expect(button(page, "Accept")).toBeHidden();

  await expect(page).toHaveURL(/item=2$/);
  await page.reload();
  await expect(title(page)).toHaveText("pan / tick0_x20_y0");

  await page.keyboard.press("ArrowLeft");
  await expect(loupe(page)).toBeVisible();
  await button(page, "Accept case…").click();
  await button(page, "Accept all 2").click();
  await expect(page.getByText("2 of 2 decided")).toBeVisible();
});

test("a failed claim is shown on its counterexample, and can't be accepted", async ({
  page,
  project,
  daemon,
}) => {
  const rest = `frames { pan { to { x: 4 } step: 4 } } goldens: false claims { pan_invariance { layers: "world" may_cover: "hud" } }`;
  project.write("suite.txtpb", caseOf("drift", { world: RED, rest }));
  await page.goto(project.publish(daemon));
  await expect(title(page)).toHaveText("drift / pan-invariance");
  await expect(loupe(page)).toHaveText(
    "Pixel 26, 20wrongEarlier frame #3D7799Counterexample #FF0000",
  );
  await expect(button(page, "Accept")).toBeHidden();
  for (const key of ["m", "g", "4"]) await page.keyboard.press(key);
  await expect(page.getByRole("group", { name: "Zoom" })).toContainText("12×");
  expect(await countOf(pane(page, "Wrong pixels"), HIGHLIGHT)).toBe(2 * 12 * 12);
});

test("a claim that left a gap gives its reason, and no counterexample", async ({
  page,
  project,
  daemon,
}) => {
  const rest = `goldens: false claims { pan_invariance { layers: "hud" } must_fail: true }`;
  project.write("suite.txtpb", caseOf("still", { rest }));
  await page.goto(project.publish(daemon));
  await expect(page.getByRole("main")).toContainText("The claim left a gap: nothing was examined");
  await expect(page.getByRole("main")).not.toContainText("Counterexample");
  await expect(loupe(page)).toBeHidden();
});

test("errors, unreadable goldens and tolerated differences are all in plain sight", async ({
  page,
  project,
  daemon,
}) => {
  const rest = "tolerance { pixels: 1 }";
  project.change(
    caseOf("damaged") + caseOf("loose", { rest }),
    `cases { name: "broken" scene: "lost.txtpb" }${caseOf("damaged")}${caseOf("loose", { rest, world: RED })}`,
  );
  project.write("approved/damaged/tick0_x0_y0.png", "junk");
  await page.goto(project.publish(daemon, { status: 2 }));
  await expect(page.getByRole("alert")).toContainText("lost.txtpb");
  await page.keyboard.press("j");
  await expect(page.getByRole("main")).toContainText("Unreadable");
  await expect(button(page, "Accept")).toBeHidden();

  await button(page, "Tolerated 1").click();
  await rows(page).click();
  await expect(page.getByRole("main")).toContainText("It passed within its tolerance");
  await expect(loupe(page)).toContainText("Pixel 30, 20changed");
});

test("a run of 10,000 frames keeps the document small, and its last frame in reach", async ({
  page,
  project,
  daemon,
}) => {
  const rest = "frames { tick_range { to: 9999 } }";
  project.write("suite.txtpb", caseOf("long", { size: "width: 8 height: 8", rest }));
  await page.goto(project.publish(daemon));
  await expect(button(page, "Failed 10,000")).toBeVisible();

  await page.getByRole("listbox").hover();
  await page.mouse.wheel(0, 1e6);
  await rows(page).filter({ hasText: "tick9999_" }).click();
  await expect(page.getByText("Frame 10,000 of 10,000")).toBeVisible();
  expect(await page.locator("*").count()).toBeLessThan(1200);

  await page.keyboard.press("Home");
  await expect(rows(page).first()).toContainText("tick0_");
  await page.keyboard.press("/");
  await page.keyboard.type("tick5432");
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("long / tick5432_x0_y0");
});
