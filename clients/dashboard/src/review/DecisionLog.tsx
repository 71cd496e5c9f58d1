import { useCallback } from "preact/hooks";
import type { ReviewJson } from "../api/messages";
import { capitalized, messageOf } from "../text/words";
import { Time } from "../ui/Time";
import { useLoad } from "../ui/useLoad";
import { UNDECIDED, VERBS } from "./decisions";
import type { FrameItem } from "./items";
import { RunLink } from "./RunLink";

export type LoadLog = (item: FrameItem, signal: AbortSignal) => Promise<ReviewJson[]>;

/** Every decision about this very change, in any run, the newest first. */
export function DecisionLog(props: { item: FrameItem; last: ReviewJson; load: LoadLog }) {
  const { item, last, load } = props;
  const { value = [], error } = useLoad(
    // eslint-disable-next-line react-hooks/exhaustive-deps -- The log is longer once `last` changes.
    useCallback((signal) => load(item, signal), [item, last, load]),
  );
  if (value.length === 0 && !error) return null;
  return (
    <section class="log" aria-label="Decisions">
      <h3>Decisions</h3>
      {!!error && <p class="faint">They didn't load. {capitalized(messageOf(error))}</p>}
      <ol>
        {value.map(({ decision = UNDECIDED, author, time, carriedFrom = 0 }, i) => (
          <li key={i}>
            <b class={decision}>{VERBS[decision]}</b> {author && `by ${author} `}in{" "}
            <RunLink id={carriedFrom} />, <Time seconds={time} />
          </li>
        ))}
      </ol>
    </section>
  );
}
