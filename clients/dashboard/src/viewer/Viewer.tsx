import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { clamp, encloses, holds, type Point } from "../pixels/geometry";
import { counted, grouped } from "../text/words";
import { Choices, IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { arrowKeys, handleKey, useKeys } from "../ui/useKeys";
import { useScoped } from "../ui/useScoped";
import { useSize } from "../ui/useSize";
import { closeView, firstView, layOut } from "./layout";
import { Loupe } from "./Loupe";
import { Overview } from "./Overview";
import type { Painter } from "./painter";
import { Panes } from "./Panes";
import { areasOf, MODES, modesOf, type Mode, type Subject } from "./subject";
import { useBlink } from "./useBlink";
import { confined, viewOf, visibleRect, zoomed, type Viewport } from "./viewport";
import { ZoomControls } from "./ZoomControls";
import "./viewer.css";

const NO_SIZE = { width: 1, height: 1 };

/** Compares pictures. It stays mounted from one subject to the next, and keeps its settings. */
export function Viewer(props: {
  subject: Subject | undefined;
  /** The zoom is kept for as long as this stays the same. */
  scope: number;
  /** Fills the stage while there is no subject. */
  placeholder: ComponentChildren;
  footer: ComponentChildren;
  details: ComponentChildren;
}) {
  const { subject } = props;
  const size = subject?.size ?? NO_SIZE;
  const areas = subject ? areasOf(subject) : [];

  const [wantedMode, setMode] = useState<Mode>("side");
  const modes = subject ? modesOf(subject) : [];
  const mode = modes.includes(wantedMode) ? wantedMode : modes[0];
  const [grid, setGrid] = useState(true);
  const [markers, setMarkers] = useState(true);
  const [divider, setDivider] = useState(0.5);
  const blink = useBlink(mode === "blink");

  const stage = useRef<HTMLDivElement>(null);
  const layout = layOut(useSize(stage), mode === "side" ? 2 : 1, size);
  const [chosenView, chooseView] = useScoped<Viewport | "whole">(
    `${props.scope} ${size.width} ${size.height}`,
  );
  const wholeView = viewOf(size, layout.pane);
  const view =
    chosenView === "whole"
      ? wholeView
      : (chosenView ?? (subject ? firstView(subject, layout) : wholeView));
  const setView = (next: Viewport) => chooseView(confined(next, size));
  const visible = visibleRect(view, layout.pane);
  const unseen = areas.filter((area) => !encloses(visible, area)).length;

  const [hovered, setHovered] = useScoped<Point>(subject);
  const [picked, setPicked] = useScoped<Point>(subject);
  const [visited, setVisited] = useScoped<number>(subject);
  const pixel = hovered ?? picked ?? areas[0]?.first ?? { x: size.width >> 1, y: size.height >> 1 };

  function pick(at: Point) {
    setHovered(undefined);
    setPicked(at);
  }
  function visit(step: number) {
    const index = ((visited ?? (step > 0 ? -1 : 0)) + step + areas.length) % areas.length;
    const area = areas[index];
    if (!area) return;
    setVisited(index);
    pick(area.first);
    setView(closeView(area, size, layout));
  }
  function nudge(dx: number, dy: number) {
    const x = clamp(pixel.x + dx, 0, size.width - 1);
    const y = clamp(pixel.y + dy, 0, size.height - 1);
    pick({ x, y });
    if (!encloses(visible, { x, y, width: 1, height: 1 })) setView({ ...view, center: { x, y } });
  }
  function zoom(step: number) {
    const around = { x: pixel.x + 0.5, y: pixel.y + 0.5 };
    const inView = encloses(visible, { ...around, width: 0, height: 0 });
    setView(zoomed(view, step, inView ? around : undefined));
  }
  function annotate(painter: Painter) {
    if (grid) painter.grid(size);
    if (markers) for (const area of areas) painter.marker(area);
    if (hovered ?? picked) painter.cursor(pixel);
  }

  useKeys({
    "1": () => setMode("side"),
    "2": () => setMode("blink"),
    "3": () => setMode("swipe"),
    "4": () => setMode("highlight"),
    b() {
      setMode("blink");
      blink.flip();
    },
    "[": () => setDivider(Math.max(0, divider - 0.05)),
    "]": () => setDivider(Math.min(1, divider + 0.05)),
    n: () => visit(1),
    p: () => visit(-1),
    m: () => setMarkers(!markers),
    i: () => stage.current?.focus(),
  });

  return (
    <div class="viewer">
      <div class="toolbar">
        <Choices
          label="Way to compare"
          value={mode}
          onChange={setMode}
          choices={(Object.keys(MODES) as Mode[]).map((value, i) => ({
            value,
            label: MODES[value],
            title: `${MODES[value]} (${i + 1})`,
            disabled: !modes.includes(value),
          }))}
        />
        {areas.length > 0 && (
          <div class="cluster" role="group" aria-label="Changes">
            <IconButton
              icon="left"
              label="Previous change"
              shortcut="P"
              onClick={() => visit(-1)}
            />
            <output>
              {visited === undefined
                ? counted(areas.length, "area")
                : `${grouped(visited + 1)} of ${grouped(areas.length)}`}
            </output>
            <IconButton icon="right" label="Next change" shortcut="N" onClick={() => visit(1)} />
            <IconButton
              icon="marker"
              label="Boxes around changes"
              shortcut="M"
              pressed={markers}
              onClick={() => setMarkers(!markers)}
            />
          </div>
        )}
        <span class="spacer" />
        <ZoomControls
          scale={subject && view.scale}
          grid={grid}
          onZoom={zoom}
          onFit={() => chooseView("whole")}
          onGrid={setGrid}
        />
      </div>

      <div
        ref={stage}
        class={`stage ${layout.stacked ? "stacked" : ""}`}
        role="group"
        aria-label="Pictures. The arrow keys move from pixel to pixel."
        tabIndex={0}
        onMouseDown={(event) => {
          if (!subject) return;
          // A click leaves the arrow keys to the list, but still ends typing.
          event.preventDefault();
          if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
        }}
        onKeyDown={(event) => {
          if (!subject || event.defaultPrevented) return;
          handleKey(event, { ...arrowKeys(nudge), Escape: () => stage.current?.blur() });
        }}
      >
        {subject ? (
          <Panes
            subject={subject}
            mode={mode}
            layout={layout}
            view={view}
            showsBefore={blink.showsBefore}
            blinkControls={
              <IconButton
                icon={blink.running ? "pause" : "play"}
                label={blink.running ? "Stop blinking" : "Start blinking"}
                onClick={blink.toggle}
              />
            }
            divider={divider}
            onDivider={setDivider}
            annotate={annotate}
            onView={setView}
            onHover={(at) => setHovered(at && holds(size, at) ? at : undefined)}
            onPick={(at) => holds(size, at) && pick(at)}
          />
        ) : (
          props.placeholder
        )}
        <div class="cautions">
          {unseen > 0 && (
            <button
              type="button"
              class="caution"
              title="Show the whole frame (0)"
              onClick={() => chooseView("whole")}
            >
              <Icon name="alert" />
              {counted(unseen, `${subject?.fault ?? ""} area`)} not fully in view
            </button>
          )}
          {subject && view.scale < 1 && (
            <span class="caution" title="Pixels are averaged. Zoom in to see each one.">
              Reduced
            </span>
          )}
        </div>
      </div>

      {props.footer}

      <aside class="inspector" aria-label="Details">
        {subject && <Loupe subject={subject} at={pixel} density={layout.density} />}
        {subject && !encloses(visible, { x: 0, y: 0, ...size }) && (
          <Overview
            subject={subject}
            visible={visible}
            density={layout.density}
            onCenter={(center) => setView({ ...view, center })}
          />
        )}
        {props.details}
      </aside>
    </div>
  );
}
