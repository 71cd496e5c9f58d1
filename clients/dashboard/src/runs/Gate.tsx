import type { RunJson } from "../api/messages";
import { Badge } from "../ui/Status";

/** What a merge gate makes of a run. */
export function Gate({ run }: { run: RunJson }) {
  if (run.gate === "OPEN") return <Badge status="passed" label="Gate open" />;
  if (run.gate !== "PENDING") return <Badge status="failed" label="Gate closed" />;
  if (run.shardCount || run.filtered) return <span class="faint">Gate needs a whole run</span>;
  if (run.undecided) return <Badge status="pending" label="Gate pending" />;
  return <span class="faint">Gate needs --base</span>;
}
