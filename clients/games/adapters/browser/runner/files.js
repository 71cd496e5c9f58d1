import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

// The kinds that a browser won't tell from their bytes.
const TYPES = new Map([
  [".css", "text/css"],
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript"],
  [".json", "application/json"],
  [".mjs", "text/javascript"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
  [".xml", "application/xml"],
]);

/**
 * Serves a folder on loopback, but not its hidden files, and only to a browser with the cookie.
 * @param {string} root
 */
export async function serveFolder(root) {
  const secret = randomUUID();

  /** @param {import("node:http").IncomingMessage} request */
  async function read({ url = "/", headers }) {
    const path = decodeURIComponent(url.replace(/\?.*/, "")).replace(/\/$/, "/index.html");
    if (!headers.cookie?.includes(secret)) throw new Error("the request has no cookie");
    if (/[/\\]\./.test(path)) throw new Error("a name in it starts with a dot");
    return { type: TYPES.get(extname(path)), body: await readFile(join(root, path)) };
  }

  const server = createServer((request, response) => {
    read(request).then(
      ({ type, body }) => response.writeHead(200, type ? { "Content-Type": type } : {}).end(body),
      (/** @type {unknown} */ error) => {
        // The browser asks for this by itself.
        const missed = request.url !== "/favicon.ico";
        if (missed) console.error(`can't serve ${request.url ?? ""}: ${String(error)}`);
        response.writeHead(missed ? 404 : 204).end();
      },
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const url = `http://127.0.0.1:${port}/`;
  return { url, cookie: { name: "frameproof", value: secret, url } };
}
