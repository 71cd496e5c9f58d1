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
