import type { RunJson } from "../api/messages";

/** The branch, pull request and commit of a run. */
export const Origin = ({ run }: { run: RunJson }) => (
  <span class="origin">
    {run.branch && (
      <span class="branch" title={run.branch}>
        {run.branch}
      </span>
    )}
    {run.pullRequest && <span class="faint">#{run.pullRequest}</span>}
    {run.commit && <code title={run.commit}>{run.commit.slice(0, 8)}</code>}
  </span>
);
