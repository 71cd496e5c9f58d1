import { useCallback, useState } from "preact/hooks";
import { Review } from "../review/Review";
import { counted } from "../text/words";
import { Loading } from "../ui/Notice";
import type { Route } from "../ui/route";
import { useObserved } from "../ui/observable";
import { Time } from "../ui/Time";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { Gate } from "./Gate";
import { HistoryFailure } from "./HistoryFailure";
import { Origin } from "./Origin";
import { storedSource, type StoredSource } from "./storedSource";

function CurrentGate({ source }: { source: StoredSource }) {
  useObserved(source.decisions);
  return <Gate run={source.run} />;
}

export function RunPage({ id, route }: { id: number; route: Route }) {
  useTitle(`Run ${id}`);
  const [frames, setFrames] = useState(0);
  const { value, error, retry } = useLoad(
    useCallback((signal) => storedSource(id, signal, setFrames), [id]),
  );
  if (error) return <HistoryFailure what={`Run ${id}`} error={error} retry={retry} />;
  if (!value) {
    return (
      <Loading>
        Loading run {id}… {frames > 0 && `${counted(frames, "frame")} so far`}
      </Loading>
    );
  }
  const heading = (
    <>
      <h1>Run {id}</h1>
      <Origin run={value.run} />
      <span class="faint">
        <Time seconds={value.run.created} />
      </span>
    </>
  );
  const gate = value.report.mergeBase && <CurrentGate source={value} />;
  return <Review source={value} route={route} heading={heading} gate={gate} />;
}
