import { useState } from "preact/hooks";
import { messageOf } from "../text/words";
import { assetOf, type Asset } from "./assets";
import type { NamedFile } from "./dropped";

const isScene = ({ name }: Asset) =>
  /\.(txtpb|tmx|tmj)$/i.test(name) && !name.endsWith("suite.txtpb");

/** JSON may be a scene, a map, a tileset or a sprite sheet. */
export const mayBeScene = (asset: Asset) => isScene(asset) || /\.json$/i.test(asset.name);

/** The user's files. A scene among those added is opened. */
export function useFiles(onScene: (name: string, source: string) => void) {
  const [assets, setAssets] = useState<Asset[]>([]);
  const [problem, setProblem] = useState<string>();
  const open = ({ name, bytes }: Asset) => onScene(name, new TextDecoder().decode(bytes));

  async function add(files: NamedFile[] | Promise<NamedFile[]>) {
    try {
      const added = await Promise.all((await files).map(([name, file]) => assetOf(name, file)));
      const names = new Set(added.map(({ name }) => name));
      setAssets((before) => [...before.filter(({ name }) => !names.has(name)), ...added]);
      setProblem(undefined);
      const scene =
        added.find((asset) => isScene(asset) && asset.name.endsWith(".txtpb")) ??
        added.find(isScene);
      if (scene) open(scene);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return {
    assets,
    problem,
    open,
    add: (files: Parameters<typeof add>[0]) => void add(files),
    remove: (asset: Asset) => setAssets(assets.filter((other) => other !== asset)),
  };
}

export type Files = ReturnType<typeof useFiles>;
