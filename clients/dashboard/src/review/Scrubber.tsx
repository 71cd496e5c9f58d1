import { useMemo } from "preact/hooks";
import { clamp } from "../pixels/geometry";
import { counted, grouped } from "../text/words";
import { IconButton } from "../ui/controls";
import { labelOf } from "../ui/Status";
import { handleKey } from "../ui/useKeys";
import { UNDECIDED, type Decisions } from "./decisions";
import { changedPixels, isFailure, isReviewable, type FrameItem } from "./items";

const MOST_BARS = 200;
/** In CSS pixels. */
const WIDEST_BAR = 40;

/** Failures outrank the rest, and then more pixels outrank fewer. */
const worseOf = (a: FrameItem, b: FrameItem) =>
  (Number(isFailure(b)) - Number(isFailure(a)) || changedPixels(b) - changedPixels(a)) > 0 ? b : a;

/** In a long sequence a bar stands for several frames, and shows the worst, so none is hidden. */
function barsOf(frames: FrameItem[]) {
  const span = Math.ceil(frames.length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(frames.length / span) }, (_, i) => {
    const members = frames.slice(i * span, (i + 1) * span);
    return { worst: members.reduce(worseOf), reviewable: members.filter(isReviewable) };
  });
  const most = frames.reduce((largest, item) => Math.max(largest, changedPixels(item)), 0);
  return { span, bars, most };
}

/** As a percentage. One pixel is still plain to see. */
function heightOf(item: FrameItem, most: number) {
  if (item.status === "passed") return 6;
  return changedPixels(item) > 0 ? 20 + (80 * changedPixels(item)) / most : 100;
}

/** A case's frames in order, as a chart of their changed pixels. */
export function Scrubber(props: {
  item: FrameItem;
  decisions: Decisions;
  onSelect: (item: FrameItem) => void;
}) {
  const { item, decisions } = props;
  const frames = item.sequence;
  const { span, bars, most } = useMemo(() => barsOf(frames), [frames]);
  const go = (position: number) =>
    props.onSelect(frames[clamp(position, 0, frames.length - 1)] ?? item);
  const follow = ({ currentTarget, clientX }: PointerEvent & { currentTarget: Element }) => {
    const box = currentTarget.getBoundingClientRect();
    const bar = Math.floor(((clientX - box.left) / box.width) * bars.length);
    props.onSelect(bars[clamp(bar, 0, bars.length - 1)]?.worst ?? item);
  };
  const decisionOf = (members: FrameItem[]) => {
    const made = members.map((member) => decisions.of(member));
    if (made.includes("REJECTED")) return "REJECTED";
    return made.length === 0 || made.includes(UNDECIDED) ? "" : "ACCEPTED";
  };
  const place = `Frame ${grouped(item.position + 1)} of ${grouped(frames.length)}`;

  return (
    <div class="scrubber">
      <div class="legend">
        <IconButton
          icon="left"
          label="Frame before"
          shortcut="←"
          onClick={() => go(item.position - 1)}
        />
        <IconButton
          icon="right"
          label="Frame after"
          shortcut="→"
          onClick={() => go(item.position + 1)}
        />
        <output>{place}</output>
        <span class="spacer" />
        {most > 0 && <span class="faint">Changed pixels in each frame, up to {grouped(most)}</span>}
      </div>
      <div
        class={`chart ${bars.length > 80 ? "dense" : ""}`}
        style={{ maxWidth: `${bars.length * WIDEST_BAR}px` }}
        role="slider"
        tabIndex={0}
        aria-label="Frame of the sequence"
        aria-valuemin={1}
        aria-valuemax={frames.length}
        aria-valuenow={item.position + 1}
        aria-valuetext={`${place}: ${labelOf(item.status)}`}
        onKeyDown={(event) =>
          handleKey(event, { Home: () => go(0), End: () => go(frames.length - 1) })
        }
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          follow(event);
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) follow(event);
        }}
      >
        {bars.map(({ worst, reviewable }, i) => (
          <span
            key={i}
            class={`bar ${worst.status} ${decisionOf(reviewable)} ${i === Math.floor(item.position / span) ? "current" : ""}`}
            title={`${worst.name}: ${changedPixels(worst) ? counted(changedPixels(worst), "changed pixel") : worst.status}`}
          >
            <span style={{ height: `${heightOf(worst, most)}%` }} />
          </span>
        ))}
      </div>
    </div>
  );
}
