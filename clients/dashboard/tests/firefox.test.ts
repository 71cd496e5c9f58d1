// The main paths, in a stock Firefox. Playwright drives only its own build, so this uses WebDriver.
import { renameSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { Builder, By, Key, type WebDriver } from "selenium-webdriver";
import { Options, ServiceBuilder } from "selenium-webdriver/firefox.js";
import { expect, test as base } from "./fixtures";
import { onPath } from "./project";
import { caseOf, dot, mapOf, named, noise, pngOf } from "./scenes";

const TOOLS = process.env.TOOLS ?? join(userInfo().homedir, ".cache/frameproof/tools");

/** A tab, used as a person would: each step waits for what it needs. */
class Tab {
  constructor(readonly driver: WebDriver) {}

  textOf = (css: string) =>
    this.driver.executeScript<string>(
      "return document.querySelector(arguments[0])?.textContent ?? ''",
      css,
    );

  shows = (css: string, words: string) => expect.poll(() => this.textOf(css)).toContain(words);

  press = (keys: string) => this.driver.actions().sendKeys(keys).perform();

  async click(words: string) {
    const found = By.xpath(`//*[self::button or self::a][contains(., "${words}")]`);
    await expect(() => this.driver.findElement(found).click()).toPass({ timeout: 20_000 });
  }

  async decide(frame: string, key: string) {
    await this.shows(".item h2", frame);
    await this.shows(".loupe", "Pixel");
    await this.press(key);
  }

  async approveCommand() {
    await this.press("f");
    await this.shows("[aria-label='Approve command']", "frameproof approve");
    return this.textOf("[aria-label='Approve command'] code");
  }

  /** How many pixels of the first pane's canvas have an opaque colour. */
  countOf = (red: number, green: number, blue: number) =>
    this.driver.executeScript<number>(
      `const canvas = document.querySelector(".pane canvas");
      const samples = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
      return new Uint32Array(samples?.buffer).filter((color) => color === arguments[0]).length;`,
      (red | (green << 8) | (blue << 16) | (255 << 24)) >>> 0,
    );
}

const test = base.extend<{ tab: Tab }>({
  async tab({ project }, use, info) {
    const options = new Options()
      .setBinary(process.env.FIREFOX ?? onPath("firefox-esr"))
      .addArguments("-headless", "-width", "1280", "-height", "800")
      .setPreference("browser.download.folderList", 2)
      .setPreference("browser.download.dir", project.folder);
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .forBrowser("firefox")
      .setFirefoxOptions(options)
      .setFirefoxService(new ServiceBuilder(join(TOOLS, "bin/geckodriver")))
      .build();
    await use(new Tab(driver));
    if (info.status !== info.expectedStatus)
      writeFileSync(info.outputPath("firefox.png"), await driver.takeScreenshot(), "base64");
    await driver.quit();
  },
});

// In one test, since Firefox is slow to start.
test("in Firefox, a run and a moved report are reviewed, and a scene is edited", async ({
  tab,
  project,
  daemon,
}) => {
  test.slow();
  await test.step("a stored run", async () => {
    const rest = named("a", "b", "c");
    project.change(
      caseOf("town", { rest }),
      caseOf("town", { rest, world: dot(30, 20, "#FF0000") }),
    );
    project.publish(daemon);
    project.publish(daemon, { flags: ["--project", "other"] });
    await tab.driver.get(daemon.url);
    await tab.click("Run 2");
    await tab.shows(".summary", "Run 2");
    await tab.click("Runs");
    await tab.click("Run 1");
    await tab.shows(".loupe", "Actual #FF0000");
    await expect.poll(() => tab.countOf(0x3d, 0x77, 0x99)).toBeGreaterThan(0);
    await tab.decide("/ a", "a");
    await tab.decide("/ b", "a");
    await tab.press("u");
    await tab.decide("/ b", "r");
    await tab.shows(".summary", "2 of 3 decided");
    expect(await tab.approveCommand()).toContain("--run 1");
    await tab.click("Download 1 golden");
    await expect(() => expect(project.unzip(project.read("goldens.zip"))).toHaveLength(1)).toPass({
      timeout: 20_000,
    });
    expect(project.failures()).toEqual(["town/b", "town/c"]);
    await tab.press(Key.ESCAPE);
    await tab.click("History of this case");
    await tab.shows(".finding", "It has failed since run 1");
  });

  await test.step("the playground", async () => {
    await tab.click("Playground");
    await tab.shows(".screen", "400 × 240");
    await tab.driver.findElement(By.css(".editor")).click();
    await tab.driver.actions().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL).perform();
    await tab.press(`maps { name: "m" file: "level.tmx" }${Key.ENTER}layers { map: "m" }`);
    await tab.shows("[aria-label='Missing files']", "level.tmx");
    project.write("level.tmx", mapOf(2, 1, 1));
    project.write("tiles.png", pngOf(1, [18, 52, 86, 255]));
    await tab.driver
      .findElement(By.css("input[multiple]"))
      .sendKeys(["level.tmx", "tiles.png"].map(project.path).join("\n"));
    await expect.poll(() => tab.countOf(18, 52, 86)).toBeGreaterThan(0);
    const mayClose = "return dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    await expect.poll(() => tab.driver.executeScript(mayClose)).toBe(true);
    await tab.driver.navigate().refresh();
    await expect.poll(() => tab.countOf(18, 52, 86)).toBeGreaterThan(0);
    await tab.shows(".scene-panel select", "valley.txtpb (yours)");
  });

  await test.step("a moved report, with a picture that is too large to embed", async () => {
    project.write("old/a.png", pngOf(1, [1, 2, 3, 255]));
    project.write("new/a.png", pngOf(1, [1, 2, 4, 255]));
    project.write("old/b.png", noise(1280, 1280));
    project.write("new/b.png", noise(1280, 1280, [9, 9, 9]));
    project.run(["diff", "old", "new", "--out", "out"], 1);
    renameSync(project.path("out"), project.path("moved"));
    await tab.driver.get(`${project.url("moved/report.html")}#/?show=all&item=0`);
    await tab.shows(".loupe", "Actual #010204");
    await tab.decide("a.png", "a");
    await tab.shows(".stage", "Actual 1280 × 1280");
    await tab.decide("b.png", "a");
    project.paste(await tab.approveCommand());
    project.run(["diff", "old", "new"]);
  });
});
