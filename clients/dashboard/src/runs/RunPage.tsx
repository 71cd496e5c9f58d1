import { useCallback, useState } from "preact/hooks";
import { Review } from "../review/Review";
import { counted } from "../text/words";
import { Loading } from "../ui/Notice";
import type { Route } from "../ui/route";
import { Time } from "../ui/Time";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { HistoryFailure } from "./HistoryFailure";
import { Origin } from "./Origin";
import { storedSource } from "./storedSource";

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
  return <Review source={value} route={route} heading={heading} />;
}
