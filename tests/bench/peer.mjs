// Compares two folders with a peer, exactly and on all cores, and prints how many pairs differ.
// usage: node peer.mjs honeydiff|odiff GOLDEN ACTUAL
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";

const [peer, golden, actual] = process.argv.slice(2);
const names = readdirSync(golden);
const exact = { threshold: 0, antialiasing: false };
let changed = 0;

async function work() {
  let differs;
  let server;
  if (peer === "honeydiff") {
    const { imagesDiffer } = await import("@vizzly-testing/honeydiff");
    differs = (a, b) => imagesDiffer(a, b, { ...exact, minimumRegionPixels: 1 });
  } else {
    server = new (await import("odiff-bin")).ODiffServer();
    differs = async (a, b) => !(await server.compare(a, b, "odiff.png", exact)).match;
  }
  for (let name; (name = names.pop()); ) {
    if (await differs(`${golden}/${name}`, `${actual}/${name}`)) changed++;
  }
  server?.stop();
}

const workers = availableParallelism() * (peer === "honeydiff" ? 2 : 1);
await Promise.all(Array.from({ length: workers }, work));
console.log(changed);
