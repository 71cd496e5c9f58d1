import type { CaseJson, ViewJson } from "../api/messages";
import { pointOf } from "../pixels/geometry";
import { baseName } from "./assets";
import { CLAIM_KINDS } from "./claimKinds";
import { needsSceneFile } from "./command";
import type { Compiled } from "./engine";
import { coordinate, MOST_TICK, type Settings } from "./settings";

export type ClaimSettings = Pick<Settings, "claim" | "claimed" | "excused" | "pan" | "ticks">;

/** The claim that the user has made, with its frames. There is none until it has a layer. */
export function claimOf(
  settings: ClaimSettings,
  view: ViewJson,
  layers: string[],
): CaseJson | undefined {
  const claimed = layers.filter((name) => settings.claimed.includes(name));
  if (!settings.claim || claimed.length === 0) return undefined;
  const kind = CLAIM_KINDS[settings.claim];
  const excused = layers.filter(
    (name) => settings.excused.includes(name) && !claimed.includes(name),
  );
  const { camera, tick = 0, ...rest } = view;
  const from = pointOf(camera);
  const to = { x: coordinate(from.x + settings.pan.x), y: coordinate(from.y + settings.pan.y) };
  return {
    frames:
      kind.over === "pan"
        ? { view: { ...rest, tick }, pan: { from, to } }
        : {
            view: { ...rest, camera },
            tickRange: { from: tick, to: Math.min(tick + settings.ticks, MOST_TICK) },
          },
    claims: [kind.claim(claimed, excused)],
  };
}

/** A message's fields in text format, leaving out what is at its default. */
function fieldsOf(message: object): string[] {
  return Object.entries(message).flatMap(([key, given]: [string, unknown]) => {
    const name = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    const isMap = key === "variables";
    const values: unknown[] = isMap
      ? Object.entries(given as Record<string, string>).map(([key, value]) => ({ key, value }))
      : [given].flat();
    return values.flatMap((value) => {
      if (value === undefined || value === 0 || (key === "target" && value === "COLOR")) return [];
      if (key === "target") return [`${name}: ${value as string}`];
      if (typeof value !== "object") return [`${name}: ${JSON.stringify(value)}`];
      const inner = fieldsOf(value ?? {});
      return inner.length > 0 ? [`${name} { ${inner.join(" ")} }`] : [];
    });
  });
}

/** The case that checks the claim, or with none holds the frame to a golden. */
export function suiteCase(settings: Settings, view: ViewJson, { scene, layers }: Compiled) {
  const { file, size } = settings;
  const claim = claimOf(settings, view, layers);
  const ownFile = needsSceneFile(settings);
  // A case can't resize a scene's file.
  const inline = size && (!ownFile || scene.maps?.[0]?.file === file);
  const sceneOfMap = { canvas: size, maps: scene.maps, layers: scene.layers };
  const lines = [
    ...fieldsOf({ name: baseName(file).replace(/\.[^.]*$/, "") }),
    ...(inline && ownFile ? fieldsOf({ inlineScene: sceneOfMap }) : []),
    ...(inline && !ownFile
      ? [`inline_scene { ${fieldsOf({ canvas: size }).join("")} world {} }`]
      : []),
    ...(size && !inline ? [`# Give the scene this: ${fieldsOf({ canvas: size }).join("")}`] : []),
    ...(ownFile && !inline ? fieldsOf({ scene: file }) : []),
    ...fieldsOf(claim ? { ...claim, goldens: false } : { frames: { view } }),
  ];
  return `cases {\n${lines.map((line) => `  ${line}\n`).join("")}}`;
}
