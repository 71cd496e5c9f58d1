import { pointOf } from "../pixels/geometry";
import type { FrameItem, Item } from "./items";

/** The frames whose pixels changed as `item`'s did, in the same place on screen or in the world. */
export function withSameChange(item: Item, items: Item[]): FrameItem[] {
  const own = changeOf(item);
  if (!own) return [];
  return items.filter((other): other is FrameItem => {
    if (other === item || fingerprintOf(other) !== own.fingerprint) return false;
    const change = changeOf(other);
    return change?.onScreen === own.onScreen || (!!own.inWorld && change?.inWorld === own.inWorld);
  });
}

const fingerprintOf = (item: Item) =>
  item.kind === "frame" && item.status === "changed"
    ? item.frame.comparison?.difference?.fingerprint
    : undefined;

function changeOf(item: Item) {
  const fingerprint = fingerprintOf(item);
  if (!fingerprint || item.kind !== "frame") return undefined;
  const { comparison, view } = item.frame;
  const { x, y } = pointOf(comparison?.difference?.bounds);
  const camera = pointOf(view?.camera);
  return { fingerprint, onScreen: `${x},${y}`, inWorld: view && `${x + camera.x},${y + camera.y}` };
}
