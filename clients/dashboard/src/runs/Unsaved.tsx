import { counted } from "../text/words";
import { Icon } from "../ui/Icon";
import { useObserved } from "../ui/observable";
import { useLeaveGuard } from "../ui/useLeaveGuard";
import { openRuns } from "./openRuns";

/** Says, on every page, which decisions the daemon doesn't have. */
export function Unsaved({ path }: { path: string }) {
  useObserved(openRuns);
  useLeaveGuard(openRuns.isSaving);
  const links = openRuns.unsettled.map(([id, { decisions }]) => {
    const { unsaved } = decisions;
    // The run's own page tells what went wrong.
    if (unsaved === 0 && path === `/runs/${id}`) return null;
    return (
      <a key={id} href={`#/runs/${id}`} class={unsaved > 0 ? "warn" : "bad"}>
        <Icon name={unsaved > 0 ? "history" : "alert"} />
        Run {id}:{" "}
        {unsaved > 0 ? `${counted(unsaved, "decision")} still being saved` : "not all was saved"}
      </a>
    );
  });
  return (
    <div class="unsaved" role="status" aria-label="Unsaved decisions">
      {links}
    </div>
  );
}
