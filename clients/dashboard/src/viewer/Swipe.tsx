import { clamp } from "../pixels/geometry";
import { arrowKeys, handleKey } from "../ui/useKeys";

/** The divider between two pictures. `value` is a fraction of the width. */
export function Swipe({ value, onChange }: { value: number; onChange: (value: number) => void }) {
  return (
    <div
      class="swipe"
      role="slider"
      tabIndex={0}
      aria-label="Divider"
      aria-valuenow={Math.round(value * 100)}
      style={{ left: `${value * 100}%` }}
      onKeyDown={(event) =>
        handleKey(
          event,
          arrowKeys((dx) => onChange(clamp(value + dx / 100, 0, 1))),
        )
      }
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget: handle, pointerId, clientX }) => {
        const box = handle.parentElement?.getBoundingClientRect();
        if (!box || !handle.hasPointerCapture(pointerId)) return;
        onChange(clamp((clientX - box.left) / box.width, 0, 1));
      }}
    />
  );
}
