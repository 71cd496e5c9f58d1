import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../text/words";
import { useObserved } from "../ui/observable";
import { assetOf, baseName, textOf, type Asset } from "./assets";
import { droppedFiles, type NamedFile } from "./dropped";
import { VALLEY } from "./examples";
import { settingsFor } from "./settings";
import type { Session } from "./useSession";
import { workspace } from "./workspace";

const isText = ({ name }: Asset) => /\.txtpb$/i.test(name) && !/suite\.txtpb$/i.test(name);

/** JSON may be a scene, a map, a tileset or a sprite sheet. */
export const mayBeScene = (asset: Asset) => isText(asset) || /\.(tmx|tmj|json)$/i.test(asset.name);

function isScene(asset: Asset) {
  if (!/\.json$/i.test(asset.name)) return mayBeScene(asset);
  try {
    return Object.keys(JSON.parse(textOf(asset)) as object).some(
      (key) => key === "layers" || key === "world",
    );
  } catch {
    return false;
  }
}

/** Takes the user's files, from a drop anywhere on the page or from `add`. */
export function useFiles(session: Session) {
  useObserved(workspace);
  const [problems, setProblems] = useState<string[]>([]);
  const latest = useRef(session);
  latest.current = session;

  function open(asset: Asset) {
    const { oneBit } = latest.current.settings;
    latest.current.open({
      ...settingsFor(VALLEY),
      oneBit,
      file: asset.name,
      source: textOf(asset),
    });
  }

  /** A scene among them is opened, unless it is a map that the open scene names. */
  async function take(files: NamedFile[] | Promise<NamedFile[]>, mayOpen: boolean) {
    const read = await Promise.allSettled((await files).map(([name, file]) => assetOf(name, file)));
    const added = read.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
    setProblems(
      read.flatMap((each) => (each.status === "rejected" ? [messageOf(each.reason)] : [])),
    );
    workspace.put(added);
    if (!mayOpen) return;
    const { file, source } = latest.current.settings;
    const again = added.find(({ name }) => name === file);
    if (again) return latest.current.change({ source: textOf(again) });
    const isNamed = ({ name }: Asset) => source.includes(baseName(name));
    const scenes = added.filter((asset) => asset.bytes.length > 0 && isScene(asset));
    const scene = scenes.find(isText) ?? (scenes.some(isNamed) ? undefined : scenes[0]);
    if (scene) open(scene);
  }
  const add = (files: Parameters<typeof take>[0], mayOpen = true) =>
    void take(files, mayOpen).catch((error: unknown) => setProblems([messageOf(error)]));

  useEffect(() => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The editor would paste the file's text.
      event.stopPropagation();
      event.preventDefault();
      if (event.type === "drop") add(droppedFiles(event.dataTransfer));
    };
    const abort = new AbortController();
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, listener, { capture: true, signal: abort.signal });
    return () => abort.abort();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `add` reads only `latest`.
  }, []);

  return { all: workspace.files, problems, open, add };
}

export type Files = ReturnType<typeof useFiles>;
