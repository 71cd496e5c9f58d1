import type { Rect } from "../pixels/geometry";
import { Pane, pointUnder } from "./Pane";
import { areasOf, type Subject } from "./subject";
import type { Viewport } from "./viewport";

/** In CSS pixels. */
const MOST = { width: 254, height: 150 };

/** The whole frame in small, with every change, and the part that is in view. */
export function Overview(props: {
  subject: Subject;
  visible: Rect;
  density: number;
  onCenter: (center: Viewport["center"]) => void;
}) {
  const { subject, density } = props;
  const { width, height } = subject.size;
  const scale = Math.min(MOST.width / width, MOST.height / height) * density;
  const view = { scale, center: { x: width / 2, y: height / 2 } };
  const follow = (event: PointerEvent & { currentTarget: HTMLCanvasElement }) => {
    if (event.buttons === 1) props.onCenter(pointUnder(event, view));
  };
  return (
    <section class="overview">
      <h3>Whole frame</h3>
      <Pane
        label="Whole frame"
        size={{ width: Math.round(MOST.width * density), height: Math.ceil(height * scale) }}
        density={density}
        view={view}
        events={{ onPointerDown: follow, onPointerMove: follow }}
        paint={(painter) => {
          painter.picture(subject.after.picture);
          for (const area of areasOf(subject)) painter.marker(area);
          painter.outline(props.visible);
        }}
      />
    </section>
  );
}
