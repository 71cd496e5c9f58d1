import { expect, test as base } from "@playwright/test";
import { startDaemon, type Daemon } from "./daemon";
import { Project } from "./project";

export { expect };

export const test = base.extend<{
  project: Project;
  /** Starts a daemon that ends with the test. */
  start: (flags: string[]) => Promise<Daemon>;
  daemon: Daemon;
}>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
  async project({}, use) {
    const project = new Project();
    await use(project);
    project.remove();
  },

  async start({ project }, use) {
    const started: Daemon[] = [];
    await use(async (flags) => {
      const daemon = await startDaemon(
        flags.map((flag) => flag.replace(/^\.\//, project.path("/"))),
      );
      started.push(daemon);
      return daemon;
    });
    await Promise.all(started.map((daemon) => daemon.stop()));
  },

  async daemon({ start }, use) {
    await use(await start(["--data-dir", "./history"]));
  },

  // In every test, a page may not throw, break its security policy, or reach past its daemon.
  async page({ page }, use) {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|file:|data:|blob:)/.test(request.url()))
        faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});
