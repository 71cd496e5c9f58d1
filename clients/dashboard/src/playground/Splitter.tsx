import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../pixels/geometry";
import { withStorage } from "../ui/storage";
import { handleKey } from "../ui/useKeys";

const KEY = "frameproof-editor-share";
/** Percentages of the page's width. */
const [LEAST, USUAL, MOST] = [20, 35, 55];

/** Sets its parent's `--editor-width`, and remembers it. */
export function Splitter() {
  const ref = useRef<HTMLDivElement>(null);
  const [wanted, setShare] = useState(
    () => Number(withStorage(() => localStorage.getItem(KEY))) || USUAL,
  );
  const share = clamp(wanted, LEAST, MOST);
  useLayoutEffect(() => {
    ref.current?.parentElement?.style.setProperty("--editor-width", `${share}%`);
    withStorage(() => localStorage.setItem(KEY, String(share)));
  }, [share]);
  return (
    <div
      ref={ref}
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label="Editor's width"
      aria-orientation="vertical"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(share)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId))
          setShare((100 * event.clientX) / innerWidth);
      }}
      onKeyDown={(event) =>
        handleKey(event, {
          ArrowLeft: () => setShare(share - 2),
          ArrowRight: () => setShare(share + 2),
        })
      }
    />
  );
}
