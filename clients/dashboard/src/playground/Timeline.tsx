import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/controls";
import { useKeys } from "../ui/useKeys";
import { NumberInput } from "./NumberInput";
import { MOST_TICK } from "./settings";

/** The slider covers this many ticks, around whichever is chosen. */
const SPAN = 600;
const TICKS_PER_SECOND = 60;

export function Timeline({ tick, onChange }: { tick: number; onChange: (tick: number) => void }) {
  const [playing, setPlaying] = useState(false);
  const latest = useRef({ tick, onChange });
  latest.current = { tick, onChange };
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => {
      latest.current.onChange(Math.min(latest.current.tick + 1, MOST_TICK));
    }, 1000 / TICKS_PER_SECOND);
    return () => clearInterval(timer);
  }, [playing]);
  useKeys({
    p: () => setPlaying(!playing),
    ",": () => onChange(Math.max(tick - 1, 0)),
    ".": () => onChange(Math.min(tick + 1, MOST_TICK)),
  });

  const start = tick - (tick % SPAN);
  return (
    <div class="timeline">
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        shortcut="P"
        onClick={() => setPlaying(!playing)}
      />
      <input
        type="range"
        aria-label="Scrub the tick"
        min={0}
        max={SPAN - 1}
        value={tick - start}
        aria-valuetext={`Tick ${tick}`}
        onInput={(event) =>
          onChange(Math.min(start + event.currentTarget.valueAsNumber, MOST_TICK))
        }
      />
      <span class="faint">Tick</span>
      <NumberInput label="Tick" value={tick} min={0} max={MOST_TICK} onChange={onChange} />
    </div>
  );
}
