import { fromBase64 } from "../api/base64";
import type * as pb from "../api/messages";
import { checkClaims, readScene, render } from "../api/services";
import type { Size } from "../pixels/geometry";
import { decodePicture } from "../pixels/picture";
import { withFiles, type Asset } from "./assets";
import { Supply } from "./supply";

/** A scene that the daemon has read, with the files that it needs. */
export interface Compiled {
  scene: pb.SceneJson;
  assets: Asset[];
  canvas: Size;
  layers: string[];
  fixedLayers: string[];
  /** The file and line that shows each variable. */
  shown: Map<string, string>;
  /** As in Supply. */
  aliases: Map<string, string>;
  warnings: string[];
}

export class MissingFiles extends Error {
  constructor(readonly names: string[]) {
    super(`The scene needs ${names.join(", ")}.`);
  }
}

/** What the last scene asked for. Giving those at once saves a call for each, at every key. */
let last = { scene: "", names: [] as string[] };

/** Sends only those of `files` that the scene asks for. */
export async function compile(
  source: Asset,
  files: ReadonlyMap<string, Asset>,
  canvas: Size | undefined,
  signal: AbortSignal,
): Promise<Compiled> {
  const { name } = source;
  const supply = new Supply(files);
  supply.assets.set(name, source);
  if (last.scene === name) {
    supply.addExact(last.names);
    supply.addAlike(last.names);
  }
  for (;;) {
    const assets = [...supply.assets.values()];
    last = { scene: name, names: [...supply.assets.keys()] };
    const read = await withFiles(assets, (files) =>
      readScene({ name, files, canvas, listAbsent: true }, signal),
    );
    const { absent = [], missing = [] } = read;
    if (
      supply.addExact(absent) ||
      (missing.length > 0 && (supply.addAlike(missing) || supply.addAlike(absent)))
    )
      continue;
    if (missing.length > 0) throw new MissingFiles(missing);
    const namesOf = (layers: { name?: string }[] = []) => layers.map((layer) => layer.name ?? "");
    return {
      scene: read.scene ?? {},
      assets,
      canvas: { width: read.canvas?.width ?? 0, height: read.canvas?.height ?? 0 },
      layers: namesOf(read.layers),
      fixedLayers: namesOf(read.layers?.filter(({ fixed }) => fixed)),
      shown: new Map(read.variables?.map(({ name = "", place = "" }) => [name, place])),
      aliases: supply.aliases,
      warnings: read.warnings ?? [],
    };
  }
}

/** A file that is too large for one reply comes in parts. */
export async function renderFrame(
  { scene, assets }: Compiled,
  view: pb.ViewJson,
  output: pb.OutputJson,
  signal?: AbortSignal,
) {
  const from = (offset: number) =>
    withFiles(assets, (files) =>
      render({ scene, files, view, output, offset: String(offset) }, signal),
    );
  const first = await from(0);
  const data = new Uint8Array(Number(first.size ?? 0));
  for (let offset = 0; offset < data.length;) {
    const { frame } = offset === 0 ? first : await from(offset);
    if (!frame?.data) throw new Error("The daemon sent only a part of the frame.");
    const part = fromBase64(frame.data);
    data.set(part, offset);
    offset += part.length;
  }
  return { ...first.frame, data };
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
    picture: decodePicture(frame.data),
    stamp: measured,
    mask: measured?.image ? decodePicture(fromBase64(measured.image)) : undefined,
    missingCharacters: frame.missingCharacters ?? [],
  };
}
export type Drawn = Awaited<ReturnType<typeof draw>>;

export async function check(
  { scene, assets }: Compiled,
  { frames, claims }: pb.CaseJson,
  signal: AbortSignal,
) {
  const response = await withFiles(assets, (files) =>
    checkClaims({ scene, files, frames, claims }, signal),
  );
  return response.claims?.[0] ?? {};
}
