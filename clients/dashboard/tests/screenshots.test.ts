import { expect, test } from "./fixtures";
import { approveCommand, decide, loupe, rows, title } from "./reviewPage";
import { caseOf, dot, named, pngOf } from "./scenes";

const [DARK, LIGHT] = [pngOf(1, [1, 2, 3, 255]), pngOf(1, [1, 2, 4, 255])];

for (const place of ["a stored run", "the offline report"]) {
  const isStored = place === "a stored run";

  test(`in ${place}, two folders are reviewed and approved`, async ({ page, project, daemon }) => {
    for (const name of ["hero.png", "menu/title.png"]) {
      project.write(`the old/${name}`, DARK);
      project.write(`new/${name}`, LIGHT);
    }
    const publish = ["--server", daemon.address, "--publish"];
    project.run(["diff", "the old", "new", "--out", "out", ...publish], 1);
    await page.goto(isStored ? `${daemon.url}#/runs/1` : project.url("out/report.html"));
    await expect(loupe(page)).toContainText("Actual #010204");
    await decide(page, "r");
    await expect(title(page)).toContainText("menu/title");
    await decide(page, "a");
    project.paste(await approveCommand(page));
    expect(project.digestOf("the old/menu/title.png")).toBe(project.digestOf("new/hero.png"));
    expect(project.read("the old/hero.png")).toEqual(Buffer.from(DARK));
  });

  test(`in ${place}, a variant's frames become its own goldens`, async ({
    page,
    project,
    daemon,
  }) => {
    const rest = named("a", "b");
    const shared = caseOf("town", { rest });
    project.change(shared, caseOf("town", { rest, world: dot(30, 20, "#FF0000") }));
    const variant = ["--variant", "metal"];
    const url = project.publish(daemon, { flags: [...variant, "--out", "out"] });
    await page.goto(isStored ? url : project.url("out/report.html"));
    await expect(page.getByRole("banner")).toContainText("Variant metal");
    await decide(page, "a");
    project.paste(await approveCommand(page));
    expect(project.failures(variant)).toEqual(["town/b"]);
    project.write("suite.txtpb", shared);
    project.run(["check"]);
  });
}

test("a report of two folders prunes once every frame is accepted", async ({ page, project }) => {
  project.write("old/gone.png", DARK);
  project.write("new/fresh.png", LIGHT);
  project.run(["diff", "old", "new", "--out", "out"], 1);
  await page.goto(project.url("out/report.html"));
  await expect(rows(page)).toHaveCount(2);
  await decide(page, "a");
  await decide(page, "a");
  project.paste(await approveCommand(page));
  project.run(["diff", "old", "new"]);
});
