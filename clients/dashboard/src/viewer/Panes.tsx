import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Point } from "../pixels/geometry";
import { highlight } from "../pixels/highlight";
import { isExact } from "../pixels/picture";
import { capitalized, spelledSize } from "../text/words";
import type { Layout } from "./layout";
import type { Painter } from "./painter";
import { LivePane } from "./Pane";
import type { Mode, Side, Subject } from "./subject";
import { Swipe } from "./Swipe";
import type { Viewport } from "./viewport";

const Caption = ({ side }: { side: Side }) => (
  <span>
    <b>{side.label}</b> <span class="faint">{spelledSize(side.picture)}</span>
  </span>
);

/** A subject's pictures, arranged for a mode. */
export function Panes(props: {
  subject: Subject;
  mode: Mode | undefined;
  layout: Layout;
  view: Viewport;
  /** Which picture blinking has on show. */
  showsBefore: boolean;
  blinkControls: ComponentChildren;
  divider: number;
  onDivider: (divider: number) => void;
  /** Draws what goes over every pane's pictures. */
  annotate: (painter: Painter) => void;
  onView: (view: Viewport) => void;
  onHover: (pixel: Point | undefined) => void;
  onPick: (pixel: Point) => void;
}) {
  const { subject, mode, layout, view, divider } = props;
  const { before, after, changes, reported, fault } = subject;
  const highlights = mode === "highlight" || (mode === "side" && !before);
  const block = Math.max(1, Math.round(1 / view.scale));
  const highlighted = useMemo(() => {
    if (!highlights) return undefined;
    return changes && isExact(after.picture)
      ? highlight(after.picture, changes, block)
      : reported?.marks;
  }, [highlights, after, changes, reported, block]);

  const canvas = (label: string, paint: (painter: Painter) => void) => (
    <LivePane
      label={label}
      size={layout.pane}
      density={layout.density}
      view={view}
      paint={(painter) => {
        paint(painter);
        props.annotate(painter);
      }}
      onView={props.onView}
      onHover={props.onHover}
      onPick={props.onPick}
    />
  );
  const pane = (side: Side, controls?: ComponentChildren) => (
    <figure class="pane">
      <figcaption>
        {controls}
        <Caption side={side} />
      </figcaption>
      {canvas(side.label, (painter) => painter.picture(side.picture))}
    </figure>
  );

  if (highlighted) {
    return (
      <>
        {mode === "side" && pane(after)}
        {pane({ label: `${capitalized(fault)} pixels`, picture: highlighted })}
      </>
    );
  }
  if (!before) return pane(after);
  if (mode === "blink") return pane(props.showsBefore ? before : after, props.blinkControls);
  if (mode === "swipe") {
    return (
      <figure class="pane">
        <figcaption>
          <Caption side={before} />
          <span class="faint">|</span>
          <Caption side={after} />
        </figcaption>
        {canvas(`${before.label} on the left, ${after.label} on the right`, (painter) => {
          painter.within(0, divider, () => painter.picture(before.picture));
          painter.within(divider, 1, () => painter.picture(after.picture));
        })}
        <Swipe value={divider} onChange={props.onDivider} />
      </figure>
    );
  }
  return (
    <>
      {pane(before)}
      {pane(after)}
    </>
  );
}
