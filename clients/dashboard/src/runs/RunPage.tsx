import { useCallback, useState } from "preact/hooks";
import { isUnanswered } from "../api/http";
import { token } from "../api/token";
import { Review } from "../review/Review";
import { capitalized, counted, messageOf } from "../text/words";
import { Callout, Loading } from "../ui/Notice";
import type { Route } from "../ui/route";
import { useObserved } from "../ui/observable";
import { Time } from "../ui/Time";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { Gate } from "./Gate";
import { HistoryFailure } from "./HistoryFailure";
import { openRuns } from "./openRuns";
import { Origin } from "./Origin";
import type { StoredSource } from "./storedSource";
import { useNews } from "./useNews";

function StoredReview({ source, route }: { source: StoredSource; route: Route }) {
  const { decisions, report } = source;
  useObserved(decisions);
  useNews(decisions);
  const { run } = source.keeper;
  const { staleFor } = decisions;
  const heading = (
    <>
      <h1>Run {run.id}</h1>
      <Origin run={run} />
      <span class="faint">
        <Time seconds={run.created} />
      </span>
    </>
  );
  const notices = (
    <>
      {!decisions.mayDecide && decisions.frames.length > 0 && (
        <Callout
          tone="warn"
          action={
            <button type="button" onClick={() => token.ask("another")}>
              Use another token
            </button>
          }
        >
          <b>This token is read-only.</b> You can look, but not decide.
        </Callout>
      )}
      {!!staleFor && (
        <Callout tone="warn">
          <b>Others' decisions may be missing.</b>{" "}
          {isUnanswered(staleFor) ? "The daemon doesn't answer." : capitalized(messageOf(staleFor))}
        </Callout>
      )}
    </>
  );
  const gate = report.mergeBase && <Gate run={run} />;
  return <Review source={source} route={route} heading={heading} gate={gate} notices={notices} />;
}

export function RunPage({ id, route }: { id: number; route: Route }) {
  useTitle(`Run ${id}`);
  const [frames, setFrames] = useState(0);
  const { value, error, retry } = useLoad(
    useCallback((signal) => openRuns.open(id, signal, setFrames), [id]),
  );
  if (error) return <HistoryFailure what={`Run ${id}`} error={error} retry={retry} />;
  if (!value) {
    return (
      <Loading>
        Loading run {id}… {frames > 0 && `${counted(frames, "frame")} so far`}
      </Loading>
    );
  }
  return <StoredReview source={value} route={route} />;
}
