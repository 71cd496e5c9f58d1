import type { PointJson, RectJson } from "../api/messages";

export interface Point {
  x: number;
  y: number;
}
export interface Size {
  width: number;
  height: number;
}
export type Rect = Point & Size;

export const pointOf = (point?: PointJson): Point => ({ x: point?.x ?? 0, y: point?.y ?? 0 });

/** A game's camera may lie between pixels. It is given to a millionth of one. */
export const cameraOf = (point?: PointJson): Point => {
  const join = (whole = 0, fraction: number | string = 0) =>
    Number((whole + Number(fraction)).toFixed(6));
  return { x: join(point?.x, point?.fractionX), y: join(point?.y, point?.fractionY) };
};

export const rectOf = (rect?: RectJson): Rect => ({
  ...pointOf(rect),
  width: rect?.width ?? 0,
  height: rect?.height ?? 0,
});

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(high, value));

export const holds = (size: Size, { x, y }: Point) =>
  x >= 0 && y >= 0 && x < size.width && y < size.height;

export const encloses = (outer: Rect, inner: Rect) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

export function union(a: Rect, b: Rect): Rect {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

export const sizeAround = (a: Size, b: Size): Size => ({
  width: Math.max(a.width, b.width),
  height: Math.max(a.height, b.height),
});

export const sameSize = (a: Size, b: Size) => a.width === b.width && a.height === b.height;
