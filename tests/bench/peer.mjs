// Compares two folders with a peer, exactly and on all cores. Prints how many pairs differ, and the
// microseconds that it took once the peer had started. Given OUT, the peer writes its pictures there.
// usage: node peer.mjs blazediff|honeydiff|odiff GOLDEN ACTUAL [OUT]
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

const exact = { threshold: 0, antialiasing: false };

// Each gives a function that says whether two files differ.
const peers = {
  async blazediff() {
    const { compare } = await import("@blazediff/bin");
    return async (a, b, picture) => !(await compare(a, b, picture, exact)).match;
  },
  async honeydiff() {
    const { compare, imagesDiffer } = await import("@vizzly-testing/honeydiff");
    const options = { ...exact, minimumRegionPixels: 1 };
    return async (a, b, diffPath) =>
      diffPath
        ? (await compare(a, b, options, { diffPath, overwrite: true })).different
        : imagesDiffer(a, b, options);
  },
  async odiff() {
    const server = new (await import("odiff-bin")).ODiffServer();
    return async (a, b, picture) => !(await server.compare(a, b, picture ?? "odiff.png", exact)).match;
  },
};

if (isMainThread) {
  const [peer, golden, actual, out] = process.argv.slice(2);
  const names = readdirSync(golden);
  const next = new Int32Array(new SharedArrayBuffer(4));
  const workers = Array.from(
    { length: availableParallelism() },
    () => new Worker(new URL(import.meta.url), { workerData: { peer, golden, actual, out, names, next } }),
  );
  const heard = () => Promise.all(workers.map(async (worker) => (await once(worker, "message"))[0]));
  await heard();
  const start = performance.now();
  for (const worker of workers) worker.postMessage("go");
  const changed = (await heard()).reduce((sum, count) => sum + count);
  console.log(changed, (performance.now() - start) * 1000);
  // odiff's driver would keep a timer running for five seconds. Its servers end with their input.
  process.exit();
} else {
  const { peer, golden, actual, out, names, next } = workerData;
  const differs = await peers[peer]();
  await differs(`${golden}/${names[0]}`, `${golden}/${names[0]}`);
  parentPort.postMessage("ready");
  await once(parentPort, "message");
  let changed = 0;
  for (let name; (name = names[Atomics.add(next, 0, 1)]); ) {
    if (await differs(`${golden}/${name}`, `${actual}/${name}`, out && `${out}/${name}`)) changed++;
  }
  parentPort.postMessage(changed);
}
