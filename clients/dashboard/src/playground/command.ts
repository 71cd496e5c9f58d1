import { shellPath, shellWord } from "../text/shell";
import { VALLEY } from "./examples";
import type { Settings } from "./settings";

export const needsSceneFile = ({ source }: Settings) => source !== VALLEY.text;

/** The command that draws the same pixels. Values follow "=", so none is taken for a flag. */
export function renderCommand(settings: Settings) {
  const { size, seed, tick, camera, text, textAt } = settings;
  return [
    "frameproof render",
    needsSceneFile(settings) && shellPath(settings.file),
    size && `--size=${size.width}x${size.height}`,
    seed !== 0 && `--seed=${seed}`,
    tick !== 0 && `--tick=${tick}`,
    (camera.x !== 0 || camera.y !== 0) && `--camera=${camera.x},${camera.y}`,
    settings.oneBit && "--target=one-bit",
    ...Object.entries(settings.variables).map(
      ([name, value]) => `--var=${shellWord(`${name}=${value}`)}`,
    ),
    text && `--text=${shellWord(`${textAt.x},${textAt.y}:${text}`)}`,
    "-o frame.png",
  ]
    .filter(Boolean)
    .join(" ");
}
