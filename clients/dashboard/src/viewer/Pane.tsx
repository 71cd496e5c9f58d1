import type { CanvasHTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point, Size } from "../pixels/geometry";
import { Painter } from "./painter";
import { originOf, zoomed, type Viewport } from "./viewport";

interface Drawing {
  label: string;
  /** In the screen's own pixels. */
  size: Size;
  density: number;
  view: Viewport;
  paint: (painter: Painter) => void;
}

/** A canvas with one of its pixels to each of the screen's. */
export function Pane(props: Drawing & { events?: CanvasHTMLAttributes }) {
  const { size, density } = props;
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = ref.current?.getContext("2d");
    if (context) props.paint(new Painter(context, props.view, density));
  });
  return (
    <canvas
      ref={ref}
      role="img"
      aria-label={props.label}
      width={size.width}
      height={size.height}
      style={{ width: `${size.width / density}px`, height: `${size.height / density}px` }}
      {...props.events}
    />
  );
}

/** The point of the frame that a pane has under the pointer. */
export function pointUnder(
  event: MouseEvent & { currentTarget: HTMLCanvasElement },
  view: Viewport,
): Point {
  const canvas = event.currentTarget;
  const box = canvas.getBoundingClientRect();
  const origin = originOf(view, canvas);
  return {
    x: (((event.clientX - box.left) * canvas.width) / box.width - origin.x) / view.scale,
    y: (((event.clientY - box.top) * canvas.height) / box.height - origin.y) / view.scale,
  };
}

/** How far a wheel turns for one step of zoom. A touchpad sends many small turns. */
const WHEEL_STEP = 50;
/** A press that strays less than this is a click. */
const CLICK_SLACK = 3;

/** A pane that the pointer drags, zooms and inspects. */
export function LivePane(
  props: Drawing & {
    onView: (view: Viewport) => void;
    onHover: (pixel: Point | undefined) => void;
    onPick?: (pixel: Point) => void;
    /** Takes over a drag. What it returns is told how many frame pixels the pointer has moved. */
    startDrag?: (event: PointerEvent) => ((by: Point) => void) | undefined;
  },
) {
  const { view, density } = props;
  const drag = useRef<{ from: Point; moved: boolean; move: (by: Point) => void }>();
  const turned = useRef(0);
  const whole = ({ x, y }: Point) => ({ x: Math.floor(x), y: Math.floor(y) });
  const slide = (by: Point) =>
    props.onView({ ...view, center: { x: view.center.x - by.x, y: view.center.y - by.y } });

  const events: CanvasHTMLAttributes = {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const from = { x: event.clientX, y: event.clientY };
      drag.current = { from, moved: false, move: props.startDrag?.(event) ?? slide };
    },
    onPointerMove(event) {
      if (!drag.current) return props.onHover(whole(pointUnder(event, view)));
      const dx = event.clientX - drag.current.from.x;
      const dy = event.clientY - drag.current.from.y;
      drag.current.moved ||= Math.hypot(dx, dy) > CLICK_SLACK;
      const toFrame = density / view.scale;
      if (drag.current.moved) drag.current.move({ x: dx * toFrame, y: dy * toFrame });
    },
    onPointerUp(event) {
      if (drag.current?.moved === false) props.onPick?.(whole(pointUnder(event, view)));
    },
    onLostPointerCapture: () => (drag.current = undefined),
    onPointerLeave: () => props.onHover(undefined),
    onWheel(event) {
      event.preventDefault();
      turned.current += event.deltaMode === 0 ? event.deltaY : event.deltaY * WHEEL_STEP;
      if (Math.abs(turned.current) < WHEEL_STEP) return;
      props.onView(zoomed(view, -Math.sign(turned.current), pointUnder(event, view)));
      turned.current = 0;
    },
  };
  return <Pane {...props} events={events} />;
}
