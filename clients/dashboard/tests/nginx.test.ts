import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { expect, test as base } from "./fixtures";
import { drop, frame, type } from "./playgroundPage";
import { approveCommand, countOf, decide, downloadZip, loupe, marks } from "./reviewPage";
import { caseOf, dot, named, noise, pngOf } from "./scenes";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** The dashboard is under /frames/, and the project's files are under /files/. */
const test = base.extend<{ site: string }>({
  async site({ project, daemon }, use) {
    const port = await freePort();
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (kind) => `${kind}_temp_path .;`,
    );
    project.write(
      "nginx.conf",
      `daemon off; master_process off; user root; pid pid; events {}
      http { access_log off; ${folders.join(" ")} server {
        listen 127.0.0.1:${port};
        location /files/ { alias ${project.folder}/; types { text/html html; image/png png; } }
        location /frames/ {
          proxy_pass ${daemon.url};
          proxy_set_header Host $http_host;
          client_max_body_size 0;
        }
      } }`,
    );
    const program = existsSync("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
    const nginx = spawn(program, ["-p", project.folder, "-c", "nginx.conf", "-e", "stderr"], {
      stdio: "inherit",
    });
    const ended = once(nginx, "exit");
    await expect.poll(() => existsSync(project.path("pid"))).toBe(true);
    await use(`http://127.0.0.1:${port}/`);
    nginx.kill();
    await ended;
  },
});

test("behind nginx, under a sub-path, a run is reviewed and a scene is drawn", async ({
  page,
  project,
  daemon,
  site,
}) => {
  const rest = named("a", "b");
  project.change(caseOf("town", { rest }), caseOf("town", { rest, world: dot(3, 3, "#FF0000") }));
  project.publish(daemon);
  await page.goto(`${site}frames/`);
  await page.getByRole("link", { name: "Run 1" }).click();
  await decide(page, "a");
  await page.request.post(`${daemon.url}frameproof.v1.HistoryService/ReviewFrames`, {
    data: { run: 1, decisions: [{ frame: 2, decision: "REJECTED" }] },
  });
  await expect.poll(() => marks(page)).toEqual(["Accepted", "Rejected"]);
  expect(await approveCommand(page)).toContain("--run 1");
  project.unzip(await downloadZip(page));
  expect(project.failures()).toEqual(["town/b"]);

  await page.goto(`${site}frames/#/playground`);
  await type(
    page,
    `sheets { name: "s" file: "s.png" } sheets { name: "n" file: "large.png" } layers { name: "l" ops { blit { sheet: "s" } } }`,
  );
  await drop(page.getByRole("main"), {
    "s.png": pngOf(1, [18, 52, 86, 255]),
    "large.png": noise(640, 640),
  });
  await expect.poll(() => countOf(frame(page), "#123456")).toBeGreaterThan(0);
});

test("a report that nginx serves reads its folder's pictures exactly", async ({
  page,
  project,
  site,
}) => {
  project.write("old/a #1.png", noise(1280, 1280));
  project.write("new/a #1.png", noise(1280, 1280, [9, 9, 9]));
  project.run(["diff", "old", "new", "--out", "out"], 1);
  await page.goto(`${site}files/out/report.html`);
  await expect(loupe(page)).toContainText("Actual #090909");
  await decide(page, "a");
  await page.keyboard.press("f");
  project.unzip(await downloadZip(page));
  project.run(["diff", "old", "new"]);
});
