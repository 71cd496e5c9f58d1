import { createCipheriv } from "node:crypto";
import { encode } from "fast-png";

const quoted = (text: string) => JSON.stringify(text);

export const dot = (x: number, y: number, color: string, width = 1) =>
  `ops { rect { x: ${x} y: ${y} width: ${width} height: 1 color: "${color}" } }`;

/** A case whose scene has a blue ground, and then `world` and `screen` operations. */
export function caseOf(
  name: string,
  parts: Partial<Record<"size" | "world" | "screen" | "rest", string>> = {},
) {
  return `cases {
    name: ${quoted(name)}
    inline_scene {
      canvas { ${parts.size ?? "width: 64 height: 40"} }
      layers { name: "world" ops { fill: "#3D7799" } ${parts.world ?? ""} }
      layers { name: "hud" space: SCREEN ${dot(1, 1, "#FFFFFF")} ${parts.screen ?? ""} }
    }
    ${parts.rest ?? ""}
  }\n`;
}

/** Frames with these names. */
export const named = (...names: string[]) =>
  `frames { ${names.map((name) => `views { name: ${quoted(name)} }`).join(" ")} }`;

/** A PNG of R, G, B and A samples. */
export const pngOf = (width: number, samples: number[]) =>
  encode({ width, height: samples.length / 4 / width, data: Uint8Array.from(samples) });

/** A PNG that doesn't compress. Each has the same pixels, but for the R, G and B of `first`. */
export function noise(width: number, height: number, first: number[] = []) {
  const data = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update(
    Buffer.alloc(3 * width * height),
  );
  data.set(first);
  return encode({ width, height, channels: 3, data }, { zlib: { level: 0 } });
}

/** A Tiled map of square tiles. Larger than a pixel, each is its own part of the tileset's picture. */
export function mapOf(columns: number, rows: number, side: number, picture = "tiles.png") {
  const [across, down] = side === 1 ? [1, 1] : [columns, rows];
  const tiles = Array.from({ length: columns * rows }, (_, i) => 1 + (i % (across * down)));
  const tile = `tilewidth="${side}" tileheight="${side}"`;
  return `<map orientation="orthogonal" width="${columns}" height="${rows}" ${tile}>
    <tileset firstgid="1" name="t" ${tile} tilecount="${across * down}" columns="${across}">
      <image source="${picture}" width="${across * side}" height="${down * side}"/>
    </tileset>
    <layer name="ground" width="${columns}" height="${rows}"><data encoding="csv">${tiles.join()}</data></layer>
  </map>`;
}
