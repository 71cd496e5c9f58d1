import { mkdirSync, renameSync } from "node:fs";
import { expect, test } from "./fixtures";
import { button, decide, downloadZip, rows, toast } from "./reviewPage";
import { caseOf, dot, named, pngOf } from "./scenes";

const RED = dot(30, 20, "#FF0000");
const [DARK, LIGHT] = [pngOf(1, [1, 2, 3, 255]), pngOf(1, [1, 2, 4, 255])];

for (const place of ["a stored run", "the offline report"]) {
  const isStored = place === "a stored run";

  test(`from ${place}, a zip of the accepted goldens unpacks over the repository`, async ({
    page,
    project,
    daemon,
  }) => {
    project.git("init");
    project.change(
      caseOf("tówn: 1", { rest: named("a", "b", "gone") }),
      caseOf("tówn: 1", { rest: named("a", "b", "fresh"), world: RED }),
    );
    mkdirSync(project.path("game"));
    for (const name of ["suite.txtpb", "approved"])
      renameSync(project.path(name), project.path(`game/${name}`));
    const publish = `frameproof check --server ${daemon.address} --publish --out out`;
    project.paste(`cd game; ${publish}; test $? = 1`);
    await page.goto(isStored ? `${daemon.url}#/runs/1` : project.url("game/out/report.html"));
    await expect(rows(page)).toHaveText([/fresh/, /gone/, /a$/, /b$/]);
    for (const key of ["a", "a", "a", "r"]) await decide(page, key);

    await page.keyboard.press("f");
    const folder = "game/approved/tówn%3A 1";
    await expect(page.getByRole("group", { name: "Goldens to delete" })).toContainText(
      `${folder}/gone.png`,
    );
    expect(project.unzip(await downloadZip(page))).toEqual([
      `${folder}/a.png`,
      `${folder}/fresh.png`,
    ]);
    expect(project.failures()).toEqual(["tówn: 1/b", "tówn: 1/gone"]);
  });

  test(`from ${place}, a variant's zip leaves the shared goldens`, async ({
    page,
    project,
    daemon,
  }) => {
    project.change(caseOf("town"), caseOf("town", { world: RED }));
    const url = project.publish(daemon, { flags: ["--variant", "metal", "--out", "out"] });
    await page.goto(isStored ? url : project.url("out/report.html"));
    await decide(page, "a");
    await page.keyboard.press("f");
    expect(project.unzip(await downloadZip(page))).toEqual([
      "approved/town/@metal/tick0_x0_y0.png",
    ]);
    project.run(["check", "--variant", "metal"]);
  });
}

test("a zip of goldens outside the repository says where it goes, and holds none of git's files", async ({
  page,
  project,
}) => {
  for (const name of ["hero.png", "menu/title.png", "z/title.png"]) {
    project.write(`old/${name}`, DARK);
    project.write(`new/${name}`, LIGHT);
  }
  project.run(["diff", project.path("old"), "new", "--out", "out"], 1);
  project.write(
    "out/report.html",
    project.read("out/report.html").toString().replace("/old/z/", "/old/.git/"),
  );
  await page.goto(project.url("out/report.html"));
  await decide(page, "Shift+A");
  await page.keyboard.press("f");
  await expect(page.getByRole("dialog")).toContainText(
    `Unpack the zip into ${project.path("old")}/`,
  );
  await expect(page.getByRole("dialog")).toContainText("Only the command can write 1 golden");
  expect(project.unzip(await downloadZip(page), "old")).toEqual(["hero.png", "menu/title.png"]);
});

test("no zip holds other pixels than those that were accepted", async ({
  page,
  project,
  daemon,
}) => {
  project.change(caseOf("town"), caseOf("town", { world: RED }));
  await page.goto(project.publish(daemon));
  await decide(page, "a");
  await expect(toast(page)).toContainText("Accepted");
  await page.route("**/frames/*", (route) =>
    route.fulfill({ path: project.path("approved/town/tick0_x0_y0.png") }),
  );
  await page.keyboard.press("f");
  await button(page, "Download 1 golden").click();
  await expect(page.getByRole("alert")).toContainText("is not the one that was judged");
});
