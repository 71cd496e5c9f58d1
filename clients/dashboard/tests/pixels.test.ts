// The viewer's arithmetic, with no browser.
import { createHash } from "node:crypto";
import { changesBetween } from "../src/pixels/changes";
import { decodePicture, rgba, type Picture } from "../src/pixels/picture";
import { expect, test } from "./fixtures";
import { pngOf } from "./scenes";

function digestOf({ width, height, pixels }: Picture) {
  const bytes = Buffer.alloc(8 + 4 * pixels.length);
  bytes.writeUInt32BE(width, 0);
  bytes.writeUInt32BE(height, 4);
  pixels.forEach((color, i) =>
    bytes.set([color >>> 24, color, color >>> 8, color >>> 16], 8 + 4 * i),
  );
  return createHash("sha256").update(bytes).digest("hex");
}

const pictureOf = (...rows: string[]): Picture => ({
  width: rows[0]?.length ?? 0,
  height: rows.length,
  pixels: Uint32Array.from(rows.join(""), (pixel) => (pixel === "#" ? rgba(0, 0, 0) : 0)),
});

test("every kind of PNG that the CLI writes decodes to the pixels that it hashes", ({
  project,
}) => {
  // Goldens are written with more effort than other pictures, and so in more ways.
  project.write("suite.txtpb", `cases { name: "a" inline_capture { frames { file: "in.png" } } }`);
  const kinds = new Set<string>();
  const shades = {
    color: (n: number) => [n % 256, n >> 8, 77, 255],
    alpha: (n: number) => [n % 256, n >> 8, 77, (n * 85) % 256],
    noise: (n: number) => [...createHash("sha256").update(String(n)).digest().subarray(0, 3), 255],
    grey: (n: number) => [...Array<number>(3).fill((n * 255) % 256), 255],
  };
  for (const [name, shade] of Object.entries(shades)) {
    for (const colors of [2, 4, 16, 200, 600]) {
      // An odd width leaves a row's last byte part full.
      const samples = Array.from({ length: 37 * 19 }, (_, i) => shade((i * 7) % colors)).flat();
      project.write("in.png", pngOf(37, samples));
      project.run(["convert", "in.png", "out.png"]);
      project.run(["approve"]);
      for (const file of ["out.png", "approved/a/in.png"]) {
        const png = project.read(file);
        kinds.add(`type ${png[25] ?? 0}, depth ${png[24] ?? 0}`);
        expect(digestOf(decodePicture(png)), `${colors} of ${name}`).toBe(
          project.digestOf("in.png"),
        );
      }
    }
  }
  expect([...kinds].sort()).toEqual([
    "type 0, depth 1",
    "type 2, depth 8",
    "type 3, depth 4",
    "type 3, depth 8",
    "type 6, depth 8",
  ]);
});

test("a damaged PNG is an error, not a picture", () => {
  const png = pngOf(2, [1, 2, 3, 4, 5, 6, 7, 8]);
  expect(() => decodePicture(png.subarray(0, -20))).toThrow();
  expect(() => decodePicture(png.map((byte, i) => (i === 45 ? byte ^ 1 : byte)))).toThrow();
});

test("near changes make one area, and those at opposite edges don't", () => {
  const blank = ".".repeat(32);
  const after = pictureOf(
    "...............................#",
    ...Array<string>(7).fill(blank),
    "..#.....#.......................",
    "#...............................",
  );
  const { count, areas } = changesBetween(pictureOf(...Array<string>(10).fill(blank)), after);
  expect(count).toBe(4);
  expect(areas).toEqual([
    { x: 31, y: 0, width: 1, height: 1, first: { x: 31, y: 0 } },
    { x: 0, y: 8, width: 9, height: 2, first: { x: 2, y: 8 } },
  ]);
});

test("a pixel that only one picture has is changed, even if it is clear", () => {
  const { mask } = changesBetween(pictureOf("..", "..", ".."), pictureOf("...", "..."));
  expect([...mask]).toEqual([0, 0, 1, 0, 0, 1, 1, 1, 0]);
});
