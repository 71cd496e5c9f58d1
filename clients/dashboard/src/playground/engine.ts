import { fromBase64 } from "../api/base64";
import type * as pb from "../api/messages";
import { checkClaims, readScene, render } from "../api/services";
import { pointOf, type Point } from "../pixels/geometry";
import { decodePicture } from "../pixels/picture";
import { assetOf, withFiles, type Asset } from "./assets";
import { coordinate, MOST_TICK } from "./settings";

/** How far the claims look from the view. */
export const PAN: Point = { x: 40, y: 24 };
export const TICKS = 8;

/** A scene that the daemon has read, with the files that it needs. */
export interface Compiled {
  scene: pb.SceneJson;
  assets: Asset[];
  layers: string[];
  fixedLayers: string[];
  warnings: string[];
}

export async function compile(
  name: string,
  source: string,
  others: Asset[],
  signal: AbortSignal,
): Promise<Compiled> {
  // A map's scene names the map's own file.
  const assets = [...others, await assetOf(name, new Blob([source]))];
  const read = await withFiles(assets, (files) => readScene({ name, files }, signal));
  const namesOf = (layers: { name?: string }[] = []) => layers.map((layer) => layer.name ?? "");
  return {
    scene: read.scene ?? {},
    assets,
    layers: namesOf(read.layers),
    fixedLayers: namesOf(read.layers?.filter(({ fixed }) => fixed)),
    warnings: read.warnings ?? [],
  };
}

export async function renderFrame(
  { scene, assets }: Compiled,
  view: pb.ViewJson,
  output: pb.OutputJson,
  signal?: AbortSignal,
) {
  const { frame } = await withFiles(assets, (files) =>
    render({ scene, files, view, output }, signal),
  );
  return frame ?? {};
}

export async function draw(
  compiled: Compiled,
  view: pb.ViewJson,
  stamp: { layer: string | undefined; overlay: boolean },
  signal: AbortSignal,
) {
  const output = { stamps: stamp.layer === undefined ? [] : [stamp.layer], images: stamp.overlay };
  const frame = await renderFrame(compiled, view, output, signal);
  const [measured] = frame.stamps ?? [];
  return {
    picture: decodePicture(fromBase64(frame.data ?? "")),
    stamp: measured,
    mask: measured?.image ? decodePicture(fromBase64(measured.image)) : undefined,
    missingCharacters: frame.missingCharacters ?? [],
  };
}
export type Drawn = Awaited<ReturnType<typeof draw>>;

async function check(
  { scene, assets }: Compiled,
  frames: pb.SequenceJson,
  claim: pb.ClaimJson,
  signal: AbortSignal,
) {
  const { claims } = await withFiles(assets, (files) =>
    checkClaims({ scene, files, frames, claims: [claim] }, signal),
  );
  return claims?.[0] ?? {};
}

export function checkPan(
  compiled: Compiled,
  view: pb.ViewJson,
  layer: string,
  signal: AbortSignal,
) {
  const from = pointOf(view.camera);
  const to = { x: coordinate(from.x + PAN.x), y: coordinate(from.y + PAN.y) };
  return check(
    compiled,
    { view, pan: { from, to } },
    { panInvariance: { layers: [layer] } },
    signal,
  );
}

export function checkTicks(
  compiled: Compiled,
  view: pb.ViewJson,
  tickDelta: pb.TickDeltaJson,
  signal: AbortSignal,
) {
  const from = view.tick ?? 0;
  const tickRange = { from, to: Math.min(from + TICKS, MOST_TICK) };
  return check(compiled, { view, tickRange }, { tickDelta }, signal);
}
