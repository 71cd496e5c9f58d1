import { createHash } from "node:crypto";
import { takeOverClock } from "./clock.js";
import { installDriver } from "./driver.js";
import { watchLoading } from "./loading.js";

/** @import { Browser, Page } from "playwright-core" */

/**
 * @typedef {object} Site
 * @property {string} url
 * @property {{ name: string, value: string, url: string }} cookie
 * @property {{ width: number, height: number }} viewport
 * @property {(error: Error) => void} onError
 */

/** One run of a game, from the loading of its page. Nothing carries over from another. */
export class Game {
  /** @type {string[]} */
  layers = [];
  /** @type {string[]} */
  #held = [];
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  /**
   * @param {Browser} browser
   * @param {Site} site
   * @param {string} seed
   */
  static async load(browser, { url, cookie, viewport, onError }, seed) {
    const context = await browser.newContext({ viewport, locale: "en-US", timezoneId: "UTC" });
    await context.addCookies([cookie]);
    await context.addInitScript(
      takeOverClock,
      createHash("sha256").update(seed).digest().readInt32BE(),
    );
    await context.addInitScript(watchLoading);
    await context.addInitScript(installDriver);
    const page = await context.newPage();
    page.on("pageerror", onError);
    page.on("crash", () => onError(new Error("the page crashed")));
    page.on("console", (message) => console.log(message.text()));
    // Frameproof bounds the wait.
    const response = await page.goto(url, { timeout: 0 });
    if (!response?.ok()) throw new Error(`can't load ${new URL(url).pathname}`);
    const game = new Game(page);
    game.layers = (await page.evaluate(() => frameproofDriver?.start())) ?? [];
    return game;
  }

  async close() {
    await this.#page.context().close();
  }

  /**
   * @param {number} count
   * @param {string[]} keys
   */
  async step(count, keys) {
    if (count === 0) return;
    for (const key of this.#held) if (!keys.includes(key)) await this.#page.keyboard.up(key);
    for (const key of keys) if (!this.#held.includes(key)) await this.#page.keyboard.down(key);
    this.#held = keys;
    await this.#page.evaluate((ticks) => frameproofDriver?.step(ticks), count);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  async set(name, value) {
    await this.#page.evaluate((it) => frameproofDriver?.set(it.name, it.value), { name, value });
  }

  /** @param {FrameproofView} view */
  async draw(view) {
    const answer = await this.#page.evaluate((it) => frameproofDriver?.draw(it), view);
    if (!answer) throw new Error("the page has lost Frameproof's driver");
    return Buffer.concat([Buffer.from(answer.header), answer.rgba]);
  }
}
