import { useEffect, useState } from "preact/hooks";

/** Slow enough to be safe for people whom flashing harms. */
const MILLISECONDS = 500;

/** Alternates between two pictures while it is `active`. */
export function useBlink(active: boolean) {
  const [showsBefore, setShowsBefore] = useState(false);
  const [running, setRunning] = useState(
    () => !matchMedia("(prefers-reduced-motion: reduce)").matches,
  );
  useEffect(() => {
    if (!active || !running) return;
    const timer = setInterval(() => setShowsBefore((shown) => !shown), MILLISECONDS);
    return () => clearInterval(timer);
  }, [active, running]);
  return {
    showsBefore,
    running,
    toggle: () => setRunning(!running),
    flip() {
      setRunning(false);
      setShowsBefore(!showsBefore);
    },
  };
}
