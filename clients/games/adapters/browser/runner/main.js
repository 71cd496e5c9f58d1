#!/usr/bin/env node
// The command that Frameproof starts for a browser game. It speaks the protocol for the page.

import { connect } from "node:net";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { startChromium } from "./chromium.js";
import { serveFolder } from "./files.js";
import { Game } from "./game.js";

const USAGE = "[--root FOLDER] [--window WIDTHxHEIGHT] [--flag=CHROMIUM_FLAG]... [PAGE]";
// The page is loaded to learn its layers. With a suite's default seed, that saves the first reset.
const FIRST_SEED = "0";

const { FRAMEPROOF_GAME, FRAMEPROOF_GAME_KEY = "", CHROMIUM = "chromium" } = process.env;
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    root: { type: "string" },
    window: { type: "string" },
    flag: { type: "string", multiple: true },
  },
});
const size = /^(\d+)x(\d+)$/.exec(flags.window ?? "1280x720");
if (!FRAMEPROOF_GAME || !size || positionals.length > 1) {
  console.error(`Give this as a game's command in a Frameproof suite. Its arguments: ${USAGE}`);
  process.exit(2);
}
const viewport = { width: Number(size[1]), height: Number(size[2]) };

const [host, port] = FRAMEPROOF_GAME.split(":");
const socket = connect({ host, port: Number(port), noDelay: true });
const chromium = startChromium(CHROMIUM, flags.flag ?? []);
let finishing = false;

/** @param {unknown} [error] */
function finish(error) {
  if (finishing) return;
  finishing = true;
  if (error instanceof Error) {
    console.error(error.stack);
    const [summary = ""] = error.message.replace(/^page\.evaluate: (Error: )?/, "").split("\n");
    socket.write(`error ${summary}\n`);
  }
  void chromium.stop().then(() => process.exit(error ? 1 : 0));
}

/** @param {string | Buffer} data */
const send = (data) => new Promise((resolve) => socket.write(data, resolve));

async function serve() {
  await send(`frameproof 1 ${FRAMEPROOF_GAME_KEY}\n`);
  const { url, cookie } = await serveFolder(flags.root ?? ".");
  const site = { url: url + (positionals[0] ?? ""), cookie, viewport, onError: finish };
  const browser = await chromium.connect();
  let game = await Game.load(browser, site, FIRST_SEED);
  const { layers } = game;
  await send(`${layers.map((name) => `layer ${name}\n`).join("")}ready\n`);

  let untouched = true;
  /** @type {FrameproofView["camera"]} */
  let camera;
  for await (const line of createInterface(socket)) {
    const [command, ...words] = line.split(" ");
    const [first = "", second = ""] = words;
    if (command === "reset") {
      if (!untouched || first !== FIRST_SEED) {
        await game.close();
        game = await Game.load(browser, site, first);
      }
      untouched = false;
      camera = undefined;
    } else if (command === "step") {
      await game.step(Number(first), words.slice(1));
    } else if (command === "set") {
      await game.set(decodeURIComponent(first), decodeURIComponent(second));
    } else if (command === "camera") {
      camera = first === "own" ? undefined : { x: Number(first), y: Number(second) };
    } else if (command === "draw") {
      const layer = first ? layers[Number(first)] : undefined;
      await send(await game.draw({ camera, layer, ground: second }));
    } else {
      throw new Error(`this adapter doesn't know the line "${line}"`);
    }
  }
}

// The game may be stuck in a loop, so these don't wait for it.
socket.on("error", () => finish()).on("close", () => finish());
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => finish());
void chromium.ended.then((reason) => finish(new Error(reason)));
serve().then(finish, finish);
