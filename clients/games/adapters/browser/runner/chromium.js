import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  // The same pixels with any graphics card, or none.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-accelerated-2d-canvas",
  "--disable-gpu-compositing",
  "--disable-lcd-text",
  "--force-color-profile=srgb",
  // No sound, no calls home, and no work but the game's.
  "--mute-audio",
  "--no-first-run",
  "--no-startup-window",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-component-extensions-with-background-pages",
  "--disable-default-apps",
  "--disable-extensions",
  "--disable-quic",
  "--disable-sync",
  "--password-store=basic",
  "--use-mock-keychain",
  "--disable-background-timer-throttling",
  "--disable-renderer-backgrounding",
  // Each reset opens a window, and these halve its cost.
  "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,SpareRendererForSitePerProcess",
  // A container's shared memory is small.
  "--disable-dev-shm-usage",
  // Chromium won't start as root otherwise.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/**
 * Playwright would start Chromium in a process group of its own. In ours, whatever kills the
 * runner's group kills the browser too. If the runner alone dies, Chromium sees its pipe close.
 * @param {string} program
 * @param {string[]} flags
 */
export function startChromium(program, flags) {
  const profile = mkdtempSync(join(tmpdir(), "frameproof-"));
  const child = spawn(program, [...FLAGS, `--user-data-dir=${profile}`, ...flags], {
    // Its other scratch files go there too, and are removed with it.
    env: { ...process.env, TMPDIR: profile },
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
  });
  const commands = /** @type {import("node:stream").Writable} */ (child.stdio[3]);
  const replies = /** @type {import("node:stream").Readable} */ (child.stdio[4]);
  // Its chatter would bury the page's own output, so only a failure shows it.
  let log = "";
  child.stderr?.on("data", (text) => (log = (log + String(text)).slice(-1000)));
  const ended = once(child, "close").then(
    () => `${program} exited: ${log}`,
    (/** @type {unknown} */ error) =>
      `can't start ${program}. Put chromium on PATH, or name it in CHROMIUM. ${String(error)}`,
  );
  for (const pipe of [commands, replies]) pipe.on("error", () => child.kill());

  /** @type {import("playwright-core").ConnectOverCDPTransport} */
  const transport = {
    send: (message) => void commands.write(`${JSON.stringify(message)}\0`),
    close: () => void commands.end(),
  };
  // Each message ends with a zero byte.
  let partial = "";
  replies.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
    const [first = "", ...others] = text.split("\0");
    partial += first;
    for (const next of others) {
      transport.onmessage?.(/** @type {object} */ (JSON.parse(partial)));
      partial = next;
    }
  });

  return {
    connect: () => chromium.connectOverCDP(transport, { artifactsDir: profile, timeout: 0 }),
    /** Resolves to the reason, once it has gone. */
    ended,
    async stop() {
      child.kill("SIGKILL");
      await ended;
      rmSync(profile, { recursive: true, force: true });
    },
  };
}
