import { clamp, union, type Rect, type Size } from "../pixels/geometry";
import { areasOf, type Subject } from "./subject";
import { viewOf, type Viewport } from "./viewport";

/** In CSS pixels, as in the style sheet. */
const CAPTION_HEIGHT = 30;
const GAP = 8;
/** In CSS pixels to each of the frame's. */
const LEGIBLE = 2;
const CLOSEST = 12;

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

/** An area, as close as leaves room around it, and with no more than need be beyond the frame. */
export function closeView(area: Rect, frame: Size, { pane, density }: Layout): Viewport {
  const within = (share: number, most: number) =>
    viewOf(area, { width: pane.width * share, height: pane.height * share }, most * density);
  const [roomy, tight] = [within(0.5, CLOSEST), within(0.9, LEGIBLE)];
  const { scale, center } = roomy.scale > tight.scale ? roomy : tight;
  const inside = (middle: number, shown: number, length: number) => {
    const reach = (shown * 0.48) / scale;
    return 2 * reach > length ? length / 2 : clamp(middle, reach, length - reach);
  };
  return {
    scale,
    center: {
      x: inside(center.x, pane.width, frame.width),
      y: inside(center.y, pane.height, frame.height),
    },
  };
}

/** The whole frame if its pixels can be told apart, and else a closer view of every change. */
export function firstView(subject: Subject, layout: Layout): Viewport {
  const { size } = subject;
  const whole = viewOf(size, layout.pane);
  const [first, ...others] = areasOf(subject);
  if (whole.scale >= LEGIBLE * layout.density || !first) return whole;
  const close = closeView(others.reduce<Rect>(union, first), size, layout);
  return close.scale > whole.scale ? close : whole;
}
