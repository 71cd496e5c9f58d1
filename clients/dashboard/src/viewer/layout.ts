import { union, type Rect, type Size } from "../pixels/geometry";
import type { Subject } from "./subject";
import { viewOf, type Viewport } from "./viewport";

/** In CSS pixels, as in the style sheet. */
const CAPTION_HEIGHT = 30;
const GAP = 1;
const CLOSEST = 16;

export interface Layout {
  stacked: boolean;
  /** In the screen's own pixels. */
  pane: Size;
  density: number;
}

/** Divides the stage between panes: in a row, unless a column shows the frame larger. */
export function layOut(stage: Size & { density: number }, panes: number, frame: Size): Layout {
  const { density } = stage;
  const divided = (columns: number, rows: number) => {
    const share = (length: number, parts: number) => (length - GAP * (parts - 1)) / parts;
    return {
      width: Math.max(1, Math.floor(share(stage.width, columns) * density)),
      height: Math.max(1, Math.floor((share(stage.height, rows) - CAPTION_HEIGHT) * density)),
    };
  };
  const [row, column] = [divided(panes, 1), divided(1, panes)];
  const stacked = viewOf(frame, column).scale > viewOf(frame, row).scale;
  return { stacked, pane: stacked ? column : row, density };
}

/** An area, as close as leaves room around it. */
export function closeView(area: Rect, { pane, density }: Layout): Viewport {
  const room = { width: pane.width * 0.8, height: pane.height * 0.8 };
  return viewOf(area, room, CLOSEST * density);
}

/** The whole frame if every pixel of it can be shown, and else every change, as close as may be. */
export function firstView(subject: Subject, layout: Layout): Viewport {
  const whole = viewOf(subject.size, layout.pane, CLOSEST * 2 * layout.density);
  const [first, ...others] = subject.changes?.areas ?? [];
  if (whole.scale >= 1 || !first) return whole;
  const close = closeView(others.reduce<Rect>(union, first), layout);
  return close.scale > whole.scale ? close : whole;
}
