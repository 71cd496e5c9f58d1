import { hasCode } from "../api/http";
import { Command } from "../ui/Command";
import { Failure, Notice } from "../ui/Notice";

/** Says why the history couldn't be read, and what to do. */
export function HistoryFailure(props: { what: string; error: unknown; retry: () => void }) {
  if (hasCode(props.error, "failed_precondition")) {
    return (
      <Notice icon="history" title="This daemon keeps no runs">
        <p>Start it with a folder to keep them in:</p>
        <Command label="Daemon command" text="frameproofd --data-dir frameproof-data" />
        <p>
          The <a href="#/playground">playground</a> works without one.
        </p>
      </Notice>
    );
  }
  if (hasCode(props.error, "not_found")) {
    return (
      <Notice icon="alert" title={`${props.what} isn't here`}>
        <p>The link may be wrong, or newer runs may have taken its room.</p>
        <a class="button" href="#/runs">
          See all runs
        </a>
      </Notice>
    );
  }
  return <Failure title={`${props.what} didn't load`} error={props.error} retry={props.retry} />;
}
