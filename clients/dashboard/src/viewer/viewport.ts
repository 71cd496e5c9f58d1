import { clamp, type Point, type Rect, type Size } from "../pixels/geometry";

/** Which part of a frame a pane shows. Panes are measured in the screen's own pixels. */
export interface Viewport {
  /** Screen pixels to each of the frame's: a whole number, or one over a whole number. */
  scale: number;
  /** The point of the frame that is in the middle of the pane. */
  center: Point;
}

const REDUCTIONS = [64, 32, 16, 12, 8, 6, 4, 3, 2].map((times) => 1 / times);
const SCALES = [...REDUCTIONS, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 48, 64, 96];

/** The largest view of all of `area`. */
export function viewOf(area: Size & Partial<Point>, pane: Size, most = Infinity): Viewport {
  const room = Math.min(pane.width / area.width, pane.height / area.height, most);
  return {
    scale: SCALES.findLast((scale) => scale <= room) ?? Math.min(...SCALES),
    center: { x: (area.x ?? 0) + area.width / 2, y: (area.y ?? 0) + area.height / 2 },
  };
}

/** Zooms one step in (1) or out (-1), around a point of the frame that stays where it is. */
export function zoomed(view: Viewport, step: number, around = view.center): Viewport {
  const scale = SCALES[SCALES.indexOf(view.scale) + step] ?? view.scale;
  const kept = (axis: "x" | "y") =>
    around[axis] + ((view.center[axis] - around[axis]) * view.scale) / scale;
  return { scale, center: { x: kept("x"), y: kept("y") } };
}

/** Keeps some of the frame in sight. */
export const confined = ({ scale, center }: Viewport, frame: Size): Viewport => ({
  scale,
  center: { x: clamp(center.x, 0, frame.width), y: clamp(center.y, 0, frame.height) },
});

/** Where the frame's corner is in the pane. It is whole, so that pixels are crisp. */
export const originOf = ({ scale, center }: Viewport, pane: Size): Point => ({
  x: Math.round(pane.width / 2 - center.x * scale),
  y: Math.round(pane.height / 2 - center.y * scale),
});

/** The part of the frame's plane that the pane shows. */
export function visibleRect(view: Viewport, pane: Size): Rect {
  const origin = originOf(view, pane);
  return {
    x: -origin.x / view.scale,
    y: -origin.y / view.scale,
    width: pane.width / view.scale,
    height: pane.height / view.scale,
  };
}

export const spelledScale = (scale: number) =>
  scale >= 1 ? `${scale}×` : `1/${Math.round(1 / scale)}×`;
