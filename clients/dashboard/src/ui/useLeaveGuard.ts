import { useEffect } from "preact/hooks";

/** Has the browser ask before it closes the page, while that would lose something. */
export function useLeaveGuard(wouldLose: () => boolean) {
  useEffect(() => {
    const guard = (event: Event) => wouldLose() && event.preventDefault();
    addEventListener("beforeunload", guard);
    return () => removeEventListener("beforeunload", guard);
  }, [wouldLose]);
}
