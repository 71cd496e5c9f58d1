import type { Changes } from "./changes";
import { rgba, type Picture } from "./picture";

const MARK = rgba(255, 45, 120);

/**
 * The picture in dark greys, with its changed pixels bright. To be shown `block` times smaller,
 * each change fills its whole block, so that none fades away.
 */
export function highlight(picture: Picture, changes: Changes, block: number): Picture {
  const { width, height, mask } = changes;
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      pixels[y * width + x] = dimmed(picture.pixels[y * picture.width + x] ?? 0);
    }
  }
  for (let i = mask.indexOf(1); i >= 0; i = mask.indexOf(1, i + 1)) {
    if (pixels[i] === MARK) continue;
    const left = Math.floor((i % width) / block) * block;
    const top = Math.floor(i / width / block) * block;
    for (let y = top; y < top + block; y++) {
      pixels.fill(MARK, y * width + left, y * width + Math.min(width, left + block));
    }
  }
  return { width, height, pixels };
}

function dimmed(color: number) {
  const light = (color & 255) * 2 + ((color >>> 8) & 255) * 5 + ((color >>> 16) & 255);
  const grey = 22 + ((light * (color >>> 24) * 3) >> 14);
  return rgba(grey, grey, grey + 4);
}
