import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { holds, rectOf, type Point } from "../pixels/geometry";
import { rgba, type Picture } from "../pixels/picture";
import { spelledSize } from "../text/words";
import { arrowKeys, handleKey } from "../ui/useKeys";
import { useScoped } from "../ui/useScoped";
import { useSize } from "../ui/useSize";
import { layOut } from "../viewer/layout";
import { LivePane } from "../viewer/Pane";
import { confined, viewOf, zoomed, type Viewport } from "../viewer/viewport";
import { ZoomControls } from "../viewer/ZoomControls";
import type { Drawn } from "./engine";
import { coordinate } from "./settings";

const WRITTEN = rgba(255, 255, 255);
const STAMP = rgba(0, 229, 255, 200);
const SHADE = rgba(10, 12, 24, 150);

const overlayOf = (mask: Picture): Picture => ({
  ...mask,
  pixels: mask.pixels.map((color) => (color === WRITTEN ? STAMP : SHADE)),
});

/** The playground's frame. Dragging it moves the scene's camera. */
export function Screen(props: {
  drawn: Drawn | undefined;
  /** Why the frame isn't that of the settings, if it isn't. */
  problem: ComponentChildren;
  busy: boolean;
  camera: Point;
  onCamera: (camera: Point) => void;
  tools: ComponentChildren;
  probe: (picture: Picture, at: Point) => ComponentChildren;
  footer: ComponentChildren;
}) {
  const { drawn, camera } = props;
  const size = drawn?.picture ?? { width: 1, height: 1 };
  const stage = useRef<HTMLDivElement>(null);
  const layout = layOut(useSize(stage), 1, size);
  const [chosenView, chooseView] = useScoped<Viewport>(spelledSize(size));
  const view = chosenView ?? viewOf(size, layout.pane);
  const [grid, setGrid] = useState(true);
  const [hovered, setHovered] = useState<Point>();
  const mask = drawn?.mask;
  const overlay = useMemo(() => mask && overlayOf(mask), [mask]);
  const pan = (dx: number, dy: number) =>
    props.onCamera({ x: coordinate(camera.x + dx), y: coordinate(camera.y + dy) });

  return (
    <section class="screen" aria-label="Frame" aria-busy={props.busy}>
      <div class="toolbar">
        {props.tools}
        <span class="spacer" />
        <ZoomControls
          scale={drawn && view.scale}
          grid={grid}
          onZoom={(step) => chooseView(zoomed(view, step))}
          onFit={() => chooseView(undefined)}
          onGrid={setGrid}
        />
      </div>
      <div
        ref={stage}
        class={`stage ${props.problem ? "outdated" : ""}`}
        role="group"
        aria-label="The frame. The arrow keys move the camera."
        tabIndex={0}
        onKeyDown={(event) => handleKey(event, arrowKeys(pan))}
      >
        {drawn && (
          <figure class="pane">
            <figcaption>
              <span class="faint">{spelledSize(size)} · drag to move the camera</span>
              {hovered && holds(size, hovered) && props.probe(drawn.picture, hovered)}
            </figcaption>
            <LivePane
              label="Rendered frame"
              size={layout.pane}
              density={layout.density}
              view={view}
              paint={(painter) => {
                painter.picture(drawn.picture);
                if (overlay) painter.overlay(overlay);
                if (grid) painter.grid(size);
                if (overlay && drawn.stamp?.bounds)
                  painter.marker(rectOf(drawn.stamp.bounds), "#00e5ff");
              }}
              onView={(next) => chooseView(confined(next, size))}
              onHover={setHovered}
              startDrag={(event) => (event.shiftKey ? undefined : (by) => pan(-by.x, -by.y))}
            />
          </figure>
        )}
        {props.problem}
      </div>
      {props.footer}
    </section>
  );
}
